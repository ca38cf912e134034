"""The search for the cheapest slips that make a log possible.

It is a best-first search over versions of the log, with branch and bound. From each version it first *dives*: it
follows the survey's plans, which as a rule lead straight to the cheapest mend. Then it queues the version's leads, and
tries those whose guess is below the best mend so far. In a small log it goes on to try every slip, and every second
slip beside it, that a bound does not rule out.
"""

import heapq
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from referee.engine.solver import OutOfWork
from referee.family.slips import DOUBLED_LINE, TIE
from referee.verdict.mending.costs import Appraiser
from referee.verdict.mending.versions import Version

_LONGEST_DIVE = 5
_PATIENCE = 3_000_000
"""The work that goes on leads once some mend is in hand."""
_SMALL = 200
"""The most entries times cards in a small log."""


@dataclass(order=True)
class _Waiting:
    """A version in the queue. Among guesses that are much the same, the one with more slips is nearer its end."""

    rough_guess: float
    slips_negated: int
    guess: float
    version: Version = field(compare=False)


class Search:
    """`best` is the cheapest mend found, which with its offences has this `cost`."""

    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser, self._work = appraiser, appraiser.work
        self.best: Version | None = None
        self.cost = inf
        self._tried: set[str] = set()
        self._stop_at = 0

    def run(self, start: Version) -> Version | None:
        with suppress(OutOfWork):
            self._follow_leads(start)
            if len(start.play) * len(start.written.game.deck.cards) <= _SMALL:
                self._try_every_slip(start)
        return self.best

    def _follow_leads(self, start: Version) -> None:
        queue = [_Waiting(0, 0, 0, start)]
        while queue and self._work.left > self._stop_at:
            waiting = heapq.heappop(queue)
            version = waiting.version
            if waiting.rough_guess >= self.cost - TIE:
                return
            if version.key in self._tried:
                continue
            self._dive(version)
            if version.cost + DOUBLED_LINE >= self.cost - TIE:
                continue
            with self._appraiser.surveying(version) as survey:
                leads = list(survey.leads(self.cost - TIE - version.cost, alone=False))
            for lead in leads:
                if following := version.plus([lead.slip]):
                    guess = version.cost + lead.guess
                    heapq.heappush(queue, _Waiting(guess // TIE * TIE, -len(following.slips), guess, following))

    def _dive(self, version: Version) -> None:
        promised = 0.0
        for _ in range(_LONGEST_DIVE):
            self._weigh(version)
            if version.cost >= self.cost:
                return
            with self._appraiser.surveying(version) as survey:
                plan = survey.plan(promised - version.cost)
            if plan is None or version.cost + plan.guess > self.cost + TIE:
                return
            promised = version.cost + plan.guess
            if not (following := version.plus(plan.slips)):
                return
            version = following

    def _weigh(self, version: Version) -> None:
        """Of two mends that cost the same, the one that names more of its missing misses is the better."""
        if version.key in self._tried:
            return
        self._tried.add(version.key)
        if not version.slips:
            return
        explains_more = self.best is not None and len(version.slips) > len(self.best.slips)
        below = self.cost + TIE if explains_more else self.cost
        if (cost := version.cost + self._appraiser.offences_of(version, below - version.cost)) < below:
            if self.best is None:
                self._stop_at = max(self._work.left - _PATIENCE, 0)
            self.best, self.cost = version, cost

    def _try_every_slip(self, start: Version) -> None:
        """Level by level: every version with one slip, then with two, and so on, while one could be cheaper."""
        level, seen = [start], set[str]()
        while level:
            following = []
            for version in level:
                if version.cost + DOUBLED_LINE >= self.cost - TIE:
                    continue
                with self._appraiser.surveying(version) as survey:
                    leads = list(survey.leads(inf, alone=True, thorough=True))
                for lead in sorted(leads, key=lambda lead: lead.guess):
                    can_end_here = version.cost + lead.bound < self.cost - TIE
                    can_go_on = version.cost + lead.slip.cost + DOUBLED_LINE < self.cost - TIE
                    if not (can_end_here or (can_go_on and version is start)):
                        continue
                    if (child := version.plus([lead.slip])) and child.key not in seen:
                        seen.add(child.key)
                        self._dive(child)
                        following += [child] if version is start else []
            level = following
