"""An asking game before the judge."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from referee.asking import known
from referee.asking.encoding import Encoding, encode
from referee.asking.offences import in_force
from referee.asking.overflow import overflowing
from referee.asking.own_rules import OwnOffence, Validator
from referee.asking.proofs.crowding import Need, find_crowd, find_crowded_slots, needs_of
from referee.asking.proofs.one_rank import OneRankProofs
from referee.asking.proofs.words import Words
from referee.asking.replay import AskingReplay
from referee.asking.steps import Maybe, Seen
from referee.engine.conditions import Condition
from referee.engine.solver import Work
from referee.engine.unknowns import settled
from referee.engine.worlds import Offence, Worlds
from referee.events import Ask
from referee.family.case import Case, Proof, minimal_evidence
from referee.family.outcome import Scoresheet
from referee.family.sight import Sight
from referee.family.survey import Surveyor
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind

if TYPE_CHECKING:
    from referee.asking.odds.tracker import Tracker

_MANY_QUESTIONS = 40


class AskingCase(Case):
    replay: AskingReplay

    def __init__(self, log: Log, sight: Sight) -> None:
        self._log, self.replay = log, AskingReplay(log, sight).apply_all(log.entries)
        self.story, self.rules = self.replay.story, self.replay.rules
        self.proof_limit, self.is_large = self.rules.proof_limit, len(self.story.unknowns.questions) > _MANY_QUESTIONS
        self._validators: list[Validator] = []
        self._own: list[OwnOffence] = []
        self._rule_book = in_force(self.rules)
        self._tracker: Tracker | None = None

    def add_validators(self, validators: Sequence[Validator]) -> None:
        self._validators += validators
        self._own += map(OwnOffence, validators)
        self._rule_book, self.has_own_rules = in_force(self.rules, self._own), True

    def like(self, other: Case) -> Case:
        if self._validators:
            other.add_validators(self._validators)
        return other

    def known_offences(self) -> list[Offence] | None:
        if self._own and self.rules.bare_ranks:  # They might ask about a suit that is unknown.
            return None
        world = known.only_world(self.story, self.rules, self._rule_book)
        return None if world is None else world.offences

    def plainly_proven(self) -> list[Offence]:
        return [] if self._own else list(self._one_rank.proven())

    def plainly_has_world(self, offences: int, earlier: Case, innocent_of: Collection[Offence] = ()) -> bool:
        from referee.asking.odds.tracker import Tracker

        assert isinstance(earlier, AskingCase)
        if not self.story.is_plain:
            return False
        self._tracker = self._tracker or earlier._tracker or Tracker(self.replay)
        self._tracker.follow(self.replay)
        return self._tracker.has_world(offences, innocent_of)

    def conclude(self, worlds: Callable[[], Worlds]) -> Scoresheet:
        outcome, questions = self.replay.conclude(), self.story.unknowns.questions
        if not questions or outcome.flaw or outcome.winners:
            return outcome
        lawful = [*worlds().up_to(), *(worlds().innocence[offence] for offence in self.replay.open_breaches)]
        tries = _MANY_QUESTIONS // 4 if len(self.story.shed) > _MANY_QUESTIONS else len(questions) + 1
        reading = settled(worlds(), lawful if worlds().allow(lawful) else worlds().up_to(), questions, tries)
        return self.replay.read_as(reading).conclude()

    def surveyor(self) -> Surveyor | None:
        from referee.asking.mending.survey import surveyor_for

        return surveyor_for(self._log, self.replay)

    def plainly_impossible(self) -> bool:
        if known.contradicts_itself(self.story):
            return True
        return self.story.is_plain and overflowing(self.story) is not None

    def encode(self, worlds: Worlds) -> None:
        self._encode(worlds)

    def _encode(self, worlds: Worlds, last: int | None = None, ranks: Collection[int] | None = None) -> Encoding:
        return encode(worlds, self.story, self.rules, self._rule_book, last=last, ranks=ranks, name_all=bool(self._own))

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        own = {self.story.deck.places[offence.rank][0] for offence in offences if offence.rank}
        own = own or self._ranks_touched([at])
        evidence = None if self._own else self._one_rank.evidence(offences, at)
        if evidence and self._ranks_touched(evidence, dealt=False) <= own:
            return Proof(at, evidence, self._words.reasons(offences, evidence))
        # Most other proofs stay within a few ranks too, and those alone make a far smaller formula.
        ranks: set[int] | None = own
        while True:
            worlds = Worlds(work, covering=True, large=self.is_large)
            encoding = self._encode(worlds, at, ranks)
            evidence = minimal_evidence(worlds, encoding.hand_sizes, offences, at, among=evidence)
            if ranks is None or (evidence and self._ranks_touched(evidence, dealt=False) <= ranks):
                break
            ranks = own | self._ranks_touched(evidence) if evidence and self.story.is_plain else None
        assert evidence
        if not worlds.allow(_as_said(worlds, offences, evidence)):
            return Proof(at, evidence, self._words.reasons(offences, evidence))
        if not self.story.is_plain:
            return Proof(at, evidence, self._words.counting_reasons(offences, evidence, None))
        involved = sorted(own | self._ranks_touched(evidence))  # Without the hand sizes, each stands alone.
        needs = [need for rank in involved for need in self._needs(rank, offences, evidence, work)]
        crowd = find_crowd(self.story, needs, at) or find_crowded_slots(
            worlds, self.story, encoding.hands.values(), _as_said(worlds, offences, evidence), at
        )
        return Proof(at, evidence, self._words.counting_reasons(offences, evidence, crowd))

    def _needs(self, rank: int, offences: Sequence[Offence], evidence: Sequence[int], work: Work) -> list[Need]:
        if not self._own and (needs := self._one_rank.needs(self.story.deck.ranks[rank], offences, evidence)):
            return needs
        alone = Worlds(work, covering=True, large=self.is_large)
        hands = self._encode(alone, max(evidence), [rank]).hands[rank]
        return needs_of(alone, self.story, hands, _as_said(alone, offences, evidence))

    def _ranks_touched(self, events: Collection[int], *, dealt: bool = True) -> set[int]:
        sightings = (sighting for at in events for sighting in self._words.steps_at(at))
        return {rank for rank, step in sightings if dealt or type(step) is not Seen}

    def accusation(self, offence: Offence) -> str:
        return self._words.accusation(offence)

    def same_concealment(self, offence: Offence) -> object:
        event = self.replay.entries[offence.at].event
        once = self.rules.concealment == "once" and offence.kind == OffenceKind.WITHHELD_CARD
        if not (once and isinstance(event, Ask)):
            return offence
        # Where an ask is vague, any two of the rank might be for the same card.
        vague = any(
            isinstance(step, Maybe) for step in self.story.scripts[self.story.deck.places[offence.rank or ""][0]]
        )
        return offence.rank if vague else event.wanted

    @cached_property
    def _one_rank(self) -> OneRankProofs:
        return OneRankProofs(self.replay, self._rule_book)

    @cached_property
    def _words(self) -> Words:
        return Words(self.replay, self._own)


def _as_said(worlds: Worlds, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Condition]:
    """The assumptions that the evidence is true, and that none of the offences happened."""
    fair = [worlds.innocence[offence] for offence in offences if offence in worlds.innocence]
    return [*(worlds.guards[at] for at in evidence if at in worlds.guards), *fair]
