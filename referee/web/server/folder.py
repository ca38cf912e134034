"""The folder of logs. A table is the logs whose headers name it, and it is opened when it is first wanted."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import anyio

from referee import limits
from referee.errors import LogError, RefereeError
from referee.formats.reading import parse, read
from referee.live.evening import Evening
from referee.live.table import Table
from referee.model.log import Log
from referee.web.server.messages import NewTable, TableListed
from referee.web.server.refusals import NotFound, Unavailable
from referee.web.server.room import Room
from referee.web.server.setting_up import Served, empty_log, title_of
from referee.web.server.sitting import DealtSitting, ScoredSitting, Sitting
from referee.web.server.views import Snapshot

_logger = logging.getLogger("referee.serve")


class Shelf(NamedTuple):
    """A table's first log, without its events, and the file of each of its games."""

    log: Log
    served: Served
    files: dict[int, Path]

    def listed(self) -> TableListed:
        log, served = self.log, self.served
        return TableListed(
            served.table, title_of(log.game.name), log.players, log.header.date, max(self.files), served.dealt
        )


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._shelves: dict[str, Shelf] = {}
        self._rooms: dict[str, Room] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closed, self._on_the_way = False, 0
        for file in sorted(path.glob("*.jsonl"), key=lambda file: file.lstat().st_mtime):
            with suppress(LogError, OSError), file.open("rb") as lines:
                self.shelve(parse(lines.readline(limits.LOG_BYTES)), file)

    def shelve(self, log: Log, file: Path | None = None) -> None:
        """Take note of a game's file. A log that no server started is left alone."""
        if served := Served.of(log.header):
            shelf = self._shelves.setdefault(served.table, Shelf(Log(log.header), served, {}))
            shelf.files[Evening.of(log).game] = file or Path(log.source or "")

    def tables(self) -> list[TableListed]:
        """The newest first."""
        return [shelf.listed() for shelf in reversed(self._shelves.values())]

    def shelf(self, table: str) -> Shelf:
        if table not in self._shelves:
            raise NotFound("there is no such table.")
        return self._shelves[table]

    async def earlier_log(self, table: str, game: int) -> Log:
        if not (file := self.shelf(table).files.get(game)):
            raise NotFound(f"the table has no game {game}.")
        return await anyio.to_thread.run_sync(read, file)

    async def create(self, new: NewTable) -> str:
        table = "".join(secrets.choice(ascii_lowercase) for _ in range(8))
        header = empty_log(new, table).header
        file = self._path / f"{header.date}-{header.game}-{table}.jsonl"
        fields = {key: getattr(header, key) for key in ("dealer", "rules", "deck", "kept", "date", "meta")}
        await self._open(
            table, lambda: Table.create(file, header.game, header.players, public=True, cite_moves=True, **fields)
        )
        return table

    async def room(self, table: str) -> Room:
        files = self.shelf(table).files
        async with self._opening[table]:
            room = self._rooms.get(table)
            if room is None or room.closed:
                room = await self._open(table, lambda: Table.open(files[max(files)], public=True, cite_moves=True))
        room.last_used = time.monotonic()
        return room

    async def _open(self, table: str, opener: Callable[[], Table]) -> Room:
        self._make_room()
        self._on_the_way += 1
        try:
            sitting, snapshot = await anyio.to_thread.run_sync(_sit_down, opener)
        except (RefereeError, OSError) as error:
            _logger.error("%s", error)
            raise Unavailable("the table's file cannot be opened. The server's terminal says why.") from None
        finally:
            self._on_the_way -= 1
        self.shelve(snapshot.log)
        self._rooms[table] = room = Room(sitting, snapshot, self.shelve)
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
