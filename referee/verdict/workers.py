"""The processes that share out an archive: none, a pool on this machine, or a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from referee.errors import RefereeError


class Workers(NamedTuple):
    executor: Executor | None
    size: int
    """How many games it can audit at once."""


def start_workers(jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler:
        return _cluster(scheduler)
    return _pool(jobs) if jobs > 1 else nullcontext(Workers(None, 1))


@contextmanager
def _pool(jobs: int) -> Iterator[Workers]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    try:
        with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
            yield Workers(pool, jobs)
    except BrokenExecutor:
        raise RefereeError("a worker process was killed. The games printed so far stand.") from None


@contextmanager
def _cluster(scheduler: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise RefereeError("--scheduler needs Dask. Install this package with its [dask] extra.") from None
    try:
        client = Client(scheduler, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise RefereeError(f"no Dask scheduler answers at {scheduler}.") from None
    with client:
        yield Workers(client.get_executor(pure=False), max(sum(client.nthreads().values()), 1))  # type: ignore[no-untyped-call]
