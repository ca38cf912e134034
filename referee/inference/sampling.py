"""Estimated counts of worlds, for when the exact count would be too costly.

This is sequential importance sampling. A sample fills the places in the slots one at a time, each with a
card of some rank. Per rank, a *node* says how many cards it has taken from each of its pools so far, and a
backward pass gives the worth of every node, so a rank is pressed to take a place just as far as its later
needs require. The passes treat the ranks as independent, with a price on each place that belief
propagation tunes. All of that only steers: each sample is weighted by its true worth over the chance of
drawing it, and samples are independent, so the estimate of the count has no bias and its error is known.
"""

from collections.abc import Iterator, Sequence
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from referee.games.asking.story import Slot
from referee.inference.tables import Floats, Ints, Shares

BATCH = 4096
_SWEEPS = 6
_EXCESS = -1


class Tally(NamedTuple):
    """The samples so far. For each rank and share: the sum of their weights, and of the squares."""

    samples: int
    weights: list[Floats]
    squares: list[Floats]

    @property
    def worlds(self) -> float:
        return float(self.weights[0].sum()) / self.samples

    @property
    def effective(self) -> float:
        """How many equally weighted samples these are worth."""
        return float(self.weights[0].sum() ** 2 / self.squares[0].sum()) if self.worlds else 0.0


class Sampler:
    def __init__(self, ranks: Sequence[Shares], slots: Sequence[Slot], excess: int) -> None:
        # The excess offences are places too, each of which some rank must take.
        self._places = [number for number, slot in enumerate(slots) for _ in range(slot.size)] + [
            _EXCESS
        ] * excess
        self._orderings = prod(float(factorial(size)) for size in [excess, *(slot.size for slot in slots)])
        nodes = [_nodes(shares) for shares in ranks]
        self._starts = np.cumsum([0, *map(len, nodes)])
        self._dead = int(self._starts[-1])
        self._rank_of = np.append(np.repeat(np.arange(len(ranks)), np.diff(self._starts)), 0)
        self._worth = np.zeros(self._dead + 1)
        self._share_nodes = []
        self._next = {slot: np.full(self._dead + 1, self._dead) for slot in self._places}
        for shares, codes, start in zip(ranks, nodes, self._starts, strict=False):
            self._share_nodes.append(start + np.searchsorted(codes, shares.codes))
            factorials = np.cumprod([1.0, *range(1, shares.radices.max())])
            self._worth[self._share_nodes[-1]] = shares.weights * factorials[shares.usage].prod(1)
            for pool, members in enumerate([*(pool.slots for pool in shares.pools), (_EXCESS,)]):
                step = _step(codes, shares, pool)
                for slot in self._next.keys() & set(members):
                    self._next[slot][start : start + len(codes)] = np.where(
                        step < 0, self._dead, start + step
                    )
        self._prices = np.full((len(self._places), len(ranks)), 1 / len(ranks))
        for _ in range(_SWEEPS):
            self._tune(self._backwards())
        self._pull = [
            np.minimum(worth[self._next[slot]] / (worth + 1e-200), 1e100)
            for slot, worth in zip(self._places, self._backwards(), strict=True)
        ]

    def _backwards(self) -> list[Floats]:
        """For each place, what each node is worth once that place has been filled."""
        worths = [self._worth]
        for slot, prices in zip(self._places[:0:-1], self._prices[:0:-1], strict=True):
            worths.append(worths[-1] + prices[self._rank_of] * worths[-1][self._next[slot]])
        return worths[::-1][: len(self._places)]

    def _tune(self, worths: list[Floats]) -> None:
        """Make each place dear to a rank in so far as the other ranks want it."""
        firsts = self._starts[:-1]
        reach, others = np.zeros(self._dead + 1), 1 - np.eye(len(firsts))
        reach[firsts] = 1
        for slot, prices, worth in zip(self._places, self._prices, worths, strict=True):
            step = self._next[slot]
            wish = np.add.reduceat(reach * worth[step], firsts) / (
                np.add.reduceat(reach * worth, firsts) + 1e-200
            )
            prices[:] = np.clip(1 / (others @ np.minimum(wish, 1e12) + 1e-12), 1e-6, 1e6)
            reach += np.bincount(step, reach * prices[self._rank_of], len(reach))
            reach[self._dead] = 0

    def tallies(self, seed: int) -> Iterator[Tally]:
        """The running tally after each further batch of samples, without end."""
        random = np.random.default_rng(seed)
        sums, squares, samples = np.zeros(self._dead + 1), np.zeros(self._dead + 1), 0
        while True:
            nodes, weights = self._batch(random)
            sums += np.bincount(nodes.ravel(), np.tile(weights, len(nodes)), len(sums))
            squares += np.bincount(nodes.ravel(), np.tile(weights**2, len(nodes)), len(sums))
            samples += BATCH
            yield Tally(
                samples, [sums[n] for n in self._share_nodes], [squares[n] for n in self._share_nodes]
            )

    def _batch(self, random: np.random.Generator) -> tuple[Ints, Floats]:
        nodes = np.repeat(self._starts[:-1, None], BATCH, 1)
        weights, each = np.full(BATCH, 1 / self._orderings), np.arange(BATCH)
        for slot, pulls in zip(self._places, self._pull, strict=True):
            pull = pulls[nodes]
            running = pull.copy()
            for rank in range(1, len(running)):
                running[rank] += running[rank - 1]
            chosen = (running[:-1] <= random.random(BATCH) * running[-1]).sum(0)
            weights *= running[-1] / np.maximum(pull[chosen, each], 1e-300)
            nodes[chosen, each] = self._next[slot][nodes[chosen, each]]
        return nodes, weights * self._worth[nodes].prod(0)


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
