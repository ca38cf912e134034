"""A report, as people read it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from referee.cli.common import grid, say, show, signed, text
from referee.family.reasons import Reason
from referee.model.rules import Rules
from referee.verdict import words
from referee.verdict.ledger import settle
from referee.verdict.report import DISPUTED, Dispute, Doubt, Infraction, Payment, Report, Suggestion, Transfer

STATUS_STYLES = {"clean": "green", "infractions": "red", "impossible": "magenta", "undecided": "yellow"}


def print_report(report: Report, *, ledger: bool = False) -> None:
    say((f"{report.game}: ", "bold"), (report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    print_findings(report.infractions, report.disputes)
    print_doubts(report.doubts)
    if conflict := report.conflict:
        say()
        say(conflict.headline, style="bold")
        print_reasons(conflict.reasons)
        print_suggestions(conflict.suggestions)
        _indented([words.NOBODY_CHARGED])
    if report.rulings:
        say()
    for ruling in report.rulings:
        say(words.ruling_made(ruling, report).text)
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


def print_findings(infractions: Iterable[Infraction], disputes: Iterable[Dispute]) -> None:
    for found in infractions:
        say()
        say((f"Line {found.line}: ", "bold red"), (found.accusation, "bold"), words.when_proven(found))
        print_reasons(found.reasons)
        _indented([found.consequence])
    for dispute in disputes:
        say()
        say(("Dispute: ", "bold yellow"), (DISPUTED, "bold"))
        _indented(f"- {deed}" for deed in dispute.accusations)
        print_reasons(dispute.reasons)
        _indented([words.standing(dispute)])


def print_doubts(doubts: Iterable[Doubt]) -> None:
    for doubt in doubts:
        say()
        say((f"Doubt, line {doubt.line}: ", "bold yellow"), (doubt.accusation, "bold"), f" {words.NOT_CHARGED}")
        print_suggestions(doubt.unless)
        _indented([doubt.to_settle])


def print_suggestions(suggestions: Iterable[Suggestion]) -> None:
    for mend in suggestions:
        say(mend.text, indent=2)
        if mend.correct:
            say(("To apply that: ", "dim"), mend.correct, indent=4)


def print_reasons(reasons: Iterable[Reason]) -> None:
    """The reasons of a named step are set in under its name."""
    for step, group in groupby(reasons, lambda reason: reason.step):
        if step:
            say(f"{step}:", indent=2)
        for reason in group:
            say(reason.text, indent=4 if step else 2)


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
    for row in words.payment_rows(payments):
        table.add_row(*map(text, (row.line, row.payers, row.payees, row.reason, row.chips)))
    if payments:
        say()
        show(table)


def print_standings(report: Report, rules: Rules | None = None, totals: Mapping[str, int] | None = None) -> None:
    """With the `rules`, what is lost is shown as lives or letters. `totals` are the chips over several games."""
    columns = words.standings(report, rules)
    chips: dict[str, Mapping[str, int]] = {"Chips": report.chips}
    if totals:
        chips |= {"Carried": {player: totals[player] - net for player, net in report.chips.items()}, "Total": totals}
    table = grid("", *columns, *chips)
    for player in report.players:
        cells = [text(column[player]) for column in columns.values()]
        table.add_row(text(player), *cells, *(signed(column[player]) for column in chips.values()))
    show(table)
    say()
    for sentence in (*words.unpinned(report), *words.team_scores(report)):
        say(sentence)
    say(words.result(report), style="bold" if report.winners else "")
    print_settlement(settle(totals) if totals else report.settlement)


def is_out(player: str, report: Report, rules: Rules) -> bool:
    return words.puts_out((report.lost or {}).get(player, 0), rules)


def print_settlement(transfers: Sequence[Transfer]) -> None:
    if transfers:
        say(words.settling(transfers))
