"""JSON Lines: the header on one line, then one event to a line."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import msgspec

from referee import limits
from referee.errors import LogError
from referee.events import Ask, Book, Deal, Event, Header
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.json_values import as_json, value_of
from referee.formats.pasted import unwrapped
from referee.formats.sentences import AN_AMENDMENT, Sentences, without_comment
from referee.model.log import Log
from referee.model.records import event_from, to_record

_decode = msgspec.json.Decoder(Event).decode
# A line with just one colon for each required key repeats no key, which msgspec would let pass.
_COLONS: dict[type, int] = {Ask: 5, Book: 3, Deal: 3}


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    begun = False

    def starts(line: str) -> int | None:
        nonlocal begun
        if not begun:
            begun = unwrapped(line).lstrip().startswith("{")
        elif ('"game"' in line or '"players"' in line) and _is_header_line(unwrapped(line)):
            return 0
        return None

    for first, game in games_in(lines, starts):
        yield partial(read, game, context, first)


def is_header(record: object) -> bool:
    return isinstance(record, dict) and "event" not in record and ("game" in record or "players" in record)


def _is_header_line(line: str) -> bool:
    try:
        return is_header(msgspec.json.decode(line))
    except (msgspec.DecodeError, ValueError, RecursionError):
        return line.lstrip().startswith("{") and '"event"' not in line


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first)
    events, numbers, begun = draft.events, draft.lines, False
    for number, line in draft.numbered(lines):
        try:
            event = _decode(line)
            if line.count(":") == _COLONS.get(type(event)) and len(events) < limits.EVENTS:
                events.append(event)
                numbers.append(number)
                begun = True
                continue
        except (msgspec.DecodeError, ValueError, RecursionError):
            pass
        line = unwrapped(line).strip()
        if not line or line.startswith(("#", "//")):
            continue
        if not begun and not line.startswith("{"):
            draft.pass_over("taken for a title, and ignored.", number)
            continue
        try:
            if AN_AMENDMENT.match(line):  # A report gives its remedies as sentences, whatever the log's form.
                draft.add(Sentences(draft.game).read(without_comment(line), []), number)
            else:
                take_record(draft, value_of(line), number, first=not begun)
        except LogError as error:
            draft.faults.add(error, number)
            if not begun:
                draft.faults.raise_any()
        begun = True
    if draft.lacks:
        asks = (event for event in events[: limits.LOOK_AHEAD] if isinstance(event, Ask))
        draft.play = [f"{ask.player} asks {ask.target} for {ask.wanted}: no" for ask in asks]
    return draft.finish()


def take_record(draft: Draft, record: Any, line: int, *, first: bool = False) -> None:
    """Add one decoded record to the draft: an event, or, if it is the first, perhaps the header."""
    if first and isinstance(record, dict) and "event" not in record:
        draft.set_header(record, line)
        return
    with draft.ignoring_keys(line) as ignored:
        draft.add(event_from(record, ignored), line)


def line_for(value: Header | Event) -> str:
    return as_json(to_record(value))


def dumps(log: Log) -> str:
    return "".join(line_for(value) + "\n" for value in (log.header, *log.events))
