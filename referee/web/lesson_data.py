"""A step's lesson, in parts by whose cards they would give away. Each part has its `plain` words and its `numbers`."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from referee.english import capitalised
from referee.family.advice import compared, deed, in_books
from referee.family.lesson import Lesson, Move, Remark, Teacher, rounded_loss
from referee.family.reasons import Reason
from referee.model.game import Game
from referee.model.log import Entry
from referee.model.narration import asked_for
from referee.web.deltas import ReasonTable


class Option(NamedTuple):
    """A move to try in place of the one that was made. A claim has no `target`. `what` is its name in a menu."""

    target: int | None
    what: str
    comparison: str
    plain: str
    numbers: str


def taught(teacher: Teacher, entry: Entry, game: Game) -> tuple[list[Lesson], dict[str, Any]]:
    """Teach an entry. Of its parts, `public` uses nobody's cards, `own` has each mover's, and `others` the rest."""
    hand = teacher.movers_hand(entry)
    lessons = teacher.teach(entry)
    own = {game.seats[lesson.player]: _own(lesson, teacher, hand, game) for lesson in lessons}
    parts = {
        "public": _both_ways(lessons, "information", "suggests"),
        "others": _both_ways(lessons, "opening", "told"),
        "bits": round(sum(lesson.bits or 0 for lesson in lessons), 2),
        "own": _filled(own),
    }
    return lessons, _filled(parts)


def number_reasons(parts: dict[str, Any], reasons: ReasonTable) -> None:
    """Many options have the same words, so each gives only their numbers."""
    for own in parts.get("own", {}).values():
        if "options" in own:
            own["options"] = [
                (target, what, comparison, *reasons.numbers([Reason(plain), Reason(numbers)]))
                for target, what, comparison, plain, numbers in own["options"]
            ]


def _filled(parts: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in parts.items() if value}


def _texts(remarks: Iterable[Remark], *topics: str) -> list[str]:
    return [remark.text for remark in remarks if remark.topic in topics]


def _both_ways(lessons: Sequence[Lesson], *topics: str) -> dict[str, list[str]]:
    plain = [text for lesson in lessons for text in _texts(lesson.plain_remarks, *topics)]
    numbers = [text for lesson in lessons for text in _texts(lesson.remarks, *topics)]
    return _filled({"plain": plain, "numbers": [text for text in numbers if text not in plain]})


def _own(lesson: Lesson, teacher: Teacher, hand: list[str], game: Game) -> dict[str, Any]:
    """`told` is what the table learned, to the mover. The `fault` says what was wrong, and keeps the `answer` back."""
    own: dict[str, Any] = _filled(
        {
            "told": _texts(lesson.plain_remarks, "judgement"),
            "plain": _texts(lesson.plain_remarks, "private"),
            "numbers": _texts(lesson.remarks, "judgement", "private") if lesson.coach else [],
        }
    )
    if lesson.expected is not None:
        own["expected"] = round(lesson.expected, 2)
    if not lesson.is_mistake:
        return own
    own["grade"] = "against the rules" if lesson.broke_a_rule else lesson.grade or "a slip"
    own["fault"] = " ".join(_texts(lesson.plain_remarks, "mistake"))
    if lesson.grade and lesson.loss:
        own["numbers"] = [*own.get("numbers", ()), cost_in_words(lesson, game)]
    if not (moves := teacher.moves):
        return own
    answer = _texts(lesson.plain_remarks, "grade") or [moves[0].plain]
    return own | {"answer": answer, "hand": hand, "options": _options(lesson, moves, game)}


def cost_in_words(lesson: Lesson, game: Game) -> str:
    return f"About {in_books(rounded_loss(lesson.loss or 0), game)} behind the best move ({lesson.grade})."


def _options(lesson: Lesson, moves: Sequence[Move], game: Game) -> list[Option]:
    """In the deck's order, so that the list does not give the answer away."""
    order = {name: place for place, name in enumerate(game.deck.places)}
    moves = sorted(
        moves, key=lambda move: (order[move.wanted or move.set or ""], game.seats.get(move.target or "", -1))
    )
    return [
        Option(
            game.seats.get(move.target or ""),
            asked_for(move.wanted, game.deck) if move.wanted else capitalised(deed(move, game)),
            _comparison(move, lesson),
            move.plain,
            move.numbers,
        )
        for move in moves
    ]


def _comparison(tried: Move, made: Lesson) -> str:
    """By what each loses. The chance of a hit is only a part of that, but is all there is where nothing is graded."""
    if made.broke_a_rule:
        return "Better"
    if made.loss is None:
        return compared(1 - tried.chance, 1 - (made.chance or 0))
    return compared(tried.loss, made.loss)
