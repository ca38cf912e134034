"""Excel workbooks. Each sheet is read as a table, and its row numbers are the lines."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import IO

from msgspec.structs import replace

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats import sheet
from referee.formats.draft import Context, Pending
from referee.user_text import quoted

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 64


def split(stream: IO[bytes], context: Context) -> Iterator[Pending]:
    sheets = _sheets(stream.read(limits.GAME_LENGTH + 1))
    tops = {title: rows[: limits.LOOK_AHEAD] for title, rows in sheets.items()}
    games = [title for title, rows in tops.items() if any(sheet.is_column_row(cells) for _, cells in rows)]
    others = [quoted(title) for title, rows in sheets.items() if rows and title not in games]
    notes = [f"No game was found on the sheet{'s' * (len(others) > 1)} {listed(others)}."] if others else []
    if not games:
        raise LogError("no sheet has a row that names the columns. Add one: asker, asked, card, answer.", line=1)
    for title in games:
        source = context.source if len(games) == 1 else f"{context.source or ''} [{title}]".strip()
        yield from sheet.split_rows(sheets[title], replace(context, source=source), notes)


def _sheets(data: bytes) -> dict[str, list[sheet.Row]]:
    import openpyxl

    try:
        if len(data) > limits.GAME_LENGTH or _unpacked_size(data) > limits.GAME_LENGTH:
            raise LogError(f"the workbook is over the limit of {limits.GAME_LENGTH:,} bytes, once unpacked.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and other things not read here.
            sheets = {}
            for page in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                page.reset_dimensions()
                rows = enumerate(islice(page.iter_rows(values_only=True), _MOST_ROWS), 1)
                sheets[page.title] = [(line, list(map(_text, row[:_MOST_COLUMNS]))) for line, row in rows if any(row)]
            return sheets
    except LogError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes.
        raise LogError(f"this is a zip file, but not a workbook that can be read ({error}).") from None


def _unpacked_size(data: bytes) -> int:
    return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
