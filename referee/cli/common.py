"""What the commands share: options, reading their input, and safe printing."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import IO, Annotated, Any, TypeVar

import typer
from msgspec.structs import replace
from rich.console import Console
from rich.text import Text

from referee.display import terminal
from referee.display.layout import Block, Line, Span
from referee.errors import LogError
from referee.formats import sources, typed_header, validator_file
from referee.formats.draft import Pending
from referee.formats.reading import Options, checked_kept, context_for, only_game
from referee.model.log import Log
from referee.model.validator import Validator, checked_validators
from referee.user_text import printable, quoted

T = TypeVar("T")

_HEADER = "For a log without a header"
File = Annotated[str, typer.Argument(metavar="FILE", help="A log in any format; - is standard input.")]
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Logs or folders of them; - is standard input.")]
Steps = Annotated[bool, typer.Option("--steps", help="Give every step of a long proof.")]
HOW_TO_UNFOLD = "To see every step of a long proof, add --steps."
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
At = Annotated[int | None, typer.Option(metavar="LINE", help="Stop after this line.")]
Viewer = Annotated[str | None, typer.Option("--as", metavar="PLAYER", help="Keep to what this player saw.")]
Seed = Annotated[int, typer.Option(min=0, help="Fixes anything random.")]
GameName = Annotated[str | None, typer.Option("--game", metavar="GAME", help="The game.", rich_help_panel=_HEADER)]
Players = Annotated[
    str | None, typer.Option(metavar="NAMES", help='Clockwise: "Ann, Ben, Cat".', rich_help_panel=_HEADER)
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule; may be repeated.")
]
Phrases = Annotated[
    Path | None,
    typer.Option(metavar="BOOK.toml", help="A phrase book for another program's output.", rich_help_panel=_HEADER),
]


class Keeping(StrEnum):
    COMPLETE, BY_HAND, SCORE = "complete", "by-hand", "score"


HowKept = Annotated[
    Keeping | None,
    typer.Option(help="How far to trust a log whose header does not say. Typed logs and spreadsheets are by-hand."),
]
Validators = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE.py", help="Run this Python file, and judge by the rules of your own in it too."),
]
DeckName = Annotated[str | None, typer.Option("--deck", metavar="DECK", help="A deck's name, or a TOML file.")]


def house_rules(settings: Iterable[str] | None) -> dict[str, Any]:
    rules = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals:
            raise LogError(f"--rule takes KEY=VALUE, such as book_size=2, not {quoted(setting)}.")
        rules[key.strip().replace("-", "_")] = typed_header.rule_value(value)
    return rules


def validators_in(files: Iterable[Path] | None) -> tuple[Validator, ...]:
    return checked_validators([validator for file in files or () for validator in validator_file.load(file)])


def deck_of(name: str | None) -> str | dict[str, Any] | None:
    from referee.formats.deck_file import read_deck

    return read_deck(Path(name)) if name and name.lower().endswith(".toml") else name


def options(
    game: str | None, players: str | None, rules: list[str] | None, phrases: Path | None, kept: Keeping | None
) -> Options:
    return {
        "game": game,
        "players": players and typed_header.names_in(players),
        "rules": house_rules(rules),
        "phrases": phrases,
        "kept": checked_kept(kept),
    }


def standard_input() -> IO[bytes]:
    """For the file `-`. At a terminal the command would seem to hang, so it says what it is waiting for."""
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say(f"Type or paste the log. Then press {keys}, on a line of its own.", style="dim", aside=True)
    return sys.stdin.buffer


def games_in(file: str, given: Options) -> Iterator[Pending]:
    context = context_for(given)
    if file == "-":
        return sources.split_stream(standard_input(), replace(context, source="<stdin>", folder=Path()))
    return sources.split_file(Path(file), context)


def load(file: str, given: Options, validators: Iterable[Path] | None) -> Log:
    """Read one game, and pass on what its reader assumed."""
    log = only_game(games_in(file, given), file).under(validators_in(validators))
    for note in (*log.notes, *log.game.missing_rules, *log.game.idle_rules):
        say(f"Note: {note}", style="dim", aside=True)
    return log


def console(*, aside: bool = False) -> Console:
    """Standard output, or standard error. Neither takes users' text for markup."""
    return _console(aside)


@cache
def _console(aside: bool) -> Console:
    made = Console(stderr=aside, markup=False, emoji=False, highlight=False)
    if not made.is_terminal and "COLUMNS" not in os.environ:
        made.width = terminal.UNWRAPPED
    return made


def text(value: object, style: str = "") -> Text:
    return Text(printable(str(value)), style)


def say(*parts: str | tuple[str, str], style: str = "", indent: int = 0, aside: bool = False) -> None:
    """Print one line. A part is text, or text and its style."""
    spans = (part if isinstance(part, str) else Span(*part) for part in parts)
    show([Line(*spans, style=style, indent=indent)], aside=aside)


def show(blocks: Iterable[Block], *, aside: bool = False) -> None:
    terminal.write(blocks, console(aside=aside))


def complain(message: str) -> None:
    for line in message.split("\n"):
        label = "" if line.startswith(" ") else "error: "  # An indented line is there to be copied.
        console(aside=True).print(text(label, "bold red") + text(line), soft_wrap=True)


def emit(value: Any) -> None:
    """Print one line of JSON. It is ASCII, so it holds no control character."""
    print(json.dumps(value))
