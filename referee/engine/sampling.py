"""Estimated counts of worlds, for when the exact count would be too costly.

This is sequential importance sampling. A world is a series of *picks*, such as which rank fills a place in
a hand, and each pick is taken by exactly one of several *chains*, such as the ranks. A chain stands at a
node, and a backward pass gives the worth of every node, so a chain is pressed to take a pick just as far as
its later needs require. The passes treat the chains as independent, with a price on each pick that belief
propagation tunes. Well-tuned prices can shut out a whole family of worlds, so a quarter of the samples
follow barely tuned ones, and each is weighed against that mixture.

All of that only steers. Each sample is weighted by its true worth over the chance of drawing it, and
samples are independent, so the estimate of the count has no bias, and the error of a chance is known.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from referee.engine.arrays import Floats, Ints

BATCH = 4096
ERROR = 0.02
"""The largest 95% half-width that sampling aims for."""
MOST_SAMPLES = 400_000

_FEWEST_EFFECTIVE = 2500
_SWEEPS = 8
_CAUTIOUS = BATCH // 4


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
        self._proposals = []
        for sweep in range(1, _SWEEPS + 1):
            self._tune(self._backwards())
            if sweep in (1, _SWEEPS):
                self._proposals.append(list(map(_pulls, picks, self._backwards())))

    def _backwards(self) -> list[Floats]:
        """For each pick, what each node is worth once that pick has been made, relative to its chain's best."""
        worths = [self._worth]
        for pick, prices in zip(self._picks[:0:-1], self._prices[:0:-1], strict=True):
            worths.append(self._scaled(worths[-1][pick.stay] + prices[self._chain_of] * worths[-1][pick.take]))
        return worths[::-1][: len(self._picks)]

    def _tune(self, worths: list[Floats]) -> None:
        """Make each pick dear to a chain in so far as the other chains want it."""
        firsts, size = self._firsts, len(self._worth)
        reach: Floats = np.zeros(size)
        others = 1 - np.eye(len(firsts))
        reach[firsts] = 1
        for (take, stay), prices, worth in zip(self._picks, self._prices, worths, strict=True):
            wish = np.add.reduceat(reach * worth[take], firsts) / (
                np.add.reduceat(reach * worth[stay], firsts) + 1e-200
            )
            prices[:] = np.clip(1 / (others @ np.minimum(wish, 1e12) + 1e-12), 1e-6, 1e6)
            reach = np.add(np.bincount(stay, reach, size), np.bincount(take, reach * prices[self._chain_of], size))
            reach[-1] = 0
            reach = self._scaled(reach)

    def _scaled(self, values: Floats) -> Floats:
        return values / (np.maximum.reduceat(values, self._firsts) + 1e-300)[self._chain_of]  # type: ignore[no-any-return]

    def batch(
        self, random: np.random.Generator, watch: Callable[[int, Ints], None] | None = None
    ) -> tuple[Ints, Floats]:
        """Each chain's last node in each of `BATCH` samples, and the logarithms of the samples' weights.

        `watch` is shown the nodes after each pick.
        """
        nodes, each = np.repeat(self._firsts[:, None], BATCH, 1), np.arange(BATCH)
        log_chances = np.zeros((2, BATCH))
        for number, pick in enumerate(self._picks):
            pulls = [proposal[number][nodes] for proposal in self._proposals]
            running = np.concatenate([pulls[0][:, :_CAUTIOUS], pulls[1][:, _CAUTIOUS:]], 1)
            for chain in range(1, len(running)):
                running[chain] += running[chain - 1]
            chosen = (running[:-1] <= random.random(BATCH) * running[-1]).sum(0)
            for log_chance, pull in zip(log_chances, pulls, strict=True):
                log_chance += np.log(pull[chosen, each] / (pull.sum(0) + 1e-300) + 1e-300)
            taken = pick.take[nodes[chosen, each]]
            nodes = pick.stay[nodes]
            nodes[chosen, each] = taken
            if watch:
                watch(number, nodes)
        log_chances += np.log([[_CAUTIOUS / BATCH], [1 - _CAUTIOUS / BATCH]])
        with np.errstate(divide="ignore"):
            return nodes, np.log(self._worth[nodes]).sum(0) - np.logaddexp(*log_chances)


def _pulls(pick: Pick, worth: Floats) -> Floats:
    """For each node, how much its chain would gain by taking the pick."""
    return np.minimum(worth[pick.take] / (worth[pick.stay] + 1e-200), 1e100)


class Tally:
    """For each node, the sum of the weights of the samples that ended there, and of their squares.

    The sums are kept in a unit that follows the largest weight, as the weights themselves may overflow.
    """

    def __init__(self, nodes: int) -> None:
        self.samples = 0
        self.weights, self.squares = np.zeros(nodes), np.zeros(nodes)
        self.total = self._total_squares = 0.0
        self._log_unit = -np.inf

    def add(self, nodes: Ints, log_weights: Floats) -> None:
        self.samples += len(log_weights)
        if (unit := max(self._log_unit, log_weights.max())) == -np.inf:
            return
        weights, old, self._log_unit = np.exp(log_weights - unit), np.exp(self._log_unit - unit), unit
        self.total = float(old * self.total + weights.sum())
        self._total_squares = float(old**2 * self._total_squares + weights @ weights)
        for power, sums in enumerate((self.weights, self.squares), 1):
            sums *= old**power
            sums += np.bincount(nodes.ravel(), np.tile(weights**power, len(nodes)), len(sums))

    @property
    def mean(self) -> float:
        """The estimate of the number of worlds."""
        return float(self.total * np.exp(self._log_unit) / self.samples)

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
    return np.minimum(yes / (yes + no), np.where(no > 0, np.nextafter(1, 0), 1))
