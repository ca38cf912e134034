"""Game after game at one table: the next game's file, and the chips that are carried to it."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import count
from pathlib import Path

import msgspec

from referee.events import Header
from referee.live.table import Table
from referee.model.evening import Evening
from referee.model.numbering import BY_LINE
from referee.model.validator import Validator
from referee.verdict.ledger import still_owed


def totals(table: Table) -> dict[str, int]:
    """What each player is owed over the whole evening, going by the chips that were carried to this game."""
    carried, report = Evening.of(table.log.header).carried, table.verdict.plain
    won = {player: carried.get(player, 0) + chips for player, chips in report.chips.items()}
    return still_owed(won, report.settled)


def rematch(
    table: Table,
    playing: Header | None = None,
    carried: Mapping[str, int] | None = None,
    validators: Sequence[Validator] | None = None,
) -> Table:
    """The next game, in a new file beside this one, with the deal moved on. This table stays open.

    It has the game, the rules and the deck of the header `playing`, and is kept as that is; by default, as this one.
    Unless other `validators` are given, it has this table's.
    Whoever has added up the earlier games afresh gives the chips to be `carried`.
    """
    log, header, played = table.log, table.log.header, Evening.of(table.log.header).game
    playing, carried = playing or header, carried or totals(table)
    number, path = _next_file(Path(log.source), played) if log.source else (played + 1, None)
    own_data = header.meta if isinstance(header.meta, dict) else {}
    evening = Evening(number, {player: carried[player] for player in log.players})
    return Table.create(
        path,
        playing.game,
        log.players,
        public=table.public,
        cite_moves=log.numbering is not BY_LINE,
        dealer=log.players[(log.game.seats[table.dealer] + 1) % len(log.players)],
        rules=playing.rules,
        deck=playing.deck,
        kept=playing.kept,
        validators=log.game.validators if validators is None else validators,
        title=header.title,
        date=header.date and date.today().isoformat(),
        meta=own_data | {"evening": msgspec.to_builtins(evening)},
    )


def _next_file(path: Path, played: int) -> tuple[int, Path]:
    """After `friday.txt` come `friday-2.txt` and `friday-3.txt`, less any name that is taken."""
    stem = path.stem.removesuffix(f"-{played}") if played > 1 else path.stem
    paths = ((number, path.with_stem(f"{stem}-{number}")) for number in count(played + 1))
    return next((number, free) for number, free in paths if not (free.exists() or free.is_symlink()))
