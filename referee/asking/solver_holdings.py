"""One rank's cards in all worlds at once.

Holdings are integer counts under linear sums, which z3 handles far better than pseudo-Boolean
constraints when a proof comes down to counting. Within a rank, each card that the log names is a *kind*
of its own, and the rest are one kind together, so a log without suits has no symmetry to search.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import TypeGuard

from referee.asking.holdings import Holdings, RuleBook
from referee.asking.steps import (
    BOOKED,
    Arrive,
    Drawing,
    Handover,
    Lot,
    Maybe,
    Scatter,
    Seen,
    Shed,
    Show,
    Step,
    every_step,
    named_in,
)
from referee.asking.story import Story
from referee.engine import conditions as terms
from referee.engine.amounts import ZERO, Amount, Number, either, highest, same, total
from referee.engine.conditions import Term
from referee.engine.worlds import Offence, Worlds
from referee.model.asking_rules import AskingRules

CardKind = int | None
"""A named card, or None for all the others of its rank."""


class SolverHoldings(Holdings[Term]):
    """Conditions are SMT-LIB text, or bools where that is plain."""

    def __init__(
        self, worlds: Worlds, story: Story, rank: int, rules: AskingRules, script: list[Step], name_all: bool
    ) -> None:
        super().__init__(story.deck.ranks[rank], story.deck.set_sizes[rank], rules)
        self._worlds, self._story = worlds, story
        named = set(range(self.size)) if name_all else named_in(script)
        self.kinds: dict[CardKind, int] = dict.fromkeys(sorted(named), 1)
        if len(named) < self.size:
            self.kinds[None] = self.size - len(named)
        self._deal_afresh({kind: Amount.of(size) for kind, size in self.kinds.items()})
        self.in_slot: dict[int, Amount] = {}
        self.in_hand_before: dict[int, Number] = {}
        """For a slot that has totals, how many of the rank its seat held just before it."""
        self.in_stock_after: dict[int, Amount] = {}
        """For such a slot, how many of the rank it left in the stock."""
        self._by_kind: dict[int, dict[CardKind, Amount]] = {}
        self._looked_into = {step.slot for step in every_step(script) if _names_a_drawn_card(step)}
        self._looked_into.update(range(len(story.slots) if name_all else 0))
        unfilled = [step for step in script if type(step) is Seen and not step.lot.size and not worlds.covering]
        self._empty = {step.slot for step in unfilled if step.at == story.slots[step.slot].at}
        self._at = -1
        self._when: Term = True

    def _deal_afresh(self, supply: dict[CardKind, Amount]) -> None:
        """Start, or after a gap start again, with these cards in the stock and none in the hands."""
        seats = self._story.seats
        self._all_gone: Term = False
        """The whole rank has left play as one unseen book, though `held` still has it."""
        self._supply, self._in_stock, self._slots = supply, set(self.kinds), list[int]()
        self.held = [dict.fromkeys(self.kinds, ZERO) for _ in seats]
        self.received = [dict.fromkeys(self.kinds, ZERO) for _ in seats]
        """Per seat and kind, the cards dealt or drawn."""
        # A draw's card gets its kind only when a step asks, together with that seat's other such draws.
        self._unsorted = [ZERO for _ in seats]
        self._drawn = ZERO

    def holds(self, seat: int, card: int) -> Term:
        self._sort(seat)
        return self._test(self.held[seat][card], lambda held: held.at_least(1))

    def at_least(self, seat: int, number: int) -> Term:
        return self._test(self.count(seat), lambda held: held.at_least(number))

    def _at_most(self, seat: int, number: int) -> Term:
        return terms.not_(self.at_least(seat, number + 1))

    def _test(self, held: Amount, test: Callable[[Amount], Term]) -> Term:
        """Every condition on what a hand holds is made here."""
        if self._all_gone is False:
            return test(held)
        return terms.choice(self._all_gone, test(ZERO), test(held))

    def contrary(self, seat: int, card: int | None, *, holds: bool) -> Term:
        """The condition that it is not so that the seat `holds` the card, or for None any of the rank.

        Cards that the log never names are interchangeable. So a seat surely holds one of those only if it has them
        all, and surely lacks it only if it has none.
        """
        if card is None:
            held = self.at_least(seat, 1)
        else:
            kind = card if card in self.kinds else None
            held = self._test(self.held[seat][kind], lambda held: held.at_least(self.kinds[kind] if holds else 1))
        return terms.not_(held) if holds else held

    def count(self, seat: int) -> Amount:
        return total((*self.held[seat].values(), self._unsorted[seat])).capped(self.size)

    def in_hand(self, seat: int) -> Number:
        """As `count`, less a book that has left unseen."""
        return either(self._all_gone, 0, self.count(seat))

    def drew(self, slot: int, card: int | None) -> Term:
        return (self.in_slot[slot] if card is None else self._by_kind[slot][card]).at_least(1)

    def all_of(self, *conditions: Term) -> Term:
        return terms.all_of(conditions)

    def not_(self, condition: Term) -> Term:
        return terms.not_(condition)

    def blame(self, at: int, seat: int, kind: str, condition: Term) -> None:
        self._worlds.blame(Offence(at, seat, kind, self.rank), terms.all_of((self._when, condition)))

    def open_step(self, step: Maybe | Shed | Scatter, rule_book: RuleBook) -> None:
        if isinstance(step, Maybe):
            for self._when, steps in step.options:
                self.follow(steps, rule_book)
            self._when = True
        elif isinstance(step, Shed):
            self._shed(step)
        elif isinstance(step, Scatter):
            self._scatter(step)

    def _shed(self, step: Shed) -> None:
        self._at, worlds = step.at, self._worlds
        # Where no line says whether a book left by itself, to cover a line forgets nothing about that.
        is_never_covered = worlds.covering and self.rules.show_books == "automatic" and isinstance(step.cards, Amount)
        at = -1 if is_never_covered else step.at
        if step.unit == self.size:  # A yes or no is far easier for the solver than a multiple of four.
            leaves, has_all = step.cards > 0, self.at_least(step.seat, self.size)
            worlds.fact(at, terms.choice(leaves, has_all, terms.not_(has_all)))
            gone = terms.any_of((self._all_gone, leaves))
            self._all_gone = gone if isinstance(gone, bool) else worlds.name(gone)
            return
        for cards in range(step.unit, highest(step.cards) + 1, step.unit):
            has_them = self.at_least(step.seat, cards)
            worlds.fact(at, terms.choice(step.cards >= cards, has_them, terms.not_(has_them)))
        if is_never_covered:
            self._sort(step.seat)
            self._move_unnamed(at, step.seat, BOOKED, Amount.of(step.cards), self.kinds)
            return
        self._move_some(at, step.seat, BOOKED, (), step.cards)
        worlds.fact(at, self._at_most(step.seat, step.unit - 1))
        if not worlds.covering:
            self.held[step.seat] = {kind: held.capped(step.unit - 1) for kind, held in self.held[step.seat].items()}

    def _scatter(self, step: Scatter) -> None:
        self.conserve()
        worlds, supply = self._worlds, {kind: self._worlds.unknown(size) for kind, size in self.kinds.items()}
        lost = {kind: worlds.unknown(min(size, highest(step.lost))) for kind, size in self.kinds.items()}
        worlds.fact(step.at, same(total(lost.values()), step.lost))
        for kind in self.kinds:
            received, held = (total(hand[kind] for hand in hands) for hands in (self.received, self.held))
            accounted_for = supply[kind] + lost[kind] + received
            worlds.fact(step.at, self._test(held, partial(_adds_up_to, accounted_for, self._supply[kind])))
        self._deal_afresh(supply)
        for arrival in step.arrivals:
            self.arrive(arrival)
        self.overdue = {seat: self.all_of(overdue, self.has_book(seat)) for seat, overdue in self.overdue.items()}

    def arrive(self, step: Arrive) -> None:
        self._at = step.at
        self._slots.append(step.slot)
        if self._story.slots[step.slot].totals:
            self.in_hand_before[step.slot] = self.in_hand(step.seat)
        most = 0 if step.slot in self._empty or not self._in_stock else self._story.slots[step.slot].size
        # Where every card is dealt, a hand after a gap gets its kinds at once. To leave that until a later line has
        # placed a card would put that card in another hand from the gap on, and so prove things too early.
        is_a_deal = step.at < 0 or self._story.all_dealt
        if is_a_deal or len(self.kinds) == 1 or step.slot in self._looked_into:
            self._by_kind[step.slot] = self._receive(step.seat, most)
            self.in_slot[step.slot] = total(self._by_kind[step.slot].values())
            self._worlds.always(self.in_slot[step.slot].at_most(most))
        else:
            self.in_slot[step.slot] = card = self._worlds.unknown(min(most, self.size))
            self._unsorted[step.seat] += card
        self._drawn = (self._drawn + self.in_slot[step.slot]).capped(self.size + 1)
        if self._story.slots[step.slot].totals:
            self.in_stock_after[step.slot] = total(self._supply.values()) - self._drawn

    def _sort(self, seat: int) -> None:
        """Give kinds to the cards that this seat has drawn."""
        cards, self._unsorted[seat] = self._unsorted[seat], ZERO
        if cards.high:
            self._worlds.given(self._at, total(self._receive(seat, cards.high).values()).equals(cards))

    def _receive(self, seat: int, most: int) -> dict[CardKind, Amount]:
        cards = {}
        for kind, size in self.kinds.items():
            cards[kind] = self._worlds.unknown(min(most, size) if kind in self._in_stock else 0)
            self.received[seat][kind] += cards[kind]
            self.held[seat][kind] = (self.held[seat][kind] + cards[kind]).capped(size)
        return cards

    def conserve(self) -> None:
        """No card is dealt or drawn twice; and if all cards are dealt, each is dealt once."""
        for seat in self._story.seats:
            self._sort(seat)
        self._worlds.always(self._drawn <= total(self._supply.values()))
        for kind, supply in self._supply.items():
            cards = total(received[kind] for received in self.received) if len(self.kinds) > 1 else self._drawn
            self._worlds.always(same(cards, supply) if self._story.all_dealt else cards <= supply)

    def see(self, step: Seen) -> None:
        self._at = max(self._at, step.at)
        named = [self._by_kind[step.slot][card].at_least(1) for card in step.lot.named]
        filled = self._story.slots[step.slot].unknown is None or self._story.slots[step.slot].cards > 0
        seen = terms.all_of([*named, self.in_slot[step.slot].exactly(step.lot.size)])
        self._worlds.fact(step.at, terms.implies(filled, seen))
        if filled is True and step.slot in self._slots and not self._worlds.covering:
            self._in_stock.difference_update(step.lot.named)

    def show(self, step: Show) -> None:
        self._require_holding(step)
        if step.whole:
            self._worlds.fact(step.at, self._at_most(step.seat, step.lot.size))
        if not self._worlds.covering:
            self._place(self._whole_kinds(step.lot), step.seat)

    def move(self, step: Handover) -> None:
        self._require_holding(step)
        if self._when is True:
            self._move_some(step.at, step.seat, step.taker, self._whole_kinds(step.lot), step.lot.size)
        else:
            self._move_some(step.at, step.seat, step.taker, (), either(self._when, step.lot.size), step.lot.named)

    def _move_some(
        self, at: int, giver: int, taker: int, whole: Collection[CardKind], cards: Number, only: Collection[int] = ()
    ) -> None:
        """Move this many cards: all of the `whole` kinds, and the rest from any kind, or `only` from these."""
        for seat in self._story.seats if self._worlds.covering else (giver,):
            self._sort(seat)
        before = [dict(held) for held in self.held]
        self._place(whole, taker)
        rest = cards - sum(self.kinds[kind] for kind in whole) if whole else cards
        if highest(rest) > 0:
            self._move_unnamed(at, giver, taker, Amount.of(rest), only or self.kinds)
        if self._worlds.covering:
            self._loosen(at, before, whole, rest)

    def _require_holding(self, step: Show | Handover) -> None:
        self._at = step.at
        if step.lot.named or type(step) is Handover:
            self._sort(step.seat)
        facts = [self.holds(step.seat, card) for card in step.lot.named]
        if self._worlds.covering:
            facts += [total(got[card] for got in self.received).at_least(1) for card in step.lot.named]
            if type(step) is Handover and step.lot.unnamed == self.size:
                facts += [self._has_all(step.seat, kind) for kind in self.kinds]
        if step.lot.unnamed:
            facts.append(self.at_least(step.seat, step.lot.size))
        self._worlds.fact(step.at, terms.implies(self._when, terms.all_of(facts)))

    def _has_all(self, seat: int, kind: CardKind) -> Term:
        """A covered line may put a card in any hand, so this says too that each card has left the stock."""
        cards = self.kinds[kind]
        drawn = total(got[kind] for got in self.received).at_least(cards)
        return terms.all_of((drawn, self._test(self.held[seat][kind], lambda held: held.at_least(cards))))

    def _whole_kinds(self, lot: Lot) -> list[CardKind]:
        """The kinds of which every card is in the lot."""
        return list(self.kinds) if lot.size >= self.size else list(lot.named)

    def _place(self, kinds: Collection[CardKind], owner: int) -> None:
        """From here on, these kinds are known to be with the owner."""
        for kind in kinds:
            for seat, held in enumerate(self.held):
                held[kind] = Amount.of(self.kinds[kind]) if seat == owner else ZERO
        if not self._worlds.covering:
            self._in_stock.difference_update(kinds)

    def _move_unnamed(self, at: int, giver: int, taker: int, cards: Amount, kinds: Collection[CardKind]) -> None:
        held = self.held[giver]
        if len(kinds) == 1:
            taken = dict.fromkeys(kinds, cards)
        else:
            taken = {kind: self._worlds.unknown(min(cards.high, held[kind].high)) for kind in kinds}
            self._worlds.fact(at, same(total(taken.values()), cards))
        self._worlds.fact(at, terms.all_of(self._test(held[kind], taken[kind].__le__) for kind in kinds))
        for kind in kinds:
            held[kind] -= taken[kind]
            if taker != BOOKED:
                self.held[taker][kind] = (self.held[taker][kind] + taken[kind]).capped(self.kinds[kind])

    def _loosen(self, at: int, before: list[dict[CardKind, Amount]], whole: Collection[CardKind], rest: Number) -> None:
        """Let the cards that moved be anywhere, unless the event is in force."""
        worlds, strays = self._worlds, []
        for kind in self.kinds if highest(rest) > 0 else whole:
            after = [worlds.unknown(self.kinds[kind]) for _ in self.held]
            for held, cards in zip(self.held, after, strict=True):
                worlds.fact(at, cards.equals(held[kind]))
                held[kind] = cards
            if kind in whole:
                worlds.always(total(after).at_most(self.kinds[kind]))
                continue
            worlds.always(total(held[kind] for held in before).covers(total(after)))
            for held, cards in zip(before, after, strict=True):
                strays.append(worlds.unknown(min(highest(rest), held[kind].high)))
                worlds.always((cards + strays[-1]).covers(held[kind]))
        worlds.always(total(strays) <= rest)


def _names_a_drawn_card(step: Step) -> TypeGuard[Seen | Drawing]:
    return (type(step) is Seen and bool(step.lot.named)) or (type(step) is Drawing and step.card is not None)


def _adds_up_to(whole: Amount, one: Amount, other: Amount) -> Term:
    return whole.equals(one + other)
