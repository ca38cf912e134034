"""An exchange or passing game before the judge."""

from collections.abc import Sequence

from referee.engine.solver import Work
from referee.engine.worlds import Offence, Worlds
from referee.english import listed, subject
from referee.events import Signal
from referee.family.case import Case, Proof, minimal_evidence
from referee.family.reasons import Reason, Technique, folded_if_long, inferred
from referee.matches.encoding import SceneEncoding
from referee.matches.replay import MatchReplay
from referee.matches.scene import Test
from referee.model.records import words_in


class MatchCase(Case):
    replay: MatchReplay

    def __init__(self, replay: MatchReplay) -> None:
        self.replay = replay.apply_all(replay.log.entries)

    def known_offences(self) -> list[Offence] | None:
        known = [scene.known_offences() for scene in self.replay.scenes]
        return None if None in known else [offence for offences in known for offence in offences or ()]

    def plainly_impossible(self) -> bool:
        return any(scene.clashes for scene in self.replay.scenes)

    def encode(self, worlds: Worlds) -> None:
        for scene in self.replay.scenes:
            if scene.known_offences() != []:
                SceneEncoding(worlds, scene)

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        scene = next(scene for scene in reversed(self.replay.scenes) if scene.at <= at)
        worlds = Worlds(work, covering=True)
        SceneEncoding(worlds, scene, at)
        evidence = minimal_evidence(worlds, [], offences, at)
        assert evidence
        reasons = [self.replay.cite(time) for time in evidence if self._cards_at(time) or not offences]
        conclusion = self._guilt(offences, at) if offences else self._clash(evidence)
        gist = f"Follow the cards through the moves that showed them. {conclusion.text}"
        return Proof(at, evidence, folded_if_long([*reasons, conclusion], gist))

    def _guilt(self, offences: Sequence[Offence], proven_at: int) -> Reason:
        if len(offences) > 1:
            return inferred(Technique.SEARCH, "However the other cards lay, they cannot all have been fair.")
        test, replay = self._test(offences[0]), self.replay
        then = f"So at {replay.numbering.name(self.line(test.at))}, {subject(replay.players[test.seat])}"
        # A proof must not lean on any later line.
        scene = replay.afresh(replay.sight).apply_all(replay.entries[: proven_at + 1]).scene
        if cards := replay.cards_of(scene.faces(scene.tests[test])):
            return inferred(Technique.TRACING, f"{then} held {replay.deck.show_all(replay.deck.in_order(cards))}.")
        must = "cannot" if test.rule.needs_shape else "must"
        return inferred(Technique.SEARCH, f"{then} {must} have held {test.shape.name}.")

    def _clash(self, evidence: Sequence[int]) -> Reason:
        *earlier, last = map(self._cards_at, evidence)
        if twice := [self.replay.deck.show(card) for card in last if any(card in cards for cards in earlier)]:
            stuck = f"Nothing between them takes {listed(twice, 'or')} to where the last needs it."
            return inferred(Technique.TRACING, stuck)
        no_room = "That needs a card where there is none, or more cards in one place than it can hold."
        return inferred(Technique.SEARCH, no_room)

    def accusation(self, offence: Offence) -> str:
        test, player = self._test(offence), self.replay.players[offence.seat]
        deed = "signalled first" if isinstance(self.replay.entries[offence.at].event, Signal) else "called"
        return f"{subject(player)} {test.rule.wording.format(deed=deed, shape=test.shape.name)}"

    def _test(self, offence: Offence) -> Test:
        return next(test for scene in self.replay.scenes for test in scene.tests if test.offence == offence)

    def _cards_at(self, at: int) -> list[str]:
        return [word for word in words_in(self.replay.entries[at].event) if word in self.replay.deck.cards]
