"""The review page: one HTML file that steps through a game, and works offline."""

from collections.abc import Callable

from referee.model.log import Log
from referee.web.page_data import page_data
from referee.web.single_file import single_file


def review_page(
    log: Log,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    *,
    player: str | None = None,
    jobs: int = 1,
) -> str:
    """The page for a game. `progress` is told how many of how many positions are done.

    With a `player`, the page is for that seat, and holds no other hand. A long game is shared between
    `jobs` processes.
    """
    data = page_data(log, seed, progress or (lambda done, total: None), player, jobs)
    styles = "components/base.css", "page/page.css"
    return single_file("page/page.html", script="page/main.js", styles=styles, data=data)
