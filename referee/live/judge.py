"""Audits of a growing log, each building on the last."""

from itertools import chain, product
from math import prod

from referee.engine.solver import Work
from referee.families import family_of
from referee.family.case import Case
from referee.family.sight import Sight
from referee.model.log import Log
from referee.verdict.findings import Findings
from referee.verdict.verdict import Verdict

_MOST_CHOICES = 4
"""With more worlds than this to find, the solver is the quicker."""


class Judge:
    """Gives just the report that `audit` would, and sooner.

    A proof depends only on the log up to its last line, so it is kept. And if a quick search still finds
    the worlds that the last verdict rested on, nothing new can be proven, and the solver is not needed.
    """

    def __init__(self, sight: Sight, work: int) -> None:
        self._sight, self._work = sight, work
        self._last: Verdict | None = None

    def verdict(self, log: Log, last: Verdict | None = None) -> Verdict:
        """It builds on `last`, which by default is the last verdict that it gave."""
        case, last = family_of(log.game).case(log, self._sight), last or self._last
        if last and not _continues(log, last.log):
            last = None
        earlier = last.findings if last else None
        unchanged = earlier is not None and _proves_nothing_new(case, earlier)
        self._last = Verdict(log, Findings(case, Work(self._work), earlier, unchanged=unchanged), last)
        return self._last


def _proves_nothing_new(case: Case, earlier: Findings) -> bool:
    """Whether each choice of one suspect from each dispute makes a world, with no other offence but the proven."""
    disputes, suspects = earlier.disputes, set(chain(*earlier.disputes))
    if not (earlier.possible and earlier.complete) or prod(map(len, disputes)) > _MOST_CHOICES:
        return False
    if disputes and (earlier.fewest, len(suspects)) != (len(earlier.proven) + len(disputes), sum(map(len, disputes))):
        return False
    innocent = (suspects.difference(guilty) for guilty in product(*disputes))
    return all(case.plainly_has_world(earlier.fewest, earlier.case, others) for others in innocent)


def _continues(log: Log, earlier: Log) -> bool:
    return log.dealer == earlier.dealer and log.entries[: len(earlier.entries)] == earlier.entries
