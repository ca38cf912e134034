"""What a scorekeeper is told, and asked."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from referee.errors import RefereeError
from referee.events import Book, Event
from referee.live.mends import Mend
from referee.live.news import News
from referee.live.table import ClashError, Table


class Command(StrEnum):
    """An entry that is no move. Those that change nothing are left to whoever shows the table."""

    UNDO = auto()
    CONFIRM = auto()
    SCORE = auto()
    REPORT = auto()
    MOVES = auto()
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

    events: Sequence[Event]


class Refused(NamedTuple):
    error: RefereeError | OSError


class NextGame(NamedTuple):
    """The scorekeeper has moved on from the `last` table to a new one."""

    last: Table


class Waiting(Enum):
    """What became of an entry or a question, if nothing was recorded."""

    WITHDRAWN = auto()
    STILL_HELD = auto()


# Questions. The next line is the answer.


class HeldBack(NamedTuple):
    """The entry would prove an offence. Is it a slip?"""

    news: News


class WhoMoved(NamedTuple):
    """The entry does not say. An empty answer means the `usual` player, if there is one."""

    players: Sequence[str]
    usual: str | None


class BookDue(NamedTuple):
    """The book is certain. Is it laid down?"""

    book: Book


class BookFirst(NamedTuple):
    """Was the book laid down before the ask at this `line`, or with None before the ask just typed?"""

    book: Book
    line: int | None


class CountWanted(NamedTuple):
    """How many cards has the player? The log gives this many `cards`, if it says."""

    player: str
    cards: int | None


class WhichMend(NamedTuple):
    """Is one of these what happened? They mend a `clash`, or else clear a doubt."""

    mends: Sequence[Mend]
    clash: ClashError | None = None

    @property
    def lacks_a_book(self) -> str | None:
        """The player, if a missing book would mend the clash. Its rank may be a guess, so another may be typed."""
        books = (mend.missing for mend in self.mends if self.clash and isinstance(mend.missing, Book))
        return next((book.player for book in books), None)


class Unfinished:
    """The game is not over. Is the next to start all the same?"""


Query = HeldBack | WhoMoved | BookDue | BookFirst | CountWanted | WhichMend | Unfinished
Reply = Recorded | Confirmed | TakenBack | Refused | NextGame | Waiting | Command | Query
