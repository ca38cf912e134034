"""From the weights of each hand's lots to their chances, by loopy belief propagation (the sum-product algorithm).

The model. There is a variable for each seat and rank, the *lot* of that rank which the seat holds, and one for each
seat, its player's *style*. A lot is some cards of one rank, perhaps none, and its *count* is how many. A style is one
of several ways of playing, each of which weighs the lots differently. The weight of a world is the product of

    weights[seat, rank, style, lot]   for each seat and rank, as `listener` gives them,
    elsewhere[rank, lot]              for the cards of each rank that are in no hand,

if it meets two kinds of constraint, and otherwise 0:

    a rank's constraint: its lots share no card, and between them have all its cards;
    a hand's constraint: its lots add up to its size, and all go with one style.

The method. Seats and ranks make a grid, in which each variable is under one constraint of each kind. Either kind alone
can be summed exactly. So each sends its variables a *message*, the weight with which its other variables allow each
value, given the last messages of the other kind. A variable's belief is its own weight times both messages. The grid
has loops, so the result is an approximation. It runs for a fixed number of rounds, with no test of convergence.

For example, one card is with Ben or Cat. Ben's weights for lacking it and holding it are (1, 3), and Cat's are (1, 1).
The rank's message to Cat is Ben's weights reversed, (3, 1), since she lacks just what he holds. So she holds the card
with the chance 1/4, until the sizes of their hands have their say.

All arrays have a first axis of *positions*, which are states of play worked out side by side and independently. The
coach has one, and fitting the weights has hundreds.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.asking.coach.lots import Lots, all_but_each
from referee.engine.arrays import Floats, Ints

UNKNOWN_SIZE = -1
_ROUNDS = 2
_DAMPING = 0.75
"""The new message's share in a geometric mean with the old. All hands correct themselves at once, and would overshoot
with a whole step."""
_ROOTS = 21
"""How many roots of unity the Fourier transform uses. Counts are thus added modulo this, and a hand that misses its
size by a multiple of it passes for right: such hands are taken to have no weight to speak of. It must be odd, so that
only the first frequency is its own conjugate."""
_FREQUENCIES = np.arange(_ROOTS // 2 + 1)
"""With real coefficients, the values at the other roots of unity are the conjugates of these."""
_TINY = 1e-150


class Beliefs(NamedTuple):
    lots: Floats
    """The chance of each lot, by position, seat, rank and lot."""
    styles: Floats
    """[position, seat, rank, style, count]: the chance that the seat has that style and so many of that rank."""
    local: Floats
    """Like `lots`: a lot's own weight times its hand's message, without its rank's. The product of these over the
    seats, and of `elsewhere`, is in proportion to the chance of one whole placement of the rank."""


def believe(lots: Lots, weights: Floats, elsewhere: Floats, sizes: Ints) -> Beliefs:
    """The beliefs, for a batch of positions.

    `weights` is [position, seat, rank, style, lot], and `elsewhere` is [position, rank, lot]. `sizes` is
    [position, seat], and may be `UNKNOWN_SIZE`. `lots` says how lots are numbered.
    """
    weights = weights / (weights.sum((-2, -1), keepdims=True) + _TINY)
    # A hand cares only how many cards a lot has, so its messages are [position, seat, rank, style, count].
    size_message = np.ones((*weights.shape[:-1], lots.size + 1))
    # The extra pass only brings the ranks up to date with the hands' last messages.
    for done in range(_ROUNDS + 1):
        # To the rank: summed over the styles.
        local = _normalised(np.einsum("...sl,...sl->...l", weights, _times(size_message, lots.with_count.T)))
        rank_message = _normalised(_rank_message(lots, local, elsewhere))
        # To the hand: summed over the lots of each count.
        counts = _times(weights * rank_message[..., None, :], lots.with_count)
        if done < _ROUNDS:
            size_message = size_message ** (1 - _DAMPING) * _size_message(counts, sizes) ** _DAMPING
    styles = counts * size_message
    return Beliefs(_normalised(local * rank_message), styles / (styles.sum((-2, -1), keepdims=True) + _TINY), local)


def _rank_message(lots: Lots, local: Floats, elsewhere: Floats) -> Floats:
    """[position, seat, rank, lot]: the weight with which all the other places hold just the rest of the rank."""
    others = np.stack(all_but_each(lots.join, elsewhere, list(local.swapaxes(0, 1))), 1)
    return others[..., ::-1]  # Lots are so numbered that the reverse order gives their complements.


def _size_message(counts: Floats, sizes: Ints) -> Floats:
    """[position, seat, rank, style, count], as `counts` is: the weight with which the hand's other ranks fill it.

    Write each rank as a polynomial, whose coefficient of x^k is the weight of holding k of it. The message for holding
    c is the coefficient of x^(size - c) in the product of the other ranks' polynomials. After a discrete Fourier
    transform, that product is the product of all the ranks divided by this one, point by point.
    """
    counts = counts / (counts.sum((-2, -1), keepdims=True) + _TINY) + _TINY
    mass = counts.sum(-1, keepdims=True)
    forwards, backwards = _transforms(counts.shape[-1])
    values = _times(counts / mass, forwards).view(complex) + 1e-13  # Never 0, as it is divided by.
    # Dividing by x^size makes the coefficient wanted that of x^-c, whatever the size of the hand.
    over_size = np.exp(-2j * np.pi / _ROOTS * sizes[..., None] * _FREQUENCIES)[:, :, None, None]
    whole = values.prod(2, keepdims=True) * over_size
    # Rounding can leave a true 0 slightly negative, and damping takes a fractional power of it.
    message = np.maximum(_times((whole / values).view(float), backwards), 1e-13)
    message[sizes == UNKNOWN_SIZE] = 1
    # Each polynomial was scaled to a sum of 1. The masses taken out are what the other ranks say for each style.
    # They count even if the size is unknown. Only ratios between styles (axis 3) matter, so the largest is made 1.
    evidence = np.log(mass).sum(2, keepdims=True) - np.log(mass)
    return message * np.exp(evidence - evidence.max(3, keepdims=True))


@cache
def _transforms(terms: int) -> tuple[Floats, Floats]:
    """Matrices from `terms` coefficients to the values at the roots, and from those to the coefficients of x^0, x^-1...

    Both are real, with each complex number as two columns or rows.
    """
    powers: NDArray[np.complex128] = np.exp(2j * np.pi / _ROOTS * np.outer(np.arange(terms), _FREQUENCIES))
    # Each frequency but the first stands for its conjugate too. The coefficient of x^-c needs the real part of
    # value * power, and as pairs of reals that is the dot product of the value with the power's conjugate.
    back = powers.conj() * np.where(_FREQUENCIES, 2, 1) / _ROOTS
    return powers.view(float), back.view(float).T.copy()


def _times(vectors: Floats, matrix: Floats) -> Floats:
    """`vectors @ matrix` as one large product, which numpy does far faster than a stack of small ones."""
    return (vectors.reshape(-1, len(matrix)) @ matrix).reshape(*vectors.shape[:-1], -1)


def _normalised(weights: Floats) -> Floats:
    """Scaled to a sum of 1 along the last axis."""
    return weights / (_times(weights, np.ones((weights.shape[-1], 1))) + _TINY)
