"""Filling in the page."""

from importlib.resources import files

import jinja2

from referee.english import counted
from referee.study import progress_words
from referee.study.season import Season
from referee.verdict import screen_words
from referee.verdict.archive import game_title
from referee.verdict.words import settling
from referee.web.page_words import for_a_page
from referee.web.season import chart
from referee.web.whole_page import Page

_STYLES = "components/base.css", "season/season.css"


def season_page(season: Season, title: str = "The season") -> Page:
    """The page that `referee season -o` writes, with a chart for each player."""
    web = files("referee.web")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    html = environment.from_string(web.joinpath("season/season.html").read_text("utf-8")).render(
        title=title,
        style="\n".join(web.joinpath(path).read_text("utf-8") for path in _STYLES),
        season=season,
        settling=settling(season.ledger.settlement),
        counted=counted,
        for_a_page=for_a_page,
        words=screen_words,
        progress_words=progress_words,
        game_title=game_title,
        chart=chart,
    )
    return Page(html)
