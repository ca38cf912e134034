"""A report, as people read it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from referee.cli.common import console, grid, say, show, signed, text
from referee.model.numbering import BY_LINE, Numbering
from referee.model.rules import Rules
from referee.verdict import words
from referee.verdict.finding_words import Finding, Remedy, findings
from referee.verdict.ledger import settle
from referee.verdict.report import Payment, Report, Transfer

STATUS_STYLES = {
    "clean": "green",
    "doubtful": "yellow",
    "infractions": "red",
    "impossible": "magenta",
    "undecided": "yellow",
}
_HEADING_STYLES = {"infraction": "bold red", "dispute": "bold yellow", "doubt": "bold yellow", "impossible": "bold"}


def print_report(
    report: Report, numbering: Numbering = BY_LINE, *, ledger: bool = False, source: str | None = None
) -> None:
    say((f"{report.game}: ", "bold"), (report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    likeliest_slips = tuple(replace(doubt, unless=doubt.unless[:1]) for doubt in report.doubts)
    told: list[str] = []
    for found in findings(replace(report, doubts=likeliest_slips), numbering):
        print_findings([found])
        told += found.consequences
        if report.conflict:
            say()
        _print_remedies(found.remedies)
    if report.conflict:
        say()
        say(words.how_to_mend(source))
    if report.rulings:
        say()
    for ruling in report.rulings:
        say(words.ruling_made(ruling, report, numbering).text)
    if not report.conflict:
        _print_deals(report, numbering)
        if ledger and report.payments:
            _print_payments(report.payments)
        say()
        print_standings(report, told=told)
    if report.notes:
        say()
    for note in report.notes:
        say(f"Note: {note}", style="dim")


def print_findings(found: Iterable[Finding]) -> None:
    """What happened, its proof and who pays. A table's prompt has its own ways to settle them."""
    for finding in found:
        say()
        label = f"{finding.label}: " if finding.suspects else ""
        say(label + finding.heading.text, style=_HEADING_STYLES[finding.kind])
        for suspect in finding.suspects:
            say(f"- {suspect.text}", indent=2)
        for step, reasons in groupby(finding.reasons, lambda reason: reason.step):
            if step:
                say(f"{step}:", indent=2)
            for reason in reasons:
                say(reason.text, indent=4 if step else 2)
        for consequence in finding.consequences:
            say(consequence, indent=2)


def _print_remedies(remedies: Iterable[Remedy]) -> None:
    for remedy in remedies:
        say(remedy.text, indent=2)
        if remedy.sentence:  # It is to be copied, so it stays on one line.
            console().print(text(f"      {remedy.sentence}", "cyan"), soft_wrap=True)


def _print_deals(report: Report, numbering: Numbering) -> None:
    if report.deals:
        say()
    for number, deal in enumerate(report.deals, 1):
        say((f"Deal {number}, {numbering.name(deal.line)}: ", "bold"), deal.explanation)


def _print_payments(payments: Sequence[Payment]) -> None:
    table = grid("Line", "From", "To", "For", "Chips", left=4)
    for row in words.payment_rows(payments):
        table.add_row(*map(text, (row.line, row.payers, row.payees, row.reason, row.chips)))
    say()
    show(table)


def print_standings(
    report: Report, rules: Rules | None = None, totals: Mapping[str, int] | None = None, *, told: Container[str] = ()
) -> None:
    """With the `rules`, what is lost is shown as lives or letters. `totals` are the chips over several games.

    The sentences that have just been `told` are not repeated.
    """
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
        if sentence not in told:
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
