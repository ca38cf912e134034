"""Worker processes on this machine: Python's own pool, made safe to start anywhere and to stop at any moment."""

import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

_MOST_ON_WINDOWS = 61
_FLAGS = [
    # A worker is started with `python -c`, which would import from the working folder before anything else.
    "-P",
    # The resource tracker frees the semaphores of a pool whose process was killed. That needs no warning.
    "-Wignore:resource_tracker:UserWarning",
]
_changing_flags = threading.Lock()


class LocalWorkers(ProcessPoolExecutor):
    """Up to `size` processes. They ignore Ctrl-C, and end when the process that started them does, however it ends."""

    def __init__(self, size: int) -> None:
        self.size = size
        if sys.platform == "win32":
            self.size = min(size, _MOST_ON_WINDOWS)
        with _started_with_flags():  # This starts the resource tracker.
            super().__init__(self.size, multiprocessing.get_context("spawn"), _begin, (gc.get_threshold(),))
        # Only the main thread gets a KeyboardInterrupt, so in another no worker is left half started.
        self._starter = ThreadPoolExecutor(1)

    def submit(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        return self._starter.submit(self._submit, function, arguments, keywords).result()

    def _submit(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """This starts a worker, if none is idle."""
        if sys.platform != "win32":
            # A worker inherits this thread's mask, which keeps Ctrl-C from it while it loads.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with _started_with_flags():
            future: Any = super().submit(function, *arguments, **keywords)
        # Python 3.11 crashes, and may hang, if a worker ends while a cancelled job is in the queue.
        future.cancel = lambda: False
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._starter.shutdown()
        super().shutdown(wait, cancel_futures=cancel_futures)

    def kill(self) -> None:
        """End the workers now, and shut down. Every job that is not done fails with `BrokenExecutor`."""
        self._starter.shutdown()
        if self._processes:
            for worker in list(self._processes.values()):
                worker.kill()
            # A worker may have sent half a result. The pool waits for the rest for as long as this end is open.
            results: Any = self._result_queue
            results._writer.close()
        self.shutdown()


@contextmanager
def _started_with_flags() -> Iterator[None]:
    """Meanwhile, multiprocessing gives `_FLAGS` to each Python that it starts.

    It has no setting for that. PYTHONSAFEPATH would not do, since a worker inherits this process's -E, which has
    it ignore such variables.
    """
    util: Any = multiprocessing.util
    with _changing_flags:
        inherited = util._args_from_interpreter_flags
        util._args_from_interpreter_flags = lambda: [*inherited(), *_FLAGS]
        try:
            yield
        finally:
            util._args_from_interpreter_flags = inherited


def _begin(gc_threshold: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of a terminal. The first answers it.
    gc.set_threshold(*gc_threshold)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
