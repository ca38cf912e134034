"""One coefficient of a product of polynomials, by the discrete Fourier transform: the quick way for `counting`.

Each polynomial is evaluated at the roots of unity. There a product costs one multiplication for each point, whatever
the number of terms, and the inverse transform gives back its coefficients.

A variable's *room* is its power in the term wanted. All the product's terms have the same total degree as that one, so
one variable's power follows from the others', and it can be set to 1. That is done to the one with the least room, m.

Any other, with the room r, gets only r + 1 points, so its powers are known only modulo r + 1. That is enough. A wrong
term that passed for the one wanted would have too few of none of these variables, and at least r + 1 too many of one.
To keep its total degree, it would need a negative power of the variable that was set to 1, since m <= r.

For example, take (a^2 + 2ab)(a^2 + 2ab + b^2) at a^2 b^2, and set b to 1. The product is a^4 + 4a^3 + 5a^2 + 2a. With
three points, a^4 falls on a and a^3 on 1, but only a^2 falls on a^2: the coefficient is 5.

The transform's sums have both signs, so rounding could pass for a small coefficient, or hide a zero. A coefficient that
is not far above that noise is never given, and the caller then counts without it.
"""

from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints

Complexes = NDArray[np.complex128]
_ABOVE_NOISE = 1e-8
"""Each polynomial is scaled to a sum of 1, so the noise in a coefficient is below 1e-14."""


class Spectrum:
    """The coefficient of a product at the powers in `room`.

    The terms of all the polynomials are in one series. `powers` is [term, variable], `weights` has their coefficients,
    and `owners` says which polynomial each is of. Terms must be within `room`, and the powers of one polynomial's terms
    must all have the same sum, its degree. The degrees must add up to the sum of `room`, and weights must be positive.
    """

    def __init__(self, powers: Ints, weights: Floats, owners: Ints, room: Ints) -> None:
        # Exponential tilting: scaling each variable by its room moves the bulk of the product towards the term wanted,
        # which lifts that above the noise. `_unit` undoes both this and the scaling of each polynomial to a sum of 1.
        scales = np.log(np.maximum(room, 1) / room.max())
        weights = weights * np.exp(powers @ scales)
        sums = np.bincount(owners, weights)
        self._weights, self._unit = weights / sums[owners], float(sums.prod() / np.exp(room @ scales))
        axes = _axes(room)
        # All the coefficients, as a dense array with an axis for each variable and a last for the polynomials.
        self._box = (*(powers[:, axes].max(0) + 1).tolist(), len(sums))
        self._cells = np.ravel_multi_index((*powers[:, axes].T, owners), self._box)
        self._roots = [_roots(int(room[axis]), self._box[i], half=not i) for i, axis in enumerate(axes)]
        values = np.zeros(prod(self._box), complex)
        values[self._cells] = self._weights
        # Each step transforms the first axis and moves it to the end. So few terms make a matrix quicker than an FFT.
        for forwards, _ in self._roots:
            values = values.reshape(len(forwards), -1).T @ forwards
        self._values = values.reshape(len(sums), -1)
        """[polynomial, point]"""

    @staticmethod
    def points(room: Ints) -> int:
        """At how many points the polynomials are evaluated, before conjugates spare about half of them."""
        return prod((room[_axes(room)] + 1).tolist())

    def coefficient(self) -> float | None:
        """None if it is not clear of the noise."""
        found = float(self._back(self._values.prod(0), 1)[0])
        return found * self._unit if found > _ABOVE_NOISE else None

    def parts(self) -> Floats | None:
        """For each term, a number in proportion to what it adds to the coefficient.

        That is its weight, times the coefficient at `room` less its powers in the product of the other polynomials.
        None if any one of those coefficients is not clear of the noise, as when a term adds nothing.
        """
        # The product of all but one is that of those before it times that of those after it.
        values, others = self._values, np.ones_like(self._values)
        for number in range(1, len(values)):
            np.multiply(others[number - 1], values[number - 1], others[number])
        later = values[-1].copy()
        for number in reversed(range(len(values) - 1)):
            others[number] *= later
            later *= values[number]
        found = self._back(others, None)[self._cells]
        return found * self._weights if found.min() > _ABOVE_NOISE else None

    def _back(self, values: Complexes, most: int | None) -> Floats:
        """The inverse transform: for each cell of the box, the coefficient at `room` less that cell's powers.

        `most` keeps only so many powers on each axis. With 1, that leaves just the coefficient at `room`.
        """
        # Each step transforms the last axis and moves it to the front, so the result is laid out as the box is.
        for _, backwards in reversed(self._roots):
            values = backwards[:most] @ values.reshape(-1, backwards.shape[1]).T
        return values.real.ravel()


def _axes(room: Ints) -> Ints:
    """The variables that are transformed, roomiest first: all that have any room, but the one with the least."""
    used = np.flatnonzero(room)
    return used[np.argsort(room[used], kind="stable")][:0:-1]


@lru_cache(256)
def _roots(room: int, terms: int, *, half: bool) -> tuple[Complexes, Complexes]:
    """Two matrices, [k, point]: from the coefficient of the power k to the values, and back to that of room - k.

    With real coefficients, the values at conjugate points are conjugates. So one axis, and only one, can do with `half`
    its points, if it is the last to be transformed back and the real part is then taken.
    """
    points = room + 1
    turns = np.arange(points // 2 + 1 if half else points)
    forwards = np.exp(2j * np.pi / points * (np.outer(np.arange(terms), turns) % points))
    # With half the points, each stands for its conjugate too, unless it is real.
    counted = np.where(half & (2 * turns % points > 0), 2, 1)
    # The inverse raises each root to -(room - k). Modulo `points` that is k + 1: `forwards`, times the root once more.
    return forwards, forwards * np.exp(2j * np.pi / points * turns) * counted / points
