"""The asking games, as the rest of the package sees them. Parts are imported when needed."""

from referee.asking.case import AskingCase
from referee.asking.description import describe
from referee.asking.replay import AskingReplay
from referee.asking.score_only import ScoreCase, ScoreReplay
from referee.family.dealer import Dealing
from referee.family.family import Coaching, Family, Scorekeeping
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.sight import Sight
from referee.family.snapshot import Snapshots
from referee.model.game import Game
from referee.model.log import Log


def _watcher(log: Log, sight: Sight, seed: int) -> Watcher:
    from referee.asking.odds.knowledge import AskingWatcher

    return AskingWatcher(log, sight, seed)


def _teacher(log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
    from referee.asking.lessons.teacher import AskingTeacher

    return AskingTeacher(log, sight, seed, every_ask=others)


def _dealing() -> Dealing:
    from referee.asking.dealing import DEALING

    return DEALING


def _scorekeeping() -> Scorekeeping:
    from referee.asking.scorekeeping import OF_PLAY

    return OF_PLAY


def _keeping_only_the_score() -> Scorekeeping:
    from referee.asking.scorekeeping import OF_SCORES

    return OF_SCORES


def _snapshots() -> Snapshots:
    from referee.asking.snapshots import SNAPSHOTS

    return SNAPSHOTS


def _coaching(game: Game) -> Coaching:
    from referee.asking.lessons import next_move

    return next_move


ASKING = Family(AskingReplay, AskingCase, _watcher, _teacher, describe, _scorekeeping, _dealing, _snapshots, _coaching)
ASKING_SCORES = ASKING.for_scores(ScoreReplay, ScoreCase, _keeping_only_the_score)
