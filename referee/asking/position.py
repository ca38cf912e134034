"""The public state of an asking game: the hands' sizes, the turn, the books, and whether it is over."""

from collections.abc import Mapping, Sequence
from typing import Self

from referee.asking.story import BOOKED, Lot, Story
from referee.asking.turns import Turns
from referee.events import End
from referee.family.outcome import Ending, Purpose, Stake
from referee.family.replay import Replay
from referee.family.sight import Sight
from referee.model.log import Log


class Position(Replay):
    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        self.rules = self.game.asking_rules
        sizes = self.game.hand_sizes(self.dealer)
        self.story = Story(self.deck, sizes)
        self.turns = Turns(self.rules, sizes, self.story.stock, (self.dealer + self.rules.first_seat) % len(sizes))
        self.out_of_play: tuple[str, ...] = ()
        """The cards booked or claimed, or their bare ranks where the log does not say which."""
        self._last_asker: int | None = None
        self._may_still_book: Sequence[int] = ()
        self._booked_out: tuple[int, ...] = ()
        self._count_sets()

    def copy(self) -> Self:
        twin = super().copy()
        twin.story, twin.turns = self.story.copy(), self.turns.copy()
        return twin

    def to_act(self) -> list[int]:
        return [] if self.outcome.finished else self.turns.to_act()

    def may_book(self, seat: int) -> bool:
        """Whether a book by this seat would still count."""
        return self.ended_at is None or seat in self._may_still_book

    def book_size(self, rank: str) -> int:
        return self.rules.cards_in_book(len(self.deck.sets[rank]))

    def leaders(self, seats: Sequence[int]) -> list[int]:
        best = max(map(self._score_of, seats))
        return [seat for seat in seats if self._score_of(seat) == best]

    def opponents_of(self, seat: int) -> list[int]:
        return self.turns.team_of(seat + 1) if self.rules.teams else super().opponents_of(seat)

    def _move(self, giver: int, taker: int, lots: Mapping[int, Lot]) -> None:
        sizes = self.turns.sizes
        for rank, lot in lots.items():
            self.story.move(self.at, giver, taker, rank, lot)
            sizes[giver] -= (cards := lot.size)
            if taker != BOOKED:
                sizes[taker] += cards
        if sizes[giver] <= 0:
            if taker == BOOKED:
                self._booked_out += (giver,)
            self._check_end()

    # The score

    def _score(self, seat: int, rank: str) -> None:
        self.outcome.books[seat].append(rank)
        self._collect(seat, self.rules.book_chips, Purpose.BOOK, rank)
        self._count_sets()

    def _collect(self, seat: int, chips: int, purpose: Purpose, rank: str | None = None) -> None:
        if chips:
            self.outcome.stakes.append(Stake(self.opponents_of(seat), seat, chips, purpose, self.line, rank))

    def _count_sets(self) -> None:
        if self.rules.teams:
            self.outcome.scores = {" & ".join(self.players[team::2]): self._score_of(team) for team in (0, 1)}

    def _score_of(self, seat: int) -> int:
        return sum(len(self.outcome.books[mate]) for mate in (self.turns.team_of(seat) if self.rules.teams else [seat]))

    # The end

    def _check_end(self) -> None:
        if self.ended_at is None and (ending := self._ending()):
            self.outcome.ending, self.ended_at = ending, self.at
            # The asker's books belong to the same moment, as do all that were dealt.
            self._may_still_book = self.story.seats if self._last_asker is None else (self._last_asker,)
            self._name_winners()

    def _ending(self) -> Ending | None:
        turns, ends = self.turns, self.rules.ends
        if ends != "all-books" and self._gone_out():
            return Ending.FIRST_OUT
        if not any(turns.sizes) and not (turns.stock > 0 and (self.rules.refills or turns.debts)):
            return Ending.ALL_BOOKS
        return Ending.STOCK_EMPTY if ends == "first-out-or-stock" and turns.stock == 0 else None

    def _gone_out(self) -> Sequence[int]:
        if self.rules.ends == "first-out-by-book":
            return self._booked_out
        return [seat for seat, size in enumerate(self.turns.sizes) if size == 0 and seat not in self.turns.debts]

    def _name_winners(self) -> None:
        outcome, out = self.outcome, self._gone_out() if self.rules.wins == "first-out" else ()
        outcome.winners = self.leaders(out or self.story.seats)
        outcome.stakes = [stake for stake in outcome.stakes if stake.purpose is not Purpose.MOST_BOOKS]
        for seat in self.leaders(self.story.seats):
            self._collect(seat, self.rules.bonus if outcome.books[seat] else 0, Purpose.MOST_BOOKS)

    def _on_end(self, event: End) -> None:
        super()._on_end(event)
        self._may_still_book = ()
