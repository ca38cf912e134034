"""Excel workbooks. Each sheet is read as a table, and its row numbers are the lines."""

import io
import warnings
import zipfile
from collections.abc import Collection, Iterator
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

from msgspec.structs import replace

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats import sheet
from referee.formats.draft import Context, Pending
from referee.formats.sheet_columns import Row, is_column_row
from referee.formats.sheet_rows import NO_VALUE
from referee.user_text import quoted

_MOST_ROWS = 1_048_576


def split(stream: IO[bytes], context: Context) -> Iterator[Pending]:
    sheets = _sheets(stream.read(limits.GAME_LENGTH + 1))
    games = [title for title, rows in sheets.items() if _has_a_game(rows)]
    others = [quoted(title) for title, rows in sheets.items() if rows and title not in games]
    notes = [f"No game was found on the sheet{'s' * (len(others) > 1)} {listed(others)}."] if others else []
    if not games:
        raise LogError("no sheet has a row that names the columns. Add one: asker, asked, card, answer.", line=1)
    for title in games:
        source = context.source if len(games) == 1 else f"{context.source or ''} [{title}]".strip()
        yield from sheet.split_rows(sheets[title], replace(context, source=source), notes)


def lines_in(stream: IO[bytes]) -> Iterator[str]:
    """The first sheet that has a game, or else the first of all, with a line for each row."""
    sheets = list(_sheets(stream.read(limits.GAME_LENGTH + 1)).values())
    rows = {row.line: row.cells for row in max(sheets, key=_has_a_game, default=[])}
    for line in range(1, max(rows, default=0) + 1):
        yield " | ".join(" ".join(cell.split()) for cell in rows.get(line, ())).rstrip(" |")


def _has_a_game(rows: list[Row]) -> bool:
    return any(is_column_row(row.cells) for row in rows[: limits.LOOK_AHEAD])


def _sheets(data: bytes) -> dict[str, list[Row]]:
    try:
        if len(data) > limits.GAME_LENGTH or _unpacked_size(data) > limits.GAME_LENGTH:
            raise LogError(f"the workbook is over the limit of {limits.GAME_LENGTH:,} bytes, once unpacked.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other things not read here.
            sheets = _pages(data, formulas=None)
            formulas = {(title, row.line, at) for title in sheets for row in sheets[title] for at in _formulas(row)}
            return _pages(data, formulas) if formulas else sheets
    except LogError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes.
        raise LogError(f"this is a zip file, but not a workbook that can be read ({error}).") from None


def _pages(data: bytes, formulas: Collection[tuple[str, int, int]] | None) -> dict[str, list[Row]]:
    """Each sheet's rows. Formulas get their saved values only once it is known where they are, by sheet, row and
    column, because openpyxl gives either a cell's formula or its value."""
    import openpyxl

    sheets: dict[str, list[Row]] = {}
    for page in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=bool(formulas)).worksheets:
        page.reset_dimensions()
        rows = sheets[page.title] = []
        for line, cells in enumerate(islice(page.iter_rows(), _MOST_ROWS), 1):
            if any(cell.value is not None for cell in cells[limits.COLUMNS :]):
                cause = f"on the sheet {quoted(page.title)}, this row is over the limit of {limits.COLUMNS} columns."
                raise LogError(cause, line=line)
            texts = [
                _text(cell, (page.title, line, at) in (formulas or ()))
                for at, cell in enumerate(cells[: limits.COLUMNS])
            ]
            if any(texts):
                rows.append(Row(line, texts))
    return sheets


def _formulas(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if cell == NO_VALUE]


def _unpacked_size(data: bytes) -> int:
    return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())


def _text(cell: Any, computed: bool) -> str:
    value = cell.value
    # A formula that came to an empty text has no value either, but it has the type of one.
    if cell.data_type == "f" or (computed and value is None and cell.data_type != "str"):
        return NO_VALUE
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
