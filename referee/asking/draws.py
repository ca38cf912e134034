"""Draws: those that the log records, and those that the rules require and it leaves out.

A draw that is left out is made at the last moment: before the next ask, or before a line that may need its card.
Where it is open whether one was made, or by whom, its slot may be empty, and the solver weighs every reading.
"""

from collections.abc import Hashable, Iterable, Mapping
from math import gcd
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.books import Books
from referee.asking.procedure import extra_draw
from referee.asking.steps import Drawing
from referee.asking.story import Totals
from referee.asking.turns import Debt, askers_on, gathered
from referee.engine.amounts import Amount, Number, capped, either, highest, lowest, smaller
from referee.engine.conditions import Term, all_of, any_of, not_
from referee.engine.unknowns import Reading
from referee.english import counted
from referee.events import Cards, Draw, Event
from referee.family.sight import EVERYTHING, Sight
from referee.model.log import Log

Supplied = Mapping[tuple[int, int], Cards]
"""The cards of slots that the log does not record: by the seat, and the slot's number among that seat's."""


class _Omitted(NamedTuple):
    slot: int
    line: int
    missed: Mapping[str, Term]


class Draws(Books):
    """The part of a replay that deals with the stock."""

    def __init__(
        self, log: Log, sight: Sight = EVERYTHING, supplied: Supplied | None = None, reading: Reading | None = None
    ) -> None:
        super().__init__(log, sight, reading or {})
        self._supplied = supplied or {}
        for seat in self.story.seats if supplied else ():
            self._supply(seat)
        self._omitted: tuple[_Omitted, ...] = ()
        self._unshown: tuple[Drawing, str] | None = None
        self._next_ask()

    def seen(self, event: Event, sight: Sight) -> Event:
        if isinstance(event, Draw) and not (event.shown or sight.sees(self.seats[event.player])):
            return replace(event, card=None)
        return super().seen(event, sight)

    def assumptions(self) -> list[str]:
        notes = []
        if sure := [draw.line for draw in self._omitted if self.story.slots[draw.slot].unknown is None]:
            notes.append(
                f"The log leaves out {counted(len(sure), 'draw')} that the rules require, the first before "
                f"{self.numbering.name(sure[0])}. Each is taken as made, and could have been any card."
            )
        if unsure := [draw.line for draw in self._omitted if self.story.slots[draw.slot].unknown is not None]:
            notes.append(
                f"The log leaves out whether a card was drawn, first before {self.numbering.name(unsure[0])}. "
                "Only what holds either way is proven."
            )
        return notes

    def _next_ask(self) -> None:
        """Forget what matters only between two asks."""
        self._omitted_before, self._after_gap = len(self._omitted), False
        self._went_on = False
        self._lucky_if_booked: tuple[int, str, Term] | None = None

    # Draws that the log records

    def _on_draw(self, draw: Draw) -> None:
        seat, turns, seen = self.seats[draw.player], self.turns, (draw.card,) if draw.card else ()
        late = self.too_late(draw.player, "drew")
        self._start_refill(seat, not self._after_gap and turns.debts.get(seat, Debt(0)).cards <= 0)
        owed, missed, *_ = turns.debts.get(seat, Debt(0))
        due = self._after_gap or owed > 0
        # It may have been taken as left out, since a book came first.
        early = None if due is True else self._made_early(seat)
        was_early = early is not None and all_of((not_(due), self.story.slots[early.slot].cards > 0))
        if early and was_early is True:
            slot, missed = early.slot, early.missed
        else:
            self._require(
                any_of((was_early, turns.stock > 0)), "The stock is empty by then, so there is no card to draw."
            )
            slot = self._take_one(seat, not_(was_early))
        if seen and was_early is not False:
            self.story.show(self.at, seat, seen, whole=False)
        if seen:
            self.story.see(self.at, slot, seen)
        if not late and (in_order := any_of((due, was_early))) is not True:
            self.breach(seat, extra_draw(draw.player, in_order))
            turns.also_open_to(seat, not_(in_order))
            turns.also_open_to(turns.left_of(seat), not_(in_order))
        if debt := turns.debts.pop(seat, None):
            turns.owe(seat, debt.cards - 1)
        if self.rules.has_luck:
            self._judge_luck(draw, slot, missed)
        if draw.card and was_early is False:
            self._adjust_count(seat, self.deck.rank_of(draw.card), 1)
        else:
            self._count_ranks(seat, None)
        self._shed_books(seat, map(self.deck.rank_of, seen) if seen else self.deck.ranks, 1)
        self._check_end()

    def _made_early(self, seat: int) -> _Omitted | None:
        """The first draw that the seat was taken to make since the last ask. It no longer counts as left out."""
        recent = self._omitted[self._omitted_before :]
        early = next((draw for draw in recent if self.story.slots[draw.slot].seat == seat), None)
        if early:
            self._omitted = tuple(draw for draw in self._omitted if draw is not early)
        return early

    def _judge_luck(self, draw: Draw, slot: int, missed: Mapping[str, Term]) -> None:
        seat, turns = self.seats[draw.player], self.turns
        if not draw.shown:
            for wanted, when in missed.items():
                rank, card = self.deck.places[wanted]
                self.story.add(rank, [(when, (step := Drawing(self.at, seat, slot, card),))])
                self._unshown = (step, wanted) if when is True else None
            return
        assert draw.card
        lucky = any_of(when for wanted, when in missed.items() if self.deck.answers(draw.card, wanted))
        if self.rules.is_lucky(completes_book=False):
            turns.go_to({seat: lucky})
        elif self.rules.show_books != "at-once":
            turns.also_open_to(seat, lucky)
        else:
            self._lucky_if_booked = seat, self.deck.rank_of(draw.card), lucky

    def _shown(self, seat: int, card: str) -> None:
        """To show the card asked for on the very next line is to show the draw."""
        if self._unshown and (self._unshown[0].at, self._unshown[0].seat) == (self.at - 1, seat):
            step, wanted = self._unshown
            if self.deck.answers(card, wanted):
                self.story.scripts[self.deck.places[wanted][0]].remove(step)
                self.turns.also_open_to(seat)

    def _booked(self, seat: int, rank: str) -> None:
        if self._lucky_if_booked and self._lucky_if_booked[:2] == (seat, rank):
            self.turns.go_to({seat: self._lucky_if_booked[2]})
            self._lucky_if_booked = None

    # Draws that it leaves out

    def _come_to(self, seat: int, deed: str, rank: str | None) -> None:
        """Make the draws that come before an ask by this seat, and judge whether the turn is its own."""
        turns = self.turns
        self._pay_all("owed")
        if self.too_late(self.players[seat], deed, rank):
            self._moment = None
            return
        self._make_refills_that_vanish()
        routes = turns.routes()
        due = askers_on(routes)
        self._judge_turn(seat, deed, due, rank)
        astray = self.unknowns.named_condition(not_(due.get(seat, False)))
        self._refill("ask", ((route.refills, all_of((route.when, route.seat == seat or astray))) for route in routes))
        self._pay_refills("refills")
        # Play goes on from a seat that asks out of turn, so it refills too.
        turns.owe(seat, either(all_of((astray, turns.sizes[seat] <= 0)), self.rules.refills))
        self._pay_refills("astray")

    def _catch_up(self, seat: int, size: int | None = None) -> None:
        """Make the seat's own draws, for a line that shows its cards: if need be, just as many as make up a `size`."""
        held = self.turns.sizes[seat]
        self._start_refill(seat, all_of((held <= 0, size != 0, not_(self.turns.owes(seat)))))
        self._pay(seat, len(self.deck.cards) if size is None else size - held)

    def _start_refill(self, seat: int, when: Term) -> None:
        """If this holds, and a refill is due to the seat, make it a debt, with those on the way to it."""
        if when is not False and self.rules.refills and self.ended_at is None:
            self._weigh_excuses()
            routes = [route for route in self.turns.routes() if seat in route.refills]
            stages = [(route.refills[: route.refills.index(seat) + 1], all_of((route.when, when))) for route in routes]
            self._refill(seat, stages)

    def _let_time_pass(self) -> None:
        """Before something that may come at any moment: the turn may have got any part of the way to the next ask."""
        if self.ended_at is not None:
            return
        if self.rules.refills and any((size <= 0) is not False for size in self.turns.sizes):
            self._weigh_excuses()
        routes = self.turns.routes()
        for route in routes:
            self.turns.also_open_to(route.seat, not route.refills and route.when)
        stages = [(route.refills[:made], route.when) for route in routes for made in range(1, len(route.refills) + 1)]
        self._refill("meanwhile", [((), True), *stages])

    def _refill(self, purpose: object, stages: Iterable[tuple[tuple[int, ...], Term]]) -> None:
        """The turn goes by way of one of these series of empty hands, among those whose condition holds."""
        turns, options = self.turns, dict(sorted(gathered(stages).items(), key=lambda stage: stage[0]))
        if not any(options):
            return
        taken = {seats: when for seats, when in self.unknowns.one_of(self._question(purpose), options).items() if seats}
        self._went_on = any_of((self._went_on, *taken.values()))
        passes = self.rules.after_refill == "pass"
        turns.go_to(
            gathered((turns.left_of(seats[-1]) if passes else seats[-1], when) for seats, when in taken.items())
        )
        spoken_for = sum(debt.cards for debt in turns.debts.values())
        for seats, when in taken.items():
            for earlier, seat in enumerate(dict.fromkeys(seats)):
                turns.owe(seat, either(when, turns.refill_after(spoken_for + earlier * self.rules.refills)))

    def _emptied(self, seat: int, *, by_book: Term) -> None:
        super()._emptied(seat, by_book=by_book)
        if self.rules.refills_at_once and self.ended_at is None:
            self._refill_at_once(seat)

    def _refill_at_once(self, seat: int) -> None:
        turns = self.turns
        if (turns.sizes[seat] <= 0) is False:
            return
        self._weigh_excuses()
        empty = all_of((turns.sizes[seat] <= 0, not_(turns.owes(seat))))
        cards = self.unknowns.named(either(empty, turns.refill_after(sum(d.cards for d in turns.debts.values()))))
        if self.rules.after_refill == "pass":
            turns.end_turn_of(seat, all_of((cards > 0, turns.stock > 0)))
        turns.owe(seat, cards)

    def _excuse(self, seat: int) -> None:
        """A miss is put right. If the log has no draw for it, there may have been one or not."""
        if (debt := self.turns.debts.get(seat)) and debt.missed:
            self.turns.debts[seat] = debt._replace(excused=not_(self._went_on))

    def _weigh_excuses(self) -> None:
        """Leave it open whether each draw that is excused was made."""
        for seat, debt in self.turns.debts.items():
            if debt.excused is not False:
                saved = self.unknowns.flag(
                    self._question(("saved", seat)), all_of((debt.excused, self.turns.owes(seat)))
                )
                self.turns.debts[seat] = debt._replace(cards=debt.cards - either(saved, 1), excused=False)

    def _make_refills_that_vanish(self) -> None:
        """A refill may be nothing but books that leave by themselves, and is then followed by another."""
        refill, stock = self.rules.refills, self.turns.stock
        if not (self._automatic and refill):
            return
        unit = gcd(*self._book_sizes)
        in_a_row = 0
        if refill % unit == 0:
            in_a_row = -(-highest(stock) // refill)
        elif refill > unit and lowest(stock) < refill:
            # Only a short refill, which empties the stock, can be all books.
            in_a_row = 1
        for again in range(in_a_row):
            self._let_time_pass()
            self._pay_all(again, are_refills=True)

    def _pay_all(self, moment: Hashable, *, are_refills: bool = False) -> None:
        self._moment = moment
        for seat in list(self.turns.debts):
            if are_refills:
                self._pay_refill(seat)
            else:
                self._pay(seat, len(self.deck.cards))
        if not self.rules.refills_at_once:  # Otherwise a book that left by itself may have made a new one due.
            self.turns.debts.clear()

    def _pay_refills(self, moment: Hashable) -> None:
        """Fill the empty hands that are the last to draw before an ask. None of these refills can vanish."""
        self._pay_all(moment, are_refills=True)
        self.turns.debts.clear()
        self._moment = None

    def _pay_refill(self, seat: int) -> None:
        """Fill a hand, if it is empty, just before an ask. No later line can record these cards."""
        turns, refill = self.turns, self.rules.refills
        cards, held = capped(turns.debts.pop(seat).cards, refill), highest(turns.sizes[seat])
        if isinstance(cards, Amount) and min(cards.high, highest(turns.stock)) > 1:
            slot = self._take(seat, self.unknowns.named(smaller(cards, turns.stock)))
            self._omitted += (_Omitted(slot, self.line, {}),)
        else:
            self._take_omitted(seat, cards, {})
        turns.sizes[seat] = capped(turns.sizes[seat], max(held, refill))
        self._count_ranks(seat, None)
        if refill >= min(self._book_sizes):
            self._shed_books(seat, self.deck.ranks, highest(cards), was_empty=True)
        self._check_end()

    def _pay(self, seat: int, most: Number) -> None:
        """Make the draws that the seat owes, but no more than this many."""
        turns = self.turns
        if seat not in turns.debts or highest(most) <= 0:
            return
        self._weigh_excuses()
        turns.also_open_to(seat, all_of((turns.may_be_lucky(seat), most > 0)))
        debt = turns.debts.pop(seat)
        cards = self.unknowns.named(smaller(debt.cards, most))
        self._take_omitted(seat, cards, debt.missed)
        turns.owe(seat, either(debt.cards <= most, 0, debt.cards - cards), debt.missed)
        self._count_ranks(seat, None)
        self._shed_books(seat, self.deck.ranks, highest(cards))
        self._check_end()

    def _take_omitted(self, seat: int, cards: Number, missed: Mapping[str, Term]) -> None:
        """Each card gets a slot of its own, since a later line may turn out to record it."""
        turns = self.turns
        for number in range(min(highest(cards), highest(turns.stock))):
            stock = turns.stock
            slot = self._take_one(seat, all_of((cards > number, stock > 0)))
            self._omitted += (_Omitted(slot, self.line, missed),)
            if isinstance(turns.stock, Amount) and (cards > number) is True:  # It is smaller by one, or was empty.
                turns.stock = turns.stock.capped(highest(stock) - 1)

    def _take_one(self, seat: int, when: Term) -> int:
        slot = self._take(seat, self.unknowns.one_if(when))
        if self._supplied:
            self._supply(slot)
        return slot

    def _take(self, seat: int, cards: Number) -> int:
        """Move cards from the stock to a new slot, and return its number."""
        turns, name, held = self.turns, self.unknowns.named, self.turns.sizes[seat]
        turns.stock, turns.sizes[seat] = name(turns.stock - cards), name(held + cards)
        return self.story.draw(self.at, seat, cards, Totals(held, turns.stock) if self.unknowns.are_unary else None)

    def _supply(self, slot: int) -> None:
        if cards := self._supplied.get(self.story.key_of(slot)):
            self.story.see(self.at, slot, cards)
