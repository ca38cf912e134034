"""What a review page needs to offer the puzzles of its game."""

import shlex
from pathlib import Path
from typing import Any

from referee.model.log import Log
from referee.study.course.own_game import has_puzzles


def puzzle_commands(log: Log) -> dict[str, Any] | None:
    """The commands that write the page of puzzles: for `everybody`, and for each of the `seats`.

    A review is passed around, so they name the log's file and not its folder.
    """
    if not has_puzzles(log.game):
        return None
    name = Path(log.source).name if log.source and not log.source.startswith("<") else "FILE"

    def command(*options: str) -> str:
        return shlex.join(["referee", "learn", name, *options, "-o", "puzzles.html"])

    return {"everybody": command(), "seats": [command("--as", player) for player in log.players]}
