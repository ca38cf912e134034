"""What a viewer can know: at one line, or after each event."""

from collections.abc import Iterator

from referee.families import family_of
from referee.family.knowledge import Knowledge, Watcher, entries_up_to
from referee.family.sight import PUBLIC, Sight
from referee.model.log import Log, require_log


def watch(log: Log, sight: Sight, seed: int = 0) -> Watcher:
    return family_of(log.game).watcher(log, sight, seed)


def sight_of(log: Log, viewer: str | None) -> Sight:
    return PUBLIC if viewer is None else Sight(log.game.seats[log.game.player(viewer)])


def knowledge(log: Log, at: int | None = None, viewer: str | None = None, *, seed: int = 0) -> Knowledge:
    """What `viewer` (by default the public) can know after line `at` (by default the last).

    A player sees his or her own cards and nothing else that is private. `seed` fixes any sampling.
    Raises `KnowledgeError` if the viewer's hand does not follow from the log, or the log is impossible.

    >>> view = referee.knowledge(referee.read("examples/first.txt"), at=6)
    >>> view.chance("Ann", "AS"), round(view.chance("Cat", "AS"), 2)
    (0.0, 0.5)
    """
    require_log(log, "knowledge")
    at, entries = entries_up_to(log, at)
    watcher = watch(log, sight_of(log, viewer), seed)
    for entry in entries:
        watcher.apply(entry)
    return watcher.view(at)


def timeline(log: Log, viewer: str | None = None, *, seed: int = 0) -> Iterator[Knowledge]:
    """Yield the `knowledge` after each event. Corrections are applied in place, and yield nothing themselves.

    >>> [view.chance("Cat", "AS") for view in referee.timeline(referee.read("examples/first.txt"))][-1]
    1.0
    """
    require_log(log, "timeline")
    watcher = watch(log, sight_of(log, viewer), seed)
    for entry in log.entries:
        watcher.apply(entry)
        yield watcher.view(entry.line)
