"""Audits, reviews and the coach. They run in other processes, so that none of them holds up a table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from referee import limits
from referee.verdict.local_workers import LocalWorkers
from referee.web.server.refusals import Unavailable

T = TypeVar("T")
_STOPPING = "the server is stopping."


class ProcessPool:
    """Takes `most` jobs at once, and refuses more. Two are worked on at a time.

    Each worker is an executor of its own, so that one can be killed without failing another's job.
    """

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._taken = most, what, 0
        self._turns = asyncio.Semaphore(min(most, 2))
        self._idle: list[LocalWorkers] = []
        self._busy: set[LocalWorkers] = set()
        self._stopped = False

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._taken >= self._most:
            raise Unavailable(f"{self._most} {self._what} are under way, which is the limit. Try again in a moment.")
        self._taken += 1
        try:
            async with asyncio.timeout(limits.STUDY_SECONDS), self._turns:
                return await self._work_on(job, arguments)
        except TimeoutError:
            raise Unavailable(f"that was given up at the limit of {limits.STUDY_SECONDS} seconds.") from None
        except BrokenExecutor:
            if self._stopped:
                raise Unavailable(_STOPPING) from None
            raise Unavailable("the process that worked on that has died. Try again.") from None
        finally:
            self._taken -= 1

    def warm_up(self, job: Callable[[], None]) -> None:
        """If there is no worker, start one on this job, so that the first real one need not wait for it to load."""
        if not (self._idle or self._busy or self._stopped):
            worker, _ = self._submit(job, ())
            self._idle.append(worker)

    async def _work_on(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if self._stopped:
            raise Unavailable(_STOPPING)
        worker, future = self._submit(job, arguments)
        self._busy.add(worker)
        try:
            return await asyncio.wrap_future(future)
        finally:
            self._busy.remove(worker)
            if future.done():
                self._idle.append(worker)
            else:
                worker.kill()

    def _submit(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[LocalWorkers, Future[T]]:
        """To an idle worker that is still alive, or else to a new one."""
        while self._idle:
            worker = self._idle.pop()
            try:
                return worker, worker.submit(job, *arguments)
            except BrokenExecutor:
                worker.kill()
        worker = LocalWorkers(1)
        return worker, worker.submit(job, *arguments)

    def stop(self) -> None:
        """End every worker. Whoever waits for a job is told that the server is stopping."""
        self._stopped = True
        for worker in [*self._idle, *self._busy]:
            worker.kill()
