"""What each move is worth: the books that the mover's side can expect from the ranks still in play.

A small network gives the chance of getting one rank's book. An ask changes its own rank, and decides who moves next in
all the others; its worth is the mean over a hit and a miss.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.asking.coach.appraisal import Appraisal, Asks, Claims
from referee.asking.coach.prospects import Describer, Prospects, Rows
from referee.engine.arrays import Floats


class Network(NamedTuple):
    """Layers of rectified units, and one logistic output. Each matrix has its biases as a last row."""

    layers: Sequence[Rows]

    def activations(self, rows: Rows) -> list[Rows]:
        """The input of each layer, and lastly the chances."""
        found = [rows]
        for layer in self.layers[:-1]:
            found.append(np.maximum(found[-1] @ layer[:-1] + layer[-1], 0))
        last = self.layers[-1]
        return [*found, 0.5 + 0.5 * np.tanh(0.5 * (found[-1] @ last[:-1] + last[-1]))]

    def __call__(self, rows: Rows) -> Rows:
        return self.activations(rows)[-1][:, 0]


class Values:
    def __init__(self, network: Network, prospects: Prospects, asks: Asks) -> None:
        self.prospects, self.asks, self.describer = prospects, asks, Describer(prospects)
        self.chance, self.mover = prospects.chance(asks), prospects.next_after_miss(asks)
        needed = np.zeros(prospects.counts.shape[:3], bool)
        needed[:, 0] = needed[asks.position, self.mover] = True
        position, mover, rank = (needed & prospects.in_reach[:, None]).nonzero()
        self.at_rest: Floats = np.zeros(needed.shape)
        """By position, next mover and rank: the chance of its book, if no ask is made in it now."""
        self.at_rest[position, mover, rank] = network(self.describer.at_rest(position, rank, mover))
        self.after_hit = network(self.describer.after(asks, hit=True))
        self.after_miss = network(self.describer.after(asks, hit=False))

    def answered(self) -> tuple[Floats, Floats]:
        """For each ask, by rank: the chance of its book after a hit, and after a miss."""
        asks, each = self.asks, np.arange(len(self.chance))
        hit, miss = self.at_rest[asks.position, 0], self.at_rest[asks.position, self.mover]
        hit[each, asks.rank], miss[each, asks.rank] = self.after_hit, self.after_miss
        return hit, miss

    def appraisal(self) -> Appraisal:
        of, (hit, miss) = self.prospects, self.answered()
        claims = Claims(*of.claims(), of.live) if of.rules.teams else None
        return Appraisal(
            of.rules, self.asks, of.has, miss + self.chance[:, None] * (hit - miss), self.at_rest[:, 0], claims
        )
