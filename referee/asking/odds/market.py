"""All the ranks' shares side by side, as bids for the places in the slots.

Before any sampling, two things follow from that. Some shares cannot fit, as the other ranks need the same places.
And each slot has a price, at which the ranks would on average take just as many cards as it has.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from referee.asking.odds.tables import Rank
from referee.asking.story import Story
from referee.engine.arrays import Floats, Ints, Mask

_ROUNDS = 20
_MOST_LET_OFF = 1 / 3
_MOST_TESTS = 1_000_000
"""Pairs of a share and a stretch of slots. Past this, only the shortest stretches are tested."""


class Market:
    """The shares and the pools of all the ranks are numbered in one series each.

    Two slots follow the story's: the offences beyond those that each rank forces, and the stock. Every rank
    has a pool for each of them.
    """

    def __init__(self, ranks: Sequence[Rank], story: Story, excess: int, allowed: Mask | None = None) -> None:
        self._story, self._allowed = story, allowed
        self.sizes = np.array([*(slot.size for slot in story.slots), excess, story.stock])
        slots, pools = len(story.slots), [len(rank.packets) + 2 for rank in ranks]
        self.pool_of: Ints = np.array([_pools_by_slot(rank, slots) for rank in ranks])
        """By rank and slot, the pool's number within the rank, or -1."""
        first_pools = np.cumsum([0, *pools])
        self._pool_at = np.where(self.pool_of < 0, first_pools[-1], self.pool_of + first_pools[:-1, None])
        members = np.zeros((first_pools[-1] + 1, slots + 2))
        members[self._pool_at, np.arange(slots + 2)] = 1
        self._members = members[:-1]
        self._rooms = self._members @ self.sizes
        shares = [rank.ways.shares for rank in ranks]
        counts = [len(some.weights) for some in shares]
        self._bounds, self._rank_of = np.cumsum([0, *counts]), np.arange(len(ranks)).repeat(counts)
        self._weights = np.concatenate([some.weights for some in shares])
        # A share is a few bids, each for so many cards from one pool.
        width = max(len(some.sparse_usage[0]) for some in shares)
        self._pools, self._cards = np.zeros((2, width, sum(counts)), np.int64)
        for some, (start, end), first in zip(shares, pairwise(self._bounds), first_pools, strict=False):
            numbers, cards = some.sparse_usage
            self._pools[: len(cards), start:end], self._cards[: len(cards), start:end] = numbers + first, cards

    def by_rank(self, shares: Mask) -> list[Mask]:
        return [shares[start:end] for start, end in pairwise(self._bounds)]

    @cached_property
    def fitting(self) -> Mask:
        """False for shares that no world has; for all, if it is plain that there is no world.

        Each share takes at least, and at most, so many cards from a stretch of one seat's slots. The stretch must
        have room for that beside the least that the other ranks take, and be filled by it and their most.
        """
        stretches = self._stretches()
        room = stretches @ self.sizes
        inside = ((stretches * self.sizes) @ self._members.T).astype(np.int16)
        outside, cards = self._rooms.astype(np.int16) - inside, self._cards.astype(np.int16)
        least = np.maximum(cards - outside[:, self._pools], 0).sum(1, dtype=np.int16)
        most = np.minimum(cards, inside[:, self._pools]).sum(1, dtype=np.int16)
        # To be filled is to have room for the negatives.
        takes, room = np.vstack([least, -most]), np.concatenate([room, -room]).astype(np.int16)
        # A stretch that has room for every rank's largest share says nothing.
        tight = np.maximum.reduceat(takes, self._bounds[:-1], 1).sum(1) > room
        left = np.arange(len(self._weights)) if self._allowed is None else np.flatnonzero(self._allowed)
        takes, room = takes[tight][:, left], room[tight]
        while len(starts := _starts(self._rank_of[left])) == len(self.pool_of):
            floors = np.minimum.reduceat(takes, starts, 1)
            ceilings: NDArray[np.int16] = floors + (room - floors.sum(1, dtype=np.int16))[:, None]
            if (fits := (takes <= ceilings[:, self._rank_of[left]]).all(0)).all():
                return np.bincount(left, minlength=len(self._weights)) > 0
            takes, left = takes[:, fits], left[fits]
        return np.zeros(len(self._weights), bool)

    def _stretches(self) -> Floats:
        """A line for each run of one seat's slots, and for the last two slots, with a 1 for each slot in it."""
        owners = np.array([*(slot.seat for slot in self._story.slots), -1, -2])
        slots = np.arange(len(owners))
        first, last = ((owners[:, None] == owners) & (slots[:, None] <= slots)).nonzero()
        chosen = np.argsort(last - first, kind="stable")[: _MOST_TESTS // len(self._weights), None]
        first, last = first[chosen], last[chosen]
        return ((owners == owners[first]) & (first <= slots) & (slots <= last)).astype(float)  # type: ignore[no-any-return]

    def prices(self) -> Floats:
        """By slot and rank, the factor by which a card taken from the slot multiplies a share's weight.

        This is Sinkhorn's scaling, with each pool at the mean price of its places. As in belief propagation, a
        rank is let off the demand that is its own, but only so far, or the favourite for a place would shut out
        the others. The prices only steer the sampling.
        """
        pools, cards, rank_of = self._pools[:, self.fitting], self._cards[:, self.fitting], self._rank_of[self.fitting]
        starts, rooms, sizes = _starts(rank_of), np.maximum(self._rooms, 1), self.sizes.clip(1)
        log_factorials = np.log(np.arange(rooms.max() + 1).clip(1)).cumsum()
        room = rooms.astype(int)[pools]
        # The ways to choose a share's places. Cards in the stock have none, and offences have no order.
        log_choices = (log_factorials[room] - log_factorials[(room - cards).clip(0)]) * (1 - self._members[pools, -1])
        log_choices -= log_factorials[cards] * self._members[pools, -2]
        base, flat = np.log(self._weights[self.fitting]) + log_choices.sum(0), pools.ravel()
        common = np.append(np.full(len(sizes) - 1, 1 / sizes[-1]), 1)
        prices, bins = np.broadcast_to(common, self._pool_at.shape), len(rooms) + 1
        for _ in range(_ROUNDS):
            totals = np.bincount(self._pool_at.ravel(), (prices * sizes).ravel(), bins)
            log_weights = base + (np.log(totals[:-1] / rooms).take(pools) * cards).sum(0)
            weights = np.exp(log_weights - np.maximum.reduceat(log_weights, starts).take(rank_of))
            weights /= np.add.reduceat(weights, starts).take(rank_of)
            taken = np.bincount(flat, (cards * weights).ravel(), bins)
            demand = prices * taken.take(self._pool_at) / totals.take(self._pool_at)
            total = np.minimum(np.maximum(demand.sum(0), 0.3), 3)
            common /= total
            prices = common / (1 - np.minimum(demand / total, _MOST_LET_OFF))
        prices[:, :-2] /= prices[:, -1:]
        return prices.T


def _pools_by_slot(rank: Rank, slots: int) -> list[int]:
    numbers = [-1] * slots + [len(rank.packets), len(rank.packets) + 1]
    for number, pool in enumerate(rank.packets):
        for slot in pool.slots:
            numbers[slot] = number
    return numbers


def _starts(ranks: Ints) -> Ints:
    """Where each rank begins in a sorted list."""
    return np.flatnonzero(np.diff(ranks, prepend=-1))
