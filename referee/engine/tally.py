"""Sums over weighted samples: the chances that they give, their error, and when there are enough."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np

from referee.engine.arrays import Floats, Ints, Mask

ERROR = 0.02
"""The largest 95% half-width that sampling aims for."""
MOST_SAMPLES = 400_000

_SMALLEST_BATCH, _FIRST_BATCH, _LARGEST_BATCH = 256, 2560, 6144
_FEWEST_EFFECTIVE = 2500
Outcomes = TypeVar("Outcomes")


class Tally(ABC, Generic[Outcomes]):
    """For each outcome, the sum of the weights of the samples that had it, and of their squares.

    The sums are kept in a unit that follows the largest weight, as the weights themselves may overflow.
    """

    def __init__(self, outcomes: int | tuple[int, int]) -> None:
        self.samples, self.error = 0, 1.0
        self.weights, self.squares = np.zeros(outcomes), np.zeros(outcomes)
        self.total = self._total_squares = 0.0
        self._log_unit = -np.inf

    def add(self, outcomes: Outcomes, log_weights: Floats) -> None:
        self.samples += len(log_weights)
        if (unit := max(self._log_unit, log_weights.max())) == -np.inf:
            return
        weights, old, self._log_unit = np.exp(log_weights - unit), np.exp(self._log_unit - unit), unit
        self.total = float(old * self.total + weights.sum())
        self._total_squares = float(old**2 * self._total_squares + weights @ weights)
        more, more_squares = self._sums(outcomes, np.array([weights, weights**2]))
        self.weights, self.squares = old * self.weights + more, old**2 * self.squares + more_squares
        self.error = self._error()

    @abstractmethod
    def _sums(self, outcomes: Outcomes, factors: Floats) -> Floats:
        """For each line of `factors`, which has one for each sample, their sum by outcome."""

    @abstractmethod
    def _spread(self) -> float:
        """For the least certain chance, the sum of each sample's squared weight times its squared deviation."""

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

    def _error(self) -> float:
        """The largest 95% half-width of any chance, by the delta method for a ratio of means."""
        error = 1.96 * self._spread() ** 0.5 / self.total
        # Few effective samples make that estimate unreliable too, so then it is held to their own bound.
        return error if self.effective >= _FEWEST_EFFECTIVE else max(error, min(1.0, self.effective**-0.5))

    def wanted(self) -> int:
        """How many samples the next batch should have; none once there are enough, or at the limit."""
        if self.samples >= MOST_SAMPLES or self.error <= ERROR:
            return 0
        lacking = self.samples * (1.04 * (self.error / ERROR) ** 2 - 1) if self.samples else _FIRST_BATCH
        return min(max(int(lacking), _SMALLEST_BATCH), _LARGEST_BATCH)


class NodeTally(Tally[Ints]):
    """The outcomes are the nodes at which chains end.

    Each of `claims` is some nodes of one chain, and for each node how far it makes some statements true.
    """

    def __init__(self, nodes: int, claims: Sequence[tuple[Ints, Floats]]) -> None:
        super().__init__(nodes)
        self._claims = claims

    def _sums(self, outcomes: Ints, factors: Floats) -> Floats:
        return np.array([sum(np.bincount(chain, line, len(self.weights)) for chain in outcomes) for line in factors])

    def _spread(self) -> float:
        return max(
            float((self.squares[nodes] @ (truth - self.weights[nodes] @ truth / self.total) ** 2).max())
            for nodes, truth in self._claims
        )


class TruthTally(Tally[Mask]):
    """The outcomes are that each of some statements is true, and that it is false."""

    def __init__(self, statements: int) -> None:
        super().__init__((2, statements))

    def _sums(self, outcomes: Mask, factors: Floats) -> Floats:
        true = factors @ outcomes.T.astype(float)
        # Rounding must neither leave a remainder where no sample says otherwise, nor lose the one that does.
        false = np.maximum(factors.sum(1)[:, None] - true, 1e-300) * (~outcomes & (factors[0] > 0)).any(1)
        return np.stack([true, false], 1)

    def _spread(self) -> float:
        return float((self.squares * (self.weights[::-1] / self.total) ** 2).sum(0).max())

    def chances(self) -> Floats:
        return _share(*self.weights)


def chances(weights: Floats, truth: Floats) -> Floats:
    """The weighted mean of each column of `truth`. It is 1 only if no weight at all says otherwise."""
    return _share(weights @ truth, weights @ (1 - truth))


def _share(yes: Floats, no: Floats) -> Floats:
    return np.minimum(yes / (yes + no), np.where(no > 0, np.nextafter(1, 0), 1))
