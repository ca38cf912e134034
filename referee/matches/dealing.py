"""The exchange and passing games with dealt cards."""

from collections.abc import Mapping
from random import Random

from referee.family.dealer import Dealing, Tutor
from referee.matches import shorthand
from referee.matches.bots import MatchBot, RandomBot
from referee.matches.dealer import MatchDealer
from referee.model.log import Log


def _dealer(log: Log, random: Random, levels: Mapping[str, str], cheating: float) -> MatchDealer:
    return MatchDealer(log, random, {name: _bot(log, name, level, random) for name, level in levels.items()}, cheating)


def _bot(log: Log, player: str, level: str, random: Random) -> MatchBot:
    return (RandomBot if level == "random" else MatchBot)(log.game, random)


def _tutor(log: Log, seat: int) -> Tutor:
    from referee.matches.tutor import MatchTutor  # It needs numpy, and a game between bots does not.

    return MatchTutor(log, seat)


DEALING = Dealing(
    as_run=lambda log: log,
    dealer=_dealer,
    player=_bot,
    has_coach=False,
    move_in=shorthand.move_in,
    how_to_move=shorthand.how_to_move,
    tutor=_tutor,
)
