"""One line on standard error that shows, at a terminal, that slow work is going on and how far it has got.

    with shown():                       # once, round the whole of a command
        with task("Auditing") as audit: # anywhere inside, to name the work and count its steps
            audit.update(3, 40)

A thread draws the line, so work with no steps to count needs no help to show it. The standard streams are wrapped
meanwhile, so that the line is rubbed out before anything else is written, and stays away while someone types.

rich's live display is not used because it cannot start from a timer while the program prints, misses whatever is
written as bytes, and hides the cursor, which a killed command would not bring back.
"""

import io
import os
import stat
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TextIO, TypeVar

T = TypeVar("T")

DELAY = 1.0
"""The seconds of waiting after which the line appears."""
_TICK = 0.2
_BAR_WIDTH = 20
_SPINNER = "|/-\\"


class Task:
    """What is being done; and, if it has steps, how many are done, of how many."""

    def __init__(self, doing: str, total: int | None = None) -> None:
        self.doing, self.done, self.total = doing, 0, total

    def update(self, done: int, total: int | None = None) -> None:
        self.done, self.total = done, total or self.total

    def __str__(self) -> str:
        if self.total:
            bar = "#" * (_BAR_WIDTH * min(self.done, self.total) // self.total)
            return f"{self.doing}: {self.done:,} of {self.total:,} [{bar:.<{_BAR_WIDTH}}]"
        return f"{self.doing}: {self.done:,} done" if self.done else self.doing


_tasks = [Task("Working")]
"""The last is the one that is shown."""
_lines: list["_Line"] = []
"""The line, while there is one."""


@contextmanager
def task(doing: str, total: int | None = None) -> Iterator[Task]:
    """Name the work of a block. Outside `shown`, nobody sees it."""
    current = Task(doing, total)
    _tasks.append(current)
    try:
        yield current
    finally:
        _tasks.remove(current)


def counting(steps: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """The same steps, as a task."""
    with task(doing, total) as current:
        for step in steps:
            current.done += 1
            yield step


@contextmanager
def shown() -> Iterator[None]:
    """Show the progress of a block, if standard error is a terminal. The line is gone afterwards, however it ends."""
    if _lines or not _is_a_terminal(sys.stderr) or os.environ.get("TERM") == "dumb":
        yield
        return
    line = _Line(sys.stderr)
    with ExitStack() as stack:
        _lines.append(line)
        stack.callback(_lines.clear)
        for name in ("stdin", "stdout", "stderr"):
            stream = getattr(sys, name)
            if _is_a_terminal(stream) or (name == "stdout" and _is_a_pipe(stream)):
                stack.callback(setattr, sys, name, stream)
                setattr(sys, name, _making_way(stream, line))
        stack.callback(line.stop)
        threading.Thread(target=line.keep_drawing, daemon=True).start()
        yield


@contextmanager
def paused() -> Iterator[None]:
    """Round a wait for the user. The time is counted afresh afterwards."""
    with ExitStack() as stack:
        for line in _lines:
            stack.enter_context(line.paused())
        yield


def stop() -> None:
    """Nobody is waiting any longer, though the command goes on, as a server does."""
    for line in _lines:
        line.stop()


class _Line:
    """It needs only carriage returns and spaces, which every terminal has. The cursor rests at its start."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal, self._process = terminal, os.getpid()
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self._began = time.monotonic()
        self._due = self._began + DELAY
        self._pauses = self._width = 0
        self._is_mid_line = False

    def keep_drawing(self) -> None:
        while not self._stopped.wait(_TICK):
            with self._lock:
                self._draw()

    def stop(self) -> None:
        self._stopped.set()
        with self._lock:
            self._rub_out()

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            self._pauses += 1
            self._rub_out()
        try:
            yield
        finally:
            with self._lock:
                self._pauses -= 1
                self._began, self._is_mid_line = time.monotonic(), False
                self._due = self._began + DELAY

    @contextmanager
    def out_of_the_way_of(self, data: bytes, *, on_screen: bool) -> Iterator[None]:
        """Round a write. What goes down a pipe may reach the screen a moment later, so the line then waits again."""
        if os.getpid() != self._process:  # A forked worker has no thread to draw, and its copy of the lock may be held.
            yield
            return
        with self._lock:
            self._rub_out()
            yield
            if on_screen:
                self._is_mid_line = not data.endswith(b"\n")
                self._draw()
            else:
                self._due = time.monotonic() + DELAY

    def _draw(self) -> None:
        now = time.monotonic()
        if now < self._due or self._pauses or self._is_mid_line or self._stopped.is_set():
            return
        with suppress(OSError):  # The terminal has gone.
            if _is_in_the_background(self._terminal):
                return
            minutes, seconds = divmod(int(now - self._began), 60)
            text = f"{_SPINNER[int(now / _TICK) % len(_SPINNER)]} {minutes}:{seconds:02} {_tasks[-1]}"
            # A line that wrapped could not be rubbed out.
            room = (os.get_terminal_size(self._terminal.fileno()).columns or 80) - 1
            self._put(text.ljust(self._width)[:room])

    def _rub_out(self) -> None:
        if self._width:
            with suppress(OSError):
                self._put(" " * self._width)
            self._width = 0

    def _put(self, text: str) -> None:
        self._width = len(text)
        self._terminal.write(f"\r{text}\r")
        self._terminal.flush()


class _SharedStream(io.RawIOBase):
    """The bytes of a standard stream that shares a screen with the line."""

    def __init__(self, stream: TextIO, line: _Line) -> None:
        self._bytes: Any = stream.buffer
        self._line, self._on_screen, self.name = line, stream.isatty(), stream.name

    def fileno(self) -> int:
        return int(self._bytes.fileno())

    def isatty(self) -> bool:
        return self._on_screen

    def readable(self) -> bool:
        return bool(self._bytes.readable())

    def writable(self) -> bool:
        return bool(self._bytes.writable())

    def readinto(self, room: Any) -> int:
        with self._line.paused():
            return int(self._bytes.readinto1(room))

    def write(self, data: Any) -> int:
        if data:
            with self._line.out_of_the_way_of(bytes(data), on_screen=self._on_screen):
                self._bytes.write(data)
                self._bytes.flush()
        return len(data)


def _making_way(stream: TextIO, line: _Line) -> TextIO:
    shared: Any = _SharedStream(stream, line)
    if stream is sys.stdin:
        return io.TextIOWrapper(io.BufferedReader(shared), stream.encoding, stream.errors)
    stream.flush()
    return io.TextIOWrapper(shared, stream.encoding, stream.errors, write_through=True)


def _is_a_terminal(stream: object) -> bool:
    return isinstance(stream, io.TextIOWrapper) and not stream.closed and stream.isatty()


def _is_a_pipe(stream: object) -> bool:
    with suppress(OSError, ValueError):
        return isinstance(stream, io.TextIOWrapper) and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False


def _is_in_the_background(terminal: TextIO) -> bool:
    """The shell's prompt then has the screen."""
    if sys.platform != "win32":
        with suppress(OSError):  # It is not the terminal that controls this process.
            return os.tcgetpgrp(terminal.fileno()) != os.getpgrp()
    return False
