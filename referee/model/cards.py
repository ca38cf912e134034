"""Cards and decks.

A card is its name: `AS`, `10H`, `Tom Sawyer`. A deck groups its cards into ranks, which themed decks
and Literature call sets.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from referee.english import in_words, listed, plural
from referee.model.card_names import CardNames
from referee.model.suits import RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SIGNS, SUITS


class Deck:
    """Cards, grouped into ranks.

    Inference works with numbers: `places` maps a card to its rank's number and its own within that
    rank. It maps a rank, which may stand for a card of unknown suit, to its number and None.
    """

    def __init__(
        self, sets: Mapping[str, Sequence[str]], *, suited: bool, other_names: Mapping[str, str] | None = None
    ) -> None:
        self.sets = {rank: tuple(cards) for rank, cards in sets.items()}
        self.suited = suited
        """Whether a name that ends in S, H, D or C is a card of that suit."""
        self.others: Callable[[Deck, str], Sequence[str]] | None = None
        """Names the other decks that have a card which this one lacks."""
        self.other_names = other_names or {}
        """What else some cards are called: `Mr Bun the Baker`."""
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

    def answers(self, card: str, wanted: str) -> bool:
        """Whether the card is what an ask for this card, or this rank, is after."""
        return wanted in (card, self.rank_of(card))

    def in_order(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=lambda card: (self.places[card][0], self.places[card][1] or 0))

    @cached_property
    def names(self) -> CardNames:
        """Reads the names that people give to these cards."""
        examples = f"Its cards are written like {self.cards[0]} or {self.cards[-1]}, "
        examples += f"and its {self.rank_word}s are {listed(self.ranks)}."
        return CardNames(
            self.sets, set(filter(self._has_suit, self.cards)), self.other_names, examples, self._elsewhere
        )

    def _elsewhere(self, card: str) -> str:
        decks = [f'"deck: {name}"' for name in self.others(self, card)] if self.others else []
        return f"There is with {listed(decks, 'or')}. " if decks else ""

    # Writing for people

    @property
    def rank_word(self) -> str:
        return "rank" if self.suited and self.ranks[0] + "S" in self.places else "set"

    @property
    def titles(self) -> tuple[str, ...]:
        """The cards of a themed deck, such as `Tom Sawyer`. An ordinary deck has none."""
        return () if self.suited else self.cards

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
        return self._noun(rank, str)

    def many(self, rank: str) -> str:
        """`aces`, `Twain cards`."""
        return self._noun(rank, plural)

    def _noun(self, rank: str, inflected: Callable[[str], str]) -> str:
        colour, _, plain_rank = rank.rpartition(" ")
        if self.suited and plain_rank in RANK_NAMES and colour in ("", "red", "black"):
            return f"{colour} {inflected(RANK_NAMES[plain_rank])}".lstrip()
        if self.suited and rank.endswith(tuple(SUIT_NAMES.values())):
            return inflected(rank[:-1])
        card = inflected("card")
        return f"{card} of set {rank}" if rank.isdigit() or self.suited else f"{rank} {card}"

    def some(self, rank: str, number: int) -> str:
        """`an ace`, `two aces`, `no aces`."""
        if number != 1:
            return f"{in_words(number)} {self.many(rank)}"
        one = self.one(rank)
        return f"{'an' if one[0].lower() in 'aeiou' else 'a'} {one}"


STANDARD = Deck.of_ranks(RANKS)
