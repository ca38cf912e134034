"""What the replays of all families share: the fold, and the events that every game has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from msgspec.structs import replace

from referee.english import counted, listed
from referee.events import Cards, End, Event, Result, Ruling
from referee.family.outcome import Offence, Outcome, Payment
from referee.model.log import Entry, Log


class Replay(ABC):
    """A fold over a log's entries that tracks what is public.

    An event named `pass-cards` is handled by the method `_on_pass_cards`.
    """

    _handlers: ClassVar[dict[type, str]] = {
        kind: "_on_" + kind.__struct_config__.tag.replace("-", "_") for kind in Event.__args__
    }

    def __init__(self, log: Log) -> None:
        self.game = log.game
        self.deck = log.game.deck
        self.players = log.players
        self.seats = log.game.seats
        self.dealer = self.seats[log.dealer]
        self.entries: list[Entry] = []
        self.at = -1
        """The index of the entry in hand."""
        self.outcome = Outcome(books=[[] for _ in log.players])
        self.ended_at: int | None = None
        self._announced: list[tuple[Result, int]] = []

    def apply(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.at += 1
        getattr(self, self._handlers[type(entry[0])])(entry[0])

    def pass_over(self, entry: Entry) -> None:
        """Count the entry, and do nothing about it."""
        self.entries.append(entry)
        self.at += 1

    def apply_all(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.apply(entry)

    @property
    def line(self) -> int:
        return self.entries[-1].line

    @abstractmethod
    def to_act(self) -> list[int]:
        """The seats whose turn it may be."""

    @abstractmethod
    def leaders(self, seats: Sequence[int]) -> list[int]:
        """Those of the seats who stand best, for a game that ends early."""

    def seats_in_play(self, at: int) -> Sequence[int]:
        """Who was still in the game at an event."""
        return range(len(self.players))

    def conclude(self) -> Outcome:
        """The outcome so far, with notes on what was assumed and on what the log wrongly announced."""
        outcome, notes = self.standing(), self.assumptions()
        notes += [note for result, line in self._announced for note in self._mismatches(result, line, outcome)]
        return replace(outcome, notes=outcome.notes + notes) if notes else outcome

    def standing(self) -> Outcome:
        """The outcome if the log ends here."""
        return self.outcome

    def assumptions(self) -> list[str]:
        """Notes on what the replay as a whole had to take for granted."""
        return []

    def breach(self, seat: int, kind: str, explanation: str | None, rank: str | None = None) -> None:
        if explanation:
            self.outcome.breaches[Offence(self.at, seat, kind, rank)] = explanation

    def note(self, sentence: str) -> None:
        self.outcome.notes.append(f"Line {self.line}: {sentence}")

    def too_late(self, player: str, deed: str, rank: str | None = None) -> bool:
        """If play is over, record that the player went on."""
        if self.ended_at is None:
            return False
        explanation = f"{player} {deed} after play had ended at line {self.entries[self.ended_at].line}."
        self.breach(self.seats[player], "played-after-end", explanation, rank)
        return True

    def collect(self, seat: int, chips: int, reason: str, line: int) -> list[Payment]:
        """The payments by which one player collects from every other."""
        payee = self.players[seat]
        return [Payment(payer, payee, chips, reason, line) for payer in self.players if payer != payee and chips]

    def check_cards(self, cards: Cards, whose: str = "", size: int | None = None) -> None:
        """Refute a list that names a card twice, or a whole hand of the wrong size."""
        if len(set(cards)) < len(cards):
            for card in cards:
                if cards.count(card) > 1 and not self.deck.is_rank(card):
                    self.outcome.refute(self.at, f"It names {self.deck.show(card)} twice, and the deck has one.")
        if size is not None and len(cards) != size:
            self.outcome.refute(self.at, f"{whose} {counted(size, 'card')}, and the line lists {len(cards)}.")

    def _on_ruling(self, event: Ruling) -> None:  # noqa: B027
        """A ruling moves chips, not cards."""

    def _on_result(self, event: Result) -> None:
        self._announced.append((event, self.line))

    def _on_end(self, event: End) -> None:
        if self.outcome.finished:
            if event.forfeit:
                self.note(f"the game was already over, so {event.forfeit}'s forfeit changes nothing.")
            return
        self.outcome.finished, self.ended_at = True, self.at
        if event.forfeit:
            self.outcome.winners = self.leaders(self.opponents_of(self.seats[event.forfeit]))

    def opponents_of(self, seat: int) -> list[int]:
        return [other for other in range(len(self.players)) if other != seat]

    def _mismatches(self, result: Result, line: int, outcome: Outcome) -> Iterable[str]:
        winners = [self.players[seat] for seat in outcome.winners]
        if result.winners is not None and set(result.winners) != set(winners):
            found = f"makes it {listed(winners) or 'nobody'}" if outcome.finished else "is not finished"
            yield f"Line {line} announces {listed(result.winners) or 'nobody'} as the winner, but the replay {found}."
        for player, count in (result.books or {}).items():
            if count != (made := len(outcome.books[self.seats[player]])):
                yield f"Line {line} announces {counted(count, 'book')} for {player}, but the replay finds {made}."
