"""Filling in the worksheet."""

from collections.abc import Iterable
from importlib.resources import files
from itertools import islice
from string import ascii_uppercase

import jinja2

from referee import limits
from referee.family.puzzle import Puzzle, PuzzleError
from referee.web.whole_page import Page


def worksheet(puzzles: Iterable[Puzzle], title: str = "Card puzzles") -> Page:
    """A page to print in black and white. The answers and their proofs start on a page of their own.

    >>> from itertools import islice
    >>> referee.worksheet(islice(referee.puzzles("go-fish", level=1), 4)).count("<article>")
    8
    """
    chosen = list(islice(puzzles, limits.PUZZLES + 1))
    if not 0 < len(chosen) <= limits.PUZZLES:
        raise PuzzleError(
            f"a worksheet has 1 to {limits.PUZZLES:,} puzzles. Take some from a game's with itertools.islice."
        )
    folder = files("referee.web.worksheet")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    html = environment.from_string(folder.joinpath("worksheet.html").read_text("utf-8")).render(
        title=title,
        style=folder.joinpath("worksheet.css").read_text("utf-8"),
        puzzles=chosen,
        rules=dict.fromkeys(rule for puzzle in chosen for rule in puzzle.rules),
        letters=ascii_uppercase,
    )
    return Page(html)
