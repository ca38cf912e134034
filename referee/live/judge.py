"""Audits of a growing log, each building on the last."""

from typing import NamedTuple

from referee.engine.solver import Work
from referee.families import family_of
from referee.family.case import Case
from referee.family.sight import Sight
from referee.model.log import Log
from referee.verdict.audit import report_on
from referee.verdict.findings import Findings
from referee.verdict.report import Report


class Verdict(NamedTuple):
    log: Log
    findings: Findings
    report: Report


class Judge:
    """Gives just the report that `audit` would, and sooner.

    A proof depends only on the log up to its last line, so it is kept. And if a quick count still finds a
    world with only the offences already proven, nothing new can be, and the solver is not needed.
    """

    def __init__(self, sight: Sight, work: int) -> None:
        self._sight, self._work = sight, work

    def verdict(self, log: Log, last: Verdict | None = None) -> Verdict:
        case = family_of(log.game.rules).case(log, self._sight)
        earlier = last.findings if last and _continues(log, last.log) else None
        unchanged = earlier is not None and _proves_nothing_new(case, earlier)
        findings = Findings(case, Work(self._work), earlier, unchanged=unchanged)
        report = report_on(log, findings)
        findings.release_solver()
        return Verdict(log, findings, report)


def _proves_nothing_new(case: Case, earlier: Findings) -> bool:
    settled = bool(earlier.possible) and earlier.complete and not earlier.disputes
    return settled and case.plainly_has_world(earlier.fewest, earlier.case)


def _continues(log: Log, earlier: Log) -> bool:
    return log.dealer == earlier.dealer and log.entries[: len(earlier.entries)] == earlier.entries
