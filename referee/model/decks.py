"""The decks that have a name, and decks made from a header's description."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from referee import limits
from referee.english import plural
from referee.errors import LogError
from referee.model.card_names import card_key
from referee.model.cards import STANDARD, Deck
from referee.model.suits import RANK_NAMES, RANKS, SUIT_NAMES, SUITS
from referee.user_text import folded, has_controls, hint, quoted

_WORKS = {
    "Alcott": ["Little Women", "Little Men", "Eight Cousins", "An Old-Fashioned Girl"],
    "Cooper": ["The Last of the Mohicans", "The Deerslayer", "The Pathfinder", "The Spy"],
    "Dickens": ["Oliver Twist", "David Copperfield", "A Christmas Carol", "The Pickwick Papers"],
    "Hawthorne": ["The Scarlet Letter", "The House of the Seven Gables", "Twice-Told Tales", "The Marble Faun"],
    "Irving": ["Rip Van Winkle", "The Legend of Sleepy Hollow", "Tales of the Alhambra", "Bracebridge Hall"],
    "Longfellow": ["The Song of Hiawatha", "Evangeline", "The Village Blacksmith", "Paul Revere's Ride"],
    "Poe": ["The Raven", "The Gold-Bug", "Annabel Lee", "The Tell-Tale Heart"],
    "Scott": ["Ivanhoe", "Rob Roy", "Kenilworth", "The Lady of the Lake"],
    "Shakespeare": ["Hamlet", "Macbeth", "Romeo and Juliet", "The Tempest"],
    "Stevenson": ["Treasure Island", "Kidnapped", "The Black Arrow", "Dr Jekyll and Mr Hyde"],
    "Tennyson": ["The Lady of Shalott", "Idylls of the King", "Crossing the Bar", "Ulysses"],
    "Thackeray": ["Vanity Fair", "Pendennis", "Henry Esmond", "Barry Lyndon"],
    "Twain": ["Tom Sawyer", "Huckleberry Finn", "The Prince and the Pauper", "Roughing It"],
}
_TRADES = {
    "Block": "Barber", "Bones": "Butcher", "Bun": "Baker", "Bung": "Brewer", "Chip": "Carpenter", "Dip": "Dyer",
    "Dose": "Doctor", "Grits": "Grocer", "Pots": "Painter", "Soot": "Sweep", "Tape": "Tailor",
}  # fmt: skip
_RELATIONS = {"Mr": "", "Mrs": "'s wife", "Master": "'s son", "Miss": "'s daughter"}
_EIGHTS = {"eights": ["8C", "8D", "8H", "8S", "red joker", "black joker"]}


def _half_suits(low: str, high: str) -> dict[str, list[str]]:
    return {
        f"{half} {SUIT_NAMES[suit]}": [rank + suit for rank in ranks.split()]
        for suit in reversed(SUITS)
        for half, ranks in (("low", low), ("high", high))
    }


def _colour_pairs() -> Deck:
    sets: dict[str, list[str]] = {}
    other_names: dict[str, str] = {}
    for rank in RANKS:
        for colour, suits in (("black", "SC"), ("red", "HD")):
            name, word = f"{colour} {rank}", RANK_NAMES[rank]
            sets[name] = [rank + suit for suit in suits]
            other_names |= dict.fromkeys((f"{colour} {word}", f"{colour} {plural(word)}"), name)
    return Deck(sets, suited=True, other_names=other_names)


def _happy_families() -> Deck:
    other_names: dict[str, str] = {}
    for family, trade in _TRADES.items():
        other_names |= dict.fromkeys((trade, f"{trade}s", f"{family} the {trade}"), family)
        for title, relation in _RELATIONS.items():
            card = f"{title} {family}"
            other_names |= dict.fromkeys((f"{card} the {trade}", f"{card} the {trade}{relation}"), card)
    sets = {family: [f"{title} {family}" for title in _RELATIONS] for family in _TRADES}
    return Deck(sets, suited=False, other_names=other_names)


_HALF_SUITS = _half_suits("2 3 4 5 6 7", "9 10 J Q K A")
_NAMED: dict[str, Callable[[], Deck]] = {
    "standard": lambda: Deck.of_ranks(RANKS),
    "piquet": lambda: Deck.of_ranks(RANKS[:8]),
    "colour-pairs": _colour_pairs,
    "literary": lambda: Deck(_WORKS, suited=False),
    "happy-families": _happy_families,
    "quartets": lambda: Deck({str(n): [f"{n}{letter}" for letter in "ABCD"] for n in range(1, 9)}, suited=False),
    "quartets-lettered": lambda: Deck({name: [f"{name}{n}" for n in range(1, 5)] for name in "ABCDEFGH"}, suited=False),
    "half-suits": lambda: Deck(_HALF_SUITS, suited=True),
    "half-suits-54": lambda: Deck(_HALF_SUITS | _EIGHTS, suited=True),
    "sevens-out": lambda: Deck(_half_suits("A 2 3 4 5 6", "8 9 10 J Q K"), suited=True),
    "twos-out": lambda: Deck(_half_suits("3 4 5 6 7 8", "9 10 J Q K A"), suited=True),
}
DECK_NAMES = tuple(_NAMED)


def deck_from(description: str | Mapping[str, Any]) -> Deck:
    """The deck that a header's `deck` names or describes."""
    deck = _named(folded(description)) if isinstance(description, str) else _described(description)
    deck.others = _decks_with
    return deck


def _described(description: Mapping[str, Any]) -> Deck:
    match dict(description):
        case {"ranks": [*ranks], **others} if not others:
            ranks = _names([str(rank) if type(rank) is int else rank for rank in ranks])
            ranks = [STANDARD.names.find_rank(rank) or rank for rank in ranks]
            _check_sets([(rank, [rank + suit for suit in SUITS]) for rank in ranks])
            return Deck.of_ranks(ranks)
        case {"sets": {**given}, **others} if not others:
            sets = {name: _names(given[name]) for name in _names(list(given))}
            _check_sets(list(sets.items()))
            return Deck(sets, suited=all(card in STANDARD.cards for cards in sets.values() for card in cards))
    raise LogError('a deck is a name, {"ranks": ["A", "K"]} or {"sets": {"Twain": ["Tom Sawyer", ...]}}.')


@cache
def _named(name: str) -> Deck:
    if name.endswith(".toml"):
        raise LogError(f"the deck {quoted(name)} is a file, and only a log that is in a file can name one.")
    if name == "color-pairs":
        return _named("colour-pairs")
    if name not in _NAMED:
        raise LogError(f"there is no deck called {quoted(name)}. {hint(name, _NAMED)}")
    return _NAMED[name]()


def _decks_with(deck: Deck, card: str) -> list[str]:
    """The built-in decks that have the card; if any of them has sets as large as this deck's, only those."""
    found = {name: _named(name) for name in DECK_NAMES if len(card) > 1 and _has_name(_named(name), card)}
    return [name for name, other in found.items() if max(other.set_sizes) == max(deck.set_sizes)] or list(found)


def _has_name(deck: Deck, text: str) -> bool:
    """A reader that does not know `red 7` stops at `red`."""
    return bool(deck.names.find(text)) or any(rank.startswith(f"{folded(text)} ") for rank in deck.ranks)


def check_name(name: str, what: str) -> None:
    """Refuse a name that could not be typed, printed or told from others."""
    if has_controls(name):
        raise LogError(f"the {what} {quoted(name)} has a control character in it. Remove it.")
    if not name.strip():
        raise LogError(f"a {what} is empty. Fill it in or remove it.")
    if len(name) > limits.NAME_LENGTH:
        raise LogError(f"the {what} {quoted(name)} is over the limit of {limits.NAME_LENGTH} characters.")


def _names(values: object) -> list[str]:
    if not isinstance(values, list | tuple) or not all(isinstance(value, str) for value in values):
        raise LogError(f"the deck has {quoted(values)} where a list of names in quotes belongs.")
    for name in values:
        check_name(name, "name in the deck")
    return list(values)


def _check_sets(sets: list[tuple[str, list[str]]]) -> None:
    size = sum(len(cards) for _, cards in sets)
    if not 0 < size <= limits.DECK_SIZE:
        raise LogError(f"the deck has {size} cards. It needs at least one set, and the limit is {limits.DECK_SIZE}.")
    seen: set[str] = set()
    for rank, cards in sets:
        if not 1 <= len(cards) <= limits.SET_SIZE:
            raise LogError(f"the set {quoted(rank)} has {len(cards)} cards; a set has 1 to {limits.SET_SIZE}.")
        for name in (rank, *cards):
            if card_key(name) in seen:
                raise LogError(f"the deck names {quoted(name)} twice. Give each card and set its own name.")
            seen.add(card_key(name))
