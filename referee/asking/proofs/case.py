"""An asking game before the judge."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from referee.asking import known
from referee.asking.encoding import Encoding, encode
from referee.asking.holdings import Validator
from referee.asking.offences import in_force
from referee.asking.proofs.crowding import find_crowd, needs_of
from referee.asking.proofs.words import Words
from referee.asking.replay import AskingReplay
from referee.asking.story import Move, Seen, Show
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.events import Ask
from referee.family.case import Case, Proof, minimal_evidence
from referee.family.outcome import Offence
from referee.family.sight import Sight
from referee.model.log import Log


class AskingCase(Case):
    replay: AskingReplay

    def __init__(self, log: Log, sight: Sight, validators: Sequence[Validator] = ()) -> None:
        self.replay = AskingReplay(log, sight)
        self.replay.apply_all(log.entries)
        self.story, self.rules = self.replay.story, self.replay.rules
        self._validators = in_force(self.rules, validators)
        self._has_own_validators = bool(validators)

    def known_offences(self) -> list[Offence] | None:
        if self._has_own_validators and self.rules.bare_ranks:  # They might ask about a suit that is unknown.
            return None
        return known.offences_if_known(self.story, self.rules, self._validators)

    def plainly_impossible(self) -> bool:
        return known.contradicts_itself(self.story)

    def encode(self, worlds: Worlds) -> None:
        self._encode(worlds)

    def _encode(self, worlds: Worlds, last: int | None = None, ranks: Collection[int] | None = None) -> Encoding:
        name_all = self._has_own_validators
        return encode(worlds, self.story, self.rules, self._validators, last=last, ranks=ranks, name_all=name_all)

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        # Most proofs stay within the offences' own ranks, and those alone make a far smaller formula.
        own = {self.story.deck.places[offence.rank][0] for offence in offences if offence.rank}
        own = own or self._ranks_touched([at])
        evidence = None
        for ranks in (own, None):
            worlds = Worlds(work, covering=True)
            encoding = self._encode(worlds, at, ranks)
            evidence = minimal_evidence(worlds, encoding.hand_sizes, offences, at, among=evidence)
            if evidence and (ranks is None or self._ranks_touched(evidence, dealt=False) <= own):
                break
        assert evidence
        if not worlds.allow(_as_said(worlds, offences, evidence)):
            return Proof(at, evidence, self._words.reasons(offences, evidence))
        needs = []
        for rank in sorted(own | self._ranks_touched(evidence)):  # Without the hand sizes, each stands alone.
            worlds = Worlds(work, covering=True)
            hands = self._encode(worlds, at, [rank]).hands[rank]
            needs += needs_of(worlds, self.story, hands, _as_said(worlds, offences, evidence))
        return Proof(at, evidence, self._words.counting_reasons(offences, evidence, find_crowd(self.story, needs, at)))

    def _ranks_touched(self, events: Collection[int], *, dealt: bool = True) -> set[int]:
        kinds = (Move, Show, Seen) if dealt else (Move, Show)
        return {
            rank
            for rank, script in enumerate(self.story.scripts)
            for step in script
            if step.at in events and isinstance(step, Move | Show | Seen) and type(step) in kinds and step.lot.size
        }

    def accusation(self, offence: Offence) -> str:
        return self._words.accusation(offence)

    def same_concealment(self, offence: Offence) -> object:
        event = self.replay.entries[offence.at].event
        once = self.rules.concealment == "once" and offence.kind == "withheld-card"
        return event.wanted if once and isinstance(event, Ask) else offence

    @cached_property
    def _words(self) -> Words:
        return Words(self.replay)


def _as_said(worlds: Worlds, offences: Sequence[Offence], evidence: Sequence[int]) -> list[str]:
    """The assumptions that the evidence is true, and that none of the offences happened."""
    fair = [worlds.innocence[offence] for offence in offences if offence in worlds.innocence]
    return [*(worlds.guards[at] for at in evidence if at in worlds.guards), *fair]
