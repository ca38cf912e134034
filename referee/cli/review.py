"""`referee review`: write the review page."""

import os
from pathlib import Path
from typing import Annotated

import typer

import referee
from referee import progress_line
from referee.cli import common
from referee.cli.common import say


def review(
    file: common.File,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PAGE.html", help="The page to write.")],
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="Write this player's page, which holds no other hand.")
    ] = None,
    seed: common.Seed = 0,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, max=256, metavar="N", help="Worker processes. By default, up to two."),
    ] = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Write a page that steps through the game. It is one file, and works offline."""
    from referee.verdict.mending.mend import is_possible
    from referee.verdict.words import how_to_mend

    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    with progress_line.task("Working out each position") as positions:
        page = referee.review(
            log,
            output,
            validators=log.game.validators,
            viewer=viewer,
            seed=seed,
            jobs=jobs or min(os.cpu_count() or 1, 2),
            progress=positions.update,
        )
    say(f"Wrote {output} ({page.size}). Open it in any browser.")
    if not is_possible(log):
        say(f"The log is impossible, so the page stops at the clash. {how_to_mend(log.source)}", style="yellow")
