"""The asking games, as the rest of the package sees them. The odds are imported only when they are needed."""

from referee.asking.dealer import play_game
from referee.asking.description import describe
from referee.asking.proofs.case import AskingCase
from referee.asking.replay import AskingReplay
from referee.asking.score_only import ScoreCase
from referee.family.case import Case
from referee.family.family import Family
from referee.family.kept_score import require_play
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.sight import Sight
from referee.model.log import Log


def _case(log: Log, sight: Sight) -> Case:
    return ScoreCase(log, sight) if log.header.kept == "score" else AskingCase(log, sight)


def _watcher(log: Log, sight: Sight, seed: int) -> Watcher:
    from referee.asking.odds.knowledge import AskingWatcher

    require_play(log)
    return AskingWatcher(log, sight, seed)


def _teacher(log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
    from referee.asking.lessons.teacher import AskingTeacher

    require_play(log)
    return AskingTeacher(log, sight, seed, every_ask=others)


ASKING = Family(AskingReplay, _case, _watcher, _teacher, play_game, describe)
