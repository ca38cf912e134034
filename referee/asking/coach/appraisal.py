"""The moves open in some positions, with what each is expected to make of each rank, and so their order of merit.

Seat 0 is the player who is to move, and worth is in books for that player's side.
"""

from typing import NamedTuple

import numpy as np

from referee.engine.arrays import Floats, Ints, Mask
from referee.model.asking_rules import AskingRules

SURE = 1 - 1e-4
_WAITING = 0.02
"""What a doubtful claim must gain over playing on. It covers the error in the worth of playing on."""
_IMPATIENCE = 0.02
"""For each miss beyond two rounds of them, what it is worth to get the game moving. Or it might never end."""


class Asks(NamedTuple):
    """Four arrays with an item for each ask, sorted by position. As a tuple, they index [position, seat, rank, name].

    `name` is the card within its rank, or 0 for the rank itself.
    """

    position: Ints
    target: Ints
    rank: Ints
    name: Ints

    def only(self, which: Ints) -> "Asks":
        return Asks(*(indices[which] for indices in self))

    def best(self, merits: Floats) -> Ints:
        """For each position that has an ask, the index of its best."""
        order = np.lexsort((-merits, self.position))
        # That sorts within each position, so its best is where its asks begin.
        return order[np.diff(self.position, prepend=-1) > 0]


class Claims(NamedTuple):
    """By position and set."""

    holders: Ints
    """The likeliest seat within the team, for each card."""
    right: Floats
    """The chance that all those holders are right."""
    in_team: Floats
    """The chance that the team has the whole set, however it lies."""
    open: Mask

    def value(self, rules: AskingRules) -> Floats:
        """A set that nobody scores counts a half."""
        return self.right + (self.in_team - self.right) * (0.5 if rules.misplaced == "cancelled" else 0)


class Appraisal(NamedTuple):
    rules: AskingRules
    asks: Asks
    has: Floats
    """By position, seat, rank and name: the chance that an ask for it would hit."""
    of_asks: Floats
    """By ask and rank: the chance of that rank's book."""
    at_rest: Floats
    """The same by position and rank, before any ask."""
    claims: Claims | None
    merits: Floats
    """By ask: the number that orders them."""

    def playing_on(self) -> Floats:
        """By position and rank: the chance of the book, after the best ask."""
        best, chances = self.asks.best(self.merits), self.at_rest.copy()
        chances[self.asks.position[best]] = self.of_asks[best]
        return chances

    def worths(self, misses: Ints) -> tuple[Floats, Floats]:
        """Of each ask; and by position and set, of each claim, which is minus infinity if it is not open.

        `misses` is, by position, how many asks in a row have got nothing.
        """
        urge = _IMPATIENCE * np.maximum(misses - 2 * self.has.shape[1], 0)
        asks = self.merits - urge[self.asks.position] * (1 - self.has[self.asks])
        if self.claims is None:
            return asks, np.full(self.at_rest.shape, -np.inf)
        # A claim keeps the turn, so the other sets stand as they would have. A sure one can lose nothing.
        playing_on, sure = self.playing_on(), self.claims.right > SURE
        gain = np.where(sure, 1e-6, self.claims.value(self.rules) - playing_on - _WAITING)
        # Where there is a sure claim, no doubtful one may come before it.
        gain = np.where(sure.any(1, keepdims=True), np.minimum(gain, 1e-6 * self.claims.right), gain)
        return asks, np.where(self.claims.open, playing_on.sum(1, keepdims=True) + gain, -np.inf)
