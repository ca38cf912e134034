"""Lessons on the moves of a game."""

from collections.abc import Iterator

from referee.families import family_of
from referee.family.lesson import Lesson
from referee.family.sight import EVERYTHING
from referee.model.log import Log
from referee.study.knowledge import sight_of


def lessons(
    log: Log, viewer: str | None = None, *, seed: int = 0, hindsight: bool = False, claims: bool = False
) -> list[Lesson]:
    """A lesson for each ask, and with `claims` for each claim; in other games, for each exchange.

    An ask is judged from the asker's own hand. The rest of a lesson uses only what the whole table saw, or with
    `hindsight` every hand. With `viewer`, only that player's moves are taught, and no other hand is looked at.
    Raises `KnowledgeError` for an impossible log.

    >>> lesson = referee.lessons(referee.read("examples/first.txt"))[0]
    >>> lesson.player, lesson.hit, lesson.gave_away[0]
    ('Ann', False, Fact(player='Ann', card='AS', rank=None, holds=False))
    """
    by_entry = lessons_by_entry(log, viewer, seed, hindsight=hindsight)
    return [lesson for some in by_entry for lesson in some if claims or lesson.set is None]


def lessons_by_entry(
    log: Log, viewer: str | None, seed: int, *, hindsight: bool, others: bool = False
) -> Iterator[list[Lesson]]:
    """One list for each entry, so that a caller can show progress. A viewer is also taught `others`' moves if asked."""
    sight = EVERYTHING if hindsight and viewer is None else sight_of(log, viewer)
    return map(family_of(log.game.rules).teacher(log, sight, seed, others=others).teach, log.entries)
