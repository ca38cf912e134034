"""A dealt game that is kept at a table, which judges each move and writes it to a file."""

from collections.abc import Mapping
from random import Random
from typing import TypeGuard

from referee.english import does, whom
from referee.errors import LogError
from referee.events import End, Event, Ruling, SettleUp
from referee.families import family_of
from referee.family.dealer import Announcement
from referee.family.forms import Form, named
from referee.live.dealt import DealtGame
from referee.live.news import all_but
from referee.live.table import Table
from referee.verdict.audit import audit
from referee.verdict.report import Infraction

FALSE_ACCUSATION = "false-accusation"
CALL_OUT = "call-out"
"""It stands where an entry names its event. It is none, since the referee answers it with a ruling."""


class DealtTable:
    """Deals, or takes the game up where the table's log stops.

    If the table fails to record a move, the `game` is ahead of it, and must be taken up anew.
    """

    def __init__(self, table: Table, bots: Mapping[str, str], random: Random, cheating: float = 0.0) -> None:
        self.table, self.game = table, DealtGame(table.log, random, bots, cheating)
        self._catch_up()

    def play(self, move: Event) -> None:
        """Make a person's move, whatever it says of how it came out. Raises `LogError` if the rules forbid it."""
        self.game.play(move)
        self._catch_up()

    def play_bot(self) -> None:
        """Make the move that is due, if it is a bot's."""
        if self.game.bot_is_due:
            self.game.play_bot()
            self._catch_up()

    def may_announce(self, event: Event) -> TypeGuard[Announcement]:
        """Whether the event moves no card, and changes none that has been seen."""
        return isinstance(event, Ruling | SettleUp | End) or self.game.dealer.strikes_a_ruling(event)

    def announce(self, event: Announcement) -> None:
        self.table.record(event)
        self.game.announce(event)
        self._catch_up()

    def forms(self, player: str) -> list[Form]:
        """The entries that are open to a person."""
        forms_of = family_of(self.table.log.game).dealing().forms
        forms = list(forms_of(self.game.turn_of(player))) if forms_of else []
        if suspects := self._open_to_a_call():
            who = named("Who? If you are wrong, you pay.", "against", suspects)
            forms.append(Form("Call out a cheat", {"event": CALL_OUT}, [who], "beside"))
        return forms

    def _open_to_a_call(self) -> list[str]:
        """The players who may be called out."""
        dealer = self.game.dealer
        return list(dealer.bots) if dealer.cheating and not self.game.over else []

    def call_out(self, caller: str, accused: str) -> None:
        """The accused pays for an offence that the table has not yet proven. If there is none, the caller pays."""
        if accused not in self._open_to_a_call():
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
        log = self.table.log
        hidden = all_but(audit(log, validators=log.game.validators).infractions, known.infractions)
        return next((o for o in hidden if o.player == player and (o.move, player, o.kind, o.rank) not in ruled), None)

    def _catch_up(self) -> None:
        for event in self.game.dealer.events[len(self.table.log.events) :]:
            self.table.record(event)
