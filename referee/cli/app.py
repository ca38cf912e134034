"""The list of commands, and the one place where errors become messages and exit codes."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

import referee
from referee.cli import audit, files, games, learn, ledger, play, table
from referee.cli.common import IMPOSSIBLE, UNREADABLE, complain
from referee.errors import ImpossibleLogError, RefereeError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_PANELS: dict[str, list[Callable[..., None]]] = {
    "Judge": [audit.audit, table.table, ledger.ledger, games.showdown],
    "Learn": [learn.odds, learn.teach, learn.advise, learn.review, play.play],
    "Games and files": [games.games, games.rules, files.convert, files.simulate, files.schema],
}
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)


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
    try:
        app(prog_name="referee")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except RefereeError as error:
        complain(str(error))
        sys.exit(IMPOSSIBLE if isinstance(error, ImpossibleLogError) else UNREADABLE)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error.strerror or error))
        sys.exit(UNREADABLE)
