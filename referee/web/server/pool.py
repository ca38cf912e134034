"""Audits, reviews and the coach. They run in other processes, so that none of them holds up a table."""

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
import anyio.to_process

from referee import limits
from referee.web.server.refusals import Unavailable

T = TypeVar("T")


class ProcessPool:
    """Takes `most` jobs at once, and refuses more. Two are worked on at a time."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._taken = most, what, 0
        self._processes = anyio.CapacityLimiter(min(most, 2))

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._taken >= self._most:
            raise Unavailable(f"{self._most} {self._what} are under way, which is the limit. Try again in a moment.")
        self._taken += 1
        try:
            with anyio.fail_after(limits.STUDY_SECONDS):
                return await anyio.to_process.run_sync(job, *arguments, cancellable=True, limiter=self._processes)
        except TimeoutError:
            raise Unavailable(f"that was given up at the limit of {limits.STUDY_SECONDS} seconds.") from None
        except anyio.BrokenWorkerProcess:
            raise Unavailable("the process that worked on that has died. Try again.") from None
        finally:
            self._taken -= 1
