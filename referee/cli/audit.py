"""`referee audit`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from itertools import chain, islice
from typing import Annotated

import typer

from referee import limits
from referee.archive import Audited, Source, audit_many
from referee.cli import common
from referee.cli.common import complain, emit, say
from referee.cli.reports import STATUS_STYLES, print_report
from referee.english import counted
from referee.errors import RefereeError

# With many games, the first of these that any game has sets the exit code.
_EXIT_CODES = {
    "unreadable": common.UNREADABLE,
    "impossible": common.IMPOSSIBLE,
    "undecided": common.UNDECIDED,
    "infractions": common.INFRACTIONS,
    "clean": common.CLEAN,
}
_MANY = "For archives"


def audit(
    files: common.Files,
    as_json: common.Json = False,
    ledger: Annotated[bool, typer.Option("--ledger", help="List every payment.")] = False,
    public: Annotated[bool, typer.Option("--public", help="Use only what the whole table saw.")] = False,
    work: Annotated[
        int, typer.Option(min=1, metavar="STEPS", help="The solver's limit for one game.")
    ] = limits.SOLVER_WORK,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=1, max=256, help="Processes to use.", rich_help_panel=_MANY)
    ] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Use a running Dask cluster.", rich_help_panel=_MANY)
    ] = None,
    game: common.GameName = None,
    players: common.Players = None,
    rule: common.Rules = None,
    phrases: common.Phrases = None,
) -> None:
    """Find who broke a rule, prove it, and settle the chips.

    Exits 0 for clean, 1 for infractions, 2 for unreadable input, 3 for impossible and 4 for undecided.
    """
    given = common.options(game, players, rule, phrases)
    with _executor(jobs, scheduler) as (executor, workers):
        results = audit_many(sources_of(files), executor, public=public, work=work, ahead=4 * workers, **given)
        first = list(islice(results, 2))
        if len(first) == 1:
            _print_one(first[0], as_json, ledger)
            statuses = Counter([_status(first[0])])
        else:
            statuses = _print_many(chain(first, results), as_json)
    raise typer.Exit(next(code for status, code in _EXIT_CODES.items() if statuses[status]))


def sources_of(files: Iterable[str]) -> list[Source]:
    return [sys.stdin.buffer if file == "-" else file for file in files]


def name_of(game: Audited) -> str:
    number = f" #{game.number}" if game.number > 1 else ""
    return f"{game.source}{number}{f' ({game.report.id})' if game.report and game.report.id is not None else ''}"


def _status(game: Audited) -> str:
    return game.report.status if game.report else "unreadable"


def _print_one(game: Audited, as_json: bool, ledger: bool) -> None:
    if game.report is None:
        complain(str(game.error))
    if as_json:
        emit(game.report.to_dict() if game.report else game.to_dict())
    elif game.report:
        print_report(game.report, ledger=ledger)


def _print_many(games: Iterable[Audited], as_json: bool) -> Counter[str]:
    statuses = Counter[str]()
    with common.progress_bar() as bar:
        task = bar.add_task("Auditing", total=None)
        for game in games:
            statuses[_status(game)] += 1
            bar.advance(task)
            if as_json:
                emit(game.to_dict())
            else:
                _print_briefly(game)
    counts = ", ".join(
        f"{statuses[status]:,} {'with ' * (status == 'infractions')}{status}"
        for status in reversed(_EXIT_CODES)
        if statuses[status]
    )
    say(f"{counted(statuses.total(), 'game')}: {counts}.", style="bold", aside=as_json)
    return statuses


def _print_briefly(game: Audited) -> None:
    report = game.report
    if report is None:
        say(f"{name_of(game)}: ", ("unreadable", "magenta"))
        details = str(game.error).split("\n")
    else:
        say(f"{name_of(game)}: ", (report.summary(), STATUS_STYLES[report.status]))
        details = [f"Line {found.line}: {found.explanation.splitlines()[0]}" for found in report.infractions]
        details += report.conflict.explanation.split("\n")[:1] if report.conflict else []
        details += [f"Note: {note}" for note in report.notes]
    for detail in details:
        say(detail, indent=2)


@contextmanager
def _executor(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor | None, int]]:
    """The executor asked for, and how many games it can audit at once."""
    if scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise RefereeError("--scheduler needs Dask. Install this package with its [dask] extra.") from None
        try:
            client = Client(scheduler, timeout=10)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            raise RefereeError(f"no Dask scheduler answers at {scheduler}.") from None
        with client:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)  # type: ignore[no-untyped-call]
    elif jobs > 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        try:
            with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
                yield pool, jobs
        except BrokenExecutor:
            raise RefereeError("a worker process was killed. The games printed so far stand.") from None
    else:
        yield None, 1
