"""One file of the folder: which game its name says that it holds, which its header says, and whether it reads."""

import os
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from referee import limits
from referee.errors import LogError
from referee.events import Header
from referee.formats import sources
from referee.formats.decoding import lines_of, unpacked
from referee.formats.draft import Context
from referee.formats.pasted import unwrapped
from referee.formats.reading import only_game, parse
from referee.live.evening import Evening
from referee.model.log import Log
from referee.web.server.setting_up import Served

Stamp = tuple[int, ...]
EMPTY = "it is empty."
_NAME = re.compile(r"(?P<stem>\d{4}-\d\d-\d\d-.+-(?P<table>[a-z]{1,32}))(?:-(?P<number>[2-9]|[1-9]\d+))?\.jsonl")


def stem_for(header: Header, table: str) -> str:
    """What the names of a table's files start with. The header is that of its first game."""
    return f"{header.date}-{header.game}-{table}"


def name_for(stem: str, number: int) -> str:
    if number == 1:
        return f"{stem}.jsonl"
    return f"{stem}-{number}.jsonl"


class TableGame(NamedTuple):
    table: str
    number: int

    def __str__(self) -> str:
        return f"game {self.number} of table {self.table}"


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
    stem, by_name = None, None
    name = _NAME.fullmatch(path.name)
    if name:
        stem, by_name = name["stem"], TableGame(name["table"], int(name["number"] or 1))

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
    if start is None:
        return None
    served = Served.of(start.header)
    if served is None:
        return None
    return TableGame(served.table, Evening.of(start).game)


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
