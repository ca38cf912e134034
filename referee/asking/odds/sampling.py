"""Sampling for the asking games. Each place in a slot is a pick, and each rank a chain whose node says
how many cards it has taken from each of its pools so far."""

from collections.abc import Sequence
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from referee.asking.odds.ways import Shares, Ways
from referee.asking.story import Slot
from referee.engine.arrays import Floats, Ints
from referee.engine.sampling import Pick, Sampler, Tally

_EXCESS = -1


class Estimate(NamedTuple):
    share_weights: list[Floats]
    worlds: float
    error: float
    margin: float


def estimate(ranks: Sequence[Ways], slots: Sequence[Slot], excess: int, seed: int, *, patient: bool) -> Estimate | None:
    """None if no sample fits: in the first batch, or if `patient` in any."""
    # The excess offences are places too, each of which some rank must take.
    places = [number for number, slot in enumerate(slots) for _ in range(slot.size)] + [_EXCESS] * excess
    codes = [_nodes(rank.shares) for rank in ranks]
    starts = np.cumsum([0, *map(len, codes)])
    stay = np.arange(starts[-1] + 1)
    takes, worth, ends = {slot: np.full_like(stay, stay[-1]) for slot in places}, np.zeros(len(stay)), []
    for rank, nodes, start in zip(ranks, codes, starts, strict=False):
        shares = rank.shares
        ends.append(start + np.searchsorted(nodes, shares.codes))
        worth[ends[-1]] = shares.weights * np.cumprod([1.0, *range(1, shares.radices.max())])[shares.usage].prod(1)
        for pool, members in enumerate([*(pool.slots for pool in shares.pools), (_EXCESS,)]):
            step = _step(nodes, shares, pool)
            for slot in takes.keys() & set(members):
                takes[slot][start : start + len(nodes)] = np.where(step < 0, stay[-1], start + step)
    sampler = Sampler(starts, [Pick(takes[slot], stay) for slot in places], worth)
    tally, random = Tally(len(stay)), np.random.default_rng(seed)
    claims = [(nodes, rank.holding.reshape(len(nodes), -1)) for nodes, rank in zip(ends, ranks, strict=True)]
    # Within a slot, the order of the cards makes no difference.
    orderings = prod(float(factorial(size)) for size in [excess, *(slot.size for slot in slots)])
    while not tally.is_enough(claims) and (patient or tally.total or not tally.samples):
        tally.add(*sampler.batch(random))
    if not tally.total:
        return None
    return Estimate([tally.weights[nodes] for nodes in ends], tally.mean / orderings, tally.error(claims), tally.margin)


def _nodes(shares: Shares) -> Ints:
    """The codes of the shares and of all their parts, in order. The first takes nothing."""
    codes = shares.codes
    for value, radix in zip(shares.place_values, shares.radices, strict=True):
        digits = codes // value % radix
        codes = np.unique(np.concatenate([codes[digits >= less] - less * value for less in range(radix)]))
    return codes


def _step(codes: Ints, shares: Shares, pool: int) -> Ints:
    """For each node, the one with another card from this pool, or -1."""
    value, radix = shares.place_values[pool], shares.radices[pool]
    found = np.minimum(np.searchsorted(codes, codes + value), len(codes) - 1)
    return np.where((codes[found] == codes + value) & (codes // value % radix < radix - 1), found, -1)
