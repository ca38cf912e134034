"""Knowledge in an exchange or passing game. It is about the deal in hand; earlier deals tell nothing."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb

from referee.engine import search
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.english import opening, whose
from referee.errors import ImpossibleLogError, KnowledgeError
from referee.family.knowledge import Knowledge
from referee.family.reasons import Argument
from referee.family.sight import EVERYTHING, PUBLIC
from referee.matches.encoding import SceneEncoding
from referee.matches.reasons import MatchReasoner
from referee.matches.replay import MatchReplay
from referee.matches.scene import Scene, Tokens
from referee.model.log import Entry


class MatchWatcher:
    """Whatever the whole log shows of a hand that the watcher may see is given to it as soon as it is held."""

    def __init__(self, replay: MatchReplay, seed: int) -> None:
        self.replay, self._seed = replay, seed
        whole = replay.afresh(EVERYTHING)
        self._hands = [_remembered(whole)]
        """At the start and after each entry, the hands as a replay that sees everything has them."""
        if replay.sight != PUBLIC:
            for entry in replay.log.entries:
                whole.apply(entry)
                self._hands.append(_remembered(whole))
        self._supply()

    def apply(self, entry: Entry) -> None:
        self.replay.apply(entry)
        self._supply()

    def _supply(self) -> None:
        """Show the watcher those cards of its own hands that it does not know yet."""
        replay = self.replay
        if replay.at + 1 >= len(self._hands):  # Play has gone on beyond the log, which has no more to show.
            return
        for seat in filter(replay.sight.sees, replay.in_play):
            scene, hands = self._hands[replay.at + 1]
            cards = tuple(filter(None, scene.faces(hands.get(seat, ()))))
            if set(cards) - set(replay.scene.known(seat)):
                replay.scene.show(replay.at, seat, cards)

    def missing(self) -> str | None:
        seat = self.replay.sight.seat
        if seat is None or not self.replay.scene.unknown(seat):
            return None
        player = self.replay.players[seat]
        hand = opening(f"{whose(player)} hand")
        return f'{hand} is not recorded, and does not follow from the log. Add "{player} holds ...".'

    def view(self, line: int) -> MatchKnowledge:
        replay = self.replay
        if missing := self.missing():
            raise KnowledgeError(missing)
        if not replay.outcome.whole:
            raise KnowledgeError("an earlier deal could not be scored, so it is not known who is still in.")
        if replay.outcome.flaw:
            raise ImpossibleLogError(replay.lines[replay.outcome.flaw.at])
        # An earlier deal that contradicts itself makes the log impossible. The search raises that error, with its line.
        for earlier in (scene for scene in replay.scenes[:-1] if scene.clashes):
            worlds = Worlds(Work())
            SceneEncoding(worlds, earlier)
            search.fewest_in_possible_log(worlds, replay.lines)
        return MatchKnowledge(replay.copy(), line, self._seed)


def _remembered(replay: MatchReplay) -> tuple[Scene, dict[int, Tokens]]:
    """The hands as they are now. A card that is shown later is named in them only if it was surely there."""
    return replay.scene, {seat: replay.scene.remember(seat) for seat in replay.in_play}


class MatchKnowledge(Knowledge):
    replay: MatchReplay

    def __init__(self, replay: MatchReplay, line: int, seed: int) -> None:
        self.replay = replay
        known, error = replay.scene.known_offences(), 0.0
        if known is None:
            from referee.matches.sampling import sampled_odds

            self._chances, offences, error = sampled_odds(replay, seed)
        else:
            self._chances, offences = dict(_counted(replay)), len(known)
        self._reasoner = MatchReasoner(replay, offences)
        viewer = None if replay.sight.seat is None else replay.players[replay.sight.seat]
        super().__init__(replay.game, line, viewer, exact=known is not None, error=error, deals=None)

    def chance_at(self, seat: int, name: str) -> float:
        return self._chances.get((seat, name), 0.0)

    def argument(self, seat: int, name: str, holds: bool) -> Argument:
        return self._reasoner.why(seat, name, holds=holds)


def _counted(replay: MatchReplay) -> Iterator[tuple[tuple[int, str], float]]:
    """Exact odds, where each card that nobody has seen is as likely to be in one unknown position as in another.

    A hand's unknown cards are then a hypergeometric draw. With 2 of them, and 10 unseen cards of which 3 are kings, it
    has a given card with the chance 2/10, and no king with the chance C(7, 2) / C(10, 2) = 21/45.
    """
    scene, unseen = replay.scene, set(replay.scene.unseen())
    for seat in replay.in_play:
        known, unknown = scene.known(seat), scene.unknown(seat)
        yield from (((seat, card), unknown / len(unseen)) for card in unseen)
        yield from (((seat, card), 1.0) for card in known)
        for rank, cards in replay.deck.sets.items():
            without = comb(len(unseen.difference(cards)), unknown) / comb(len(unseen), unknown)
            yield (seat, rank), 1.0 if set(cards) & set(known) else 1 - without
