"""The exceptions that `referee` raises."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from referee import limits
from referee.user_text import printable

E = TypeVar("E", bound=type[Exception])


def exported(error: E) -> E:
    """Have tracebacks call it `referee.LogError`, as programs do, and not by the module that it happens to be in."""
    error.__module__ = "referee"
    return error


@exported
class RefereeError(Exception):
    """The root of every exception of this package."""


@exported
class LogError(RefereeError, ValueError):
    """A log, or something meant for one, cannot be read.

    `cause` says what is wrong and the likely fix; `source` and `line` say where, if known. When a
    file has several faults, this is the first, and `others` holds the rest. If the log lacks a header, `header`
    has the lines of one, by key, drafted from its moves.

    `field` is the one at fault, if known. In a log that was built in Python, `place` names the event and that field,
    and stands in the message for the line.
    """

    def __init__(
        self,
        cause: str,
        source: str | None = None,
        line: int | None = None,
        others: Sequence[LogError] = (),
        header: Mapping[str, str] | None = None,
        field: str | None = None,
        place: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.others = tuple(others)
        self.header = header
        self.field = field
        self.place = place

    def __str__(self) -> str:
        line = f"line {self.line}" if self.line else None
        place = ", ".join(filter(None, [self.source, self.place or line]))
        first = printable(f"{place}: {self.cause}" if place else self.cause)
        to_paste = [printable(f"    {key}: {value}") for key, value in (self.header or {}).items()]
        return "\n".join([first, *to_paste, *map(str, self.others)])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause, self.source, self.line, self.others, self.header, self.field, self.place)


@exported
class KnowledgeError(RefereeError, ValueError):
    """The log is readable, but it cannot tell what was asked for: say, the view from an unrecorded hand."""


@exported
class ImpossibleLogError(KnowledgeError):
    """No deal fits the log from `line` on, so there are no odds."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line

    def __str__(self) -> str:
        return (
            f"no deal fits the log at line {self.line}, so nothing follows from it. Mend it first: {mend_command(None)}"
        )


def mend_command(source: str | None) -> str:
    """The command that finds the slips of an impossible log."""
    is_a_file = source is not None and not source.startswith("<")
    return f"referee mend {shlex.quote(source) if source and is_a_file else 'FILE'}"


@exported
class TableError(RefereeError):
    """A table cannot use its file: another has it open, it was changed, or it is of the wrong kind."""


class Faults:
    """Gathers the faults of one file, so that its author can mend them all in one go."""

    def __init__(self, source: str | None) -> None:
        self.source = source
        self._found: list[LogError] = []
        self._raised: LogError | None = None

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, error: LogError, line: int | None = None) -> None:
        """Keep a fault, placing it at `line` unless it knows its own. At the cap, raise them all."""
        if error is self._raised:
            raise error
        for fault in (error, *error.others):
            source = fault.source or self.source
            self._found.append(
                LogError(fault.cause, source, fault.line or line, (), fault.header, fault.field, fault.place)
            )
        if len(self._found) > limits.ERRORS:
            self.raise_any()

    @contextmanager
    def at(self, line: int | None) -> Iterator[None]:
        """Keep the `LogError` that the block raises, if any, and go on."""
        try:
            yield
        except LogError as error:
            self.add(error, line)

    def raise_any(self) -> None:
        if not self._found:
            return
        found = {(fault.line, fault.cause): fault for fault in self._found}.values()
        first, *others = sorted(found, key=lambda fault: fault.line or 0)[: limits.ERRORS]
        if len(self._found) > limits.ERRORS:
            others.append(LogError(f"stopped after {limits.ERRORS} faults; there are more", self.source))
        self._raised = LogError(first.cause, first.source, first.line, others, first.header, first.field, first.place)
        raise self._raised from None
