"""A deck, as `components/cards.js` draws it."""

from typing import Any

from referee.model.cards import Deck
from referee.model.suits import SUIT_NAMES


def deck_data(deck: Deck) -> dict[str, Any]:
    """`sets` has each rank with its cards, in order. `cards` has how to show each card, and each bare rank."""
    names = [name for rank, cards in deck.sets.items() for name in (*cards, rank)]
    return {
        "sets": [{"rank": rank, "cards": cards} for rank, cards in deck.sets.items()],
        "cards": {name: _card(name, deck) | {"order": order} for order, name in enumerate(names)},
    }


def _card(name: str, deck: Deck) -> dict[str, Any]:
    """The `face` is printed on it with `under` below, `shown` is its name in a sentence, and `spoken` is read out."""
    rank, shown = deck.rank_of(name), deck.show(name)
    card: dict[str, Any] = {"rank": rank, "face": name, "shown": shown, "spoken": shown}
    if name == rank:
        return card | {"many": deck.many(rank)}
    if shown == name:  # It has no suit sign, as in a deck of authors.
        return card if deck.suited or rank in name else card | {"under": rank}
    value, suit = name[:-1], name[-1]
    return card | {"face": shown, "spoken": f"{value} of {SUIT_NAMES[suit]}", "red": suit in "HD"}
