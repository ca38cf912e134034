"""The day on which a game was played, from the free text of its header's `date`."""

import re
from contextlib import suppress
from datetime import date, datetime

from referee.errors import LogError
from referee.user_text import folded, quoted

_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_BETWEEN_THE_PARTS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|of)\b|[,./-]")
_TIME = re.compile(r"(?:(?<=\d)t|\s)(?:at )?\d\d?:\d\d.*")
_LAYOUTS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def moment_of(text: str) -> datetime:
    """Raises `LogError` unless the text can be just one day. The time of day counts only in ISO 8601."""
    with suppress(ValueError):
        # A club plays by the clock on its own wall, and a date with a zone cannot be compared with one without.
        return datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    day = _WEEKDAY.sub("", _TIME.sub("", folded(text)))
    parts = " ".join(_BETWEEN_THE_PARTS.sub(" ", day).split())
    readings = set()
    for layout in _LAYOUTS:
        with suppress(ValueError):
            readings.add(datetime.strptime(parts, layout))
    if len(readings) > 1:
        first, second = sorted(reading.date() for reading in readings)
        raise LogError(f"the date {quoted(text)} could be {first} or {second}. Write it as one of those.")
    if not readings:
        raise LogError(f"the date {quoted(text)} cannot be read. Write it like 2026-03-31.")
    return readings.pop()


def day_of(text: str) -> date:
    return moment_of(text).date()
