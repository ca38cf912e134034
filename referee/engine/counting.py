"""Exact counts of worlds.

Ranks meet only through the room in each pool. So each rank is a polynomial, with a term for each of its
shares and a variable for each pool, and the number of worlds is one coefficient of their product. One
pass forwards and one backwards give the weight of every share. All sums are of non-negative numbers,
so a weight of zero is exact.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints

_CHUNK = 1 << 16
"""Pairs of a state and a share that are handled at once; this many stay in the processor's cache."""


class Factor(NamedTuple):
    """One rank: for each share, what it uses of each pool and then of the excess offences, and its weight."""

    usage: Ints
    weights: Floats


class Product:
    """The worlds that use up just `room`: of each pool, and lastly of the excess offences."""

    def __init__(self, factors: Sequence[Factor], room: Sequence[int]) -> None:
        # What a rank takes in every share is taken out first, which shrinks the grid as a game goes on.
        floors = [factor.usage.min(0) for factor in factors]
        self._room = np.array(room) - sum(floors)
        self._factors = [Factor(f.usage - floor, f.weights) for f, floor in zip(factors, floors, strict=True)]
        self._open = [i for i, factor in enumerate(factors) if len(factor.weights) > 1]
        # The largest pool needs no axis of its own: it takes whatever the others leave.
        self._largest = int(self._room[:-1].argmax())
        reach = np.max([factor.usage.max(0) for factor in self._factors], 0)
        self._shape = self._room + 1 + np.minimum(reach, self._room)
        self._shape[self._largest] = 1

    @property
    def cells(self) -> int:
        """The size of the grid of pools, which sets the time and memory needed."""
        return prod(self._shape[:-1].tolist()) if self._room.min() >= 0 else 0

    def count(self) -> float:
        """The number of worlds."""
        if self._room.min() < 0:
            return 0.0
        shape = tuple(self._shape.tolist())
        room = self._room.copy()
        room[self._largest] = 0
        self._strides = np.cumprod((1, *shape[:-1]))
        self._strides[self._largest] = 0
        load = _loads(shape, tuple(room.tolist()))
        self._goal, self._size = int(self._room @ self._strides), len(load)
        self._passes: list[tuple[int, Ints, Ints, Ints, Floats]] = []
        states, ways, placed = np.zeros(1, np.int64), np.ones(1), 0
        for number in _ends_first(self._open, [len(factor.weights) for factor in self._factors]):
            usage, weights = self._factors[number]
            fitting = np.flatnonzero((usage <= self._room).all(1))
            offsets = usage[fitting] @ self._strides
            self._passes.append((number, fitting, offsets, states, ways))
            reached = _spread(states, ways, offsets, weights[fitting], self._size)
            placed += int(usage[0, :-1].sum())
            states = np.flatnonzero(reached > 0)
            states = states[load[states] >= max(placed - self._room[self._largest], 0)]
            ways = reached[states]
        settled = prod(float(factor.weights[0]) for factor in self._factors if len(factor.weights) == 1)
        return float(ways[states == self._goal].sum()) * settled

    def share_weights(self) -> list[Floats]:
        """After `count`: for each rank, a number for each share in proportion to the worlds that have it."""
        result = [np.ones(1)] * len(self._factors)
        onward, filled = np.zeros(self._size), np.array([self._goal])
        onward[filled] = 1
        for number, fitting, offsets, states, ways in reversed(self._passes):
            weights = self._factors[number].weights[fitting]
            through, before = np.zeros(len(fitting)), np.empty(len(states))
            for chunk in _chunks(len(states), len(offsets)):
                after = onward.take(offsets[:, None] + states[chunk], mode="clip")
                through += after @ ways[chunk]
                before[chunk] = weights @ after
            onward[filled] = 0
            onward[filled := states] = before
            result[number] = np.zeros(len(self._factors[number].weights))
            result[number][fitting] = through * weights
        return result


def _spread(states: Ints, ways: Floats, offsets: Ints, weights: Floats, size: int) -> Floats:
    """Multiply a polynomial, given by its terms, by one rank's."""
    reached = np.zeros(size)
    for chunk in _chunks(len(states), len(offsets)):
        np.add.at(reached, (offsets[:, None] + states[chunk]).ravel(), (weights[:, None] * ways[chunk]).ravel())
    return reached


def _chunks(states: int, shares: int) -> Iterator[slice]:
    step = max(_CHUNK // max(shares, 1), 1)
    return (slice(start, start + step) for start in range(0, states, step))


def _ends_first(ranks: list[int], shares: list[int]) -> list[int]:
    """States are most numerous half way, so the ranks with most shares go at the two ends."""
    ranks = sorted(ranks, key=lambda rank: -shares[rank])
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
