"""The processes that share out long work: none, a pool on this machine, or a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.errors import RefereeError

if TYPE_CHECKING:
    from referee.verdict.local_workers import LocalWorkers

_SO_FAR = "The games printed so far stand."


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
    with processes(jobs, _SO_FAR) as pool:
        yield Workers(pool, pool.size)


@contextmanager
def processes(jobs: int, if_killed: str = "Try again with --jobs 1.") -> Iterator["LocalWorkers"]:
    from referee.verdict.local_workers import LocalWorkers

    with LocalWorkers(jobs) as pool:
        try:
            yield pool
        except BrokenExecutor:
            pool.kill()
            raise RefereeError(f"a worker process was killed. {if_killed}") from None
        except BaseException:
            pool.kill()  # Nobody is left to read what they are working on.
            raise


class _Remote(NamedTuple):
    """A job on a cluster. Dask may never answer for one whose scheduler is lost, so that is watched for."""

    client: Any
    future: Future[Any]

    def result(self) -> Any:
        while not wait([self.future], timeout=0.2).done:
            if self.client.status != "running":
                raise CancelledError
        return self.future.result()

    def cancel(self) -> None:
        """The job goes when the client does."""


class _Cluster(Executor):
    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        return _Remote(self._client, self._executor.submit(function, *arguments, **keywords))


@contextmanager
def _cluster(scheduler: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise RefereeError("--scheduler needs Dask. Install this package with its [dask] extra.") from None
    logging.disable(logging.ERROR)  # Dask and tornado log tracebacks, under many names, for what is told below.
    try:
        client = Client(scheduler, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise RefereeError(f"no Dask scheduler answers at {scheduler}.") from None
    with client:
        try:
            yield Workers(_Cluster(client), max(sum(client.nthreads().values()), 1))  # type: ignore[no-untyped-call]
        except KilledWorker:
            raise RefereeError(f"the workers of {scheduler} keep dying. {_SO_FAR}") from None
        except Exception as error:
            # What Dask raises depends on the moment at which it notices.
            if isinstance(error, CancelledError) or client.status != "running":
                raise RefereeError(f"the Dask scheduler at {scheduler} was lost. {_SO_FAR}") from None
            raise
