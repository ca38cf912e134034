"""Lists of cards and numbers of them, as people and programs write them."""

import re

from referee.english import from_words
from referee.errors import LogError
from referee.events import Cards
from referee.model.card_names import card_key
from referee.model.cards import Deck
from referee.model.game import Game
from referee.model.spelling import check_length
from referee.model.vague import rank_asked
from referee.user_text import folded, quoted

_LONGEST_NAME = 12
_NOTHING = ("", "nothing", "none", "no cards", "empty", "(empty)", "(none)")
_DOUBT = re.compile(r"\?|\.\.|…")
_SEPARATORS = re.compile(r"[\s,;|\[\]()]+")
_RUN_TOGETHER = re.compile(r"(?:10|[2-9atjqk])[shdc♠♥♦♣♤♡♢♧]", re.IGNORECASE)


class UnclearAmount(LogError):
    """The words could count the cards, or list them."""


def is_run_together(word: str, deck: Deck) -> bool:
    """`Qh3c10s`."""
    return deck.suited and word != "" and "".join(_RUN_TOGETHER.findall(word)) == word


def cards_in(text: str, deck: Deck) -> Cards:
    """`AS KH`, `Tom Sawyer, Hamlet`, `the ace of spades and two sevens`, `Qh3c10s`."""
    if _DOUBT.search(text) and not any(map(_DOUBT.search, deck.places)):
        raise LogError(f"{quoted(text)} leaves a card in doubt. Write only the cards that are sure.")
    if card_key(text) in _NOTHING:
        return ()
    words = [word for word in _SEPARATORS.split(text) if word]
    cards: list[str] = []
    start = 0
    while start < len(words):
        found, length = _cards_at(words[start : start + _LONGEST_NAME], deck)
        cards += found
        start += length
        check_length(cards)
    return tuple(cards)


def _cards_at(words: list[str], deck: Deck) -> tuple[list[str], int]:
    """The cards that the first words name, and how many words that takes."""
    if len(words) > 1 and (several := _so_many(words[0], words[1], deck)):
        return several, 2
    # `a 7` is one card, though `A 7` and `a 7 9` start with an ace.
    if words[0] == "a" and len(words) > 1 and words[2:3] in ([], ["and"], ["of"]):
        cards, length = _cards_at(words[1:], deck)
        return cards, length + 1
    stands_alone = words[0].upper() in deck.places and deck.suited and not _suit_follows(words, deck)
    longest = 1 if stands_alone else len(words)
    for length in range(longest, 0, -1):
        if card := deck.names.find(phrase := " ".join(words[:length])):
            if _plural(phrase, deck):
                raise LogError(f'{quoted(phrase)} does not say how many. Write it like "two {deck.many(card)}".')
            return [card], length
    if words[0].lower() in ("and", "&"):
        return [], 1
    if is_run_together(words[0], deck):
        return [deck.names.lookup(card) for card in _RUN_TOGETHER.findall(words[0])], 1
    return [deck.names.lookup(words[0] if deck.suited else " ".join(words))], len(words)


def _suit_follows(words: list[str], deck: Deck) -> bool:
    """`7 of hearts`, `7 hearts`, `7 H`."""
    if "of" in words[1:2]:
        return True
    return len(words) > 1 and words[1] not in deck.places and deck.names.find(" ".join(words[:2])) is not None


def _so_many(count: str, word: str, deck: Deck) -> list[str] | None:
    """`two sevens`, `2 7's`, `two 7s`, `one 7`."""
    number, rank = from_words(count), deck.names.find_rank(word)
    if not number or number > len(deck.cards) or not rank:
        return None
    if _plural(word, deck) or number == 1 or (not count.isdigit() and (word[0].isdigit() or len(word) < 3)):
        return [rank] * number
    if not deck.is_rank(deck.names.lookup(word)) and number <= len(deck.sets[rank]):
        raise LogError(
            f'"{count} {word}" could be {deck.some(rank, number)}, or {deck.show(count)} and '
            f'{deck.show(deck.names.lookup(word))}. Write "{deck.some(rank, number)}", or "{count} {word.upper()}".'
        )
    return None


def _plural(word: str, deck: Deck) -> str | None:
    """The rank, if the word is its plural."""
    rank, key = deck.names.find(word), card_key(word)
    plural = key.endswith("s") and rank in (deck.names.find(key[:-1]), deck.names.find(key[:-2]))
    return rank if rank and deck.is_rank(rank) and plural else None


def amount_in(text: str, wanted: str, game: Game) -> Cards | int:
    """What an ask for `wanted` got, from a number or a list of cards: `2`, `two sevens`, `7H 7S`."""
    deck = game.deck
    first, _, rest = folded(text).partition(" ")
    number = from_words(first)
    twice = first == wanted and deck.is_rank(wanted) and (rest == first or (rest == f"{first}s" and "S" in text))
    if twice and number is not None and number != 2:
        # `4 4` lists two cards, or counts four. `7 7` can only list, and `2 2` is two either way.
        if number <= len(deck.sets[wanted]):
            two, many = deck.some(wanted, 2), deck.some(wanted, number)
            raise UnclearAmount(f"{quoted(text)} could be {two} or {many}. Write only how many.")
        number = None
    if number is not None and (not rest or _counts(rest, wanted, deck)):
        rank = rank_asked(wanted, deck)
        if number > (len(deck.sets[rank]) if rank else max(deck.set_sizes)):
            raise LogError(f"{quoted(text)} is more cards than there are. Write how many were handed over.")
        return number
    plural = folded(text).removeprefix("the ")
    if text.endswith("s") and " " not in plural and _counts(plural, wanted, deck):
        raise LogError(f"{quoted(text)} does not say how many. Write the number.")
    cards = cards_in(text, deck)
    if any(deck.is_rank(card) and card != wanted for card in cards):
        raise LogError("that is not what was asked for. Write a wrong card with its suit.")
    # `2 (2H 2S)` counts the cards and then names them, or else lists three.
    count, named = from_words(wanted), [card for card in cards if card != wanted]
    if cards[:1] == (wanted,) and count == len(named) and cards[-len(named) :] == tuple(named):
        some = deck.some(wanted, count)
        raise UnclearAmount(f"{quoted(text)} could be {some}, or more. Write only how many, or which.")
    return cards


def _counts(word: str, wanted: str, deck: Deck) -> bool:
    return deck.is_rank(wanted) and deck.names.find_rank(word) == wanted
