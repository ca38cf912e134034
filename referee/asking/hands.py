"""The cards as a user's validator sees them. It can build conditions on them, and cannot look at them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn, Protocol

from referee.engine import conditions as terms
from referee.engine.conditions import Term
from referee.family.own_rules import Misuse, truth_of
from referee.model.game import Game


class Condition:
    """Something that may hold in some deals and not in others. Combine conditions, and bools, with `&`, `|` and `~`.

    It has no truth value, so Python's own `and`, `or`, `not`, `if`, `==` and `!=` raise `TypeError`.
    """

    __slots__ = ("_term",)

    def __init__(self, term: Term) -> None:
        self._term = term

    def __bool__(self) -> NoReturn:
        raise Misuse("a condition may hold in one deal and not in another; use &, | and ~, not and, or, not or if")

    def __eq__(self, other: object) -> NoReturn:
        raise Misuse("conditions cannot be compared; use &, | and ~, and put a comparison beside them in brackets")

    def __and__(self, other: Condition | bool) -> Condition:
        return Condition(terms.all_of(_terms_of((self, other))))

    def __or__(self, other: Condition | bool) -> Condition:
        return Condition(terms.any_of(_terms_of((self, other))))

    def __invert__(self) -> Condition:
        return Condition(terms.not_(self._term))

    __rand__, __ror__ = __and__, __or__

    def __repr__(self) -> str:
        return "<Condition>"


def term_of(value: object) -> Term:
    """A validator's condition or bool, as the engine has it."""
    if isinstance(value, Condition):
        return value._term
    if type(value) is int and value < 0:
        raise Misuse(f'Python makes ~{~value == 1} the number {value}; use "not" on a bool, and ~ on a condition')
    return truth_of(value)


def _terms_of(values: Iterable[object]) -> list[Term]:
    """All are checked, even where the first would settle the matter, so that a fault shows in any deal."""
    return [term_of(value) for value in values]


class Whereabouts(Protocol):
    """What can be asked of one rank's cards. Seats and cards are numbers."""

    rank: str

    def holds(self, seat: int, card: int) -> Term: ...

    def at_least(self, seat: int, number: int) -> Term: ...


class Hands:
    """Where the cards are of the `rank` that is asked for, before any has moved.

    Every answer is a `Condition`, whether or not the hands are known. A player is given by name or by seat. The rank
    has `size` cards, of which `book_size` make a book. `game`, `players` and `rules` are those of the table.
    """

    def __init__(self, cards: Whereabouts, game: Game) -> None:
        self._cards, self._game = cards, game
        self.game, self.players, self.rules = game.name, game.players, game.asking_rules
        self.rank, self.size = cards.rank, len(game.deck.sets[cards.rank])
        self.book_size = self.rules.cards_in_book(self.size)

    def __class_getitem__(cls, _: object) -> type[Hands]:
        """`Hands[Any]` is `Hands`."""
        return cls

    def holds(self, player: str | int, card: str | int | None) -> Condition:
        """The player holds this card of the rank, such as `ask.wanted`. For the rank itself, or None, any of it."""
        place = self._place_in_rank(card)
        if place is None:
            return self.at_least(player, 1)
        return Condition(self._cards.holds(self._seat(player), place))

    def at_least(self, player: str | int, number: int) -> Condition:
        """The player holds this many cards of the rank, or more."""
        if type(number) is not int:
            raise Misuse(f"at_least takes a player and a number of cards, not {number!r}")
        return Condition(self._cards.at_least(self._seat(player), number))

    def all_of(self, *conditions: Condition | bool) -> Condition:
        """All of these hold."""
        return Condition(terms.all_of(_terms_of(conditions)))

    def any_of(self, *conditions: Condition | bool) -> Condition:
        """One of these holds, or more."""
        return Condition(terms.any_of(_terms_of(conditions)))

    def not_(self, condition: Condition | bool) -> Condition:
        """This does not hold."""
        return Condition(terms.not_(term_of(condition)))

    def _seat(self, player: str | int) -> int:
        if isinstance(player, str):
            return self._game.seats[self._game.player(player)]
        if type(player) is not int or not 0 <= player < len(self.players):
            raise Misuse(f"{player!r} is neither the name nor the seat of a player")
        return player

    def _place_in_rank(self, card: str | int | None) -> int | None:
        if isinstance(card, str):
            deck = self._game.deck
            name = card if card in deck.places else deck.names.lookup(card)
            if deck.rank_of(name) != self.rank:
                raise Misuse(f"it can see only the {deck.many(self.rank)} here, which are asked for, and not {name}")
            return deck.places[name][1]
        if card is not None and (type(card) is not int or not 0 <= card < self.size):
            raise Misuse(f"{card!r} is no card of the rank")
        return card
