"""The plain ways in which a certainty can follow from some premises, before they are put into words."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.asking.proofs.citations import Sighting
from referee.asking.proofs.pigeonhole import Count
from referee.asking.proofs.rank_solver import Premise, event_of
from referee.engine.worlds import Offence
from referee.family.reasons import Technique


class OneLine(NamedTuple):
    """A step that showed the card, or the offence that a fair line rules out."""

    step: Sighting | Offence

    @property
    def parts(self) -> list[Sequence[Premise]]:
        return [[self.step if isinstance(self.step, Offence) else self.step.at]]


class WithinRank(NamedTuple):
    """The rank's cards cannot lie otherwise, given the premises, of which so many `offences` may be false."""

    needed: Sequence[Premise]
    offences: int
    technique: Technique

    @property
    def parts(self) -> list[Sequence[Premise]]:
        return [self.needed]


class ByCount(NamedTuple):
    """`grounds` has the premises of each rank's cards. The supposition has `used` so many of the spare offences."""

    overflow: Count
    grounds: Mapping[int, Sequence[Premise]]
    used: int

    @property
    def parts(self) -> list[Sequence[Premise]]:
        return list(self.grounds.values())


Deduction = OneLine | WithinRank | ByCount
"""Each has its premises in `parts`, and every part leads to a step of its own."""


def lines_of(premises: Iterable[Premise]) -> set[int]:
    """The events that a proof cites for these premises."""
    return set(map(event_of, premises))


def shared_premises(parts: Iterable[Sequence[Premise]]) -> list[Premise]:
    """All the premises of those lines which more than one part rests on."""
    parts, seen, shared = list(parts), set[int](), set[int]()
    for part in parts:
        shared |= seen & lines_of(part)
        seen |= lines_of(part)
    return list(dict.fromkeys(premise for part in parts for premise in part if event_of(premise) in shared))


def other_conflicts(
    first: Sequence[Premise], without: Callable[[Collection[int]], Sequence[Premise] | None], tries: int
) -> Iterator[Sequence[Premise]]:
    """Minimal conflicts besides the `first`. `without` gives one that cites none of some lines, if there is one.

    This is Reiter's hitting-set tree, breadth first: a conflict with fewer lines must do without some line of each one
    that is known. It stops after so many `tries`, so it is a search for a shorter proof and does not promise the least.
    """
    known, dead_ends = [lines_of(first)], list[frozenset[int]]()
    waiting = deque(frozenset([line]) for line in sorted(known[0]))
    met = set(waiting)
    while waiting and tries:
        left_out = waiting.popleft()
        if any(dead_end <= left_out for dead_end in dead_ends):
            continue
        lines = next((lines for lines in known if lines.isdisjoint(left_out)), None)
        if lines is None:
            tries -= 1
            conflict = without(left_out)
            if conflict is None:
                dead_ends.append(left_out)
                continue
            yield conflict
            lines = lines_of(conflict)
            known.append(lines)
        further = [left_out | {line} for line in sorted(lines)]
        waiting.extend(more for more in further if more not in met)
        met.update(further)
