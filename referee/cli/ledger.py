"""`referee ledger`."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import common, exits
from referee.cli.audit import name_of, sources_of
from referee.cli.common import complain, emit, grid, say, show, signed, text
from referee.cli.reports import print_settlement
from referee.formats.sheet_writer import as_csv
from referee.formats.writing import saving
from referee.verdict.accounts import Accounts, GameLine, caveats
from referee.verdict.archive import audit_many

CODES = {"impossible": exits.IMPOSSIBLE, "undecided": exits.UNDECIDED}


def ledger(
    files: common.Files,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a row for each player of each game; - prints them.")
    ] = None,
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
    accounts, code = Accounts(), exits.CLEAN
    with common.progress_bar() as bar:
        for audited in bar.track(
            audit_many(sources_of(files), **common.options(game, players, rule, phrases, kept)), description="Auditing"
        ):
            if audited.report is None:
                complain(str(audited.error))
                code = exits.UNREADABLE
                continue
            for caveat in caveats(accounts.add(name_of(audited), audited.report), audited.report, audited.source):
                say(caveat, style="yellow", aside=True)
            code = code or CODES.get(audited.status, exits.CLEAN)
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
