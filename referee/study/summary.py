"""Each player's game, summed up from its lessons."""

from collections.abc import Iterable

from referee.family.lesson import Lesson
from referee.model.values import Record


class Summary(Record, frozen=True):
    """One player's game. The sums of chances cover only the `judged` asks, for which the hand is known."""

    player: str
    moves: int
    hits: int
    judged: int
    expected_hits: float
    best_hits: float
    bits_given_away: float
    mistakes: tuple[int, ...]
    """The lines of the asks with a mistake."""


def summarise(lessons: Iterable[Lesson], players: Iterable[str]) -> list[Summary]:
    lessons, summaries = list(lessons), []
    for player in players:
        own = [lesson for lesson in lessons if lesson.player == player]
        judged = [(lesson.chance, lesson.best.chance) for lesson in own if lesson.chance is not None and lesson.best]
        summaries.append(
            Summary(
                player=player,
                moves=len(own),
                hits=sum(bool(lesson.hit) for lesson in own),
                judged=len(judged),
                expected_hits=sum(chance for chance, _ in judged),
                best_hits=sum(best for _, best in judged),
                bits_given_away=sum((lesson.ask_bits if lesson.target else lesson.bits) or 0 for lesson in own),
                mistakes=tuple(lesson.line for lesson in own if lesson.mistakes),
            )
        )
    return summaries
