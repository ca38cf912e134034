"""`referee ledger`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import common, exits
from referee.cli.audit import name_of, sources_of
from referee.cli.common import complain, emit, grid, say, show, signed, text
from referee.cli.reports import print_settlement
from referee.formats.sheet_writer import as_csv
from referee.formats.writing import saving
from referee.verdict.accounts import Accounts
from referee.verdict.archive import audit_many


def ledger(
    files: common.Files,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the running chips as CSV; - prints them.")
    ] = None,
    as_json: common.Json = False,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.Rules = None,
    phrases: common.Phrases = None,
) -> None:
    """Add up the chips and offences of many games, and say who pays whom.

    Exits 2 if a game cannot be read and 3 if one is impossible; the totals then leave those out.
    """
    accounts, code = Accounts(), exits.CLEAN
    with common.progress_bar() as bar:
        for audited in bar.track(
            audit_many(sources_of(files), **common.options(game, players, rule, phrases)), description="Auditing"
        ):
            if audited.report is None:
                complain(str(audited.error))
                code = exits.UNREADABLE
                continue
            accounts.add(name_of(audited), audited.report)
            if audited.report.status in ("impossible", "undecided"):
                moved = "its chips may be incomplete" if audited.report.payments else "it moves no chips"
                say(f"{name_of(audited)} is {audited.report.summary()}, so {moved}.", style="yellow", aside=True)
                code = code or (exits.IMPOSSIBLE if audited.report.conflict else exits.UNDECIDED)
    if csv == "-":
        sys.stdout.write(as_csv(accounts.rows()))
    elif as_json:
        emit(accounts.to_dict())
    elif accounts.games:
        _print_accounts(accounts)
    if csv and csv != "-":
        common.check_not_an_input(Path(csv), files)
        with saving(Path(csv)) as file:
            file.write(as_csv(accounts.rows()).encode("utf-8-sig"))
    raise exits.Finished(code)


def _print_accounts(accounts: Accounts) -> None:
    table = grid("Running chips", *accounts.chips)
    for game, totals in accounts.running():
        table.add_row(text(game.name), *(signed(totals[p]) if p in totals else text("") for p in accounts.chips))
    show(table)
    say()
    table = grid("", "Games", "Wins", "Chips", "Offences")
    table.columns[-1].justify = "left"
    for player, chips in accounts.chips.items():
        offences = ", ".join(f"{count} {kind}" for kind, count in accounts.offences[player].most_common()) or "none"
        table.add_row(
            text(player), text(accounts.played[player]), text(accounts.wins[player]), signed(chips), text(offences)
        )
    show(table)
    say()
    print_settlement(accounts.settlement())
    if not any(accounts.chips.values()):
        say("Nobody owes anything.")
