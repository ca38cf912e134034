"""`referee play`: practise against bots, with a coach."""

from __future__ import annotations

from enum import StrEnum
from itertools import count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import common
from referee.cli.common import complain, say
from referee.cli.lessons import print_lesson, print_summary
from referee.cli.odds import print_odds
from referee.cli.prompt import Prompt
from referee.cli.reports import print_standings
from referee.errors import LogError
from referee.events import Claim
from referee.family.chances import percent
from referee.formats.writing import write
from referee.model.narration import asked_for, tell

if TYPE_CHECKING:
    from referee.study.practice import Practice


class Level(StrEnum):
    RANDOM, REMEMBERING, EXACT = "random", "remembering", "exact"


def play(
    game: Annotated[str, typer.Argument(metavar="[GAME]", help="An asking game.")] = "authors",
    players: Annotated[int, typer.Option(help="How many, with you.")] = 4,
    level: Annotated[Level, typer.Option(help="How well the bots play.")] = Level.REMEMBERING,
    name: Annotated[str, typer.Option(help="Your name in the log.")] = "Player",
    seed: Annotated[int | None, typer.Option(min=0, help="Fixes the deal and the bots.")] = None,
    coach: Annotated[bool, typer.Option(help="Say what each ask revealed.")] = True,
    rule: common.HouseRules = None,
    deck: common.DeckName = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default practice-N.jsonl.")
    ] = None,
) -> None:
    """Practise an asking game against bots. It is saved as a log, ready for `review`."""
    from referee.study.practice import Practice

    output = output or next(path for n in count(1) if not (path := Path(f"practice-{n}.jsonl")).exists())
    if output.exists():
        raise LogError(f"{output} exists already. Choose another name for this game.")
    practice = Practice(game, players, name, level.value, Random(seed), common.house_rules(rule), common.deck_of(deck))
    write(practice.log(), output)
    try:
        _play(practice, coach)
    finally:
        write(practice.log(), output)
        say(f"The game is saved. To go through it: referee review {output} -o game.html")


def _play(practice: Practice, coach: bool) -> None:
    from referee.verdict.audit import audit

    game = practice.game
    prompt = Prompt([*game.players, *game.deck.places, "hint", "odds", "claim", "quit"])
    say((f"{game.name}: ", "bold"), f"you are {practice.player}. {_how_to_play(practice)}")
    while True:
        for event, lesson in practice.until_my_turn():
            if lesson and coach:
                print_lesson(lesson, "")
            else:
                say(f"{tell(event, game.deck)}.")
        if practice.is_over or not _take_turn(practice, prompt):
            break
    say()
    print_standings(audit(practice.log()))
    say()
    print_summary(practice.log(), practice.lessons, [practice.player])


def _how_to_play(practice: Practice) -> str:
    game = practice.game
    example = f"{game.players[1].lower()} {'7' if game.rules.bare_ranks else game.deck.cards[0].lower()}"
    claim = ', claim like "claim low clubs: Ann 2C 3C 4C, Cat 5C 6C 7C"' if Claim in game.rules.events else ""
    return f'Ask like "{example}"{claim}, or type hint, odds or quit.'


def _take_turn(practice: Practice, prompt: Prompt) -> bool:
    """Prompt until the player has moved. False if the player quits."""
    deck = practice.game.deck
    say()
    say(("Your hand: ", "bold"), ("  " if deck.suited else ", ").join(map(deck.show, practice.hand())))
    while (entry := prompt.read(f"{practice.player}> ")) is not None and entry.lower() not in ("quit", "exit", "q"):
        if entry.lower() == "odds":
            print_odds(practice.view())
        elif entry.lower() == "hint":
            for option in practice.options()[:3]:
                say(f"{option.target} for {asked_for(option.wanted, deck)}: {percent(option.chance)}", indent=2)
            for claim in practice.safe_claims():
                say(f"It is safe to claim {claim}.", indent=2)
        elif " " not in entry:
            say(_how_to_play(practice))
        else:
            try:
                practice.play(entry)
                return True
            except LogError as error:
                complain(error.cause)
    return False
