"""An asking game before the judge."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from referee.asking import known
from referee.asking.book_count import BookCounter
from referee.asking.encoding import encode_position
from referee.asking.fair_play import FairPlay
from referee.asking.offences import in_force
from referee.asking.own_rules import only_world_under, own_offences, rehearse
from referee.asking.proofs import prover
from referee.asking.proofs.citations import Citations
from referee.asking.proofs.pigeonhole import plainly_overflows
from referee.asking.proofs.premises import Premises
from referee.asking.replay import AskingReplay
from referee.asking.steps import Maybe
from referee.engine import search
from referee.engine.solver import Tuning, Work
from referee.engine.unknowns import settled
from referee.engine.worlds import Offence, Worlds
from referee.events import Ask
from referee.family.case import Case, IsJudged, Proof
from referee.family.outcome import Scoresheet
from referee.family.sight import Sight
from referee.family.survey import Surveyor
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind

if TYPE_CHECKING:
    from referee.asking.odds.tracker import Tracker

_MANY_QUESTIONS = 40
_MANY_SHARES = 150
"""Slots times ranks. In unary, each takes some thousands of steps."""


class AskingCase(Case):
    replay: AskingReplay

    def __init__(self, log: Log, sight: Sight) -> None:
        self._log, self.replay = log, AskingReplay(log, sight).apply_all(log.entries)
        self.story, self.rules = self.replay.story, self.replay.rules
        self.proof_limit = self.rules.proof_limit
        if self.story.is_plain:
            self.tuning = Tuning.PLAIN
        elif self.story.unknowns.are_unary:
            self.is_dear = len(self.story.slots) * len(self.story.scripts) > _MANY_SHARES
        elif len(self.story.unknowns.questions) > _MANY_QUESTIONS:
            self.tuning = Tuning.LARGE
        self._own = own_offences(self.replay)
        rehearse(self.replay, self._own)
        self._rule_book = in_force(self.rules, self._own)
        self._tracker: Tracker | None = None

    def known_offences(self) -> list[Offence] | None:
        world = only_world_under(self.replay, self._own)
        return None if world is None else world.offences

    def fair_outcome(self, work: Work) -> Callable[[], Scoresheet] | None:
        outcome = self.replay.outcome
        if self.rules.show_books != "automatic" or not self.story.shed or outcome.flaw or outcome.breaches:
            return None
        if work.left <= 0:
            return None
        fair_play = FairPlay(self._log, self.replay, self._rule_book, work)
        if not fair_play.is_found():
            return None
        return lambda: self._with_own_notes(fair_play.outcome())

    def plain_certainties(self) -> list[tuple[Offence, ...]]:
        return list(prover.certainties_within_ranks(self._premises))

    def plainly_certain_by(self, offences: Sequence[Offence]) -> int | None:
        return prover.first_conflict_within_rank(self._premises, offences)

    def plainly_allows(self, at: int, is_ruled_out: Callable[[Offence], bool], work: Work) -> bool:
        return not self.replay.outcome.flaw and prover.some_deal_fits(self._premises, at, is_ruled_out, work)

    def plainly_has_world(
        self, offences: int, earlier: Case, innocent_of: Collection[Offence] = (), is_judged: IsJudged | None = None
    ) -> bool:
        from referee.asking.odds.tracker import Tracker

        assert isinstance(earlier, AskingCase)
        if self._own or not self.story.is_plain:  # A tracker knows only the built-in offences.
            return False
        self._tracker = self._tracker or earlier._tracker or Tracker(self.replay)
        self._tracker.follow(self.replay)
        return (self._tracker.judging(is_judged) if is_judged else self._tracker).has_world(offences, innocent_of)

    def conclude(self, worlds: Callable[[], Worlds]) -> Scoresheet:
        return self._with_own_notes(self._settled(worlds))

    def _with_own_notes(self, outcome: Scoresheet) -> Scoresheet:
        outcome.notes += [note for rule in self._own for note in rule.notes()]
        return outcome

    def _settled(self, worlds: Callable[[], Worlds]) -> Scoresheet:
        outcome, questions = self.replay.conclude(), self.story.unknowns.questions
        if not questions or outcome.flaw or outcome.winners:
            return outcome
        if self.rules.show_books == "automatic" and (counted := self._with_books_counted(worlds())):
            return counted
        lawful = [*worlds().up_to(), *(worlds().innocence[offence] for offence in self.replay.open_breaches)]
        tries = _MANY_QUESTIONS // 4 if len(self.story.shed) > _MANY_QUESTIONS else len(questions) + 1
        reading = settled(worlds(), lawful if worlds().allow(lawful) else worlds().up_to(), questions, tries)
        return self.replay.read_as(reading).conclude()

    def _with_books_counted(self, worlds: Worlds) -> Scoresheet | None:
        """In the worlds with the fewest offences, as a clean log's are in those with none.

        None if play went on after the end, for the count is of how things stand at the last line.
        """
        if any(map(_is_after_the_end, self.replay.outcome.breaches)) or not worlds.allow(worlds.up_to()):
            return None
        fewest = search.fewest_offences(worlds)
        in_time = [innocent for offence, innocent in worlds.innocence.items() if _is_after_the_end(offence)]
        assumptions = [*search.at_most(worlds, fewest), *in_time]
        if not worlds.allow([*worlds.up_to(), *assumptions]):
            return None
        counter = BookCounter(self.replay, worlds, assumptions)
        return counter.outcome(self.replay, "anything else would take more offences than the log proves")

    def surveyor(self) -> Surveyor | None:
        from referee.asking.mending.survey import surveyor_for

        return surveyor_for(self._log, self.replay)

    def plainly_impossible(self) -> bool:
        if known.contradicts_itself(self.story):
            return True
        return self.story.is_plain and plainly_overflows(self.story)

    def encode(self, worlds: Worlds) -> None:
        encode_position(worlds, self.replay, self._rule_book)

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        new_worlds = partial(Worlds, work, covering=True, tuning=self.tuning)
        proof = prover.prove_offences(self._premises, self._citations, offences, at, new_worlds)
        for rule in self._own:
            proof = rule.with_earlier_asks(proof, offences)
        return proof

    def accusation(self, offence: Offence) -> str:
        return self._citations.accusation(offence)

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
    def _premises(self) -> Premises:
        return Premises(self.replay, self._own)

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self.replay, self._own)


def _is_after_the_end(offence: Offence) -> bool:
    return offence.kind == OffenceKind.PLAYED_AFTER_END
