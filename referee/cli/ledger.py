"""`referee ledger`."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

import referee
from referee import progress_line
from referee.cli import common, exits
from referee.cli.audit import sources_of
from referee.cli.common import complain, emit, say, show
from referee.display.ledger import ledger_lines
from referee.errors import LogError
from referee.formats.sheet_writer import as_csv
from referee.formats.writing import check_not_an_input, saving
from referee.verdict.accounts import COLUMNS, Ledger
from referee.verdict.dates import day_of

_CODES = {"impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
Since = Annotated[
    str | None, typer.Option(metavar="DATE", help="Count only the games dated on or after a day, such as 2026-03-31.")
]


def ledger(
    files: common.Files,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a row for each player of each game; - prints them.")
    ] = None,
    since: Since = None,
    as_json: common.Json = False,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.HouseRules = None,
    validators: common.Validators = None,
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Add up the wins, books, chips and offences of many games, and say who pays whom.

    Exits 2 if a game cannot be read and 3 if one is impossible, and the totals then leave those out; 4 if one is
    undecided.
    """
    if csv and csv != "-":
        check_not_an_input(Path(csv), files)
    day, given = first_day(since), common.options(game, players, rule, phrases, kept)
    own = common.validators_in(validators)
    with progress_line.task("Auditing") as games:
        found = referee.ledger(sources_of(files), validators=own, since=day, progress=games.update, **given)
    print_asides(found.errors, found.notes)
    if csv == "-":
        sys.stdout.write(_as_csv(found))
    elif as_json:
        emit(found.to_dict())
    else:
        show(ledger_lines(found))
    if csv and csv != "-":
        with saving(Path(csv)) as file:
            file.write(_as_csv(found).encode("utf-8-sig"))
    raise exits.Finished(exit_code(found))


def first_day(since: str | None) -> date | None:
    if since is None:
        return None
    try:
        return day_of(since)
    except LogError as error:
        raise LogError(f"--since: {error.cause}") from None


def print_asides(errors: list[str], notes: list[str]) -> None:
    """Whatever counts for less than it seems to is told on standard error."""
    for error in errors:
        complain(error)
    for note in notes:
        say(note, style="yellow", aside=True)


def exit_code(found: Ledger) -> int:
    if found.errors:
        return exits.UNREADABLE
    return next((_CODES[game.status] for game in found.games if game.status in _CODES), exits.CLEAN)


def _as_csv(found: Ledger) -> str:
    rows = (["" if cell is None else cell for cell in row.values()] for row in found.rows())
    return as_csv([COLUMNS, *rows])
