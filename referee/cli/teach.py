"""`referee teach`: the lessons of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from referee import progress_line
from referee.cli import common
from referee.cli.common import emit, say
from referee.cli.lessons import Numbers, print_lesson
from referee.cli.summary import print_most_revealing, print_summaries, print_totals
from referee.english import listed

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
    numbers: Numbers = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Show each player's costliest moves, what each gave away, and what would have been better."""
    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    viewer = viewer and log.game.player(viewer)
    in_full = everything or not as_json
    lessons = work_out(log, viewer, seed, hindsight=hindsight, others=in_full and not mistakes)
    shown = [lesson for lesson in lessons if (in_full or lesson.set is None) and (lesson.is_mistake or not mistakes)]
    if as_json:
        emit([lesson.to_dict() for lesson in shown])
        return
    if not lessons:
        say("There is nothing to teach: no ask or exchange was seen. For face-down cards, add --as or --hindsight.")
        return
    taught, one_by_one = [viewer] if viewer else log.players, everything or mistakes or len(lessons) <= _SHORT_GAME
    if not mistakes:
        print_summaries(log, lessons, taught, numbers=numbers)
    if one_by_one:
        for lesson in shown:
            print_lesson(lesson, viewer, numbers=numbers)
        say("" if shown else "No move that could be judged was a mistake.")
    else:
        print_most_revealing(lessons, viewer, numbers=numbers)
    if numbers:
        print_totals(log, lessons, taught)
    more = {
        f"--all for all {len(lessons)} moves": not one_by_one,
        "--as NAME for one player": not (one_by_one or viewer),
        "--numbers for the figures": not numbers,
    }
    if options := [option for option, applies in more.items() if applies]:
        say(f"Add {listed(options, 'or')}.", style="dim")


def work_out(log: Log, viewer: str | None, seed: int, *, hindsight: bool = False, others: bool = False) -> list[Lesson]:
    """The lessons, those of the claims too, counted for the progress line."""
    from referee.study.lessons import lessons_by_entry

    by_entry = lessons_by_entry(log, viewer, seed, hindsight=hindsight, others=others)
    tracked = progress_line.counting(by_entry, "Working out each move", len(log.entries))
    return [lesson for some in tracked for lesson in some]
