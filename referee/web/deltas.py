"""One viewer's knowledge over a whole game, delta-encoded for the page.

The page draws a grid with a *cell* for each card and seat. A move changes few of them, so each position is stored as
its difference from the one before, and `position` in `page/game.js` lays those over each other.

There are two stages. A `Serialiser` turns snapshots into plain values, and can do so in a worker process. Then one
`DeltaEncoder` takes all of a viewer's in order, and leaves out what has not changed.
"""

from collections.abc import Hashable, Iterable
from itertools import accumulate, pairwise, starmap
from typing import Any, NamedTuple

from referee.english import capitalised
from referee.errors import KnowledgeError
from referee.family.reasons import Reason
from referee.family.snapshot import Snapshot
from referee.model.game import Game

CERTAIN, OPEN = 102, 103
"""A chance is a code: 0 for a proof that it is not so, `CERTAIN` for a proof that it is, and else 1 + its percentage.
So 25% is 26, and a chance too small to show is 1, which is not taken for a proof. `OPEN` is neither a proof nor a
chance."""
_NO_PERCENTAGE = {None: OPEN, 0.0: 0, 1.0: CERTAIN}


def blocks_of(game: Game) -> list[tuple[str, ...]]:
    """The rows of the grid, in the blocks that it is drawn in: one for each rank, or one of all the ranks."""
    return [game.deck.ranks] if game.rules.bare_ranks else list(game.deck.sets.values())


def code_of(chance: float | None) -> int:
    if chance is None or chance in _NO_PERCENTAGE:
        return _NO_PERCENTAGE[chance]
    return 1 + round(100 * chance)


class ReasonTable(dict[Reason, int]):
    """All the reasons on a page, each with its number, so that none is written twice."""

    def numbers(self, reasons: Iterable[Reason]) -> list[int]:
        return [self.setdefault(reason, len(self)) for reason in reasons]


class PlainSnapshot(NamedTuple):
    """A snapshot as values that can be sent between processes."""

    figures: dict[str, Any]
    """Small values, which are written at every position."""
    parts: dict[str, dict[int, Any]]
    """`hands` and `likely` cards, by seat; `blocks` of the grid, as two hex digits to a cell; and `why`, by cell, for
    just those proofs that need a new reason."""
    missing: str | None = None
    """Why the viewer has no odds here, if so."""


class Serialiser:
    """Takes one viewer's snapshots in order. Reasons are costly, so none is worked out again while it still holds."""

    def __init__(self, game: Game) -> None:
        seats, blocks = range(len(game.players)), blocks_of(game)
        self._cells = [(seat, name) for names in blocks for name in names for seat in seats]
        self._blocks = list(pairwise(accumulate((len(names) * len(seats) for names in blocks), initial=0)))
        self._versions: dict[int, Hashable] = {}
        """For each proven cell of the last snapshot, a value that changes whenever its reason may have become void."""

    def serialise(self, snapshot: Snapshot | KnowledgeError) -> PlainSnapshot:
        earlier = self._versions
        codes = self.carry_on_from(snapshot)
        if isinstance(snapshot, KnowledgeError):
            return PlainSnapshot({}, {}, capitalised(str(snapshot)))
        figures = {"bits": _rounded(snapshot.bits, 1), "error": _rounded(snapshot.error, 3), "spare": snapshot.spare}
        new = (cell for cell, version in self._versions.items() if earlier.get(cell) != version)
        parts: dict[str, dict[int, Any]] = {
            "hands": dict(enumerate(snapshot.hands)),
            "likely": dict(enumerate(snapshot.likely)),
            "blocks": {number: codes[start:end].hex() for number, (start, end) in enumerate(self._blocks)},
            "why": {cell: snapshot.argument(*self._cells[cell], codes[cell] == CERTAIN).reasons for cell in new},
        }
        return PlainSnapshot({key: value for key, value in figures.items() if value is not None}, parts)

    def carry_on_from(self, snapshot: Snapshot | KnowledgeError) -> bytes:
        """Take the snapshot's reasons as given, and return the code of each cell."""
        if isinstance(snapshot, KnowledgeError):
            self._versions = {}
            return b""
        codes = bytes(map(code_of, starmap(snapshot.chance, self._cells)))
        self._versions = {
            cell: (code, snapshot.reason_key(*self._cells[cell], code == CERTAIN))
            for cell, code in enumerate(codes)
            if code in (0, CERTAIN)
        }
        return codes


def _rounded(figure: float | None, digits: int) -> float | None:
    return None if figure is None else round(figure, digits)


class DeltaEncoder:
    """`deltas` has one for each position: its figures, and those items of its parts that differ from their last."""

    def __init__(self, reasons: ReasonTable) -> None:
        self.deltas: list[dict[str, Any]] = []
        self._reasons = reasons
        self._shown: dict[tuple[str, int], object] = {}

    def add(self, snapshot: PlainSnapshot) -> None:
        delta = dict(snapshot.figures)
        if snapshot.missing:
            (delta["missing"],) = self._reasons.numbers([Reason(snapshot.missing)])
        for part, values in snapshot.parts.items():
            for key, value in values.items():
                written = self._reasons.numbers(value) if part == "why" else value
                if self._shown.get((part, key)) != written:
                    self._shown[part, key] = written
                    delta.setdefault(part, {})[key] = written
        self.deltas.append(delta)
