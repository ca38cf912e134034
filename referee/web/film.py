"""One viewer's knowledge over a whole game, packed small for the page."""

from collections.abc import Collection
from typing import Any

from referee.english import capitalised
from referee.errors import KnowledgeError
from referee.family.knowledge import Watcher
from referee.family.reasons import Reason
from referee.model.game import Game

CERTAIN = 102
"""A chance is a code: 0 for a proof that it is not so, this for a proof that it is, and else 1 + its percentage."""


def blocks_of(game: Game) -> list[tuple[str, ...]]:
    """The rows of the grid, in the blocks that it is drawn in: one for each rank, or one of all the ranks."""
    return [game.deck.ranks] if game.rules.bare_ranks else list(game.deck.sets.values())


class Film:
    """A frame holds just the blocks that changed, as two hex digits to a cell, and the reasons that did.

    Reasons are lists of numbers into `reasons`, which all the films of a page share.
    """

    def __init__(self, label: str, seat: int | None, watcher: Watcher, game: Game, reasons: dict[Reason, int]) -> None:
        self.label, self.seat, self.watcher = label, seat, watcher
        self.frames: list[dict[str, Any]] = []
        self._game, self._reasons = game, reasons
        self._codes: dict[tuple[int, str], int] = {}

    def shoot(self, line: int, touched: Collection[str]) -> None:
        """Add the frame for the watcher as it stands. `touched` are the cards and ranks that the event moved."""
        try:
            view = self.watcher.view(line)
        except KnowledgeError as error:
            self.frames.append({"missing": self._number(Reason(capitalised(str(error))))})
            self._codes = {}
            return
        frame: dict[str, Any] = {"blocks": {}, "why": {}, "bits": view.bits and round(view.bits, 1)}
        if not view.exact:
            frame["error"] = round(view.error, 3)
        seats, cell = range(len(self._game.players)), 0
        for number, names in enumerate(blocks_of(self._game)):
            codes = {(seat, name): code_of(view.chance_at(seat, name)) for name in names for seat in seats}
            if any(self._codes.get(key) != code for key, code in codes.items()):
                frame["blocks"][number] = bytes(codes.values()).hex()
            for (seat, name), code in codes.items():
                if code in (0, CERTAIN) and (self._codes.get((seat, name)) != code or name in touched):
                    frame["why"][cell] = list(map(self._number, view.argument(seat, name, code == CERTAIN).reasons))
                cell += 1
            self._codes |= codes
        self.frames.append({key: value for key, value in frame.items() if value or value == 0})

    def _number(self, reason: Reason) -> int:
        return self._reasons.setdefault(reason, len(self._reasons))


def code_of(chance: float) -> int:
    return {0.0: 0, 1.0: CERTAIN}.get(chance, 1 + round(100 * chance))
