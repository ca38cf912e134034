"""Titles by any part of them: `huck` is Huckleberry Finn. That is for the prompt, which echoes what it took."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from referee.english import listed
from referee.errors import LogError
from referee.model.card_names import CardNames, card_key
from referee.model.cards import Deck
from referee.model.game import Game
from referee.user_text import quoted

_MOST_WORDS = 6
_MOST_LISTED = 6


def with_parts(game: Game) -> Game:
    """The same game, in which a unique part of a card's or a set's name stands for the whole."""
    twin = copy(game)
    twin.deck = copy(game.deck)
    twin.deck.names = _NamesInPart(game.deck)
    return twin


def title_with(part: str, names: Iterable[str], deck: Deck) -> str | None:
    """The one of these names that has the part. The starts of words count before their middles."""
    titles = [name for name in names if (deck.rank_word == "set" if deck.is_rank(name) else deck.show(name) == name)]
    words = list(map(re.escape, card_key(part).split()[: _MOST_WORDS * 2]))
    for pattern in (r"\b" + " ".join(words), r"\b" + r"\S* (?:\S+ )*?".join(words), " ".join(words)) if words else ():
        match [title for title in titles if re.search(pattern, card_key(title))]:
            case [title]:
                return title
            case [_, *_] as several:
                some = [*several[:_MOST_LISTED], *["another"] * (len(several) > _MOST_LISTED)]
                raise LogError(f"{quoted(part)} could be {listed(some, 'or')}. Type more of it.")
    return None


def completions(typed: str, names: Sequence[str]) -> Iterator[tuple[str, int]]:
    """The names that the end of what is typed leads into, from any of their words; and how much of it they replace."""
    for start in [word.start() for word in re.finditer(r"[^\s,:]+", typed)][-_MOST_WORDS:]:
        pattern = r"\b" + re.escape(card_key(typed[start:]) + " " * typed.endswith(" "))
        if found := [name for name in names if re.search(pattern, card_key(name))]:
            yield from ((name, len(typed) - start) for name in found)
            return
    if typed[-1:] in ("", " "):
        yield from ((name, 0) for name in names)


class _NamesInPart(CardNames):
    takes_parts = True

    def __init__(self, deck: Deck) -> None:
        vars(self).update(vars(deck.names))
        self._deck = deck

    def is_part(self, text: str) -> bool:
        try:
            return title_with(text, self._deck.places, self._deck) is not None
        except LogError:  # It is a part of several.
            return True

    def lookup(self, text: str) -> str:
        return self.find(text) or title_with(text, self._deck.cards, self._deck) or super().lookup(text)

    def find_rank(self, text: str) -> str | None:
        if (rank := super().find_rank(text)) or self.find(text):
            return rank
        return title_with(text, self._deck.ranks, self._deck)
