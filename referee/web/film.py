"""One viewer's knowledge over a whole game, packed small for the page."""

from collections.abc import Hashable, Iterable
from typing import Any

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


class Film:
    """A frame has just what changed: `blocks`, as two hex digits to a cell; `why`, by cell; and `hands` and `likely`
    cards, by seat."""

    def __init__(self, game: Game, reasons: ReasonTable) -> None:
        self.frames: list[dict[str, Any]] = []
        self._blocks, self._seats, self._reasons = blocks_of(game), range(len(game.players)), reasons
        self._shown: dict[tuple[str, int], object] = {}
        self._footings: dict[int, Hashable] = {}

    def shoot(self, still: Still | KnowledgeError) -> None:
        if isinstance(still, KnowledgeError):
            self.frames.append({"missing": self._reasons.numbers([Reason(capitalised(str(still)))])[0]})
            self._footings = {}
            return
        frame: dict[str, Any] = {}
        if still.bits is not None:
            frame["bits"] = round(still.bits, 1)
        if still.error is not None:
            frame["error"] = round(still.error, 3)
        if still.spare:
            frame["spare"] = still.spare
        for part, key, value in self._contents(still):
            if self._shown.get((part, key)) != value:
                self._shown[part, key] = frame.setdefault(part, {})[key] = value
        self.frames.append(frame)

    def _contents(self, still: Still) -> Iterable[tuple[str, int, object]]:
        yield from (("hands", seat, hand) for seat, hand in enumerate(still.hands))
        yield from (("likely", seat, cards) for seat, cards in enumerate(still.likely))
        cell = 0
        for number, names in enumerate(self._blocks):
            codes = {(seat, name): code_of(still.chance(seat, name)) for name in names for seat in self._seats}
            yield "blocks", number, bytes(codes.values()).hex()
            for (seat, name), code in codes.items():
                footing = (code, still.footing(seat, name, code == CERTAIN)) if code in (0, CERTAIN) else None
                if footing and self._footings.get(cell) != footing:
                    yield "why", cell, self._reasons.numbers(still.argument(seat, name, code == CERTAIN).reasons)
                self._footings[cell], cell = footing, cell + 1
