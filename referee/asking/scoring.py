"""The score of an asking game: books and claims, the chips that they collect, and who wins."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.events import Claim
from referee.family.outcome import Purpose, Stake
from referee.family.replay import Replay
from referee.family.sight import Sight
from referee.how_to import HowTo
from referee.model.log import Log


class Scoring(Replay):
    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        self.rules = self.game.asking_rules
        self._unscored: tuple[str, ...] = ()
        """The sets that have been claimed, and that nobody has."""
        self._wrong_claims: tuple[int, ...] = ()
        """The seat of each claim that has cost its team a point."""
        self._write_scores()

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
        best, unrecorded = max(scores.values()), self._most_points_in(self._unrecorded_books())
        leaders = [seat for seat in seats if scores[seat] == best]
        rivals = scores.keys() - self.side_of(leaders[0])
        return [] if unrecorded and any(scores[seat] + unrecorded >= best for seat in rivals) else leaders

    def _unrecorded_books(self) -> int:
        """The most books or sets that may have been scored without the log saying by whom."""
        return 0

    def _most_points_in(self, books: int) -> int:
        """What so many books or sets could be worth, of those that the log has not accounted for."""
        if not (books and self.rules.counts_points):
            return books
        left = Counter({rank: len(cards) // self.book_size(rank) for rank, cards in self.deck.sets.items()})
        left -= Counter([*self._unscored, *(rank for made in self.outcome.books for rank in made if rank)])
        return sum(sorted(map(self.rules.points_for, left.elements()), reverse=True)[:books])

    def _score(self, seat: int, rank: str | None) -> None:
        self.outcome.books[seat].append(rank)
        self._collect(seat, self.rules.book_chips, Purpose.BOOK, rank)
        self._write_scores()

    def _score_claim(self, claim: Claim) -> None:
        """A set that the opponents win is listed under one who held a card of it, if the log names any."""
        rules, seat = self.rules, self.seats[claim.claimants[0]]
        if not rules.challenge and rules.is_challenge(claim, self.seats):
            self.note(f"the claim names only opponents. {HowTo.ALLOW_A_CHALLENGE}")
        result = rules.result_of(claim, self.seats)
        if result == "cancelled":
            self._unscored += (claim.set,)
        elif result == "won":
            self._score(seat, claim.set)
        elif rules.wrong_claim == "minus-one":
            self._unscored += (claim.set,)
            self._wrong_claims += (seat,)
            self._write_scores()
        else:
            holders = {self.seats[holder] for holder in claim.true_holders.values()} & set(self.opponents_of(seat))
            self._score(min(holders, default=(seat + 1) % len(self.players)), claim.set)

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

    def _write_scores(self) -> None:
        if self.rules.teams:
            self.outcome.scores = {" & ".join(self.players[team::2]): self._score_of(team) for team in (0, 1)}
        elif self.rules.counts_points:
            self.outcome.scores = {player: self._score_of(seat) for seat, player in enumerate(self.players)}

    def _score_of(self, seat: int) -> int:
        side = self.side_of(seat)
        books = [rank for mate in side for rank in self.outcome.books[mate]]
        if not self.rules.counts_points:
            return len(books)
        return sum(map(self.rules.points_for, books)) - sum(claimant in side for claimant in self._wrong_claims)
