"""The score and the last moves of a game in play, as people read them."""

from referee.display.layout import Blocks, Line, Span
from referee.display.reports import standing_lines
from referee.events import Deal
from referee.live import evening
from referee.live.table import Table
from referee.live.view import View
from referee.model.evening import Evening
from referee.model.narration import tell
from referee.verdict import words

LAST_MOVES = 12


def score_lines(table: Table) -> Blocks:
    carries = Evening.of(table.log.header).carried or table.verdict.plain.settled
    yield from standing_lines(table.verdict.plain, table.log.game.rules, evening.totals(table) if carries else None)
    yield from open_doubt_lines(table)


def open_doubt_lines(table: Table) -> Blocks:
    if lines := words.lines_in_doubt(table.verdict.plain.doubts):
        yield Line(f"Still in doubt, and so not charged: {table.log.numbering.names(lines)}.")
        yield Line('At the prompt, "doubts" asks about each, and "confirm all" says that it all happened.')


def move_lines(table: Table, last: int | None = None) -> Blocks:
    """The moves that stand, as the table saw them; or only the `last` so many."""
    for event, move, _ in table.seen[-last:] if last else table.seen:
        yield move_line(tell(event, table.log.game.deck), move)


def seen_lines(view: View) -> Blocks:
    """The last moves, as the player saw them."""
    play = [entry for entry in view.log.entries if not isinstance(entry.event, Deal)]
    for event, move, _ in play[-LAST_MOVES:]:
        yield move_line(tell(event, view.log.game.deck), move)


def move_line(told: str, move: int) -> Line:
    return Line(Span(f"Move {move}: ", "dim"), f"{told}.")
