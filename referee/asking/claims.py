"""Claims in Literature: who may make one, and who scores it."""

from collections.abc import Mapping

from referee.asking.turns import Turns, gathered
from referee.engine.conditions import Term, all_of, any_of
from referee.events import Claim


def on_turn(turns: Turns) -> dict[int, Term]:
    """Whose turn it is to claim. Once a team has no cards, that is anyone of the other."""
    due, one_team_left = turns.to_act(), any_of(map(turns.is_out, (0, 1)))
    mates = [(mate, all_of((when, one_team_left))) for seat, when in due.items() for mate in turns.team_of(seat)]
    return gathered([*due.items(), *mates])


def scorer(claim: Claim, seats: Mapping[str, int], turns: Turns) -> int | None:
    """The seat under which the set is listed: the claimant's, an opponent's, or none if it is cancelled."""
    seat, truth = seats[claim.player], claim.true_holders
    opponents = set(turns.team_of(seat + 1)) & {seats[holder] for holder in truth.values()}
    if opponents:
        return min(opponents)
    if truth == claim.holders:
        return seat
    return turns.left_of(seat) if turns.rules.misplaced == "opponents" else None
