"""Work on many games, audits above all: files, folders and files of many games, streamed and in order."""

import io
import json
import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, Generic, NamedTuple, TypeVar, Unpack

from msgspec.structs import replace

from referee import limits
from referee.errors import LogError
from referee.formats import sources
from referee.formats.draft import Context, Pending
from referee.formats.reading import Options, context_for
from referee.model.log import Log
from referee.model.validator import Validator, checked_validators
from referee.verdict.audit import audit
from referee.verdict.report import Report

T = TypeVar("T")
Source = str | os.PathLike[str] | Log | IO[bytes]

NOT_LOGS = (".toml", ".html", ".md", ".py", ".ipynb", ".png", ".torn")
"""In a folder, files with these endings are passed over, as are hidden ones."""
_LARGEST_BATCH = 64


class Audited(NamedTuple):
    """One game of an archive, with its report or the reason that it has none. `number` counts the games of
    its source from 1."""

    source: str | None
    report: Report | None
    error: LogError | None
    number: int = 1

    @property
    def status(self) -> str:
        """The report's status, or `unreadable`."""
        return self.report.status if self.report else "unreadable"

    def to_dict(self) -> dict[str, Any]:
        """The report's dictionary or the error's, with `source` and `number` added."""
        place = {"source": self.source, "number": self.number}
        if self.report:
            return place | self.report.to_dict()
        return place | {"status": self.status, "error": str(self.error), "line": self.error and self.error.line}


class JsonLine(NamedTuple):
    """A result as JSON, which is far cheaper to send between processes than the report."""

    status: str
    text: str
    error: LogError | None


class Worked(NamedTuple, Generic[T]):
    """One game of an archive, with what some work made of it, or the reason that it cannot be read."""

    source: str | None
    number: int
    result: T | LogError


class _Job(NamedTuple):
    source: str | None
    number: int
    game: Pending | Log | LogError


def audit_many(
    sources: Iterable[Source],
    executor: Executor | None = None,
    *,
    public: bool = False,
    validators: Iterable[Validator] = (),
    work: int = limits.SOLVER_WORK,
    ahead: int | None = None,
    **options: Unpack[Options],
) -> Iterator[Audited]:
    """Audit every game of some files, folders, binary streams or logs. Results come lazily and in order.

    A game that cannot be read gives an `error`, and the rest go on. With an executor, games are sent to
    it in small batches, at most `ahead` of them at once (by default four for each processor here), so
    memory does not grow with the archive. Start its processes by spawning, not forking. The other
    options are those of `audit` and `parse`.

    >>> [game.status for game in referee.audit_many(["examples/first.txt", "examples/lesson.txt", "missing.txt"])]
    ['infractions', 'clean', 'unreadable']
    """
    judge = partial(audit, public=public, validators=checked_validators(validators), work=work)
    return _results(_jobs(sources, context_for(options)), partial(_audit_batch, _as_it_is, judge), executor, ahead)


def audit_as_json(
    sources: Iterable[Source],
    executor: Executor | None,
    *,
    public: bool,
    validators: Sequence[Validator],
    work: int,
    ahead: int,
    **options: Unpack[Options],
) -> Iterator[JsonLine]:
    """Like `audit_many`. A game by itself gives just its report; each of several also says where it is from."""
    jobs = _jobs(sources, context_for(options))
    first = list(islice(jobs, 2))
    as_json = partial(_as_json, alone=len(first) == 1)
    judge = partial(audit, public=public, validators=validators, work=work)
    return _results(chain(first, jobs), partial(_audit_batch, as_json, judge), executor, ahead)


def for_each_game(
    work: Callable[[Log], T],
    sources: Iterable[Source],
    executor: Executor | None,
    ahead: int | None,
    **options: Unpack[Options],
) -> Iterator[Worked[T]]:
    """Like `audit_many`, for any work that can be pickled."""
    return _results(_jobs(sources, context_for(options)), partial(_work_batch, work), executor, ahead)


def reporting(games: Iterable[T], progress: Callable[[int], None] | None) -> Iterator[T]:
    """The same games. After each, `progress` is told how many are done."""
    for done, game in enumerate(games, 1):
        yield game
        if progress:
            progress(done)


Naming = Callable[[str | None, int], str]
"""What a game is called, given its source and its number there."""


def game_title(source: str | None, number: int, id: str | int | None = None) -> str:
    """`game_name` with no path, for what is shared with the players: `"club"`, `"club", game 2 (final)`."""
    title = f"game {number}"
    if source is not None:
        stem = Path(source.removesuffix(".gz")).stem
        title = f'"{stem}", {title}' if number > 1 else f'"{stem}"'
    return title if id is None else f"{title} ({id})"


def game_name(source: str | None, number: int, id: str | int | None = None) -> str:
    """`club.jsonl`, `club.jsonl #2 (final)`."""
    place = f"game {number}"
    if source is not None:
        place = f"{source} #{number}" if number > 1 else source
    return place if id is None else f"{place} ({id})"


def _as_it_is(audited: Audited) -> Audited:
    return audited


def _as_json(audited: Audited, alone: bool) -> JsonLine:
    record = audited.report.to_dict() if alone and audited.report else audited.to_dict()
    return JsonLine(audited.status, json.dumps(record), audited.error)


def _results(jobs: Iterator[_Job], run: partial[list[T]], executor: Executor | None, ahead: int | None) -> Iterator[T]:
    if executor is None:
        return (result for job in jobs for result in run([job]))
    return _in_parallel(jobs, run, executor, ahead or 4 * (os.cpu_count() or 1))


def _in_parallel(jobs: Iterator[_Job], run: partial[list[T]], executor: Executor, ahead: int) -> Iterator[T]:
    waiting: deque[Future[list[T]]] = deque()
    batches = 0
    try:
        # Batches start small, so that a few slow games are shared out too.
        while batch := list(islice(jobs, min(1 + batches // 4, _LARGEST_BATCH))):
            waiting.append(executor.submit(run, batch))
            batches += 1
            if len(waiting) >= ahead:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _audit_batch(then: Callable[[Audited], T], judge: Callable[[Log], Report], jobs: Sequence[_Job]) -> list[T]:
    return [then(_audited(game)) for game in _work_batch(judge, jobs)]


def _audited(game: Worked[Report]) -> Audited:
    source, number, result = game
    if isinstance(result, LogError):
        return Audited(source, None, result, number)
    return Audited(source, result, None, number)


def _work_batch(work: Callable[[Log], T], jobs: Sequence[_Job]) -> list[Worked[T]]:
    results: list[Worked[T]] = []
    for source, number, game in jobs:
        try:
            if isinstance(game, LogError):
                raise game
            log = game if isinstance(game, Log) else game()
            results.append(Worked(log.source or source, number, work(log)))
        except LogError as error:
            results.append(Worked(source, number, error.with_traceback(None)))
    return results


def _jobs(given: Iterable[Source], context: Context) -> Iterator[_Job]:
    logs_from = Counter[str | None]()
    for source in [given] if isinstance(given, str | os.PathLike | Log | io.IOBase) else given:
        if isinstance(source, Log):
            logs_from[source.source] += 1
            # A table's log has its rules, which need not be sent.
            yield _Job(source.source, logs_from[source.source], source.under(()))
        elif not isinstance(source, str | os.PathLike):
            if not hasattr(source, "read"):
                instead = "; give the .log of that" if hasattr(source, "log") else ""
                raise TypeError(f"a game is given as a path, a Log or a stream, not {type(source).__name__}{instead}")
            name = str(getattr(source, "name", "stream"))
            yield from _games(name, sources.split_stream(source, replace(context, source=name, folder=Path.cwd())))
        elif os.path.isdir(source):
            yield from _folder(Path(source), context)
        else:
            yield from _games(os.fspath(source), sources.split_file(Path(source), context))


def _folder(folder: Path, context: Context) -> Iterator[_Job]:
    found, unreadable, seen = False, list[OSError](), set[str]()
    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # Links may lead to one folder twice, or round in a circle.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(names):
            if not name.startswith((".", "~$")) and not name.lower().endswith(NOT_LOGS):
                found = True
                yield from _games(str(path := Path(parent, name)), sources.split_file(path, context))
    for error in unreadable:
        yield _Job(error.filename, 1, LogError(f"the folder cannot be read: {error.strerror}.", error.filename))
    if not found and not unreadable:
        yield _Job(str(folder), 1, LogError("the folder has no logs in it.", str(folder)))


def _games(name: str, games: Iterator[Pending]) -> Iterator[_Job]:
    number = 0
    try:
        for number, game in enumerate(games, 1):
            yield _Job(name, number, game)
    except LogError as error:
        yield _Job(name, number + 1, error)
