"""Works through a game for the review page, a stretch at a time. Several crews can share one game."""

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
from referee.model.log import Log
from referee.study.knowledge import watch
from referee.verdict.workers import processes
from referee.web.film import Camera, Shot
from referee.web.lesson_data import taught
from referee.web.stills import Still, stills_of, with_hindsight

_STRETCH = 14
_WORTH_SHARING = 4
"""With fewer stretches than this, starting other processes costs more than it saves."""


class Brief(NamedTuple):
    """Only the first `entries` of the log are worked through, and nothing beyond the `widest` sight is used."""

    log: Log
    entries: int
    widest: Sight
    seed: int

    @property
    def sights(self) -> list[Sight]:
        """The public's, and those of the seats."""
        return [PUBLIC, *(Sight(seat) for seat in self.log.game.seats.values() if self.widest.sees(seat))]


class Clip(NamedTuple):
    """One position: the lessons of the entry that led to it, in their `parts` too, and what each sight sees."""

    lessons: list[Lesson]
    parts: dict[str, Any]
    shots: dict[Sight, Shot]


def clips(brief: Brief, jobs: int) -> Iterator[Clip]:
    """For the start, and then for each entry. They end early if a seat's own cards show the log to be impossible."""
    with _shared(brief, jobs) as made:
        # Hindsight rests on one large formula, which this process solves once, while the others start.
        for shots, clip in zip(_in_hindsight(brief), made, strict=False):
            yield clip._replace(shots=clip.shots | shots)


def _in_hindsight(brief: Brief) -> Iterator[dict[Sight, Shot]]:
    log, camera = brief.log, Camera(brief.log.game)
    looking_back = with_hindsight(log, log.entries[: brief.entries], brief.seed)
    for done in range(brief.entries + 1):
        yield {brief.widest: camera.shoot(looking_back(done))} if brief.widest.everything else {}


@contextmanager
def _shared(brief: Brief, jobs: int) -> Iterator[Iterator[Clip]]:
    stretches = _stretches(brief)
    if jobs < 2 or len(stretches) < _WORTH_SHARING:
        yield Crew(brief).clips(range(brief.entries + 1))
    else:
        with processes(jobs) as pool:
            yield _joined(stretches, pool.map(partial(_work_on, brief), stretches))


def _joined(stretches: list[range], made: Iterator[list[Clip]]) -> Iterator[Clip]:
    for stretch, some in zip(stretches, made, strict=True):
        yield from some
        if len(some) < len(stretch):
            return


def _stretches(brief: Brief) -> list[range]:
    """Where there are asks, each begins just after one, so that a crew which teaches it is up to date."""
    events, starts = [event for event, _, _ in brief.log.entries[: brief.entries]], [0]
    for done, event in enumerate(events[:-1], 1):
        if done + 1 - starts[-1] >= _STRETCH and (isinstance(event, Ask) or Ask not in brief.log.game.rules.events):
            starts.append(done + 1)
    return [range(start, end) for start, end in pairwise([*starts, len(events) + 1])]


class Crew:
    """It only goes forwards. A position is known by the number of entries done."""

    def __init__(self, brief: Brief) -> None:
        log, self._brief, self._done = brief.log, brief, -1
        self._teacher = family_of(log.game.rules).teacher(log, brief.widest, brief.seed, others=True)
        # The teacher's own watchers are borrowed, so that each position is worked out once.
        borrowed = self._teacher.watchers
        self._own = {sight: watch(log, sight, brief.seed) for sight in brief.sights if sight not in borrowed}
        self._watchers = {sight: self._own.get(sight) or borrowed[sight] for sight in brief.sights}
        self._cameras = {sight: Camera(log.game) for sight in brief.sights}

    def clips(self, stretch: Sequence[int]) -> Iterator[Clip]:
        with suppress(ImpossibleLogError):
            if self._done < stretch[0] - 1:
                self._skip_to(stretch[0] - 1)
            for done in stretch:
                lessons, parts = self._teach(done)
                shots = {sight: self._cameras[sight].shoot(still) for sight, still in self._stills().items()}
                yield Clip(lessons, parts, shots)

    def _skip_to(self, done: int) -> None:
        """Another crew has the positions up to this one."""
        for entry in self._brief.log.entries[max(self._done, 0) : done - 1]:
            self._teacher.pass_over(entry)
            for watcher in self._own.values():
                watcher.apply(entry)
        self._teach(done)
        for sight, still in self._stills().items():
            self._cameras[sight].carry_on_from(still)

    def _teach(self, done: int) -> tuple[list[Lesson], dict[str, Any]]:
        self._done = done
        if not done:
            return [], {}
        entry = self._brief.log.entries[done - 1]
        for watcher in self._own.values():
            watcher.apply(entry)
        return taught(self._teacher, entry, self._brief.log.game)

    def _stills(self) -> dict[Sight, Still | KnowledgeError]:
        return stills_of(self._watchers, self._teacher)


_crew_of = lru_cache(1)(Crew)


def _work_on(brief: Brief, stretch: range) -> list[Clip]:
    """In a worker process, which is given its stretches in order."""
    return list(_crew_of(brief).clips(stretch))
