"""One viewer's knowledge over a whole game, packed small for the page."""

from collections.abc import Hashable, Iterable
from itertools import accumulate, pairwise, starmap
from typing import Any, NamedTuple

from referee.english import capitalised
from referee.errors import KnowledgeError
from referee.family.reasons import Reason
from referee.model.game import Game
from referee.web.stills import Still

CERTAIN, OPEN = 102, 103
"""A chance is a code: 0 for a proof that it is not so, `CERTAIN` for a proof that it is, and else 1 + its percentage.
`OPEN` is neither a proof nor a chance."""
_NO_PERCENTAGE = {None: OPEN, 0.0: 0, 1.0: CERTAIN}


def blocks_of(game: Game) -> list[tuple[str, ...]]:
    """The rows of the grid, in the blocks that it is drawn in: one for each rank, or one of all the ranks."""
    return [game.deck.ranks] if game.rules.bare_ranks else list(game.deck.sets.values())


def code_of(chance: float | None) -> int:
    return _NO_PERCENTAGE[chance] if chance is None or chance in _NO_PERCENTAGE else 1 + round(100 * chance)


class ReasonTable(dict[Reason, int]):
    """All the reasons on a page, each with its number, so that none is written twice."""

    def numbers(self, reasons: Iterable[Reason]) -> list[int]:
        return [self.setdefault(reason, len(self)) for reason in reasons]


class Shot(NamedTuple):
    """A still as plain values. Of its `parts`, `why` has only the cells that need a new reason."""

    figures: dict[str, Any]
    parts: dict[str, dict[int, Any]]
    missing: str | None = None


class Camera:
    """Shoots one viewer's stills in order. A reason is not worked out again while it stands."""

    def __init__(self, game: Game) -> None:
        seats, blocks = range(len(game.players)), blocks_of(game)
        self._cells = [(seat, name) for names in blocks for name in names for seat in seats]
        self._blocks = list(pairwise(accumulate((len(names) * len(seats) for names in blocks), initial=0)))
        self._footings: dict[int, Hashable] = {}

    def shoot(self, still: Still | KnowledgeError) -> Shot:
        earlier, codes = self._footings, self.carry_on_from(still)
        if isinstance(still, KnowledgeError):
            return Shot({}, {}, capitalised(str(still)))
        figures = {"bits": _rounded(still.bits, 1), "error": _rounded(still.error, 3), "spare": still.spare}
        new = (cell for cell, footing in self._footings.items() if earlier.get(cell) != footing)
        parts: dict[str, dict[int, Any]] = {
            "hands": dict(enumerate(still.hands)),
            "likely": dict(enumerate(still.likely)),
            "blocks": {number: codes[start:end].hex() for number, (start, end) in enumerate(self._blocks)},
            "why": {cell: still.argument(*self._cells[cell], codes[cell] == CERTAIN).reasons for cell in new},
        }
        return Shot({key: value for key, value in figures.items() if value is not None}, parts)

    def carry_on_from(self, still: Still | KnowledgeError) -> bytes:
        """Take the still's reasons as given, and return the code of each cell."""
        if isinstance(still, KnowledgeError):
            self._footings = {}
            return b""
        codes = bytes(map(code_of, starmap(still.chance, self._cells)))
        self._footings = {
            cell: (code, still.footing(*self._cells[cell], code == CERTAIN))
            for cell, code in enumerate(codes)
            if code in (0, CERTAIN)
        }
        return codes


def _rounded(figure: float | None, digits: int) -> float | None:
    return None if figure is None else round(figure, digits)


class Film:
    """A frame has just what changed: `blocks`, as two hex digits to a cell; `why`, by cell; and `hands` and `likely`
    cards, by seat."""

    def __init__(self, reasons: ReasonTable) -> None:
        self.frames: list[dict[str, Any]] = []
        self._reasons = reasons
        self._shown: dict[tuple[str, int], object] = {}

    def add(self, shot: Shot) -> None:
        frame = dict(shot.figures)
        if shot.missing:
            (frame["missing"],) = self._reasons.numbers([Reason(shot.missing)])
        for part, values in shot.parts.items():
            for key, value in values.items():
                value = self._reasons.numbers(value) if part == "why" else value
                if self._shown.get((part, key)) != value:
                    self._shown[part, key] = frame.setdefault(part, {})[key] = value
        self.frames.append(frame)
