"""`referee odds`: who may hold what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import emit, grid, say, show, text
from referee.cli.lessons import print_caveat
from referee.errors import LogError
from referee.events import Ask
from referee.families import family_of
from referee.family.chances import cell, percent
from referee.model.narration import asked_for

if TYPE_CHECKING:
    from referee.family.knowledge import Knowledge
    from referee.model.log import Log

Hands = dict[str, dict[str, float]]


def odds(
    file: common.File,
    at: common.At = None,
    viewer: common.Viewer = None,
    why: Annotated[
        tuple[str, str] | None, typer.Option(metavar="PLAYER CARD", help="Explain why this is certain.")
    ] = None,
    read: Annotated[bool, typer.Option("--read", help="Add the likely hands, allowing for why people ask.")] = False,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Show the chance that each player holds each card."""
    if why and read:
        raise LogError("--why explains a proof, and --read gives estimates. Choose one.")
    log = common.load(file, common.options(game, players, rule, phrases, kept))
    with common.progress_bar() as bar:
        bar.add_task("Counting", total=None)
        view = referee.knowledge(log, at, viewer, seed=seed)
        reasons = view.why(*why) if why else None
        likely = _likely_hands(log, at, viewer, seed) if read else None
    if as_json:
        emit(view.to_dict() | ({"why": reasons} if reasons else {}) | ({"likely": likely} if likely else {}))
        return
    for reason in reasons or ():
        say(reason)
    if not reasons:
        print_odds(view, likely)
    if likely:
        figures = 'The figures under "read" allow for why people ask. They'
        print_caveat(log.game, figures, "the asks are read as in the most similar game")


def _likely_hands(log: Log, at: int | None, viewer: str | None, seed: int) -> Hands:
    if Ask not in log.game.rules.events:
        raise LogError(f"--read allows for why people ask, and nobody asks for cards in {log.game.name}.")
    return family_of(log.game).coaching(log.game).likely_hands(log, at, viewer, seed=seed)


def print_odds(view: Knowledge, likely: Hands | None = None) -> None:
    say(view.caption(), style="bold")
    if not (rows := view.rows()):
        say("No cards are left in anyone's hand. Choose an earlier line with --at.")
        return
    players, keys = view.game.players, {asked_for(key, view.game.deck): key for key in view.keys}
    table = grid("", *(heading for player in players for heading in ((player, "read") if likely else (player,))))
    for label, chances in rows:
        cells = [text(label)]
        for player, chance in zip(players, chances, strict=True):
            cells.append(text(cell(chance), {1.0: "bold green", 0.0: "dim"}.get(chance, "")))
            if likely:
                cells.append(text(percent(likely[player][keys[label]]) if 0 < chance < 1 else "", "cyan"))
        table.add_row(*cells)
    show(table)
    say('"yes" and "·" are proofs that a player does and does not hold it.', style="dim")
