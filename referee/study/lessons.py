"""Lessons on the moves of a game, and the coach's view of the next one."""

from collections.abc import Iterable, Iterator

from referee.families import family_of
from referee.family.lesson import Lesson, Move, WhatIf
from referee.family.sight import EVERYTHING
from referee.model.log import Log, require_log
from referee.model.validator import Validator
from referee.study.knowledge import sight_of


def lessons(
    log: Log,
    viewer: str | None = None,
    *,
    seed: int = 0,
    hindsight: bool = False,
    claims: bool = False,
    validators: Iterable[Validator] | None = None,
) -> list[Lesson]:
    """A lesson for each ask, and with `claims` for each claim; in other games, for each exchange.

    An ask is judged from the asker's own hand. The rest of a lesson uses only what the whole table saw, or with
    `hindsight` every hand. With `viewer`, only that player's moves are taught, and no other hand is looked at.
    `validators` are as for `coach`. Raises `KnowledgeError` for an impossible log.

    >>> lesson = referee.lessons(referee.read("examples/first.txt"))[0]
    >>> lesson.player, lesson.hit, lesson.gave_away[0]
    ('Ann', False, Fact(player='Ann', card='AS', rank=None, holds=False))
    """
    require_log(log, "lessons")
    by_entry = lessons_by_entry(_keeping(log, validators), viewer, seed, hindsight=hindsight)
    return [lesson for some in by_entry for lesson in some if claims or lesson.set is None]


def lessons_by_entry(
    log: Log, viewer: str | None, seed: int, *, hindsight: bool, others: bool = False
) -> Iterator[list[Lesson]]:
    """One list for each entry, so that a caller can show progress. A viewer is also taught `others`' moves if asked."""
    sight = EVERYTHING if hindsight and viewer is None else sight_of(log, viewer)
    return map(family_of(log.game).teacher(log, sight, seed, others=others).teach, log.entries)


def coach(
    log: Log,
    at: int | None = None,
    player: str | None = None,
    *,
    seed: int = 0,
    validators: Iterable[Validator] | None = None,
) -> list[Move]:
    """The lawful moves after line `at` of the player whose turn it is, best first, by the books that they should win.

    It uses only what that player can know, and reads why the others asked as they did. Raises `KnowledgeError`
    if the player's hand does not follow from the log. It offers no move that the player can see to break one of the
    `validators`. By default those are the rules of the table or the dealt game that the log comes from.

    >>> best = referee.coach(referee.read("examples/lesson.txt"), at=20)[0]
    >>> best.text, best.loss
    ('Ann asks Cat for QH', 0.0)
    """
    require_log(log, "coach")
    return family_of(log.game).coaching(log.game).coach(_keeping(log, validators), at, player, seed=seed)


def _keeping(log: Log, validators: Iterable[Validator] | None) -> Log:
    return log if validators is None else log.under(validators)


def what_if(
    log: Log, target: str, wanted: str, at: int | None = None, player: str | None = None, *, seed: int = 0
) -> WhatIf:
    """The lesson that would follow if, after line `at`, the player whose turn it is asked `target` for `wanted`.

    There is one for each answer that the asker thinks possible. No other hand is looked at.

    >>> lesson = referee.what_if(referee.read("examples/first.txt"), "Cat", "KS", at=4)
    >>> [(answer.got, round(answer.chance, 2)) for answer in lesson.answers]
    [(1, 0.33), (0, 0.67)]
    """
    require_log(log, "what_if")
    return family_of(log.game).coaching(log.game).what_if(log, target, wanted, at, player, seed=seed)
