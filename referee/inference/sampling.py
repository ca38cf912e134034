"""Estimated counts of worlds, for when the exact count would be too costly.

This is sequential importance sampling. A world is a series of *picks*, such as which rank fills a place in
a hand, and each pick is taken by exactly one of several *chains*, such as the ranks. A chain stands at a
node, and a backward pass gives the worth of every node, so a chain is pressed to take a pick just as far as
its later needs require. The passes treat the chains as independent, with a price on each pick that belief
propagation tunes.

All of that only steers. Each sample is weighted by its true worth over the chance of drawing it, and
samples are independent, so the estimate of the count has no bias, and the error of a chance is known.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from referee.inference.tables import Floats, Ints

BATCH = 4096
ERROR = 0.02
"""The largest 95% half-width that sampling aims for."""
MOST_SAMPLES = 400_000

_FEWEST_EFFECTIVE = 2500
_SWEEPS = 6


class Pick(NamedTuple):
    """Where each node leads if its chain takes the pick, and if not. The last node is a dead end."""

    take: Ints
    stay: Ints


class Sampler:
    """`starts` has each chain's first node and lastly the dead end; `worth` is each node's worth at the end."""

    def __init__(self, starts: Ints, picks: Sequence[Pick], worth: Floats) -> None:
        self._firsts, self._picks, self._worth = starts[:-1], picks, worth
        self._chain_of = np.append(np.repeat(np.arange(len(starts) - 1), np.diff(starts)), 0)
        self._prices = np.full((len(picks), len(self._firsts)), 1 / len(self._firsts))
        for _ in range(_SWEEPS):
            self._tune(self._backwards())
        self._pulls = [
            np.minimum(worth[pick.take] / (worth[pick.stay] + 1e-200), 1e100)
            for pick, worth in zip(picks, self._backwards(), strict=True)
        ]

    def _backwards(self) -> list[Floats]:
        """For each pick, what each node is worth once that pick has been made, relative to its chain's best."""
        worths = [self._worth]
        for pick, prices in zip(self._picks[:0:-1], self._prices[:0:-1], strict=True):
            worths.append(self._scaled(worths[-1][pick.stay] + prices[self._chain_of] * worths[-1][pick.take]))
        return worths[::-1][: len(self._picks)]

    def _tune(self, worths: list[Floats]) -> None:
        """Make each pick dear to a chain in so far as the other chains want it."""
        firsts, size = self._firsts, len(self._worth)
        reach, others = np.zeros(size), 1 - np.eye(len(firsts))
        reach[firsts] = 1
        for (take, stay), prices, worth in zip(self._picks, self._prices, worths, strict=True):
            wish = np.add.reduceat(reach * worth[take], firsts) / (np.add.reduceat(reach * worth[stay], firsts) + 1e-200)
            prices[:] = np.clip(1 / (others @ np.minimum(wish, 1e12) + 1e-12), 1e-6, 1e6)
            reach = np.bincount(stay, reach, size) + np.bincount(take, reach * prices[self._chain_of], size)
            reach[-1] = 0
            reach = self._scaled(reach)

    def _scaled(self, values: Floats) -> Floats:
        return values / (np.maximum.reduceat(values, self._firsts) + 1e-300)[self._chain_of]  # type: ignore[no-any-return]

    def batch(self, random: np.random.Generator, watch: Callable[[int, Ints], None] | None = None) -> tuple[Ints, Floats]:
        """Each chain's last node in each of `BATCH` samples, and the samples' weights.

        `watch` is shown the nodes after each pick.
        """
        nodes = np.repeat(self._firsts[:, None], BATCH, 1)
        weights, each = np.ones(BATCH), np.arange(BATCH)
        for number, (pick, pulls) in enumerate(zip(self._picks, self._pulls, strict=True)):
            pull = pulls[nodes]
            running = pull.copy()
            for chain in range(1, len(running)):
                running[chain] += running[chain - 1]
            chosen = (running[:-1] <= random.random(BATCH) * running[-1]).sum(0)
            weights *= running[-1] / np.maximum(pull[chosen, each], 1e-300)
            taken = pick.take[nodes[chosen, each]]
            nodes = pick.stay[nodes]
            nodes[chosen, each] = taken
            if watch:
                watch(number, nodes)
        return nodes, weights * self._worth[nodes].prod(0)


class Tally:
    """For each node, the sum of the weights of the samples that ended there, and of their squares."""

    def __init__(self, nodes: int) -> None:
        self.samples = 0
        self.weights, self.squares = np.zeros(nodes), np.zeros(nodes)
        self.total = self._total_squares = 0.0

    def add(self, nodes: Ints, weights: Floats) -> None:
        self.samples += len(weights)
        self.total += float(weights.sum())
        self._total_squares += float(weights @ weights)
        self.weights += np.bincount(nodes.ravel(), np.tile(weights, len(nodes)), len(self.weights))
        self.squares += np.bincount(nodes.ravel(), np.tile(weights**2, len(nodes)), len(self.weights))

    @property
    def effective(self) -> float:
        """How many equally weighted samples these are worth."""
        return self.total**2 / self._total_squares if self.total else 0.0

    @property
    def margin(self) -> float:
        """The chance given to what is possible and was never sampled."""
        return 0.5 / max(self.effective, 2)

    def error(self, groups: Iterable[tuple[Ints, Floats]]) -> float:
        """The largest 95% half-width of some chances, by the delta method for a ratio of means.

        Each group is some nodes of one chain, and for each node how far it makes each claim true.
        """
        worst = 0.0
        for nodes, truth in groups:
            chances = self.weights[nodes] @ truth / self.total
            worst = max(worst, float((self.squares[nodes] @ (truth - chances) ** 2).max()))
        error = 1.96 * worst**0.5 / self.total
        # Few effective samples make that estimate unreliable too, so then it is held to their own bound.
        return error if self.effective >= _FEWEST_EFFECTIVE else max(error, min(1.0, self.effective**-0.5))

    def is_enough(self, groups: Iterable[tuple[Ints, Floats]]) -> bool:
        return self.samples >= MOST_SAMPLES or (self.effective >= _FEWEST_EFFECTIVE and self.error(groups) <= ERROR)


def chances(weights: Floats, truth: Floats) -> Floats:
    """The weighted mean of each column of `truth`. It is 1 only if no weight at all says otherwise."""
    yes, no = weights @ truth, weights @ (1 - truth)
    return np.minimum(yes / (yes + no), np.where(no > 0, np.nextafter(1, 0), 1))  # type: ignore[no-any-return]
