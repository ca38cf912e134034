"""JSON that is not one record to a line: an array, pretty-printed objects, or a Kaggle replay."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from referee import limits
from referee.errors import LogError
from referee.formats import jsonl, kaggle
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.json_values import check_nesting, value_at
from referee.formats.pasted import unwrapped
from referee.model.log import Log

_BETWEEN_VALUES = re.compile(r"(?:[\s,\[\]]|(?:#|//).*)*+")
_OPENING = re.compile(r"^[^\S\n]*[\[{]", re.MULTILINE)
Records = list[tuple[int, Any]]


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    ((_, whole),) = games_in(lines, lambda _: None)
    draft = Draft(context)
    text = "\n".join(unwrapped(line) for _, line in draft.numbered(whole, limits.GAME_LENGTH))
    start = opening.start() if (opening := _OPENING.search(text)) else 0
    if _BETWEEN_VALUES.fullmatch(text, 0, start) is None:
        draft.notes.append("The text above the JSON was taken for a title, and ignored.")
    games: list[Records] = []
    for line, record in _records(text, start):
        if not games or jsonl.is_header(record) or kaggle.is_replay(record):
            games.append([])
        games[-1].append((line, record))
    for records in games or [[]]:
        yield partial(_read, records, context, draft.notes)


def _records(text: str, position: int) -> Iterator[tuple[int, Any]]:
    """The values in the text, each with its line. Arrays are opened, at any depth."""
    check_nesting(text)
    depth, line, counted = 0, 1, 0
    while True:
        gap = _BETWEEN_VALUES.match(text, position)
        assert gap
        brackets = re.sub("(?:#|//).*", "", gap[0])
        depth += brackets.count("[") - brackets.count("]")
        line += text.count("\n", counted, counted := gap.end())
        if counted == len(text):
            break
        try:
            record, position = value_at(text, counted, first_line=1)
        except LogError as error:
            raise LogError(error.cause, line=error.line or line) from None
        yield line, record
    if depth:
        raise LogError("the brackets of the JSON array do not match, as if it was cut off.", line=line)


def _read(records: Records, context: Context, notes: list[str]) -> Log:
    first_line, first = records[0] if records else (1, None)
    draft = Draft(context, first_line)
    draft.notes += notes
    if kaggle.is_replay(first):
        with draft.faults.at(first_line):
            kaggle.read(first, draft)
        for line, _ in records[1:2]:
            draft.faults.add(LogError("this follows a Kaggle replay, and belongs to no game. Remove it."), line)
        draft.faults.raise_any()
        return draft.finish()
    if isinstance(first, dict) and isinstance(first.get("events"), list):
        header = {key: value for key, value in first.items() if key != "events"}
        records = [(first_line, header), *((first_line, event) for event in first["events"]), *records[1:]]
    if len({line for line, _ in records}) < len(records):
        draft.renumber()
        records = list(enumerate((record for _, record in records), 1))
    for number, (line, record) in enumerate(records):
        with draft.faults.at(line):
            jsonl.take_record(draft, record, line, first=not number)
    return draft.finish()
