"""Many games in the order in which they were played, for the ledger and the season."""

import os
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from datetime import date, datetime
from functools import partial
from itertools import groupby
from tempfile import TemporaryFile
from typing import Generic, NamedTuple, TypeVar

from referee.english import counted
from referee.errors import LogError
from referee.events import Header
from referee.formats.reading import Options
from referee.model.log import Log
from referee.verdict.archive import Source, Worked, for_each_game, game_name, game_title, reporting
from referee.verdict.dates import day_of, moment_of
from referee.verdict.roster import Roster
from referee.verdict.served import Candidate, copies_among, game_by_header

T = TypeVar("T")

_NUMBER = re.compile(r"[0-9]+")


class Headed(NamedTuple, Generic[T]):
    """A game's header, and what some work made of the game. `result` is None if it is not of the time asked for."""

    header: Header
    moves: int
    result: T | None


class _Stored(NamedTuple):
    source: str
    name: str
    moment: datetime | None
    offset: int


def _if_played_since(since: date | None, work: Callable[[Log], T], log: Log) -> Headed[T]:
    """Do the work, unless the game is to be left out."""
    moment = _moment_if_any(log.header)
    is_wanted = since is None or (moment is not None and moment.date() >= since)
    return Headed(log.header, len(log.events), work(log) if is_wanted else None)


class History(Generic[T]):
    """Takes what some work made of each game, and yields the results by date, and then those without one.

    No game has its place until all are read. Till then the results wait in a temporary file, and not in memory.
    """

    def __init__(self, games: Iterable[Worked[Headed[T]]], since: date | None, *, with_paths: bool = True) -> None:
        self.roster = Roster()
        self.with_paths = with_paths
        """Whether notes name a game by its file's path. Those of a season are for the players, and do not."""
        self.name = game_name if with_paths else game_title
        self.notes: list[str] = []
        """What was assumed or left out."""
        self._since = since
        self._file = TemporaryFile()  # noqa: SIM115  (`close` closes it.)
        self._stored: list[_Stored] = []
        self._undated: list[str] = []
        self._served: list[Candidate] = []
        self._earlier = 0
        for game in games:
            self._add(game)
        self._leave_out_copies()
        self.notes += [*self._notes_on_dates(), *self.roster.join_nicknames()]

    def close(self) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[Worked[T]]:
        for stored in sorted(_by_file_number(self._stored), key=lambda game: game.moment or datetime.max):
            self._file.seek(stored.offset)
            yield pickle.load(self._file)

    def _add(self, game: Worked[Headed[T]]) -> None:
        source, number, headed = game
        if isinstance(headed, LogError):
            self._store(Worked(source, number, headed), None)
            return
        self.roster.add(headed.header)
        moment = self._moment_noted(headed.header, self.name(source, number, headed.header.id))
        if headed.result is not None:
            if served := game_by_header(headed.header):
                self._served.append(Candidate(served, headed.header, source or "", headed.moves, len(self._stored)))
            self._store(Worked(source, number, headed.result), moment)
        elif moment:
            self._earlier += 1

    def _store(self, game: Worked[T], moment: datetime | None) -> None:
        self._stored.append(_Stored(game.source or "", self.name(game.source, game.number), moment, self._file.tell()))
        pickle.dump(game, self._file)

    def _leave_out_copies(self) -> None:
        """Only a table's log says which game it is. Two others that are alike may be two games that went alike."""
        copies = set()
        for copy, original in copies_among(self._served):
            copies.add(copy.place)
            name, counted_instead = self._stored[copy.place].name, self._stored[original.place].name
            longer = " The copy has more moves, so see whether any are missing." if copy.moves > original.moves else ""
            self.notes.append(f"{name} is left out, as a copy of {counted_instead}.{longer}")
        self._stored = [stored for place, stored in enumerate(self._stored) if place not in copies]

    def _moment_noted(self, header: Header, name: str) -> datetime | None:
        if not header.date:
            self._undated.append(name)
            return None
        try:
            return moment_of(header.date)
        except LogError as error:
            fate = "is left out" if self._since else "is taken to have no date"
            self.notes.append(f"{name} {fate}, since {error.cause}")
            return None

    def _notes_on_dates(self) -> Iterator[str]:
        if self._since:
            yield from (f"{name} is left out, since it has no date." for name in self._undated)
            if self._earlier:
                yield f"Left out, as played before {self._since}: {counted(self._earlier, 'game')}."
        elif self._undated and any(game.moment for game in self._stored):
            yield f"Put last, for want of a date: {counted(len(self._undated), 'game')}, from {self._undated[0]} on."


def history_of(
    work: Callable[[Log], T],
    sources: Iterable[Source],
    executor: Executor | None,
    since: date | str | None,
    ahead: int | None,
    progress: Callable[[int], None] | None,
    options: Options,
    *,
    with_paths: bool = True,
) -> History[T]:
    """Do the work on each game that was played `since` a day. The caller closes the history."""
    # A datetime is a date too, but cannot be compared with one. Its text gives the day.
    day = None if since is None else day_of(str(since))
    games = for_each_game(partial(_if_played_since, day, work), sources, executor, ahead, **options)
    return History(reporting(games, progress), day, with_paths=with_paths)


def _moment_if_any(header: Header) -> datetime | None:
    try:
        return moment_of(header.date or "")
    except LogError:
        return None


def _by_file_number(games: Iterable[_Stored]) -> Iterator[_Stored]:
    """Shells and folders list game10 before game2. Put right each run of files whose names differ only in numbers."""
    for _, run in groupby(games, key=lambda game: _without_numbers(game.source)):
        yield from sorted(run, key=lambda game: [int(number) for number in _NUMBER.findall(game.source)])


def _without_numbers(source: str) -> str:
    """`night.txt` and `night-2.txt` are both `night`."""
    stem, _ = os.path.splitext(source)
    return _NUMBER.sub("", stem).rstrip("-_ ()")
