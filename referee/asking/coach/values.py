"""What each move is worth: the books that the mover's side can expect from the ranks still in play.

This is a search of one ply, over a value function that is a sum with a term for each rank. A small network gives each
term, the chance of getting that rank's book. An ask changes its own rank, and decides who moves next in all the others:

    worth = P(hit)  * (its rank after a hit  + the other ranks, with the mover to go on)
          + P(miss) * (its rank after a miss + the other ranks, with the next player to move)

A sum cannot see how ranks bear on each other, as when a hit only leads on to a likely miss. So the network has a second
output, the *spill*, which is a correction to the total of the other ranks.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.asking.coach.appraisal import Appraisal, Asks, Claims
from referee.asking.coach.prospects import Features, Prospects, Rows
from referee.engine.arrays import Floats

_RUN = 0.8
"""The books that a sure run gains over a hopeless ask."""


class Network(NamedTuple):
    """A multilayer perceptron with rectified linear units. Each matrix has its biases as a last row.

    Its two outputs are a chance, through the logistic function, and a spill.
    """

    layers: Sequence[Rows]

    def activations(self, rows: Rows) -> list[Rows]:
        """The input of each layer, and lastly the outputs."""
        found = [rows]
        for layer in self.layers[:-1]:
            found.append(np.maximum(found[-1] @ layer[:-1] + layer[-1], 0))
        outputs = found[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]
        outputs[:, 0] = 0.5 + 0.5 * np.tanh(0.5 * outputs[:, 0])  # The logistic, in a form that cannot overflow.
        return [*found, outputs]

    def __call__(self, rows: Rows) -> Rows:
        return self.activations(rows)[-1].T


class Answered(NamedTuple):
    """By ask, once it has hit or once it has missed."""

    rows: Rows
    """What the network was given."""
    chances: Floats
    """Of each rank's book."""


class Values:
    """The network's view of each of the `asks`. `mover` is, by ask, the seat that would move after a miss."""

    def __init__(self, network: Network, prospects: Prospects, asks: Asks) -> None:
        self.prospects, self.asks, self.features = prospects, asks, Features(prospects)
        self.mover, self._network = prospects.next_after_miss(asks), network
        needed = np.zeros(prospects.counts.shape[:3], bool)
        needed[:, 0] = needed[asks.position, self.mover] = True
        position, mover, rank = (needed & prospects.in_reach[:, None]).nonzero()
        self.at_rest: Floats = np.zeros(needed.shape)
        """By position, next mover and rank: the chance of its book, if no ask is made in it now."""
        self.at_rest[position, mover, rank] = network(self.features.at_rest(position, rank, mover))[0]
        self._own = asks.rank[:, None] == np.arange(prospects.counts.shape[2])
        hit, miss = (self.at_rest[asks.position, seat] * ~self._own for seat in (0, self.mover))
        tempo = (hit - miss).sum(1)  # What keeping the turn is worth in the other ranks.
        self.hit = self._answered(self.features.after(asks, tempo, hit=True), hit)
        self.miss = self._answered(self.features.after(asks, tempo, hit=False), miss)

    def _answered(self, rows: Rows, other_ranks: Floats) -> Answered:
        """The spill is shared among the other ranks by how undecided they are."""
        chance, spill = self._network(rows)[..., None]
        room = other_ranks * (1 - other_ranks)
        spilled = other_ranks + spill * room / (room.sum(1, keepdims=True) + 0.02)
        return Answered(rows, np.where(self._own, chance, spilled))

    def appraisal(self, book_rule: float) -> Appraisal:
        """`book_rule` is the share of an ask's merit that comes from its run alone, and not from the network."""
        of, chance = self.prospects, self.prospects.has[self.asks]
        of_asks = self.miss.chances + chance[:, None] * (self.hit.chances - self.miss.chances)
        # Of two asks in one run, the doubtful one comes first, since a miss on it gives less away.
        by_run = _RUN * of.runs[self.asks] * (1 - 0.05 * chance)
        merits = book_rule * by_run + (1 - book_rule) * of_asks.sum(1)
        claims = Claims(*of.claims(), of.live) if of.rules.teams else None
        return Appraisal(of.rules, self.asks, of.has, of_asks, self.at_rest[:, 0], claims, merits)
