"""A position of an exchange or a passing game, as one viewer knows it."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache

from referee.family.sight import EVERYTHING
from referee.family.snapshot import ProvenHand, ReasonKey, Snapshot, Snapshots
from referee.matches.knowledge import MatchKnowledge, MatchWatcher
from referee.matches.replays import replay_of
from referee.matches.scene import SPARE
from referee.model.log import Entry, Log


def _snapshot(view: MatchKnowledge) -> Snapshot:
    scene, seats = view.replay.scene, view.game.seats.values()
    proven = ([card for card in view.keys if view.chance_at(seat, card) == 1] for seat in seats)
    hands = [ProvenHand.of(cards, len(scene.places.get(seat, ()))) for seat, cards in enumerate(proven)]
    spare = ProvenHand(list(scene.known(SPARE)), scene.unknown(SPARE)) if scene.places.get(SPARE) else None
    return Snapshot(view.chance_at, view.argument, _reason_key(view), hands, view.bits, view.error or None, spare=spare)


def _with_hindsight(log: Log, entries: Sequence[Entry], seed: int) -> Callable[[int], Snapshot]:
    watcher = cache(lambda: MatchWatcher(replay_of(log, EVERYTHING), seed))

    def after(done: int) -> Snapshot:
        for entry in entries[len(watcher().replay.entries) : done]:
            watcher().apply(entry)
        return _snapshot(watcher().view(watcher().replay.line))

    return after


def _reason_key(view: MatchKnowledge) -> ReasonKey:
    replay, scene = view.replay, view.replay.scene
    places = {card: place for place in scene.places for card in scene.known(place)}

    def reason_key(seat: int, name: str, holds: bool) -> Hashable:
        cards = replay.deck.sets.get(name, (name,))
        return len(replay.scenes), seat in replay.in_play, scene.places.get(seat), *map(places.get, cards)

    return reason_key


SNAPSHOTS = Snapshots(lambda views, teacher: list(map(_snapshot, views)), _with_hindsight)
