"""A report, as people read it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice

from referee.cli.common import console, grid, say, show, signed, text
from referee.family.reasons import Reason
from referee.model.numbering import BY_LINE, Numbering
from referee.model.rules import Rules
from referee.verdict import words
from referee.verdict.ledger import settle
from referee.verdict.report import DISPUTED, Conflict, Dispute, Doubt, Infraction, Payment, Report, Transfer

STATUS_STYLES = {
    "clean": "green",
    "doubtful": "yellow",
    "infractions": "red",
    "impossible": "magenta",
    "undecided": "yellow",
}


def print_report(
    report: Report, numbering: Numbering = BY_LINE, *, ledger: bool = False, source: str | None = None
) -> None:
    say((f"{report.game}: ", "bold"), (report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    print_findings(report.infractions, report.disputes, numbering)
    for doubt in report.doubts:
        print_doubt(doubt, numbering)
        for likeliest in islice(words.slips_that_clear(doubt), 1):
            print_remedy(likeliest)
        confirming = words.confirming(doubt)
        print_remedy(words.Remedy(f"{doubt.consequence} {confirming.text}", confirming.sentence))
    if report.conflict:
        _print_conflict(report.conflict, source)
    if report.rulings:
        say()
    for ruling in report.rulings:
        say(words.ruling_made(ruling, report, numbering).text)
    if not report.conflict:
        print_deals(report, numbering)
        if ledger:
            print_payments(report.payments)
        say()
        print_standings(report)
    if report.notes:
        say()
    for note in report.notes:
        say(f"Note: {note}", style="dim")


def print_findings(infractions: Iterable[Infraction], disputes: Iterable[Dispute], numbering: Numbering) -> None:
    for found in infractions:
        _print_accusation(found, numbering, "bold red")
        _indented([found.consequence])
    for dispute in disputes:
        _print_suspects(dispute)
        _indented([words.standing(dispute)])


def print_doubt(doubt: Doubt, numbering: Numbering) -> None:
    """The accusation and its proof, just as they would stand in a complete log."""
    if doubt.suspects:
        _print_suspects(doubt)
    else:
        _print_accusation(doubt, numbering, "bold yellow")


def _print_accusation(found: Infraction | Doubt, numbering: Numbering, style: str) -> None:
    assert found.line
    say()
    say((f"{numbering.label(found.line)}: ", style), (found.accusation, "bold"), words.when_proven(found, numbering))
    print_reasons(found.reasons)


def _print_suspects(dispute: Dispute | Doubt) -> None:
    say()
    say(("Dispute: ", "bold yellow"), (DISPUTED, "bold"))
    _indented(f"- {deed}" for deed in dispute.accusations)
    print_reasons(dispute.reasons)


def _print_conflict(conflict: Conflict, source: str | None) -> None:
    say()
    say(conflict.headline, style="bold")
    print_reasons(conflict.reasons)
    _indented([words.NOBODY_CHARGED])
    say()
    say(words.slips_that_mend(conflict))
    for slip in conflict.suggestions:
        print_remedy(words.correcting(slip, slip.text))
    say()
    say(words.how_to_mend(source))


def print_remedy(remedy: words.Remedy) -> None:
    say(remedy.text, indent=2)
    if remedy.sentence:  # It is to be copied, so it stays on one line.
        console().print(text(f"      {remedy.sentence}", "cyan"), soft_wrap=True)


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


def print_deals(report: Report, numbering: Numbering) -> None:
    if report.deals:
        say()
    for number, deal in enumerate(report.deals, 1):
        say((f"Deal {number}, {numbering.name(deal.line)}: ", "bold"), deal.explanation)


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
    if report.if_confirmed != report.chips:
        chips["If confirmed"] = report.if_confirmed
    table = grid("", *columns, *chips)
    for player in report.players:
        cells = [text(column[player]) for column in columns.values()]
        table.add_row(text(player), *cells, *(signed(column[player]) for column in chips.values()))
    show(table)
    say()
    for sentence in (*words.unpinned(report), *words.team_scores(report)):
        say(sentence)
    if report.doubts:
        say(words.WHY_IN_DOUBT)
    say(words.result(report), style="bold" if report.winners else "")
    print_settlement(settle(totals) if totals else report.settlement)


def is_out(player: str, report: Report, rules: Rules) -> bool:
    return words.puts_out((report.lost or {}).get(player, 0), rules)


def print_settlement(transfers: Sequence[Transfer]) -> None:
    if transfers:
        say(words.settling(transfers))
