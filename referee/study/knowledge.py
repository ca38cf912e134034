"""What a viewer can know: at one line, or after each event."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from referee.errors import KnowledgeError
from referee.family.knowledge import Knowledge
from referee.family.sight import PUBLIC, Sight
from referee.model.log import Entry, Log


class Watcher(Protocol):
    """Follows a game, seeing only what its sight allows."""

    def apply(self, entry: Entry) -> None: ...

    def missing(self) -> str | None:
        """Why the viewer's own hand is not known now, if it is not."""

    def view(self, line: int) -> Knowledge: ...


def watch(log: Log, sight: Sight, seed: int = 0) -> Watcher:
    if log.game.rules.family == "asking":
        from referee.asking.odds.knowledge import AskingWatcher

        return AskingWatcher(log, sight, seed)
    from referee.matches.knowledge import HandWatcher

    return HandWatcher(log, sight, seed)


def sight_of(log: Log, viewer: str | None) -> Sight:
    return PUBLIC if viewer is None else Sight(log.game.seats[log.game.player(viewer)])


def entries_up_to(log: Log, at: int | None) -> tuple[int, list[Entry]]:
    """The line meant, by default the last, and the entries as far as it."""
    at = log.last_line if at is None else at
    if at < 1 or (log.events and at > log.last_line):
        raise KnowledgeError(f"there is no line {at}: this game ends at line {log.last_line}.")
    return at, [entry for entry in log.entries if entry.line <= at]


def knowledge(log: Log, at: int | None = None, viewer: str | None = None, *, seed: int = 0) -> Knowledge:
    """What `viewer` (by default the public) can know after line `at` (by default the last).

    A player sees his or her own cards and nothing else that is private. `seed` fixes any sampling.
    Raises `KnowledgeError` if the viewer's hand does not follow from the log, or the log is impossible.
    """
    at, entries = entries_up_to(log, at)
    watcher = watch(log, sight_of(log, viewer), seed)
    for entry in entries:
        watcher.apply(entry)
    return watcher.view(at)


def timeline(log: Log, viewer: str | None = None, *, seed: int = 0) -> Iterator[Knowledge]:
    """Yield the `knowledge` after each event. Corrections are applied in place, and yield nothing themselves."""
    watcher = watch(log, sight_of(log, viewer), seed)
    for entry in log.entries:
        watcher.apply(entry)
        yield watcher.view(entry.line)
