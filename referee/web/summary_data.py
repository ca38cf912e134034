"""What the review's summary says of each player's game."""

from collections.abc import Sequence
from typing import Any

from referee.events import Ask
from referee.family.lesson import Lesson
from referee.model.log import Log
from referee.study.summary import distinct_mistakes, summarise
from referee.study.summary_words import summed_up

Taught = Sequence[tuple[int, Lesson]]
"""Each lesson, with its step."""


def summary_of(player: str, taught: Taught, log: Log) -> dict[str, Any]:
    """From one player's lessons alone, since a partner's rest on the partner's cards.

    `costliest` has the steps of the mistakes, worst first. A chance that was passed over again is there once.
    """
    own = [(step, lesson) for step, lesson in taught if lesson.player == player]
    lessons = [lesson for _, lesson in own]
    plain, numbers = summed_up(lessons, log, player)
    costliest = [step for worst in distinct_mistakes(lessons) for step, lesson in own if lesson is worst]
    return {"plain": plain, "numbers": numbers, "costliest": costliest}


def the_asking(taught: Taught, log: Log) -> list[list[object]]:
    """For each player, the asks, the hits and the bits given away. It is empty in a game with no asks."""
    if Ask not in log.game.rules.events:
        return []
    summaries = summarise((lesson for _, lesson in taught), log.players)
    return [[one.player, one.moves, one.hits, f"{one.bits_given_away:.1f}"] for one in summaries]
