"""Each player's game, summed up from its lessons."""

from collections.abc import Iterable, Sequence

from referee.families import family_of
from referee.family.lesson import Lesson
from referee.family.outcome import Ending
from referee.family.sight import PUBLIC
from referee.model.log import Log
from referee.model.values import Record

_FEW = 3


class Summary(Record, frozen=True):
    """One player's game. The sum of chances covers only the `judged` asks, for which the hand is known."""

    player: str
    moves: int
    """Asks or exchanges, but not claims."""
    hits: int
    judged: int
    expected_hits: float
    bits_given_away: float
    mistakes: tuple[int, ...]
    """The lines of the moves that `is_mistake` holds for."""
    costliest: tuple[int, ...]
    """The lines of the three moves with the greatest graded loss, worst first; or of as many as there are."""


class Luck(Record, frozen=True):
    """How a side came by the books or sets that it `made`: `expected` at its first move, less `cost`, plus `luck`.

    All but `made` are the coach's estimates. `cost` is the loss of every move of the `weighed` players, graded or not.
    How well anyone else played counts as luck.
    """

    side: tuple[str, ...]
    weighed: tuple[str, ...]
    made: int
    expected: float
    cost: float
    luck: float


def is_mistake(lesson: Lesson) -> bool:
    """Whether the move has a graded loss, or broke the rules. Passing over a sure card often costs nothing."""
    return lesson.grade is not None or any(mistake.kind == "illegal" for mistake in lesson.mistakes)


def summarise(lessons: Iterable[Lesson], players: Iterable[str]) -> list[Summary]:
    lessons = list(lessons)
    return [_summary(player, [lesson for lesson in lessons if lesson.player == player]) for player in players]


def _summary(player: str, own: Sequence[Lesson]) -> Summary:
    moves = [lesson for lesson in own if lesson.set is None]
    judged = [move.chance for move in moves if move.chance is not None]
    graded = sorted((lesson for lesson in own if lesson.grade), key=lambda lesson: -(lesson.loss or 0))
    return Summary(
        player=player,
        moves=len(moves),
        hits=sum(bool(move.hit) for move in moves),
        judged=len(judged),
        expected_hits=sum(judged),
        bits_given_away=sum(map(_given_away, moves)),
        mistakes=tuple(lesson.line for lesson in own if is_mistake(lesson)),
        costliest=tuple(lesson.line for lesson in graded[:_FEW]),
    )


def luck_of(lessons: Sequence[Lesson], log: Log) -> list[Luck]:
    """For each side with a player whose every move was weighed. Give it the lessons of the claims too.

    There is none unless the game was played to its last book, under rules that the coach was fitted for.
    """
    weighed = {lesson.player for lesson in lessons} - {lesson.player for lesson in lessons if lesson.expected is None}
    if not weighed:
        return []
    outcome, found = family_of(log.game).replay(log, PUBLIC).apply_all(log.entries).conclude(), []
    sides = dict.fromkeys(tuple(log.game.rules.side_of(seat, len(log.players))) for seat in log.game.seats.values())
    for seats in sides if outcome.ending is Ending.ALL_BOOKS and outcome.winners else ():
        side = tuple(log.players[seat] for seat in seats)
        if own := [lesson for lesson in lessons if lesson.player in weighed.intersection(side)]:
            made, expected = sum(len(outcome.books[seat]) for seat in seats), own[0].expected or 0.0
            cost, players = sum(lesson.loss or 0 for lesson in own), tuple(filter(weighed.__contains__, side))
            found.append(Luck(side, players, made, expected, cost, made - expected + cost))
    return found


def most_revealing(lessons: Iterable[Lesson], to: str | None = None) -> list[Lesson]:
    """The few moves that told the table most, or that told one player most; in the order of play.

    For a player, a book that has come within reach counts most. Then come the misses, since nobody overlooks a hit.
    """

    def bits(lesson: Lesson) -> float:
        return lesson.told.get(to, 0) if to else _given_away(lesson)

    def weight(lesson: Lesson) -> tuple[bool, bool, float]:
        return any(opening.player == to for opening in lesson.openings), bool(to and not lesson.hit), bits(lesson)

    telling = sorted(filter(bits, lessons), key=weight, reverse=True)
    return sorted(telling[:_FEW], key=lambda lesson: lesson.line)


def _given_away(lesson: Lesson) -> float:
    """The bits that the mover chose to give away, which leaves out an ask's answer."""
    return (lesson.ask_bits if lesson.target else lesson.bits) or 0
