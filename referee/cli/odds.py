"""`referee odds`: who may hold what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee import progress_line
from referee.cli import common
from referee.cli.common import emit, say, show
from referee.cli.lessons import print_caveat
from referee.display.odds import Hands, odds_lines
from referee.errors import LogError
from referee.events import Ask
from referee.families import family_of

if TYPE_CHECKING:
    from referee.model.log import Log


def odds(
    file: common.File,
    at: common.At = None,
    viewer: common.Viewer = None,
    why: Annotated[
        tuple[str, str] | None, typer.Option(metavar="PLAYER CARD", help="Explain why this is certain.")
    ] = None,
    steps: common.Steps = False,
    read: Annotated[bool, typer.Option("--read", help="Add the likely hands, allowing for why people ask.")] = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Show the chance that each player holds each card."""
    if why and read:
        raise LogError("--why explains a proof, and --read gives estimates. Choose one.")
    log = common.load(file, common.options(game, players, rule, phrases, kept), validators)
    with progress_line.task("Counting"):
        view = referee.knowledge(log, at, viewer, seed=seed)
        reasons = view.why(*why, steps=steps or as_json) if why else None
        likely = _likely_hands(log, at, viewer, seed) if read else None
    if as_json:
        emit(view.to_dict() | ({"why": reasons} if reasons else {}) | ({"likely": likely} if likely else {}))
        return
    for reason in reasons or ():
        say(reason)
    if why and reasons != view.why(*why, steps=True):
        say(common.HOW_TO_UNFOLD, style="dim")
    if not reasons:
        show(odds_lines(view, likely if likely != view.odds else None))
    if read:
        print_caveat(log.game)


def _likely_hands(log: Log, at: int | None, viewer: str | None, seed: int) -> Hands:
    if Ask not in log.game.rules.events:
        raise LogError(f"--read allows for why people ask, and nobody asks for cards in {log.game.name}.")
    return family_of(log.game).coaching(log.game).likely_hands(log, at, viewer, seed=seed)
