"""A quick count that shows many logs to be impossible: a seat parts with more cards than it can have had."""

from collections import Counter

from referee.asking.steps import Handover, Show
from referee.asking.story import Story


def overflows(story: Story) -> bool:
    """Whether the cards that seats must have been dealt or drawn outnumber their rank, or those seats' slots by then.

    The story must be plain.
    """
    own: list[tuple[int, int, int]] = []
    for script, size in zip(story.scripts, story.deck.set_sizes, strict=True):
        held, found = Counter[int](), 0
        for step in script:
            if type(step) is Handover or type(step) is Show:
                if (lacking := step.lot.size - held[step.seat]) > 0:
                    own.append((step.at, step.seat, -lacking))
                    held[step.seat], found = step.lot.size, found + lacking
                if type(step) is Handover:
                    held[step.seat] -= step.lot.size
                    held[step.taker] += step.lot.size
        if found > size:
            return True
    room = Counter[int]()
    # Within one event, a draw comes first.
    for _, seat, cards in sorted(
        [*((slot.at, slot.seat, slot.size) for slot in story.slots), *own], key=lambda x: x[0]
    ):
        room[seat] += cards
        if room[seat] < 0:
            return True
    return False
