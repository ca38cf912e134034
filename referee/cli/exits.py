"""Exit codes. Python, typer and rich each exit with 1 for troubles of their own, and here 1 means infractions."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

CLEAN, INFRACTIONS, UNREADABLE, IMPOSSIBLE, UNDECIDED, DOUBTFUL = range(6)
CRASHED, INTERRUPTED, PIPE_CLOSED = 70, 130, 141


class Finished(SystemExit):
    """The command is done, and means this exit code."""


def exit_code_of(command: Callable[[], None]) -> int:
    try:
        command()
    except SystemExit as stop:
        code = stop.code or CLEAN
        if isinstance(code, int) and (code != INFRACTIONS or isinstance(stop, Finished)):
            return code
        return _code_for(stop.__context__ or stop)
    except BaseException as error:
        return _code_for(error)
    return CLEAN


def _code_for(error: BaseException) -> int:
    if isinstance(error, KeyboardInterrupt):
        return INTERRUPTED
    if isinstance(error, BrokenPipeError):
        return PIPE_CLOSED
    with suppress(OSError):
        traceback.print_exception(error)
    return CRASHED


class _Closed(io.RawIOBase):
    """A standard stream that was closed before the command began. Using it is an error, and having it is not."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    writable = readable

    def readinto(self, data: Any) -> int:
        if len(data):
            raise OSError(errno.EBADF, "it is closed", self.name)
        return 0

    write = readinto


def stand_in_for_closed_streams() -> None:
    """Python has None for them. Output would then vanish in silence, or end in a traceback."""
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input")))
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_Closed("standard output"), write_through=True)
    if sys.stderr is None:
        sys.stderr = io.StringIO()


def drop_unwritten_output() -> None:
    """Python would otherwise try once more as it exits, complain, and change the exit code."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
