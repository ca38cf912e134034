"""The search for the cheapest slips that make a log possible.

It is a best-first search over versions of the log, with branch and bound. From each version it first *dives*: it
follows the survey's plans, which as a rule lead straight to the cheapest mend. Later, if the dive has not ruled that
out, it *branches*: it queues the version's leads, and tries those whose guess is below the best mend so far. In a small
log it then searches again, with every slip there is for a lead, and with some slack for guesses that are too high.
"""

import heapq
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from referee.engine.solver import OutOfWork
from referee.family.slips import DOUBLED_LINE, SLIP, TIE
from referee.verdict.mending.costs import Appraiser
from referee.verdict.mending.versions import Version

_LONGEST_DIVE = 5
_PATIENCE = 2
"""Once some mend is in hand, so many times the work that it took goes on the search for a cheaper one."""
_PATIENCE_WITH_ROUGH_GUESSES = 6
_CARDS_IN_A_SMALL_LOG = 12
_ENTRIES_IN_A_SMALL_LOG = 16
_SLACK = SLIP


@dataclass(order=True)
class _Waiting:
    """A version in the queue. Among guesses that are much the same, the one with more slips is nearer its end."""

    rough_guess: float
    has_dived: bool
    slips_negated: int
    guess: float
    version: Version = field(compare=False)


class _Queue:
    def __init__(self) -> None:
        self.waiting: list[_Waiting] = []
        self._seen: set[tuple[str, bool]] = set()

    def push(self, version: Version, guess: float, *, has_dived: bool = False) -> None:
        heapq.heappush(self.waiting, _Waiting(guess // TIE * TIE, has_dived, -len(version.slips), guess, version))

    def pop(self, below: float) -> _Waiting | None:
        """The next that is new, unless its guess is not below this cost."""
        while self.waiting and self.waiting[0].rough_guess < below:
            first = heapq.heappop(self.waiting)
            if (first.version.key, first.has_dived) not in self._seen:
                self._seen.add((first.version.key, first.has_dived))
                return first
        return None


def _is_small(version: Version) -> bool:
    cards = version.written.game.deck.cards
    return len(cards) <= _CARDS_IN_A_SMALL_LOG and len(version.play) <= _ENTRIES_IN_A_SMALL_LOG


class Search:
    """`best` is the cheapest mend found, which with its offences has this `cost`."""

    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser, self._work = appraiser, appraiser.work
        self.best: Version | None = None
        self.cost = inf
        self._weighed: set[str] = set()
        self._left_at_first, self._stop_at = self._work.left, 0

    def run(self, start: Version) -> Version | None:
        with suppress(OutOfWork):
            self._search(start, thorough=False)
            if _is_small(start):
                self._stop_at = 0
                self._search(start, thorough=True)
        return self.best

    def _search(self, start: Version, *, thorough: bool) -> None:
        queue, slack = _Queue(), _SLACK if thorough else 0
        queue.push(start, 0)
        while self._work.left > self._stop_at and (waiting := queue.pop(below=self.cost + slack - TIE)):
            version = waiting.version
            if waiting.has_dived:
                self._branch(version, queue, slack, thorough=thorough)
            elif version.cost < self.cost - TIE:
                # One lead can do the work of two of a plan's slips, and so save about one.
                planned = self._dive(version)
                queue.push(version, max(waiting.guess, planned - SLIP), has_dived=True)

    def _branch(self, version: Version, queue: _Queue, slack: float, *, thorough: bool) -> None:
        if version.cost + DOUBLED_LINE >= self.cost - TIE:
            return
        with self._appraiser.surveying(version) as survey:
            leads = list(survey.leads(self.cost + slack - TIE - version.cost, alone=False, thorough=thorough))
        for lead in leads:
            if version.cost + lead.slip.cost < self.cost - TIE and (following := version.plus([lead.slip])):
                queue.push(following, version.cost + lead.guess)

    def _dive(self, version: Version) -> float:
        """Returns what the first plan promised, or 0 if there was none."""
        promises = [0.0]
        for _ in range(_LONGEST_DIVE):
            self._weigh(version)
            if version.cost >= self.cost:
                break
            with self._appraiser.surveying(version) as survey:
                plan = survey.plan(promises[-1] - version.cost)
            if plan is None:
                break
            promises.append(version.cost + plan.guess)
            if promises[-1] > self.cost + TIE or not (following := version.plus(plan.slips)):
                break
            version = following
        return promises[1] if len(promises) > 1 and promises[1] < inf else 0

    def _weigh(self, version: Version) -> None:
        """Of two mends that cost the same, the one that names more of its missing misses is the better."""
        if not version.slips or version.key in self._weighed:
            return
        self._weighed.add(version.key)
        explains_more = self.best is not None and len(version.slips) > len(self.best.slips)
        below = self.cost + TIE if explains_more else self.cost
        cost = version.cost + self._appraiser.offences_of(version, below - version.cost)
        if cost >= below:
            return
        if self.best is None:
            patience = _PATIENCE if self._appraiser.survey_of(version).is_exact else _PATIENCE_WITH_ROUGH_GUESSES
            self._stop_at = max(self._work.left - patience * (self._left_at_first - self._work.left), 0)
        self.best, self.cost = version, cost
