"""A step's lesson, in parts by whose cards they would give away."""

from collections.abc import Sequence
from typing import Any

from referee.english import whom
from referee.family.chances import percent
from referee.family.lesson import Lesson, Move, Teacher
from referee.family.reasons import Reason
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.log import Entry
from referee.model.narration import asked_for, holders_named
from referee.web.deltas import ReasonTable

_WORTH_A_RETRY = 0.05
"""A move that loses less than this is as good as the best."""


def taught(teacher: Teacher, entry: Entry, game: Game) -> tuple[list[Lesson], dict[str, Any]]:
    """Teach an entry. Of its parts, `public` uses nobody's cards, `own` has each mover's, and `others` uses all."""
    hand = teacher.movers_hand(entry)
    lessons = teacher.teach(entry)
    parts: dict[str, Any] = {
        "public": _remarks(lessons, "information", "suggests"),
        "others": _remarks(lessons, "opening", "told"),
        "bits": round(sum(lesson.bits or 0 for lesson in lessons), 2),
        "own": {},
    }
    for lesson in lessons:
        own = _own(lesson, teacher.moves, hand, game)
        if own := {key: value for key, value in own.items() if value not in (None, [])}:
            parts["own"][game.seats[lesson.player]] = own
    return lessons, {key: value for key, value in parts.items() if value}


def number_reasons(parts: dict[str, Any], reasons: ReasonTable) -> None:
    """Many options have the same reason, so each gives only its number."""
    for own in (own for own in parts.get("own", {}).values() if "options" in own):
        own["options"] = [(*option, *reasons.numbers([Reason(why)])) for *option, why in own["options"]]


def _remarks(lessons: Sequence[Lesson], *topics: str) -> list[str]:
    return [remark.text for lesson in lessons for remark in lesson.remarks if remark.topic in topics]


def _own(lesson: Lesson, moves: Sequence[Move], hand: list[str], game: Game) -> dict[str, Any]:
    """The `reason` says what was wrong. Only the `answer` and the `options` say what was better."""
    unlawful = any(mistake.kind == "illegal" for mistake in lesson.mistakes)
    own: dict[str, Any] = {
        "said": _remarks([lesson], "judgement", "private"),
        "expected": lesson.expected and round(lesson.expected, 2),
        "loss": lesson.loss and round(lesson.loss, 2),
    }
    if not (moves and (unlawful or (lesson.loss or 0) >= _WORTH_A_RETRY)):
        return own
    made = next(
        (move for move in moves if move.target and (move.target, move.wanted) == (lesson.target, lesson.wanted)), None
    )
    deck, best, order = game.deck, moves[0], list(game.deck.places)
    # In the deck's order, so that the list does not give the answer away.
    moves = sorted(
        moves, key=lambda move: (order.index(move.wanted or move.set or ""), game.seats.get(move.target or "", -1))
    )
    return own | {
        "said": _remarks([lesson], "judgement"),
        "grade": "against the rules" if unlawful else lesson.grade,
        "reason": made.why if made else " ".join(_remarks([lesson], "mistake" if unlawful else "judgement")),
        "answer": [
            *([] if unlawful else _remarks([lesson], "mistake")),
            f"Best: {_told(best, deck)}, with a chance of {percent(best.chance)}. {_why(best, deck)}",
        ],
        "chance": percent(lesson.chance or 0),
        "hand": hand,
        "options": [
            (
                game.seats.get(move.target or ""),
                asked_for(move.wanted, deck) if move.wanted else _told(move, deck),
                percent(move.chance),
                round(move.loss, 2),
                _why(move, deck),
            )
            for move in moves
        ],
    }


def _told(move: Move, deck: Deck) -> str:
    if move.target and move.wanted:
        return f"ask {whom(move.target)} for {asked_for(move.wanted, deck)}"
    return f"claim {move.set}"


def _why(move: Move, deck: Deck) -> str:
    return f"The likeliest claim is that {holders_named(move.holders, deck)}. {move.why}" if move.holders else move.why
