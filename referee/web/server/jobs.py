"""What the pool's processes do. Each job is a plain function of a log."""

from collections.abc import Sequence
from typing import Any

from referee.events import Ask
from referee.families import family_of
from referee.family.advice import ideas
from referee.family.sight import Sight
from referee.formats.reading import Options, parse
from referee.formats.writing import dumps
from referee.model.log import Log
from referee.model.validator import Validator
from referee.study.lessons import coach
from referee.verdict.audit import audit
from referee.verdict.mending.mend import mend
from referee.verdict.report import Report
from referee.web.review import review_page
from referee.web.server.messages import Hint, MendedLog
from referee.web.verdict_data import verdict_data


def report_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> Report:
    return audit(parse(text, **supplied), validators=validators)


def verdict_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> dict[str, Any]:
    log = parse(text, **supplied)
    return verdict_data(audit(log, validators=validators), log) | {"has_play": family_of(log.game).has_play}


def mend_of(text: bytes, supplied: Options, validators: Sequence[Validator]) -> MendedLog:
    mended = mend(parse(text, **supplied), validators=validators)
    return MendedLog(mended.slips, None if mended.log is None else dumps(mended.log, "text"))


def review_of_text(text: bytes, supplied: Options, validators: Sequence[Validator]) -> str:
    return review_page(parse(text, **supplied).under(validators))


def review_of(log: Log, player: str | None) -> str:
    """Nobody at a table sees its file. The page links by line, so each move is put on the line of its own number."""
    by_move = Log(log.header, log.events, lines=range(1, len(log.events) + 1)).under(log.game.validators)
    return review_page(by_move.cited_by_move(), player=player)


def lesson_for(log: Log, player: str) -> list[str]:
    """What the coach says of the player's last ask, from that seat."""
    asks = [at for at, (event, _, _) in enumerate(log.entries) if isinstance(event, Ask) and event.player == player]
    if not asks:
        return []
    teacher = family_of(log.game).teacher(log, Sight(log.game.seats[player]), 0)
    for entry in log.entries[: asks[-1]]:
        teacher.pass_over(entry)
    return [line for lesson in teacher.teach(log.entries[asks[-1]]) for line in lesson.plain_for(player)]


def hints_for(log: Log, player: str) -> list[Hint]:
    return [Hint(move.plain, move) for move in ideas(coach(log, player=player), log.game)]
