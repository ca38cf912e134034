"""The ways in which people write a deck's cards and ranks: `as`, `A♠`, `the ace of spades`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product

from referee.english import plural
from referee.errors import LogError
from referee.model.suits import RANK_NAMES, SUIT_NAMES, SUIT_SIGNS
from referee.user_text import folded, nearest, quoted, unaccented

_OUTLINE_SIGNS = {"S": "♤", "H": "♡", "D": "♢", "C": "♧"}
_NICKNAMES = {"10": ["t"], "2": ["deuce"], "J": ["knave"]}
_HALVES = {"low": ("low", "lower", "lo", "minor", "small"), "high": ("high", "higher", "hi", "upper", "major", "big")}
_DECORATION = re.compile("[\ufe0e\ufe0f'\".,!?]")
_ARTICLE = re.compile(r"^(?:the|an?|any|your) (?!of )")
_ALL = re.compile(r"^(?:all (?:of )?)?(?:(?:his|her|their) )?", re.IGNORECASE)


def card_key(text: str) -> str:
    """The form in which the names of cards are compared. Programs write `ACE_OF_SPADES`."""
    return _DECORATION.sub("", unaccented(folded(text.replace("_", " "))))


def _rank_spellings(rank: str) -> list[str]:
    names = [RANK_NAMES[rank]] if rank in RANK_NAMES else []
    return [card_key(rank), *names, *_NICKNAMES.get(rank, [])]


def _card_spellings(card: str) -> Iterable[str]:
    rank, suit = card[:-1], card[-1]
    name = SUIT_NAMES[suit]
    for word in _rank_spellings(rank):
        yield from (word + sign for sign in (SUIT_SIGNS[suit], _OUTLINE_SIGNS[suit]))
        if word in (card_key(rank), "t"):  # `As` is a spade, but `aces` are not.
            yield word + suit.lower()
        yield from (f"{word} of {name}", f"{word} of {name[:-1]}", f"{word} {name}", f"{word} {name[:-1]}")
        yield from (f"{word} {suit.lower()}", f"{name} {word}", f"{name[:-1]} {word}")
        yield from (f"{word} of {suit.lower()}", f"{word} of {SUIT_SIGNS[suit]}")
        yield from (f"{word} {SUIT_SIGNS[suit]}", SUIT_SIGNS[suit] + word)


def _half_suit_spellings(name: str) -> Iterable[str]:
    """`high ♦`, `low h`, `major spades`, `clubs low`."""
    half, _, suit_name = name.partition(" ")
    for suit in (suit for suit, known in SUIT_NAMES.items() if known == suit_name):
        suits = (suit_name, suit_name[:-1], suit.lower(), SUIT_SIGNS[suit], _OUTLINE_SIGNS[suit])
        for word, suit_word in product(_HALVES.get(half, ()), suits):
            yield from (f"{word} {suit_word}", f"{word}-{suit_word}", f"{suit_word} {word}")
            if not suit_word.isalpha():
                yield from (word + suit_word, suit_word + word)


class CardNames:
    """Finds what a text names. `suited` are the cards that have a suit.

    The error for an unknown name has what `elsewhere` says of it, and the `examples`.
    """

    takes_parts = False
    """Whether a part of a title may stand for the whole, as it may at a prompt."""

    def __init__(
        self,
        sets: Mapping[str, Sequence[str]],
        suited: Collection[str],
        other_names: Mapping[str, str],
        examples: str,
        elsewhere: Callable[[str], str],
    ) -> None:
        self._sets, self._suited, self._examples, self._elsewhere = sets, suited, examples, elsewhere
        self._other_names = other_names
        self._rank_of = {name: rank for rank, cards in sets.items() for name in (rank, *cards)}

    def find(self, text: str) -> str | None:
        """The card or rank that the text names, if any."""
        if text in self._rank_of:
            return text
        key = card_key(text)
        name = self._spellings.get(key) or self._spellings.get(_ARTICLE.sub("", key))
        if name and name in self._suited and folded(text).endswith("'s"):
            return self._rank_of[name]  # `7's` are sevens, though `7s` is a spade.
        return name

    def is_part(self, text: str) -> bool:
        """Whether the text is a part of any title, where such parts are taken."""
        return False

    def lookup(self, text: str) -> str:
        """The card or rank that the text names."""
        if name := self.find(text):
            return name
        by_colour = [quoted(rank) for colour in ("red", "black") if (rank := self.find(f"{colour} {text}"))]
        if len(by_colour) > 1:
            raise LogError(f"{quoted(text)} does not say which colour. Write {' or '.join(by_colour)}.")
        guess = self.nearest(text)
        fix = f"Did you mean {quoted(guess)}?" if guess else self._examples
        raise LogError(f"there is no card {quoted(text)} in this deck. {self._elsewhere(text)}{fix}")

    def nearest(self, text: str) -> str | None:
        """The card or rank of which the text is most likely a misspelling."""
        spelling = nearest(text, self._spellings, cutoff=0.75) if len(text) > 3 else None
        return self._spellings[spelling] if spelling else None

    def find_rank(self, text: str) -> str | None:
        """The rank that the text names, where only a rank can be meant: here `7s` is sevens, not 7♠."""
        if not (name := self.find(text)):
            name = self.find(text := _ALL.sub("", text))
        if name and name not in self._sets and text[-1] == "s":
            name = self.find(text[:-1])
        return name if name in self._sets else None

    @cached_property
    def _spellings(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for rank in self._sets:
            for word in _rank_spellings(rank) if self._suited else [card_key(rank)]:
                found.update(dict.fromkeys([word, plural(word), word + "s"], rank))
            found.update(dict.fromkeys(_half_suit_spellings(rank) if self._suited else (), rank))
        found.update({card_key(other): name for other, name in self._other_names.items()})
        for cards in self._sets.values():
            for card in cards:
                if card in self._suited:
                    found.update(dict.fromkeys(_card_spellings(card), card))
                found[_ARTICLE.sub("", card_key(card))] = card
        return found | {card_key(name): name for name in self._rank_of}
