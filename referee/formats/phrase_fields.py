"""The fields of a line that matched a phrase, read as players, cards and numbers."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.english import from_words
from referee.errors import LogError
from referee.events import Cards
from referee.formats.card_lists import amount_in, cards_in
from referee.formats.phrase_book import ACTIONS, Match, PhraseBook
from referee.formats.sentences import Sentences
from referee.model.game import Game
from referee.model.vague import vague_in
from referee.user_text import folded, quoted

_ROUND_HOLDERS = re.compile(r"[{}:=]|->|\b(?:has|had|holds|held|with)\b", re.IGNORECASE)


class Vocabulary(NamedTuple):
    """A program's own words, folded: for `cards`, ranks and suits; and for `players`, whose names are among them."""

    game: Game
    sentences: Sentences
    cards: Mapping[str, str]
    players: Mapping[str, str]

    @classmethod
    def of(cls, book: PhraseBook, game: Game) -> "Vocabulary":
        cards = {folded(word): card for word, card in book.settings.cards.items()}
        players = {folded(word): name for word, name in book.settings.names.items()}
        return cls(game, Sentences(game), cards, {folded(name): name for name in game.players} | players)

    def spelt(self, text: str) -> str:
        """The text with the program's own words for cards put into ours."""
        if folded(text) in self.cards:
            return self.cards[folded(text)]
        return re.sub(r"\w+", lambda word: self.cards.get(folded(word[0]), word[0]), text)


class Fields:
    """A line may have several meanings, such as `ask-miss-draw`. They share the names, but any other field is used
    up by the meaning that takes it. Otherwise the rank that was asked for would pass for the card that was drawn.
    """

    def __init__(self, match: Match, line: int, vocabulary: Vocabulary) -> None:
        self.actions, self.phrase, self.line = match.actions, match.phrase, line
        self.later: Sequence[str] = ()
        """The actions that follow the one in hand."""
        self._vocabulary, self._game, self._deck = vocabulary, vocabulary.game, vocabulary.game.deck
        self._texts = dict(match.fields)
        self._names_read: set[str] = set()
        self._reserved: Collection[str] = ()
        if "suit" in self._texts:
            self._join_suit()

    def _join_suit(self) -> None:
        """A `suit` goes with the rank that is printed apart from it. Together they name a card, or a half-suit."""
        key = self.first_of("for") or self.first_of("card") or self.first_of("rank")
        if key is None:
            raise LogError("this has a {suit}, and no {rank}, {card} or {for} to go with it.")
        name = self._deck.names.lookup(f"{self.take(key)} {self.take('suit')}")
        self._texts["card" if key == "rank" and not self._deck.is_rank(name) else key] = name

    def each_action(self) -> Iterator[str]:
        """The line's actions in turn. What a later one needs is out of sight until then, as a hand's `cards` are to
        the draw of `draw-hand`.
        """
        for number, action in enumerate(self.actions):
            self.later = self.actions[number + 1 :]
            needs = {need for later in self.later for need in ACTIONS[later] if need in ("cards", "got")}
            if "booked" in self.later:
                needs.add("got" if "got" in self._texts else "cards")
            self._reserved = needs - set(ACTIONS[action])
            yield action

    def __contains__(self, key: str) -> bool:
        return key in self._texts and key not in self._reserved

    def among(self, *keys: str) -> list[str]:
        """Those of these fields that are still to be had, in the order in which they are printed."""
        return [key for key in self._texts if key in keys and key in self]

    def first_of(self, *keys: str) -> str | None:
        return next(iter(self.among(*keys)), None)

    def left_over(self) -> list[str]:
        """The fields that have something in them, and that no meaning has read."""
        return [key for key, text in self._texts.items() if text and key not in self._names_read]

    def peek(self, key: str) -> str:
        """The field's text, in our words for cards. It is not used up."""
        count, _, rest = self._texts[key].partition(" ")
        if key == "got" and count.isdigit():  # A program may number its ranks, but this is how many.
            return f"{count} {self._vocabulary.spelt(rest)}".strip()
        return self._vocabulary.spelt(self._texts[key])

    def take(self, key: str) -> str:
        text = self.peek(key)
        del self._texts[key]
        return text

    # Players

    def player(self, key: str = "player") -> str | None:
        return self._game.player(self._name(key)) if key in self else None

    def players(self) -> tuple[str, ...]:
        """The field `player`, where it may name several."""
        return self._vocabulary.sentences.players(self._name("player")) if "player" in self else ()

    def team(self) -> tuple[str, ...]:
        """The field names any of its members."""
        if "team" not in self:
            return ()
        return self._game.side_of(self._vocabulary.sentences.players(self._name("team"))[0])

    def _name(self, key: str) -> str:
        self._names_read.add(key)
        return self._texts[key]

    # Cards and numbers

    def with_cards(self, *keys: str) -> str | None:
        """The first of these fields, unless it is for a book that the same line goes on to make."""
        return next((key for key in self.among(*keys) if not self._is_for_the_book(key)), None)

    def _is_for_the_book(self, key: str) -> bool:
        if "book" not in self.later:
            return False
        if key == "rank":
            return not self._game.rules.bare_ranks
        cards = self.peek_cards(key) if key == "cards" else ()
        return bool(cards) and len(cards) == self.book_size(self._deck.rank_of(cards[0]))

    def book_size(self, rank: str) -> int:
        return self._game.asking_rules.cards_in_book(len(self._deck.sets[rank]))

    def rank(self, key: str) -> str:
        """A card stands for its rank."""
        return self._rank_in(self.take(key))

    def _rank_in(self, text: str) -> str:
        return self._deck.names.find_rank(text) or self._deck.rank_of(self._deck.names.lookup(text))

    def peek_cards(self, key: str) -> Cards:
        """In the field `rank`, `7s` is sevens and not a spade."""
        rank = self._deck.names.find_rank(self.peek(key)) if key == "rank" else None
        return (rank,) if rank else cards_in(self.peek(key), self._deck)

    def cards(self, key: str) -> Cards:
        cards = self.peek_cards(key)
        self.take(key)
        return cards

    def wanted(self, text: str) -> str:
        """What an ask for this is after: a card, or in a game where asks name a rank, the rank."""
        by_rank = self._game.rules.bare_ranks
        vague = vague_in(text, self._deck, by_rank=by_rank)
        if vague:
            return vague
        return self._rank_in(text) if by_rank else self._deck.names.lookup(text)

    def got(self, wanted: str) -> Cards | int:
        """The field `got` of an answer: a number, or words such as `two sevens`."""
        return self._vocabulary.sentences.answer(self.take("got"), wanted)

    def handed(self, key: str, wanted: str) -> Cards | int:
        """The cards of an answer. After an ask for kings, `2 King` counts them, and is not a two and a king."""
        cards, text = self.peek_cards(key), self.take(key)
        counts = len(cards) == 2 and cards[0] != cards[1] == wanted and self._deck.is_rank(cards[0])
        return amount_in(text, wanted, self._game) if counts else cards

    def number(self, of: str) -> int:
        """The field `got`, which is 1 if it is left out."""
        text = self._texts.pop("got") if "got" in self else "1"
        number = 1 if text in ("a", "an") else from_words(text)
        if number is None or number > len(self._deck.cards):
            raise LogError(f"{quoted(text)} is no number of {of}.")
        return number

    def holders(self, key: str) -> dict[str, str] | None:
        """`Ann 2C 3C, Cat 4C` or `{2C: Ann, 3C: Ann}`. Cards with no name beside them go with the name before."""
        text = self._texts.pop(key, "")
        if not text:
            return None
        names = self._vocabulary.players
        longest_first = sorted(names, key=len, reverse=True)
        a_name = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in longest_first), re.IGNORECASE)
        holders: dict[str, str] = {}
        holder = None
        for part in re.split("[,;]", text):
            found = a_name.findall(part)
            if found:
                holder = self._game.player(names[folded(found[0])])
            if len(found) > 1 or holder is None:
                raise LogError(f"{quoted(part.strip())} should be one name, and the cards that go with it.")
            only_cards = _ROUND_HOLDERS.sub(" ", a_name.sub(" ", part))
            for card in cards_in(self._vocabulary.spelt(only_cards), self._deck):
                if holders.setdefault(card, holder) != holder:
                    raise LogError(f"{self._deck.show(card)} is given two holders.")
        return holders
