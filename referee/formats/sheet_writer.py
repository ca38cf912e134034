"""Logs and other rows as CSV, TSV and xlsx, with no cell that a spreadsheet could take for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from referee import limits
from referee.errors import LogError
from referee.events import Ask, Deal
from referee.formats import typed_writer
from referee.formats.sentences import Sentences
from referee.model.log import Log
from referee.user_text import printable

_FORMULA = re.compile(r"[\s']*[=+\-@]")
_STARTS_A_HEADER = re.compile(r"\W*(?:game|players|format)\b", re.IGNORECASE)
"""A row whose first cell starts so would be taken for the next game's header."""


def as_csv(rows: Iterable[Sequence[str | int]], delimiter: str = ",") -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        writer.writerow(map(_as_cell, row))
    return text.getvalue()


def _as_cell(value: str | int) -> str | int:
    """Control characters become escapes, and text that starts like a formula gets an apostrophe before it."""
    if isinstance(value, int):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text


def dumps(log: Log, delimiter: str = ",") -> str:
    return as_csv(_rows(log), delimiter)


def workbook_of(logs: Iterable[Log]) -> bytes:
    """One sheet for each game."""
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    for number, log in enumerate(logs, 1):
        page = workbook.create_sheet(f"Game {number}")
        for line, row in enumerate(_rows(log), 1):
            for column, text in enumerate(row, 1):
                if len(text.encode("utf-16-le")) // 2 > limits.CELL_LENGTH:
                    raise LogError(
                        f"row {line} would have a cell over a workbook's limit of {limits.CELL_LENGTH:,} characters. "
                        "Write .csv or .jsonl."
                    )
                if text:
                    page.cell(line, column, text).data_type = "s"
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def _rows(log: Log) -> Iterator[list[str]]:
    yield from (line.split(": ", 1) for line in typed_writer.header_lines(log))
    yield ["asker", "asked", "card", "answer", "other"]
    reader, before_play = Sentences(log.game), True
    for event in log.events:
        if isinstance(event, Ask) and event.meta is None and not _STARTS_A_HEADER.match(event.player):
            wanted = typed_writer.wanted(event, log.game.deck)
            yield [event.player, event.target, wanted, typed_writer.answer(event, log.game), ""]
        else:
            yield ["", "", "", "", typed_writer.line_for(event, reader, before_play=before_play)]
        before_play = before_play and isinstance(event, Deal)
