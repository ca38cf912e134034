"""Sampling for the asking games. Each place in a slot is a pick, and each rank a chain whose node says
how many cards it has taken from each of its pools so far."""

from collections.abc import Sequence
from itertools import pairwise
from math import factorial, prod
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from referee.asking.odds.market import Market
from referee.asking.odds.tables import Rank
from referee.asking.odds.ways import Shares
from referee.asking.story import Story
from referee.engine.arrays import Floats, Ints, Mask
from referee.engine.sampling import Pick, Sampler
from referee.engine.tally import NodeTally

_NOWHERE = 2**62
_FEW = 64


class Estimate(NamedTuple):
    share_weights: list[Floats]
    fitting: list[Mask]
    """By rank, false for the shares that are proven not to fit."""
    worlds: float
    error: float
    margin: float


def estimate(ranks: Sequence[Rank], story: Story, excess: int, seed: int, *, patient: bool) -> Estimate | None:
    """None if no sample fits: in the first batch, or if `patient` in any."""
    market = Market(ranks, story, excess)
    if not market.fitting.any():
        return None
    (sampler, ends), random = _sampler(ranks, market), np.random.default_rng(seed)
    claims = [(nodes, rank.ways.holding.reshape(len(nodes), -1)) for nodes, rank in zip(ends, ranks, strict=True)]
    tally = NodeTally(ends[-1][-1] + 2, claims)
    while (samples := tally.wanted()) and (patient or tally.total or not tally.samples):
        tally.add(*sampler.batch(random, samples))
    if not tally.total:
        return None
    # Within a slot, the order of the cards makes no difference.
    worlds = tally.mean / prod(float(factorial(size)) for size in market.sizes[:-1])
    weights = [tally.weights[nodes] for nodes in ends]
    return Estimate(weights, market.by_rank(market.fitting), worlds, tally.error, tally.margin)


def finds_a_world(ranks: Sequence[Rank], story: Story, excess: int, allowed: Mask) -> bool:
    """Whether one of a few samples fits, with only the shares that are allowed."""
    market = Market(ranks, story, excess, allowed)
    if not market.fitting.any():
        return False
    return bool(np.isfinite(_sampler(ranks, market)[0].batch(np.random.default_rng(0), _FEW)[1]).any())


def _sampler(ranks: Sequence[Rank], market: Market) -> tuple[Sampler, list[Ints]]:
    """Also gives, by rank, the node of each share."""
    chains = [_Chain.of(rank.ways.shares) for rank in ranks]
    starts = np.cumsum([0, *(chain.steps.shape[1] for chain in chains)])
    ends = [chain.ends + start for chain, start in zip(chains, starts, strict=False)]
    worth = np.zeros(starts[-1] + 1)
    worth[np.concatenate(ends)] = np.concatenate([chain.worth for chain in chains]) * market.fitting
    takes = np.full((len(market.sizes), len(worth)), starts[-1])
    for chain, pools, (start, end) in zip(chains, market.pool_of, pairwise(starts), strict=True):
        takes[:, start:end] = np.minimum(chain.steps[pools] + start, starts[-1])
    # The excess offences are places too, each of which some rank must take. What is not taken is in the stock.
    places = np.arange(len(market.sizes) - 1).repeat(market.sizes[:-1])
    return Sampler(starts, [Pick(takes[slot]) for slot in places], worth, market.prices()[places]), ends


class _Chain(NamedTuple):
    """The nodes are the shares and all their parts. The first takes nothing."""

    steps: Ints
    """By pool and node, the node with another card from that pool. The last line is for the slots in no pool."""
    ends: Ints
    worth: Floats
    """For each share, its node and its worth."""

    @staticmethod
    def of(shares: Shares) -> "_Chain":
        if shares not in _chains:
            _chains[shares] = _chain(shares)
        return _chains[shares]


_chains: WeakKeyDictionary[Shares, _Chain] = WeakKeyDictionary()


def _chain(shares: Shares) -> _Chain:
    values, radices = shares.place_values[:, None], shares.radices[:, None]
    levels = [shares.codes]
    while len(codes := levels[-1]):
        levels.append(np.unique((codes - values)[codes // values % radices > 0]))
    codes = np.unique(np.concatenate(levels))
    steps = np.full((len(values) + 1, len(codes)), _NOWHERE)
    pool, node = (codes // values % radices).nonzero()
    steps[pool, np.searchsorted(codes, codes[node] - values[pool, 0])] = node
    orders = np.cumprod([1.0, *range(1, radices.max())])[shares.usage].prod(1)
    return _Chain(steps, np.searchsorted(codes, shares.codes), shares.weights * orders)
