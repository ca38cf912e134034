"""The asking games, as the rest of the package sees them. Parts are imported when needed."""

from referee.asking.case import AskingCase
from referee.asking.description import describe
from referee.asking.primer import primer
from referee.asking.replay import AskingReplay
from referee.asking.score_only import ScoreCase, ScoreReplay
from referee.asking.scorekeeping import OF_PLAY, OF_SCORES
from referee.family.dealer import Dealing
from referee.family.family import Coaching, Family
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.puzzle import Puzzling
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
    from referee.asking.dealer import DEALING

    return DEALING


def _snapshots() -> Snapshots:
    from referee.asking.snapshots import SNAPSHOTS

    return SNAPSHOTS


def _coaching(game: Game) -> Coaching:
    from referee.asking.lessons import next_move

    return next_move


def _puzzling() -> Puzzling:
    from referee.asking.puzzles import setter

    return setter


ASKING = Family(
    AskingReplay, AskingCase, _watcher, _teacher, describe, primer, OF_PLAY, _dealing, _snapshots, _coaching, _puzzling
)
ASKING_SCORES = ASKING.for_scores(ScoreReplay, ScoreCase, OF_SCORES)
