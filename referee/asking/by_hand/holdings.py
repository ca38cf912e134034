"""One rank's cards in all worlds, in some of which an entry is missing."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.asking.by_hand.entry import MissingEntry
from referee.asking.holdings import RuleBook
from referee.asking.offences import in_force
from referee.asking.solver_holdings import CardKind, SolverHoldings
from referee.asking.steps import (
    BOOKED,
    Answering,
    Arrive,
    Asking,
    Handover,
    Lapse,
    Lot,
    Maybe,
    Pause,
    Scatter,
    Shed,
    Show,
    Step,
)
from referee.asking.turns import gathered
from referee.engine.amounts import ZERO, Amount, same, total
from referee.engine.conditions import Term, all_of, any_of, choice, implies, not_
from referee.engine.worlds import Offence


class Shift(NamedTuple):
    """Cards that the missing entry may bring to a hand, if it `gains`, or take from it."""

    seat: int
    gains: bool
    cards: Amount


class ByHandHoldings(SolverHoldings):
    """`held` has the missing entry's cards in it from the first place where that may come. So each condition is made
    twice, with those cards and without, and whether the entry has come yet picks between the two. That keeps the sums
    as few and as short as those of the log as written.

    Between two steps that concern a seat, it makes no difference to its hand where the entry is missing. So the
    lapses of such a stretch are put to the solver together, when the next step looks at that hand.
    """

    def __init__(self, missing: MissingEntry, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._missing, self._rule_book = missing, in_force(self.rules)
        self._is_mine = self._worlds.name(missing.rank[self._story.deck.places[self.rank][0]])
        self._lapses: list[list[Lapse]] = [[] for _ in self.held]
        self._by_now: Term = False
        self.shifts: list[Shift] = []
        self._open: dict[tuple[int, CardKind, bool], tuple[Amount, Term]] = {}
        """The shifts that are still in `held`, each with the condition that the entry had come before it began."""
        self._shift_terms: set[str] = set()

    def _test(self, held: Amount, test: Callable[[Amount], Term]) -> Term:
        written, after = self._as_written(held), super()._test(held, test)
        return after if written is held else choice(self._by_now, after, super()._test(written, test))

    def _as_written(self, held: Amount) -> Amount:
        unknowns = tuple(term for term in held.unknowns if term not in self._shift_terms)
        if unknowns == held.unknowns:
            return held
        return replace(held, unknowns=unknowns) if unknowns else Amount.of(held.fixed)

    def open_step(self, step: Maybe | Shed | Scatter | Lapse, rule_book: RuleBook) -> None:
        if isinstance(step, Lapse):
            self._by_now = step.by_now
            for lapses in self._lapses:
                lapses.append(step)
        else:
            self._catch_up(*self._story.seats if not isinstance(step, Shed) else (step.seat,))
            super().open_step(step, rule_book)

    def holds(self, seat: int, card: int) -> Term:
        self._catch_up(seat)
        return super().holds(seat, card)

    def count(self, seat: int) -> Amount:
        self._catch_up(seat)
        return super().count(seat)

    def arrive(self, step: Arrive) -> None:
        self._catch_up(step.seat)
        super().arrive(step)

    def show(self, step: Show) -> None:
        self._catch_up(*self._story.seats if self._whole_kinds(step.lot) else (step.seat,))
        super().show(step)

    def move(self, step: Handover) -> None:
        self._catch_up(*self._story.seats if self._whole_kinds(step.lot) else {step.seat, step.taker} - {BOOKED})
        super().move(step)

    def _place(self, kinds: Collection[CardKind], owner: int) -> None:
        self._close(kinds)
        super()._place(kinds, owner)

    def conserve(self) -> None:
        self._catch_up(*self._story.seats)
        self._close(self.kinds)
        super().conserve()

    def _close(self, kinds: Collection[CardKind]) -> None:
        """What the hands hold of these kinds starts afresh, so their shifts are for an entry that has come by now."""
        missing = self._missing
        for kind in kinds:
            closed = {key: self._open.pop(key) for key in list(self._open) if key[1] == kind}
            named = self.rules.bare_ranks or kind is None or missing.card[kind]
            for (seat, _, gains), (cards, earlier) in closed.items():
                here = all_of((self._is_mine, self._by_now, not_(earlier)))
                hit = all_of((here, missing.hits, named, (missing.mover if gains else missing.target)[seat]))
                booked = not gains and all_of((here, missing.leaves, missing.gives(seat)))
                self._worlds.always(implies(cards > 0, any_of((hit, booked))))
                self._worlds.always(self.rules.bare_ranks or implies(hit, cards > 0))
            given, taken = (total(closed[key][0] for key in closed if key[2] is gains) for gains in (False, True))
            self._worlds.always(given >= taken)

    def _catch_up(self, *seats: int) -> None:
        for seat in seats:
            if lapses := self._lapses[seat]:
                self._lapses[seat] = []
                self._sort(seat)
                self._allow_for(seat, lapses)

    def _allow_for(self, seat: int, lapses: Sequence[Lapse]) -> None:
        worlds, held, may_ask = self._worlds, self.held[seat], any(seat in lapse.askers for lapse in lapses)
        here = worlds.name(all_of((self._is_mine, any_of(lapse.here for lapse in lapses))))
        by_now, self._by_now = self._by_now, False
        lawful = self._lawful(seat, may_ask)
        self._by_now = by_now
        for kind, size in self.kinds.items():
            written, earlier = self._as_written(held[kind]), all_of((lapses[0].by_now, not_(lapses[0].here)))
            given = self._shift(seat, kind, earlier, gains=False) if written.high else ZERO
            if may_ask and written.low < size:
                self._shift(seat, kind, earlier, gains=True)
            lawful = all_of((lawful, written >= given))
            held[kind] = replace(
                held[kind], low=0 if given.high else held[kind].low, high=size if may_ask else held[kind].high
            )
            for gains, possible in ((False, written.high), (True, may_ask and written.low < size)):
                if not possible and (shift := self._open.get((seat, kind, gains))):
                    lawful = all_of((lawful, shift[0] <= 0))
        worlds.always(implies(here, lawful))
        if self._rule_book[Pause]:
            self._judge_books(seat, here, lapses)

    def _shift(self, seat: int, kind: CardKind, earlier: Term, *, gains: bool) -> Amount:
        """The cards of this kind that the entry brings to the hand, or takes from it, unless it came `earlier`."""
        if (seat, kind, gains) not in self._open:
            cards, held = self._worlds.unknown(self.kinds[kind]), self.held[seat][kind]
            self._open[seat, kind, gains] = cards, earlier
            self.shifts.append(Shift(seat, gains, cards))
            self.held[seat][kind] = after = (held + cards if gains else held - cards).capped(self.kinds[kind])
            self._shift_terms.add(after.unknowns[-1])
        return self._open[seat, kind, gains][0]

    def _lawful(self, seat: int, may_ask: bool) -> Term:
        """If the seat made the missing ask, or answered it, it broke no rule."""
        missing = self._missing
        asks, is_asked = may_ask and missing.mover[seat], missing.target[seat]
        broken: list[tuple[Term, Term]] = []
        for card in (None,) if self.rules.bare_ranks else range(self.size):
            named = card is None or missing.card[card]
            steps: list[tuple[Term, Step]] = [(asks, Asking(-1, seat, seat, card))]
            for cards in range(missing.most_handed + 1):
                lot = Lot((), cards) if card is None else Lot((card,) * cards)
                steps.append((all_of((is_asked, same(missing.loses[seat], cards))), Answering(-1, seat, card, lot)))
            for when, step in (pair for pair in steps if pair[0] is not False):
                broken += [(rule.broken(self, step), all_of((when, named))) for rule in self._rule_book[type(step)]]
        return implies(missing.asks, not_(any_of(map(all_of, gathered(broken).items()))))

    def _judge_books(self, seat: int, here: Term, lapses: Sequence[Lapse]) -> None:
        """The entry may have ended the holding of a book, or begun one that is due at the next ask."""
        missing, has_book = self._missing, self.has_book(seat)
        own = all_of((self._is_mine, missing.mover[seat], not_(missing.misses)))
        if seat in self.overdue:
            booked = all_of((here, own, missing.leaves))
            self.overdue[seat] = self._worlds.name(all_of((self.overdue[seat], has_book, not_(booked))))
        due = [lapse for lapse in lapses if lapse.before_ask and (seat in lapse.askers or self.book_size < self.size)]
        if has_book is False or not due or self.rules.must_claim:
            return
        for rule in self._rule_book[Pause]:
            broken = self._worlds.name(all_of((own, rule.broken(self, Pause(-1, (seat,))))))
            for lapse in due:
                self._worlds.blame(Offence(lapse.at, seat, rule.kind, self.rank), all_of((lapse.here, broken)))
        begun = all_of((own, has_book, any_of(lapse.here for lapse in due)))
        self.overdue[seat] = self._worlds.name(any_of((begun, self.overdue.get(seat, False))))
