"""The review page: one HTML file that steps through a game, and works offline."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from referee.formats.writing import check_not_an_input
from referee.model.log import Log, require_log
from referee.model.validator import Validator
from referee.web.page_data import page_data
from referee.web.single_file import single_file
from referee.web.whole_page import Page


def review(
    log: Log,
    output: str | os.PathLike[str] | None = None,
    *,
    validators: Iterable[Validator] = (),
    viewer: str | None = None,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Page:
    """The page that steps through a game, with its lessons, odds and proofs. It is saved as `output`, if that is given.

    With a `viewer`, the page is that player's, and holds no other hand. A long game is shared between `jobs` processes.
    `progress` is told how many of how many positions are done.

    >>> referee.review(referee.read("examples/first.txt"), "first.html").startswith("<!doctype html>")
    True
    """
    require_log(log, "review")
    if output is not None and log.source is not None:
        check_not_an_input(Path(output), [log.source])
    page = Page(review_page(log.under(validators), seed, progress, player=viewer, jobs=jobs))
    if output is not None:
        page.save(output)
    return page


def review_page(
    log: Log,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    *,
    player: str | None = None,
    jobs: int = 1,
    outline: bool = False,
    way_back: str | None = None,
) -> str:
    """The page for a game. `progress` is told how many of how many positions are done.

    With a `player`, the page is for that seat, and holds no other hand. A long game is shared between
    `jobs` processes.

    The last two are for a page that is shown in a frame: see `page/host.js`. An `outline` is quick to make, as it has
    no odds, and no lessons but the player's own. `way_back` is the label of a button that leaves the review.
    """
    data = page_data(log, seed, progress or (lambda done, total: None), player, jobs, outline=outline)
    styles = "components/base.css", "page/page.css"
    return single_file("page/page.html", script="page/main.js", styles=styles, data=data | {"way_back": way_back})
