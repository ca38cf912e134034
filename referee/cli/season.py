"""`referee season`."""

from pathlib import Path
from typing import Annotated

import typer

import referee
from referee import progress_line
from referee.cli import common, exits
from referee.cli.audit import Jobs, Scheduler, sources_of
from referee.cli.common import emit, say, show
from referee.cli.ledger import Since, exit_code, first_day, print_asides
from referee.cli.screen import Everything
from referee.errors import LogError
from referee.formats.writing import check_not_an_input
from referee.verdict.workers import start_workers


def season(
    files: common.Files,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PAGE.html", help="Write one page, which works offline.")
    ] = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The page's title.")] = "The season",
    coach: Annotated[bool, typer.Option(help="Grade every move, which takes about a second a game.")] = True,
    since: Since = None,
    everything: Everything = False,
    as_json: common.Json = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Sum up a season: standings, chips, offences, the screen for peeking, and each player's progress.

    It exits as `ledger` does.
    """
    from referee.display.season import season_lines

    if output:
        check_not_an_input(output, files)
        if output.suffix.lower() not in (".html", ".htm"):  # A log in a folder that is being read would be lost.
            raise LogError(f"the page's name must end in .html, and {output} does not.")
    given = common.options(game, players, rule, phrases, kept)
    day, own = first_day(since), common.validators_in(validators)
    with start_workers(jobs, scheduler) as workers, progress_line.task("Going through each game") as games:
        found = referee.season(
            sources_of(files),
            workers.executor,
            validators=own,
            coach=coach,
            since=day,
            ahead=8 * workers.size,
            progress=games.update,
            **given,
        )
    print_asides(found.errors, found.notes)
    if as_json:
        emit(found.to_dict())
    if found.ledger.games and output:
        referee.season_page(found, title).save(output)
        say(f"Wrote {output}. Open it in any browser.", aside=as_json)
    elif not as_json:
        show(season_lines(found, everything=everything))
    raise exits.Finished(exit_code(found.ledger))
