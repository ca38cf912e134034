"""A quick count that shows many logs to be impossible: a seat parts with more cards than it can have had.

The story must be plain.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee.asking.steps import Handover, Show
from referee.asking.story import Story


class OwnCards(NamedTuple):
    """By this event, the seat must have been dealt or drawn so many more of the rank."""

    at: int
    seat: int
    rank: int
    cards: int


def own_cards(story: Story) -> Iterator[OwnCards]:
    for rank, script in enumerate(story.scripts):
        held = Counter[int]()
        for step in script:
            if type(step) is Handover or type(step) is Show:
                if (lacking := step.lot.size - held[step.seat]) > 0:
                    yield OwnCards(step.at, step.seat, rank, lacking)
                    held[step.seat] = step.lot.size
                if type(step) is Handover:
                    held[step.seat] -= step.lot.size
                    held[step.taker] += step.lot.size


def overflowing(story: Story) -> OwnCards | None:
    """The first cards that outnumber their rank, or their seat's slots by then."""
    left, room, slots = list(story.deck.set_sizes), Counter[int](), story.slots[::-1]
    for own in sorted(own_cards(story)):
        while slots and slots[-1].at <= own.at:
            slot = slots.pop()
            room[slot.seat] += slot.size
        left[own.rank] -= own.cards
        room[own.seat] -= own.cards
        if min(left[own.rank], room[own.seat]) < 0:
            return own
    return None
