"""Sets of layouts of one rank's cards, each set as a bitset in one Python integer.

A *layout* says where each card is. Its number is written in base `places`, with a digit for each card, and a set has
that bit on for each layout in it. Union and intersection are then `|` and `&`, and to move a card in a whole set of
layouts is a mask and a shift.

For example, with two cards and three places, the layout with card 0 at place 1 and card 1 at place 2 is number
1 + 2 * 3 = 7. Moving card 1 to place 0 takes 2 * 3 off the number of any layout, which is a shift right by 6.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, reduce
from operator import lshift, or_, rshift

MOST_LAYOUTS = 600_000
_BITS_KEPT = 2**27
_OVERHEAD = 4_000
"""Changes are remembered up to about so many bits. Even a small set takes the room of a few thousand."""


class Layouts:
    """The places are the seats, then `gone`; and with a stock, `stock` and `drawn`, for cards just arriving."""

    def __init__(self, size: int, seats: int, *, all_dealt: bool) -> None:
        self.size, self.seats = size, range(seats)
        self.gone, self.stock, self.drawn = range(seats, seats + 3)
        places = seats + (1 if all_dealt else 3)
        self._lasting = min(places, self.drawn)  # How many places a card can stay in.
        self._strides: list[int] = [places**card for card in range(size)]
        self.all: int = (1 << places**size) - 1
        # For each card, the layouts that have it at place 0: a run of `stride` bits in every `stride * places`.
        firsts = [
            _smeared((1 << stride) - 1, lshift, stride * places, places ** (size - 1) // stride)
            for stride in self._strides
        ]
        self._at = [
            [first << place * stride if place < places else 0 for place in range(seats + 3)]
            for first, stride in zip(firsts, self._strides, strict=True)
        ]
        self.by_count, self.at_least = lru_cache(256)(self._by_count), lru_cache(256)(self._at_least)
        self.changed = lru_cache(_BITS_KEPT // max(places**size, _OVERHEAD))(self._changed)

    def at(self, card: int, place: int) -> int:
        """The layouts that have the card at the place."""
        return self._at[card][place]

    def _by_count(self, *places: int) -> list[int]:
        """For each number of cards, the layouts that have just so many in these places."""
        counts = [self.all] + [0] * self.size
        for at in self._at:
            there = union(at[place] for place in places)
            counts = [(same & ~there) | (fewer & there) for same, fewer in zip(counts, [0, *counts], strict=False)]
        return counts

    def _at_least(self, number: int, *places: int) -> int:
        return union(self.by_count(*places)[number:])

    def _changed(self, change: Callable[..., int], details: tuple[Hashable, ...], layouts: int) -> int:
        """The same sets come up again and again, for every rank, viewer and position."""
        return change(self, layouts, *details)

    def moved(self, layouts: int, card: int, source: int, destination: int) -> int:
        """Those that have the card at the source, once it has moved."""
        there, shift = layouts & self._at[card][source], (destination - source) * self._strides[card]
        return there << shift if shift >= 0 else there >> -shift

    def one_moved(self, layouts: int, source: int, destination: int) -> int:
        return union(self.moved(layouts, card, source, destination) for card in range(self.size))

    def all_moved(self, layouts: int, source: int, destination: int) -> int:
        for card, at in enumerate(self._at):
            layouts = (layouts & ~at[source]) | self.moved(layouts, card, source, destination)
        return layouts

    def lost_sight_of(self, layouts: int, card: int, *, in_hands: bool) -> int:
        """The card may be anywhere; or, `in_hands`, it may have left a hand, for another or for a book."""
        sources, destinations = (len(self.seats), self.stock) if in_hands else (self._lasting, self._lasting)
        stride = self._strides[card]
        # Bring the card to place 0 from each source, and then copy that to each destination.
        gathered = _smeared(layouts, rshift, stride, sources) & self._at[card][0]
        return layouts | _smeared(gathered, lshift, stride, destinations)


@lru_cache(4)
def layouts_of(size: int, seats: int, *, all_dealt: bool) -> Layouts | None:
    """None if there are too many."""
    if (seats + (1 if all_dealt else 3)) ** size > MOST_LAYOUTS:
        return None
    return Layouts(size, seats, all_dealt=all_dealt)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _smeared(bits: int, shift: Callable[[int, int], int], stride: int, copies: int) -> int:
    """So many copies of the bits, a stride apart. Each shift doubles them."""
    done = 1
    while done < copies:
        more = min(done, copies - done)
        bits |= shift(bits, more * stride)
        done += more
    return bits
