"""The course, or one game's puzzles, as a single HTML file that works offline."""

from collections.abc import Callable

from referee.english import whose
from referee.model.log import Log
from referee.study.course.own_game import best_puzzles
from referee.study.course.steps import the_course
from referee.web.card_data import deck_data
from referee.web.learn.data import course_data, puzzle_data, step_puzzle_data
from referee.web.single_file import single_file
from referee.web.whole_page import Page

PUZZLES_A_STEP = 18
"""Several times what a learner needs to pass a step, and few enough to keep the file under 1 MB."""


def course_page(seed: int = 0, progress: Callable[[int, int], None] = lambda done, total: None) -> Page:
    """`progress` is told how many of how many steps are done."""
    steps, by_step = the_course().steps, {}
    for done, step in enumerate(steps):
        progress(done, len(steps))
        by_step[step.name] = [step_puzzle_data(step, number, seed) for number in range(PUZZLES_A_STEP)]
    return _page("learn/offline_course.js", {"course": course_data(), "puzzles": by_step})


def own_game_page(log: Log, player: str | None, seed: int = 0) -> Page:
    """A player's page holds no other hand. Without a player, it has everybody's puzzles."""
    data = {
        "title": f"Puzzles from {whose(log.game.player(player)) if player else 'the'} game",
        "deck": deck_data(log.game.deck),
        "puzzles": [puzzle_data(puzzle) for puzzle in best_puzzles(log, player, seed)],
        "words": the_course().words.to_dict(),
    }
    return _page("learn/own_game.js", data)


def _page(script: str, data: object) -> Page:
    styles = "components/base.css", "components/felt.css", "learn/learn.css"
    return Page(single_file("learn/page.jinja", script=script, styles=styles, data=data))
