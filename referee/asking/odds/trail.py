"""Which lines rule something out within one rank, found without the solver.

All the layouts that the rank's cards could have are taken through its script at once. A line that is not assumed
is covered, as in the solver's formula: the cards that it moved may then be anywhere.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property, partial, reduce
from operator import and_
from typing import NamedTuple

from referee.asking.holdings import Holdings, Rule, RuleBook
from referee.asking.odds.layouts import Layouts, union
from referee.asking.steps import BOOKED, Arrive, Drawing, Handover, Lot, Pause, Seen, Show, Step
from referee.asking.story import Story
from referee.engine.worlds import Offence
from referee.model.asking_rules import AskingRules

Change = Callable[[int], int]


class _Link(NamedTuple):
    """What becomes of the layouts if `assumption` is made or None; and if it is not, unless they stay as they are."""

    at: int
    assumption: Hashable
    change: Change
    covered: Change | None = None


class Mark(NamedTuple):
    """After so many links, the layouts `by_count[n]` add n to a count, and all others are struck out."""

    links: int
    by_count: Sequence[int]
    is_suspect: bool = False
    """Whether the count is that of offences, and not of cards."""


class Trail(Holdings[int]):
    """Conditions are sets of layouts. The script must be that of a plain story.

    An assumption is an event, by its number, or that an `Offence` did not happen. `times` has each with its event.
    The `suspects` cannot be assumed away, but they can be counted.
    """

    def __init__(
        self,
        layouts: Layouts,
        story: Story,
        rank: int,
        script: Sequence[Step],
        rules: AskingRules,
        rule_book: RuleBook,
        suspects: Collection[Offence],
    ) -> None:
        super().__init__(story.deck.ranks[rank], layouts.size, rules)
        self._layouts, self._story, self._rule_book, self.suspected = layouts, story, rule_book, suspects
        self.script = script
        self._links: list[_Link] = []
        self._drawing: Arrive | None = None
        self._drawn_after: dict[int, int] = {}
        self._about: dict[int, list[Seen | Drawing]] = {}
        self._overdue: set[int] = set()
        self.lines: list[int] = []
        self.fair: dict[Hashable, Offence] = {}
        self.suspects: dict[Offence, Mark] = {}
        for step in script:
            if type(step) is Seen or type(step) is Drawing:
                self._about.setdefault(step.slot, []).append(step)
        self._start = layouts.by_count(layouts.gone, layouts.drawn)[0]
        self.follow([step for step in script if type(step) is not Drawing], rule_book)
        self.times: dict[Hashable, int] = {at: at for at in self.lines}
        self.times |= {name: offence.at for name, offence in self.fair.items()}

    # Questions

    def contrary(self, seat: int, card: int | None, holds: bool, at: int) -> Mark:
        """The supposition that a certainty about the position after an event is false."""
        held = self.at_least(seat, 1) if card is None else self.holds(seat, card)
        return Mark(self._links_by(at), [self.not_(held) if holds else held])

    def in_hands(self, seats: Iterable[int | None], at: int, card: int | None = None) -> Mark:
        """Counts the cards, or just one card, in these hands after an event. None is the stock."""
        places = [self._layouts.stock if seat is None else seat for seat in seats]
        return Mark(self._links_by(at), self._by_count(places, card))

    def in_slots(self, slots: Collection[int], card: int | None = None) -> list[Mark]:
        deals, drawn = (
            [slot for slot in slots if slot in self._story.seats],
            self._by_count([self._layouts.drawn], card),
        )
        draws = [Mark(self._drawn_after[slot], drawn) for slot in slots if slot not in deals]
        return [self.in_hands(deals, -1, card), *draws] if deals else draws

    def _by_count(self, places: Sequence[int], card: int | None) -> list[int]:
        if card is None:
            return self._layouts.by_count(*places)
        there = union(self._layouts.at(card, place) for place in places)
        return [self.not_(there), there]

    @cached_property
    def fewest_lies(self) -> int:
        """The fewest suspects that must have happened."""
        return next((lies for lies in range(len(self.suspects)) if self.least([], lies) == 0), len(self.suspects))

    def least(self, marks: Iterable[Mark], lies: int) -> int:
        """The lowest count if all is assumed, and at most so many suspects happened. If no layout is left, it is
        one more than the rank has cards."""
        return min(self._counts(self.times, [*marks, *self.suspects.values()], self.size, lies), default=self.size + 1)

    def counts(self, marks: Iterable[Mark], given: Collection[Hashable]) -> list[int]:
        """The counts that are possible if just these are assumed."""
        return self._counts(given, marks, self.size, 0)

    def clash(
        self,
        optional: Sequence[Hashable],
        marks: Sequence[Mark] = (),
        most: int = 0,
        lies: int | None = None,
        given: Collection[Hashable] = (),
    ) -> list[Hashable] | None:
        """As `Worlds.clash`: the assumptions that, with those `given`, leave no layout with a count of at most `most`.

        With `lies`, the result may have suspects too, of which it needs that at most so many happened.
        """
        needed: list[Hashable] = []
        left = [*reversed(optional), *(() if lies is None else self.suspects)]

        def suffice(so_many: int) -> bool:
            assumed = {*given, *needed, *left[:so_many]}
            counted = [mark for suspect, mark in self.suspects.items() if suspect in assumed]
            return not self._counts(assumed, [*marks, *counted], most, lies or 0)

        if not suffice(len(left)):
            return None
        while so_many := bisect_left(range(len(left)), True, key=suffice):
            needed.append(left[so_many - 1])
            left = left[: so_many - 1]
        return needed

    def _counts(self, assumed: Collection[Hashable], marks: Iterable[Mark], most: int, lies: int) -> list[int]:
        """The counts that some layout ends with, within these limits."""
        marks = sorted(marks, key=lambda mark: mark.links)
        done = marks[0].links if marks and assumed is self.times else 0
        found = {(0, 0): self._all_assumed[done] if done else self._start}
        for links, by_count, is_suspect in marks:
            earlier, found, between, done = found, {}, self._links[done:links], links
            for (count, told), layouts in earlier.items():
                layouts = _through(between, assumed, layouts)
                for more, chosen in enumerate(by_count[: 1 + (lies - told if is_suspect else most - count)]):
                    if some := layouts & chosen:
                        key = (count, told + more) if is_suspect else (count + more, told)
                        found[key] = found.get(key, 0) | some
        return [count for (count, _), layouts in found.items() if _through(self._links[done:], assumed, layouts)]

    @cached_property
    def _all_assumed(self) -> list[int]:
        """The layouts after each number of links."""
        layouts = [self._start]
        for link in self._links:
            layouts.append(link.change(layouts[-1]))
        return layouts

    def _links_by(self, at: int) -> int:
        return bisect_right(self._links, at, key=lambda link: link.at)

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
        return (seat, self._layouts.drawn) if self._drawing and self._drawing.seat == seat else (seat,)

    def _has(self, place: int, lot: Lot, *, whole: bool) -> int:
        layouts = self._layouts
        number = layouts.by_count(place)[lot.size : lot.size + 1 if whole else None]
        return reduce(and_, (layouts.at(card, place) for card in lot.named), union(number))

    # The script, as links

    def blame(self, at: int, seat: int, kind: str, condition: int) -> None:
        offence = Offence(at, seat, kind, self.rank)
        if offence in self.suspected:
            self.suspects[offence] = Mark(len(self._links), [self.not_(condition), condition], is_suspect=True)
        else:
            self.fair[offence] = offence
            self._links.append(_Link(at, offence, self.not_(condition).__and__))

    def _pause(self, step: Pause, rules: Sequence[Rule]) -> None:
        for seat in step.seats:
            for rule in () if seat in self._overdue else rules:
                self.blame(step.at, seat, rule.kind, rule.broken(self, Pause(step.at, (seat,))))
                # A book that was not shown may be held on, which is no new offence.
                if self.suspects and Offence(step.at, seat, rule.kind, self.rank) in self.suspects:
                    self._overdue.add(seat)

    def arrive(self, step: Arrive) -> None:
        """All that is known of a slot is taken in as it arrives."""
        layouts, room = self._layouts, self._story.slots[step.slot].size
        is_deal, about = step.slot in self._story.seats, self._about.get(step.slot, ())
        if is_deal:
            self._start &= self.not_(layouts.at_least(room + 1, step.seat))
        else:
            self._drawing = step
            self._links.append(_Link(step.at, None, self._change(_drawn, min(room, self.size))))
            self._drawn_after[step.slot] = len(self._links)
        for fact in about:
            if type(fact) is Seen:
                seen = self._has(step.seat if is_deal else layouts.drawn, fact.lot, whole=True)
                self._line(fact.at, _Link(step.at, fact.at, seen.__and__))
            elif fact.at == step.at:
                self.follow([fact], self._rule_book)
        if not is_deal:
            self._drawing = None
            self._links.append(_Link(step.at, None, self._change(Layouts.all_moved, layouts.drawn, step.seat)))

    def see(self, step: Seen) -> None:
        """It was taken in with its slot."""

    def show(self, step: Show) -> None:
        self._line(step.at, _Link(step.at, step.at, self._has(step.seat, step.lot, whole=step.whole).__and__))

    def move(self, step: Handover) -> None:
        taker = self._layouts.gone if step.taker == BOOKED else step.taker
        self._line(step.at, _Link(step.at, step.at, self._has(step.seat, step.lot, whole=False).__and__))
        changes = self._change(_handed, step.lot, step.seat, taker), self._change(_strayed, step.lot)
        self._links.append(_Link(step.at, step.at, *changes))

    def _line(self, at: int, link: _Link) -> None:
        self.lines.append(at)
        self._links.append(link)

    def _change(self, function: Callable[..., int], *details: Hashable) -> Change:
        return partial(self._layouts.changed, function, details)


def _through(links: Iterable[_Link], assumed: Collection[Hashable], layouts: int) -> int:
    for _, assumption, change, covered in links:
        if not layouts:
            break
        if assumption is None or assumption in assumed:
            layouts = change(layouts)
        elif covered:
            layouts = covered(layouts)
    return layouts


def _drawn(layouts: Layouts, some: int, most: int) -> int:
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
    cards, whole = range(layouts.size), lot.size >= layouts.size
    for card in cards if whole else lot.named:
        some = layouts.lost_sight_of(some, card, in_hands=False)
    for _ in range(0 if whole else lot.unnamed):
        some = union(layouts.lost_sight_of(some, card, in_hands=True) for card in cards)
    return some
