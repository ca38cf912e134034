"""Cheapest paths through a trellis: the Viterbi algorithm, with costs where it has chances.

A trellis is a row of sections over one set of states. A path takes one edge of each section, and costs their sum. The
backward pass gives the cheapest way on from each state at each boundary, and the forward pass the cheapest way there:

    onward[i][s]     = min, over the edges s -> t of section i, of  cost + onward[i + 1][t]
    so_far[i + 1][t] = min, over the same edges,                of  so_far[i][s] + cost

With both, the cheapest path that takes another edge s -> t in place of section i is a single sum, `so_far[i][s] + cost
+ onward[i + 1][t]`. That is how the mender prices a change to one line without going through the log again.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.float32]
"""One for each state. It is infinite where there is no way."""
States = NDArray[np.intp]


class Edges(NamedTuple):
    """Edge i leads from `source[i]` to `target[i]`, at `cost[i]`. If there is no `source`, each state stays itself."""

    cost: Costs
    source: States | None = None
    target: States | None = None

    def onward(self, after: Costs) -> Costs:
        """The cost of each edge, and of the way on from its target."""
        return self.cost + (after if self.target is None else after[self.target])

    def through(self, before: Costs, after: Costs) -> Costs:
        """The cost of the cheapest path through each edge."""
        return self.onward(after) + (before if self.source is None else before[self.source])

    def ends(self) -> tuple[States, States]:
        if self.source is None or self.target is None:
            return np.arange(len(self.cost)), np.arange(len(self.cost))
        return self.source, self.target

    def reversed(self) -> "Edges":
        return Edges(self.cost, self.target, self.source)


def joined(parts: Sequence[Edges]) -> Edges:
    """All their edges, in order."""
    if len(parts) == 1:
        return parts[0]
    sources, targets = zip(*(part.ends() for part in parts), strict=True)
    return Edges(np.concatenate([part.cost for part in parts]), np.concatenate(sources), np.concatenate(targets))


class Branch(NamedTuple):
    """Some of a section's edges, which each cost `extra` more. `label` is the caller's."""

    edges: Edges
    extra: float = 0
    label: Any = None


class Section(NamedTuple):
    """If it is `optional`, a path may also pass it by. One that is `idempotent` does nothing right after itself."""

    branches: Sequence[Branch] = ()
    optional: bool = False
    idempotent: bool = False


NO_SECTION = Section(optional=True)


class Taken(NamedTuple):
    """The edge that a path takes at a section, by its number within its branch."""

    section: int
    branch: Branch
    edge: int


def backward(sections: Sequence[Section], end: Costs) -> list[Costs]:
    """At each boundary, from before the first section to after the last, the cheapest way on from each state."""
    return _sweep(sections[::-1], end, forwards=False)[::-1]


def forward(sections: Sequence[Section], start: Costs) -> list[Costs]:
    """At each boundary, the cheapest way to each state."""
    return _sweep(sections, start, forwards=True)


def _sweep(sections: Sequence[Section], costs: Costs, *, forwards: bool) -> list[Costs]:
    found, last = [costs], NO_SECTION
    for section in sections:
        if section is not NO_SECTION and not (section is last and section.idempotent):
            costs, last = _step(section, costs, forwards), section
        found.append(costs)
    return found


def _step(section: Section, known: Costs, forwards: bool) -> Costs:
    """One section of the recurrence. Going forwards is going backwards with every edge turned round."""
    costs = known.copy() if section.optional else np.full(len(known), np.inf, np.float32)
    for branch in section.branches:
        edges = branch.edges.reversed() if forwards else branch.edges
        offered = edges.onward(known)
        if branch.extra:
            offered += branch.extra
        if edges.source is None:
            np.minimum(costs, offered, out=costs)
        else:
            np.minimum.at(costs, edges.source, offered)
    return costs


def cheapest_path(sections: Sequence[Section], onward: Sequence[Costs], state: int) -> Iterator[Taken]:
    """The edges that the cheapest path from this state takes, given the backward pass.

    It passes an optional section by whenever that costs no more, so each edge is taken as late as it can be.
    """
    for number, section in enumerate(sections):
        here, after = onward[number][state], onward[number + 1]
        if section.optional and after[state] == here:
            continue
        for branch in section.branches:
            edges = branch.edges
            leaving = np.array([state]) if edges.source is None else np.flatnonzero(edges.source == state)
            targets = leaving if edges.target is None else edges.target[leaving]
            cheapest = np.flatnonzero(edges.cost[leaving] + after[targets] + np.float32(branch.extra) == here)
            if len(cheapest):
                yield Taken(number, branch, int(leaving[cheapest[0]]))
                state = int(targets[cheapest[0]])
                break
