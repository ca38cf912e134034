"""A report, as people read it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from referee.cli.common import grid, say, show, signed, text
from referee.english import whose
from referee.family.outcome import Purpose
from referee.model.match_rules import MatchRules
from referee.model.rules import Rules
from referee.verdict.ledger import settle
from referee.verdict.payments import paying
from referee.verdict.report import DISPUTED, Dispute, Doubt, Infraction, Payment, Report, Suggestion, Transfer
from referee.verdict.words import result, ruling_made, settling

STATUS_STYLES = {"clean": "green", "infractions": "red", "impossible": "magenta", "undecided": "yellow"}


def print_report(report: Report, *, ledger: bool = False) -> None:
    say((f"{report.game}: ", "bold"), (report.summary(), f"bold {STATUS_STYLES[report.status]}"))
    print_findings(report.infractions, report.disputes)
    print_doubts(report.doubts)
    if conflict := report.conflict:
        say()
        say(conflict.headline, style="bold")
        _indented(reason.text for reason in conflict.reasons)
        print_suggestions(conflict.suggestions)
        _indented(["Any of these lines may be the slip, so nobody is charged and no chips move."])
    if report.rulings:
        say()
    for ruling in report.rulings:
        say(ruling_made(ruling, report).text)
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
        proven = f" Proven at line {found.proven_at}." if found.proven_at != found.line else ""
        say()
        say((f"Line {found.line}: ", "bold red"), (found.accusation, "bold"), proven)
        _indented([*(reason.text for reason in found.reasons), found.consequence])
    for dispute in disputes:
        say()
        say(("Dispute: ", "bold yellow"), (DISPUTED, "bold"))
        _indented([*(f"- {deed}" for deed in dispute.accusations), *(reason.text for reason in dispute.reasons)])
        _indented([_standing(dispute)])


def print_doubts(doubts: Iterable[Doubt]) -> None:
    for doubt in doubts:
        say()
        say((f"Doubt, line {doubt.line}: ", "bold yellow"), (doubt.accusation, "bold"), " It is not charged.")
        print_suggestions(doubt.unless)
        _indented([doubt.to_settle])


def print_suggestions(suggestions: Iterable[Suggestion]) -> None:
    for mend in suggestions:
        say(mend.text, indent=2)
        if mend.correct:
            say(("To apply that: ", "dim"), mend.correct, indent=4)


def _standing(dispute: Dispute) -> str:
    if dispute.decided:
        return "A ruling has decided it."
    first, *others = {suspect.player for suspect in dispute.suspects}
    return "Each of them could be innocent of it." if others else f"Whichever it was, it was {whose(first)} offence."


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


def print_standings(report: Report, rules: Rules | None = None, totals: Mapping[str, int] | None = None) -> None:
    """With the `rules`, what is lost is shown as lives or letters. `totals` are the chips over several games."""
    columns: dict[str, Mapping[str, object]] = {}
    if any(report.books.values()):
        columns["Sets" if report.scores else "Books"] = {player: len(books) for player, books in report.books.items()}
    if report.lost is not None:
        columns |= _losses(report, report.lost, rules)
    if any(report.charged.values()):
        columns["Charged"] = report.charged
    chips: dict[str, Mapping[str, int]] = {"Chips": report.chips}
    if totals:
        chips |= {"Carried": {player: totals[player] - net for player, net in report.chips.items()}, "Total": totals}
    table = grid("", *columns, *chips)
    for player in report.players:
        cells = [text(column[player]) for column in columns.values()]
        table.add_row(text(player), *cells, *(signed(column[player]) for column in chips.values()))
    show(table)
    say()
    unpinned = [payment for payment in report.payments if payment.purpose is Purpose.UNPINNED]
    for (payer, chips, reason), group in groupby(unpinned, lambda p: (p.payer, p.chips, p.reason)):
        say(f"For {reason}: {paying(payer, chips, [payment.payee for payment in group])}.")
    if report.scores:
        say("Sets: " + "; ".join(f"{team} {score}" for team, score in report.scores.items()) + ".")
    say(result(report), style="bold" if report.winners else "")
    print_settlement(settle(totals) if totals else report.settlement)


def is_out(player: str, report: Report, rules: Rules) -> bool:
    allowed = rules.losses_allowed if isinstance(rules, MatchRules) else None
    return allowed is not None and (report.lost or {}).get(player, 0) > allowed


def _losses(report: Report, lost: Mapping[str, int], rules: Rules | None) -> dict[str, Mapping[str, object]]:
    if not isinstance(rules, MatchRules):
        return {"Lost": lost}
    out = [player for player in lost if is_out(player, report, rules)]
    if rules.word:
        return {"Letters": {p: (rules.word[:n] or "-") + ", out" * (p in out) for p, n in lost.items()}}
    return {"Lives left": {p: "out" if p in out else (rules.lives or 0) - n for p, n in lost.items()}}


def print_settlement(transfers: Sequence[Transfer]) -> None:
    if transfers:
        say(settling(transfers))
