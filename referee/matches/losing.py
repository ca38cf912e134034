"""Why a deal was lost, where no hands are written down. `loss_forms` has the taps that say so.

The reason goes under the outcome's `meta`, since no score depends on it. What it costs is written out, as `lives`.
"""

from collections.abc import Sequence
from enum import StrEnum

from referee.english import does, listed, opening, subject
from referee.events import Outcome
from referee.model.match_rules import ExchangeRules, MatchRules

KEY = "lost_by"


class LostBy(StrEnum):
    WORST_HAND = "worst-hand"
    TOP_HAND = "top-hand"
    LAST_SIGNAL = "last-signal"
    FALSE_SIGNAL = "false-signal"
    RIGHT_CALL = "right-call"
    DOUBLE_CALL = "double-call"
    BEING_STOPPED = "being-stopped"
    WRONG_CALL = "wrong-call"


def why_lost(outcome: Outcome, players: Sequence[str], rules: MatchRules) -> str | None:
    """None if the outcome does not say. The `players` are those who were in the deal."""
    reason = outcome.meta.get(KEY) if isinstance(outcome.meta, dict) else None
    if not outcome.losers:
        return None
    losers, goal = listed(map(subject, outcome.losers)), rules.goal.name
    others = listed(subject(player) for player in players if player not in outcome.losers)
    match reason:
        case LostBy.WORST_HAND if len(outcome.losers) > 1:
            why = f"{losers} tied for the worst hand"
        case LostBy.WORST_HAND if outcome.lives == 2:
            why = f"{losers} knocked, and had the worst hand"
        case LostBy.WORST_HAND:
            why = f"{losers} had the worst hand"
        case LostBy.TOP_HAND if isinstance(rules, ExchangeRules) and rules.beats_all:
            why = f"{others} showed {rules.beats_all.name}"
        case LostBy.LAST_SIGNAL:
            why = f"{does(outcome.losers, 'was')} last to signal"
        case LostBy.FALSE_SIGNAL:
            why = f"{losers} signalled without {goal}"
        case LostBy.RIGHT_CALL:
            why = f"{others} called, and had {goal}"
        case LostBy.DOUBLE_CALL:
            why = f"{others} called a double, and both had {goal}"
        case LostBy.BEING_STOPPED:
            why = f"{does(outcome.losers, 'was')} stopped, holding {goal}"
        case LostBy.WRONG_CALL:
            why = f"{losers} called, and the call was wrong"
        case _:
            return None
    return opening(f"{why}.")
