"""The result of a game that is not open, from its file."""

from functools import lru_cache
from pathlib import Path

from referee.errors import LogError
from referee.formats.reading import read
from referee.verdict.audit import audit
from referee.web.server.log_files import Stamp, stamp_of
from referee.web.server.tally import GameResult, no_result, result_of


def result_in(path: Path | None, game: int) -> GameResult:
    """It blocks, unless the file is as it was when it was last judged."""
    if path is None:
        return no_result(game, "Its file is missing or damaged")
    return _judged(path, game, stamp_of(path))


@lru_cache(maxsize=2000)
def _judged(path: Path, game: int, _stamp: Stamp) -> GameResult:
    try:
        log = read(path)
    except LogError:
        return no_result(game, "Its file cannot be read")
    return result_of(game, log, audit(log, public=True))
