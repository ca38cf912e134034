"""Changes to one earlier entry, as corrections."""

from typing import Literal

from referee.errors import LogError
from referee.events import Correct, Event, Gap
from referee.model.log import Log

How = Literal["change", "strike", "insert", "gap"]


def edited(log: Log, place: int, how: How, event: Event | None) -> Correct:
    """The correction that changes the entry at this index to the event, strikes it, or puts something before it."""
    check_place(log, place)
    if how == "strike":
        return in_place_of(log, place)
    if how == "gap":
        return put_before(log, place, Gap())
    if event is None:
        raise LogError(f'to {how} a move takes an "entry".')
    return in_place_of(log, place, event) if how == "change" else put_before(log, place, event)


def check_place(log: Log, place: int) -> None:
    if place >= len(log.entries):
        raise LogError(f"no move is listed at place {place}.")


def in_place_of(log: Log, place: int, *events: Event) -> Correct:
    """Puts these events in place of the entry at this index, and keeps any others of the same move."""
    move, standing = log.entries[place].move, list[Event]()
    for at, entry in enumerate(log.entries):
        if at == place:
            standing += events
        elif entry.move == move:
            standing.append(entry.event)
    return Correct(move, tuple(standing))


def put_before(log: Log, place: int, event: Event) -> Correct:
    return in_place_of(log, place, event, log.entries[place].event)
