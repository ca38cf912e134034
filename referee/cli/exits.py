"""Exit codes. Python, typer and rich each exit with 1 for troubles of their own, and here 1 means infractions."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

CLEAN, INFRACTIONS, UNREADABLE, IMPOSSIBLE, UNDECIDED = range(5)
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


def drop_unwritten_output() -> None:
    """Python would otherwise try once more as it exits, complain, and change the exit code."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
