"""What the offences of a version cost: from its survey where that is exact, and otherwise from the solver."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from math import inf

from cachetools import LRUCache

from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Offence, Worlds
from referee.families import family_of
from referee.family.case import Case
from referee.family.slips import OFFENCE
from referee.family.survey import Survey
from referee.verdict.mending.versions import Version

_SURVEYS_KEPT = 3
_STEPS_TO_REPLAY_AN_ENTRY = 60
_SHARE_FOR_ONE_VERSION = 8
"""No one version may take more than so small a part of the work, so that a hard one cannot keep out the rest."""
_STRETCH = 8
"""Where each formula is dear, the work goes so many times as far. Otherwise it would not pay for a single one."""


class Appraiser:
    """Weighs the versions of one log, which is before the judge as `case`, within an allowance of `work`."""

    def __init__(self, case: Case, work: Work) -> None:
        self.case, self.work = case, work
        self._surveyor = case.surveyor()
        self._surveys: LRUCache[str, Survey] = LRUCache(_SURVEYS_KEPT)

    @property
    def is_guided(self) -> bool:
        return self._surveyor is not None

    def survey_of(self, version: Version) -> Survey:
        assert self._surveyor
        if version.key not in self._surveys:
            self._surveys[version.key] = self._surveyor(version.log)
            self.work.left -= self._surveys[version.key].effort
        return self._surveys[version.key]

    @contextmanager
    def surveying(self, version: Version) -> Iterator[Survey]:
        """The version's survey. What the block has it do is paid for. Raises `OutOfWork`."""
        if self.work.left <= 0:
            raise OutOfWork
        survey = self.survey_of(version)
        paid = survey.effort
        try:
            yield survey
        finally:
            self.work.left -= survey.effort - paid

    def case_of(self, version: Version) -> Case:
        if self.work.left <= 0:
            raise OutOfWork
        self.work.left -= _STEPS_TO_REPLAY_AN_ENTRY * len(version.log.entries)
        return family_of(version.log.game).case(version.log, self.case.replay.sight)

    @contextmanager
    def solving(self, case: Case) -> Iterator[Worlds]:
        """The case's worlds. The block is cut short, in silence, if it takes more than its share of the work."""
        with self.work.within(self.work.allowance // _SHARE_FOR_ONE_VERSION), suppress(OutOfWork):
            yield case.worlds(self.work)

    def is_possible(self, version: Version) -> bool:
        """Raises `OutOfWork`."""
        if self.is_guided:
            with self.surveying(version) as survey:
                if survey.least == inf or survey.is_exact:
                    return survey.least < inf
        case = self.case_of(version)
        with self.work.stretched(_STRETCH) if case.is_dear else nullcontext(self.work) as work:
            worlds = case.worlds(work)
            return worlds.allow(worlds.up_to())

    def could_be_innocent(self, version: Version, offences: Sequence[Offence]) -> bool:
        """Whether the version is shown to have a world with none of these hidden offences."""
        case = self.case_of(version)
        if (known := case.known_offences()) is not None:
            return set(known).isdisjoint(offences)
        with self.solving(case) as worlds:
            innocence = [worlds.innocence[offence] for offence in offences if offence in worlds.innocence]
            return worlds.allow([*worlds.up_to(), *innocence])
        return False

    def offences_of(self, version: Version, below: float = inf) -> float:
        """Their least cost. It is infinite if the version is impossible, or is not shown to cost `below` this."""
        in_the_open = None
        if self.is_guided:
            with self.surveying(version) as survey:
                if survey.least >= below:
                    return inf
                if survey.is_exact and not version.log.game.validators_in_force:
                    return survey.least
                in_the_open = survey.in_the_open
        case = self.case_of(version)
        if in_the_open is None:
            in_the_open = OFFENCE * len(case.replay.outcome.breaches)
        return in_the_open + self._hidden_offences(case, below - in_the_open)

    def _hidden_offences(self, case: Case, below: float) -> float:
        if below <= 0 or case.replay.outcome.flaw or case.plainly_impossible():
            return inf
        if (known := case.known_offences()) is not None:
            return OFFENCE * len(known) if OFFENCE * len(known) < below else inf
        if case.is_dear:
            return 0 if self._is_fair(case) else inf  # To count its offences would take the work of several versions.
        with self.solving(case) as worlds:
            if worlds.allow([*worlds.up_to(), *worlds.innocence.values()]):
                return 0
            if below <= OFFENCE or not worlds.allow(worlds.up_to()):
                return inf
            cost = 0
            for cost in search.least(worlds, {(offence,): OFFENCE for offence in sorted(worlds.innocence)}):
                if cost >= below:
                    return inf
            return cost
        return inf

    def _is_fair(self, case: Case) -> bool:
        with self.work.stretched(_STRETCH) as work:
            return case.fair_outcome(work) is not None
