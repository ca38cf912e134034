"""Exact counts of worlds, by generating functions.

The cards of several ranks lie in some *places*, such as the hands, each of which has room for just so many. A *share*
says how many cards of one rank are in each place. Ranks meet only through that room. So write each rank as a
polynomial, with a variable for each place and a term for each share, whose coefficient is that share's number of ways.
The number of worlds is then one coefficient of the product of the ranks.

For example, Ann (a) and Ben (b) hold two cards each, of two aces and two kings, and Ann is known to have an ace:

    aces  = a^2 + 2ab
    kings = a^2 + 2ab + b^2

In their product a^2 b^2 has the coefficient 1 * 1 + 2 * 2 = 5. Ann has both aces in 1 of those 5 worlds.

The product is made one rank at a time, by dynamic programming over a grid, in which a *state* says how full each place
is. The forward pass counts the ways to reach each state, and the backward pass the ways to finish from it. Together
they give the weight of every share, as in the forward-backward algorithm. All sums are of non-negative numbers, so a
weight of zero is exact. Where no weight is near zero, a `Spectrum` gives the same sooner.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints
from referee.engine.spectrum import Spectrum

_SMALL = 200
"""A grid with fewer cells gains nothing from a `Spectrum`."""
_CHUNK = 1 << 16
"""Pairs of a state and a share that are handled at once; this many stay in the processor's cache."""


class Factor(NamedTuple):
    """One rank's polynomial."""

    usage: Ints
    """[share, place]: the cards put there. A last column has its offences above the rank's fewest, the *excess*."""
    weights: Floats
    """[share]: its number of ways."""


class Product:
    """The worlds that use up just `room`: of each place, and lastly of the excess offences.

    The shares of all the factors are numbered in one series.
    """

    def __init__(self, factors: Sequence[Factor], room: Sequence[int]) -> None:
        lengths = [len(factor.weights) for factor in factors]
        self._bounds = list(pairwise(accumulate(lengths, initial=0)))
        self._ranks = np.arange(len(factors)).repeat(lengths)
        self._weights = np.concatenate([factor.weights for factor in factors])
        # What a rank takes in every share is taken out first, which shrinks the grid as a game goes on.
        usage = np.concatenate([factor.usage for factor in factors])
        floors = np.minimum.reduceat(usage, [start for start, _ in self._bounds])
        self._usage, self._room = usage - floors[self._ranks], np.array(room) - floors.sum(0)
        self._fits = (self._usage <= self._room).all(1)
        # The largest place needs no axis of its own: it takes whatever the others leave.
        self._largest = int(self._room[:-1].argmax())
        # An axis has a margin for one share past its room, so that an overfull state does not run into the next axis.
        self._shape = self._room + 1 + np.minimum(self._usage.max(0), self._room)
        self._shape[self._largest] = 1
        self._spectrum: Spectrum | None = None

    @property
    def cells(self) -> int:
        """The size of the grid of places, which sets the time and memory needed."""
        return prod(self._shape[:-1].tolist()) if self._room.min() >= 0 else 0

    def count(self) -> float:
        """The number of worlds."""
        if not np.bincount(self._ranks, self._fits).all():  # Some rank has no share that fits.
            return 0.0
        self._spectrum = self._spectrum_if_quicker()
        worlds = self._spectrum.coefficient() if self._spectrum else None
        return self._forwards[0] if worlds is None else worlds

    def share_weights(self) -> list[Floats]:
        """After `count`: for each rank, a number for each share in proportion to the worlds that have it."""
        result = np.zeros(len(self._fits))
        parts = self._spectrum.parts() if self._spectrum else None
        if parts is not None:
            result[self._fits] = parts
        else:
            result[self._fits] = 1
            for shares, weights in self._backwards():
                result[shares] = weights
        self._spectrum = None  # It may take megabytes, and a view of the game keeps its product.
        return [result[start:end] for start, end in self._bounds]

    def _spectrum_if_quicker(self) -> Spectrum | None:
        fits, room = self._fits, self._room[:-1]
        if self._room[-1] or self.cells < _SMALL or Spectrum.points(room) > self.cells:
            return None
        return Spectrum(self._usage[fits, :-1], self._weights[fits], self._ranks[fits], room)

    @cached_property
    def _forwards(self) -> tuple[float, list["_Stage"]]:
        """The number of worlds, and each stage on the way to it.

        A state is its index in the flattened grid, so to add a share is to add an offset. Only the states that have
        some way to them are kept.
        """
        shape = tuple(self._shape.tolist())
        room = self._room.copy()
        room[self._largest] = 0
        strides = np.cumprod((1, *shape[:-1]))
        strides[self._largest] = 0
        load = _loads(shape, tuple(room.tolist()))
        self._goal, self._size = int(self._room @ strides), len(load)
        # A rank with one share has been taken out whole, and only its weight is left.
        fitting = [start + np.flatnonzero(self._fits[start:end]) for start, end in self._bounds if end - start > 1]
        states, ways = np.zeros(1, np.int64), np.ones(1)
        stages, placed = [], 0
        for shares in _ends_first(fitting):
            offsets = self._usage[shares] @ strides
            stages.append(_Stage(shares, offsets, states, ways))
            reached = _multiplied(states, ways, offsets, self._weights[shares], self._size)
            placed += int(self._usage[shares[0], :-1].sum())
            states = np.flatnonzero(reached > 0)
            # No place may be overfull, not even the largest, which has all the cards that a state does not count.
            states = states[load[states] >= max(placed - self._room[self._largest], 0)]
            ways = reached[states]
        settled = prod(float(self._weights[start]) for start, end in self._bounds if end - start == 1)
        return float(ways[states == self._goal].sum()) * settled, stages

    def _backwards(self) -> Iterator[tuple[Ints, Floats]]:
        """For each rank that has a choice, its shares and their weights.

        A share's weight is its own ways times the sum, over the states, of the ways to the state and the ways `onward`
        from where the share then leads.
        """
        stages = self._forwards[1]
        onward, filled = np.zeros(self._size), np.array([self._goal])
        onward[filled] = 1
        for shares, offsets, states, ways in reversed(stages):
            weights = self._weights[shares]
            through, before = np.zeros(len(shares)), np.empty(len(states))
            for chunk in _chunks(len(states), len(offsets)):
                after = onward.take(offsets[:, None] + states[chunk], mode="clip")
                through += after @ ways[chunk]
                before[chunk] = weights @ after
            onward[filled] = 0  # Far quicker than clearing the whole grid.
            onward[states] = before
            filled = states
            yield shares, through * weights


class _Stage(NamedTuple):
    """One rank's shares, how far each moves in the grid, and the states that they start from, with their ways."""

    shares: Ints
    offsets: Ints
    states: Ints
    ways: Floats


def _multiplied(states: Ints, ways: Floats, offsets: Ints, weights: Floats, size: int) -> Floats:
    """The whole grid of coefficients, once the terms `states` and `ways` are multiplied by one rank's."""
    reached = np.zeros(size)
    for chunk in _chunks(len(states), len(offsets)):
        np.add.at(reached, (offsets[:, None] + states[chunk]).ravel(), (weights[:, None] * ways[chunk]).ravel())
    return reached


def _chunks(states: int, shares: int) -> Iterator[slice]:
    step = max(_CHUNK // max(shares, 1), 1)
    return (slice(start, start + step) for start in range(0, states, step))


def _ends_first(ranks: list[Ints]) -> list[Ints]:
    """States are most numerous half way, so the ranks with most shares go at the two ends."""
    ranks = sorted(ranks, key=len, reverse=True)
    return ranks[::2] + ranks[1::2][::-1]


@lru_cache(maxsize=4)
def _loads(shape: tuple[int, ...], room: tuple[int, ...]) -> NDArray[np.int16]:
    """For each cell of the grid, how many cards it stands for; negative where a place is overfull."""
    load = np.zeros(1, np.int16)
    for axis, (length, most) in enumerate(zip(shape, room, strict=True)):
        cards = np.arange(length, dtype=np.int16) * np.int16(axis < len(shape) - 1)
        cards[most + 1 :] = -1000
        load = np.maximum(cards[:, None] + load, -1000).ravel()
    return load
