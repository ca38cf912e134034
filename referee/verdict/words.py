"""The parts of a report that the terminal and the page both put into sentences."""

from collections.abc import Sequence

from referee.english import does, opening, whom, whose
from referee.family.outcome import Ending, Purpose
from referee.family.reasons import Reason
from referee.verdict.payments import paying
from referee.verdict.report import Decision, Report, Transfer


def result(report: Report) -> str:
    if report.winners:
        return f"{opening(does(report.winners, 'wins'))}."
    if not report.finished:
        return "The game is not finished."
    return (
        "The game was stopped, with no winner."
        if report.ending is Ending.STOPPED
        else "The game is over, with no winner named."
    )


def settling(transfers: Sequence[Transfer]) -> str:
    """Who pays whom; nothing if nobody does."""
    debts = "; ".join(f"{does(t.payer, 'pays')} {whom(t.payee)} {t.chips}" for t in transfers)
    return debts and f"To settle up: {debts}."


def ruling_made(ruling: Decision, report: Report) -> Reason:
    """The ruling, its reason, and what comes of it."""
    kind = f" ({ruling.kind})" if ruling.kind else ""
    what = f"{whose(ruling.player)} penalty for move {ruling.move}{kind}"
    text = f"Line {ruling.line}: a ruling {ruling.decision}s {what}: {ruling.reason}"
    paid = [p for p in report.payments if (p.purpose, p.line, p.payer) == (Purpose.RULING, ruling.line, ruling.player)]
    if not ruling.stands:
        text = f"{text.removesuffix('.')}. A later ruling replaces it."
    elif paid:
        text = f"{text.removesuffix('.')}. {opening(paying(ruling.player, paid[0].chips, [p.payee for p in paid]))}."
    return Reason(text, ruling.line)
