"""The audit: from a log to its report."""

from collections.abc import Iterable

from referee import limits
from referee.engine.solver import Work
from referee.families import family_of
from referee.family.sight import EVERYTHING, PUBLIC
from referee.model.log import Log, require_log
from referee.model.validator import Validator
from referee.verdict.findings import Findings
from referee.verdict.report import Report
from referee.verdict.verdict import Verdict


def audit(
    log: Log, *, public: bool = False, validators: Iterable[Validator] = (), work: int = limits.SOLVER_WORK
) -> Report:
    """Find who broke a rule, prove it, and settle the chips.

    In a log that was kept by hand, each finding is only a doubt until a `confirm` in the log vouches for it.

    With `public`, only what the whole table saw is used, so the report gives no hand away. `validators`
    are rules of your own. `work` limits the solver's steps; whatever that leaves open is
    not charged, and the report says that it is not `complete`.

    >>> report = referee.audit(referee.read("examples/first.txt"))
    >>> report.infractions[0].accusation
    'Ben kept A♠ back when Ann asked for it.'
    >>> report.chips
    {'Ann': 1, 'Ben': -3, 'Cat': 1, 'Dan': 1}
    """
    require_log(log, "audit")
    sight = PUBLIC if public else EVERYTHING
    log = log.under(validators)
    case = family_of(log.game).case(log, sight)
    return Verdict(log, Findings(case, Work(work))).report
