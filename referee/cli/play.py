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
from referee.cli.lessons import Numbers, print_caveat, print_lesson
from referee.cli.prompt import Prompt
from referee.cli.summary import print_summaries
from referee.cli.teach import work_out
from referee.display.lessons import beside_best_lines, hint_lines
from referee.display.odds import odds_lines
from referee.display.reports import standing_lines
from referee.display.views import turn_lines
from referee.english import listed
from referee.errors import KnowledgeError, LogError
from referee.events import Ask
from referee.families import family_of
from referee.family.advice import ideas
from referee.formats.writing import write
from referee.model.presets import PRESETS

if TYPE_CHECKING:
    from referee.study.practice import Practice

_COMMANDS = {
    "hint": "what to do now",
    "why": "what the coach made of your last move; add a player and a card to ask about those",
    "numbers": "the same, and the hints, with the coach's figures",
    "odds": "who may hold what",
    "rules": "how to play, in five lines",
    "undo": "take your last move back",
    "quit": "stop; the game is saved after every move",
}
_NEW = "For a new game"


class Level(StrEnum):
    RANDOM, REMEMBERING, EXACT, COACH = "random", "remembering", "exact", "coach"


def _how_many(players: str) -> int:
    """Other commands take names for `--players`, so someone will give them here."""
    try:
        return int(players)
    except ValueError:
        raise typer.BadParameter("give a number, such as 3. The others are bots, and --name gives your name.") from None


def play(
    game: Annotated[
        str, typer.Argument(metavar="[GAME|FILE]", help="A name from `referee games`, or a saved game to resume.")
    ] = "authors",
    players: Annotated[
        int | None,
        typer.Option(parser=_how_many, metavar="N", help="How many, with you; by default 4.", rich_help_panel=_NEW),
    ] = None,
    level: Annotated[
        Level | None, typer.Option(help="How well the bots play an asking game; by default remembering.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="Your name in the log; by default You.", rich_help_panel=_NEW)
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="Fixes the deal and the bots.")] = None,
    coach: Annotated[bool, typer.Option(help="Say what each move revealed.")] = True,
    numbers: Numbers = False,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    deck: common.DeckName = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default practice-N.jsonl, or the file resumed."),
    ] = None,
) -> None:
    """Practise any game against bots. It is saved as a log, to resume or to review."""
    from referee.study.course.own_game import has_puzzles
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
        rules, cards, setup = common.house_rules(rule), common.deck_of(deck), Setup(name or "You", bots)
        seats = 4 if players is None else players
        practice = new_game(game, seats, setup, random, rules, cards, coached=coach, validators=own)
    output = output or saved or next(path for n in count(1) if not (path := Path(f"practice-{n}.jsonl")).exists())
    write(practice.log(), output)
    try:
        _play(practice, output, with_rules=coach and not saved, numbers=numbers)
    finally:
        write(practice.log(), output)
    if practice.is_over:
        if coach and Ask in practice.game.rules.events:
            _print_summary(practice, numbers=numbers)
        say(f"The game is saved. To go through it: referee review {output} -o game.html")
        if has_puzzles(practice.game):
            say(f"To solve puzzles from it, on what you missed and what you gave away: referee learn {output}")
    else:
        say(f"The game is saved. To go on with it: referee play {output}")


def _saved_game(game: str) -> Path | None:
    """The file that the argument names, unless it names a game."""
    path = Path(game)
    return path if game not in PRESETS and (path.suffix or path.is_file()) else None


def _play(practice: Practice, output: Path, *, with_rules: bool, numbers: bool) -> None:
    game = practice.game
    prompt = Prompt([*game.players, *game.deck.places, *_COMMANDS, "help"])
    say((f"{game.name}: ", "bold"), family_of(game).primer(game, practice.player).seating)
    if with_rules:
        _print_rules(practice)
        say()
    for turn in count():
        for told in practice.news():
            if isinstance(told, str):
                say(told)
            else:
                print_lesson(told, practice.player, numbers=numbers, label="")
        write(practice.log(), output)
        if practice.is_over:
            break
        _print_turn(practice)
        if not turn:
            say(f"{practice.how_to_move()} Or type {listed(_COMMANDS, 'or')}.", style="dim")
        if not _take_turn(practice, prompt, numbers=numbers):
            break
    say()
    show(standing_lines(referee.audit(practice.log(), validators=game.validators), game.rules))


def _print_rules(practice: Practice) -> None:
    for number, rule in enumerate(family_of(practice.game).primer(practice.game, practice.player).rules, 1):
        say(f"{number}. {rule}")


def _print_summary(practice: Practice, *, numbers: bool) -> None:
    lessons = work_out(practice.log(), practice.player, seed=0)
    say()
    print_summaries(practice.log(), lessons, [practice.player], numbers=numbers)
    if numbers:
        print_caveat(practice.game)


def _print_turn(practice: Practice) -> None:
    say()
    show(turn_lines(practice.cards(), practice.turn.cue))


def _take_turn(practice: Practice, prompt: Prompt, *, numbers: bool) -> bool:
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
                    _print_hint(practice, numbers=numbers)
                case ["why" | "why?"]:
                    _print_why(practice, numbers=numbers)
                case ["numbers"]:
                    _print_why(practice, numbers=True)
                case ["rules"]:
                    _print_rules(practice)
                case ["why", about]:
                    _print_why_this(practice, about, numbers=numbers)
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


def _print_hint(practice: Practice, *, numbers: bool) -> None:
    if isinstance(hint := practice.hint(), str):
        say(hint)
        return
    show(hint_lines(ideas(hint, practice.game), numbers=numbers))
    if numbers:
        print_caveat(practice.game)


def _print_why(practice: Practice, *, numbers: bool) -> None:
    if last := practice.weighed():
        say("Your last move:")
        show(beside_best_lines(*last, numbers=numbers))
        say("Now:")
    _print_hint(practice, numbers=numbers)
    if Ask not in practice.game.rules.events:
        say("This game has no coach: the hint looks no further than your next hand.", style="dim")


def _print_why_this(practice: Practice, about: str, *, numbers: bool) -> None:
    """What the coach makes of a move; and what is known of the card, unless the coach has just said."""
    if weighed := practice.weighed(about):
        show(beside_best_lines(*weighed, numbers=numbers))
    if not weighed or (weighed.move.event == "ask" and weighed.move.chance in (0, 1)):
        for reason in practice.proof(about):
            say(reason)
