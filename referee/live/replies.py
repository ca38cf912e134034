"""What a scorekeeper is told, and asked."""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from referee.errors import RefereeError
from referee.events import Book, Event
from referee.live.mends import Mend
from referee.live.news import News
from referee.live.table import ClashError, Table
from referee.model.log import Entry
from referee.verdict.report import Doubt


class Command(StrEnum):
    """An entry that is no move. Those that change nothing are left to whoever shows the table."""

    UNDO = auto()
    CONFIRM = auto()
    DOUBTS = auto()
    SCORE = auto()
    REPORT = auto()
    MOVES = auto()
    ALL_MOVES = "all moves"
    ODDS = auto()
    REMATCH = auto()
    HELP = auto()
    QUIT = auto()


class Recorded(NamedTuple):
    news: News
    was_held: bool = False


class Confirmed(NamedTuple):
    news: News


class TakenBack(NamedTuple):
    """What was taken back, as the table saw it."""

    move: int
    event: Event


class Refused(NamedTuple):
    error: RefereeError | OSError


class NextGame(NamedTuple):
    """The scorekeeper has moved on from the `last` table to a new one."""

    last: Table


class Waiting(Enum):
    """What became of an entry or a question, if nothing was recorded."""

    WITHDRAWN = auto()
    STILL_HELD = auto()
    NO_DOUBT = auto()


# Questions. The next line is the answer.

Evidence = Mapping[int, Entry]
"""The moves that a question rests on, as the table saw them, by their places among the entries."""


class HeldBack(NamedTuple):
    """The `held` events would prove an offence. Is that a slip?"""

    news: News
    held: Sequence[Event]
    evidence: Evidence


class WhoMoved(NamedTuple):
    """The entry does not say. An empty answer means the `usual` player, if there is one."""

    players: Sequence[str]
    usual: str | None


class BookDue(NamedTuple):
    """The book is certain. Is it laid down?"""

    book: Book


class BookFirst(NamedTuple):
    """Was the book laid down before the ask at this `move`, or with None before the ask just typed?"""

    book: Book
    move: int | None


HAPPENED = "happened"


class WhatHappened(NamedTuple):
    """Did it happen, or is a move `wrong`, or something `missing`? The mends are numbered in that order.

    `stretch` has every move from the first of the `evidence` to the last, since what is missing may go before any.
    """

    doubt: Doubt
    evidence: Evidence
    stretch: Evidence
    wrong: Sequence[Mend]
    missing: Sequence[Mend]


class WhichMend(NamedTuple):
    """Is one of these what happened? Each lets in the `held` event, which made the `clash`."""

    mends: Sequence[Mend]
    clash: ClashError
    held: Event
    evidence: Evidence

    @property
    def lacks_a_book(self) -> str | None:
        """The player, if a missing book would mend the clash. Its rank may be a guess, so another may be typed."""
        books = (mend.missing for mend in self.mends if isinstance(mend.missing, Book))
        return next((book.player for book in books), None)


class Unfinished:
    """The game is not over. Is the next to start all the same?"""


Query = HeldBack | WhoMoved | BookDue | BookFirst | WhatHappened | WhichMend | Unfinished
Reply = Recorded | Confirmed | TakenBack | Refused | NextGame | Waiting | Command | Query
