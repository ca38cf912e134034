"""Draws: those that the log records, and those that the rules require and it leaves out."""

from __future__ import annotations

import weakref
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from referee.asking.story import Drawing
from referee.asking.turns import Debt
from referee.english import counted
from referee.events import Cards, Draw

if TYPE_CHECKING:
    from referee.asking.replay import AskingReplay


class Draws:
    """The part of a replay that deals with the stock. `supplied` has the cards of slots that the log lacks."""

    def __init__(self, replay: AskingReplay, supplied: Mapping[int, Cards]) -> None:
        self._replay: AskingReplay = weakref.proxy(replay)  # So that a finished replay is freed at once.
        self._supplied = supplied
        self.rules, self.deck, self.story, self.turns = replay.rules, replay.deck, replay.story, replay.turns
        self._omitted: list[int] = []
        self._unshown: tuple[Drawing, str] | None = None
        self.next_ask()

    def next_ask(self) -> None:
        """Forget what matters only between two asks."""
        self._made_early: dict[int, tuple[int, str | None]] = {}
        self._excused: dict[int, Debt] = {}
        self._lucky_if_booked: tuple[int, str] | None = None

    def record(self, draw: Draw) -> None:
        replay, turns = self._replay, self.turns
        seat = replay.seats[draw.player]
        if seat in self._excused:
            turns.debts[seat] = self._excused.pop(seat)
        seen = (draw.card,) if draw.card and (draw.shown or replay.sight.sees(seat)) else ()
        late = replay.too_late(draw.player, "drew")
        due = not late and (seat in turns.debts or turns.start_refill(seat))
        if not due and seat in self._made_early:  # It was taken as left out, since a book came first.
            slot, wanted = self._made_early.pop(seat)
            self._omitted.pop()
            self.story.show(replay.at, seat, seen, whole=False)
        else:
            cards, wanted = turns.debts.pop(seat, Debt(1))
            if cards > 1:
                turns.debts[seat] = Debt(cards - 1)
            if not due and not late:
                replay.breach(seat, "extra-draw", f"{draw.player} drew a card when no draw was due.")
                turns.also_open_to(seat, turns.left_of(seat))
            slot = self._take_one(seat)
        if seen:
            self.story.see(replay.at, slot, seen)
        if wanted and self.rules.lucky_draw != "none":
            self._judge_luck(draw, slot, wanted)

    def assume(self, seats: Sequence[int]) -> None:
        """Make the draws that these seats owe."""
        replay = self._replay
        for seat in seats:
            cards, wanted = self.turns.debts.pop(seat)
            for _ in range(min(cards, self.turns.stock) if replay.ended_at is None else 0):
                self._made_early[seat] = self._take_one(seat), wanted
                self._omitted.append(replay.line)
                if wanted and self.rules.lucky_draw != "none":
                    self.turns.also_open_to(seat)
                replay.check_end()

    def assume_any_due(self, seat: int) -> None:
        if self._replay.ended_at is None and (seat in self.turns.debts or self.turns.start_refill(seat)):
            self.assume([seat])

    def excuse(self, seat: int) -> None:
        """A miss is put right. If the log has had every draw so far and has none now, none was made."""
        if self.turns.debts.get(seat, Debt(0)).wanted and not self._omitted:
            self._excused[seat] = self.turns.debts.pop(seat)

    def shown(self, seat: int, card: str) -> None:
        """To show the card asked for on the very next line is to show the draw."""
        if self._unshown and (self._unshown[0].at, self._unshown[0].seat) == (self._replay.at - 1, seat):
            step, wanted = self._unshown
            if wanted in (card, self.deck.rank_of(card)):
                self.story.scripts[self.deck.places[wanted][0]].remove(step)
                self.turns.also_open_to(seat)

    def booked(self, seat: int, rank: str) -> None:
        if self._lucky_if_booked == (seat, rank):
            self.turns.open_to = (seat,)

    def notes(self) -> list[str]:
        if not self._omitted:
            return []
        return [
            f"The log leaves out {counted(len(self._omitted), 'draw')} that the rules require, the first before "
            f"line {self._omitted[0]}. Each is taken as made, and could have been any card."
        ]

    def _take_one(self, seat: int) -> int:
        at = self._replay.at
        if self.turns.stock <= 0:
            self._replay.outcome.refute(at, "The stock is empty by then, so there is no card to draw.")
        self.turns.stock -= 1
        self.turns.sizes[seat] += 1
        slot = self.story.draw(at, seat)
        if slot in self._supplied:
            self.story.see(at, slot, self._supplied[slot])
        return slot

    def _judge_luck(self, draw: Draw, slot: int, wanted: str) -> None:
        seat, (rank, card) = self._replay.seats[draw.player], self.deck.places[wanted]
        if not draw.shown:
            self.story.scripts[rank].append(step := Drawing(self._replay.at, seat, slot, card))
            self._unshown = step, wanted
        elif draw.card and wanted in (draw.card, self.deck.rank_of(draw.card)):
            if self.rules.lucky_draw == "any":
                self.turns.open_to = (seat,)
            elif self.rules.show_books == "optional":
                self.turns.also_open_to(seat)
            else:
                self._lucky_if_booked = seat, self.deck.ranks[rank]
