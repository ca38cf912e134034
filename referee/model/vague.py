"""Asks of which the log does not say just what was asked for. A deck's own names win over these words."""

from referee.model.cards import Deck

ANYTHING = "?"
SOME = "some "


def is_vague(wanted: str, deck: Deck) -> bool:
    return wanted not in deck.places


def rank_asked(wanted: str, deck: Deck) -> str | None:
    """The rank of what was asked for, if the log says."""
    if is_vague(wanted, deck):
        return None if wanted == ANYTHING else wanted.removeprefix(SOME)
    return deck.rank_of(wanted)
