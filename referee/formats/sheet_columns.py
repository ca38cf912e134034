"""The columns of a table: what each may be called, and which row names them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.english import listed
from referee.errors import LogError
from referee.formats.draft import Draft
from referee.user_text import folded, nearest, quoted


class Row(NamedTuple):
    line: int
    cells: list[str]
    quoted_lines: Sequence[str] = ()
    """The lines of any cell that a quote carries past the end of the row's first line."""


_NAMES = {
    "asker": ("asker", "player", "who", "from"),
    "asked": ("asked", "target", "to", "whom"),
    "card": ("card", "for", "rank", "asked for", "wanted", "cards"),
    "answer": ("answer", "got", "result", "response", "reply", "got it", "success", "outcome"),
    "event": ("event", "action"),
    "drew": ("drew", "draw", "drawn"),
    "book": ("book", "booked"),
    "other": ("other", "sentence"),
    "game id": ("game id", "game no", "game number"),
    "number": ("", "#", "no", "move", "turn", "line"),
    "comment": ("note", "notes", "comment", "comments"),
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names}
PASSED_OVER = ("number", "comment", None)
"""The columns that hold no part of an event. None is one of unknown meaning."""


def meanings(cells: Iterable[str]) -> list[str | None]:
    """The column that each cell would name."""
    return [_COLUMNS.get(folded(cell.replace("_", " ")).strip("\"':.?*` ")) for cell in cells]


def is_column_row(cells: Iterable[str]) -> bool:
    columns = set(meanings(cells))
    return "asker" in columns and bool(columns & {"asked", "card", "answer", "event"})


def delimiter_in(line: str) -> str | None:
    """What separates the cells, if the line names the columns of a table."""
    if line.startswith(("# ", '{"')):
        return None
    return next((mark for mark in ",;\t|" if mark in line and is_column_row(line[:2000].split(mark))), None)


def checked_columns(row: Row, draft: Draft) -> Sequence[str | None]:
    columns = meanings(row.cells)
    counts = Counter(columns)
    for cell, column in zip(row.cells, columns, strict=True):
        if column not in PASSED_OVER and counts[column] > 1:
            raise LogError(f"two columns hold the {column}, and one is {quoted(cell)}. Rename or remove one.")
        if column is None:
            meant = nearest(cell, _COLUMNS, cutoff=0.8)
            if meant and _COLUMNS[meant] not in (*PASSED_OVER, *columns):
                raise LogError(f"there is no column called {quoted(cell)}. Did you mean {quoted(meant)}?")
            draft.note(f"the column {quoted(cell)} was ignored.", row.line)
    for column in () if draft.kept == "score" else ("card", "answer"):
        if column not in columns:
            names = listed(map(quoted, _NAMES[column]), "or")
            raise LogError(f"the table has no column for the {column}. Name it {names}.")
    return columns
