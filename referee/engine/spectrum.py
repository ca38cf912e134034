"""A product of polynomials, worked out from their values at the roots of unity.

There a product costs one multiplication for each point, whatever the number of terms. But its sums have both
signs, so rounding could pass for a small coefficient. One that is not far above that noise is never given.
"""

from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints

Complexes = NDArray[np.complex128]
_CLEAR = 1e-8
"""Each polynomial is scaled to a sum of 1, so the noise in a coefficient is below 1e-14."""


class Spectrum:
    """The coefficient at `room` of a product. Each term has its `powers`, its weight and its polynomial's number.

    Terms must be within `room`, and the powers of one polynomial's terms must all have the same sum.
    """

    def __init__(self, powers: Ints, weights: Floats, owners: Ints, room: Ints) -> None:
        # With each variable scaled by its room, the coefficient wanted is among the largest.
        scales = np.log(np.maximum(room, 1) / room.max())
        weights = weights * np.exp(powers @ scales)
        sums = np.bincount(owners, weights)
        self._weights, self._unit = weights / sums[owners], float(sums.prod() / np.exp(room @ scales))
        axes = _axes(room)
        self._box = (*(powers[:, axes].max(0) + 1).tolist(), len(sums))
        self._cells = np.ravel_multi_index((*powers[:, axes].T, owners), self._box)
        self._roots = [_roots(int(room[axis]), self._box[i], half=not i) for i, axis in enumerate(axes)]
        values = np.zeros(prod(self._box), complex)
        values[self._cells] = self._weights
        for forwards, _ in self._roots:
            values = values.reshape(len(forwards), -1).T @ forwards
        self._values = values.reshape(len(sums), -1)

    @staticmethod
    def points(room: Ints) -> int:
        """How many points it takes."""
        return prod((room[_axes(room)] + 1).tolist())

    def coefficient(self) -> float | None:
        """None if it is not clear of the noise."""
        found = float(self._back(self._values.prod(0), 1)[0])
        return found * self._unit if found > _CLEAR else None

    def parts(self) -> Floats | None:
        """For each term, a number in proportion to what it adds to the coefficient; or None likewise."""
        values, others = self._values, np.ones_like(self._values)
        for number in range(1, len(values)):
            np.multiply(others[number - 1], values[number - 1], others[number])
        later = values[-1].copy()
        for number in reversed(range(len(values) - 1)):
            others[number] *= later
            later *= values[number]
        found = self._back(others, None)[self._cells]
        return found * self._weights if found.min() > _CLEAR else None

    def _back(self, values: Complexes, most: int | None) -> Floats:
        """The coefficients that fall short of the room by each cell of the box, for at `most` so many powers."""
        for _, backwards in reversed(self._roots):
            values = backwards[:most] @ values.reshape(-1, backwards.shape[1]).T
        return values.real.ravel()


def _axes(room: Ints) -> Ints:
    """One variable's power follows from the others. If it has the least room, no higher power can pass for theirs."""
    used = np.flatnonzero(room)
    return used[np.argsort(room[used], kind="stable")][:0:-1]


@lru_cache(256)
def _roots(room: int, terms: int, *, half: bool) -> tuple[Complexes, Complexes]:
    """Matrices from coefficients to values, and back. With real coefficients, `half` the values imply the others."""
    points = room + 1
    turns = np.arange(points // 2 + 1 if half else points)
    forwards = np.exp(2j * np.pi / points * (np.outer(np.arange(terms), turns) % points))
    counted = np.where(half & (2 * turns % points > 0), 2, 1)
    return forwards, forwards * np.exp(2j * np.pi / points * turns) * counted / points
