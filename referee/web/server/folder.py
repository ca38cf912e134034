"""The folder of logs. A table is opened when it is first wanted, and a file that cannot be used is named."""

import asyncio
import logging
import os
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import anyio

from referee import limits
from referee.errors import RefereeError
from referee.formats.reading import read
from referee.live.table import Table
from referee.model.log import Log
from referee.user_text import printable
from referee.verdict.archive import NOT_LOGS
from referee.web.server.inventory import Inventory
from referee.web.server.log_files import LogFile, examine, name_for, reason_for, stem_for
from referee.web.server.messages import NewTable, TableListed, UnusedFile
from referee.web.server.refusals import NotFound, Unavailable
from referee.web.server.room import Room
from referee.web.server.setting_up import Served, empty_log, title_of
from referee.web.server.sitting import DealtSitting, ScoredSitting, Sitting
from referee.web.server.views import Snapshot

_Stamp = tuple[int, ...]
_logger = logging.getLogger("referee.serve")
_CANNOT_OPEN = "the table's file cannot be opened. The host's home page and the server's terminal say why."


class Shelf(NamedTuple):
    """A table's first log, without its events, and the number of its latest game."""

    log: Log
    served: Served
    games: int

    def listed(self) -> TableListed:
        log, served = self.log, self.served
        return TableListed(
            served.table, title_of(log.game.name), log.players, log.header.date, self.games, served.dealt
        )


class Folder:
    """It is looked through again whenever the host lists it or a table is opened, so a mended file needs no restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._shelves: dict[str, Shelf] = {}
        self._rooms: dict[str, Room] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closed, self._on_the_way = False, 0
        self._examined: dict[Path, tuple[_Stamp, LogFile]] = {}
        self._in_use: set[Path] = set()
        self._would_not_open: dict[Path, str] = {}
        self._told: set[tuple[Path, str]] = set()
        self._look_through()
        self._tell_terminal()

    # The files

    def _look_through(self) -> None:
        """Only a file that has changed is read again. One that was in use is still looked for if it has gone."""
        paths = set(self._in_use)
        with suppress(FileNotFoundError):
            paths.update(filter(_could_be_a_log, self._path.iterdir()))
        examined = {}
        for stamp, path in sorted((_stamp_of(path), path) for path in paths):
            if path in self._examined and self._examined[path][0] == stamp:
                examined[path] = self._examined[path]
            else:
                examined[path] = stamp, examine(path)
                self._would_not_open.pop(path, None)
        self._examined = examined
        self._inventory = Inventory([file for _, file in examined.values()], self._in_use)
        for table, games in self._inventory.games.items():
            own = self._inventory.own_files(table)
            self._in_use.update(file.path for file in own)
            if own:
                self._shelves[table] = _shelf_for(own[0], max(games))

    @property
    def _faults(self) -> dict[Path, str]:
        return self._would_not_open | self._inventory.faults

    def _tell_terminal(self) -> None:
        """Of each fault, once."""
        faults = set(self._faults.items())
        for path, reason in sorted(faults - self._told):
            _logger.warning("%s", printable(f"{path} cannot be used: {reason}"))
        self._told = faults

    def unused_files(self) -> list[UnusedFile]:
        self._look_through()
        self._tell_terminal()
        latest = {games[max(games)].path: table for table, games in self._inventory.games.items()}
        return [
            UnusedFile(printable(path.name), printable(reason), latest.get(path))
            for path, reason in sorted(self._faults.items())
        ]

    def file_in_hand(self, table: str) -> Path:
        """The file of the table's latest game."""
        self._look_through()
        return self._file_of(table, self.shelf(table).games)

    def _file_of(self, table: str, game: int) -> Path:
        file = self._inventory.games.get(table, {}).get(game)
        if file is None:
            raise NotFound(f"the table has no game {game}.")
        if file.path in self._inventory.faults:
            self._tell_terminal()
            raise Unavailable(_CANNOT_OPEN)
        return file.path

    # The tables

    def tables(self) -> list[TableListed]:
        """The newest first."""
        self._look_through()
        return [shelf.listed() for shelf in reversed(self._shelves.values())]

    def shelf(self, table: str) -> Shelf:
        if table not in self._shelves:
            self._look_through()
        if table in self._shelves:
            return self._shelves[table]
        if table in self._inventory.games:
            raise Unavailable(_CANNOT_OPEN)
        raise NotFound("there is no such table.")

    async def earlier_log(self, table: str, game: int) -> Log:
        self._look_through()
        return await anyio.to_thread.run_sync(read, self._file_of(table, game))

    async def create(self, new: NewTable) -> str:
        table = "".join(secrets.choice(ascii_lowercase) for _ in range(8))
        header = empty_log(new, table).header
        file = self._path / name_for(stem_for(header, table), 1)
        fields = {key: getattr(header, key) for key in ("dealer", "rules", "deck", "kept", "date", "meta")}
        create = partial(Table.create, file, header.game, header.players, public=True, cite_moves=True, **fields)
        await self._open(table, file, create)
        return table

    async def room(self, table: str) -> Room:
        self.shelf(table)
        async with self._opening[table]:
            room = self._rooms.get(table)
            if room is None or room.closed:
                file = self.file_in_hand(table)
                room = await self._open(table, file, partial(Table.open, file, public=True, cite_moves=True))
        room.last_used = time.monotonic()
        return room

    async def _open(self, table: str, file: Path, opener: Callable[[], Table]) -> Room:
        self._make_room()
        self._on_the_way += 1
        try:
            sitting, snapshot = await anyio.to_thread.run_sync(_sit_down, opener)
        except (RefereeError, OSError) as error:
            self._would_not_open[file] = reason_for(error, file)
            self._tell_terminal()
            raise Unavailable(_CANNOT_OPEN) from None
        finally:
            self._on_the_way -= 1
        self._would_not_open.pop(file, None)
        self._rooms[table] = room = Room(sitting, snapshot, self._look_through)
        self._look_through()
        return room

    def _make_room(self) -> None:
        if self._closed:
            raise Unavailable("the server is stopping.")
        for table, room in list(self._rooms.items()):
            if room.closed or room.is_idle:
                self._rooms.pop(table).close()
        if len(self._rooms) + self._on_the_way >= limits.OPEN_TABLES:
            raise Unavailable(f"{limits.OPEN_TABLES} tables are in use, which is the limit.")

    def stop(self) -> None:
        """End every stream. A move that is being judged is finished first."""
        self._closed = True
        for room in self._rooms.values():
            room.close()


def _shelf_for(first: LogFile, games: int) -> Shelf:
    assert first.start is not None
    served = Served.of(first.start.header)
    assert served is not None
    return Shelf(first.start, served, games)


def _could_be_a_log(path: Path) -> bool:
    return not (path.name.startswith((".", "~$")) or path.name.lower().endswith(NOT_LOGS) or os.path.isdir(path))


def _stamp_of(path: Path) -> _Stamp:
    """It changes when the file does, and the oldest file's sorts first."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _sit_down(opener: Callable[[], Table]) -> tuple[Sitting, Snapshot]:
    table = opener()
    try:
        for notice in table.notices:
            _logger.warning("%s: %s", table.log.source, notice)
        served = Served.of(table.log.header)
        sitting = DealtSitting(table, served.dealt) if served and served.dealt else ScoredSitting(table)
        return sitting, Snapshot(sitting, 0)
    except BaseException:
        table.close()
        raise
