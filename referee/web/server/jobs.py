"""What the pool's processes do. Each job is a plain function of a log."""

from collections.abc import Sequence
from typing import Any

from referee.english import capitalised
from referee.errors import LogError
from referee.families import family_of
from referee.family.advice import caveat, deed, ideas
from referee.family.lesson import Lesson
from referee.family.sight import Sight
from referee.formats.reading import Options, parse
from referee.formats.writing import dumps
from referee.model.game import Game
from referee.model.log import Log
from referee.model.validator import Validator
from referee.study.lessons import coach
from referee.study.simulation import simulate
from referee.verdict.audit import audit
from referee.verdict.mending.mend import mend
from referee.verdict.report import Report
from referee.web.learn.page import own_game_page
from referee.web.page_words import reword_for_checking
from referee.web.review import review_page
from referee.web.server.messages import Hint, MendedLog
from referee.web.verdict_data import verdict_data


def report_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> Report:
    return audit(parse(text, **supplied), validators=validators)


def verdict_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> dict[str, Any]:
    try:
        log = parse(text, **supplied)
    except LogError as error:
        reword_for_checking(error)
        raise
    verdict = verdict_data(audit(log, validators=validators), log, checking=True)
    return verdict | {"has_play": family_of(log.game).has_play}


def mend_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> MendedLog:
    mended = mend(parse(text, **supplied), validators=validators)
    return MendedLog(mended.slips, None if mended.log is None else dumps(mended.log, "text"))


def review_of_text(text: bytes, supplied: Options, validators: Sequence[Validator]) -> str:
    return review_page(parse(text, **supplied).under(validators))


def review_of(log: Log, seat: int | None, *, outline: bool = False) -> str:
    """Nobody at a table sees its file. The page links by line, so each move is put on the line of its own number."""
    by_move = Log(log.header, log.events, lines=range(1, len(log.events) + 1)).under(log.game.validators)
    player = None if seat is None else log.players[seat]
    return review_page(by_move.cited_by_move(), player=player, outline=outline)


def outline_of(log: Log, seat: int | None) -> str:
    return review_of(log, seat, outline=True)


def puzzles_of_text(text: bytes, supplied: Options) -> str:
    return own_game_page(parse(text, **supplied), None)


def puzzles_of(log: Log, seat: int | None) -> str:
    return own_game_page(log, None if seat is None else log.players[seat])


def warm_up() -> None:
    """A new process takes longer to load its libraries than to make an outline. A tiny game has it load them all."""
    outline_of(simulate("authors", 3, seed=0, moves=3, hands=True).log, 0)


def _lessons_of(log: Log, player: str, move: int) -> list[Lesson]:
    """What the coach makes of one move, from that player's seat."""
    teacher = family_of(log.game).teacher(log, Sight(log.game.seats[player]), 0)
    for entry in log.entries:
        if entry.move == move:
            return teacher.teach(entry)
        teacher.pass_over(entry)
    return []


def lesson_for(log: Log, player: str, move: int) -> list[str]:
    return [line for lesson in _lessons_of(log, player, move) for line in lesson.plain_for(player)]


def lesson_in_numbers(log: Log, player: str, move: int) -> list[str]:
    lines = [line for lesson in _lessons_of(log, player, move) for line in lesson.text.splitlines()]
    return [*lines, *_caveat(log.game)]


def hints_for(log: Log, player: str) -> list[Hint]:
    return [Hint(move.plain, move) for move in ideas(coach(log, player=player), log.game)]


def hints_in_numbers(log: Log, player: str) -> list[str]:
    moves = ideas(coach(log, player=player), log.game)
    return [*(f"{capitalised(deed(move, log.game))}. {move.numbers}" for move in moves), *_caveat(log.game)]


def _caveat(game: Game) -> list[str]:
    """That goes with a coach's figures, in a game that has one."""
    family = family_of(game)
    return [caveat(game, family.coaching(game).is_fitted(game))] if family.dealing().has_coach else []
