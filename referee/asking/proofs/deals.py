"""Whether some deal fits a log in which all the cards are dealt, without z3.

Each rank's solver says how its cards can have been shared among the hands. A deal takes one share of each rank, so that
every hand is just full. That is a subset-sum problem with a dimension for each hand but the last, which has the rest.

The sums that can be reached are kept as a bitset, in which the cards in each hand are one digit of a bit's number. To
add a share to every sum at once is then one shift.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod
from operator import mul

from referee.asking.proofs.layouts import union
from referee.asking.story import Story

_MOST_SUMS = 100_000
"""That takes in Authors for five. With more hands, z3 is as quick."""


def are_few(story: Story) -> bool:
    """Whether `fill_the_hands` is quick for this story."""
    return story.all_dealt and len(story.slots) == len(story.seats) and prod(_radices(story)) <= _MOST_SUMS


def fill_the_hands(story: Story, shares_by_rank: Iterable[Iterable[Sequence[int]]]) -> bool:
    """Whether one share of each rank makes up the deal. A share has a number of cards for each seat."""
    rooms, radices = tuple(slot.size for slot in story.slots[:-1]), _radices(story)
    strides = [prod(radices[:seat]) for seat in range(len(rooms))]
    sums, within_room = 1, _within_room(rooms, tuple(strides))
    for shares in shares_by_rank:
        sums = union(sums << sum(map(mul, share, strides)) for share in shares) & within_room
        if not sums:
            return False
    return bool(sums >> sum(map(mul, rooms, strides)) & 1)


def _radices(story: Story) -> list[int]:
    """A digit has room for one whole rank too many, so that no sum carries into the next before it is struck out."""
    return [slot.size + max(story.deck.set_sizes) + 1 for slot in story.slots[:-1]]


@lru_cache(8)
def _within_room(rooms: tuple[int, ...], strides: tuple[int, ...]) -> int:
    sums = 1
    for room, stride in zip(rooms, strides, strict=True):
        sums = union(sums << cards * stride for cards in range(room + 1))
    return sums
