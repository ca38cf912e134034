"""What an attentive player notices about each rank, and so the setting in which an ask was chosen."""

import copy
from collections.abc import Sequence
from enum import IntEnum
from typing import Self

import numpy as np

from referee.asking.steps import BOOKED, Asking, Handover
from referee.engine.arrays import Ints


class Standing(IntEnum):
    """How a rank stands for one player. To be *in* it is to have shown that one holds some."""

    FRESH, RIVAL_IN, RIVAL_SHOWING, ALONE, CONTESTED, CONTESTED_SHOWING, GONE, CHOSEN = range(8)


GOING_ON = int(Standing.GONE)
_OPENINGS = 3
OCCASIONS = GOING_ON + _OPENINGS
"""An ask's occasion is its rank's standing; or going on with it after a hit; or a second, or later, opening."""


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
        self.standings: Ints = np.zeros(shape, np.int64)
        self.openers: dict[int, int] = {}
        """By rank, the seat that first asked in it."""
        self.misses = 0
        """How many asks in a row have got nothing."""
        self._holder: dict[tuple[int, int], int] = {}
        self._last_hit: tuple[int, int] | None = None

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def occasion(self, seat: int, rank: int) -> int:
        if self._last_hit == (seat, rank):
            return GOING_ON
        if (standing := int(self.standings[seat, rank])) != Standing.FRESH:
            return min(standing, GOING_ON)
        earlier = min(list(self.openers.values()).count(seat), _OPENINGS - 1)
        return GOING_ON + earlier if earlier else standing

    def choice(self, seat: int, rank: int) -> Ints:
        """The standing of each rank, as the seat chooses this one."""
        standings = self.standings[seat].copy()
        standings[rank] = Standing.CHOSEN
        return standings

    def ask(self, rank: int, step: Asking) -> None:
        self.openers.setdefault(rank, step.seat)
        self.asked[step.seat, rank] = 1
        self.least[step.seat, rank] = self.least[step.seat, rank] or 1
        self.misses, self._last_hit = self.misses + 1, None
        self._review(rank)

    def move(self, rank: int, step: Handover) -> None:
        giver, taker, lot = step.seat, step.taker, step.lot
        seen = lot.unnamed + sum(self._holder.get((rank, card)) == giver for card in lot.named)
        self.showing[giver, rank] = showing = max(self.showing[giver, rank] - seen, 0)
        self.least[giver, rank] = max(self.least[giver, rank] - lot.size, showing)
        self.misses = 0
        if taker == BOOKED:
            self._in_play[rank] -= lot.size
            self._review(rank)
        else:
            self._last_hit = taker, rank
            self.gain(rank, taker, lot.named, lot.size)

    def gain(self, rank: int, seat: int, named: Sequence[int], cards: int) -> None:
        self._holder.update({(rank, card): seat for card in named})
        self.showing[seat, rank] += cards
        self.least[seat, rank] += cards
        self._review(rank)

    def _review(self, rank: int) -> None:
        if self._in_play[rank] <= 0:
            self.standings[:, rank] = Standing.GONE
            return
        least, showing = self.least[:, rank].tolist(), self.showing[:, rank].tolist()
        threat = [bool(held) + bool(seen) for held, seen in zip(least, showing, strict=True)]
        self.standings[:, rank] = [
            (Standing.ALONE if held else Standing.FRESH) + max([threat[rival] for rival in rivals])
            for held, rivals in zip(least, self._rivals, strict=True)
        ]
