"""Puts an asking game to the importance sampler of `engine.sampling`.

Each position in a slot is a pick, so a deal of seven cards is seven picks. Each rank is a chain, whose state says how
many cards it has taken from each of its packets so far. A state that is one of the rank's shares has that share's
number of ways as its final value, and any other has 0.

The sampler fills the positions in order, so it counts a deal once for each order of the cards within each slot. A share
that takes k cards from a packet is therefore multiplied by the k! ways to put them in the positions that it won, and
the total is divided by the factorial of each slot's size.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import factorial, prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from referee.asking.odds.share_matrix import ShareMatrix
from referee.asking.odds.tables import Rank
from referee.asking.odds.ways import Shares
from referee.asking.story import Story
from referee.engine.arrays import Floats, Ints, Mask
from referee.engine.sampling import Pick, Sampler
from referee.engine.tally import StateTally

_DEAD = 2**62
_FEW = 64


class Estimate(NamedTuple):
    share_weights: list[Floats]
    """By rank, a number for each share in proportion to the worlds that have it."""
    fitting: list[Mask]
    """By rank, false for the shares that are proven not to fit."""
    worlds: float
    error: float
    margin: float
    """`error` and `margin` are as in `Tally`."""


def estimate(ranks: Sequence[Rank], story: Story, excess: int, seed: int, *, patient: bool) -> Estimate | None:
    """Samples the worlds that have `excess` offences beyond those that each rank forces alone.

    None if no sample fits: in the first batch, or if `patient` in any.
    """
    matrix = ShareMatrix(ranks, story, excess)
    if not matrix.fitting.any():
        return None
    sampler, ends = _sampler(ranks, matrix)
    random = np.random.default_rng(seed)
    statements = [(end, rank.ways.holding.reshape(len(end), -1)) for end, rank in zip(ends, ranks, strict=True)]
    tally = StateTally(ends[-1][-1] + 2, statements)  # The last rank's last share, and then the dead state.
    while samples := tally.wanted():
        tally.add(*sampler.batch(random, samples))
        if not (tally.total or patient):
            break
    if not tally.total:
        return None
    worlds = tally.mean / prod(float(factorial(size)) for size in matrix.sizes[:-1])
    weights = [tally.weights[end] for end in ends]
    return Estimate(weights, matrix.by_rank(matrix.fitting), worlds, tally.error, tally.margin)


def finds_a_world(ranks: Sequence[Rank], story: Story, excess: int, allowed: Sequence[Mask]) -> bool:
    """Whether one of a few samples fits, with only those of each rank's shares that are allowed."""
    if not all(shares.any() for shares in allowed):
        return False
    matrix = ShareMatrix(ranks, story, excess, np.concatenate(allowed))
    if not matrix.fitting.any():
        return False
    sampler, _ = _sampler(ranks, matrix)
    _, log_weights = sampler.batch(np.random.default_rng(0), _FEW)
    return bool(np.isfinite(log_weights).any())


def _sampler(ranks: Sequence[Rank], matrix: ShareMatrix) -> tuple[Sampler, list[Ints]]:
    """Also gives, by rank, the state of each share, as the sampler numbers it."""
    chains = [_chain(rank.ways.shares) for rank in ranks]
    starts = np.cumsum([0, *(chain.steps.shape[1] for chain in chains)])
    dead = starts[-1]
    ends = [chain.ends + start for chain, start in zip(chains, starts, strict=False)]
    values = np.zeros(dead + 1)
    values[np.concatenate(ends)] = np.concatenate([chain.values for chain in chains]) * matrix.fitting
    takes = np.full((len(matrix.sizes), len(values)), dead)  # [slot, state]
    for chain, packets, (start, end) in zip(chains, matrix.packet_of, pairwise(starts), strict=True):
        takes[:, start:end] = np.minimum(chain.steps[packets] + start, dead)
    # The excess offences are picks too, each of which some rank must take. The stock, which comes last, needs none.
    slots = np.arange(len(matrix.sizes) - 1).repeat(matrix.sizes[:-1])
    return Sampler(starts, [Pick(takes[slot]) for slot in slots], values, matrix.slot_weights()[slots]), ends


class _Chain(NamedTuple):
    """One rank. Its states are its shares and all that lead to them, starting from the one that has taken nothing."""

    steps: Ints
    """[packet, state]: the state with one more card from that packet. A last row is for the slots in no packet."""
    ends: Ints
    """The state of each share."""
    values: Floats
    """The final value of each share."""


_chains: WeakKeyDictionary[Shares, _Chain] = WeakKeyDictionary()


@cached(_chains, key=lambda shares: shares)
def _chain(shares: Shares) -> _Chain:
    """A state is written as `Shares.codes` are, so to take a card off a packet is to subtract a place value."""
    place_values, radices = shares.place_values[:, None], shares.radices[:, None]

    def has_card(codes: Ints) -> Mask:
        """[packet, state]"""
        digits: Ints = codes // place_values % radices
        return digits > 0

    levels = [shares.codes]
    while len(levels[-1]):
        levels.append(np.unique((levels[-1] - place_values)[has_card(levels[-1])]))
    codes = np.unique(np.concatenate(levels))
    steps = np.full((len(place_values) + 1, len(codes)), _DEAD)
    packet, state = has_card(codes).nonzero()
    steps[packet, np.searchsorted(codes, codes[state] - place_values[packet, 0])] = state
    factorials = np.cumprod([1.0, *range(1, radices.max())])
    return _Chain(steps, np.searchsorted(codes, shares.codes), shares.weights * factorials[shares.usage].prod(1))
