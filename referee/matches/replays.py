"""Which replay a match takes."""

from referee.events import Discard, PassCards
from referee.family.sight import Sight
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.pile import PileReplay
from referee.matches.replay import MatchReplay
from referee.model.log import Log


def replay_of(log: Log, sight: Sight) -> MatchReplay:
    """One that is ready for the log's first entry."""
    return replay_type(log)(log, sight)


def replay_type(log: Log) -> type[ExchangeReplay | PassingReplay]:
    if PassCards in log.game.rules.events:
        return PassingReplay
    return PileReplay if Discard in log.game.rules.events else ExchangeReplay
