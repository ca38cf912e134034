"""The event that a table is given: as a sentence, a dictionary, one of its open moves, or itself."""

from collections.abc import Mapping
from typing import Any

from referee import limits
from referee.errors import LogError
from referee.events import Deal, Event
from referee.families import family_of
from referee.family.offers import OpenMove
from referee.formats.decoding import split_lines
from referee.formats.sentences import Sentences, without_comment
from referee.model.log import Log
from referee.model.records import event_from, refuse_unknown_keys

Given = str | Event | Mapping[str, Any] | OpenMove


def event_for(given: Given, log: Log, reader: Sentences) -> Event:
    """The event, read as the next of the log."""
    notes: list[str] = []
    if isinstance(given, OpenMove):
        return family_of(log.game).scorekeeping.answered(given, log)
    if isinstance(given, str):
        check_one_line(given)
        given = reader.read(without_comment(given), notes, before_play=is_before_play(log))
    elif not isinstance(given, Event):
        given = event_from(given, notes)
    refuse_unknown_keys(notes)
    return given


def check_one_line(text: str) -> None:
    if len(text) > limits.LINE_LENGTH or len(split_lines(text.strip())) > 1:
        raise LogError(f"an event is one line, of at most {limits.LINE_LENGTH:,} characters.")


def is_before_play(log: Log) -> bool:
    return all(isinstance(event, Deal) for event in log.events)
