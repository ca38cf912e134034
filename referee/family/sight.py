"""Whose private cards a replay may look at."""

from typing import NamedTuple

from msgspec.structs import replace

from referee.events import Barter, Buy, Deal, Draw, Event, Hand, PassCards


class Sight(NamedTuple):
    """One seat's private cards, nobody's, or all that the log records."""

    seat: int | None = None
    everything: bool = False

    def sees(self, seat: int) -> bool:
        return self.everything or seat == self.seat


EVERYTHING = Sight(everything=True)
PUBLIC = Sight()


def as_seen_by(event: Event, player: str | None) -> Event | None:
    """The event without what this player, or for None the table, did not see; None if that is all of it.

    A barter's other party is not told apart here, so use this for the player who made it, or the table.
    """
    match event:
        case Deal() | Hand() if event.player != player:
            return None
        case Draw(shown=False) if event.player != player:
            return replace(event, card=None)
        case Buy() | Barter() if event.player != player:
            return replace(event, give=None, take=None)
        case PassCards():
            return replace(event, cards={giver: card for giver, card in event.cards.items() if giver == player})
    return event
