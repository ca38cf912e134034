"""The review page: one HTML file that steps through a game, and works offline."""

from collections.abc import Callable
from importlib.resources import files

import jinja2

from referee.model.log import Log
from referee.web.page_data import page_data


def review_page(log: Log, seed: int = 0, progress: Callable[[int, int], None] | None = None) -> str:
    """The page for a game. `progress` is told how many of how many positions are done."""
    folder = files("referee.web")
    template, style, script = (folder.joinpath(f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    environment = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    data = page_data(log, seed, progress or (lambda done, total: None))
    return environment.from_string(template).render(data=data, style=style, script=script)
