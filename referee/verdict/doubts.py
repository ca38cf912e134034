"""Logs kept by hand: what holds whichever one entry is missing, and the doubts about the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from referee.engine.conditions import Condition
from referee.engine.worlds import Offence
from referee.english import listed, opening, whom, whose
from referee.family.case import CaseWithALapse, Proof
from referee.family.outcome import Scoresheet
from referee.family.reasons import Reason
from referee.model.log import Log
from referee.verdict.findings import Findings, Group
from referee.verdict.mending import insertions
from referee.verdict.report import Doubt, Suggestion


class ByHandFindings(Findings):
    """What is certain even if one entry is missing. Each proof is that of the log `as_written`, and one step more."""

    case: CaseWithALapse

    def __init__(self, case: CaseWithALapse, as_written: Findings) -> None:
        self.as_written = as_written
        super().__init__(case, as_written.work)

    def outcome(self) -> Scoresheet:
        return self.as_written.outcome()

    def _prove(self, group: Group, at: int) -> Proof:
        proof = self.as_written.proof_within(group, at)
        cited = [self.case.replay.cite(at)] if at > proof.at else []
        if len(group) > 1:
            closing = Reason("That is as the log stands, and no one missing entry would explain all of these.")
        else:
            closing = Reason(f"{'With that, no' if cited else 'No'} one missing entry would explain it.")
        evidence = sorted({*proof.evidence, *(offence.at for offence in group), at})
        return Proof(at, evidence, [*proof.reasons, *cited, closing])

    def doubts(self, log: Log, is_ruled_on: Callable[[Offence], object]) -> Iterator[Doubt]:
        """The offences and the suspects of the log as written that do not hold up, unless a ruling decides them."""
        written, standing = self.as_written, {*self.proven, *self.case.replay.outcome.breaches}
        groups = [(offence,) for offence in (*written.proven, *written.case.replay.outcome.breaches)]
        for group in [*groups, *written.disputes]:
            holds = standing.intersection(group) or any(set(dispute) <= set(group) for dispute in self.disputes)
            if not holds and not any(map(is_ruled_on, group)):
                yield from self._doubts_about(group, log)

    def _doubts_about(self, group: Group, log: Log) -> Iterator[Doubt]:
        replay, unless, count = self.case.replay, list[Suggestion](), dict[str, int | None]()
        with self._as_far_as_possible():
            worlds = self.worlds
            fair = [*worlds.up_to(), *(worlds.innocence[offence] for offence in group if offence in worlds.innocence)]
            if not worlds.allow(fair):
                return
            unless = list(insertions(log, self.case, worlds, fair, "that would explain it"))
            count = self._count_that_settles(group, fair)
        for offence in group:
            perhaps = "Perhaps " if len(group) > 1 else ""
            accusation = opening(f"{perhaps}{self.case.accusation(offence)}, unless an entry is missing.")
            explanation = "\n".join([accusation, *(mend.text for mend in unless), _how_to_settle(count)])
            _, move, line = replay.entries[offence.at]
            suspect = line, move, replay.players[offence.seat], str(offence.kind), offence.rank
            yield Doubt(*suspect, explanation, tuple(unless), accusation, count, _how_to_settle(count))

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
