"""Audits of a growing log, each building on the last."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from referee.asking.replay import AskingReplay
from referee.engine.solver import Work
from referee.family.case import Case, open_case
from referee.family.sight import Sight
from referee.model.log import Log
from referee.verdict.audit import report_on
from referee.verdict.findings import Findings
from referee.verdict.report import Report

if TYPE_CHECKING:
    from referee.asking.odds.tracker import Tracker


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
        self._tracker: Tracker | None = None

    def verdict(self, log: Log, last: Verdict | None = None) -> Verdict:
        case = open_case(log, self._sight)
        earlier = last.findings if last and _continues(log, last.log) else None
        unchanged = earlier is not None and self._proves_nothing_new(case, earlier)
        findings = Findings(case, Work(self._work), earlier, unchanged=unchanged)
        report = report_on(log, self._sight, findings)
        findings.release_solver()
        return Verdict(log, findings, report)

    def _proves_nothing_new(self, case: Case, earlier: Findings) -> bool:
        from referee.asking.odds.tracker import Tracker

        settled = earlier.possible and earlier.complete and not earlier.disputes
        if not (settled and isinstance(case.replay, AskingReplay)):
            return False
        self._tracker = self._tracker or Tracker(case.replay)
        self._tracker.follow(case.replay)
        return self._tracker.has_world(earlier.fewest)


def _continues(log: Log, earlier: Log) -> bool:
    return log.dealer == earlier.dealer and log.entries[: len(earlier.entries)] == earlier.entries
