"""`referee odds`: who may hold what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import emit, grid, say, show, text
from referee.family.chances import cell

if TYPE_CHECKING:
    from referee.family.knowledge import Knowledge


def odds(
    file: common.File,
    at: common.At = None,
    viewer: common.Viewer = None,
    why: Annotated[
        tuple[str, str] | None, typer.Option(metavar="PLAYER CARD", help="Explain why this is certain.")
    ] = None,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Show the chance that each player holds each card."""
    log = common.load(file, common.options(game, players, rule, phrases))
    with common.progress_bar() as bar:
        bar.add_task("Counting", total=None)
        view = referee.knowledge(log, at, viewer, seed=seed)
        reasons = view.why(*why) if why else None
    if as_json:
        emit(view.to_dict() | ({"why": reasons} if reasons else {}))
    elif reasons:
        for reason in reasons:
            say(reason)
    else:
        print_odds(view)


def print_odds(view: Knowledge) -> None:
    say(view.caption(), style="bold")
    if not (rows := view.rows()):
        say("No cards are left in anyone's hand. Choose an earlier line with --at.")
        return
    table = grid("", *view.game.players)
    for label, chances in rows:
        table.add_row(text(label), *(text(cell(c), {1.0: "bold green", 0.0: "dim"}.get(c, "")) for c in chances))
    show(table)
    say('"yes" and "·" are proofs that a player does and does not hold it.', style="dim")
