"""Keeps Ctrl-C working around a C library, where Python would drop it, disguise it or put it off."""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ctypes import ArgumentError
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_stoppers: list[Callable[[], None]] = []


def interruptible(function: Callable[P, T]) -> Callable[P, T]:
    """ctypes turns a Ctrl-C that comes as it converts an argument into an error of its own. This turns it back."""

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return function(*arguments, **keywords)
        except ArgumentError as error:
            if KeyboardInterrupt.__name__ in str(error):
                raise KeyboardInterrupt from None
            raise

    return call


@cache
def with_safe_destructor(kind: Any) -> Any:
    """A subclass whose destructor, which cannot raise, has a Ctrl-C that it meets come again once it is over."""
    destroy = interruptible(kind.__del__)

    def destructor(self: object) -> None:
        try:
            with suppress(AttributeError):  # Its constructor was interrupted.
                destroy(self)
        except KeyboardInterrupt:
            threading.Timer(0.02, _thread.interrupt_main).start()

    return type(kind.__name__, (kind,), {"__del__": destructor})


@contextmanager
def stopped_by_ctrl_c(stop: Callable[[], None]) -> Iterator[None]:
    """Around a long call into C, which `stop` ends from another thread. It takes effect after `watch_for_ctrl_c`."""
    _stoppers.append(stop)
    try:
        yield
    finally:
        _stoppers.remove(stop)


def watch_for_ctrl_c() -> None:
    """Have Ctrl-C stop such calls at once. A process has one wake-up socket, so this is for whoever owns it."""
    import socket

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach())

    def watch() -> None:
        # Python writes each signal's number to the socket at once, though its own handlers wait for C to return.
        while signals := reader.recv(64):
            if signal.SIGINT in signals:
                for stop in list(_stoppers):
                    stop()

    threading.Thread(target=watch, daemon=True).start()
