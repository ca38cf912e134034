"""A dealt game that is kept at a table, which judges each move and writes it to a file."""

from collections.abc import Mapping
from random import Random
from typing import TypeGuard

from referee.errors import LogError
from referee.events import Correct, End, Event, Ruling, SettleUp
from referee.families import family_of
from referee.family.dealer import Announcement
from referee.family.forms import Form
from referee.family.replay import is_unseen
from referee.family.sight import Sight
from referee.live.call_out import call_out_form, ruling_on_call
from referee.live.dealt import DealtGame
from referee.live.table import Table
from referee.model.log import Entry


class DealtTable:
    """Deals, or takes the game up where the table's log stops.

    Some choices write nothing by themselves, such as the card to pass before everyone has picked one. `steps` counts
    those too. If the table fails to record a move, the `game` is ahead of it, and must be taken up anew.
    """

    def __init__(self, table: Table, bots: Mapping[str, str], random: Random, cheating: float = 0.0) -> None:
        self.table, self.game = table, DealtGame(table.log, random, bots, cheating)
        self.dealing = family_of(table.log.game).dealing()
        self.steps = 0
        self._catch_up()

    def play(self, move: Event, player: str) -> None:
        """Make a person's move, whatever it says of how it came out. Raises `LogError` if the rules forbid it."""
        self.game.play(move, player=player)
        self.play_bot()

    def play_bot(self) -> None:
        """Let the bots choose until there is something to write down, or it is a person's turn."""
        while self.game.bot_is_due and not self._unwritten():
            self.game.play_bot()
        self._catch_up()

    def may_announce(self, event: Event) -> TypeGuard[Announcement]:
        """Whether the event moves no card, and changes none that has been seen."""
        return isinstance(event, Ruling | SettleUp | End) or self.game.dealer.strikes_a_ruling(event)

    def announce(self, event: Announcement) -> None:
        self.table.record(event)
        self.game.announce(event)
        self._catch_up()

    def seen_by(self, player: str) -> list[Entry]:
        """The entries that stand, as the player saw each at the time. What a seat sees depends on the position."""
        dealer, sight = self.game.dealer, Sight(self.table.log.game.seats[player])
        noted = (
            move
            for move, event in enumerate(dealer.events, 1)
            if not (isinstance(event, Correct) or is_unseen(dealer.replay.seen(event, sight)))
        )
        own = dict(zip(noted, dealer.seen[sight], strict=True))
        return [entry._replace(event=own.get(entry.move, entry.event)) for entry in self.table.seen]

    def forms(self, player: str) -> list[Form]:
        """The entries that are open to a person."""
        forms = list(self.dealing.forms(self.game.turn_of(player)))
        if suspects := self._open_to_a_call():
            forms.append(call_out_form(suspects, self.table.log.game))
        return forms

    def call_out(self, caller: str, accused: str) -> None:
        if accused not in self._open_to_a_call():
            raise LogError("only a bot can be called out, during a game in which the bots may cheat.")
        self.announce(ruling_on_call(self.table, caller, accused))

    def _open_to_a_call(self) -> list[str]:
        """The players who may be called out."""
        dealer = self.game.dealer
        return list(dealer.bots) if dealer.cheating and not self.game.over else []

    def _unwritten(self) -> list[Event]:
        return self.game.dealer.events[len(self.table.log.events) :]

    def _catch_up(self) -> None:
        """A move and all that follows from it go in one write, so a crash leaves a game that can be taken up."""
        self.steps += 1
        if events := self._unwritten():
            self.table.record(*events)
