"""Where a hit ends the turn, players who share a rank can take its cards from each other for ever.

The bots try to break off such a tug of war, and a dealt game in which it goes on all the same is stopped.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, takewhile

from referee.asking.replay import AskingReplay
from referee.events import Ask, Book, Event

_SLOW_ROUNDS = 4
_STUCK_HITS = 40


class Progress(Enum):
    USUAL = auto()
    SLOW = auto()
    """There has been no book for several rounds."""
    STUCK = auto()
    """Two players have long done nothing but hit. If they share the last rank, they have no other move."""


def progress_of(replay: AskingReplay) -> Progress:
    """It goes only by what the whole table saw, so every seat and the dealer agree."""
    if replay.rules.after_hit == "asker":
        return Progress.USUAL
    players = len(replay.players)
    hits_in_a_row = takewhile(lambda event: isinstance(event, Ask) and event.got, _back_to_last_book(replay))
    if players == 2 and _has_at_least(_STUCK_HITS, hits_in_a_row):
        return Progress.STUCK
    asks = (event for event in _back_to_last_book(replay) if isinstance(event, Ask))
    return Progress.SLOW if _has_at_least(_SLOW_ROUNDS * players, asks) else Progress.USUAL


def _back_to_last_book(replay: AskingReplay) -> Iterator[Event]:
    latest_first = (entry.event for entry in reversed(replay.entries))
    return takewhile(lambda event: not isinstance(event, Book), latest_first)


def _has_at_least(number: int, events: Iterator[Event]) -> bool:
    """It looks no further than it must, since it is asked at every move of a game that may have thousands."""
    return len(list(islice(events, number))) == number
