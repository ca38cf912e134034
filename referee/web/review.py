"""The review page: one HTML file that steps through a game, and works offline."""

import re
from base64 import b64encode
from collections.abc import Callable
from importlib.resources import files

import jinja2

from referee.model.log import Log
from referee.web.page_data import page_data

_STYLES = "components/base.css", "page/page.css"
_IMPORT = re.compile(r'from "(?:\.\./([\w/]+\.js)|\./(\w+\.js))";')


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
    environment = jinja2.Environment(autoescape=True, keep_trailing_newline=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_read("page/page.html")).render(
        data=page_data(log, seed, progress or (lambda done, total: None), player, jobs),
        style="\n".join(map(_read, _STYLES)),
        modules={"imports": _modules("page/main.js", {})},
    )


def _read(path: str) -> str:
    return files("referee.web").joinpath(path).read_text("utf-8")


def _modules(path: str, found: dict[str, str]) -> dict[str, str]:
    """A module and all that it imports, as an import map of data URLs. Those have no folder, so paths become names."""

    def named(imported: re.Match[str]) -> str:
        name = imported[1] or f"{path.partition('/')[0]}/{imported[2]}"
        _modules(name, found)
        return f'from "{name}";'

    if path not in found:
        found[path] = ""
        found[path] = f"data:text/javascript;base64,{b64encode(_IMPORT.sub(named, _read(path)).encode()).decode()}"
    return found
