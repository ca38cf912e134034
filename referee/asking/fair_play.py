"""Logs whose books leave in silence, judged first as if everyone played fair.

With `show_books: automatic`, any card that is drawn may make a book and empty a hand. The full formula must then allow
for a refill and for a move out of turn at every ask, and runs to megabytes. An honest log needs only one fair world,
and the formula for fair worlds alone is far smaller. It also fixes far more: who made which books, and whether the
game is over.
"""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import TypeVar

from referee import limits
from referee.asking.books import BookCount
from referee.asking.encoding import encode
from referee.asking.holdings import RuleBook
from referee.asking.replay import AskingReplay
from referee.asking.running_totals import holdings_for
from referee.engine.amounts import Amount, Number, either, highest, lowest, smaller
from referee.engine.conditions import Term, any_of, not_
from referee.engine.search import least_values
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.events import Draw
from referee.family.outcome import Ending, Scoresheet
from referee.family.procedure import Breach
from referee.family.sight import Sight
from referee.model.log import Log

K = TypeVar("K", bound=Hashable)


class FairReplay(AskingReplay):
    """Takes it as a fact that nobody broke a rule of procedure, and leaves out all that only such a breach needs."""

    _is_before_ask = False
    _only_rank: str | None = None
    """The rank of the one card that is being drawn, where fair play shows it."""

    def __init__(self, log: Log, sight: Sight) -> None:
        super().__init__(log, sight)
        draws = sum(isinstance(entry.event, Draw) for entry in log.entries)
        self._has_every_draw = draws >= self.story.stock
        """Whether the log's own draws use up the stock, so that none can have been left out."""

    def breach(self, seat: int, breach: Breach | None, rank: str | None = None) -> None:
        if breach:
            self._require(not_(breach.when), breach.accusation)

    def _come_to(self, seat: int, deed: str, rank: str | None) -> None:
        turns, rules = self.turns, self.rules
        self._is_before_ask = True
        self._pay_all("owed")
        self.too_late(self.players[seat], deed, rank)
        self.perhaps_over = False
        if not self._has_every_draw:
            self._make_refills_that_vanish()
        routes = [route for route in turns.routes() if route.seat == seat]
        self._require(any_of(route.when for route in routes), "The turn is with another player.")
        self._refill("ask", ((route.refills, route.when) for route in routes))
        if rules.refills == 1 and rules.after_refill == "ask" and not rules.ask_without_rank:
            self._only_rank = rank  # With just the one card, the asker can ask for no other rank.
        self._pay_refills("refills")
        self._is_before_ask, self._only_rank = False, None
        size = turns.sizes[seat]
        if isinstance(size, Amount) and not rules.ask_without_rank:
            turns.sizes[seat] = size.floored(1)

    def _pay(self, seat: int, most: Number, *, makes_books: bool = True) -> None:
        if self._is_before_ask and self._has_every_draw:
            self._weigh_excuses()
            self._require(not_(self.turns.owes(seat)), "A draw is left out.")
            self.turns.debts.pop(seat, None)
        else:
            super()._pay(seat, most, makes_books=makes_books)

    def _take_omitted(self, seat: int, cards: Number, missed: Mapping[str, Term]) -> None:
        """Cards that are drawn just before an ask can share a slot, since no later line can record them."""
        turns = self.turns
        if not self._is_before_ask or highest(smaller(cards, turns.stock)) <= 1:
            super()._take_omitted(seat, cards, missed)
        else:
            name = self.unknowns.named
            drawn = name(smaller(cards, turns.stock))
            turns.stock, turns.sizes[seat] = name(turns.stock - drawn), name(turns.sizes[seat] + drawn)
            self.story.draw(self.at, seat, drawn)

    def _take_one(self, seat: int, when: Term) -> int:
        slot = super()._take_one(seat, when)
        if self._only_rank:
            self.story.see(self.at, slot, [self._only_rank])
        return slot


class FairPlay:
    """The fair worlds of the log that `written` has replayed."""

    def __init__(self, log: Log, written: AskingReplay, rule_book: RuleBook, work: Work) -> None:
        self._written, self._work = written, work
        self._replay = FairReplay(log, written.sight).apply_all(log.entries)
        self._worlds = Worlds(work)
        self._was_cut_short = False
        encode(self._worlds, self._replay.story, self._replay.rules, rule_book, holdings=holdings_for)
        for assumption in (*self._worlds.guards.values(), *self._worlds.innocence.values()):
            self._worlds.always(assumption)

    def is_found(self) -> bool:
        """Whether a fair world turns up. Some of the work is kept back for the full formula, in case none does."""
        with suppress(OutOfWork), self._work.within(self._work.left * 4 // 5):
            return not self._replay.outcome.flaw and self._worlds.allow([])
        return False

    def outcome(self) -> Scoresheet:
        """With the books and the ending that every fair world has. What a limit leaves open is not counted."""
        replay, seats = self._replay, self._replay.story.seats
        books = replay.books_that_left()
        all_books = sum(len(cards) // replay.book_size(rank) for rank, cards in replay.deck.sets.items())
        with self._work.within(limits.COUNTING_WORK):
            endings = self._certain(replay.endings())
            gone_out = self._certain(replay.gone_out()) if Ending.FIRST_OUT in endings else []
            by_rank = self._least(books)
            by_seat = self._least({seat: sum(n for (owner, _), n in books.items() if owner == seat) for seat in seats})
            not_made = self._least({"books": all_books - replay.books_made()})["books"]
        final = self._written.copy()
        count = BookCount(by_rank, [by_seat[seat] for seat in seats], most=all_books - not_made)
        final.take_as_made(count, next(iter(endings), None), gone_out)
        outcome = final.conclude()
        if outcome.books != self._written.outcome.books:
            outcome.notes.append("Books that left in silence are counted where fair play allows nothing else.")
        if self._was_cut_short:
            outcome.notes.append("The solver's limit was reached in counting the books, so more may be certain.")
        return outcome

    def _least(self, numbers: Mapping[K, Number]) -> dict[K, int]:
        try:
            return least_values(self._worlds, numbers)
        except OutOfWork:
            self._was_cut_short = True
            return {key: lowest(number) for key, number in numbers.items()}

    def _certain(self, conditions: Mapping[K, Term]) -> list[K]:
        """The keys of those that hold in every fair world."""
        least = self._least({key: either(condition, 1) for key, condition in conditions.items()})
        return [key for key, holds in least.items() if holds]
