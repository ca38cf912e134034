"""The numbers that people give their own moves, which show where some are missing or out of order."""

import re

from referee.errors import LogError
from referee.events import Event, Gap, Round
from referee.formats.draft import Draft

_BEFORE_A_COUNT = frozenset(
    ("got", "gets", "gave", "gives", "had", "has", "took", "him", "her", "over", "for", "a", "the")
)


class MoveNumbers:
    """A number may come again, as when it counts turns. Moves that have none may have been counted, or not."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._last = 0
        self._unnumbered = 0
        self._may_restart = self._may_skip = False

    @property
    def has_begun(self) -> bool:
        return self._last > 0

    def has_the_next(self, number: int | None, text: str) -> bool:
        """Whether the next move's number may stand in this text, as in `1. Ann asks Ben for 7s: yes 2. Ann…`."""
        if number is None:
            return self.has_begun and text in (f"{self._last + 1}.", f"{self._last + 1})")
        words_before = re.findall(rf"\b(\w+) {number + 1}[.)] \w", text.lower())
        return not _BEFORE_A_COUNT.issuperset(words_before)

    def take(self, number: int | None, line: int) -> None:
        """Take in the next line of play, before its events."""
        if number is None:
            self._unnumbered += 1
            return
        if number < self._last and not (self._may_restart and number <= 1):
            cause = (
                f"this is numbered {number}, and comes after {self._last}. Put the moves in order, or renumber them."
            )
            self._draft.faults.add(LogError(cause), line)
        elif number > self._last + 1 + self._unnumbered and not self._may_skip:
            place = f"comes after {self._last}" if self._last else "is the first"
            self._draft.note(
                f'this is numbered {number}, and {place}. If moves are missing, put "..." before it.', line
            )
        self._last, self._unnumbered = number, 0
        self._may_restart = self._may_skip = False

    def follow(self, event: Event) -> None:
        """A gap explains numbers that skip, and a new deal a new count."""
        if isinstance(event, Gap):
            self._may_skip = True
        elif isinstance(event, Round):
            self.allow_restart()

    def allow_restart(self) -> None:
        self._may_restart = True
