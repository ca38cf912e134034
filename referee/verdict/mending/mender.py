"""The questions that are asked about one log's slips. `mend`, the report and the table all come here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from math import inf
from typing import Self

from referee import limits
from referee.engine.solver import OutOfWork, Work
from referee.events import Judgement
from referee.family.case import Case, Proof
from referee.family.slips import TIE, SlipKind
from referee.family.survey import Lead
from referee.model.log import Log
from referee.verdict.findings import Findings, Group
from referee.verdict.mending import unguided
from referee.verdict.mending.cheapest import Search
from referee.verdict.mending.costs import Appraiser
from referee.verdict.mending.singles import Weigh, likeliest
from referee.verdict.mending.suggestions import suggestions_for
from referee.verdict.mending.versions import Version
from referee.verdict.report import Suggestion


class Mender:
    """Answers within one allowance of `work`, and with what it has found when that runs out.

    Use it in a `with` block, so that its solver is freed in the thread that made it.
    """

    def __init__(self, log: Log, case: Case, work: int) -> None:
        self._case, self._written = case, Version(log)
        self._appraiser = Appraiser(case, Work(work))
        # A short log that has no mend would otherwise keep its reader waiting as long as a whole game does.
        self._suggesting_work = min(limits.SUGGESTING_WORK, limits.SUGGESTING_WORK_PER_ENTRY * len(log.entries))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._appraiser.work.release()

    def suggestions(self, version: Version) -> list[Suggestion]:
        return suggestions_for(version, self._case.replay)

    # A log that is impossible

    def is_possible(self) -> bool:
        """Raises `OutOfWork`."""
        return self._appraiser.is_possible(self._written)

    def cheapest_mend(self) -> Version | None:
        """The likeliest slips, however many, that make the log possible."""
        if not self._appraiser.is_guided:
            with suppress(OutOfWork):
                conflict = Findings(self._appraiser.case_of(self._written), self._appraiser.work).conflict
                if conflict and (singles := self._single_slips_that_mend(conflict.evidence, 1)):
                    return singles[0]
        return self._several_slips_that_mend()

    def mends(self, conflict: Proof, most: int) -> list[Version]:
        """Single slips that each make the log possible; or failing that, the cheapest mend."""
        if singles := self._single_slips_that_mend(self._in_play(conflict.evidence), most):
            return singles
        with self._appraiser.work.within(self._suggesting_work):
            version = self._several_slips_that_mend()
        return [version] if version else []

    def _single_slips_that_mend(self, evidence: Sequence[int], most: int) -> list[Version]:
        leads = self._leads(self._written, evidence)
        return self._likeliest(self._written, leads, self._appraiser.offences_of, most)

    def _several_slips_that_mend(self) -> Version | None:
        if self._appraiser.is_guided:
            best = Search(self._appraiser).run(self._written)
            return best and self._blurred(best)
        with suppress(OutOfWork):
            return unguided.mend_greedily(self._appraiser, self._written)
        return None

    def alternatives(self, mend: Version, slip: int, most: int) -> list[Version]:
        """The mends that have another slip in place of this one, and are just as likely."""
        base, written_at = mend.without(slip), mend.slips[slip].at
        try:
            limit = mend.cost + self._appraiser.offences_of(mend) + TIE
        except OutOfWork:
            return []

        def weigh(version: Version) -> float:
            return self._appraiser.offences_of(version, limit - version.cost)

        leads = self._leads(base, [base.place_of_written(written_at)])
        found = self._likeliest(base, (lead for lead in leads if base.cost + lead.bound < limit), weigh, most + 1)
        return [version for version in found if version.key != mend.key][:most]

    # A doubt

    def single_slips_that_clear(self, doubt: Group, proof: Proof, most: int) -> list[Version]:
        """Those after which the doubt is gone, and no other offence has come in its place."""
        evidence = self._in_play(proof.evidence)
        if self._appraiser.is_guided:
            leads = [lead for lead in self._leads_that_save if self._bears_on(lead, doubt, evidence)]
        else:
            leads = self._leads(self._written, evidence)
        return self._likeliest(self._written, leads, partial(self._cost_if_cleared, doubt), most)

    def several_slips_that_clear(self, doubt: Group) -> Version | None:
        """For a doubt that no one slip clears, such as a move that is two turns early."""
        if not self._appraiser.is_guided:
            return None
        with suppress(OutOfWork), self._appraiser.work.within(self._suggesting_work):
            version = Search(self._appraiser).run(self._written)
            if version is None or self._cost_if_cleared(doubt, version) == inf:
                return None
            for slip in reversed(range(len(version.slips))):  # Some may be for other doubts.
                if self._cost_if_cleared(doubt, version.without(slip)) < inf:
                    version = version.without(slip)
            return self._blurred(version)
        return None

    @cached_property
    def _cost_as_written(self) -> float:
        with suppress(OutOfWork):
            return self._appraiser.offences_of(self._written)
        return 0

    @cached_property
    def _leads_that_save(self) -> list[Lead]:
        leads = self._leads(self._written, ())
        return [lead for lead in leads if lead.guess - lead.slip.cost < self._cost_as_written - TIE]

    def _bears_on(self, lead: Lead, doubt: Group, evidence: Sequence[int]) -> bool:
        slip = lead.slip
        if slip.at > max(evidence):
            return False
        if any(slip.at <= at < slip.end for at in evidence) or any(offence.rank in lead.ranks for offence in doubt):
            return True
        if doubt[0] not in self._case.replay.outcome.breaches:
            return False
        # Whose turn it is, and what is owed, follow from the moves since the one before.
        takes_turn = self._written.written.game.rules.takes_turn
        between = self._written.play[slip.end : min(evidence)]
        return slip.kind is SlipKind.MISSING or not any(takes_turn(entry.event) for entry in between)

    def _cost_if_cleared(self, doubt: Group, version: Version) -> float:
        places = self._in_play(offence.at for offence in doubt)
        offences = [o._replace(at=version.place_of_written(at)) for o, at in zip(doubt, places, strict=True)]
        is_plain = doubt[0] in self._case.replay.outcome.breaches
        if is_plain and offences[0] in self._appraiser.case_of(version).replay.outcome.breaches:
            return inf
        cost = self._appraiser.offences_of(version, self._cost_as_written - TIE)
        if is_plain or cost in (0, inf) or self._appraiser.could_be_innocent(version, offences):
            return cost
        return inf

    # Both

    def _in_play(self, entries: Iterable[int]) -> list[int]:
        """For indexes among the log's entries, those in its play, which has no rulings or confirms."""
        return [self._places_in_play[at] for at in entries if at in self._places_in_play]

    @cached_property
    def _places_in_play(self) -> dict[int, int]:
        entries = self._written.written.entries
        play = (at for at, entry in enumerate(entries) if not isinstance(entry.event, Judgement))
        return {at: place for place, at in enumerate(play)}

    def _leads(self, base: Version, evidence: Sequence[int]) -> list[Lead]:
        leads: list[Lead] = []
        with suppress(OutOfWork):
            if self._appraiser.is_guided:
                with self._appraiser.surveying(base) as survey:
                    leads += survey.leads(inf, alone=True)
            else:
                leads.extend(unguided.leads_at(self._appraiser, base, evidence))
        return leads

    def _likeliest(self, base: Version, leads: Iterable[Lead], weigh: Weigh, most: int) -> list[Version]:
        with self._appraiser.work.within(self._suggesting_work):
            found = map(self._blurred, likeliest(base, leads, weigh, self._appraiser.work, most))
        return list({version.key: version for version in found}.values())

    def _blurred(self, version: Version) -> Version:
        """A missing move names no card that is only a guess, since later proofs would rest on it."""
        if not self._appraiser.is_guided or all(slip.kind is not SlipKind.MISSING for slip in version.slips):
            return version
        survey = self._appraiser.survey_of(version)
        slips = list(version.slips)
        for number, slip in enumerate(slips):
            if slip.kind is SlipKind.MISSING:
                slips[number] = survey.blurred(version.place_of(number))._replace(at=slip.at)
        return version.with_slips(slips)
