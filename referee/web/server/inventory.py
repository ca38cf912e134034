"""Which files make up each table, and why the others cannot be used.

A file is a table's own if its name and its header say the same table and game. So no copy is, whatever it is called.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.verdict.served import TableGame, name_for, stem_for
from referee.web.server.log_files import EMPTY, LogFile
from referee.web.server.refusals import NotFound, Unavailable

CANNOT_OPEN = "the table's file cannot be opened. The host's home page and the server's terminal say why."


class TableFiles(NamedTuple):
    """A table's files, by game: those that are its `own` and whole; and those that are `readable`, if renamed."""

    games: Collection[int]
    own: Mapping[int, Path]
    readable: Mapping[int, Path]

    def to_open(self, game: int) -> Path:
        if game not in self.games:
            raise NotFound(f"the table has no game {game}.")
        if game not in self.own:
            raise Unavailable(CANNOT_OPEN)
        return self.own[game]


class Inventory:
    """`games` has the file of each game of each table, and `faults` the reason for each file that cannot be used.

    A game whose own file is damaged or renamed keeps its place in `games`. Otherwise its table would go back to the
    game before. `in_use` are the files that this server has already taken for a table's own.
    """

    def __init__(self, files: Sequence[LogFile], in_use: Collection[Path]) -> None:
        self.games: dict[str, dict[int, LogFile]] = {}
        self.faults: dict[Path, str] = {}
        self._stems = _stems_of(files)
        self._longest_last = sorted(files, key=lambda file: file.size)
        self._own = {file.by_name: file for file in files if self._is_own(file)}
        others = [file for file in files if not self._is_own(file)]

        for file in self._own.values():
            self._place(file.by_name, file)
            if file.fault:
                self.faults[file.path] = file.fault
        misnamed = []
        for file in others:
            if file.path in in_use or self._is_damaged(file):
                self._place(file.by_name, file)
                self.faults[file.path] = _what_is_damaged(file)
            else:
                misnamed.append(file)
        for file in misnamed:
            self.faults[file.path] = self._why_not_used(file)
        for file in misnamed:
            self._place(file.by_header, file)

    def own_files(self, table: str) -> list[LogFile]:
        """Those whose header can be read, in the order of their games."""
        return [file for _, file in sorted(self.games.get(table, {}).items()) if self._is_own(file)]

    def files_of(self, table: str) -> TableFiles:
        games = self.games.get(table, {})
        own = {number: file.path for number, file in games.items() if file.path not in self.faults}
        readable = {}
        for file in self._longest_last:
            if file.by_header and file.by_header.table == table and not file.fault:
                number = file.by_header.number
                placed = games.get(number)
                if placed and not (placed.fault and placed.size):  # No copy stands in for a damaged file.
                    readable[number] = own.get(number, file.path)
        return TableFiles(games.keys(), own, readable)

    def _place(self, game: TableGame | None, file: LogFile) -> None:
        """The first file that is given a place keeps it."""
        if game:
            self.games.setdefault(game.table, {}).setdefault(game.number, file)

    def _has_own_name(self, file: LogFile) -> bool:
        return file.by_name is not None and file.stem == self._stems.get(file.by_name.table)

    def _is_own(self, file: LogFile) -> bool:
        return self._has_own_name(file) and file.by_name == file.by_header

    def _is_damaged(self, file: LogFile) -> bool:
        """Whether a file whose name and header do not agree may yet hold the game that its name says."""
        if not self._has_own_name(file):
            return False
        if file.fault == EMPTY:  # A full disk or a crash has left it so, before its game began.
            return False
        # A copy that ends in `-2` is named like a rematch, but a rematch has a header of its own.
        original = self._own.get(file.by_header)
        return original is None or original.start != file.start

    def _why_not_used(self, file: LogFile) -> str:
        game = file.by_header
        if game is None or file.start is None:
            return file.fault or "it is no table's log: it has no header that names a table."
        holder = self.games.get(game.table, {}).get(game.number)
        if holder:
            reason = f"it is a copy of {game}, which opens only from {holder.path.name}."
            if file.size > holder.size:
                reason += " The copy is longer, so see whether it has moves that are missing there."
            return reason
        name = name_for(self._stems.get(game.table) or stem_for(file.start.header, game.table), game.number)
        return f"it holds {game}, whose own file is missing. To go on from it, rename it to {name}."


def _what_is_damaged(file: LogFile) -> str:
    if file.fault:
        return file.fault
    if file.by_header is None:
        return "its header names no table."
    if file.by_header == file.by_name:
        return "another file has the same header, and it is not clear which is the copy."
    return f"its name says {file.by_name}, but its header says {file.by_header}."


def _stems_of(files: Sequence[LogFile]) -> dict[str, str]:
    """What the names of each table's own files start with.

    If names differ, as when a copy is given another date, the header of the first game decides. A table for which
    that settles nothing has no file of its own.
    """
    named: defaultdict[str, set[str]] = defaultdict(set)
    derived: defaultdict[str, set[str]] = defaultdict(set)
    for file in files:
        if file.by_name and file.stem:
            named[file.by_name.table].add(file.stem)
        if file.by_header and file.start and file.by_header.number == 1:
            derived[file.by_header.table].add(stem_for(file.start.header, file.by_header.table))
    stems = {}
    for table, candidates in named.items():
        if len(candidates) > 1:
            candidates &= derived[table]
        if len(candidates) == 1:
            stems[table] = candidates.pop()
    return stems
