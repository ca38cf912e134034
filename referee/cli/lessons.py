"""What the commands that teach share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.common import say, show
from referee.display.lessons import lesson_lines, numbers_lines
from referee.families import family_of
from referee.family.advice import caveat

if TYPE_CHECKING:
    from referee.family.lesson import Lesson
    from referee.model.game import Game

Numbers = Annotated[bool, typer.Option("--numbers", help="Give the chances, the bits and the books lost.")]


def print_lesson(
    lesson: Lesson, reader: str | None, *, numbers: bool, label: str | None = None, indent: int = 0
) -> None:
    if numbers:
        show(numbers_lines(lesson, label=label, indent=indent))
    else:
        show(lesson_lines(lesson, reader, label=label, indent=indent))


def print_caveat(game: Game) -> None:
    """The note that goes with the coach's figures."""
    fitted = family_of(game).coaching(game).is_fitted(game)
    say(caveat(game, fitted), style="dim" if fitted else "yellow")
