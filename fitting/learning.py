"""The two things that are learned: the habits by their likelihood, and the network by temporal differences."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fitting.games import Positions
from fitting.styles import Habit
from referee.asking.coach.appraisal import Asks
from referee.asking.coach.outlook import Outlook
from referee.asking.coach.prospects import Rows
from referee.asking.coach.signs import OCCASIONS, Status
from referee.asking.coach.values import Network
from referee.engine.arrays import Floats, Ints, Mask

_HIDDEN = (64, 32)
_TRACE = 0.7
_BATCH = 512
_PASSES = 8
_ROUNDS_KEPT = 24


class HabitLearner:
    """Climbs the chance that the public, just after an ask, gives to the asker's true style and counts (by Adagrad)."""

    def __init__(self, set_size: int) -> None:
        self.logs: Floats = np.zeros((OCCASIONS, len(Status), 1 + len(Habit), set_size + 1))
        self.habits: Floats = np.exp(self.logs)
        self._squares = np.full_like(self.logs[:, :, 1:], 4.0)

    def learn(self, at: Positions, asks: Asks, habit: Habit) -> None:
        """`asks` are about to be made, in some of the positions."""
        choices = [(at.games[position], rank) for position, rank in zip(asks.position, asks.rank, strict=True)]
        occasions = np.array([game.listener.signs.occasion(game.seat, rank) for game, rank in choices])
        statuses = np.array([game.listener.signs.choice(game.seat, rank) for game, rank in choices])
        public = Outlook._make(array[asks.position] for array in at.public)
        public.weights[:, 0] *= self.habits[occasions[:, None], statuses][..., at.lots.counts]
        public.possible[np.arange(len(choices)), 0, asks.rank] = at.may_name[asks.name]
        surprise = -public.beliefs(at.lots).styles[:, 0]
        surprise[:, :, habit] += at.held[asks.position, :, None] == np.arange(at.lots.size + 1)
        slope = np.zeros_like(self._squares)
        np.add.at(slope, (occasions[:, None], statuses), surprise)
        self._squares += slope**2
        self.logs[:, :, 1:] += 0.2 * slope / np.sqrt(self._squares)
        np.exp(self.logs, out=self.habits)


class Decision(NamedTuple):
    """One move of the coach. The arrays are by rank, but `rows` has only the ranks that are `learned`."""

    live: Mask
    best: Floats
    """What the best move was expected to make."""
    learned: Ints
    rows: Rows
    after: Floats
    """What was expected once the move that was made had been answered."""
    asked: Mask
    unspilled: float
    """What the ranks that were not asked in were worth at rest."""


class ValueLearner:
    """Keeps the latest rounds of examples, and descends their cross-entropy and squared spills (by Adam)."""

    def __init__(self, width: int, random: Generator) -> None:
        self._random, self._steps = random, 0
        shapes = list(pairwise((width, *_HIDDEN, 2)))
        self.network = Network([random.normal(0, rows**-0.5, (rows + 1, cols)).astype("f") for rows, cols in shapes])
        self.network.layers[-1][:] = 0
        self._means = [np.zeros_like(layer) for layer in self.network.layers]
        self._squares = [np.zeros_like(layer) for layer in self.network.layers]
        self._fresh: list[Rows] = []
        self._rounds: deque[Rows] = deque(maxlen=_ROUNDS_KEPT)

    def remember(self, decisions: Sequence[Decision], made: Floats, still_live: Mask) -> None:
        """One seat's game. A target is the next decision's best, plus part of the surprises that came after it.

        Taking each surprise from the move that was made leaves out the luck of its answer, and any exploring.
        """
        later, live = np.where(still_live, decisions[-1].after, made), still_live
        for decision in reversed(decisions):
            target = np.where(live, later, made)
            chances, asked = target[decision.learned], decision.asked[decision.learned]
            spills = asked * (chances[~asked].sum() - decision.unspilled)
            self._fresh.append(np.column_stack((decision.rows, chances, spills, asked)).astype("f"))
            later, live = decision.best + _TRACE * (target - decision.after), decision.live

    def learn(self, rate: float) -> None:
        self._rounds.append(np.concatenate(self._fresh))
        self._fresh.clear()
        examples = np.concatenate(self._rounds)
        for _ in range(_PASSES * len(self._rounds[-1]) // _BATCH):
            self._descend(examples[self._random.integers(len(examples), size=_BATCH)], rate)

    def _descend(self, examples: Rows, rate: float) -> None:
        """An example is a row, its two targets, and whether the second counts."""
        *inputs, outputs = self.network.activations(examples[:, :-3])
        error = (outputs - examples[:, -3:-1]) / len(examples)
        error[:, 1] *= examples[:, -1]
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for layer, given, mean, square in reversed(
            list(zip(self.network.layers, inputs, self._means, self._squares, strict=True))
        ):
            slope = np.vstack((given.T @ error, error.sum(0))) + 1e-5 * layer
            error = error @ layer[:-1].T * (given > 0)
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
