"""One file of the folder: which game its name says that it holds, which its header says, and whether it reads."""

import os
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from referee import limits
from referee.errors import LogError
from referee.formats import sources
from referee.formats.decoding import lines_of, unpacked
from referee.formats.draft import Context
from referee.formats.pasted import unwrapped
from referee.formats.reading import only_game, parse
from referee.model.log import Log
from referee.verdict.served import TableGame, game_by_header, game_by_name
from referee.web.server.setting_up import Served

Stamp = tuple[int, ...]
EMPTY = "it is empty."


class LogFile(NamedTuple):
    """`start` is its log without the events, if the header can be read. `fault` is why the file cannot be.

    `stem` and `by_name` are None unless it is named as the server names its files, and `by_header` is None unless
    its header names a table.
    """

    path: Path
    size: int
    stem: str | None
    by_name: TableGame | None
    by_header: TableGame | None
    start: Log | None
    fault: str | None


def stamp_of(path: Path) -> Stamp:
    """It changes when the file does, and the oldest file's sorts first."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def examine(path: Path) -> LogFile:
    """A file that is not named as a table's may be a large archive, so only its top is read."""
    name = game_by_name(path.name)
    stem, by_name = name or (None, None)

    size, start, fault = 0, None, None
    try:
        with sources.blaming(None):
            size = _size_of(path)
            start = _start_of(path)
            if name and start is None:
                raise LogError("its header, the first line of JSON, is missing or damaged.")
            if name:
                _check_events(path)
    except LogError as error:
        fault = reason_for(error, path)
    return LogFile(path, size, stem, by_name, _game_in(start), start, fault)


def _game_in(start: Log | None) -> TableGame | None:
    return game_by_header(start.header) if start and Served.of(start.header) else None


def reason_for(error: Exception, path: Path) -> str:
    """The error as the host may be told it, without the place of the folder."""
    if isinstance(error, LogError):
        reason = f"line {error.line}: {error.cause}" if error.line else error.cause
    elif isinstance(error, OSError):
        reason = f"the file cannot be opened: {error.strerror or error}."
    else:
        reason = str(error)
    return reason.replace(os.fspath(path), path.name)


def _size_of(path: Path) -> int:
    size = path.stat().st_size
    if not path.is_file():  # Reading a pipe would wait for ever.
        raise LogError("it is not an ordinary file.")
    if not size:
        raise LogError(EMPTY)
    return size


def _start_of(path: Path) -> Log | None:
    """The header is the first line of JSON. Comments or a title may stand above it."""
    with path.open("rb") as stream:
        lines = lines_of(unpacked(stream), [])
        for above, line in enumerate(islice(lines, limits.LOOK_AHEAD)):
            text = unwrapped(line).lstrip()
            if text.startswith('{"event"'):
                return None
            if text.startswith("{"):
                return Log(parse("\n" * above + line).header)
    return None


def _check_events(path: Path) -> None:
    """A last line that has no line end is left out. A crash may have torn it, and the table sees to that."""
    content = path.read_bytes()
    whole = content[: max(content.rfind(b"\n"), content.rfind(b"\r")) + 1] or content
    only_game(sources.split_bytes(whole, Context(folder=path.parent)), None)
    try:
        whole.decode()
    except UnicodeError:
        raise LogError("a table's file must be in UTF-8. Save it again so.") from None
