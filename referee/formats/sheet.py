"""Tables: a row for each ask, under columns such as asker, asked, card and answer.

Rows above the column names hold the header. This module cuts a table into games, and `sheet_rows` reads each row.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from referee import limits
from referee.errors import LogError
from referee.formats.draft import Context, Draft, Pending
from referee.formats.pasted import unfenced, unwrapped
from referee.formats.sentences import AN_AMENDMENT
from referee.formats.sheet_columns import Row, checked_columns, delimiter_in, is_column_row, meanings
from referee.formats.sheet_rows import RowReader, as_sentence, check_values, is_amendment, is_comment
from referee.formats.typed_header import KEYS, header_line, take_header_line
from referee.model.log import Log
from referee.user_text import quoted

_GUARD = re.compile(r"'(?='*[=+\-@])")
"""The apostrophe that stops a spreadsheet from taking a cell for a formula."""
_RULER = re.compile(r"[|+][-:=|+ ]*-[-:=|+ ]*|:?-[-: ]*\|[-:| ]*")
"""The line under the column names of a Markdown table."""


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    lines = iter(lines)
    head = list(islice(lines, limits.LOOK_AHEAD))
    names, delimiter = next((line, mark) for line in head if (mark := delimiter_in(unwrapped(line))))
    # Unless the whole table is a quotation, a `>` is part of its cell.
    lines = map(unfenced if unwrapped(names) == names else unwrapped, chain(head, lines))
    return split_rows(_rows(lines, delimiter), context)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    texts = (_as_csv(line, delimiter) + "\n" for line in lines)
    reader, line = csv.reader(texts, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            yield Row(line, cells, [part for cell in cells if "\n" in cell for part in cell.split("\n")])
            line = reader.line_num + 1
    except csv.Error:
        cause = f"this row is over the limit of {limits.LINE_LENGTH:,} characters. Is a quote left open?"
        raise LogError(cause, line=line) from None


def _as_csv(line: str, delimiter: str) -> str:
    """A sentence that was pasted from a report is one cell. Its commas have spaces after them, and a table's do not."""
    if _RULER.fullmatch(line[:2000].strip()):
        return ""
    if AN_AMENDMENT.match(line.lstrip(" ")) and line.count(delimiter) == line.count(f"{delimiter} "):
        return '"' + line.strip().replace('"', '""') + '"'
    return line


def split_rows(rows: Iterable[Row], context: Context, notes: Sequence[str] = ()) -> Iterator[Pending]:
    """A new game starts at a new header, or where the `game id` column changes."""
    above: list[Row] = []
    columns: Row | None = None
    body: list[Row] = []
    for untrimmed in rows:
        if not (row := _trimmed(untrimmed)):
            continue
        if columns and (_header_pair(row.cells) or ("",))[0] in ("game", "players", "format"):
            yield partial(read, above, columns, body, context, notes)
            above, columns, body = [], None, []
        if columns is None and is_column_row(row.cells):
            unnamed = [""] * (min(len(untrimmed.cells), limits.COLUMNS) - len(row.cells))
            columns, ids = row._replace(cells=row.cells + unnamed), _GameIds(row)
        elif columns is None:
            above.append(row)
        else:
            if ids.starts_a_game(row):
                yield partial(read, above, columns, body, context, notes)
                body = []
            body.append(row)
        if max(len(body), len(above)) > limits.EVENTS:
            raise LogError(f"the game is over the limit of {limits.EVENTS:,} events.", line=row.line)
    if columns is None:
        line = above[0].line if above else 1
        raise LogError("no row names the columns. Add one: asker, asked, card, answer.", line=line)
    yield partial(read, above, columns, body, context, notes)


def _trimmed(row: Row) -> Row | None:
    """The row up to its last cell that holds anything, if one does."""
    if sum(map(len, row.cells)) > limits.LINE_LENGTH:
        raise LogError(f"this line is over the limit of {limits.LINE_LENGTH:,} characters.", line=row.line)
    cells = [cell[1:] if _GUARD.match(cell) else cell for cell in map(str.strip, row.cells)]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > limits.COLUMNS:
        raise LogError(f"this row is over the limit of {limits.COLUMNS} columns.", line=row.line)
    return row._replace(cells=cells) if cells else None


class _GameIds:
    """Follows the `game id` column, if there is one. A row without an id belongs to the game above it."""

    def __init__(self, columns: Row) -> None:
        self._columns = meanings(columns.cells)
        self._seen: set[str] = set()
        self._current: str | None = None

    def of(self, row: Row) -> str | None:
        """The row's id, or None if it is no row of play."""
        if "game id" not in self._columns or is_comment(row.cells) or is_column_row(row.cells):
            return None
        if is_amendment(row.cells):
            return None
        return dict(zip(self._columns, row.cells, strict=False)).get("game id", "")

    def starts_a_game(self, row: Row) -> bool:
        found, first = self.of(row), self._current is None
        if found is None or found == self._current or not (found or first):
            return False
        if found in self._seen:
            raise LogError(f"the rows of game {quoted(found)} are not together. Sort them by game.", line=row.line)
        self._current = found
        self._seen.add(found)
        return not first


def _header_pair(cells: Sequence[str]) -> tuple[str, str] | None:
    """`game: authors`, in one cell or spread over several."""
    first, *rest = filter(None, cells)
    first = unwrapped(first).lstrip("# ")
    if pair := header_line(first):
        return pair[0], ", ".join(filter(None, [pair[1], *rest]))
    pair = header_line(f"{first}: {', '.join(rest)}")
    return pair if pair and rest and pair[0] in KEYS else None


def read(above: Sequence[Row], columns: Row, body: Sequence[Row], context: Context, notes: Sequence[str] = ()) -> Log:
    rows = [*above, columns, *body]
    draft = Draft(context, rows[0].line, usually_kept="by-hand")
    draft.notes += notes
    draft.note_encoding(cell for row in rows for cell in row.cells)
    titles = []
    for line, cells, _ in above:
        with draft.faults.at(line):
            if pair := _header_pair(cells):
                check_values(cells)
                take_header_line(draft, *pair, line)
            elif not (is_comment(cells) or cells[0].startswith("sep=")):
                titles.append((line, cells))
    with draft.faults.at(columns.line):
        names = checked_columns(columns, draft)
        game_id = next(filter(None, map(_GameIds(columns).of, body)), None)
        if game_id and str(draft.header.setdefault("id", game_id)) != game_id:
            draft.note("the header has its own id, so the game ids only tell the games apart.", columns.line)
    draft.faults.raise_any()
    if draft.lacks:
        draft.play = [as_sentence(names, row.cells) for row in body[: limits.LOOK_AHEAD]]
    reader = RowReader(draft, names)
    for line, cells in titles:
        if reader.holds_play(cells):
            draft.faults.add(LogError("this move stands above the names of the columns. Put it below them."), line)
        draft.pass_over("taken for a title, and ignored.", line)
    for row in rows:
        with draft.faults.at(row.line):
            if row.quoted_lines:
                reader.check_quotes(row)
            if row.line > columns.line:
                reader.read(row)
    return draft.finish()
