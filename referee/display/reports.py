"""A report, as people read it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from referee.display.layout import Blocks, Grid, Line, Span, signed
from referee.model.numbering import Numbering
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


def report_lines(report: Report, *, payments: bool = False, steps: bool = False) -> Blocks:
    """With `payments`, each of those is listed; and with `steps`, each step of a long proof."""
    source, numbering = report._origin.source, report._origin.numbering
    yield Line(Span(f"{report.game}: ", "bold"), Span(report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    likeliest_slips = tuple(replace(doubt, unless=doubt.unless[:1]) for doubt in report.doubts)
    told: list[str] = []
    for found in findings(replace(report, doubts=likeliest_slips), numbering):
        yield from finding_lines([found], steps=steps)
        told += found.consequences
        if report.conflict:
            yield Line()
        yield from _remedies(found.remedies)
    if report.conflict:
        yield Line()
        yield Line(words.how_to_mend(source))
    rulings = [words.ruling_made(ruling, report, numbering).text for ruling in report.rulings]
    if untold := [text for text in rulings if text not in told]:
        yield Line()
        yield from map(Line, untold)
    if not report.conflict:
        yield from _deals(report, numbering)
        if payments and report.payments:
            yield Line()
            yield _payments(report.payments)
        yield Line()
        yield from standing_lines(report, told=told)
    if report.notes:
        yield Line()
    for note in report.notes:
        yield Line(f"Note: {note}", style="dim")


def finding_lines(found: Iterable[Finding], *, steps: bool = False) -> Blocks:
    """What happened, its proof and who pays. A table's prompt has its own ways to settle them."""
    for finding in found:
        yield Line()
        label = f"{finding.label}: " if finding.suspects else ""
        yield Line(label + finding.heading.text, style=_HEADING_STYLES[finding.kind])
        for suspect in finding.suspects:
            yield Line(f"- {suspect.text}", indent=2)
        for step, reasons in groupby(finding.reasons if steps else finding.brief, lambda reason: reason.step):
            if step:
                yield Line(f"{step}:", indent=2)
            for reason in reasons:
                yield Line(reason.text, indent=4 if step else 2)
        for consequence in finding.consequences:
            yield Line(consequence, indent=2)


def _remedies(remedies: Iterable[Remedy]) -> Blocks:
    for remedy in remedies:
        yield Line(remedy.text, indent=2)
        if remedy.sentence:
            yield Line(remedy.sentence, style="cyan", indent=6, to_copy=True)


def _deals(report: Report, numbering: Numbering) -> Blocks:
    if report.deals:
        yield Line()
    for number, deal in enumerate(report.deals, 1):
        yield Line(Span(f"Deal {number}, {numbering.name(deal.line)}: ", "bold"), deal.explanation)
        if deal.hands:
            yield Line("; ".join(f"{hand.player}: {hand.worth}" for hand in deal.hands) + ".", indent=2)
        if deal.tie_break:
            yield Line(deal.tie_break, indent=2)


def _payments(payments: Sequence[Payment]) -> Grid:
    grid = Grid("Line", "From", "To", "For", "Chips", left=range(4))
    for row in words.payment_rows(payments):
        grid.add_row(row.line or "", row.payers, row.payees, row.reason, row.chips)
    return grid


def standing_lines(
    report: Report, rules: Rules | None = None, totals: Mapping[str, int] | None = None, *, told: Container[str] = ()
) -> Blocks:
    """With the `rules`, what is lost is shown as lives or letters. `totals` are the chips over several games.

    The sentences that have just been `told` are not repeated.
    """
    columns = words.standings(report, rules)
    chips: dict[str, Mapping[str, int]] = {"Chips": report.chips}
    if totals:
        chips |= {"Carried": {player: totals[player] - net for player, net in report.chips.items()}, "Total": totals}
    if report.if_confirmed != report.chips:
        chips["If confirmed"] = report.if_confirmed
    grid = Grid("", *columns, *chips)
    for player in report.players:
        cells = [column[player] for column in columns.values()]
        grid.add_row(player, *cells, *(signed(column[player]) for column in chips.values()))
    yield grid
    yield Line()
    for sentence in (*words.unpinned(report), *words.team_scores(report)):
        if sentence not in told:
            yield Line(sentence)
    if report.doubts:
        yield Line(words.WHY_IN_DOUBT)
    yield Line(words.result(report), style="bold" if report.winners else "")
    yield from settlement_lines(settle(totals) if totals else report.settlement)


def settlement_lines(transfers: Sequence[Transfer]) -> Blocks:
    if transfers:
        yield Line(words.settling(transfers))
