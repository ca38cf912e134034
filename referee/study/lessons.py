"""Lessons on the moves of a game, and the coach's view of the next one."""

from collections.abc import Iterator

from referee.families import family_of
from referee.family.lesson import Lesson, Move, WhatIf
from referee.family.sight import EVERYTHING
from referee.model.log import Log, require_log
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
    return map(family_of(log.game).teacher(log, sight, seed, others=others).teach, log.entries)


def coach(log: Log, at: int | None = None, player: str | None = None, *, seed: int = 0) -> list[Move]:
    """The lawful moves after line `at` of the player whose turn it is, best first, by the books that they should win.

    It uses only what that player can know, and reads why the others asked as they did. Raises `KnowledgeError`
    if the player's hand does not follow from the log.

    >>> best = referee.coach(referee.read("examples/lesson.txt"), at=20)[0]
    >>> best.text, best.loss
    ('Ann asks Cat for QH', 0.0)
    """
    require_log(log, "coach")
    return family_of(log.game).coaching(log.game).coach(log, at, player, seed=seed)


def what_if(
    log: Log, target: str, wanted: str, at: int | None = None, player: str | None = None, *, seed: int = 0
) -> WhatIf:
    """The lesson that would follow if, after line `at`, the player whose turn it is asked `target` for `wanted`.

    There is one for each answer that the asker thinks possible. No other hand is looked at.

    >>> lesson = referee.what_if(referee.read("examples/first.txt"), "Cat", "KS", at=4)
    >>> [(answer.got, round(answer.chance, 2)) for answer in lesson.answers]
    [(1, 0.33), (0, 0.67)]
    """
    return family_of(log.game).coaching(log.game).what_if(log, target, wanted, at, player, seed=seed)
