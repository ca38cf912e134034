"""`referee ledger`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import date
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import common, exits
from referee.cli.audit import sources_of, with_progress
from referee.cli.common import complain, emit, grid, say, show, signed, text
from referee.cli.reports import print_settlement
from referee.errors import LogError
from referee.formats.sheet_writer import as_csv
from referee.formats.writing import saving
from referee.verdict.accounts import Accounts, GameLine, caveats
from referee.verdict.archive import for_each_game, game_name
from referee.verdict.audit import audit
from referee.verdict.dates import day_of
from referee.verdict.history import History, if_played_since
from referee.verdict.report import Report

CODES = {"impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}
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
    phrases: common.Phrases = None,
    kept: common.HowKept = None,
) -> None:
    """Add up the wins, books, chips and offences of many games, and say who pays whom.

    Exits 2 if a game cannot be read and 3 if one is impossible, and the totals then leave those out; 4 if one is
    undecided.
    """
    if csv and csv != "-":
        common.check_not_an_input(Path(csv), files)
    day, given = first_day(since), common.options(game, players, rule, phrases, kept)
    games = for_each_game(partial(if_played_since, day, audit), sources_of(files), None, None, **given)
    with closing(History(with_progress(games), day)) as history:
        accounts, code = _add_up(history)
    if csv == "-":
        sys.stdout.write(as_csv(accounts.rows()))
    elif as_json:
        emit(accounts.to_dict())
    elif accounts.games:
        _print_accounts(accounts)
    if csv and csv != "-":
        with saving(Path(csv)) as file:
            file.write(as_csv(accounts.rows()).encode("utf-8-sig"))
    raise exits.Finished(code)


def first_day(since: str | None) -> date | None:
    if since is None:
        return None
    try:
        return day_of(since)
    except LogError as error:
        raise LogError(f"--since: {error.cause}") from None


def _add_up(history: History[Report]) -> tuple[Accounts, int]:
    """The accounts and the exit code. Whatever counts for less than it seems to is told on standard error."""
    accounts, code = Accounts(history.roster), exits.CLEAN
    for note in history.notes:
        say(note, style="yellow", aside=True)
    for source, number, report in history:
        if isinstance(report, LogError):
            complain(str(report))
            code = exits.UNREADABLE
            continue
        line = accounts.add(game_name(source, number, report.id), report)
        for caveat in caveats(line, report, source):
            say(caveat, style="yellow", aside=True)
        code = code or CODES.get(report.status, exits.CLEAN)
    return accounts, code


def _print_accounts(accounts: Accounts) -> None:
    _print_games(accounts.games)
    if accounts.for_chips:
        _print_running_chips(accounts)
    print_accounts_of(accounts.chips, accounts)


def _print_games(games: Sequence[GameLine]) -> None:
    columns = {
        "Game": [game.name for game in games],
        "Date": [game.date or "" for game in games],
        "Won by": [_won_by(game) for game in games],
        "Books": [_by_player(game.books) for game in games],
        "Lost": [_by_player(game.lost) for game in games],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    table = grid(*columns, left=len(columns))
    for row in zip(*columns.values(), strict=True):
        table.add_row(*map(text, row))
    show(table)
    say()


def _won_by(game: GameLine) -> str:
    if game.status == "impossible":
        return "(impossible)"
    if len(game.winners) == len(game.chips):
        return "(a tie)"
    return ", ".join(game.winners) or ("(no winner)" if game.finished else "(not finished)")


def _by_player(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{player} {count}" for player, count in counts.items())


def _print_running_chips(accounts: Accounts) -> None:
    rows = [(game.name, totals) for game, totals in accounts.running() if any(game.chips.values())]
    players = dict.fromkeys(player for _, totals in rows for player in totals)
    table = grid("Running chips", *players)
    for name, totals in rows:
        table.add_row(text(name), *(signed(totals[p]) if p in totals else text("") for p in players))
    show(table)
    say()


def print_accounts_of(players: Iterable[str], accounts: Accounts) -> None:
    """Each player's totals, and who pays whom."""
    counts, for_chips = accounts.counts(), accounts.for_chips
    has_doubts = bool(accounts.doubts)
    table = grid("", *counts, *["Chips"] * for_chips, *["Doubts"] * has_doubts, "Offences")
    table.columns[-1].justify = "left"
    for player in players:
        numbers = [text(count[player]) for count in counts.values()] + [signed(accounts.chips[player])] * for_chips
        numbers += [text(accounts.doubts[player])] * has_doubts
        table.add_row(text(player), *numbers, text(accounts.offences_of(player)))
    show(table)
    if for_chips:
        say()
    print_settlement(accounts.settlement())
    if for_chips and not any(accounts.chips.values()):
        say("Nobody owes anything.")
