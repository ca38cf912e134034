"""The parts of a report that the terminal and the page both put into sentences."""

from collections.abc import Sequence

from referee.english import does, opening, whom, whose
from referee.family.outcome import Ending
from referee.family.reasons import Reason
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


def ruling_made(ruling: Decision) -> Reason:
    kind = f" ({ruling.kind})" if ruling.kind else ""
    what = f"{whose(ruling.player)} penalty for move {ruling.move}{kind}"
    return Reason(f"Line {ruling.line}: a ruling {ruling.decision}s {what}: {ruling.reason}", ruling.line)
