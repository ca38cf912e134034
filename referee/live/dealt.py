"""An asking game with dealt cards, kept at a table: people and bots move, and a dealer answers."""

from collections.abc import Mapping
from random import Random
from typing import TypeGuard

from referee.asking.bots import LEVELS
from referee.asking.dealer import Dealer, in_the_open
from referee.english import does, whom
from referee.errors import LogError
from referee.events import Ask, Claim, Correct, End, Event, Ruling
from referee.family.replay import Intent
from referee.live.news import all_but
from referee.live.table import Table
from referee.model.log import Log
from referee.verdict.audit import audit
from referee.verdict.report import Infraction

FALSE_ACCUSATION = "false-accusation"


class DealtGame:
    """Deals, or takes the game up where the table's log stops. Books and draws are made for everyone.

    `bots` has the level of each player who is one. `turn` is whose move it is, or None once the game is over. If the
    table fails to record a move, the dealer is ahead of it, and the game must be taken up anew.
    """

    def __init__(self, table: Table, bots: Mapping[str, str], random: Random, cheating: float = 0.0) -> None:
        self.table = table
        self.turn: str | None = None
        empty = in_the_open(Log(table.log.header))
        seated = {player: LEVELS[level](empty, player, random) for player, level in bots.items()}
        self._dealer, self._seats = Dealer(table.log, random, seated, cheating), table.log.game.seats
        self._go_on()

    @property
    def bot_is_due(self) -> bool:
        return self.turn in self._dealer.bots

    @property
    def stock(self) -> int:
        return len(self._dealer.stock)

    def hand(self, player: str) -> list[str]:
        return self._dealer.deck.in_order(self._dealer.hands[self._seats[player]])

    def asks_open(self, player: str) -> list[Intent]:
        return self._dealer.replay.asks_open(self._seats[player], self.hand(player)) if player == self.turn else []

    def claims_open(self, player: str) -> list[Intent]:
        seat = self._seats[player]
        return self._dealer.replay.claims_open(seat) if seat in self._dealer.claimants() else []

    def open_to_a_call(self) -> list[str]:
        """The players who may be called out."""
        return list(self._dealer.bots) if self._dealer.cheating and self.turn else []

    def play(self, move: Ask | Claim) -> None:
        """Make a person's move, whatever it says of how it came out. Raises `LogError` if the rules forbid it."""
        if isinstance(move, Ask):
            meant: Intent | Claim = Intent(Ask, move.player, move.wanted, move.target)
        else:
            meant = Claim(move.player, move.set, move.holders)
        seat = self._seats[move.player or ""]
        self._dealer.check(seat, meant)
        self._dealer.play(seat, meant)
        self._go_on()

    def play_bot(self) -> None:
        """Make the move that is due, if it is a bot's."""
        if self.turn and self.bot_is_due:
            self._dealer.play_bot(self._seats[self.turn])
            self._go_on()

    def may_announce(self, event: Event) -> TypeGuard[Ruling | Correct | End]:
        """Whether the event moves no card, and changes none that has been seen."""
        return isinstance(event, Ruling | End) or self._dealer.strikes_a_ruling(event)

    def announce(self, event: Ruling | Correct | End) -> None:
        self.table.record(event)
        self._dealer.announce(event)
        self._go_on()

    def call_out(self, caller: str, accused: str) -> None:
        """The accused pays for an offence that the table has not yet proven. If there is none, the caller pays."""
        if accused not in self.open_to_a_call():
            raise LogError("only a bot can be called out, during a game in which the bots may cheat.")
        if found := self._first_uncaught(accused):
            reason = f"{does(caller, 'was')} right to call out {whom(accused)}: {found.accusation.removesuffix('.')}"
            self.announce(Ruling(found.move, accused, "impose", reason, found.kind, found.rank))
        else:
            reason = f"{does(caller, 'was')} wrong to call out {whom(accused)}"
            self.announce(Ruling(len(self.table.log.events), caller, "impose", reason, FALSE_ACCUSATION))

    def _first_uncaught(self, player: str) -> Infraction | None:
        known = self.table.verdict.plain
        ruled = {(ruling.move, ruling.player, ruling.kind, ruling.rank) for ruling in known.rulings}
        hidden = all_but(audit(self.table.log).infractions, known.infractions)
        return next((o for o in hidden if o.player == player and (o.move, player, o.kind, o.rank) not in ruled), None)

    def _go_on(self) -> None:
        dealer, seat = self._dealer, self._dealer.next_seat()
        while seat is not None and self._lays_down_books(seat):
            seat = dealer.next_seat()
        for event in dealer.events[len(self.table.log.events) :]:
            self.table.record(event)
        self.turn = None if seat is None else dealer.players[seat]

    def _lays_down_books(self, seat: int) -> bool:
        """A person's books go down before their turn. A bot sees to its own."""
        return self._dealer.players[seat] not in self._dealer.bots and self._dealer.show_books(seat, all_of_them=True)
