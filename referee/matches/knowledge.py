"""Knowledge in an exchange or passing game. It is about the deal in hand; earlier deals tell nothing."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import comb

from referee.engine import search
from referee.engine.conditions import Term, any_of, not_
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.errors import ImpossibleLogError, KnowledgeError
from referee.family.knowledge import Knowledge
from referee.family.outcome import Offence
from referee.family.sight import Sight
from referee.matches.case import match_replay
from referee.matches.encoding import SceneEncoding
from referee.matches.replay import MatchReplay
from referee.matches.scene import DISCARDS, SPARE, Scene, Token
from referee.model.log import Entry, Log
from referee.model.narration import tell

Chances = dict[tuple[int, str], float]


class HandWatcher:
    """Sees a match from one seat, from none, or with hindsight.

    Whatever the whole log shows of a hand that the watcher may see is given to it as soon as it is held.
    """

    def __init__(self, log: Log, sight: Sight, seed: int = 0) -> None:
        self.log, self.sight, self.seed = log, sight, seed
        self.replay = match_replay(log, sight)
        self._own: list[dict[int, list[Token]]] = []
        if sight.seat is not None or sight.everything:
            whole = match_replay(log)
            for entry in (None, *log.entries):
                if entry:
                    whole.apply(entry)
                self._own.append({seat: list(whole.scene.hand(seat)) for seat in whole.in_play if sight.sees(seat)})
        self._supply(self.replay)

    def apply(self, entry: Entry, replay: MatchReplay | None = None) -> None:
        (replay or self.replay).apply(entry)
        self._supply(replay or self.replay)

    def _supply(self, replay: MatchReplay) -> None:
        for seat, hand in self._own[replay.at + 1].items() if self._own else ():
            cards = tuple(token.card for token in hand if token.card)
            if set(cards) - set(replay.scene.known(seat)):
                replay.scene.show(replay.at, seat, cards)

    def replay_as_far_as(self, entries: int) -> MatchReplay:
        replay = match_replay(self.log, self.sight)
        self._supply(replay)
        for entry in self.log.entries[:entries]:
            self.apply(entry, replay)
        return replay

    def missing(self) -> str | None:
        seat, scene = self.sight.seat, self.replay.scene
        if seat is None or len(scene.known(seat)) == len(scene.hand(seat)):
            return None
        player = self.replay.players[seat]
        return f'{player}\'s hand is not recorded, and does not follow from the log. Add "{player} holds ...".'

    def view(self, line: int) -> HandKnowledge:
        if missing := self.missing():
            raise KnowledgeError(missing)
        return HandKnowledge(self, line)


class HandKnowledge(Knowledge):
    def __init__(self, watcher: HandWatcher, line: int) -> None:
        replay, scene, seat = watcher.replay, watcher.replay.scene, watcher.sight.seat
        if not replay.outcome.whole:
            raise KnowledgeError("an earlier deal could not be scored, so it is not known who is still in.")
        if replay.outcome.flaw:
            raise ImpossibleLogError(replay.entries[replay.outcome.flaw.at].line)
        for earlier in replay.scenes[:-1]:
            if earlier.clashes:
                search.fewest_in_possible_log(_encoded(earlier)[0], replay.entries)
        self._watcher, self._entries = watcher, len(replay.entries)
        self.sizes = tuple(len(scene.hand(seat)) for seat in range(len(replay.players)))
        self.unseen = len(scene.cards) - len(scene.named)
        self.unknown = tuple(size - len(scene.known(seat)) for seat, size in enumerate(self.sizes))
        exact = not (scene.blurred or scene.clashes) and all(isinstance(v, bool) for v in scene.verdicts().values())
        self._offences = sum(verdict is True for verdict in scene.verdicts().values())
        self._chances, error = (dict(self._counted(replay)), 0.0) if exact else self._sampled(replay, watcher.seed)
        viewer = None if seat is None else replay.players[seat]
        super().__init__(replay.game, line, viewer, exact=exact, error=error, deals=None)

    def chance_at(self, seat: int, name: str) -> float:
        return self._chances.get((seat, name), 0.0)

    def _counted(self, replay: MatchReplay) -> Iterator[tuple[tuple[int, str], float]]:
        """Each card that nobody has seen is as likely to be in one unknown place as in another."""
        scene = replay.scene
        unseen = {card for card in scene.cards if card not in scene.named}
        for seat in replay.in_play:
            known, unknown = scene.known(seat), self.unknown[seat]
            for rank, cards in replay.deck.sets.items():
                yield from (((seat, card), unknown / len(unseen)) for card in cards if card in unseen)
                yield from (((seat, card), 1.0) for card in cards if card in known)
                without = comb(len(unseen.difference(cards)), unknown) / comb(len(unseen), unknown)
                yield (seat, rank), 1.0 if set(cards) & set(known) else 1 - without

    def _sampled(self, replay: MatchReplay, seed: int) -> tuple[Chances, float]:
        from referee.matches.sampling import estimate

        scene, deck, seats = replay.scene, replay.deck, len(replay.players)
        worlds, encoding = _encoded(scene)
        self._offences = search.fewest_in_possible_log(worlds, replay.entries)
        fewest = [*worlds.up_to(), *search.at_most(worlds, self._offences)]
        guilty = {worlds.name(not_(innocent)): offence for offence, innocent in worlds.innocence.items()}
        suspects = {guilty[name] for name in search.possible_among(worlds, fewest, guilty)}
        honest = [test for test in scene.tests if Offence(*test[:3]) not in suspects]
        if not (found := estimate(scene, seats, list(deck.sets.values()), self._offences, honest, seed)):
            raise KnowledgeError("no deal that fits the log was found within the limit on samples.")
        chances: Chances = {}
        for seat in replay.in_play:
            chances |= {
                (seat, card): chance for card, chance in zip(scene.cards, found.cards[seat].tolist(), strict=True)
            }
            chances |= {
                (seat, rank): chance for rank, chance in zip(deck.ranks, found.ranks[seat].tolist(), strict=True)
            }
        # A sampled 0 or 1 stands only if the solver proves it.
        seen = {token.card for tokens in scene.places.values() for token in tokens}
        otherwise = {
            worlds.name(_contrary(encoding, replay, *cell, holds=chance == 1)): cell
            for cell, chance in chances.items()
            if chance in (0, 1) and not seen.issuperset(deck.sets.get(cell[1], [cell[1]]))
        }
        for name in search.possible_among(worlds, fewest, otherwise):
            chances[otherwise[name]] = abs(chances[otherwise[name]] - found.margin)
        return chances, found.error

    @cached_property
    def replay(self) -> MatchReplay:
        """A replay that stands at this line; the watcher's own may have gone on."""
        return self._watcher.replay_as_far_as(self._entries)

    def _why(self, seat: int, name: str, holds: bool) -> list[str]:
        replay, deck = self.replay, self.game.deck
        scene, player = replay.scene, replay.players[seat]
        if seat not in replay.in_play:
            return [f"{player} is out of the game."]
        if seat == replay.sight.seat:
            return [f"It is {player}'s own hand."]
        if not set(deck.sets.get(name, [name])) & set(scene.cards):
            return [f"{deck.show(name)} is not in this deal."]
        conclusion = f"So {player} {'has' if holds else 'does not have'} {deck.show(name)}."
        for place, tokens in scene.places.items():
            for token in tokens:
                if token.card == name or (holds and place == seat and token.card and deck.rank_of(token.card) == name):
                    where = {SPARE: "in the spare", DISCARDS: "out of play"}.get(place, "under the stock")
                    where = f"with {replay.players[place]}" if place >= 0 else where
                    seen = self._told(token.at) if place != replay.sight.seat else []
                    return [*seen, f"{deck.show(token.card)} is {where}.", conclusion][: None if place != seat else -1]
        if not holds and not self.unknown[seat]:
            lines = sorted({token.at for token in scene.hand(seat)})
            return [*(told for at in lines for told in self._told(at)), f"That is all of {player}'s hand.", conclusion]
        return [*self._by_solver(seat, name, holds), conclusion]

    def _by_solver(self, seat: int, name: str, holds: bool) -> list[str]:
        worlds = Worlds(Work(), covering=True)
        encoding = SceneEncoding(worlds, self.replay.scene)
        fixed = [worlds.name(_contrary(encoding, self.replay, seat, name, holds=holds))]
        fair = search.at_most(worlds, self._offences)
        times = {guard: at for at, guard in worlds.guards.items()}
        try:
            needed = worlds.clash(fixed, [*fair, *times]) or []
        except OutOfWork:
            return ["No other deal fits the log, but the solver's limit was reached before the lines were found."]
        reasons = [told for at in sorted(times[name] for name in needed if name in times) for told in self._told(at)]
        if set(fair) & set(needed):
            reasons.append(
                "Anything else would mean that a call was false or a hand was sat on, and nothing shows that."
            )
        return reasons or ["There is no room for it to be otherwise."]

    def _told(self, at: int) -> list[str]:
        if at < 0:
            return []
        event, _, line = self.replay.entries[at]
        return [f"Line {line}: {tell(event, self.game, secrets=self.replay.sight.everything)}."]


def _encoded(scene: Scene) -> tuple[Worlds, SceneEncoding]:
    worlds = Worlds(Work())
    return worlds, SceneEncoding(worlds, scene)


def _contrary(encoding: SceneEncoding, replay: MatchReplay, seat: int, name: str, *, holds: bool) -> Term:
    held = any_of(encoding.holds(seat, card) for card in replay.deck.sets.get(name, [name]))
    return not_(held) if holds else held
