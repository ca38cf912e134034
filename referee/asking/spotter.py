"""Spotting the books that are certain. A table looks after every hit, so it counts where it can, which is quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.asking.moves import certain_books
from referee.asking.replay import AskingReplay

if TYPE_CHECKING:
    from referee.asking.odds.tracker import Tracker


class BookSpotter:
    """Follows one game."""

    def __init__(self) -> None:
        self._tracker: Tracker | None = None

    def __call__(self, replay: AskingReplay, offences: int) -> list[tuple[int, str]]:
        """The seats and ranks of those that would still count. No world may have fewer than so many `offences`."""
        if replay.game.validators_in_force:  # A tracker does not count offences against those.
            offences = 0
        return [(seat, rank) for seat, rank in self._certain_books(replay, offences) if replay.may_book(seat)]

    def _certain_books(self, replay: AskingReplay, offences: int) -> list[tuple[int, str]]:
        from referee.asking.odds.tracker import Tracker

        if replay.rules.teams or replay.rules.book_size or not replay.story.is_plain:
            return certain_books(replay)
        self._tracker = tracker = self._tracker or Tracker(replay)
        tracker.follow(replay)
        if not tracker.has_world(offences):
            return certain_books(replay)
        return [
            (seat, rank)
            for seat in replay.story.seats
            for rank, cards in replay.deck.sets.items()
            if all(tracker.chance(seat, card) == 1 for card in cards)
        ]
