"""An exchange or passing game before the judge."""

from __future__ import annotations

from collections.abc import Sequence

from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.english import listed
from referee.events import Signal
from referee.family.case import Case, Proof, minimal_evidence
from referee.family.outcome import Offence
from referee.family.sight import EVERYTHING, Sight
from referee.matches.encoding import SceneEncoding, SolverOracle
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.replay import MatchReplay
from referee.matches.scene import Exchange, Scene, Show, Test
from referee.model.log import Log
from referee.model.narration import tell


def match_replay(log: Log, sight: Sight = EVERYTHING) -> MatchReplay:
    """A replay that is ready for the log's first entry."""
    kind = ExchangeReplay if log.game.rules.family == "exchange" else PassingReplay
    if sight.everything:
        return kind(log, SolverOracle())
    whole = kind(log, SolverOracle())
    whole.apply_all(log.entries)
    return kind(log, SolverOracle(), sight, whole.lineups)


class HandCase(Case):
    replay: MatchReplay

    def __init__(self, log: Log, sight: Sight) -> None:
        self._log, self._sight = log, sight
        self.replay = match_replay(log, sight)
        self.replay.apply_all(log.entries)

    def known_offences(self) -> list[Offence] | None:
        offences = []
        for scene in self.replay.scenes:
            verdicts = scene.verdicts()
            if scene.blurred or scene.clashes or not all(isinstance(verdict, bool) for verdict in verdicts.values()):
                return None
            offences += [Offence(test.at, test.seat, test.kind) for test, guilty in verdicts.items() if guilty]
        return offences

    def plainly_impossible(self) -> bool:
        return any(scene.clashes for scene in self.replay.scenes)

    def encode(self, worlds: Worlds) -> None:
        for scene in self.replay.scenes:
            if scene.blurred or scene.clashes or any(scene.verdicts().values()):
                SceneEncoding(worlds, scene)

    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        scene, worlds = self._scene_at(at), Worlds(work, covering=True)
        SceneEncoding(worlds, scene, at)
        evidence = minimal_evidence(worlds, [], offences, at)
        assert evidence
        told = [time for time in evidence if self._cards_at(scene, time) or not offences]
        reasons = [
            f"Line {self.line(time)}: {tell(self.replay.entries[time].event, self.replay.game)}." for time in told
        ]
        return Proof(at, evidence, [*reasons, self._conclusion(scene, offences, evidence)])

    def _conclusion(self, scene: Scene, offences: Sequence[Offence], evidence: Sequence[int]) -> str:
        if len(offences) > 1:
            return "However the other cards lay, they cannot all have been fair."
        if offences:
            test = self._test(offences[0])
            player, line = self.replay.players[test.seat], self.line(test.at)
            so_far = match_replay(self._log, self._sight)  # A proof must not lean on any later line.
            so_far.apply_all(self.replay.entries[: evidence[-1] + 1])
            if cards := so_far.cards_of(so_far.scene.tests[test]):
                return (
                    f"So at line {line}, {player} held {self.replay.deck.show_all(self.replay.deck.in_order(cards))}."
                )
            return f"So at line {line}, {player} {'cannot' if test.must else 'must'} have held {test.shape.name}."
        named = [self._cards_at(scene, time) for time in evidence]
        if len(named) > 1 and (twice := [card for card in named[-1] if any(card in earlier for earlier in named[:-1])]):
            return (
                f"Nothing between them takes {listed(map(self.replay.deck.show, twice), 'or')} to where the last "
                "needs it."
            )
        return "That needs a card where there is none, or more cards in one place than it can hold."

    def accusation(self, offence: Offence) -> str:
        test, player = self._test(offence), self.replay.players[offence.seat]
        if not test.must:
            return f"{player} held {test.shape.name} and had not shown it"
        deed = "signalled first" if isinstance(self.replay.entries[offence.at].event, Signal) else "called"
        return f"{player} {deed} without {test.shape.name}"

    def _scene_at(self, at: int) -> Scene:
        return next(scene for scene in reversed(self.replay.scenes) if scene.at <= at)

    def _test(self, offence: Offence) -> Test:
        return next(test for test in self._scene_at(offence.at).tests if test[:3] == offence[:3])

    @staticmethod
    def _cards_at(scene: Scene, at: int) -> list[str]:
        """The cards that an event names."""
        steps = [step for step in scene.steps if step.at == at]
        shown = [card for step in steps if isinstance(step, Show) for card in step.cards]
        return shown + [card for step in steps if isinstance(step, Exchange) for p in step.passages for card in p.cards]
