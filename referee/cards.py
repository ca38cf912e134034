"""Cards and decks.

A card is its name: `AS`, `10H`, `Tom Sawyer`. A deck groups its cards into ranks, which themed decks
and Literature call sets, and knows the ways in which people spell them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from referee.english import folded, in_words, listed, nearest, quoted, unaccented
from referee.errors import LogError

RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUITS = ("S", "H", "D", "C")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"} | {
    str(number): in_words(number) for number in range(2, 11)
}
_OUTLINE_SIGNS = {"S": "♤", "H": "♡", "D": "♢", "C": "♧"}
_NICKNAMES = {"10": ["t"], "2": ["deuce"], "J": ["knave"]}
_DECORATION = re.compile("[\ufe0e\ufe0f'\".,!?]")
_ARTICLE = re.compile(r"^(?:the|an?|any|your) (?!of )")


def spelling(text: str) -> str:
    """The form in which the names of cards are compared."""
    return _DECORATION.sub("", unaccented(folded(text)))


def _plural(word: str) -> str:
    return word + ("es" if word.endswith("x") else "s")


def _rank_spellings(rank: str) -> list[str]:
    names = [RANK_NAMES[rank]] if rank in RANK_NAMES else []
    return [spelling(rank), *names, *_NICKNAMES.get(rank, [])]


def _card_spellings(card: str) -> Iterable[str]:
    rank, suit = card[:-1], card[-1]
    name = SUIT_NAMES[suit]
    for word in _rank_spellings(rank):
        yield from (word + sign for sign in (SUIT_SIGNS[suit], _OUTLINE_SIGNS[suit]))
        if word in (spelling(rank), "t"):  # `As` is a spade, but `aces` are not.
            yield word + suit.lower()
        yield from (f"{word} of {name}", f"{word} of {name[:-1]}", f"{word} {name}")
        yield from (f"{word} {SUIT_SIGNS[suit]}", SUIT_SIGNS[suit] + word)


class Deck:
    """Cards, grouped into ranks.

    Inference works with numbers: `places` maps a card to its rank's number and its own within that
    rank. It maps a rank, which may stand for a card of unknown suit, to its number and None.
    """

    def __init__(self, sets: Mapping[str, Sequence[str]], *, suited: bool) -> None:
        self.sets = {rank: tuple(cards) for rank, cards in sets.items()}
        self.suited = suited
        """Whether a name that ends in S, H, D or C is a card of that suit."""
        self.ranks = tuple(self.sets)
        self.cards = tuple(card for cards in self.sets.values() for card in cards)
        self.set_sizes = tuple(len(cards) for cards in self.sets.values())
        self.places: dict[str, tuple[int, int | None]] = {}
        for number, (rank, cards) in enumerate(self.sets.items()):
            self.places[rank] = number, None
            self.places.update({card: (number, index) for index, card in enumerate(cards)})

    @classmethod
    def of_ranks(cls, ranks: Iterable[str]) -> Deck:
        """The given ranks in the four suits."""
        return cls({rank: [rank + suit for suit in SUITS] for rank in ranks}, suited=True)

    def rank_of(self, card: str) -> str:
        return self.ranks[self.places[card][0]]

    def card_at(self, rank: int, index: int) -> str:
        return self.sets[self.ranks[rank]][index]

    def is_rank(self, name: str) -> bool:
        return name in self.sets

    def in_order(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=lambda card: (self.places[card][0], self.places[card][1] or 0))

    # Reading what people write

    def find(self, text: str) -> str | None:
        """The card or rank that the text names, if any."""
        if text in self.places:
            return text
        key = spelling(text)
        name = self._spellings.get(key) or self._spellings.get(_ARTICLE.sub("", key))
        if name and self._has_suit(name) and folded(text).endswith("'s"):
            return self.rank_of(name)  # `7's` are sevens, though `7s` is a spade.
        return name

    def lookup(self, text: str) -> str:
        """The card or rank that the text names."""
        if name := self.find(text):
            return name
        guess = nearest(text, self._spellings, cutoff=0.75) if len(text) > 3 else None
        if guess:
            fix = f"Did you mean {quoted(self._spellings[guess])}?"
        else:
            fix = f"Its cards are written like {self.cards[0]} or {self.cards[-1]}, "
            fix += f"and its {self.rank_word}s are {listed(self.ranks)}."
        raise LogError(f"there is no card {quoted(text)} in this deck. {fix}")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for rank in self.ranks:
            for word in _rank_spellings(rank) if self.suited else [spelling(rank)]:
                found.update(dict.fromkeys([word, _plural(word), word + "s"], rank))
        for card in self.cards:
            if self._has_suit(card):
                found.update(dict.fromkeys(_card_spellings(card), card))
            found[_ARTICLE.sub("", spelling(card))] = card
        return found | {spelling(name): name for name in self.places}

    def find_rank(self, text: str) -> str | None:
        """The rank that the text names, where only a rank can be meant: here `7s` is sevens, not 7♠."""
        name = self.find(text)
        if name and not self.is_rank(name) and text[-1] == "s":
            name = self.find(text[:-1])
        return name if name and self.is_rank(name) else None

    # Writing for people

    @property
    def rank_word(self) -> str:
        return "rank" if self.suited and self.ranks[0] + "S" in self.places else "set"

    def _has_suit(self, card: str) -> bool:
        return self.suited and card[-1] in SUIT_SIGNS and not self.is_rank(card)

    def show(self, card: str) -> str:
        """`A♠` or `Tom Sawyer`; for a card of which only the rank is known, `an ace`."""
        if self.is_rank(card):
            return self.some(card, 1)
        return card[:-1] + SUIT_SIGNS[card[-1]] if self._has_suit(card) else card

    def show_all(self, cards: Iterable[str]) -> str:
        """`A♠, K♥ and two sevens`."""
        cards = list(cards)
        bare = [card for card in cards if self.is_rank(card)]
        names = [self.show(card) for card in cards if not self.is_rank(card)]
        return listed(names + [self.some(rank, bare.count(rank)) for rank in dict.fromkeys(bare)]) or "nothing"

    def one(self, rank: str) -> str:
        """`ace`, `Twain card`."""
        if self.suited and rank in RANK_NAMES:
            return RANK_NAMES[rank]
        if self.suited and rank.endswith(tuple(SUIT_NAMES.values())):
            return rank[:-1]
        return f"card of set {rank}" if rank.isdigit() or self.suited else f"{rank} card"

    def many(self, rank: str) -> str:
        """`aces`, `Twain cards`."""
        one = self.one(rank)
        return "cards" + one[4:] if one.startswith("card of") else _plural(one)

    def some(self, rank: str, number: int) -> str:
        """`an ace`, `two aces`, `no aces`."""
        if number != 1:
            return f"{in_words(number)} {self.many(rank)}"
        one = self.one(rank)
        return f"{'an' if one[0].lower() in 'aeiou' else 'a'} {one}"


STANDARD = Deck.of_ranks(RANKS)
