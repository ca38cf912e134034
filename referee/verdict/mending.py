"""Suggestions for an impossible log: the one card or name whose change would make it possible."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.errors import LogError
from referee.events import Correct
from referee.families import family_of
from referee.family.sight import Sight
from referee.model.game import Game
from referee.model.log import Log
from referee.model.records import event_from, to_record, words_in
from referee.verdict.report import Suggestion

_TRIED = 160
_SHOWN = 3


def suggestions(log: Log, sight: Sight, clashing: Sequence[int], work: Work) -> tuple[Suggestion, ...]:
    """The likeliest mends among the clashing events: first those after which play is honest."""
    changes = [
        (distance, -at, at, old, new)
        for at in clashing
        for old in words_in(log.entries[at].event)
        if old in log.game.seats or old in log.game.deck.places
        for distance, new in _alternatives(old, log.game)
    ]
    found: list[tuple[tuple[int, bool], Suggestion]] = []
    try:
        for _, _, at, old, new in islice(sorted(changes), _TRIED):
            if (faults := _faults_after(log, at, old, new, sight, work)) is not None:
                line = log.entries[at].line
                show = log.game.deck.show if old not in log.players and not log.game.deck.is_rank(old) else str
                fair = " and fair" if faults == (0, False) else ""
                text = f"If line {line} had {show(new)} in place of {show(old)}, the log would be possible{fair}."
                found.append((faults, Suggestion(line, old, new, text)))
            if sum(faults == (0, False) for faults, _ in found) == _SHOWN:
                break
    except OutOfWork:
        pass
    best = min((faults for faults, _ in found), default=None)
    return tuple(suggestion for faults, suggestion in found if faults == best)[:_SHOWN]


def _faults_after(log: Log, at: int, old: str, new: str, sight: Sight, work: Work) -> tuple[int, bool] | None:
    """After the change: how many offences are plain, and whether any is hidden. None if it is no mend."""
    move = log.entries[at].move
    try:
        changed = event_from(_swapped(to_record(log.entries[at].event), old, new), [])
        to = tuple(changed if i == at else entry.event for i, entry in enumerate(log.entries) if entry.move == move)
        case = family_of(log.game.rules).case(log.extended(Correct(move, to)), sight)
    except LogError:
        return None
    outcome = case.replay.outcome
    if outcome.flaw or case.plainly_impossible():
        return None
    if (known := case.known_offences()) is not None:
        return len(outcome.breaches), bool(known)
    worlds = Worlds(work)
    case.encode(worlds)
    if not worlds.allow(worlds.up_to()):
        return None
    return len(outcome.breaches), not worlds.allow([*worlds.up_to(), *worlds.innocence.values()])


def _alternatives(old: str, game: Game) -> Iterator[tuple[int, str]]:
    """What might have been meant, each with how unlikely the slip is."""
    deck = game.deck
    if old in game.seats:
        yield from ((0, player) for player in game.players if player != old)
    elif deck.is_rank(old):
        yield from ((1, rank) for rank in deck.ranks if rank != old)
    else:
        for card in deck.cards:
            if deck.rank_of(card) != deck.rank_of(old):
                yield 1 if card[-1] == old[-1] else 2, card
            elif card != old:
                yield 0, card


def _swapped(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {
            _swapped(key, old, new): item if key in ("event", "meta") else _swapped(item, old, new)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_swapped(item, old, new) for item in value]
    return new if value == old else value
