"""Each player's game, summed up from its lessons."""

from collections.abc import Iterable, Sequence

from referee.families import family_of
from referee.family.lesson import Lesson, counted_once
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
    """The lines of the moves that `Lesson.is_mistake` holds for."""
    costliest: tuple[int, ...]
    """The lines of the three moves with the greatest graded loss, worst first; or of as many as there are.

    A chance that was passed over more than once is there once.
    """


class Luck(Record, frozen=True):
    """How a side's own moves went. All but the books or sets that it has `made` are the coach's estimates.

    `expected` is what it could hope to make at its first move. `cost` is the loss of every move of the `weighed`
    players, graded or not, with each missed chance counted once. `luck` adds up the luck of those moves. They do not
    add up to what was made, which hangs on the other players' moves too.
    """

    side: tuple[str, ...]
    weighed: tuple[str, ...]
    made: int
    expected: float
    cost: float
    luck: float


def costliest(lessons: Iterable[Lesson]) -> list[Lesson]:
    """One player's graded moves, worst first. Of those that passed over the same chance, only the worst is kept.

    Two moves passed over the same chance if they lost most in the same rank, or are asks with the same best move.
    """
    kept, seen = [], set[str]()
    for lesson in sorted((lesson for lesson in lessons if lesson.grade), key=lambda lesson: -(lesson.loss or 0)):
        chances = {max(lesson.stakes, key=lesson.stakes.__getitem__)} if lesson.stakes else set()
        if lesson.coach and lesson.target:
            chances.add(lesson.coach.text)
        if seen.isdisjoint(chances):
            kept.append(lesson)
        seen |= chances
    return kept


def distinct_mistakes(lessons: Sequence[Lesson]) -> list[Lesson]:
    """One player's broken rules, and then the other mistakes, worst first and each chance once."""
    broken = [lesson for lesson in lessons if lesson.broke_a_rule]
    lawful = [lesson for lesson in lessons if lesson.is_mistake and not lesson.broke_a_rule]
    ungraded: dict[str, Lesson] = {}
    for lesson in lawful:
        if lesson.coach and not lesson.grade:
            ungraded.setdefault(lesson.coach.text, lesson)
    return [*broken, *costliest(lawful), *ungraded.values()]


def to_look_at(lessons: Sequence[Lesson]) -> list[Lesson]:
    """The few of one player's moves that there is most to learn from."""
    return distinct_mistakes(lessons)[:_FEW]


def cost_of(lessons: Iterable[Lesson]) -> float:
    """What one side's moves lost in all. No book is lost twice, so it is never more than the game has."""
    return sum(counted_once([lesson.stakes for lesson in lessons]))


def summarise(lessons: Iterable[Lesson], players: Iterable[str]) -> list[Summary]:
    lessons = list(lessons)
    return [_summary(player, [lesson for lesson in lessons if lesson.player == player]) for player in players]


def _summary(player: str, own: Sequence[Lesson]) -> Summary:
    moves = [lesson for lesson in own if lesson.set is None]
    judged = [move.chance for move in moves if move.chance is not None]
    return Summary(
        player=player,
        moves=len(moves),
        hits=sum(bool(move.hit) for move in moves),
        judged=len(judged),
        expected_hits=sum(judged),
        bits_given_away=sum(map(_given_away, moves)),
        mistakes=tuple(lesson.line for lesson in own if lesson.is_mistake),
        costliest=tuple(lesson.line for lesson in costliest(own)[:_FEW]),
    )


def luck_of(lessons: Sequence[Lesson], log: Log) -> list[Luck]:
    """For each side with a player whose every move was weighed. Give it the lessons of the claims too.

    There is none under rules that the coach was not fitted for.
    """
    weighed = {lesson.player for lesson in lessons} - {lesson.player for lesson in lessons if lesson.expected is None}
    if not weighed:
        return []
    outcome, found = family_of(log.game).replay(log, PUBLIC).apply_all(log.entries).conclude(), []
    for side in dict.fromkeys(map(log.game.side_of, log.players)):
        if own := [lesson for lesson in lessons if lesson.player in weighed.intersection(side)]:
            made = sum(len(outcome.books[log.game.seats[player]]) for player in side)
            players, luck = tuple(filter(weighed.__contains__, side)), sum(lesson.luck or 0 for lesson in own)
            found.append(Luck(side, players, made, own[0].expected or 0.0, cost_of(own), luck))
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
