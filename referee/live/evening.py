"""Game after game at one table: the next game's file, and the chips that are carried to it."""

from datetime import date
from itertools import count
from pathlib import Path

import msgspec

from referee.live.table import Table
from referee.model.log import Log
from referee.model.numbering import BY_LINE


class Evening(msgspec.Struct, frozen=True):
    """Which `game` of the evening this is, and the chips `carried` to it. It is kept in the header's `meta`."""

    game: int = 1
    carried: dict[str, int] = {}

    @classmethod
    def of(cls, log: Log) -> "Evening":
        try:
            evening = msgspec.convert(log.header.meta["evening"], cls)
        except (KeyError, TypeError, msgspec.ValidationError):  # The header has none, or the user's own data.
            return cls()
        return evening if evening.carried.keys() == set(log.players) else cls(evening.game)


def totals(table: Table) -> dict[str, int]:
    """Each player's chips over the whole evening."""
    carried = Evening.of(table.log).carried
    return {player: carried.get(player, 0) + chips for player, chips in table.verdict.plain.chips.items()}


def rematch(table: Table) -> Table:
    """The next game, in a new file beside this one, with the deal moved on. This table stays open."""
    log, header, played = table.log, table.log.header, Evening.of(table.log).game
    number, path = _next_file(Path(log.source), played) if log.source else (played + 1, None)
    own_data = header.meta if isinstance(header.meta, dict) else {}
    return Table.create(
        path,
        header.game,
        log.players,
        public=table.public,
        cite_moves=log.numbering is not BY_LINE,
        dealer=log.players[(log.game.seats[table.dealer] + 1) % len(log.players)],
        rules=header.rules,
        deck=header.deck,
        kept=header.kept,
        title=header.title,
        date=header.date and date.today().isoformat(),
        meta=own_data | {"evening": msgspec.to_builtins(Evening(number, totals(table)))},
    )


def _next_file(path: Path, played: int) -> tuple[int, Path]:
    """After `friday.txt` come `friday-2.txt` and `friday-3.txt`, less any name that is taken."""
    stem = path.stem.removesuffix(f"-{played}") if played > 1 else path.stem
    paths = ((number, path.with_stem(f"{stem}-{number}")) for number in count(played + 1))
    return next((number, free) for number, free in paths if not (free.exists() or free.is_symlink()))
