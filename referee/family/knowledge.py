"""What one viewer can know at one line."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from html import escape
from math import log2
from typing import Any

from referee.errors import KnowledgeError
from referee.model.game import Game


def percent(chance: float) -> str:
    """`31%`. Only a proof is shown as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def cell(chance: float) -> str:
    """A chance as the tables show it: proofs are words, so they stand apart without colour."""
    return "yes" if chance == 1 else "·" if chance == 0 else percent(chance)


class Knowledge(ABC):
    """The chance that each player holds each card, after `line`, as `viewer` (None for the public) can know it.

    Every deal that fits what the viewer saw, with the fewest offences, is equally likely. A chance of 0
    or 1 is a proof. If not `exact`, the others are sampled, and `error` is the largest 95% half-width.
    `deals` is how many deals are left, where no stock leaves that open.
    """

    def __init__(
        self, game: Game, line: int, viewer: str | None, *, exact: bool, error: float, deals: float | None
    ) -> None:
        self.game = game
        self.line = line
        self.viewer = viewer
        self.exact = exact
        self.error = error
        self.deals = deals

    @abstractmethod
    def chance_at(self, seat: int, name: str) -> float:
        """The chance for a card, or for at least one card of a rank, in standard spelling."""

    @abstractmethod
    def _why(self, seat: int, name: str, holds: bool) -> list[str]: ...

    @property
    def bits(self) -> float | None:
        """How much is still hidden: log2 of `deals`."""
        return None if self.deals is None else log2(self.deals)

    @property
    def keys(self) -> tuple[str, ...]:
        """What `odds` has a chance for: cards, or ranks where asks name a rank."""
        return self.game.deck.ranks if self.game.rules.bare_ranks else self.game.deck.cards

    @cached_property
    def odds(self) -> dict[str, dict[str, float]]:
        """Per player and card, the chance of holding it now."""
        return {
            player: {name: self.chance_at(seat, name) for name in self.keys} for player, seat in self.game.seats.items()
        }

    def chance(self, player: str, card: str) -> float:
        """The chance that the player holds the card; for a rank, at least one card of it."""
        return self.chance_at(*self._cell(player, card))

    def why(self, player: str, card: str) -> list[str]:
        """The chain of lines behind a certainty, in sentences. For a mere chance, one sentence says so."""
        seat, name = self._cell(player, card)
        chance = self.chance_at(seat, name)
        if 0 < chance < 1:
            what = self.game.deck.show(name)
            return [f"It is not certain: the chance that {self.game.players[seat]} has {what} is {percent(chance)}."]
        return self._why(seat, name, chance == 1)

    def _cell(self, player: str, card: str) -> tuple[int, str]:
        deck = self.game.deck
        name = (self.game.rules.bare_ranks and deck.names.find_rank(card)) or deck.names.lookup(card)
        if self.game.rules.bare_ranks and not deck.is_rank(name):
            raise KnowledgeError(f"in this game the odds are by rank: ask about {deck.rank_of(name)}, not {name}.")
        return self.game.seats[self.game.player(player)], name

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries, ready for JSON."""
        odds = {player: dict(row) for player, row in self.odds.items()}
        fields = ("exact", "error", "deals", "bits")
        return {"line": self.line, "viewer": self.viewer, "odds": odds} | {key: getattr(self, key) for key in fields}

    def caption(self) -> str:
        who = self.viewer or "everyone"
        how = "exact" if self.exact else f"sampled, within ±{self.error:.1%} at 95%"
        deals = self.deals and (
            f"{self.deals:,.0f}" if self.deals < 1e7 else f"{self.deals:.2g}".replace("e+", "×10^").replace("^0", "^")
        )
        left = f"; {deals} deal{'' if deals == '1' else 's'} left, {self.bits:.1f} bits" if deals else ""
        return f"What {who} can know after line {self.line} ({how}{left})"

    def rows(self) -> list[tuple[str, list[float]]]:
        """Each card that might be in a hand, as people read it, with its chance for each player."""
        deck = self.game.deck
        rows = [
            (deck.many(key) if deck.is_rank(key) else deck.show(key), [row[key] for row in self.odds.values()])
            for key in self.keys
        ]
        return [(label, chances) for label, chances in rows if any(chances)]

    def __str__(self) -> str:
        table = [["", *self.game.players], *([label, *map(cell, chances)] for label, chances in self.rows())]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table]
        return "\n".join([self.caption(), *lines])

    def __repr__(self) -> str:
        return f"<Knowledge: {self.caption()}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        def shaded(chance: float) -> str:
            weight = "bold" if chance == 1 else "normal"
            return (
                "<td "
                f'style="background:rgba(46,125,180,{chance / 2:.2f});font-weight:{weight}">{escape(cell(chance))}</td>'
            )

        head = "".join(f"<th>{escape(player)}</th>" for player in self.game.players)
        body = "".join(f"<tr><th>{escape(label)}</th>{''.join(map(shaded, row))}</tr>" for label, row in self.rows())
        return f"<table><caption>{escape(self.caption())}</caption><tr><th></th>{head}</tr>{body}</table>"
