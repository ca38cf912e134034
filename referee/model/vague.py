"""Asks of which the log does not say just what was asked for. A deck's own names win over these words."""

import re

from referee.errors import LogError
from referee.model.card_names import card_key
from referee.model.cards import Deck
from referee.user_text import folded, quoted

ANYTHING = "?"
SOME = "some "

_ANYTHING = re.compile(r"\?+|(?:some|any)thing|(?:an? |some )?unknown(?: card| rank)?|(?:a|some) (?:card|rank)")
_SOME = re.compile(r"(?:some|one of the) (.+)")


def vague_in(text: str, deck: Deck, *, by_rank: bool) -> str | None:
    """What is wanted, in standard spelling, if the text is vague: `something`, `some ace`, `some high spade`."""
    words = folded(text).strip("\"'")
    if deck.names.find(text):
        return None
    if _ANYTHING.fullmatch(words):
        wanted = ANYTHING
    elif some := _SOME.fullmatch(words):
        rank = _rank_in(some[1], deck)
        if by_rank:
            return rank
        wanted = SOME + rank
    else:
        return None
    if own := deck.names.find(wanted):
        raise LogError(f"{quoted(text)} cannot be told from this deck's {quoted(own)}. Name the card, or write a gap.")
    return wanted


def _rank_in(words: str, deck: Deck) -> str:
    singulars = {card_key(deck.one(rank)): rank for rank in deck.ranks}
    if rank := deck.names.find_rank(words) or singulars.get(card_key(words)):
        return rank
    rank = deck.rank_of(deck.names.lookup(words))
    raise LogError(f'{quoted(words)} is one card. Leave out "some", or write "some {deck.one(rank)}".')


def is_vague(wanted: str, deck: Deck) -> bool:
    return wanted not in deck.places


def rank_asked(wanted: str, deck: Deck) -> str | None:
    """The rank of what was asked for, if the log says."""
    if is_vague(wanted, deck):
        return None if wanted == ANYTHING else wanted.removeprefix(SOME)
    return deck.rank_of(wanted)
