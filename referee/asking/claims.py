"""Claims in Literature: who may make one, and who scores it."""

from collections.abc import Mapping

from referee.asking.turns import Turns
from referee.events import Claim


def on_turn(turns: Turns) -> list[int]:
    """Whose turn it is to claim. Once a team has no cards, that is anyone of the other."""
    if all(any(turns.sizes[seat] for seat in turns.team_of(team)) for team in (0, 1)):
        return turns.to_act()
    return [mate for seat in turns.to_act() for mate in turns.team_of(seat)]


def scorer(claim: Claim, seats: Mapping[str, int], turns: Turns) -> int | None:
    """The seat under which the set is listed: the claimant's, an opponent's, or none if it is cancelled."""
    seat, truth = seats[claim.player], claim.true_holders
    opponents = set(turns.team_of(seat + 1)) & {seats[holder] for holder in truth.values()}
    if opponents:
        return min(opponents)
    if truth == claim.holders:
        return seat
    return turns.left_of(seat) if turns.rules.misplaced == "opponents" else None
