"""The forms of whoever keeps the score of a game with real cards."""

from referee.asking.replay import AskingReplay
from referee.live.pad.asking import play_forms, score_forms
from referee.live.pad.forms import Form
from referee.live.pad.matches import match_forms
from referee.live.pad.rulings import rulings
from referee.live.table import Table
from referee.matches.replay import MatchReplay


def scorekeepers_forms(table: Table) -> list[Form]:
    match replay := table.replay:
        case AskingReplay():
            forms = play_forms(replay)
        case MatchReplay():
            forms = match_forms(replay)
        case _:
            forms = score_forms(replay)
    return [*forms, *rulings(table)]
