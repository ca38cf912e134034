"""Exact counts of worlds.

Ranks meet only through the room in each pool. So each rank is a polynomial, with a term for each of its
shares and a variable for each pool, and the number of worlds is one coefficient of their product. One
pass forwards and one backwards give the weight of every share. All sums are of non-negative numbers,
so a weight of zero is exact. Where no weight is near zero, a `Spectrum` gives the same far sooner.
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
    """One rank: for each share, what it uses of each pool and then of the excess offences, and its weight."""

    usage: Ints
    weights: Floats


class Product:
    """The worlds that use up just `room`: of each pool, and lastly of the excess offences."""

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
        # The largest pool needs no axis of its own: it takes whatever the others leave.
        self._largest = int(self._room[:-1].argmax())
        self._shape = self._room + 1 + np.minimum(self._usage.max(0), self._room)
        self._shape[self._largest] = 1
        self._spectrum: Spectrum | None = None

    @property
    def cells(self) -> int:
        """The size of the grid of pools, which sets the time and memory needed."""
        return prod(self._shape[:-1].tolist()) if self._room.min() >= 0 else 0

    def count(self) -> float:
        """The number of worlds."""
        if not np.bincount(self._ranks, self._fits).all():
            return 0.0
        self._spectrum = self._quick_way()
        return (self._spectrum and self._spectrum.coefficient()) or self._forwards[0]

    def share_weights(self) -> list[Floats]:
        """After `count`: for each rank, a number for each share in proportion to the worlds that have it."""
        result = np.zeros(len(self._fits))
        if self._spectrum and (parts := self._spectrum.parts()) is not None:
            result[self._fits] = parts
        else:
            result[self._fits] = 1
            for shares, weights in self._backwards():
                result[shares] = weights
        self._spectrum = None
        return [result[start:end] for start, end in self._bounds]

    def _quick_way(self) -> Spectrum | None:
        fits, room = self._fits, self._room[:-1]
        if self._room[-1] or self.cells < _SMALL or Spectrum.points(room) > self.cells:
            return None
        return Spectrum(self._usage[fits, :-1], self._weights[fits], self._ranks[fits], room)

    @cached_property
    def _forwards(self) -> tuple[float, list["_Pass"]]:
        """The number of worlds, and each step on the way to it."""
        shape = tuple(self._shape.tolist())
        room = self._room.copy()
        room[self._largest] = 0
        strides = np.cumprod((1, *shape[:-1]))
        strides[self._largest] = 0
        load = _loads(shape, tuple(room.tolist()))
        self._goal, self._size = int(self._room @ strides), len(load)
        fitting = [start + np.flatnonzero(self._fits[start:end]) for start, end in self._bounds if end - start > 1]
        passes, states, ways, placed = [], np.zeros(1, np.int64), np.ones(1), 0
        for shares in _ends_first(fitting):
            passes.append(step := _Pass(shares, self._usage[shares] @ strides, states, ways))
            reached = _spread(states, ways, step.offsets, self._weights[shares], self._size)
            placed += int(self._usage[shares[0], :-1].sum())
            states = np.flatnonzero(reached > 0)
            states = states[load[states] >= max(placed - self._room[self._largest], 0)]
            ways = reached[states]
        settled = prod(float(self._weights[start]) for start, end in self._bounds if end - start == 1)
        return float(ways[states == self._goal].sum()) * settled, passes

    def _backwards(self) -> Iterator[tuple[Ints, Floats]]:
        """For each rank that has a choice, its shares and their weights."""
        passes = self._forwards[1]
        onward, filled = np.zeros(self._size), np.array([self._goal])
        onward[filled] = 1
        for shares, offsets, states, ways in reversed(passes):
            weights = self._weights[shares]
            through, before = np.zeros(len(shares)), np.empty(len(states))
            for chunk in _chunks(len(states), len(offsets)):
                after = onward.take(offsets[:, None] + states[chunk], mode="clip")
                through += after @ ways[chunk]
                before[chunk] = weights @ after
            onward[filled] = 0
            onward[filled := states] = before
            yield shares, through * weights


class _Pass(NamedTuple):
    """One rank's shares, how far each moves in the grid, and the states that they start from, with their ways."""

    shares: Ints
    offsets: Ints
    states: Ints
    ways: Floats


def _spread(states: Ints, ways: Floats, offsets: Ints, weights: Floats, size: int) -> Floats:
    """Multiply a polynomial, given by its terms, by one rank's."""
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
    """For each cell of the grid, how many cards it stands for; negative where a pool is overfull."""
    load = np.zeros(1, np.int16)
    for axis, (length, most) in enumerate(zip(shape, room, strict=True)):
        cards = np.arange(length, dtype=np.int16) * np.int16(axis < len(shape) - 1)
        cards[most + 1 :] = -1000
        load = np.maximum(cards[:, None] + load, -1000).ravel()
    return load
