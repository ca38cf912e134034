"""A report, as people read it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from referee.cli.common import grid, say, show, signed, text
from referee.english import counted, listed
from referee.family.outcome import Payment
from referee.verdict.report import UNPINNED, Dispute, Infraction, Report, Transfer

STATUS_STYLES = {"clean": "green", "infractions": "red", "impossible": "magenta", "undecided": "yellow"}


def print_report(report: Report, *, ledger: bool = False) -> None:
    say((f"{report.game}: ", "bold"), (report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    print_findings(report.infractions, report.disputes, report)
    if report.conflict:
        opening, *reasons = report.conflict.explanation.split("\n")
        say()
        say(opening, style="bold")
        _indented([*reasons, "Any of these lines may be the slip, so nobody is charged and no chips move."])
    if report.rulings:
        say()
    for ruling in report.rulings:
        kind = f" ({ruling.kind})" if ruling.kind else ""
        say(
            (f"Line {ruling.line}: ", "bold"),
            f"a ruling {ruling.decision}s {ruling.player}'s penalty for move {ruling.move}{kind}: {ruling.reason}",
        )
    if not report.conflict:
        print_deals(report)
        if ledger:
            print_payments(report.payments)
        say()
        print_standings(report)
    if report.notes:
        say()
    for note in report.notes:
        say(f"Note: {note}", style="dim")


def print_findings(infractions: Iterable[Infraction], disputes: Iterable[Dispute], report: Report) -> None:
    for found in infractions:
        accusation, *reasons = found.explanation.split("\n")
        proven = f" Proven at line {found.proven_at}." if found.proven_at != found.line else ""
        say()
        say((f"Line {found.line}: ", "bold red"), (accusation, "bold"), proven)
        own = [p for p in report.payments if (p.line, p.payer, p.reason) == (found.line, found.player, found.kind)]
        _indented([*reasons, _paying(own) or "No chips are charged for this."])
    for dispute in disputes:
        opening, *reasons = dispute.explanation.split("\n")
        say()
        say(("Dispute: ", "bold yellow"), (opening[0].lower() + opening[1:], "bold"))
        suspects = {suspect.player for suspect in dispute.suspects}
        outcome = (
            f"Whichever it was, it was {suspects.pop()}'s offence."
            if len(suspects) == 1
            else "Each of them could be innocent of it."
        )
        _indented([*reasons, "A ruling has decided it." if dispute.decided else outcome])


def _paying(payments: Sequence[Payment]) -> str:
    """`Cat pays 1 chip each to Ann, Ben and Dan.`"""
    if not payments:
        return ""
    payees = list(dict.fromkeys(payment.payee for payment in payments))
    each = " each" if len(payees) > 1 else ""
    return f"{payments[0].payer} pays {counted(payments[0].chips, 'chip')}{each} to {listed(payees)}."


def _indented(lines: Iterable[str]) -> None:
    for line in lines:
        say(line, indent=2)


def print_deals(report: Report) -> None:
    if report.deals:
        say()
    for number, deal in enumerate(report.deals, 1):
        say((f"Deal {number}, line {deal.line}: ", "bold"), deal.explanation)


def print_payments(payments: Sequence[Payment]) -> None:
    table = grid("Line", "From", "To", "For", "Chips", left=4)
    for (line, reason, chips), group in groupby(payments, lambda p: (p.line, p.reason, p.chips)):
        payers_of: dict[str, list[str]] = {}
        for payment in group:
            payers_of.setdefault(payment.payee, []).append(payment.payer)
        for payers, payees in groupby(payers_of, payers_of.__getitem__):
            names = list(payees)
            each = " each" if len(payers) * len(names) > 1 else ""
            table.add_row(*map(text, (line, ", ".join(payers), ", ".join(names), reason, f"{chips}{each}")))
    if payments:
        say()
        show(table)


def print_standings(report: Report) -> None:
    columns = {}
    if any(report.books.values()):
        columns["Sets" if report.scores else "Books"] = {player: len(books) for player, books in report.books.items()}
    if report.lost is not None:
        columns["Lost"] = report.lost
    if any(report.charged.values()):
        columns["Charged"] = report.charged
    table = grid("", *columns, "Chips")
    for player in report.players:
        table.add_row(
            text(player), *(text(column[player]) for column in columns.values()), signed(report.chips[player])
        )
    show(table)
    say()
    unpinned = [payment for payment in report.payments if payment.reason.startswith(UNPINNED)]
    for (_, reason), group in groupby(unpinned, lambda payment: (payment.payer, payment.reason)):
        say(f"For {reason}: {_paying(list(group))}")
    if report.scores:
        say("Sets: " + "; ".join(f"{team} {score}" for team, score in report.scores.items()) + ".")
    if report.winners:
        say(f"{listed(report.winners)} {'wins' if len(report.winners) == 1 else 'win'}.", style="bold")
    else:
        say("The game was stopped, with no winner." if report.finished else "The game is not finished.")
    print_settlement(report.settlement)


def print_settlement(transfers: Sequence[Transfer]) -> None:
    if transfers:
        say("To settle up: " + "; ".join(f"{t.payer} pays {t.payee} {t.chips}" for t in transfers) + ".")
