"""The replay of an exchange game that has a stock and a discard pile in place of a spare hand.

The top of the pile is the place `SPARE`, and the cards under it are the `DISCARDS`. A turn has two halves: a card
comes, and a card goes. A half that the log leaves out could have been any card, and is never an offence.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.english import capitalised
from referee.events import Discard, Draw, Event, Hand, Knock, Pass, Reveal, Spare, Take
from referee.family.sight import Sight
from referee.matches.exchange import ExchangeMove, ExchangeReplay
from referee.matches.offences import dug_out, thrown_back
from referee.matches.own_rules import MovesSoFar
from referee.matches.scene import DISCARDS, SPARE, UNDER_THE_STOCK, Passage

_IN_PASSING = UNDER_THE_STOCK
"""A drawn card goes through a place of its own, so that a name for it is no name for a card in the hand."""


class PileReplay(ExchangeReplay):
    _left_out: tuple[tuple[str, int], ...] = ()
    """Each half of a turn that the log does not have, with the line that it came before."""

    def start_deal(self) -> None:
        super().start_deal()
        self.discarding: int | None = None
        """The seat that has a card too many."""
        self._just_taken: str | None = None

    def assumptions(self) -> list[str]:
        notes = super().assumptions()
        for half in dict.fromkeys(half for half, _ in self._left_out):
            lines = capitalised(self.numbering.some_names(line for other, line in self._left_out if other == half))
            notes.append(f"{lines}: the log leaves out {half} before this. It could have been any card.")
        return notes

    def seen(self, event: Event, sight: Sight) -> Event:
        if isinstance(event, Draw) and not (event.shown or sight.sees(self.seats[event.player])):
            return replace(event, card=None)
        return super().seen(event, sight)

    def to_act(self) -> list[int]:
        return super().to_act() if self.discarding is None else [self.discarding]

    def moves_of(self, seat: int) -> list[ExchangeMove]:
        player = self.players[seat]
        if self.discarding is not None:
            cards = dict.fromkeys(self._as_named(seat) if seat == self.discarding else ())
            return [Discard(player, card) for card in cards if card != self._just_taken]
        starts: Sequence[ExchangeMove] = Draw(player), Take(player, *self._as_named(SPARE)), Pass(player), Knock(player)
        return [move for move in starts if not any(self._breaches(move))]

    # A card comes

    def _take_turn(self, move: ExchangeMove) -> bool:
        self._finish_turn()
        return super()._take_turn(move)

    def _on_draw(self, draw: Draw) -> None:
        seat, scene = self.seats[draw.player], self.scene
        self._begin_turn(draw)
        if not scene.stock:
            self.outcome.refute(self.at, "The stock is empty by then, so there is no card to draw.")
            return
        self.check_cards((draw.card,) if draw.card else ())
        scene.fill(self.at, _IN_PASSING, 1)
        scene.exchange(self.at, Passage.of_one(_IN_PASSING, seat, draw.card))

    def _on_take(self, take: Take) -> None:
        seat, is_buried = self.seats[take.player], take.card in self.scene.known(DISCARDS)
        self._begin_turn(take)
        self.check_cards((take.card,))
        self.breach(seat, dug_out(take, self.deck, is_buried=is_buried))
        self.scene.exchange(self.at, Passage(DISCARDS if is_buried else SPARE, seat, (take.card,)))
        self._just_taken = take.card

    def _begin_turn(self, move: Draw | Take) -> None:
        self._take_turn(move)
        self.discarding, self._just_taken = self.seats[move.player], None
        self._shown -= {self.discarding}

    # A card goes

    def _on_discard(self, discard: Discard) -> None:
        seat = self.seats[discard.player]
        if self.discarding != seat:
            self._on_draw(Draw(discard.player))
            self._leave_out("a draw from the stock")
        self.check_cards((discard.card,))
        self.breach(seat, thrown_back(discard, self.deck, taken=self._just_taken))
        self._put_down(seat, discard.card)

    def _finish_turn(self) -> None:
        if self.discarding is not None:
            self._leave_out("a discard")
            self._put_down(self.discarding, None)

    def _leave_out(self, half: str) -> None:
        self._left_out += ((half, self.line),)
        self._so_far = MovesSoFar(is_whole=False)

    def _put_down(self, seat: int, card: str | None) -> None:
        scene, self.discarding = self.scene, None
        if scene.places[SPARE]:
            scene.exchange(self.at, Passage(SPARE, DISCARDS, hidden=len(scene.places[SPARE])))
        scene.exchange(self.at, Passage.of_one(seat, SPARE, card))
        if self.ended_at is None:
            self._end_turn(self.players[seat], exchanged=True)
        if not scene.stock:
            self.end_play()

    def end_play(self) -> None:
        self._finish_turn()
        super().end_play()

    def _end_turn(self, player: str, *, passed: bool = False, exchanged: bool = False) -> None:
        self._finish_turn()
        super()._end_turn(player, passed=passed, exchanged=exchanged)

    # What is seen

    def _on_hand(self, event: Hand | Reveal) -> None:
        is_whole = isinstance(event, Hand) or not event.partial
        if self.seats[event.player] == self.discarding and is_whole and len(event.cards) == self.rules.hand_size:
            self._finish_turn()
        super()._on_hand(event)

    def _on_spare(self, spare: Spare) -> None:
        """The line says what is on top of the pile."""
        if not set(spare.cards) <= set(self.scene.known(SPARE)):
            self._finish_turn()
        self.check_cards(spare.cards, "The top of the pile is", self.rules.spare_size)
        self.scene.show(self.at, SPARE, spare.cards)
