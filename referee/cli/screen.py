"""`referee screen`."""

from typing import Annotated

import typer

from referee import progress_line
from referee.cli import common, exits
from referee.cli.audit import Jobs, Scheduler, sources_of
from referee.cli.common import emit, show
from referee.verdict.archive import for_each_game
from referee.verdict.workers import start_workers

Everything = Annotated[bool, typer.Option("--all", help="Give every player's details, and name every game left out.")]


def screen(
    files: common.Files,
    everything: Everything = False,
    as_json: common.Json = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Find who seems to see hidden cards, over many games, without accusing a good player.

    A flag is no infraction, so it exits 0; or 2 if a game cannot be read.
    """
    from referee.display.screening import screening_lines
    from referee.verdict.screen import examine, screening_of

    given = common.options(game, players, rule, phrases, kept)
    with start_workers(jobs, scheduler) as (executor, workers):
        games = for_each_game(examine, sources_of(files), executor, 8 * workers, **given)
        screening = screening_of(progress_line.counting(games, "Screening"))
    for error in screening.errors:
        common.complain(error)
    if as_json:
        emit(screening.to_dict())
    elif screening:
        show(screening_lines(screening, everything=everything))
    raise exits.Finished(exits.UNREADABLE if screening.errors else exits.CLEAN)
