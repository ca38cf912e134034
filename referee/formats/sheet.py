"""Tables: a row for each ask, under columns such as asker, asked, card and answer.

Rows above the column names hold the header. Any other event is a sentence of the typed notation, in a
column of its own or alone in its row; the columns `event`, `drew` and `book` cover the common ones.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Book, Deal, Draw, Event
from referee.formats import typed
from referee.formats.card_lists import NO, YES, answer_in
from referee.formats.draft import Context, Draft, Pending
from referee.formats.sentences import Sentences, without_comment
from referee.model.log import Log
from referee.user_text import folded, hint, nearest, quoted

Row = tuple[int, list[str]]
"""A row's line, and its cells."""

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
    "": ("", "#", "no", "move", "turn", "line", "note", "notes", "comment", "comments"),
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names}
_GUARD = re.compile(r"'(?='*[=+\-@])")
"""The apostrophe that stops a spreadsheet from taking a cell for a formula."""


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    lines = iter(lines)
    head = list(islice(lines, limits.LOOK_AHEAD))
    return split_rows(_rows(chain(head, lines), next(filter(None, map(delimiter_in, head)), ",")), context)


def delimiter_in(line: str) -> str | None:
    """What separates the cells, if the line names the columns of a table."""
    if line.startswith("# "):
        return None
    return next((mark for mark in ",;\t|" if mark in line and is_column_row(line[:2000].split(mark))), None)


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    reader, line = (
        csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=False),
        1,
    )
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LogError(f"this row cannot be read: {error}. Is a quote left open?", line=line) from None


def _cells(cells: Iterable[str]) -> list[str]:
    return [folded(cell.replace("_", " ")).strip("\"':.? ") for cell in cells]


def is_column_row(cells: Sequence[str]) -> bool:
    columns = {_COLUMNS.get(cell) for cell in _cells(cells)}
    return "asker" in columns and bool(columns & {"asked", "card", "answer", "event"})


def split_rows(rows: Iterable[Row], context: Context, notes: Sequence[str] = ()) -> Iterator[Pending]:
    """A new game starts at a new header, or where the `game id` column changes."""
    above: list[Row] = []
    columns: Row | None = None
    body: list[Row] = []
    id_column: int | None = None
    for line, cells in rows:
        cells = [cell[1:] if _GUARD.match(cell) else cell for cell in map(str.strip, cells)]
        if not any(cells):
            continue
        if columns and (_header_pair(cells) or ("",))[0] in ("game", "players", "format"):
            yield partial(read, above, columns, body, context, notes)
            above, columns, body = [], None, []
        if columns is None:
            if is_column_row(cells):
                columns = line, cells
                id_column = next((i for i, cell in enumerate(_cells(cells)) if _COLUMNS.get(cell) == "game id"), None)
            else:
                above.append((line, cells))
        elif cells != columns[1]:
            if body and id_column is not None and _cell(cells, id_column) not in ("", _cell(body[0][1], id_column)):
                yield partial(read, above, columns, body, context, notes)
                body = []
            body.append((line, cells))
        if max(len(body), len(above)) > limits.EVENTS:
            raise LogError(f"the game is over the limit of {limits.EVENTS:,} events.", line=line)
    if columns is None:
        raise LogError(
            "no row names the columns. Add one: asker, asked, card, answer.", line=above[0][0] if above else 1
        )
    yield partial(read, above, columns, body, context, notes)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _header_pair(cells: Sequence[str]) -> tuple[str, str] | None:
    """`game: authors`, in one cell or spread over several."""
    first, *rest = filter(None, cells)
    first = first.lstrip("# ")
    if pair := typed.header_line(first):
        return pair[0], ", ".join(filter(None, [pair[1], *rest]))
    pair = typed.header_line(f"{first}: {', '.join(rest)}")
    return pair if pair and rest and pair[0] in typed.KEYS else None


def read(above: Sequence[Row], columns: Row, body: Sequence[Row], context: Context, notes: Sequence[str] = ()) -> Log:
    draft = Draft(context, above[0][0] if above else columns[0])
    draft.notes += notes
    above, (columns,), body = (draft.decoded_rows(rows) for rows in (above, [columns], body))
    for line, cells in above:
        with draft.faults.at(line):
            if pair := _header_pair(cells):
                typed.take_header_line(draft, *pair, line)
            elif not cells[0].startswith(("#", "sep=")):
                draft.note("taken for a title, and ignored.", line)
    with draft.faults.at(columns[0]):
        names = _column_names(draft, columns)
        if body and "game id" in names:
            draft.header.setdefault("id", _cell(body[0][1], names.index("game id")))
    draft.faults.raise_any()
    sentences = Sentences(draft.game)
    for line, cells in body:
        with draft.faults.at(line):
            before_play = all(isinstance(event, Deal) for event in draft.events[-limits.PLAYERS :])
            for event in _events(cells, names, sentences, draft, line, before_play):
                draft.add(event, line)
    return draft.finish()


def _column_names(draft: Draft, columns: Row) -> list[str]:
    line, cells = columns
    names = [_COLUMNS.get(cell) for cell in _cells(cells)]
    for cell, name in zip(cells, names, strict=True):
        if name and names.count(name) > 1:
            raise LogError(f"two columns hold the {name}, and one is {quoted(cell)}. Rename or remove one.")
        if name is None:
            meant = nearest(cell, _COLUMNS, cutoff=0.8)
            if meant and _COLUMNS[meant] and _COLUMNS[meant] not in names:
                raise LogError(f"there is no column called {quoted(cell)}. Did you mean {quoted(meant)}?")
            draft.note(f"the column {quoted(cell)} was ignored.", line)
    if missing := [name for name in ("card", "answer") if name not in names]:
        names_for = listed(map(quoted, _NAMES[missing[0]]), "or")
        raise LogError(f"the table has no column for the {missing[0]}. Name it {names_for}.")
    return [name or "" for name in names]


def _events(
    cells: list[str], names: list[str], sentences: Sentences, draft: Draft, line: int, before_play: bool
) -> Iterator[Event]:
    def sentence(text: str) -> Event:
        with draft.ignoring_keys(line) as ignored:
            return sentences.read(without_comment(text), ignored, before_play=before_play)

    row = {name: cell for name, cell in zip(names, cells, strict=False) if name and cell and name != "game id"}
    player = row.get("asker", "")
    if cells[0].startswith("#") and not sentences.game.find_player(cells[0]) and not cells[0][1:].isdigit():
        return
    if any(cells[len(names) :]):
        raise LogError(
            "this row has more cells than there are columns. "
            f"Put {quoted(cells[len(names) - 1])} and what follows in quotes."
        )
    if row.keys() == {"asker"} and " " in player:
        yield sentence(player)
    elif (kind := folded(row.get("event", "ask"))) != "ask":
        yield sentence(
            " ".join(filter(None, [player, _verb(kind), row.get("card"), row.get("asked") and f"to {row['asked']}"]))
        )
    elif row.keys() & {"asked", "card", "answer"}:
        yield _ask(row, sentences)
    elif row.keys() == {"asker"}:
        raise LogError(f"this row has only {quoted(player)}. Fill in the ask, or remove the row.")
    if "drew" in row and folded(row["drew"]) not in NO:
        yield Draw(player) if folded(row["drew"]) in YES else sentence(f"{player} draws {row['drew']}")
    if "book" in row and folded(row["book"]) not in NO:
        yield (
            Book(player, sentences.deck.rank_of(sentences.spell.wanted(row.get("card", ""))))
            if folded(row["book"]) in YES
            else sentence(f"{player} books {row['book']}")
        )
    if "other" in row:
        yield sentence(row["other"])


_VERBS = {"deal": "was dealt", "hand": "now holds"} | {
    verb: verb + "s" for verb in ("book", "draw", "reveal", "give", "skip")
}


def _verb(kind: str) -> str:
    if kind not in _VERBS:
        raise LogError(
            f"the event column cannot hold {quoted(kind)}. "
            f'{hint(kind, ["ask", *_VERBS])} Others go in a column "other".'
        )
    return _VERBS[kind]


def _ask(row: dict[str, str], sentences: Sentences) -> Ask:
    game = sentences.game
    if "asker" in row and "asked" not in row and len(game.players) == 2:
        row["asked"] = game.players[game.seats[game.player(row["asker"])] - 1]
    if missing := [name for name in ("asker", "asked", "card", "answer") if name not in row]:
        raise LogError(
            f"this row's {listed(map(quoted, missing))} {'is' if len(missing) == 1 else 'are'} empty. "
            "Fill in the whole ask."
        )
    wanted = sentences.spell.wanted(row["card"])
    return Ask(row["asker"], row["asked"], wanted, answer_in(row["answer"], wanted, game))
