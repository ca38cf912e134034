"""The exchange and the passing games, as the rest of the package sees them."""

from collections.abc import Callable
from random import Random

from referee.events import Discard, Event
from referee.family.family import Family
from referee.family.kept_score import require_play
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.matches.case import MatchCase
from referee.matches.dealer import MatchDealer
from referee.matches.description import describe
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.pile import PileReplay
from referee.matches.replay import MatchReplay
from referee.model.log import Log


def _exchange_replay(log: Log, sight: Sight) -> MatchReplay:
    return (PileReplay if Discard in log.game.rules.events else ExchangeReplay)(log, sight)


def _family(replay: Callable[[Log, Sight], MatchReplay]) -> Family:
    def watcher(log: Log, sight: Sight, seed: int) -> Watcher:
        from referee.matches.knowledge import MatchWatcher

        require_play(log)
        return MatchWatcher(replay(log, sight), seed)

    def teacher(log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
        from referee.matches.teacher import MatchTeacher

        require_play(log)
        return MatchTeacher(replay(log, PUBLIC), sight, seed, others=others)

    def play(log: Log, random: Random, cheating: float, moves: int) -> list[Event]:
        return MatchDealer(replay(log, EVERYTHING), random, cheating).play(moves)

    return Family(replay, lambda log, sight: MatchCase(replay(log, sight)), watcher, teacher, play, describe)


EXCHANGE, PASSING = _family(_exchange_replay), _family(PassingReplay)
