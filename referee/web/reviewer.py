"""Works out the lessons, and what each viewer knows, at every position of a game, for the review page.

Positions are numbered by the entries done, from 0 for the deal. No position's odds depend on the work done for an
earlier one, so a long game is cut into *stretches* of positions, which worker processes take in order. A worker that is
given positions 28 to 41, having done 0 to 13, replays the entries between without working out their odds. The page is
the same however many workers made it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from referee.errors import ImpossibleLogError, KnowledgeError
from referee.events import Ask
from referee.families import family_of
from referee.family.lesson import Lesson
from referee.family.sight import PUBLIC, Sight
from referee.family.snapshot import Snapshot
from referee.model.log import Log
from referee.study.knowledge import watch
from referee.verdict.workers import processes
from referee.web.deltas import PlainSnapshot, Serialiser
from referee.web.lesson_data import taught
from referee.web.snapshots import snapshots_of, with_hindsight

_STRETCH = 14
"""The fewest positions in a stretch. Each costs its worker one position more, in catching up."""
_WORTH_SHARING = 4
"""With fewer stretches than this, starting other processes costs more than it saves."""


class Task(NamedTuple):
    """What to review: the first `entries` of the log, using no card that the `widest` sight does not see."""

    log: Log
    entries: int
    widest: Sight
    seed: int

    @property
    def sights(self) -> list[Sight]:
        """The public's, and those of the seats."""
        return [PUBLIC, *(Sight(seat) for seat in self.log.game.seats.values() if self.widest.sees(seat))]


class Reviewed(NamedTuple):
    """One position: the lessons of the entry that led to it, their `parts` for the page, and what each sight sees."""

    lessons: list[Lesson]
    parts: dict[str, Any]
    snapshots: dict[Sight, PlainSnapshot]


def review_positions(task: Task, jobs: int) -> Iterator[Reviewed]:
    """For the start, and then for each entry. They end early if a seat's own cards show the log to be impossible."""
    with _reviewed(task, jobs) as made:
        # Hindsight rests on one large formula, which this process solves once, while the others start.
        for snapshots, position in zip(_in_hindsight(task), made, strict=False):
            yield position._replace(snapshots=position.snapshots | snapshots)


def own_lessons(task: Task) -> Iterator[Reviewed]:
    """The same with no snapshots, which are most of the work, and with the lessons of one seat or of none."""
    if task.widest.seat is None:
        return
    teacher = family_of(task.log.game).teacher(task.log, task.widest, task.seed)
    yield Reviewed([], {}, {})
    with suppress(ImpossibleLogError):
        for entry in task.log.entries[: task.entries]:
            yield Reviewed(*taught(teacher, entry, task.log.game), {})


def _in_hindsight(task: Task) -> Iterator[dict[Sight, PlainSnapshot]]:
    log, serialiser = task.log, Serialiser(task.log.game)
    looking_back = with_hindsight(log, log.entries[: task.entries], task.seed)
    for done in range(task.entries + 1):
        if task.widest.everything:
            yield {task.widest: serialiser.serialise(looking_back(done))}
        else:
            yield {}


@contextmanager
def _reviewed(task: Task, jobs: int) -> Iterator[Iterator[Reviewed]]:
    stretches = _stretches(task)
    if jobs < 2 or len(stretches) < _WORTH_SHARING:
        yield Reviewer(task).review(range(task.entries + 1))
    else:
        with processes(jobs) as workers:
            yield _joined(stretches, workers.map(partial(_work_on, task), stretches))


def _joined(stretches: list[range], made: Iterator[list[Reviewed]]) -> Iterator[Reviewed]:
    """The stretches end to end. One that is cut short has found the log impossible, so nothing follows it."""
    for stretch, some in zip(stretches, made, strict=True):
        yield from some
        if len(some) < len(stretch):
            return


def _stretches(task: Task) -> list[range]:
    """Where there are asks, each stretch begins just after one: teaching an ask brings a teacher up to date."""
    has_asks, starts = Ask in task.log.game.rules.events, [0]
    for start in range(2, task.entries + 1):
        # Position n comes of entry n - 1, so this is the entry that leads to the position before the stretch.
        before = task.log.entries[start - 2].event
        if start - starts[-1] >= _STRETCH and (isinstance(before, Ask) or not has_asks):
            starts.append(start)
    return [range(start, end) for start, end in pairwise([*starts, task.entries + 1])]


class Reviewer:
    """Follows the game with a teacher, and with a watcher for each sight.

    None of those can go back, so it must be given its stretches in order, though it may be given only some.
    """

    def __init__(self, task: Task) -> None:
        log, self._task, self._done = task.log, task, -1
        self._teacher = family_of(log.game).teacher(log, task.widest, task.seed, others=True)
        # The teacher's own watchers are borrowed, so that each position is worked out once.
        borrowed = self._teacher.watchers
        self._own = {sight: watch(log, sight, task.seed) for sight in task.sights if sight not in borrowed}
        self._watchers = {sight: self._own.get(sight) or borrowed[sight] for sight in task.sights}
        self._serialisers = {sight: Serialiser(log.game) for sight in task.sights}

    def review(self, stretch: Sequence[int]) -> Iterator[Reviewed]:
        with suppress(ImpossibleLogError):
            if self._done < stretch[0] - 1:
                self._skip_to(stretch[0] - 1)
            for done in stretch:
                lessons, parts = self._teach(done)
                snapshots = {
                    sight: self._serialisers[sight].serialise(snapshot) for sight, snapshot in self._snapshots().items()
                }
                yield Reviewed(lessons, parts, snapshots)

    def _skip_to(self, done: int) -> None:
        """Catch up to this position, which another reviewer has. The next one's reasons are new only if they differ."""
        for entry in self._task.log.entries[max(self._done, 0) : done - 1]:
            self._teacher.pass_over(entry)
            for watcher in self._own.values():
                watcher.apply(entry)
        self._teach(done)
        for sight, snapshot in self._snapshots().items():
            self._serialisers[sight].carry_on_from(snapshot)

    def _teach(self, done: int) -> tuple[list[Lesson], dict[str, Any]]:
        """Move on to this position from the one before it."""
        self._done = done
        if not done:
            return [], {}
        entry = self._task.log.entries[done - 1]
        for watcher in self._own.values():
            watcher.apply(entry)
        return taught(self._teacher, entry, self._task.log.game)

    def _snapshots(self) -> dict[Sight, Snapshot | KnowledgeError]:
        return snapshots_of(self._watchers, self._teacher)


_reviewer_for = lru_cache(1)(Reviewer)


def _work_on(task: Task, stretch: range) -> list[Reviewed]:
    """In a worker process, which is given its stretches in order."""
    return list(_reviewer_for(task).review(stretch))
