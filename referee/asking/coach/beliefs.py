"""From the weights of each hand's lots to their chances, by belief propagation.

A rank's cards must all be somewhere, and a hand's lots must add up to its size. Each of those is solved exactly, given
the latest word from the others, and a few rounds bring them close to agreement. All arrays have a first axis of
positions: the coach has one, and the fitting has hundreds.
"""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.asking.coach.lots import Lots
from referee.engine.arrays import Floats, Ints

UNKNOWN_SIZE = -1
_ROUNDS = 2
_STEP = 0.75
"""All hands correct themselves at once, and would overshoot with a whole step."""
_ROOTS = 21
"""Sizes are added modulo this. To miss a hand's size by so much has no weight to speak of."""
_TINY = 1e-150


class Beliefs(NamedTuple):
    lots: Floats
    """The chance of each lot, by position, seat, rank and lot."""
    styles: Floats
    """The chance of each style and count, by position, seat, rank, style and count."""
    pull: Floats
    """Like `lots`: factors whose product, over the seats, is in proportion to the chance of one whole placement."""


def believe(lots: Lots, weights: Floats, elsewhere: Floats, sizes: Ints) -> Beliefs:
    """`weights` is by position, seat, rank, style and lot; `elsewhere` is for the cards in no hand."""
    weights = weights / (weights.sum((-2, -1), keepdims=True) + _TINY)
    fit = np.ones((*weights.shape[:-1], lots.size + 1))
    for done in range(_ROUNDS + 1):
        pull = _unit(np.einsum("...sl,...sl->...l", weights, _times(fit, lots.with_count.T)))
        left = _unit(_left_by_others(lots, pull, elsewhere))
        counts = _times(weights * left[..., None, :], lots.with_count)
        if done < _ROUNDS:
            fit = fit ** (1 - _STEP) * _fit_to_sizes(counts, sizes) ** _STEP
    styles = counts * fit
    return Beliefs(_unit(pull * left), styles / (styles.sum((-2, -1), keepdims=True) + _TINY), pull)


def _left_by_others(lots: Lots, pull: Floats, elsewhere: Floats) -> Floats:
    """For each seat, the weight with which all the other places leave it each lot."""
    seats = list(pull.swapaxes(0, 1))
    before = list(accumulate(seats[:-1], lots.join, initial=elsewhere))
    after = list(accumulate(seats[:0:-1], lots.join))[::-1]
    others = np.stack([*map(lots.join, before, after), before[-1]], 1)
    return others[..., ::-1]


def _fit_to_sizes(counts: Floats, sizes: Ints) -> Floats:
    """For each rank, style and count: the weight with which the hand's other ranks make up its size.

    A rank is a polynomial in the number of cards. They are multiplied by their values at the roots of unity.
    """
    counts = counts / (counts.sum((-2, -1), keepdims=True) + _TINY) + _TINY
    mass = counts.sum(-1, keepdims=True)
    powers, back = _roots(counts.shape[-1])
    values = _times(counts / mass, powers).view(complex) + 1e-13
    whole = values.prod(2, keepdims=True) * np.exp(-2j * np.pi / _ROOTS * sizes[..., None] * _TURNS)[:, :, None, None]
    fit = np.maximum(_times((whole / values).view(float), back), 1e-13)
    fit[sizes == UNKNOWN_SIZE] = 1
    evidence = np.log(mass).sum(2, keepdims=True) - np.log(mass)
    return fit * np.exp(evidence - evidence.max(3, keepdims=True))


_TURNS = np.arange(_ROOTS // 2 + 1)


@cache
def _roots(terms: int) -> tuple[Floats, Floats]:
    """Real matrices: from coefficients to values at the roots, and from values to coefficients, counting down."""
    powers: NDArray[np.complex128] = np.exp(2j * np.pi / _ROOTS * np.outer(np.arange(terms), _TURNS))
    back = powers.conj() * np.where(_TURNS, 2, 1) / _ROOTS
    return powers.view(float), back.view(float).T.copy()


def _times(vectors: Floats, matrix: Floats) -> Floats:
    """One large product, which numpy does far faster than a stack of small ones."""
    return (vectors.reshape(-1, len(matrix)) @ matrix).reshape(*vectors.shape[:-1], -1)


def _unit(weights: Floats) -> Floats:
    return weights / (_times(weights, np.ones((weights.shape[-1], 1))) + _TINY)
