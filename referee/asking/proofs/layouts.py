"""Sets of layouts of one rank's cards, as bitsets.

A layout says where each card of the rank is. With P places, it is numbered in base P, with a digit for each card. A set
of layouts is an integer whose bit n is set if layout n is in it. So `&` and `|` intersect and unite whole sets, and to
move a card in every layout of a set is one mask and one shift.

With two cards and three places, layout 5 = 2 + 1 * 3 has card 0 in place 2 and card 1 in place 1. To move card 1 to
place 2 adds its stride of 3, which gives layout 8: the bit shifts left by 3, as does that of any other such layout.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache, reduce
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
        places = _places(seats, all_dealt)
        self._lasting_places = min(places, self.drawn)
        self._strides: list[int] = [places**card for card in range(size)]
        self.all: int = (1 << places**size) - 1
        self._at: list[list[int]] = []
        for stride in self._strides:
            # A digit is 0 for `stride` layouts in a row, and comes round to 0 again every `stride * places`.
            in_first_place = _repeated((1 << stride) - 1, lshift, stride * places, places ** (size - 1) // stride)
            no_such_places = [0] * (seats + 3 - places)
            self._at.append([in_first_place << place * stride for place in range(places)] + no_such_places)
        self.by_count = lru_cache(256)(self._by_count)
        self.at_least = lru_cache(256)(self._at_least)
        self.changed = lru_cache(_BITS_KEPT // max(places**size, _OVERHEAD))(self._changed)

    def at(self, card: int, place: int) -> int:
        """The layouts that have the card in this place."""
        return self._at[card][place]

    def _by_count(self, *places: int) -> list[int]:
        """For each number of cards, the layouts that have just so many in these places.

        The cards are taken in one by one. A layout has n if it had n and the next card is elsewhere, or it had one
        fewer and the next card is there.
        """
        counts = [self.all] + [0] * self.size
        for at in self._at:
            there = union(at[place] for place in places)
            counts = [(same & ~there) | (fewer & there) for same, fewer in zip(counts, [0, *counts], strict=False)]
        return counts

    @cached_property
    def by_share(self) -> dict[tuple[int, ...], int]:
        """For each way to share all the cards among the seats, the layouts that have so many with each."""
        shares: dict[tuple[int, ...], int] = {(): self.by_count(*self.seats)[self.size]}
        for seat in self.seats:
            longer = (
                ((*share, cards), layouts & with_so_many)
                for share, layouts in shares.items()
                for cards, with_so_many in enumerate(self.by_count(seat))
            )
            shares = {share: layouts for share, layouts in longer if layouts}
        return shares

    def _at_least(self, number: int, *places: int) -> int:
        return union(self.by_count(*places)[number:])

    def _changed(self, change: Callable[..., int], details: tuple[Hashable, ...], layouts: int) -> int:
        """Applies a change through a cache: the same sets come up for every rank, viewer and position."""
        return change(self, layouts, *details)

    def moved(self, layouts: int, card: int, source: int, destination: int) -> int:
        """Those that have the card at the source, once it has moved."""
        there = layouts & self._at[card][source]
        shift = (destination - source) * self._strides[card]
        return there << shift if shift >= 0 else there >> -shift

    def one_moved(self, layouts: int, source: int, destination: int) -> int:
        """Every result of moving any one card from the source."""
        return union(self.moved(layouts, card, source, destination) for card in range(self.size))

    def all_moved(self, layouts: int, source: int, destination: int) -> int:
        for card, at in enumerate(self._at):
            layouts = (layouts & ~at[source]) | self.moved(layouts, card, source, destination)
        return layouts

    def lost_sight_of(self, layouts: int, card: int, *, in_hands: bool) -> int:
        """The card may be anywhere; or, `in_hands`, it may have left a hand, for another or for a book.

        This forgets the card's digit: all its values are gathered at 0, and spread out again from there.
        """
        if in_hands:
            sources, destinations = len(self.seats), len(self.seats) + 1
        else:
            sources = destinations = self._lasting_places
        stride = self._strides[card]
        gathered = _repeated(layouts, rshift, stride, sources) & self._at[card][0]
        return layouts | _repeated(gathered, lshift, stride, destinations)


@lru_cache(4)
def layouts_of(size: int, seats: int, *, all_dealt: bool) -> Layouts | None:
    """None if there are too many."""
    if _places(seats, all_dealt) ** size > MOST_LAYOUTS:
        return None
    return Layouts(size, seats, all_dealt=all_dealt)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def _places(seats: int, all_dealt: bool) -> int:
    return seats + (1 if all_dealt else 3)


def _repeated(bits: int, shift: Callable[[int, int], int], stride: int, copies: int) -> int:
    """So many copies of the bits, a stride apart. Each shift doubles them."""
    done = 1
    while done < copies:
        more = min(done, copies - done)
        bits |= shift(bits, more * stride)
        done += more
    return bits
