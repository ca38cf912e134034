"""`referee teach`: the lessons of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import common
from referee.cli.common import emit, say
from referee.cli.lessons import print_lesson
from referee.cli.summary import print_costliest, print_lessons_caveat, print_most_revealing, print_totals
from referee.study.summary import is_mistake

if TYPE_CHECKING:
    from referee.family.lesson import Lesson
    from referee.model.log import Log

_SHORT_GAME = 8
"""So few lessons fit on a screen, and are all printed."""


def teach(
    file: common.File,
    viewer: common.Viewer = None,
    everything: Annotated[bool, typer.Option("--all", help="Go through every move.")] = False,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Go through the moves that cost something.")] = False,
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="Use every hand, to say what each player learned.")
    ] = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Show each player's costliest moves, what would have been better, and how much was luck."""
    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    viewer = viewer and log.game.player(viewer)
    in_full = everything or not as_json
    lessons = work_out(log, viewer, seed, hindsight=hindsight, others=in_full and not mistakes)
    shown = [lesson for lesson in lessons if (in_full or lesson.set is None) and (is_mistake(lesson) or not mistakes)]
    if as_json:
        emit([lesson.to_dict() for lesson in shown])
        return
    if not lessons:
        say("There is nothing to teach: no ask or exchange was seen. For face-down cards, add --as or --hindsight.")
        return
    taught, one_by_one = [viewer] if viewer else log.players, everything or mistakes or len(lessons) <= _SHORT_GAME
    if not mistakes:
        print_costliest(log, lessons, taught)
    if one_by_one:
        for lesson in shown:
            print_lesson(lesson)
        say("" if shown else "No move that could be judged was a mistake.")
    else:
        _print_digest(lessons, viewer)
    print_totals(log, lessons, taught)
    print_lessons_caveat(lessons, log.game)
    if not one_by_one:
        say(f"For all {len(lessons)} moves, add --all{'' if viewer else '; for one player, --as NAME'}.", style="dim")


def _print_digest(lessons: list[Lesson], viewer: str | None) -> None:
    if not any(lesson.grade for lesson in lessons):
        print_most_revealing([lesson for lesson in lessons if viewer in (None, lesson.player)])
    if viewer:
        print_most_revealing([lesson for lesson in lessons if lesson.player != viewer], to=viewer)


def work_out(log: Log, viewer: str | None, seed: int, *, hindsight: bool = False, others: bool = False) -> list[Lesson]:
    """The lessons, those of the claims too, with a bar to show how far it has got."""
    from referee.study.lessons import lessons_by_entry

    with common.progress_bar() as bar:
        by_entry = lessons_by_entry(log, viewer, seed, hindsight=hindsight, others=others)
        tracked = bar.track(by_entry, len(log.entries), description="Working out each move")
        return [lesson for some in tracked for lesson in some]
