"""What the replays of all families share: the fold, and the events that every game has."""

import copy
import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from referee.engine.conditions import Term
from referee.engine.worlds import Offence
from referee.english import counted, listed, whom, whose
from referee.events import Cards, Correct, Deal, End, Event, Hand, Judgement, Result
from referee.family.offers import OpenMove
from referee.family.outcome import Ending, Scoresheet
from referee.family.procedure import Breach, played_after_end
from referee.family.reasons import Reason, Technique, citing
from referee.family.sight import Sight
from referee.how_to import HowTo
from referee.model.log import Entry, Log
from referee.model.narration import UNSEEN, tell


class Replay(ABC):
    """A position, and the fold over a log's entries that leads to it.

    It takes in only what its `sight` sees, so nothing that is built on it can give another hand away.
    An event named `pass-cards` is handled by the method `_on_pass_cards`.
    """

    _handlers: ClassVar[dict[type, str]] = {
        kind: "_on_" + kind.__struct_config__.tag.replace("-", "_") for kind in Event.__args__
    }

    def __init__(self, log: Log, sight: Sight) -> None:
        self.game, self.sight = log.game, sight
        self.deck = log.game.deck
        self.players = log.players
        self.numbering, self._source = log.numbering, log.source
        self.seats = log.game.seats
        self.dealer = self.seats[log.dealer]
        self.entries: list[Entry] = []
        """The entries so far, as the sight saw them."""
        self.at = -1
        """The index of the entry in hand."""
        self.outcome = Scoresheet(books=[[] for _ in log.players])
        self.ended_at: int | None = None
        self.perhaps_over: Term = False
        """Where the log leaves it open whether play has ended, the condition that it has."""
        self._announced: tuple[tuple[Result, int], ...] = ()

    def copy(self) -> Self:
        """The same position, to look ahead from without changing this one."""
        twin = copy.copy(self)
        twin.entries, twin.outcome = list(self.entries), self.outcome.copy()
        return twin

    def seen(self, event: Event, sight: Sight) -> Event:
        """What a sight would see of the event, if it came next. A hand that it does not see is `UNSEEN`."""
        if isinstance(event, Deal | Hand) and not sight.sees(self.seats[event.player]):
            return replace(event, cards=UNSEEN)
        if isinstance(event, Correct):
            return replace(event, to=tuple(self.seen(inner, sight) for inner in event.to))
        return event

    @abstractmethod
    def lawful_moves(self) -> list[OpenMove]:
        """The moves that add no offence by the mover, as far as the sight can tell."""

    @abstractmethod
    def to_act(self) -> list[int]:
        """The seats whose turn it may be."""

    @abstractmethod
    def leaders(self, seats: Sequence[int]) -> list[int]:
        """Those of the seats who stand best, for a game that ends early."""

    def cards_held(self, seat: int) -> int | None:
        """How many cards the log gives a seat now, if it says."""
        return None

    def seats_in_play(self, at: int) -> Sequence[int]:
        """Who was still in the game at an event."""
        return range(len(self.players))

    def opponents_of(self, seat: int) -> list[int]:
        return [other for other in range(len(self.players)) if other != seat]

    def names(self, seats: Iterable[int]) -> list[str]:
        return [self.players[seat] for seat in seats]

    # The fold

    def apply(self, entry: Entry) -> None:
        event = self.pass_over(entry)
        if self.sight.everything or not is_unseen(event):
            getattr(self, self._handlers[type(event)])(event)

    def apply_all(self, entries: Iterable[Entry]) -> Self:
        for entry in entries:
            self.apply(entry)
        return self

    def pass_over(self, entry: Entry) -> Event:
        """Count the entry and do nothing about it. Returns what the sight saw."""
        if not self.sight.everything:
            entry = Entry(self.seen(entry.event, self.sight), entry.move, entry.line)
        self.entries.append(entry)
        self.at += 1
        return entry[0]

    def next_entry(self, event: Event) -> Entry:
        """The event, numbered as if it came next."""
        _, move, line = self.entries[-1] if self.entries else (None, 0, 1)
        return Entry(event, move + 1, line + 1)

    @property
    def line(self) -> int:
        return self.entries[-1].line if self.entries else 1

    @property
    def lines(self) -> list[int]:
        return [entry.line for entry in self.entries]

    def where(self, at: int) -> str:
        """`at line 5 of friday.txt`, for an error. An index past the entries is that of a move which is on offer."""
        if at > self.at:
            return "on a move that could come next"
        of_file = f" of {os.path.basename(self._source)}" if self._source else ""
        return f"at {self.numbering.name(self.entries[at].line)}{of_file}"

    def cite(self, at: int) -> Reason:
        """An earlier event, as a step of an argument."""
        event, _, line = self.entries[at]
        return citing(self.numbering, line, f"{tell(event, self.deck)}.", Technique.RECORD)

    # The outcome

    def conclude(self) -> Scoresheet:
        """The outcome so far, with notes on what was assumed and on what the log wrongly announced."""
        outcome = self.standing().copy()
        outcome.notes += self.assumptions()
        for result, line in self._announced:
            if mismatches := list(self._mismatches(result, line, outcome)):
                outcome.leave_uncounted(f"{self.numbering.label(line)}:", self.why_not_counted())
                outcome.notes += mismatches
        return outcome

    def standing(self) -> Scoresheet:
        """The outcome if the log ends here."""
        return self.outcome

    def assumptions(self) -> list[str]:
        """Notes on what the replay as a whole had to take for granted."""
        return []

    def why_not_counted(self) -> str:
        """Why a `result` that the replay does not bear out has no effect, and what to write."""
        return HowTo.COUNT_A_RESULT

    def breach(self, seat: int, breach: Breach | None, rank: str | None = None) -> None:
        if breach:
            self.outcome.breaches[Offence(self.at, seat, breach.kind, rank)] = breach.accusation

    def note(self, sentence: str) -> None:
        self.outcome.notes.append(f"{self.numbering.label(self.line)}: {sentence}")

    def too_late(self, player: str, deed: str, rank: str | None = None) -> bool:
        """If play is over, record that the player went on."""
        if self.ended_at is None and self.perhaps_over is False:
            return False
        ended = None if self.ended_at is None else self.numbering.name(self.entries[self.ended_at].line)
        self.breach(self.seats[player], played_after_end(player, deed, ended, self.perhaps_over), rank)
        return ended is not None

    def check_cards(self, cards: Cards, whose: str = "", size: int | None = None) -> None:
        """Refute a list that names a card twice, or a whole hand of the wrong size."""
        if len(set(cards)) < len(cards):
            for card, times in Counter(cards).items():
                if times > 1 and not self.deck.is_rank(card):
                    self.outcome.refute(self.at, f"It names {self.deck.show(card)} twice, and the deck has one.")
        if size is not None and len(cards) != size:
            self.outcome.refute(self.at, f"{whose} {counted(size, 'card')}, and the line lists {len(cards)}.")

    def _on_ruling(self, event: Judgement) -> None:  # noqa: B027
        """A ruling, a confirmation or a debt that is paid moves chips, not cards."""

    _on_confirm = _on_settle_up = _on_ruling

    def _on_result(self, event: Result) -> None:
        self._announced += ((event, self.line),)

    def _on_end(self, event: End) -> None:
        if self.outcome.finished:
            if event.forfeit:
                self.note(f"the game was already over, so {whose(event.forfeit)} forfeit changes nothing.")
            return
        self.outcome.ending, self.ended_at = Ending.FORFEIT if event.forfeit else Ending.STOPPED, self.at
        if event.forfeit:
            self.outcome.winners = self.leaders(self.opponents_of(self.seats[event.forfeit]))

    def _mismatches(self, result: Result, line: int, outcome: Scoresheet) -> Iterable[str]:
        winners, label = self.names(outcome.winners), self.numbering.label(line)
        if result.winners is not None and set(result.winners) != set(winners):
            announced, replayed = (listed(map(whom, names)) or "nobody" for names in (result.winners, winners))
            found = f"makes it {replayed}" if outcome.finished else "is not finished"
            yield f"{label} announces {announced} as the winner, but the replay {found}."
        for player, count in (result.books or {}).items():
            if count != (made := len(outcome.books[self.seats[player]])):
                yield f"{label} announces {counted(count, 'book')} for {whom(player)}, but the replay finds {made}."


def is_unseen(event: Event) -> bool:
    """Whether the sight saw nothing of the event."""
    return isinstance(event, Deal | Hand) and event.cards == UNSEEN
