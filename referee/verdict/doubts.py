"""Logs kept by hand: what holds whichever one entry is missing, and the doubts about the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from referee.engine.conditions import Condition
from referee.engine.solver import OutOfWork
from referee.engine.worlds import Offence
from referee.english import listed, opening, whom, whose
from referee.families import family_of
from referee.family.case import Case, CaseWithALapse, Proof
from referee.family.outcome import Scoresheet
from referee.family.reasons import Reason
from referee.model.log import Log
from referee.verdict.findings import Findings, Group
from referee.verdict.mending import fair_with_a_turn_more, insertions
from referee.verdict.penalties import Rulings
from referee.verdict.report import Doubt, Suggestion

_EXPLAINS = "that would explain it"
Grounds = tuple[list[Suggestion], dict[str, int | None]]
"""For a doubt: the missing entries that would explain it, and the count that would settle it."""


class LenientFindings(Findings, ABC):
    """What is certain even if one entry is missing, beside the findings on the log `as_written`."""

    def __init__(self, case: Case, as_written: Findings) -> None:
        self.as_written = as_written
        super().__init__(case, as_written.work)

    def outcome(self) -> Scoresheet:
        return self.as_written.outcome()

    def doubts(self, log: Log) -> Iterator[Doubt]:
        """The offences and the suspects of the log as written that do not hold up, unless a ruling decides them."""
        written, standing = self.as_written, {*self.proven, *self.case.replay.outcome.breaches}
        is_ruled_on = Rulings(written.case.replay).on
        groups = [(offence,) for offence in (*written.proven, *written.case.replay.outcome.breaches)]
        for group in [*groups, *written.disputes]:
            holds = standing.intersection(group) or any(set(dispute) <= set(group) for dispute in self.disputes)
            if not holds and not any(map(is_ruled_on, group)) and (grounds := self._grounds(group, log)):
                yield from (self._doubt(offence, len(group) > 1, *grounds) for offence in group)

    @abstractmethod
    def _grounds(self, group: Group, log: Log) -> Grounds | None:
        """None if no missing entry would clear the group after all."""

    def _doubt(self, offence: Offence, disputed: bool, unless: list[Suggestion], count: dict[str, int | None]) -> Doubt:
        case, to_settle = self.as_written.case, _how_to_settle(count)
        deed = case.replay.outcome.breaches.get(offence) or case.accusation(offence)
        accusation = opening(f"{'Perhaps ' if disputed else ''}{deed}, unless an entry is missing.")
        explanation = "\n".join([accusation, *(mend.text for mend in unless), to_settle])
        _, move, line = case.replay.entries[offence.at]
        suspect = line, move, case.replay.players[offence.seat], str(offence.kind), offence.rank
        return Doubt(*suspect, explanation, tuple(unless), accusation, count, to_settle)


class ExplainedFindings(LenientFindings):
    """The commonest lapse is a miss, and a plain audit shows when that explains everything. `case` has that miss."""

    def __init__(self, case: Case, as_written: Findings, unless: list[Suggestion]) -> None:
        super().__init__(case, as_written)
        self._unless = unless

    def _investigate(self) -> None:
        self.possible = True

    def _grounds(self, group: Group, log: Log) -> Grounds:
        return self._unless, {}


class ByHandFindings(LenientFindings):
    """The solver chooses the missing entry. Each proof is that of the log as written, and one step more."""

    case: CaseWithALapse

    def _prove(self, group: Group, at: int) -> Proof:
        proof = self.as_written.proof_within(group, at)
        cited = [self.case.replay.cite(at)] if at > proof.at else []
        if len(group) > 1:
            closing = Reason("That is as the log stands, and no one missing entry would explain all of these.")
        else:
            closing = Reason(f"{'With that, no' if cited else 'No'} one missing entry would explain it.")
        evidence = sorted({*proof.evidence, *(offence.at for offence in group), at})
        return Proof(at, evidence, [*proof.reasons, *cited, closing])

    def _grounds(self, group: Group, log: Log) -> Grounds | None:
        with self._as_far_as_possible():
            worlds = self.worlds
            fair = [*worlds.up_to(), *(worlds.innocence[offence] for offence in group if offence in worlds.innocence)]
            if not worlds.allow(fair):
                return None
            return list(insertions(log, self.case, worlds, fair, _EXPLAINS)), self._count_that_settles(group, fair)
        return [], {}

    def _count_that_settles(self, group: Group, fair: Sequence[Condition]) -> dict[str, int | None]:
        """The fewest hands that, if they are as the log has them, leave no missing entry to clear the suspects."""
        counts, suspects, players = self.case.counts(), {offence.seat for offence in group}, self.case.replay.players
        seats = {self.worlds.name(counts[seat][1]): seat for seat in sorted(counts, key=suspects.__contains__)}
        if (needed := self.worlds.clash(fair, list(seats))) is not None:
            return {players[seat]: counts[seat][0] for seat in sorted(map(seats.__getitem__, needed))}
        return {players[seat]: None for seat, (cards, _) in counts.items() if cards is None}


def allowing_for_a_lapse(log: Log, findings: Findings) -> Findings:
    """The findings that may be charged. They are narrower only where a log kept by hand seems to show an offence."""
    breaches = findings.case.replay.outcome.breaches
    if log.header.kept != "by-hand" or not (findings.possible and (findings.is_unfair or breaches)):
        return findings
    with suppress(OutOfWork):
        if fair := list(fair_with_a_turn_more(log, findings.case, findings.work, _EXPLAINS)):
            mended = family_of(log.game.rules).case(fair[0][0], findings.case.replay.sight)
            return ExplainedFindings(mended, findings, [suggestion for _, suggestion in fair])
    # An entry that is missing after a proof cannot undo it. Of disputes, not every proof is known.
    proofs = [*(proof.at for proof in findings.proven.values()), *(offence.at for offence in breaches)]
    last = max(proofs) if findings.complete and not findings.disputes else len(log.entries) - 1
    case = findings.case.with_a_lapse(last)
    return findings if case is None else ByHandFindings(case, findings)


def _how_to_settle(count: Mapping[str, int | None]) -> str:
    if not count:
        return "No count of the cards would settle it. Later play may, or a ruling."
    given = listed(f"{whom(player)} {cards}" for player, cards in count.items() if cards is not None)
    return f"Count {listed(map(whose, count))} cards{given and f': the log gives {given}'}."
