"""Decides questions about one rank without z3, by forward reachability over sets of layouts.

The rank's script becomes a series of transitions. Every layout that the deal allows is taken through them at once, as
one bitset, and some premises contradict each other if no layout comes out at the end. A line that is not assumed is
covered, as in z3's formula: it strikes nothing out, and the cards that it moved may then be anywhere.

Say that Ann, Ben and Cat have all the cards, and that Ann asks Ben for A♠ and misses. To assume that the ask was fair
strikes out the layouts with A♠ at Ann's; that the answer was, those with it at Ben's. The supposition that Cat does not
have it strikes out the rest. So those two premises prove that she does.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property, partial, reduce
from operator import and_
from typing import NamedTuple

from referee.asking.holdings import Holdings, Rule, RuleBook
from referee.asking.proofs.layouts import Layouts, union
from referee.asking.steps import BOOKED, Arrive, Drawing, Handover, Lot, Pause, Seen, Show, Step
from referee.asking.story import Story
from referee.engine.worlds import Offence
from referee.model.asking_rules import AskingRules

Premise = int | Offence
"""What a proof may assume: that the event with this index is true, or that this offence did not happen."""
Change = Callable[[int], int]


def event_of(premise: Premise) -> int:
    return premise.at if isinstance(premise, Offence) else premise


class _Transition(NamedTuple):
    """`change` applies if the `premise` is assumed, or is None. Otherwise `covered` does, if there is one.

    `undo` takes a handover back. Whatever only strikes layouts out is the same backwards as forwards.
    """

    at: int
    premise: Premise | None
    change: Change
    covered: Change | None = None
    undo: Change | None = None


class Probe(NamedTuple):
    """A term of a sum, which is read off the layouts after so many `transitions`.

    The layouts `by_count[n]` add n, and any others are struck out. So a probe with just one set is a supposition.
    """

    transitions: int
    by_count: Sequence[int]
    counts_offences: bool = False
    """Whether it adds to the sum of offences, and not to that of cards."""


class RankSolver(Holdings[int]):
    """The back end whose conditions are sets of layouts. The script must be that of a plain story.

    The `suspected` offences cannot be assumed away, but a question may limit how many of them happened.
    """

    def __init__(
        self,
        layouts: Layouts,
        story: Story,
        rank: int,
        script: Sequence[Step],
        rules: AskingRules,
        rule_book: RuleBook,
        suspected: Collection[Offence],
    ) -> None:
        super().__init__(story.deck.ranks[rank], layouts.size, rules)
        self._layouts, self._story, self._rule_book = layouts, story, rule_book
        self.script, self.suspected = script, suspected
        self.events: list[int] = []
        """Those that say something about the rank's cards."""
        self.offences: list[Offence] = []
        """Those that may be assumed not to have happened."""
        self.suspects: dict[Offence, Probe] = {}
        self._transitions: list[_Transition] = []
        self._drawing: Arrive | None = None
        self._drawn_after: dict[int, int] = {}
        """By slot, the number of transitions after which its cards are in the place `drawn`."""
        self._overdue: set[int] = set()
        self._about_slot: dict[int, list[Seen | Drawing]] = {}
        for step in script:
            if type(step) is Seen or type(step) is Drawing:
                self._about_slot.setdefault(step.slot, []).append(step)
        self._start = layouts.by_count(layouts.gone, layouts.drawn)[0]
        self.follow([step for step in script if type(step) is not Drawing], rule_book)
        self.premises: dict[Premise, None] = dict.fromkeys([*self.events, *self.offences])
        """All that may be assumed, as an ordered set."""

    # Probes

    def contrary(self, seat: int, card: int | None, holds: bool, at: int) -> Probe:
        """The supposition that a certainty about the position after an event is false."""
        held = self.at_least(seat, 1) if card is None else self.holds(seat, card)
        return Probe(self._transitions_by(at), [self.not_(held) if holds else held])

    def in_hands(self, seats: Iterable[int | None], at: int) -> Probe:
        """Counts the cards in these hands after an event. None is the stock."""
        places = [self._layouts.stock if seat is None else seat for seat in seats]
        return Probe(self._transitions_by(at), self._layouts.by_count(*places))

    def in_slots(self, slots: Collection[int]) -> list[Probe]:
        """Count the cards that came out of these slots."""
        deals = [slot for slot in slots if slot in self._story.seats]
        drawn = self._layouts.by_count(self._layouts.drawn)
        draws = [Probe(self._drawn_after[slot], drawn) for slot in slots if slot not in deals]
        return [self.in_hands(deals, -1), *draws] if deals else draws

    def _transitions_by(self, at: int) -> int:
        return bisect_right(self._transitions, at, key=lambda transition: transition.at)

    # Questions

    @cached_property
    def fewest_offences(self) -> int:
        """The fewest suspects that must have happened."""
        for offences in range(len(self.suspects)):
            if self.allows([], offences):
                return offences
        return len(self.suspects)

    def allows(self, suppositions: Iterable[Probe], offences: int) -> bool:
        """Whether some layout fits all the premises and these, if at most so many suspects happened."""
        return self.least(suppositions, offences) == 0

    def least(self, probes: Iterable[Probe], offences: int) -> int:
        """The lowest sum of the probes, given all the premises, if at most so many suspects happened.

        If no layout is left, it is one more than the rank has cards.
        """
        sums = self._sums(self.premises, [*probes, *self.suspects.values()], self.size, offences)
        return min(sums, default=self.size + 1)

    def shares_of_deal(self, last: int, is_ruled_out: Callable[[Offence], bool]) -> list[tuple[int, ...]]:
        """How many cards each seat may have been dealt, by the log as far as an event. There must be no stock.

        This goes backwards, from every layout to those at the deal that lead to any.
        """
        layouts = self._layouts.all
        for _, premise, change, _, undo in reversed(self._transitions):
            assert premise is not None
            if event_of(premise) <= last and (isinstance(premise, int) or is_ruled_out(premise)):
                layouts = (undo or change)(layouts)
        layouts &= self._start
        return [share for share, with_it in self._layouts.by_share.items() if layouts & with_it]

    def minimal_conflict(
        self,
        optional: Sequence[Premise],
        probes: Sequence[Probe] = (),
        *,
        given: Collection[Premise] = (),
        most: int = 0,
        offences: int | None = None,
    ) -> list[Premise] | None:
        """A minimal unsatisfiable subset of `optional`: with those `given`, it leaves no layout whose probes sum to
        `most` or less. None if even all of them leave one. Earlier premises are dropped in preference to later ones.

        With `offences`, the subset may have suspects too. It then needs that at most so many of those happened.

        The method is dichotomic: bisect for the shortest prefix of the candidates that is unsatisfiable. Its last
        member is needed, and nothing after that is. Repeat with what comes before it.
        """
        needed: list[Premise] = []
        candidates = list(reversed(optional))
        if offences is not None:
            candidates += self.suspects

        def suffices(length: int) -> bool:
            assumed = {*given, *needed, *candidates[:length]}
            limited = [probe for suspect, probe in self.suspects.items() if suspect in assumed]
            return not self._sums(assumed, [*probes, *limited], most, offences or 0)

        if not suffices(len(candidates)):
            return None
        while length := bisect_left(range(len(candidates)), True, key=suffices):
            needed.append(candidates[length - 1])
            del candidates[length - 1 :]
        return needed

    def _sums(
        self, assumed: Collection[Premise], probes: Iterable[Probe], most_cards: int, most_offences: int
    ) -> list[int]:
        """The sums of cards with which some layout reaches the end, within these limits.

        This is dynamic programming. It keeps a set of layouts for each pair of sums so far, and each probe splits them.
        """
        probes = sorted(probes, key=lambda probe: probe.transitions)
        done, start = 0, self._start
        if probes and assumed is self.premises:
            done = probes[0].transitions
            start = self._with_all_premises[done]
        reached = {(0, 0): start}
        for transitions, by_count, counts_offences in probes:
            between, done = self._transitions[done:transitions], transitions
            earlier, reached = reached, {}
            for (cards, offences), layouts in earlier.items():
                layouts = _through(between, assumed, layouts)
                room = most_offences - offences if counts_offences else most_cards - cards
                for more, with_so_many in enumerate(by_count[: room + 1]):
                    if some := layouts & with_so_many:
                        sums = (cards, offences + more) if counts_offences else (cards + more, offences)
                        reached[sums] = reached.get(sums, 0) | some
        rest = self._transitions[done:]
        return [cards for (cards, _), layouts in reached.items() if _through(rest, assumed, layouts)]

    @cached_property
    def _with_all_premises(self) -> list[int]:
        """The layouts after each number of transitions."""
        layouts = [self._start]
        for transition in self._transitions:
            layouts.append(transition.change(layouts[-1]))
        return layouts

    # Conditions

    def holds(self, seat: int, card: int) -> int:
        return union(self._layouts.at(card, place) for place in self._hand(seat))

    def at_least(self, seat: int, number: int) -> int:
        return self._layouts.at_least(number, *self._hand(seat))

    def drew(self, slot: int, card: int | None) -> int:
        layouts = self._layouts
        return layouts.at_least(1, layouts.drawn) if card is None else layouts.at(card, layouts.drawn)

    def all_of(self, *conditions: int) -> int:
        return reduce(and_, conditions, self._layouts.all)

    def not_(self, condition: int) -> int:
        return self._layouts.all ^ condition

    def _hand(self, seat: int) -> tuple[int, ...]:
        """The places that make up a hand. A card that is being drawn counts as held already."""
        return (seat, self._layouts.drawn) if self._drawing and self._drawing.seat == seat else (seat,)

    def _has(self, place: int, lot: Lot, *, whole: bool) -> int:
        layouts = self._layouts
        right_number = layouts.at_least(lot.size, place)
        if whole:
            right_number &= self.not_(layouts.at_least(lot.size + 1, place))
        return self.all_of(right_number, *(layouts.at(card, place) for card in lot.named))

    # The script, as transitions

    def blame(self, at: int, seat: int, kind: str, condition: int) -> None:
        offence, innocent = Offence(at, seat, kind, self.rank), self.not_(condition)
        if offence in self.suspected:
            self.suspects[offence] = Probe(len(self._transitions), [innocent, condition], counts_offences=True)
        else:
            self.offences.append(offence)
            self._transitions.append(_Transition(at, offence, partial(and_, innocent)))

    def _pause(self, step: Pause, rules: Sequence[Rule]) -> None:
        for seat in step.seats:
            if seat in self._overdue:
                continue
            for rule in rules:
                self.blame(step.at, seat, rule.kind, rule.broken(self, Pause(step.at, (seat,))))
                # A book that was not shown may be held on, which is no new offence.
                if self.suspects and Offence(step.at, seat, rule.kind, self.rank) in self.suspects:
                    self._overdue.add(seat)

    def arrive(self, step: Arrive) -> None:
        """All that is known of a slot is taken in as it arrives. A draw waits in the place `drawn` meanwhile."""
        layouts, room = self._layouts, self._story.slots[step.slot].size
        if step.slot in self._story.seats:
            self._start &= self.not_(layouts.at_least(room + 1, step.seat))
            self._take_in_slot(step, step.seat)
            return
        self._drawing = step
        self._transitions.append(_Transition(step.at, None, self._change(_drawn, min(room, self.size))))
        self._drawn_after[step.slot] = len(self._transitions)
        self._take_in_slot(step, layouts.drawn)
        self._drawing = None
        self._transitions.append(_Transition(step.at, None, self._change(Layouts.all_moved, layouts.drawn, step.seat)))

    def _take_in_slot(self, arrival: Arrive, place: int) -> None:
        for step in self._about_slot.get(arrival.slot, ()):
            if type(step) is Seen:
                self._require(arrival.at, step.at, self._has(place, step.lot, whole=True))
            elif step.at == arrival.at:
                self.follow([step], self._rule_book)

    def see(self, step: Seen) -> None:
        """It was taken in with its slot."""

    def show(self, step: Show) -> None:
        self._require(step.at, step.at, self._has(step.seat, step.lot, whole=step.whole))

    def move(self, step: Handover) -> None:
        taker = self._layouts.gone if step.taker == BOOKED else step.taker
        self._require(step.at, step.at, self._has(step.seat, step.lot, whole=False))
        handed, covered = self._change(_handed, step.lot, step.seat, taker), self._change(_strayed, step.lot)
        handed_back = self._change(_handed, step.lot, taker, step.seat)
        self._transitions.append(_Transition(step.at, step.at, handed, covered, handed_back))

    def _require(self, at: int, event: int, condition: int) -> None:
        """The event says that the condition held at the time `at`."""
        self.events.append(event)
        self._transitions.append(_Transition(at, event, partial(and_, condition)))

    def _change(self, function: Callable[..., int], *details: Hashable) -> Change:
        return partial(self._layouts.changed, function, details)


def _through(transitions: Iterable[_Transition], assumed: Collection[Premise], layouts: int) -> int:
    for _, premise, change, covered, _ in transitions:
        if not layouts:
            break
        if premise is None or premise in assumed:
            layouts = change(layouts)
        elif covered:
            layouts = covered(layouts)
    return layouts


def _drawn(layouts: Layouts, some: int, most: int) -> int:
    """Up to so many cards of the rank are drawn."""
    for _ in range(most):
        some |= layouts.one_moved(some, layouts.stock, layouts.drawn)
    return some


def _handed(layouts: Layouts, some: int, lot: Lot, giver: int, taker: int) -> int:
    for card in lot.named:
        some = layouts.moved(some, card, giver, taker)
    for _ in range(lot.unnamed):
        some = layouts.one_moved(some, giver, taker)
    return some


def _strayed(layouts: Layouts, some: int, lot: Lot) -> int:
    """What a covered handover does: its cards may be anywhere afterwards."""
    every_card = range(layouts.size)
    if lot.size >= layouts.size:
        lot = Lot(tuple(every_card))
    for card in lot.named:
        some = layouts.lost_sight_of(some, card, in_hands=False)
    for _ in range(lot.unnamed):
        some = union(layouts.lost_sight_of(some, card, in_hands=True) for card in every_card)
    return some
