"""The hands that a rule turns on, such as a 31 that must be shown, as data."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from referee.model.cards import STANDARD
from referee.model.suits import RANKS, SUITS

C = TypeVar("C")
Quota = tuple[frozenset[str], int]
"""At least this many of these cards."""


class Shape(NamedTuple):
    """A hand has the shape if it meets every quota of any one form."""

    name: str
    forms: tuple[tuple[Quota, ...], ...]

    def met(
        self,
        at_least: Callable[[frozenset[str], int], C],
        all_of: Callable[[Iterable[C]], C],
        any_of: Callable[[Iterable[C]], C],
    ) -> C:
        """The condition that a hand has this shape, built in whatever logic the caller works in."""
        return any_of([all_of([at_least(*quota) for quota in form]) for form in self.forms])


def _of_suit(suit: str, ranks: Iterable[str]) -> frozenset[str]:
    return frozenset(rank + suit for rank in ranks)


_THIRTY_ONES = tuple(((_of_suit(suit, "A"), 1), (_of_suit(suit, RANKS[1:5]), 2)) for suit in SUITS)
_THREE_ACES = (((frozenset(STANDARD.sets["A"]), 3),),)

THIRTY_ONE = Shape("31", _THIRTY_ONES)
THREE_ACES = Shape("32", _THREE_ACES)
THIRTY_ONE_OR_TWO = Shape("31 or 32", _THIRTY_ONES + _THREE_ACES)
FOUR_OF_A_KIND = Shape("four of a kind", tuple(((frozenset(cards), 4),) for cards in STANDARD.sets.values()))
SEVEN_OF_A_SUIT = Shape("seven of one suit", tuple(((_of_suit(suit, RANKS), 7),) for suit in SUITS))
