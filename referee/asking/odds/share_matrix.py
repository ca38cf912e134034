"""All the ranks' shares in one sparse matrix, and what follows from that before any sampling.

Bounds propagation rules out the shares that cannot fit, because the other ranks need the same room. Sinkhorn's scaling
then gives each slot a weight, with which the ranks would on average take just as many cards from it as it has.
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
_LEAST_STEP, _MOST_STEP = 0.3, 3
"""Limits on what one round divides a slot's weight by, so that the scaling does not overshoot."""
_MOST_OWN_DEMAND = 1 / 3
_MOST_TESTS = 1_000_000
"""Pairs of a share and a run of slots. Past this, only the shortest runs are tested."""
_OFFENCES, _STOCK = -2, -1


class ShareMatrix:
    """The shares of all the ranks are numbered in one series, and so are their packets.

    Two slots follow the story's: the offences beyond those that each rank forces, and the stock. Every rank has a
    packet for each of those. Only the `allowed` shares may fit, if that is given.
    """

    def __init__(self, ranks: Sequence[Rank], story: Story, excess: int, allowed: Mask | None = None) -> None:
        self._story, self._allowed = story, allowed
        self.sizes = np.array([*(slot.size for slot in story.slots), excess, story.stock])
        self.packet_of: Ints = np.array([_packets_by_slot(rank, len(story.slots)) for rank in ranks])
        """[rank, slot]: the packet's number within the rank, or -1."""

        first_packets = np.cumsum([0, *(len(rank.packets) + 2 for rank in ranks)])
        no_packet = first_packets[-1]
        self._packet_at = np.where(self.packet_of < 0, no_packet, self.packet_of + first_packets[:-1, None])
        """The same in the one series."""
        members = np.zeros((no_packet + 1, len(self.sizes)))
        members[self._packet_at, np.arange(len(self.sizes))] = 1
        self._members = members[:no_packet]
        """[packet, slot]: 1 if the slot is in the packet."""
        self._rooms = self._members @ self.sizes

        shares = [rank.ways.shares for rank in ranks]
        counts = [len(some.weights) for some in shares]
        self._bounds, self._rank_of = np.cumsum([0, *counts]), np.arange(len(ranks)).repeat(counts)
        self._weights = np.concatenate([some.weights for some in shares])
        # Both are [item, share]. A share has a few items, each of which takes so many cards from one packet.
        items = max(len(some.sparse_usage[0]) for some in shares)
        self._packets, self._cards = np.zeros((2, items, sum(counts)), np.int64)
        for some, (start, end), first in zip(shares, pairwise(self._bounds), first_packets, strict=False):
            packets, cards = some.sparse_usage
            self._packets[: len(cards), start:end] = packets + first
            self._cards[: len(cards), start:end] = cards

    def by_rank(self, shares: Mask) -> list[Mask]:
        return [shares[start:end] for start, end in pairwise(self._bounds)]

    @cached_property
    def fitting(self) -> Mask:
        """False for shares that no world has; for all, if it is plain that there is no world.

        This is bounds propagation, to a fixed point. Each share takes at least, and at most, so many cards from a run
        of one seat's slots. The run must have room for that beside the least that the other ranks take, and be filled
        by it and their most. So if every share of the sevens takes a card from Ben's one draw, any share of the fives
        that takes one too is ruled out; and that may raise the least that the fives take from some other run.
        """
        runs = self._runs()
        inside = ((runs * self.sizes) @ self._members.T).astype(np.int16)  # [run, packet]: the room that they share.
        outside, cards = self._rooms.astype(np.int16) - inside, self._cards.astype(np.int16)
        least = np.maximum(cards - outside[:, self._packets], 0).sum(1, dtype=np.int16)  # [run, share]
        most = np.minimum(cards, inside[:, self._packets]).sum(1, dtype=np.int16)
        # Each run gives two constraints of one form: sum(least) <= room, and sum(-most) <= -room.
        takes, room = np.vstack([least, -most]), runs @ self.sizes
        limits = np.concatenate([room, -room]).astype(np.int16)
        # A constraint that holds even with every rank's largest share says nothing.
        binding = np.maximum.reduceat(takes, self._bounds[:-1], 1).sum(1) > limits
        left = np.arange(len(self._weights)) if self._allowed is None else np.flatnonzero(self._allowed)
        takes, limits = takes[binding][:, left], limits[binding]
        while True:
            starts = _starts(self._rank_of[left])
            if len(starts) < len(self.packet_of):  # Some rank has no share left.
                return np.zeros(len(self._weights), bool)
            floors = np.minimum.reduceat(takes, starts, 1)  # [constraint, rank]
            slack = limits - floors.sum(1, dtype=np.int16)
            ceilings: NDArray[np.int16] = floors + slack[:, None]
            fits = (takes <= ceilings[:, self._rank_of[left]]).all(0)
            if fits.all():
                return np.bincount(left, minlength=len(self._weights)) > 0
            takes, left = takes[:, fits], left[fits]

    def _runs(self) -> Floats:
        """[run, slot]: 1 if the slot is in the run. The runs are those of each seat's slots, and the last two alone."""
        owners = np.array([*(slot.seat for slot in self._story.slots), _OFFENCES, _STOCK])
        slots = np.arange(len(owners))
        first, last = ((owners[:, None] == owners) & (slots[:, None] <= slots)).nonzero()
        shortest = np.argsort(last - first, kind="stable")[: _MOST_TESTS // len(self._weights), None]
        first, last = first[shortest], last[shortest]
        in_run: Mask = (owners == owners[first]) & (first <= slots) & (slots <= last)
        return in_run.astype(float)

    def slot_weights(self) -> Floats:
        """[slot, rank]: the sampler's price, by which a card taken from the slot multiplies a share's weight.

        This is Sinkhorn's scaling, or iterative proportional fitting. Let the ranks choose their shares independently,
        and work out the *demand* for each slot: the cards taken from it on average, over its size. Divide its weight by
        that, and repeat. A packet has the mean weight of its cards' slots.

        As in belief propagation, the weight that a rank sees leaves out the demand that is its own; but only so far, or
        the favourite for a slot would shut out the others. The weights only steer the sampler, which corrects for them.
        """
        fitting = self.fitting
        packets, cards, rank_of = self._packets[:, fitting], self._cards[:, fitting], self._rank_of[fitting]
        starts, rooms, sizes = _starts(rank_of), np.maximum(self._rooms, 1), self.sizes.clip(1)

        # To take k cards from a packet of n, there are n! / (n - k)! ways to place them. Cards in the stock have no
        # places, and offences have no order.
        log_factorials = np.log(np.arange(rooms.max() + 1).clip(1)).cumsum()
        room = rooms.astype(int)[packets]
        log_placings = log_factorials[room] - log_factorials[(room - cards).clip(0)]
        log_placings *= 1 - self._members[packets, _STOCK]
        log_placings -= log_factorials[cards] * self._members[packets, _OFFENCES]
        log_ways = np.log(self._weights[fitting]) + log_placings.sum(0)

        common = np.append(np.full(len(sizes) - 1, 1 / sizes[_STOCK]), 1)  # [slot]
        weights = np.broadcast_to(common, self._packet_at.shape)  # [rank, slot]
        bins, flat_packets = len(rooms) + 1, packets.ravel()
        for _ in range(_ROUNDS):
            totals = np.bincount(self._packet_at.ravel(), (weights * sizes).ravel(), bins)  # [packet]
            log_chances = log_ways + (np.log(totals[:-1] / rooms).take(packets) * cards).sum(0)
            # A softmax within each rank gives the chance of each share.
            chances = np.exp(log_chances - np.maximum.reduceat(log_chances, starts).take(rank_of))
            chances /= np.add.reduceat(chances, starts).take(rank_of)
            taken = np.bincount(flat_packets, (cards * chances).ravel(), bins)  # [packet]
            demand = weights * taken.take(self._packet_at) / totals.take(self._packet_at)  # [rank, slot]
            step = np.minimum(np.maximum(demand.sum(0), _LEAST_STEP), _MOST_STEP)
            common /= step
            weights = common / (1 - np.minimum(demand / step, _MOST_OWN_DEMAND))
        weights[:, :_OFFENCES] /= weights[:, _STOCK:]  # A card that is taken is one fewer in the stock.
        return weights.T


def _packets_by_slot(rank: Rank, slots: int) -> list[int]:
    numbers = [-1] * slots + [len(rank.packets), len(rank.packets) + 1]
    for number, packet in enumerate(rank.packets):
        for slot in packet.slots:
            numbers[slot] = number
    return numbers


def _starts(ranks: Ints) -> Ints:
    """Where each rank begins in a sorted list."""
    return np.flatnonzero(np.diff(ranks, prepend=-1))
