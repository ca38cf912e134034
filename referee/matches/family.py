"""The exchange and the passing games, as the rest of the package sees them. Parts are imported when needed."""

from referee.errors import KnowledgeError
from referee.family.case import Case
from referee.family.dealer import Dealing
from referee.family.family import Coaching, Family
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.sight import PUBLIC, Sight
from referee.family.snapshot import Snapshots
from referee.matches.case import MatchCase
from referee.matches.description import describe
from referee.matches.primer import primer
from referee.matches.replays import replay_of
from referee.matches.score_only import score_replay_of
from referee.matches.scorekeeping import OF_PLAY, OF_SCORES
from referee.model.game import Game
from referee.model.log import Log


def _case(log: Log, sight: Sight) -> Case:
    return MatchCase(replay_of(log, sight))


def _score_case(log: Log, sight: Sight) -> Case:
    return MatchCase(score_replay_of(log, sight))


def _watcher(log: Log, sight: Sight, seed: int) -> Watcher:
    from referee.matches.knowledge import MatchWatcher

    return MatchWatcher(replay_of(log, sight), seed)


def _teacher(log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
    from referee.matches.teacher import MatchTeacher

    return MatchTeacher(replay_of(log, PUBLIC), sight, seed, others=others)


def _dealing() -> Dealing:
    from referee.matches.dealer import DEALING

    return DEALING


def _snapshots() -> Snapshots:
    from referee.matches.snapshots import SNAPSHOTS

    return SNAPSHOTS


def _coaching(game: Game) -> Coaching:
    raise KnowledgeError(f"nobody asks for cards in {game.name}, so there is no ask to advise on.")


MATCHES = Family(replay_of, _case, _watcher, _teacher, describe, primer, OF_PLAY, _dealing, _snapshots, _coaching)
MATCH_SCORES = MATCHES.for_scores(score_replay_of, _score_case, OF_SCORES)
