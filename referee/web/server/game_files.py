"""A game that is not open: its result, or its table, from its file."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from referee.errors import LogError
from referee.formats.reading import read
from referee.live.table import Table
from referee.model.log import Log
from referee.model.validator import Validator
from referee.verdict.accounts import audit_as_played
from referee.web.server.log_files import Stamp, examine, stamp_of
from referee.web.server.tally import GameResult, no_result, result_of


def reopened(path: Path, validators: Sequence[Validator]) -> Table:
    return Table.open(path, public=True, cite_moves=True, validators=_named_by(examine(path).start, validators))


def _named_by(log: Log | None, validators: Sequence[Validator]) -> list[Validator]:
    """Those of the server's rules under which the game was begun. A new rule must fine nobody for an old game."""
    named = (log.header.validators if log is not None else None) or ()
    return [validator for validator in validators if validator.kind in named]


def result_in(path: Path | None, game: int, validators: Sequence[Validator]) -> GameResult:
    """It blocks, unless the file is as it was when it was last judged."""
    if path is None:
        return no_result(game, "Its file is missing or damaged")
    return _judged(path, game, tuple(validators), stamp_of(path))


@lru_cache(maxsize=2000)
def _judged(path: Path, game: int, validators: tuple[Validator, ...], _stamp: Stamp) -> GameResult:
    try:
        log = read(path)
    except LogError:
        return no_result(game, "Its file cannot be read")
    return result_of(game, log, audit_as_played(log, _named_by(log, validators)))
