"""Draws: those that the log records, and those that the rules require and it leaves out."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from referee.asking.position import Position
from referee.asking.procedure import extra_draw
from referee.asking.story import Drawing
from referee.asking.turns import Debt
from referee.english import counted
from referee.events import Cards, Draw, Event
from referee.family.sight import EVERYTHING, Sight
from referee.model.log import Log


class Draws(Position):
    """The part of a replay that deals with the stock. `supplied` has the cards of slots that the log lacks."""

    def __init__(self, log: Log, sight: Sight = EVERYTHING, supplied: Mapping[int, Cards] | None = None) -> None:
        super().__init__(log, sight)
        self._supplied = supplied or {}
        for slot in self._supplied.keys() & self.story.seats:
            self.story.see(-1, slot, self._supplied[slot])
        self._omitted: list[int] = []
        self._unshown: tuple[Drawing, str] | None = None
        self._next_ask()

    def copy(self) -> Self:
        twin = super().copy()
        twin._omitted, twin._made_early, twin._excused = (
            list(self._omitted),
            dict(self._made_early),
            dict(self._excused),
        )
        return twin

    def seen(self, event: Event, sight: Sight) -> Event:
        if isinstance(event, Draw) and not (event.shown or sight.sees(self.seats[event.player])):
            return replace(event, card=None)
        return super().seen(event, sight)

    def _next_ask(self) -> None:
        """Forget what matters only between two asks."""
        self._made_early: dict[int, tuple[int, str | None]] = {}
        self._excused: dict[int, Debt] = {}
        self._lucky_if_booked: tuple[int, str] | None = None

    def _on_draw(self, draw: Draw) -> None:
        seat, turns = self.seats[draw.player], self.turns
        if seat in self._excused:
            turns.debts[seat] = self._excused.pop(seat)
        seen = (draw.card,) if draw.card else ()
        late = self.too_late(draw.player, "drew")
        due = not late and (seat in turns.debts or turns.start_refill(seat))
        if not due and seat in self._made_early:  # It was taken as left out, since a book came first.
            slot, wanted = self._made_early.pop(seat)
            self._omitted.pop()
            self.story.show(self.at, seat, seen, whole=False)
        else:
            cards, wanted = turns.debts.pop(seat, Debt(1))
            if cards > 1:
                turns.debts[seat] = Debt(cards - 1)
            if not due and not late:
                self.breach(seat, extra_draw(draw.player))
                turns.also_open_to(seat, turns.left_of(seat))
            slot = self._take_one(seat)
        if seen:
            self.story.see(self.at, slot, seen)
        if wanted and self.rules.has_luck:
            self._judge_luck(draw, slot, wanted)
        self._check_end()

    def _assume(self, seats: Sequence[int]) -> None:
        """Make the draws that these seats owe."""
        for seat in seats:
            cards, wanted = self.turns.debts.pop(seat)
            for _ in range(min(cards, self.turns.stock) if self.ended_at is None else 0):
                self._made_early[seat] = self._take_one(seat), wanted
                self._omitted.append(self.line)
                if wanted and self.rules.has_luck:
                    self.turns.also_open_to(seat)
                self._check_end()

    def _assume_any_due(self, seat: int) -> None:
        if self.ended_at is None and (seat in self.turns.debts or self.turns.start_refill(seat)):
            self._assume([seat])

    def _excuse(self, seat: int) -> None:
        """A miss is put right. If the log has had every draw so far and has none now, none was made."""
        if self.turns.debts.get(seat, Debt(0)).wanted and not self._omitted:
            self._excused[seat] = self.turns.debts.pop(seat)

    def _shown(self, seat: int, card: str) -> None:
        """To show the card asked for on the very next line is to show the draw."""
        if self._unshown and (self._unshown[0].at, self._unshown[0].seat) == (self.at - 1, seat):
            step, wanted = self._unshown
            if self.deck.answers(card, wanted):
                self.story.scripts[self.deck.places[wanted][0]].remove(step)
                self.turns.also_open_to(seat)

    def _booked(self, seat: int, rank: str) -> None:
        if self._lucky_if_booked == (seat, rank):
            self.turns.open_to = (seat,)

    def assumptions(self) -> list[str]:
        if not self._omitted:
            return []
        return [
            f"The log leaves out {counted(len(self._omitted), 'draw')} that the rules require, the first before "
            f"line {self._omitted[0]}. Each is taken as made, and could have been any card."
        ]

    def _take_one(self, seat: int) -> int:
        at = self.at
        if self.turns.stock <= 0:
            self.outcome.refute(at, "The stock is empty by then, so there is no card to draw.")
        self.turns.stock -= 1
        self.turns.sizes[seat] += 1
        slot = self.story.draw(at, seat)
        if slot in self._supplied:
            self.story.see(at, slot, self._supplied[slot])
        return slot

    def _judge_luck(self, draw: Draw, slot: int, wanted: str) -> None:
        seat, (rank, card) = self.seats[draw.player], self.deck.places[wanted]
        if not draw.shown:
            self.story.scripts[rank].append(step := Drawing(self.at, seat, slot, card))
            self._unshown = step, wanted
        elif draw.card and self.deck.answers(draw.card, wanted):
            if self.rules.is_lucky(completes_book=False):
                self.turns.open_to = (seat,)
            elif self.rules.show_books == "optional":
                self.turns.also_open_to(seat)
            else:
                self._lucky_if_booked = seat, self.deck.ranks[rank]
