"""The list of commands, and the one place where errors become messages and exit codes."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import referee
from referee.cli import (
    advise,
    audit,
    files,
    games,
    learn,
    ledger,
    mend,
    odds,
    phrases,
    play,
    puzzles,
    review,
    screen,
    season,
    serve,
    table,
    teach,
)
from referee.cli.common import complain
from referee.cli.exits import IMPOSSIBLE, PIPE_CLOSED, UNREADABLE
from referee.cli.help import PlainCommand, PlainGroup
from referee.engine.ctrl_c import watch_for_ctrl_c
from referee.errors import ImpossibleLogError, RefereeError

app = typer.Typer(
    cls=PlainGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Judge": [
        audit.audit,
        mend.mend,
        table.table,
        serve.serve,
        ledger.ledger,
        screen.screen,
        season.season,
        games.showdown,
    ],
    "Learn": [learn.learn, odds.odds, teach.teach, advise.advise, review.review, play.play, puzzles.puzzles],
    "Games and files": [games.games, games.rules, files.convert, phrases.phrases, files.simulate, files.schema],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(cls=PlainCommand, rich_help_panel=_panel)(_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"referee {referee.__version__}")
        raise typer.Exit


@app.callback()
def _referee(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Referee card games from their logs, even when nobody recorded the hands."""


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # For a terminal that has no suit signs.
    watch_for_ctrl_c()
    try:
        try:
            app(prog_name="referee")
        finally:
            print(end="", flush=True)  # Output that cannot be written must not pass for a verdict.
    except BrokenPipeError:
        sys.exit(PIPE_CLOSED)
    except RefereeError as error:
        complain(str(error))
        sys.exit(IMPOSSIBLE if isinstance(error, ImpossibleLogError) else UNREADABLE)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error.strerror or error))
        sys.exit(UNREADABLE)
