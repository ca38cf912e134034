"""`referee advise`: what to do next."""

from typing import Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import emit, grid, say, show, text
from referee.cli.lessons import print_lesson
from referee.english import opening, subject, whom
from referee.errors import LogError
from referee.family.chances import percent
from referee.model.narration import asked_for
from referee.user_text import quoted


def advise(
    file: common.File,
    at: common.At = None,
    viewer: Annotated[
        str | None, typer.Option("--as", metavar="PLAYER", help="By default, whoever's turn it is.")
    ] = None,
    what_if: Annotated[
        str | None, typer.Option(metavar="ASK", help='Give the lesson of one ask: "Ben for AS".')
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many asks to list.")] = 8,
    as_json: common.Json = False,
    seed: common.Seed = 0,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    phrases: common.Phrases = None,
) -> None:
    """Rank the asks open to the player whose turn it is, or try one out."""
    log = common.load(file, common.options(game, players, rule, phrases))
    if what_if:
        target, found, wanted = what_if.partition(" for ")
        if not found:
            raise LogError(f'write --what-if like "Ben for AS", not {quoted(what_if)}.')
        answers = referee.what_if(log, target, wanted, at, viewer, seed=seed)
        if as_json:
            emit(answers.to_dict())
            return
        for answer in answers.answers:
            print_lesson(answer.lesson, f"{percent(answer.chance)}: ")
        if not answers.from_own_hand:
            say("The asker's hand is not known, so these chances are the table's.", style="dim")
        return
    ranked = referee.advice(log, at, viewer, seed=seed)[:top]
    if as_json:
        emit([option.to_dict() for option in ranked])
    elif not ranked:
        say("There is no lawful ask: lay down a book, or claim a set.")
    else:
        table = grid(f"{opening(subject(ranked[0].player))} could ask", "Chance", "Gives away", "")
        for option in ranked:
            bits = "" if option.ask_bits is None else f"{option.ask_bits:.1f} bits"
            ask = f"{opening(whom(option.target))} for {asked_for(option.wanted, log.game.deck)}"
            table.add_row(*map(text, (ask, percent(option.chance), bits, "a sure book" if option.sure_book else "")))
        show(table)
