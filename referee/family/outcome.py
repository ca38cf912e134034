"""What the replay of any game yields, without looking at a hidden card."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import msgspec

from referee.engine.worlds import Offence
from referee.model.values import Record, Row


class Ending(StrEnum):
    """Why a game is over."""

    ALL_BOOKS = "all-books"
    FIRST_OUT = "first-out"
    MAJORITY = "majority"
    STOCK_EMPTY = "stock-empty"
    DEAL_SCORED = "deal-scored"
    OTHERS_OUT = "others-out"
    STOPPED = "stopped"
    FORFEIT = "forfeit"


class Purpose(StrEnum):
    """What a payment is for. `UNPINNED` is a penalty that is certain, though its offence is not."""

    BOOK = "book"
    MOST_BOOKS = "most-books"
    POOL = "pool"
    WORST_HAND = "worst-hand"
    BOUGHT_CARD = "bought-card"
    STAKE = "stake"
    OFFENCE = "offence"
    UNPINNED = "unpinned"
    RULING = "ruling"


class Stake(msgspec.Struct, frozen=True, gc=False):
    """Chips won in play: each of the seats in `payers` pays this many to `payee`. A book has its `rank`."""

    payers: Sequence[int]
    payee: int
    chips: int
    purpose: Purpose
    line: int
    rank: str | None = None


def pool(seats: Sequence[int], winners: Sequence[int], ante: int, purpose: Purpose, line: int) -> Iterator[Stake]:
    """The losers' antes, paid straight to the winners. Odd chips go to the first of `seats`."""
    share, odd = divmod(ante * len(seats), len(winners))
    owed = {winner: share + (number < odd) - ante for number, winner in enumerate(sorted(winners, key=seats.index))}
    for loser in (seat for seat in seats if seat not in winners):
        left = ante
        for winner in owed:
            if chips := min(left, owed[winner]):
                owed[winner] -= chips
                left -= chips
                yield Stake([loser], winner, chips, purpose, line)


class ShownHand(Record, frozen=True):
    """A hand at a showdown, and its `worth` as a player would announce it."""

    player: str
    cards: tuple[str, ...]
    worth: str


class DealResult(Row, frozen=True):
    """One deal of a match, which ended at `line`. `lost` has each loser's lives or letters, and `lives` the most.

    `hands` are those of its showdown, best first. `tie_break` says what decided between two that were level, if that
    settled who won or lost.
    """

    line: int
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    explanation: str
    lives: int = 1
    lost: Mapping[str, int] = {}
    hands: tuple[ShownHand, ...] = ()
    tie_break: str = ""


class Flaw(NamedTuple):
    """An event that cannot have happened, whoever held what."""

    at: int
    explanation: str


class Scoresheet(msgspec.Struct):
    """The public result of a game so far."""

    books: list[list[str | None]]
    """Each seat's ranks, with None for a book of unknown rank."""
    ending: Ending | None = None
    winners: list[int] = []
    stakes: list[Stake] = []
    breaches: dict[Offence, str] = {}
    """The offences that anyone at the table could see, each with its accusation."""
    flaw: Flaw | None = None
    whole: bool = True
    """False if the replay could not follow the log to its end."""
    notes: list[str] = []
    uncounted: list[str] = []
    """Those of the notes which say that a `result` has no part in the score."""
    scores: dict[str, int] | None = None
    lost: list[int] | None = None
    deals: list[DealResult] = []

    @property
    def finished(self) -> bool:
        return self.ending is not None

    def copy(self) -> Scoresheet:
        """An outcome that can go on without changing this one."""
        twin = Scoresheet(*map(copy.copy, msgspec.structs.astuple(self)))
        twin.books = list(map(list, self.books))
        return twin

    def leave_uncounted(self, lead_in: str, why: str) -> None:
        """Note that a `result` has no part in the score. The `lead_in` cites its line."""
        self.notes.append(f"{lead_in} the result is not counted, because {why}.")
        self.uncounted.append(self.notes[-1])

    def refute(self, at: int, explanation: str) -> None:
        """Record that the event at `at` cannot have happened. The first such event stands."""
        self.flaw = self.flaw or Flaw(at, explanation)
