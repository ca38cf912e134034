"""What an attentive player notices about each rank, and so the setting in which an ask was chosen.

These are the features on which the fitted habits depend. They come from public moves alone.
"""

import copy
from collections.abc import Sequence
from enum import IntEnum
from typing import Self

import numpy as np

from referee.asking.steps import BOOKED, Asking, Handover
from referee.engine.arrays import Ints


class Status(IntEnum):
    """How a rank stands for one player.

    To be *in* it is to have shown that one holds some. To be *showing* is to hold cards of it that were seen to come.
    """

    FRESH = 0  # Neither the player nor a rival is in it.
    RIVAL_IN = 1
    RIVAL_SHOWING = 2
    ALONE = 3  # The player is in it, and no rival.
    CONTESTED = 4
    CONTESTED_SHOWING = 5
    GONE = 6  # It is out of play.
    CHOSEN = 7  # It is the rank being asked for.


GOING_ON = int(Status.GONE)
_OPENINGS = 3
OCCASIONS = GOING_ON + _OPENINGS
"""The *occasion* of an ask is a number. From 0 to 5 it is its rank's status; `GOING_ON` is to stay with a rank after a
hit; and the two after that are to open a fresh rank for the second time, and for the third or later."""


class Signs:
    """Each array is by seat and rank."""

    def __init__(self, rivals: Sequence[Sequence[int]], set_sizes: Sequence[int]) -> None:
        self._rivals, self._in_play, shape = rivals, list(set_sizes), (len(rivals), len(set_sizes))
        self.asked: Ints = np.zeros(shape, np.int64)
        """1 if the seat has ever asked in the rank."""
        self.least: Ints = np.zeros(shape, np.int64)
        """How many cards the seat has shown that it holds."""
        self.showing: Ints = np.zeros(shape, np.int64)
        """How many of those were seen to come to it."""
        self.statuses: Ints = np.zeros(shape, np.int64)
        self.openers: dict[int, int] = {}
        """By rank, the seat that first asked in it."""
        self.misses = 0
        """How many asks in a row have got nothing."""
        self._holder: dict[tuple[int, int], int] = {}
        self._last_hit: tuple[int, int] | None = None

    def copy(self) -> Self:
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def occasion(self, seat: int, rank: int) -> int:
        if self._last_hit == (seat, rank):
            return GOING_ON
        status = int(self.statuses[seat, rank])
        if status != Status.FRESH:
            return min(status, GOING_ON)
        earlier = min(list(self.openers.values()).count(seat), _OPENINGS - 1)
        return GOING_ON + earlier if earlier else status

    def choice(self, seat: int, rank: int) -> Ints:
        """The status of each rank, as the seat chooses this one."""
        statuses = self.statuses[seat].copy()
        statuses[rank] = Status.CHOSEN
        return statuses

    def ask(self, rank: int, step: Asking) -> None:
        self.openers.setdefault(rank, step.seat)
        self.asked[step.seat, rank] = 1
        self.least[step.seat, rank] = max(self.least[step.seat, rank], 1)
        self.misses, self._last_hit = self.misses + 1, None
        self._update_status(rank)

    def move(self, rank: int, step: Handover) -> None:
        giver, taker, lot = step.seat, step.taker, step.lot
        seen = lot.unnamed + sum(self._holder.get((rank, card)) == giver for card in lot.named)
        self.showing[giver, rank] = showing = max(self.showing[giver, rank] - seen, 0)
        self.least[giver, rank] = max(self.least[giver, rank] - lot.size, showing)
        self.misses = 0
        if taker == BOOKED:
            self._in_play[rank] -= lot.size
            self._update_status(rank)
        else:
            self._last_hit = taker, rank
            self.gain(rank, taker, lot.named, lot.size)

    def gain(self, rank: int, seat: int, named: Sequence[int], cards: int) -> None:
        self._holder.update({(rank, card): seat for card in named})
        self.showing[seat, rank] += cards
        self.least[seat, rank] += cards
        self._update_status(rank)

    def _update_status(self, rank: int) -> None:
        if self._in_play[rank] <= 0:
            self.statuses[:, rank] = Status.GONE
            return
        least, showing = self.least[:, rank].tolist(), self.showing[:, rank].tolist()
        # 0, 1 or 2 for a seat that is not in the rank, is in it, or is showing. Statuses count up in the same order.
        threat = [bool(held) + bool(seen) for held, seen in zip(least, showing, strict=True)]
        self.statuses[:, rank] = [
            (Status.ALONE if held else Status.FRESH) + max([threat[rival] for rival in rivals])
            for held, rivals in zip(least, self._rivals, strict=True)
        ]
