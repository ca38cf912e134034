"""How a player's play changes from game to game, in books lost by the coach's reckoning."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from referee.families import family_of
from referee.family.lesson import GRADES, grade_of
from referee.model.log import Log

_ENOUGH_TO_HALVE = 4


class GradedGame(NamedTuple):
    """One player's game. `lost` is the loss of every move, graded or not, as `teach` adds it up."""

    name: str
    date: str | None
    lost: float
    grades: dict[str, int]


class Progress(NamedTuple):
    """One player's games of one kind, in order. If not `fitted`, some losses come from the simple rule."""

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
        return self.averaged(2) if len(self.games) >= _ENOUGH_TO_HALVE else None

    def averaged(self, most: int) -> list[float]:
        """The losses; if there are more than this many, the means of so many even runs."""
        runs, games = min(most, len(self.games)), len(self.games)
        return [fmean(g.lost for g in self.games[games * n // runs : games * (n + 1) // runs]) for n in range(runs)]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"games": [g._asdict() for g in self.games], "mean": self.mean, "halves": self.halves}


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
