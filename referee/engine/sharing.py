"""The cheapest way to share several groups of cards among places of limited room.

Each group has a cost for each of its *shares*: how many of its cards go to each place. This is a multiple-choice
knapsack with a dimension for each place, and dynamic programming solves it. A table holds the cheapest cost for each
count of the cards placed so far, and taking in a group is a min-plus convolution:

    onward[g][placed] = min, over the shares of group g, of  cost + onward[g + 1][placed + share]

The roomiest place needs no dimension, as it has whatever the others have not.

For example, two hands have room for two cards each. The aces cost 0 as (2, 0) and 1 as (1, 1), and the kings cost 0 as
(1, 1) and 3 as (0, 2). The two free shares do not fit together, so the cheapest is (1, 1) for both, at a cost of 1.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.engine.trellis import Costs

Shares = NDArray[np.intp]
"""A row for each share, and a column for each place."""
_Window = tuple[slice, ...]


class Group(NamedTuple):
    """A rank, say. `costs` has one for each row of `shares`, and is infinite for a share that cannot be."""

    shares: Shares
    costs: Costs


def steps_to_share(groups: Sequence[Group], room: Sequence[int]) -> int:
    """The cells that `Sharing` would have to work out."""
    cells = prod(cards + 1 for cards in sorted(room)[:-1])
    return cells * sum(int(np.isfinite(group.costs).sum()) for group in groups)


class Sharing:
    """`room` is the number of cards that each place can take.

    `cheapest` is the least total cost, and infinite if the cards do not fit.
    """

    def __init__(self, groups: Sequence[Group], room: Sequence[int]) -> None:
        self._groups = groups
        roomiest = int(np.argmax(room))
        self._places = [place for place in range(len(room)) if place != roomiest]
        self._shape = tuple(room[place] + 1 for place in self._places)
        cards = sum(int(group.shares[0].sum()) for group in groups)
        placed = sum(np.indices(self._shape, sparse=True))
        # After the last group, all that remains to ask is whether the roomiest place can take the rest.
        fits = np.where(cards - placed <= room[roomiest], 0, np.inf).astype(np.float32)
        self._onward = [fits]
        """Before each group, and for each count of the cards placed, the cheapest way to place the rest."""
        for group in reversed(groups):
            table = np.full(self._shape, np.inf, np.float32)
            for share, without, with_it in self._windows(group, np.isfinite(group.costs)):
                np.minimum(table[without], self._onward[0][with_it] + group.costs[share], out=table[without])
            self._onward.insert(0, table)
        self.cheapest = float(self._onward[0].flat[0])

    def chosen(self) -> Iterator[int]:
        """Each group's share in one of the cheapest ways."""
        placed = np.zeros(len(self._shape), np.intp)
        for group, rest in zip(self._groups, self._onward[1:], strict=True):
            totals = placed + group.shares[:, self._places]
            fitting = np.flatnonzero((totals < self._shape).all(axis=1))
            share = int(fitting[np.argmin(group.costs[fitting] + rest[tuple(totals[fitting].T)])])
            placed = totals[share]
            yield share

    def others_given(self, number: int) -> Costs:
        """For each share of one group, the least that all the other groups then cost."""
        group, so_far, rest = self._groups[number], self._so_far[number], self._onward[number + 1]
        costs = np.full(len(group.costs), np.inf, np.float32)
        for share, without, with_it in self._windows(group, np.ones(len(costs), bool)):
            costs[share] = (so_far[without] + rest[with_it]).min()
        return costs

    @cached_property
    def _so_far(self) -> list[Costs]:
        """Before each group, the cheapest way to reach each count of the cards placed."""
        tables = [np.full(self._shape, np.inf, np.float32)]
        tables[0].flat[0] = 0
        for group in self._groups[:-1]:
            table = np.full(self._shape, np.inf, np.float32)
            for share, without, with_it in self._windows(group, np.isfinite(group.costs)):
                np.minimum(table[with_it], tables[-1][without] + group.costs[share], out=table[with_it])
            tables.append(table)
        return tables

    def _windows(self, group: Group, wanted: NDArray[np.bool_]) -> Iterator[tuple[int, _Window, _Window]]:
        """For each wanted share that fits: the counts that have room for it, and those counts once it is added."""
        shares = group.shares[:, self._places]
        numbers = np.flatnonzero(wanted & (shares < self._shape).all(axis=1))
        for number, share in zip(numbers.tolist(), shares[numbers].tolist(), strict=True):
            without = tuple(slice(size - cards) for size, cards in zip(self._shape, share, strict=True))
            yield number, without, tuple(slice(cards, None) for cards in share)
