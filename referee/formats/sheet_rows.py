"""One row of a table to its events. Every cell becomes part of one, or is a comment, a note or an error."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Book, Counts, Deal, Draw, Event, Gap, Outcome
from referee.formats.draft import Draft
from referee.formats.grammar.situation import Situation
from referee.formats.move_numbers import MoveNumbers
from referee.formats.pasted import unmarked
from referee.formats.sentences import A_MOVE, AN_AMENDMENT, DOUBTFUL_COMMENT, Sentences, without_comment
from referee.formats.sheet_columns import PASSED_OVER, Row, is_column_row, meanings
from referee.model.luck import is_lucky
from referee.model.vague import rank_asked
from referee.user_text import folded, hint, quoted

NO_VALUE = "#NO-VALUE!"
"""Stands for a formula that was saved without its value."""

_ERROR_VALUE = re.compile(r"#[^\sa-z]{2,20}")  # Such as #REF! and #N/A, in any language.
_NUMBER = re.compile(r"(?i:move |turn )?[^\w]{0,2}\d[\d .,:/)-]*[a-z]?|#[^\sa-z]*")
_WHOLE_NUMBER = re.compile(r"(?i:move |turn )?[#(]?(\d{1,6})(?:[.):]|[.,]0+)?")
_VERBS = {"deal": "was dealt", "hand": "now holds"} | {
    verb: verb + "s" for verb in ("book", "draw", "reveal", "give", "skip", "claim")
}
"""What the `event` column may hold besides `ask`, each with the verb of the typed notation that reads its cells."""


def is_comment(cells: Sequence[str]) -> bool:
    """Whether the row starts with a `#` that is no move's number, and no error value beside other cells."""
    first = cells[0]
    return first.startswith("#") and not ((len(cells) > 1 or first.endswith("!")) and _NUMBER.fullmatch(first))


def is_amendment(cells: Sequence[str]) -> bool:
    """Whether the row is just a correction, a confirm or a ruling. It is added at the end, under whatever is first."""
    return len(cells) == 1 and bool(AN_AMENDMENT.match(cells[0]))


def check_values(cells: Iterable[str]) -> None:
    if NO_VALUE in cells:
        raise LogError("a formula in this row has no saved value. Open the workbook in a spreadsheet, and save it.")


def as_sentence(columns: Sequence[str | None], cells: Sequence[str]) -> str:
    """Roughly what a row says, before it is known what the game is."""
    row = defaultdict(str, zip(columns, cells, strict=False))
    return f"{row['asker']} asks {row['asked']} for {row['card']}: {row['answer']}" if row["asker"] else row["other"]


def _move_number(filled: Iterable[tuple[str | None, str]]) -> int | None:
    """The row's own number, from the first of its cells that has one."""
    matches = [_WHOLE_NUMBER.fullmatch(cell) for column, cell in filled if column == "number"]
    numbers = [int(match[1]) for match in matches if match]
    return numbers[0] if numbers else None


class RowReader:
    def __init__(self, draft: Draft, columns: Sequence[str | None]) -> None:
        self.draft, self.game, self.columns = draft, draft.game, columns
        self.sentences = Sentences(draft.game)
        self.line = draft.first_line
        self._numbers = MoveNumbers(draft)

    def check_quotes(self, row: Row) -> None:
        """A cell may hold several lines of text, but a quote left open swallows rows in the same way."""
        for line in row.quoted_lines:
            if self.holds_play(re.split("[,;\t|]", line)[: limits.COLUMNS]):
                raise LogError(
                    f"a quote opens in this row and takes in {quoted(line)}. "
                    "Close it, or if it is a ditto mark, write out what it stands for."
                )
        self.draft.note("a quote carries a cell past the end of the line. Check that it should.", row.line)

    def holds_play(self, cells: Iterable[str]) -> bool:
        """Whether the cells name a player and a card, or one is a sentence that no title or comment would be."""
        cells = [cell.strip() for cell in cells]
        for cell in cells:
            with suppress(LogError):
                if not isinstance(self.sentences.spell(self.sentences.read(cell, [])), Gap | Counts | Outcome):
                    return True
        return any(map(self.game.find_player, cells)) and any(map(self.game.deck.names.find, cells))

    def read(self, row: Row) -> None:
        self.line, cells = row.line, [unmarked(cell).strip() for cell in row.cells]
        if is_comment(cells) and not self.game.find_player(cells[0]):
            if len(cells) > 1 or DOUBTFUL_COMMENT.match(cells[0]):
                self._pass_over("taken for a comment, since it starts with #.")
        elif is_column_row(cells):
            if meanings(cells + [""] * (len(self.columns) - len(cells))) != self.columns:
                raise LogError("this row names other columns than the table has. Start a new game with its header.")
            if "game id" not in self.columns:
                self._note("the columns are named again, and the same game is taken to go on.")
        elif is_amendment(cells):
            self._sentence(cells[0])
        else:
            self._read_cells(cells)

    def _read_cells(self, cells: Sequence[str]) -> None:
        if len(cells) > len(self.columns):
            raise LogError(
                f"this row has more cells than there are columns: {quoted(cells[-1])} is under no name. "
                "Name its column, or put a cell that holds a comma in quotes."
            )
        filled = [(column, cell) for column, cell in zip(self.columns, cells, strict=False) if cell]
        check_values(cell for column, cell in filled if column not in PASSED_OVER)
        row = {column: cell for column, cell in filled if column and column not in (*PASSED_OVER, "game id")}
        if row:
            self._numbers.take(_move_number(filled), self.line)
        if row and all(map(self.sentences.is_gap, row.values())):
            self._add(Gap())
            return
        for column, cell in filled:
            if not row and self.sentences.is_gap(cell):
                self._pass_over(
                    'this may be a gap, but is in no column of play, and was ignored. Put it under "asker".'
                )
            elif column == "number" and not _NUMBER.fullmatch(cell) and not row:
                self._sentence(cell)
            elif column == "number" and not _NUMBER.fullmatch(cell):
                self._note("text that stands under the move numbers, or under no column's name, was ignored.")
            elif column == "comment" and not row and A_MOVE.search(cell):
                self._pass_over("this reads like a move, but stands among the comments, and was ignored.")
            elif not row and _ERROR_VALUE.fullmatch(cell) and not cell[1:].isdigit():
                self._pass_over("this row has nothing but an error value, or a formula without a value.")
        for column, cell in row.items():
            is_a_name = cell in self.game.deck.places or cell in self.game.seats
            if column != "other" and cell.endswith(("..", "…")) and not is_a_name:
                raise LogError(
                    f"the dots in {quoted(cell)} could stand for missing play. "
                    "Give them a row of their own, or remove them."
                )
        if row:
            self._read_play(row)

    def _read_play(self, row: dict[str, str]) -> None:
        player, kind, own = row.get("asker", ""), folded(row.get("event", "ask")), len(self.draft.events)
        if kind != "ask":
            self._other_kind(kind, row)
        elif row.keys() & {"asked", "card", "answer", "event"}:
            self._add(self._ask(row))
        elif player and not self.game.find_player(player) and (" " in player or folded(player) == "end"):
            self._sentence(player)
        elif row.keys() == {"asker"}:
            raise LogError(f"this row has only {quoted(player)}. Fill in the ask, or remove the row.")
        elif player and row.keys() == {"asker", "other"} and folded(player) not in folded(row["other"]):
            self._note(f"the sentence does not name {quoted(player)}, so that cell was ignored.")
        drew, book = (self._unless_no(row.get(key, "")) for key in ("drew", "book"))
        if drew or book:
            self._draw_and_book(self._player(player), drew, book, own)
        if "other" in row:
            self._sentence(row["other"])

    def _unless_no(self, cell: str) -> str:
        return "" if not cell or self.sentences.says("<no> | <fishing>", cell) else cell

    def _player(self, cell: str) -> str:
        player, short, _ = self.sentences.named(cell)
        assert player
        if short:
            self.draft.short_names[short] = player
        return player

    def _ask(self, row: dict[str, str]) -> Ask:
        game = self.game
        if "asker" in row and "asked" not in row and len(game.players) == 2:
            row["asked"] = game.players[game.seats[self._player(row["asker"])] - 1]
        if missing := [name for name in ("asker", "asked", "card", "answer") if name not in row]:
            raise LogError(
                f"this row's {listed(map(quoted, missing))} {'is' if len(missing) == 1 else 'are'} empty. "
                "Fill in the whole ask."
            )
        wanted = self.sentences.spell.wanted(row["card"])
        return Ask(
            self._player(row["asker"]), self._player(row["asked"]), wanted, self.sentences.answer(row["answer"], wanted)
        )

    def _other_kind(self, kind: str, row: dict[str, str]) -> None:
        if kind not in _VERBS:
            fix = f'{hint(kind, ["ask", *_VERBS])} Others go in a column "other".'
            raise LogError(f"the event column cannot hold {quoted(kind)}. {fix}")
        words = [row.get("card"), row.get("asked") and f"to {row['asked']}"]
        if "answer" in row and kind == "claim":
            words = [f"{row.get('card', '')}: {row['answer']}", words[1]]
        elif "answer" in row:
            self._note("only an ask or a claim has an answer, so that cell was ignored.")
        self._add(self._deed(self._player(row.get("asker", "")), kind, " ".join(filter(None, words))))

    def _draw_and_book(self, player: str, drew: str, book: str, own: int) -> None:
        """The events of the `drew` and `book` columns. The row's own start at index `own`."""
        events: list[Event] = []
        if drew:
            events.append(Draw(player) if self.sentences.says("<yes>", drew) else self._deed(player, "draw", drew))
        if book:
            gains = {self._rank_gained(event) for event in (*self.draft.events[own:], *events)} - {""}
            is_ticked = self.sentences.says("<yes>", book)
            if is_ticked and (len(gains) != 1 or None in gains):
                raise LogError("this row does not show which rank was booked. Write the rank under book.")
            events.append(self._deed(player, "book", str(gains.pop()) if is_ticked else book))
            if any(self._rank_gained(ask) == self._rank_gained(events[-1]) for ask in self.draft.events[own:]):
                events.reverse()  # The ask made the book, and then an empty hand drew.
        for event in events:
            self._add(event)

    def _rank_gained(self, event: Event) -> str | None:
        """The rank that an event brings to its player: empty if it brings none, and None if it is not known."""
        match event:
            case Ask() if event.got:
                return rank_asked(event.wanted, self.game.deck)
            case Draw(card=card):
                return card and self.game.deck.rank_of(card)
            case Book():
                return event.rank
        return ""

    def _deed(self, player: str, kind: str, cells: str) -> Event:
        event = self.sentences.spell(self.sentences.read(f"{player} {_VERBS[kind]} {cells}".strip(), []))
        last = self.draft.events[-1] if self.draft.events else None
        if isinstance(event, Draw) and not event.shown and isinstance(last, Ask) and is_lucky(event, last, self.game):
            self._note('the card drawn is the one asked for, and is taken as shown. If not, write it under "other".')
            return replace(event, shown=True)
        return event

    def _sentence(self, cell: str) -> None:
        before_play = all(isinstance(event, Deal) for event in self.draft.events[-limits.PLAYERS :])
        text = self.sentences.unnumbered(without_comment(cell))[1]
        if text:
            with self.draft.ignoring_keys(self.line) as ignored:
                reading = self.sentences.reading(text, Situation(self.game, before_play=before_play), ignored)
            self._add(self.sentences.one_event(reading))
            self.draft.short_names.update(reading.short_names)
        elif DOUBTFUL_COMMENT.match(cell):
            raise LogError(f"{quoted(cell)} stands where a sentence belongs. Write the move, or empty the cell.")

    def _add(self, event: Event) -> None:
        self.draft.add(self.sentences.spell(event), self.line)
        self._numbers.follow(event)

    def _pass_over(self, clause: str) -> None:
        self.draft.pass_over(clause, self.line)

    def _note(self, clause: str) -> None:
        self.draft.note(clause, self.line)
