"""How a player's play changes from game to game, in books lost by the coach's reckoning."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from referee.errors import KnowledgeError
from referee.events import Ask, Claim
from referee.family.lesson import GRADES, grade_of
from referee.family.sight import EVERYTHING
from referee.model.log import Log
from referee.model.vague import is_vague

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
    from referee.asking.coach.models import model_for
    from referee.asking.lessons.teacher import AskingTeacher

    teacher, losses = AskingTeacher(log, EVERYTHING), {player: list[float]() for player in log.players}
    for entry in log.entries:
        event, loss = entry.event, None
        if not isinstance(event, Ask | Claim) or event.player not in losses:
            teacher.pass_over(entry)
            continue
        try:
            if isinstance(event, Claim):
                loss = teacher.copy().teach(entry)[0].loss
            elif is_vague(event.wanted, log.game.deck):
                del losses[event.player]
            elif move := teacher.counsel(log.game.seats[event.player], entry.line).on_ask(event.target, event.wanted):
                loss = move.loss
        except KnowledgeError:
            del losses[event.player]
        if loss is not None:
            losses[event.player].append(loss)
        teacher.pass_over(entry)
    return Losses({player: own for player, own in losses.items() if own}, model_for(log.game)[1])


def graded(name: str, day: str | None, losses: Sequence[float]) -> GradedGame:
    grades = Counter(map(grade_of, losses))
    return GradedGame(name, day, sum(losses), {grade: grades[grade] for grade in reversed(GRADES)})
