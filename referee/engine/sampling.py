"""Estimated counts of worlds, for when the exact count would be too costly.

This is sequential importance sampling. A world is a series of *picks*, such as which rank fills a place in
a hand, and each pick is taken by exactly one of several *chains*, such as the ranks. A chain stands at a
node, and a backward pass gives the worth of every node, so a chain is pressed to take a pick just as far as
its later needs require. The passes treat the chains as independent, each with a price on each pick. If the
caller has none, belief propagation tunes them. Those can shut out a whole family of worlds, so a
quarter of the samples then follow barely tuned ones, and each is weighed against that mixture.

All of that only steers. Each sample is weighted by its true worth over the chance of drawing it, and
samples are independent, so the estimate of the count has no bias, and the error of a chance is known.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints

_SWEEPS = 8
_CAUTIOUS = 0.25
_T = TypeVar("_T", np.int64, np.float64)


class Pick(NamedTuple):
    """Where each node leads if its chain takes the pick, and if not; None if it then stays as it is."""

    take: Ints
    stay: Ints | None = None

    def passed(self, values: NDArray[_T]) -> NDArray[_T]:
        """For each node, the value of the one that it leads to if it lets the pick pass."""
        return values if self.stay is None else values[self.stay]


class Sampler:
    """`starts` has each chain's first node, and lastly a dead end; `worth` is each node's worth at the end."""

    def __init__(self, starts: Ints, picks: Sequence[Pick], worth: Floats, prices: Floats | None = None) -> None:
        self._firsts, self._picks, self._worth = starts[:-1], picks, worth
        self._chain_of = np.append(np.repeat(np.arange(len(starts) - 1), np.diff(starts)), 0)
        proposals = self._tuned() if prices is None else [self._backwards(prices)]
        pulls = np.array([list(map(_pulls, picks, worths)) for worths in proposals]).reshape(
            len(proposals), len(picks), len(worth)
        )
        self._bidders = [keen.nonzero()[0] for keen in np.maximum.reduceat(pulls.max(0), self._firsts, 1)]
        """For each pick, the chains that might take it."""
        self._pulls = pulls.clip(1e-30, 1e30).astype(np.float32).swapaxes(0, 1)

    def _tuned(self) -> list[list[Floats]]:
        """The worths at barely tuned prices and at well-tuned ones."""
        prices = np.full((len(self._picks), len(self._firsts)), 1 / len(self._firsts))
        sweeps = [self._backwards(prices)]
        for _ in range(_SWEEPS):
            self._tune(prices, sweeps[-1])
            sweeps[2:] = [self._backwards(prices)]
        return sweeps[1:]

    def _backwards(self, prices: Floats) -> list[Floats]:
        """For each pick, what each node is worth once that pick has been made. Prices are by pick and chain."""
        worths = [self._worth]
        for pick, by_chain in zip(self._picks[:0:-1], prices[:0:-1], strict=True):
            worths.append(self._scaled(pick.passed(worths[-1]) + by_chain[self._chain_of] * worths[-1][pick.take]))
        return worths[::-1][: len(self._picks)]

    def _tune(self, prices: Floats, worths: list[Floats]) -> None:
        """Make each pick dear to a chain in so far as the other chains want it."""
        firsts, size = self._firsts, len(self._worth)
        reach: Floats = np.zeros(size)
        others = 1 - np.eye(len(firsts))
        reach[firsts] = 1
        for pick, by_chain, worth in zip(self._picks, prices, worths, strict=True):
            wish = np.add.reduceat(reach * worth[pick.take], firsts) / (
                np.add.reduceat(reach * pick.passed(worth), firsts) + 1e-200
            )
            by_chain[:] = (1 / (others @ np.minimum(wish, 1e12) + 1e-12)).clip(1e-6, 1e6)
            staying = reach if pick.stay is None else np.bincount(pick.stay, reach, size)
            reach = np.add(staying, np.bincount(pick.take, reach * by_chain[self._chain_of], size))
            reach[-1] = 0
            reach = self._scaled(reach)

    def _scaled(self, values: Floats) -> Floats:
        """Relative to each chain's best."""
        return values / (np.maximum.reduceat(values, self._firsts) + 1e-300)[self._chain_of]  # type: ignore[no-any-return]

    def batch(
        self, random: np.random.Generator, samples: int, watch: Callable[[int, Ints], None] | None = None
    ) -> tuple[Ints, Floats]:
        """Each chain's last node in each sample, and the logarithms of the samples' weights.

        `watch` is shown the nodes after each pick.
        """
        nodes, each = np.repeat(self._firsts[:, None], samples, 1), np.arange(samples)
        proposals = self._pulls.shape[1]
        cautious = int(_CAUTIOUS * samples) if proposals > 1 else 0
        log_chances = np.zeros((proposals, samples), np.float32)
        running = np.empty((len(nodes), proposals, samples), np.float32)
        for number, (pick, bidders, pulls) in enumerate(zip(self._picks, self._bidders, self._pulls, strict=True)):
            if len(bidders) > 1:
                for row, chain in enumerate(bidders):
                    pulls.take(nodes[chain], 1, running[row], "wrap")
                    if row:
                        running[row] += running[row - 1]
                log_chances -= np.log(running[row])
                followed = running[: len(bidders), -1]
                followed[:, :cautious] = running[: len(bidders), 0, :cautious]
                passed = followed[:-1] <= random.random(samples, np.float32) * followed[-1]
                where = (bidders * samples).take(passed.view(np.uint8).sum(0, np.uint8), mode="wrap") + each
                chosen = nodes.take(where, mode="wrap")
                log_chances += np.log(pulls).take(chosen, 1, mode="wrap")
            else:  # With no bidder at all, the first chain will do to spoil the samples.
                chosen = nodes.take(where := bidders.sum() * samples + each)
            if pick.stay is not None:
                nodes = pick.stay.take(nodes)
            nodes.ravel()[where] = pick.take.take(chosen, mode="wrap")
            if watch:
                watch(number, nodes)
        mixture = np.log([[cautious / samples], [1 - cautious / samples]]) if cautious else np.zeros((1, 1))
        with np.errstate(divide="ignore"):
            return nodes, np.log(self._worth).take(nodes).sum(0) - np.logaddexp.reduce(log_chances + mixture)


def _pulls(pick: Pick, worth: Floats) -> Floats:
    """For each node, how much its chain would gain by taking the pick."""
    return worth[pick.take] / (pick.passed(worth) + 1e-100)
