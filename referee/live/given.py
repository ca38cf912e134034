"""The event that a table is given: as a sentence, a dictionary, one of its open moves, or itself."""

from collections.abc import Mapping
from typing import Any

from referee import limits
from referee.errors import LogError
from referee.events import Deal, Event
from referee.formats.decoding import split_lines
from referee.formats.sentences import Sentences, without_comment
from referee.live.legal import OpenMove, made
from referee.model.log import Log
from referee.model.records import event_from
from referee.user_text import quoted

Given = str | Event | Mapping[str, Any] | OpenMove


def event_for(given: Given, log: Log, reader: Sentences) -> Event:
    """The event, read as the next of the log."""
    notes: list[str] = []
    if isinstance(given, OpenMove):
        given = made(given, log)
    if isinstance(given, str):
        if len(given) > limits.LINE_LENGTH or len(split_lines(given.strip())) > 1:
            raise LogError(f"an event is one line, of at most {limits.LINE_LENGTH:,} characters.")
        given = reader.read(without_comment(given), notes, before_play=is_before_play(log))
    elif not isinstance(given, Event):
        given = event_from(given, notes)
    if notes:  # A file would keep the key, and say so. Here it would be lost.
        raise LogError(f'the key {quoted(notes[0])} is not known; your own data goes under "meta".')
    return given


def is_before_play(log: Log) -> bool:
    return all(isinstance(event, Deal) for event in log.events)
