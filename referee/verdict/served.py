"""The logs that `referee serve` keeps: which game of which table each is, what its file is called, and its copies."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

import msgspec

from referee.events import Header
from referee.model.evening import Evening

_NAME = re.compile(r"(?P<stem>\d{4}-\d\d-\d\d-.+-(?P<table>[a-z]{1,32}))(?:-(?P<number>[2-9]|[1-9]\d+))?\.jsonl")


class TableGame(NamedTuple):
    table: str
    number: int

    def __str__(self) -> str:
        return f"game {self.number} of table {self.table}"


def game_by_header(header: Header) -> TableGame | None:
    try:
        return TableGame(msgspec.convert(header.meta["served"]["table"], str), Evening.of(header).game)
    except (KeyError, TypeError, msgspec.ValidationError):
        return None


def is_served(header: Header) -> bool:
    return game_by_header(header) is not None


def game_by_name(name: str) -> tuple[str, TableGame] | None:
    """The stem and the game, if a file is named as the server names them."""
    parts = _NAME.fullmatch(name)
    return (parts["stem"], TableGame(parts["table"], int(parts["number"] or 1))) if parts else None


def stem_for(header: Header, table: str) -> str:
    """What the names of a table's files start with. The header is that of its first game."""
    return f"{header.date}-{header.game}-{table}"


def name_for(stem: str, number: int) -> str:
    if number == 1:
        return f"{stem}.jsonl"
    return f"{stem}-{number}.jsonl"


class Candidate(NamedTuple):
    """A log whose header says that it is a table's `game`. `place` is the caller's way to find it again."""

    game: TableGame
    header: Header
    source: str
    moves: int
    place: int


def copies_among(candidates: Sequence[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Each copy, with the log of the same game that counts in its place.

    That is the file from which the table itself would open, and of several the one least deep in its folders. If the
    table's own file is not there, it is the log with most moves.
    """
    stems = {one.game.table: stem_for(one.header, one.game.table) for one in candidates if one.game.number == 1}

    def merit(one: Candidate) -> tuple[bool, bool, int, int]:
        path = PurePath(one.source)
        stem, game = game_by_name(path.name) or (None, None)
        is_named_so = game == one.game
        nearness = -len(path.parts) if is_named_so else 0
        return is_named_so, is_named_so and stem == stems.get(one.game.table), nearness, one.moves

    alike = defaultdict(list)
    for one in candidates:
        alike[one.game].append(one)
    for logs in alike.values():
        original = max(logs, key=merit)
        yield from ((one, original) for one in logs if one is not original)
