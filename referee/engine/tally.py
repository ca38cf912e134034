"""Self-normalised importance sampling: the chances that weighted samples give, their error, and when there are enough.

Sample i has the weight w_i, and x_i says how far a statement is true in it, from 0 to 1. Then

    the number of worlds     is estimated by  sum(w) / samples
    the statement's chance   is estimated by  p = sum(w x) / sum(w)
    the variance of that     is about         sum(w^2 (x - p)^2) / sum(w)^2     (the delta method)
    the effective sample size is              sum(w)^2 / sum(w^2)               (Kish's)

With the weights 1, 1 and 2, and a statement true in the last alone, p is 1/2, its variance is 1.5/16, and the three
samples are worth 16/6 equal ones. All of these are sums, so no sample need be kept.
"""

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
"""So many equal samples give any chance to within `ERROR`: it is 1 / ERROR^2."""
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
        """Take in a batch. Samples are the last axis of `outcomes`; one that fits no world has the log weight -inf."""
        self.samples += len(log_weights)
        log_unit = max(self._log_unit, log_weights.max())
        if log_unit == -np.inf:
            return
        weights = np.exp(log_weights - log_unit)
        rescale = np.exp(self._log_unit - log_unit)
        self._log_unit = log_unit
        self.total = float(rescale * self.total + weights.sum())
        self._total_squares = float(rescale**2 * self._total_squares + weights @ weights)
        more, more_squares = self._sums(outcomes, np.array([weights, weights**2]))
        self.weights = rescale * self.weights + more
        self.squares = rescale**2 * self.squares + more_squares
        self.error = self._error()

    @abstractmethod
    def _sums(self, outcomes: Outcomes, factors: Floats) -> Floats:
        """`factors` is [2, sample]: the weights, and their squares. Gives the sums of each by outcome, as [2, ...]."""

    @abstractmethod
    def _spread(self) -> float:
        """The largest sum(w^2 (x - p)^2) of any statement."""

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
        if not self.samples:
            return _FIRST_BATCH
        # The error falls as the square root of the samples. Aiming 4% over usually saves another batch.
        lacking = self.samples * (1.04 * (self.error / ERROR) ** 2 - 1)
        return min(max(int(lacking), _SMALLEST_BATCH), _LARGEST_BATCH)


class StateTally(Tally[Ints]):
    """The outcomes are the states in which the chains of a `Sampler` end, as [chain, sample].

    `statements` has a pair for each chain: its possible last states, and as [state, statement] how far each of them
    makes each statement true.
    """

    def __init__(self, states: int, statements: Sequence[tuple[Ints, Floats]]) -> None:
        super().__init__(states)
        self._statements = statements

    def _sums(self, outcomes: Ints, factors: Floats) -> Floats:
        return np.array([sum(np.bincount(chain, row, len(self.weights)) for chain in outcomes) for row in factors])

    def _spread(self) -> float:
        return max(
            float((self.squares[states] @ (truth - self.weights[states] @ truth / self.total) ** 2).max())
            for states, truth in self._statements
        )


class TruthTally(Tally[Mask]):
    """The outcomes say which statements are true, as [statement, sample]. The sums are [true or false, statement]."""

    def __init__(self, statements: int) -> None:
        super().__init__((2, statements))

    def _sums(self, outcomes: Mask, factors: Floats) -> Floats:
        true = factors @ outcomes.T.astype(float)
        # Rounding must neither leave a remainder where no sample says otherwise, nor lose the one that does.
        false = np.maximum(factors.sum(1)[:, None] - true, 1e-300) * (~outcomes & (factors[0] > 0)).any(1)
        return np.stack([true, false], 1)

    def _spread(self) -> float:
        # Where a statement is true, x - p is the chance that it is false, and the other way about: hence the reversal.
        return float((self.squares * (self.weights[::-1] / self.total) ** 2).sum(0).max())

    def chances(self) -> Floats:
        return _share(*self.weights)


def chances(weights: Floats, truth: Floats) -> Floats:
    """The mean of each column of `truth`, whose rows have these weights."""
    return _share(weights @ truth, weights @ (1 - truth))


def _share(yes: Floats, no: Floats) -> Floats:
    """yes / (yes + no). A chance of 1 is taken for a proof, so rounding must not give it while `no` has any weight."""
    return np.minimum(yes / (yes + no), np.where(no > 0, np.nextafter(1, 0), 1))
