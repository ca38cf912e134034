"""A position as one seat sees it, in arrays that begin with that seat and go round to its left."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.asking.coach.beliefs import UNKNOWN_SIZE, Beliefs, believe
from referee.asking.coach.listener import Listener
from referee.asking.coach.lots import Lots, drawing, within_reason
from referee.asking.position import Position
from referee.asking.steps import BOOKED
from referee.engine.amounts import highest
from referee.engine.arrays import Floats, Ints, Mask

_NEVER_ZERO = 1e-60
"""What the proofs leave must keep some weight, however little the listener gave it."""


class Outlook(NamedTuple):
    """All that the coach is given of some positions. Each array has a first axis of positions, and then those named."""

    weights: Floats
    """[seat, rank, style, lot], from the `Listener`."""
    possible: Mask
    """[seat, rank, lot]: the lots that the viewer's own cards and proofs leave."""
    elsewhere: Floats
    """[rank, lot]: the weights for the cards in the stock or out of play."""
    sizes: Ints
    """[seat]"""
    stock: Ints
    asked: Ints
    least: Ints
    showing: Ints
    """These three are [seat, rank], as in `Signs`."""
    misses: Ints
    """The asks in a row that have got nothing."""

    def beliefs(self, lots: Lots, *, read: bool = True) -> Beliefs:
        """If not `read`, only the rules are evidence."""
        styles = self.weights[..., 1:, :] if read else self.weights[..., :1, :]
        return believe(lots, (styles + _NEVER_ZERO) * self.possible[..., None, :], self.elsewhere, self.sizes)

    def could_have(self, lots: Lots) -> Mask:
        """By seat, rank and name: what the whole table can tell without counting cards."""
        lawful = within_reason(self.weights[..., 0, :])
        could, must = lawful @ lots.answers, ~(lawful @ ~lots.answers)
        if lots.by_count:
            return could
        # A card that one seat must have is with no other.
        return could & (must | ~must.any(1, keepdims=True))

    @property
    def live(self) -> Mask:
        """By position and rank, whether any of its cards may still be in play."""
        # The last lot is the whole rank.
        return self.elsewhere[..., :-1].any(-1)  # type: ignore[return-value]


def outlook(listener: Listener, position: Position, seat: int, possible: Mask) -> Outlook:
    """`possible` is by seat, rank and lot. The listener must have caught up with the position."""
    turns, signs = position.turns, listener.signs
    order = (np.arange(len(turns.sizes))[None] + seat) % len(turns.sizes)
    sizes = np.array([size if isinstance(size, int) else UNKNOWN_SIZE for size in turns.sizes])
    stock = highest(turns.stock)
    elsewhere = listener.weights[BOOKED, :, 0] @ drawing(listener.lots, stock)
    return Outlook(
        weights=listener.weights[order],
        possible=possible[order],
        elsewhere=elsewhere[None],
        sizes=sizes[order],
        stock=np.array([stock]),
        asked=signs.asked[order],
        least=signs.least[order],
        showing=signs.showing[order],
        misses=np.array([signs.misses]),
    )


def stacked(outlooks: Sequence[Outlook]) -> Outlook:
    return Outlook(*map(np.concatenate, zip(*outlooks, strict=True)))
