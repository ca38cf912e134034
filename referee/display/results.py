"""What `str()` and a notebook show of each result.

The text is what the command writes to standard output. A notebook has room for more: what led up to a position, and
the notes that the command writes to standard error.
"""

from referee.display import html, terminal
from referee.display.layout import Blocks, Line
from referee.display.ledger import ledger_lines
from referee.display.lessons import lesson_lines
from referee.display.logs import heading, log_lines
from referee.display.odds import odds_lines
from referee.display.puzzles import question_lines
from referee.display.reports import report_lines
from referee.display.screening import screening_lines
from referee.display.season import season_lines
from referee.display.tables import LAST_MOVES, move_lines, score_lines, seen_lines
from referee.display.views import turn_lines
from referee.family.knowledge import Knowledge
from referee.family.lesson import Lesson
from referee.family.puzzle import Puzzle
from referee.formats.writing import dumps
from referee.live.table import Table
from referee.live.view import View
from referee.model.cards import STANDARD
from referee.model.log import Log
from referee.study.season import Season
from referee.verdict.accounts import Ledger
from referee.verdict.report import Report
from referee.verdict.screen import Screening


def text_of(result: object) -> str:
    if isinstance(result, Log):
        return dumps(result, "text").removesuffix("\n")
    return terminal.as_text(_printed(result))


def html_of(result: object) -> str:
    return html.as_html(_in_a_notebook(result), _card_titles(result))


def _printed(result: object) -> Blocks:
    if isinstance(result, Ledger | Season | Screening):
        # A program has no exit code to tell it that the totals leave a game out.
        for error in result.errors:
            yield from (Line(f"error: {line}", style="red") for line in error.split("\n"))
    match result:
        case Report():
            yield from report_lines(result)
        case Lesson():
            yield from lesson_lines(result)
        case Knowledge():
            yield from odds_lines(result)
        case Puzzle():
            yield from question_lines(result)
        case View():
            yield from turn_lines(result.card_rows(), result.cue)
        case Table():
            yield from score_lines(result)
        case Ledger():
            yield from ledger_lines(result)
        case Season():
            yield from season_lines(result)
        case Screening():
            yield from screening_lines(result)
        case _:
            raise TypeError(f"a {type(result).__name__} has no layout")


def _in_a_notebook(result: object) -> Blocks:
    match result:
        case Log():
            yield from log_lines(result)
        case Table():
            yield from (Line(notice, style="yellow") for notice in result.notices)
            yield heading(result.log)
            yield from move_lines(result, LAST_MOVES)
            yield Line()
            yield from _printed(result)
        case View():
            yield heading(result.log)
            yield from seen_lines(result)
            yield Line()
            yield from _printed(result)
        case Ledger() | Season():
            yield from (Line(note, style="yellow") for note in result.notes)
            yield from _printed(result)
        case _:
            yield from _printed(result)


def _card_titles(result: object) -> tuple[str, ...]:
    """The cards of a themed deck that the result may name."""
    match result:
        case Log() | Knowledge():
            return result.game.deck.titles
        case Table() | View():
            return result.log.game.deck.titles
        case Report():
            return result._origin.titles
        case Lesson():
            return _titles_in(result)
        case _:
            return ()


def _titles_in(lesson: Lesson) -> tuple[str, ...]:
    """A lesson has no deck, but its fields have the cards that it speaks of."""
    facts = *lesson.learned, *lesson.gave_away
    names = lesson.wanted, lesson.coach and lesson.coach.wanted, *(fact.card for fact in facts)
    ranks = {fact.rank for fact in facts}
    return tuple(name for name in names if name and name not in ranks and name not in STANDARD.places)
