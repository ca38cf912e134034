"""How a player's play changes from game to game, in books lost by the coach's reckoning."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from statistics import fmean
from typing import Any, Literal, NamedTuple

from referee.families import family_of
from referee.family.lesson import GRADES, grade_of
from referee.model.log import Log

ENOUGH_TO_TELL = 4
"""The fewest games in which a trend is looked for."""
_CLEAR = 1.645
"""So many standard deviations from no trend are reached by chance one time in twenty, in each direction."""
_WORTH_A_WORD = 0.2
"""The fewest books a game between the halves of a career that count as a change."""
_MOST_COMPARED = 60
"""A longer career is averaged in so many runs, since the test compares every pair."""

Trend = Literal["improving", "slipping", "steady"]


class GradedGame(NamedTuple):
    """One player's game. `lost` is the loss of every move, graded or not, as `teach` adds it up."""

    name: str
    date: str | None
    lost: float
    grades: dict[str, int]


class Progress(NamedTuple):
    """One player's games of one kind, in order. Only games that the coach was `fitted` for are graded."""

    player: str
    game: str
    fitted: bool
    games: Sequence[GradedGame]

    @property
    def mean(self) -> float:
        return fmean(game.lost for game in self.games)

    @property
    def halves(self) -> list[float] | None:
        """The means of the earlier and the later games, if there are enough."""
        return self.averaged(2) if len(self.games) >= ENOUGH_TO_TELL else None

    @property
    def trend(self) -> Trend | None:
        """None for too few games. A game's loss varies so much that the halves alone would mislead."""
        if not self.halves:
            return None
        (earlier, later), rise = self.halves, _mann_kendall(self.averaged(_MOST_COMPARED))
        if rise <= -_CLEAR and earlier - later >= _WORTH_A_WORD:
            return "improving"
        if rise >= _CLEAR and later - earlier >= _WORTH_A_WORD:
            return "slipping"
        return "steady"

    def averaged(self, most: int) -> list[float]:
        """The losses; if there are more than this many, the means of so many even runs."""
        runs, games = min(most, len(self.games)), len(self.games)
        return [fmean(g.lost for g in self.games[games * n // runs : games * (n + 1) // runs]) for n in range(runs)]

    def to_dict(self) -> dict[str, Any]:
        figures = {"mean": self.mean, "halves": self.halves, "trend": self.trend}
        return self._asdict() | {"games": [game._asdict() for game in self.games]} | figures


def _mann_kendall(values: Sequence[float]) -> float:
    """The Mann-Kendall test: how far more pairs rise than fall, in standard deviations, corrected for continuity."""
    score = sum((later > earlier) - (later < earlier) for earlier, later in combinations(values, 2))
    number = len(values)
    corrected = score - (score > 0) + (score < 0)
    return corrected / sqrt(number * (number - 1) * (2 * number + 5) / 18)


class Losses(NamedTuple):
    by_player: dict[str, list[float]]
    fitted: bool = True


def losses_in(log: Log) -> Losses:
    """The lessons' losses, without the rest of the lessons, for each player whose every move can be weighed."""
    coaching = family_of(log.game).coaching(log.game)
    return Losses(coaching.losses(log), coaching.is_fitted(log.game))


def graded(name: str, day: str | None, losses: Sequence[float]) -> GradedGame:
    grades = Counter(map(grade_of, losses))
    return GradedGame(name, day, sum(losses), {grade: grades[grade] for grade in reversed(GRADES)})
