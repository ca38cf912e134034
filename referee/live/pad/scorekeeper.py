"""The forms of whoever keeps the score of a game with real cards."""

from referee.asking.replay import AskingReplay
from referee.family.replay import Replay
from referee.live.pad.asking import play_forms, score_forms
from referee.live.pad.forms import Form
from referee.live.pad.matches import match_forms
from referee.live.pad.rulings import rulings
from referee.live.table import Table
from referee.matches.replay import MatchReplay


def scorekeepers_forms(table: Table) -> list[Form]:
    return [*forms_for_the_next_move(table.replay), *rulings(table)]


def forms_for_the_next_move(replay: Replay) -> list[Form]:
    match replay:
        case AskingReplay():
            return list(play_forms(replay))
        case MatchReplay():
            return list(match_forms(replay))
    return list(score_forms(replay))
