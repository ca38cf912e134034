"""Logs whose books leave in silence, judged first as if everyone played fair.

With `show_books: automatic`, any card that is drawn may make a book and empty a hand. The full formula must then allow
for a refill and for a move out of turn at every ask. An honest log needs only one fair world, and the formula for fair
worlds alone is a good deal smaller.
"""

from collections.abc import Mapping
from contextlib import suppress

from referee.asking.book_count import BookCounter
from referee.asking.encoding import encode_position
from referee.asking.foresight import Foresight
from referee.asking.holdings import RuleBook
from referee.asking.replay import AskingReplay
from referee.engine.amounts import Number, floored
from referee.engine.conditions import Term, any_of, not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.events import Draw
from referee.family.outcome import Scoresheet
from referee.family.procedure import Breach
from referee.model.log import Log


class FairReplay(AskingReplay):
    """Takes it as a fact that nobody broke a rule, and leaves out all that only an offence needs."""

    _is_before_ask = False
    _only_rank: Mapping[int, str] = {}
    """For an asker whose hand is being refilled with one card, the rank that it must be."""

    def __init__(self, log: Log, written: AskingReplay, rule_book: RuleBook) -> None:
        self._foresight = Foresight(written, rule_book)
        super().__init__(log, written.sight)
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
        if rank and rules.refills == 1 and rules.after_refill == "ask" and self._foresight.askers_hold_the_rank:
            self._only_rank = {seat: rank}
        self._pay_refills("refills")
        self._is_before_ask, self._only_rank = False, {}
        if self._foresight.askers_hold_the_rank:
            turns.sizes[seat] = floored(turns.sizes[seat], 1)

    def _pay(self, seat: int, most: Number) -> None:
        if self._is_before_ask and self._has_every_draw:
            self._rule_out_draws(seat)
        else:
            super()._pay(seat, most)

    def _pay_refill(self, seat: int) -> None:
        if self._has_every_draw:
            self._rule_out_draws(seat)
        else:
            super()._pay_refill(seat)

    def _rule_out_draws(self, seat: int) -> None:
        self._weigh_excuses()
        self._require(not_(self.turns.owes(seat)), "A draw is left out.")
        self.turns.debts.pop(seat, None)

    def _take_one(self, seat: int, when: Term) -> int:
        slot = super()._take_one(seat, when)
        if seat in self._only_rank:
            self.story.see(self.at, slot, [self._only_rank[seat]])
        return slot

    def _shed(self, seat: int, rank: str, unit: int, most: int) -> Number:
        return super()._shed(seat, rank, unit, 0 if self._foresight.is_unbooked(rank, self._next_moment) else most)

    def _emptied(self, seat: int, *, by_book: Term) -> None:
        if self._foresight.has_cards(seat, self._next_moment):
            self.turns.sizes[seat] = floored(self.turns.sizes[seat], 1)
        super()._emptied(seat, by_book=by_book)

    @property
    def _next_moment(self) -> int:
        return self.at if self._is_before_ask else self.at + 1


class FairPlay:
    """The fair worlds of the log that `written` has replayed."""

    def __init__(self, log: Log, written: AskingReplay, rule_book: RuleBook, work: Work) -> None:
        self._written = written
        self._replay = FairReplay(log, written, rule_book).apply_all(log.entries)
        self._worlds = Worlds(work)
        encode_position(self._worlds, self._replay, rule_book)
        for assumption in (*self._worlds.up_to(), *self._worlds.innocence.values()):
            self._worlds.always(assumption)

    def is_found(self) -> bool:
        """Whether a fair world turns up within the work."""
        with suppress(OutOfWork):
            return not self._replay.outcome.flaw and self._worlds.allow([])
        return False

    def outcome(self) -> Scoresheet:
        """With the books and the ending that every fair world has."""
        return BookCounter(self._replay, self._worlds, []).outcome(self._written, "fair play allows nothing else")
