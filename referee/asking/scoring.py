"""The score of an asking game: books and claims, the chips that they collect, and who wins."""

from collections.abc import Iterable, Sequence

from referee.events import Claim
from referee.family.outcome import Purpose, Stake
from referee.family.replay import Replay
from referee.family.sight import Sight
from referee.model.log import Log


class Scoring(Replay):
    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        self.rules = self.game.asking_rules
        self._most_points = 1 if self.rules.set_points == "equal" else max(map(self.rules.points_for, self.deck.ranks))
        self._count_sets()

    def book_size(self, rank: str) -> int:
        return self.rules.cards_in_book(len(self.deck.sets[rank]))

    def side_of(self, seat: int) -> list[int]:
        return self.rules.side_of(seat, len(self.players))

    def opponents_of(self, seat: int) -> list[int]:
        side = self.side_of(seat)
        return [other for other in range(len(self.players)) if other not in side]

    def leaders(self, seats: Sequence[int]) -> list[int]:
        """Nobody, if books that are not recorded could change who leads."""
        scores = {seat: self._score_of(seat) for seat in seats}
        best, unrecorded = max(scores.values()), self._unrecorded_books() * self._most_points
        leaders = [seat for seat in seats if scores[seat] == best]
        rivals = scores.keys() - self.side_of(leaders[0])
        return [] if unrecorded and any(scores[seat] + unrecorded >= best for seat in rivals) else leaders

    def _unrecorded_books(self) -> int:
        """The most books or sets that may have been scored without the log saying by whom."""
        return 0

    def _score(self, seat: int, rank: str) -> None:
        self.outcome.books[seat].append(rank)
        self._collect(seat, self.rules.book_chips, Purpose.BOOK, rank)
        self._count_sets()

    def _scorer(self, claim: Claim) -> int | None:
        """The seat under which the set is listed: the claimant's, an opponent's, or none if it is cancelled."""
        seat, truth = self.seats[claim.claimants[0]], claim.true_holders
        if self.is_challenge(claim) and self.rules.challenge:
            return seat if truth == claim.holders else (seat + 1) % len(self.players)
        if self.is_challenge(claim):
            self.note('the claim names only opponents. If it is a challenge, add "challenge: yes" to the header.')
        if opponents := set(self.opponents_of(seat)) & {self.seats[holder] for holder in truth.values()}:
            return min(opponents)
        if claim.outcome == "right" or truth == claim.holders:
            return seat
        lost = claim.outcome == "wrong" or self.rules.misplaced == "opponents"
        return (seat + 1) % len(self.players) if lost else None

    def is_challenge(self, claim: Claim) -> bool:
        """Whether the claim names only opponents."""
        opponents = self.names(self.opponents_of(self.seats[claim.claimants[0]]))
        return claim.holders is not None and set(claim.holders.values()) <= set(opponents)

    def _has_majority(self, unclaimed: Iterable[str]) -> bool:
        """Whether the game ends because one team cannot be caught, with these sets left."""
        lead = abs(self._score_of(0) - self._score_of(1))
        return lead > sum(map(self.rules.points_for, unclaimed))

    def _name_winners(self, gone_out: Sequence[int] = ()) -> None:
        outcome, leaders = self.outcome, self.leaders(range(len(self.players)))
        outcome.winners = self.leaders(gone_out) if gone_out and self.rules.wins == "first-out" else leaders
        outcome.stakes = [stake for stake in outcome.stakes if stake.purpose is not Purpose.MOST_BOOKS]
        for seat in leaders:
            self._collect(seat, self.rules.bonus if outcome.books[seat] else 0, Purpose.MOST_BOOKS)

    def _collect(self, seat: int, chips: int, purpose: Purpose, rank: str | None = None) -> None:
        if chips:
            self.outcome.stakes.append(Stake(self.opponents_of(seat), seat, chips, purpose, self.line, rank))

    def _count_sets(self) -> None:
        if self.rules.teams:
            self.outcome.scores = {" & ".join(self.players[team::2]): self._score_of(team) for team in (0, 1)}

    def _score_of(self, seat: int) -> int:
        books = [rank for mate in self.side_of(seat) for rank in self.outcome.books[mate]]
        return len(books) if self._most_points == 1 else sum(map(self.rules.points_for, books))
