"""The snapshots that a review shows, or why a viewer has none."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from referee.errors import KnowledgeError
from referee.families import family_of
from referee.family.knowledge import Knowledge, Watcher
from referee.family.lesson import Teacher
from referee.family.sight import PUBLIC, Sight
from referee.family.snapshot import Snapshot
from referee.model.log import Entry, Log

T = TypeVar("T")


def snapshots_of(watchers: Mapping[Sight, Watcher], teacher: Teacher) -> dict[Sight, Snapshot | KnowledgeError]:
    """What each sees now, or why it cannot. The teacher has come just as far."""
    views = {sight: _unless_unknown(partial(one.view, one.replay.line)) for sight, one in watchers.items()}
    known = [view for view in views.values() if isinstance(view, Knowledge)]
    of_views = family_of(teacher.watchers[PUBLIC].replay.game).snapshots().of_views
    snapshots = iter(of_views(known, teacher) if known else ())
    return {sight: view if isinstance(view, KnowledgeError) else next(snapshots) for sight, view in views.items()}


def with_hindsight(log: Log, entries: Sequence[Entry], seed: int) -> Callable[[int], Snapshot | KnowledgeError]:
    """Gives the snapshot after so many of the entries, or why there is none. It must be asked in order."""
    after = family_of(log.game).snapshots().with_hindsight(log, entries, seed)
    return lambda done: _unless_unknown(partial(after, done))


def _unless_unknown(work_out: Callable[[], T]) -> T | KnowledgeError:
    try:
        return work_out()
    except KnowledgeError as error:
        return error
