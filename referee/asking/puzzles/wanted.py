"""What a search for puzzles will take."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from referee.asking.puzzles.viewpoint import Solution, Viewpoint
from referee.family.lesson import Fact
from referee.family.puzzle import COUNTING

Role = Literal["player", "target"]
_MOST_STEPS = {1: 9, 2: 10, 3: 10, 4: 10, 5: 12}
_MOST_DISTRACTIONS = 4
"""Asks that the proof does not cite."""


class Wanted(NamedTuple):
    """A `level` of None takes any. If `undecided`, the answer is to be that nobody can tell.

    A puzzle that is `made`, and not found in someone's game, must be short and plain. Its answer may be kept from
    being the last ask's `player`, its `target` or either, so that no rule of thumb does well.
    """

    level: int | None
    made: bool = False
    undecided: bool = False
    not_the_last: tuple[Role, ...] = ()

    def ranks(self, viewpoint: Viewpoint) -> Sequence[str]:
        """Those that are worth looking at. Short of counting, nothing is known of a rank that nobody has asked for."""
        if not self.made or self.level == COUNTING:
            return viewpoint.deck.ranks
        return list(dict.fromkeys(viewpoint.deck.rank_of(ask.wanted) for ask in viewpoint.asks.values()))

    def may_prove(self, fact: Fact, viewpoint: Viewpoint) -> bool:
        """Whether the fact is certain, unless it is quicker to see that its proof cannot be of the level."""
        if not self.made:
            return viewpoint.is_certain(fact)
        if self.level == COUNTING:
            return viewpoint.is_certain(fact) and not viewpoint.follows_without_counting(fact)
        follows = viewpoint.follows_without_counting(fact)
        return viewpoint.is_certain(fact) if follows is None else follows

    def takes(self, solution: Solution, viewpoint: Viewpoint) -> bool:
        if self.level not in (None, solution.level):
            return False
        if not self.made:
            return True
        distractions = viewpoint.asks.keys() - solution.lines
        is_short = len(solution.steps) <= _MOST_STEPS[solution.level] and len(distractions) <= _MOST_DISTRACTIONS
        return solution.is_plain and is_short

    def may_name(self, player: str, viewpoint: Viewpoint) -> bool:
        """Whether the answer may be this player."""
        return all(player != getattr(viewpoint.last_ask, role) for role in self.not_the_last)
