"""The forms of whoever keeps the score of a game with real cards."""

from referee.families import family_of
from referee.family.forms import Form
from referee.live.pad.rulings import rulings
from referee.live.table import Table


def scorekeepers_forms(table: Table) -> list[Form]:
    return [*family_of(table.log.game).scorekeeping.forms(table.replay), *rulings(table)]
