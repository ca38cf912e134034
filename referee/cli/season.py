"""`referee season`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import common, exits
from referee.cli.audit import Jobs, Scheduler, sources_of, with_progress
from referee.cli.common import emit, grid, say, show, text
from referee.cli.ledger import CODES, Since, first_day, print_accounts_of
from referee.cli.screen import Everything, print_screening
from referee.english import counted
from referee.errors import LogError
from referee.formats.writing import saving
from referee.verdict.archive import for_each_game
from referee.verdict.history import History, if_played_since
from referee.verdict.workers import start_workers

if TYPE_CHECKING:
    from referee.study.progress import Progress
    from referee.study.season import Season, Studied

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST = 24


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
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Sum up a season: standings, chips, offences, the screen for peeking, and each player's progress.

    It exits as `ledger` does.
    """
    from referee.study.season import season_of, study

    if output:
        common.check_not_an_input(output, files)
        if output.suffix.lower() not in (".html", ".htm"):  # A log in a folder that is being read would be lost.
            raise LogError(f"the page's name must end in .html, and {output} does not.")
    given = common.options(game, players, rule, phrases, kept)
    day = first_day(since)
    work = partial(if_played_since, day, partial(study, coach=coach))
    with start_workers(jobs, scheduler) as (executor, workers):
        games = for_each_game(work, sources_of(files), executor, 8 * workers, **given)
        history: History[Studied] = History(with_progress(games, "Going through each game"), day)
    with closing(history):
        found = season_of(history, coach=coach)
    for error in found.errors:
        common.complain(error)
    for note in found.notes:
        say(note, style="yellow", aside=True)
    if as_json:
        emit(found.to_dict())
    if found.accounts.games and output:
        _write(found, title, output, aside=as_json)
    elif found.accounts.games and not as_json:
        _print_season(found, everything)
    codes = (CODES[line.status] for line in found.accounts.games if line.status in CODES)
    raise exits.Finished(exits.UNREADABLE if found.errors else next(codes, exits.CLEAN))


def _write(found: Season, title: str, output: Path, *, aside: bool) -> None:
    from referee.web.season.page import season_page

    with saving(output) as saved:
        saved.write(season_page(found, title).encode(errors="backslashreplace"))
    say(f"Wrote {output}. Open it in any browser.", aside=aside)


def _print_season(found: Season, everything: bool) -> None:
    say(f"Standings, after {counted(len(found.accounts.games), 'game')}", style="bold")
    print_accounts_of(found.accounts.standings(), found.accounts)
    if found.progress is not None:
        say()
        for game, players in found.progress_by_game().items():
            say(f"Books lost per game of {game}", style="bold")
            _print_progress(players)
            say()
        say(found.about_progress(), style="dim")
    say()
    say("The screen for peeking", style="bold")
    print_screening(found.screening, everything)


def _print_progress(players: Sequence[Progress]) -> None:
    runs = [progress.averaged(_WIDEST) for progress in players]
    highest = max(map(max, runs)) or 1
    table = grid("", "Games", "Mean", "First half", "Second half", "First to last")
    table.columns[-1].justify = "left"
    for progress, losses in zip(players, runs, strict=True):
        halves = [f"{mean:.1f}" for mean in progress.halves] if progress.halves else ["", ""]
        bars = "".join(_BARS[round(lost / highest * (len(_BARS) - 1))] for lost in losses)
        table.add_row(*map(text, (progress.player, len(progress.games), f"{progress.mean:.1f}", *halves, bars)))
    show(table)
