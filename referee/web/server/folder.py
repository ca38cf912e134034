"""The folder of logs. A table is opened when it is first wanted, and a file that cannot be used is named."""

import asyncio
import logging
import os
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

import anyio

from referee import limits
from referee.errors import RefereeError
from referee.live.table import Table
from referee.model.log import Log
from referee.model.presets import title_of
from referee.model.validator import Validator
from referee.user_text import printable
from referee.verdict.archive import NOT_LOGS
from referee.verdict.served import name_for, stem_for
from referee.web.server.game_files import reopened, result_in
from referee.web.server.inventory import CANNOT_OPEN, Inventory
from referee.web.server.log_files import LogFile, Stamp, examine, reason_for, stamp_of
from referee.web.server.messages import NewTable, TableListed, UnusedFile
from referee.web.server.refusals import NotFound, Unavailable
from referee.web.server.room import Room
from referee.web.server.setting_up import Served, empty_log
from referee.web.server.sittings import Sittings
from referee.web.server.tally import Tally, tally_of

_logger = logging.getLogger("referee.serve")


class Shelf(NamedTuple):
    """Each of a table's logs that is its own, without the events, by game; and the number of its latest game."""

    starts: Mapping[int, Log]
    served: Served
    games: int

    @property
    def log(self) -> Log:
        """The latest."""
        return self.starts[max(self.starts)]

    def listed(self) -> TableListed:
        logs = list(self.starts.values())
        return TableListed(
            id=self.served.table,
            title=title_of(self.log.game.name),
            players=self.log.players,
            date=logs[0].header.date,
            games=self.games,
            dealt=self.served.dealt,
            titles=list(dict.fromkeys(title_of(log.game.name) for log in logs)),
            last_date=self.log.header.date,
            began=self.served.began,
        )


class Folder:
    """It is looked through again whenever the host lists it or a table is opened, so a mended file needs no restart."""

    def __init__(self, path: Path, validators: Sequence[Validator] = ()) -> None:
        self._path, self.validators = path, validators
        self._shelves: dict[str, Shelf] = {}
        self._rooms: dict[str, Room] = {}
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closed, self._on_the_way = False, 0
        self._examined: dict[Path, tuple[Stamp, LogFile]] = {}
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
        for stamp, path in sorted((stamp_of(path), path) for path in paths):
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
                self._shelves[table] = _shelf_for(own, max(games))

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
        self._tell_terminal()
        latest = self.shelf(table).games
        return self._inventory.files_of(table).to_open(latest)

    # The tables

    def tables(self) -> list[TableListed]:
        """The one that was played last comes first."""
        self._look_through()
        return [self._shelves[table].listed() for table in sorted(self._shelves, key=self._last_played, reverse=True)]

    def _last_played(self, table: str) -> tuple[str, Stamp]:
        """The day in the log counts first, since copying a folder may give all its files one time."""
        log, files = self._shelves[table].log, self._inventory.games.get(table, {}).values()
        return log.header.date or "", max((self._examined[file.path][0] for file in files), default=())

    def shelf(self, table: str) -> Shelf:
        if table not in self._shelves:
            self._look_through()
        if table in self._shelves:
            return self._shelves[table]
        if table in self._inventory.games:
            raise Unavailable(CANNOT_OPEN)
        raise NotFound("there is no such table.")

    def start_of(self, table: str, game: int | None) -> Log:
        """A game's log without its events; by default the latest's."""
        if game is None:
            return self.shelf(table).log
        if game not in self.shelf(table).starts:
            self._look_through()
            self._inventory.files_of(table).to_open(game)
        return self.shelf(table).starts[game]

    async def tally(self, table: str) -> Tally:
        """It opens no table, so that no bot moves while the host is only looking down the list."""
        self._look_through()
        shelf, room = self.shelf(table), self._rooms.get(table)
        if room and not room.closed:
            await room.change_evening(lambda _: None)  # A file of an earlier game may have changed.
            return room.snapshot.tally
        files = self._inventory.files_of(table).readable

        def add_up() -> Tally:
            games = range(1, shelf.games + 1)
            return tally_of(shelf.log.players, [result_in(files.get(game), game, self.validators) for game in games])

        return await anyio.to_thread.run_sync(add_up)

    async def create(self, new: NewTable) -> str:
        table = "".join(secrets.choice(ascii_lowercase) for _ in range(8))
        header = empty_log(new, table).header
        file = self._path / name_for(stem_for(header, table), 1)
        fields = {key: getattr(header, key) for key in ("dealer", "rules", "deck", "kept", "date", "meta")}
        fields["validators"] = self.validators
        create = partial(Table.create, file, header.game, header.players, public=True, cite_moves=True, **fields)
        await self._open(table, file, create)
        return table

    async def room(self, table: str, game: int | None = None) -> Room:
        """With a `game`, that is about to be wanted."""
        self.shelf(table)
        async with self._opening[table]:
            room = self._rooms.get(table)
            if room is None or room.closed:
                file = self.file_in_hand(table)
                room = await self._open(table, file, partial(reopened, file, self.validators))
        if not room.is_open(game):
            self._look_through()
        room.last_used = time.monotonic()
        return room

    async def _open(self, table: str, file: Path, opener: Callable[[], Table]) -> Room:
        self._make_room()
        self._on_the_way += 1

        def sit_down() -> Sittings:
            return Sittings(opener(), lambda: self._inventory.files_of(table), self.validators)

        try:
            sittings = await anyio.to_thread.run_sync(sit_down)
        except (RefereeError, OSError) as error:
            self._would_not_open[file] = reason_for(error, file)
            self._tell_terminal()
            raise Unavailable(CANNOT_OPEN) from None
        finally:
            self._on_the_way -= 1
        self._would_not_open.pop(file, None)
        self._rooms[table] = room = Room(sittings, self._look_through)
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


def _shelf_for(own: Sequence[LogFile], games: int) -> Shelf:
    starts = {file.by_header.number: file.start for file in own if file.by_header and file.start}
    served = Served.of(starts[min(starts)].header)
    assert served is not None
    return Shelf(starts, served, games)


def _could_be_a_log(path: Path) -> bool:
    return not (path.name.startswith((".", "~$")) or path.name.lower().endswith(NOT_LOGS) or os.path.isdir(path))
