"""Keeping score on a shared screen, where a slip of the pen must move no chips."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import LogError, RefereeError
from referee.events import Correct, Draw, Event
from referee.formats.decoding import split_lines
from referee.formats.sentences import without_comment
from referee.live import shorthand
from referee.live.news import News
from referee.live.table import Table


class Command(StrEnum):
    """An entry that is no move. All but `UNDO` and `CONFIRM` are left to whoever shows the table."""

    UNDO = auto()
    CONFIRM = auto()
    SCORE = auto()
    REPORT = auto()
    MOVES = auto()
    ODDS = auto()
    HELP = auto()
    QUIT = auto()


class Recorded(NamedTuple):
    news: News
    was_held: bool = False


class HeldBack(NamedTuple):
    """The entry would prove an offence, so it waits for the next to withdraw it or let it stand."""

    news: News


class Confirmed(NamedTuple):
    news: News


class TakenBack(NamedTuple):
    """What was taken back, as the table saw it."""

    events: Sequence[Event]


class Refused(NamedTuple):
    error: RefereeError | OSError


class Waiting(Enum):
    """What became of an entry that was held back, if it was not recorded."""

    WITHDRAWN = auto()
    STILL_HELD = auto()


Result = Recorded | HeldBack | Confirmed | TakenBack | Refused | Waiting | Command

_COMMANDS = {command.value: command for command in Command}
_COMMANDS |= {"standings": Command.SCORE, "?": Command.HELP, "exit": Command.QUIT, "q": Command.QUIT}
_WITHDRAW, _LET_STAND = ("slip", "that was a slip", "y", "yes", "undo"), ("", "n", "no", "confirm")


class Scorekeeper:
    """Takes what is typed at a table, and says what came of it. `held` is the entry that waits, if any."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.held: Event | None = None

    def enter(self, entry: str) -> list[Result]:
        """Take one line. To go on with another entry is to let a held one stand, so there may be several results."""
        if len(split_lines(entry.strip())) > 1:
            return [Refused(LogError("an entry is one line."))]
        if entry.lstrip().startswith("#"):
            return []
        results: list[Result] = []
        entry = without_comment(entry)
        word = entry.lower().rstrip(".!")
        try:
            if self.held:
                if word in _WITHDRAW:
                    return self.withdraw()
                if " " not in word and word not in (*_LET_STAND, *_COMMANDS, "had", "draw"):
                    return [Waiting.STILL_HELD]
                held, self.held = self.held, None
                results.append(Recorded(self.table.record(held), was_held=True))
                if word in _LET_STAND:
                    return results
            results += self._take(entry)
        except (RefereeError, OSError) as error:
            results.append(Refused(error))
        return results

    def withdraw(self) -> list[Result]:
        """Drop the entry that waits, if any."""
        held, self.held = self.held, None
        return [Waiting.WITHDRAWN] if held else []

    def _take(self, entry: str) -> list[Result]:
        table, command = self.table, _COMMANDS.get(entry.lower())
        if command is Command.UNDO:
            seen, news = table.seen, table.undo()
            assert isinstance(news.event, Correct)
            return [TakenBack([entry.event for entry in seen if entry.move == news.event.move]), Recorded(news)]
        if command is Command.CONFIRM:
            return [Confirmed(table.confirm())]
        if command:
            return [command]
        if not entry:
            return []
        news = table.check(self._meant_by(entry))
        if isinstance(news.event, Draw) and news.event.card:  # What is typed on a shared screen is shown.
            news = table.check(replace(news.event, shown=True))
        if news.accuses:
            self.held = news.event
            return [HeldBack(news)]
        return [Recorded(table.record(news.event))]

    def _meant_by(self, entry: str) -> str | Event:
        word, _, rest = entry.partition(" ")
        if word.lower() == "had":
            return shorthand.late_give(rest, self.table.log)
        if entry.lower().rstrip(".!") == "i did have it":
            return shorthand.late_give("", self.table.log)
        return shorthand.expand(entry, self.table.log, self.table.to_act())
