"""`referee teach`: the lessons of a game."""

from typing import Annotated

import typer

from referee.cli import common
from referee.cli.common import emit, say
from referee.cli.lessons import print_lesson, print_summary


def teach(
    file: common.File,
    viewer: common.Viewer = None,
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Show only the asks with a mistake.")] = False,
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="Use every hand, to say what each player learned.")
    ] = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Say what each move gave away, and what would have been better."""
    from referee.study.lessons import lessons_by_entry

    log = common.load(file, common.options(game, players, rule, phrases))
    with common.progress_bar() as bar:
        by_entry = bar.track(
            lessons_by_entry(log, viewer, seed, hindsight=hindsight),
            len(log.entries),
            description="Working out each move",
        )
        lessons = [lesson for some in by_entry for lesson in some]
    shown = [lesson for lesson in lessons if lesson.mistakes or not mistakes]
    if as_json:
        emit([lesson.to_dict() for lesson in shown])
        return
    for lesson in shown:
        print_lesson(lesson)
    if not lessons:
        say("There is nothing to teach: no ask or exchange was seen. For face-down cards, add --as or --hindsight.")
        return
    if shown:
        say()
    print_summary(log, lessons, [log.game.player(viewer)] if viewer else log.players)
