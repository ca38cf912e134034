"""`referee play`: practise against bots, with a coach."""

from __future__ import annotations

from enum import StrEnum
from itertools import count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

import referee
from referee.cli import common
from referee.cli.common import complain, say, show
from referee.cli.lessons import print_beside_best, print_lesson, print_moves, print_moves_caveat
from referee.cli.prompt import Prompt
from referee.cli.summary import print_costliest, print_lessons_caveat
from referee.cli.teach import work_out
from referee.display.odds import odds_lines
from referee.display.reports import standing_lines
from referee.display.views import turn_lines
from referee.english import listed
from referee.errors import KnowledgeError, LogError
from referee.events import Ask
from referee.formats.writing import write
from referee.model.presets import PRESETS

if TYPE_CHECKING:
    from referee.study.practice import Practice

_COMMANDS = {
    "hint": "what to do now",
    "why": "the reasons for the hint, and for the last move's grade; add a player and a card to ask about those",
    "odds": "who may hold what",
    "undo": "take your last move back",
    "quit": "stop; the game is saved after every move",
}
_HINTS = 3
_NEW = "For a new game"


class Level(StrEnum):
    RANDOM, REMEMBERING, EXACT, COACH = "random", "remembering", "exact", "coach"


def play(
    game: Annotated[
        str, typer.Argument(metavar="[GAME|FILE]", help="A name from `referee games`, or a saved game to resume.")
    ] = "authors",
    players: Annotated[int | None, typer.Option(help="How many, with you; by default 4.", rich_help_panel=_NEW)] = None,
    level: Annotated[
        Level | None, typer.Option(help="How well the bots play an asking game; by default remembering.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="Your name in the log; by default Player.", rich_help_panel=_NEW)
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Fixes the deal and the bots.")] = None,
    coach: Annotated[bool, typer.Option(help="Say what each move revealed.")] = True,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    deck: common.DeckName = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default practice-N.jsonl, or the file resumed."),
    ] = None,
) -> None:
    """Practise any game against bots. It is saved as a log, to resume or to review."""
    from referee.study.practice import Setup, new_game, resumed

    saved, random, bots = _saved_game(game), Random(seed), level and level.value
    if output and output.exists() and not (saved and saved.exists() and output.samefile(saved)):
        raise LogError(f"{output} exists already. Choose another name, or resume it with: referee play {output}")
    own = common.validators_in(validators)
    if saved:
        settled = {"--players": players, "--name": name, "--rule": rule, "--deck": deck}
        if given := [flag for flag, value in settled.items() if value is not None]:
            raise LogError(f"a saved game has its players, rules and deck already. Leave out {listed(given)}.")
        practice = resumed(referee.read(saved).under(own), bots, random, coached=coach)
    else:
        rules, cards, setup = common.house_rules(rule), common.deck_of(deck), Setup(name or "Player", bots)
        seats = 4 if players is None else players
        practice = new_game(game, seats, setup, random, rules, cards, coached=coach, validators=own)
    output = output or saved or next(path for n in count(1) if not (path := Path(f"practice-{n}.jsonl")).exists())
    write(practice.log(), output)
    try:
        _play(practice, output)
    finally:
        write(practice.log(), output)
    if practice.is_over:
        if coach and Ask in practice.game.rules.events:
            _print_summary(practice)
        say(f"The game is saved. To go through it: referee review {output} -o game.html")
    else:
        say(f"The game is saved. To go on with it: referee play {output}")


def _saved_game(game: str) -> Path | None:
    """The file that the argument names, unless it names a game."""
    path = Path(game)
    return path if game not in PRESETS and (path.suffix or path.is_file()) else None


def _play(practice: Practice, output: Path) -> None:
    game = practice.game
    prompt = Prompt([*game.players, *game.deck.places, *_COMMANDS, "help"])
    say((f"{game.name}: ", "bold"), f"{listed(game.players)} sit in this order, and you play as {practice.player}.")
    for turn in count():
        for told in practice.news():
            if isinstance(told, str):
                say(told)
            else:
                print_lesson(told, "")
        write(practice.log(), output)
        if practice.is_over:
            break
        _print_turn(practice)
        if not turn:
            say(f"{practice.how_to_move()} Or type {listed(_COMMANDS, 'or')}.", style="dim")
        if not _take_turn(practice, prompt):
            break
    say()
    show(standing_lines(referee.audit(practice.log(), validators=game.validators), game.rules))


def _print_summary(practice: Practice) -> None:
    lessons = work_out(practice.log(), practice.player, seed=0)
    say()
    print_costliest(practice.log(), lessons, [practice.player])
    print_lessons_caveat(lessons, practice.game)


def _print_turn(practice: Practice) -> None:
    say()
    show(turn_lines(practice.cards(), practice.turn.cue))


def _take_turn(practice: Practice, prompt: Prompt) -> bool:
    """Prompt until the player has moved, or taken a move back. False if the player quits."""
    while (entry := prompt.read(f"{practice.player}> ")) is not None:
        try:
            match entry.lower().split(maxsplit=1):
                case ["quit" | "exit" | "q"]:
                    break
                case [] | ["help" | "?"]:
                    _print_help(practice)
                case ["odds"]:
                    show(odds_lines(practice.view()))
                case ["hint"]:
                    _print_hint(practice, reasons=False)
                case ["why" | "why?"]:
                    _print_why(practice)
                case ["why", about]:
                    _print_why_this(practice, about)
                case ["undo"]:
                    practice.undo()
                    say("Your last move is taken back.")
                    return True
                case _:
                    practice.play(entry)
                    return True
        except LogError as error:
            complain(error.cause)
        except KnowledgeError as error:
            complain(str(error))
    return False


def _print_help(practice: Practice) -> None:
    say(practice.how_to_move())
    for command, meaning in _COMMANDS.items():
        say((f"{command}: ", "bold"), meaning, indent=2)


def _print_hint(practice: Practice, *, reasons: bool) -> None:
    if isinstance(hint := practice.hint(), str):
        say(hint, " This game has no coach: the hint looks no further than your next hand." * reasons)
    else:
        print_moves(hint, _HINTS, practice.game, reasons=reasons)
        if reasons:
            print_moves_caveat(practice.game)


def _print_why(practice: Practice) -> None:
    if last := practice.weighed():
        say("Your last move:")
        print_beside_best(*last, practice.game)
        say("Now:")
    _print_hint(practice, reasons=True)


def _print_why_this(practice: Practice, about: str) -> None:
    """What the coach makes of a move; and what is known of the card, unless the coach has just said."""
    if weighed := practice.weighed(about):
        print_beside_best(*weighed, practice.game)
    if not weighed or (weighed.move.event == "ask" and weighed.move.chance in (0, 1)):
        for reason in practice.proof(about):
            say(reason)
