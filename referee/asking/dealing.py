"""The asking games with dealt cards."""

from collections.abc import Mapping
from random import Random

from referee.asking import shorthand
from referee.asking.bots import LEVELS, Bot
from referee.asking.dealer import Dealer, in_the_open
from referee.asking.seat_forms import turn_forms
from referee.family.dealer import Dealing, Tutor
from referee.model.log import Log


def _dealer(log: Log, random: Random, levels: Mapping[str, str], cheating: float) -> Dealer:
    empty = in_the_open(log.before(1))
    return Dealer(log, random, {name: _bot(empty, name, level, random) for name, level in levels.items()}, cheating)


def _bot(log: Log, player: str, level: str, random: Random) -> Bot:
    return LEVELS[level](log, player, random)


def _tutor(log: Log, seat: int) -> Tutor:
    from referee.asking.tutor import AskingTutor  # It needs numpy, and a game between bots may not.

    return AskingTutor(log, seat)


DEALING = Dealing(
    as_run=in_the_open,
    dealer=_dealer,
    player=_bot,
    has_coach=True,
    move_in=shorthand.move_in,
    how_to_move=shorthand.how_to_move,
    tutor=_tutor,
    forms=turn_forms,
)
