"""The cards of one deal: a script for inference, and what can be followed without any.

A *place* is a seat, the spare, the discards, or a position under the stock. Each card in a place is a
`Token`, which gets its name when the log first shows it, and so names the card for all earlier times too.
That is how hands are worked out backwards. Only a card moved face down from a hand that is partly known
defeats it: the scene is then *blurred*, and it takes the solver.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.engine.conditions import Term, all_of, any_of, not_
from referee.events import Cards
from referee.model.shapes import Shape

SPARE, DISCARDS = -1, -2
UNDER_THE_STOCK = -3
"""The first card put under the stock; each later one has the next place down."""


class Fill(NamedTuple):
    """Cards come unseen from the stock."""

    at: int
    place: int
    cards: int


class Show(NamedTuple):
    """The place holds these cards, and if `whole` no others; now, or if `as_dealt` at the start."""

    at: int
    place: int
    cards: Cards
    whole: bool
    as_dealt: bool = False


class Passage(NamedTuple):
    giver: int
    taker: int
    cards: Cards = ()
    hidden: int = 0


class Exchange(NamedTuple):
    """Cards that all move at once."""

    at: int
    passages: tuple[Passage, ...]


class Test(NamedTuple):
    """An offence if the seat's hand has the shape and had not at its last test; or, if it `must`, has not."""

    at: int
    seat: int
    kind: str
    shape: Shape
    must: bool


Step = Fill | Show | Exchange | Test


def offence_in(test: Test, now: Term, before: Term) -> Term:
    return not_(now) if test.must else all_of((now, not_(before)))


class Token:
    """One physical card. `at` is the last event that showed or moved it."""

    def __init__(self, card: str | None = None) -> None:
        self.card = card
        self.at = -1


class Scene:
    def __init__(self, at: int, cards: Sequence[str], seats: Iterable[int], hand_size: int) -> None:
        self.at, self.cards = at, tuple(cards)
        self.steps: list[Step] = []
        self.places: dict[int, list[Token]] = {}
        self.tests: dict[Test, list[Token]] = {}
        self.named: dict[str, Token] = {}
        self.blurred = False
        self.clashes = False
        """The tokens contradict each other, so the log is impossible."""
        self.stock = len(cards)
        self._remembered = self._mixed = False
        for seat in seats:
            self.fill(at, seat, hand_size)
        self._dealt = {seat: list(hand) for seat, hand in self.places.items()}

    def hand(self, place: int) -> list[Token]:
        return self.places.setdefault(place, [])

    def known(self, place: int) -> list[str]:
        return [token.card for token in self.hand(place) if token.card]

    def remember(self, place: int) -> list[Token]:
        """The hand as it is now. Its cards get their names as later events show them."""
        self._remembered = True
        return list(self.hand(place))

    def fill(self, at: int, place: int, cards: int) -> None:
        self.steps.append(Fill(at, place, cards))
        self._add(place, [Token() for _ in range(cards)])
        self.stock -= cards

    def show(self, at: int, place: int, cards: Cards, *, as_dealt: bool = False) -> None:
        hand = self._dealt.get(place, []) if as_dealt else self.hand(place)
        self.steps.append(Show(at, place, cards, len(cards) >= len(hand), as_dealt))
        if as_dealt and (self._mixed or self.blurred):
            self.blurred = True
        else:
            for card in cards:
                self._find(at, hand, card)

    def exchange(self, at: int, passages: Iterable[Passage]) -> None:
        self.steps.append(step := Exchange(at, tuple(passages)))
        moving = [(passage.taker, self._take(at, passage)) for passage in step.passages]
        for taker, tokens in moving:
            self._add(taker, tokens)

    def test(self, test: Test) -> None:
        self.steps.append(test)
        self.tests[test] = self.remember(test.seat)

    def _take(self, at: int, passage: Passage) -> list[Token]:
        hand = self.hand(passage.giver)
        taken = [self._find(at, hand, card) for card in passage.cards]
        hand[:] = [token for token in hand if token not in taken]
        if 0 < passage.hidden < len(hand):
            self._mixed = True
            if self._remembered or any(token.card for token in hand):
                self._blur(passage.giver)
        self.clashes = self.clashes or passage.hidden > len(hand)
        taken += hand[: passage.hidden]
        for token in taken:
            token.at = at
        del hand[: passage.hidden]
        return taken

    def _add(self, place: int, tokens: list[Token]) -> None:
        hand = self.hand(place)
        mixes = not all(token.card for token in hand) and not all(token.card for token in tokens)
        hand.extend(tokens)
        self._mixed = self._mixed or mixes
        if mixes and self._remembered and place >= 0:  # A card shown later could be either an old one or a new.
            self.blurred = True
            hand[:] = [token if token.card else Token() for token in hand]

    def _blur(self, place: int) -> None:
        self.blurred = True
        self.hand(place)[:] = [Token() for _ in self.hand(place)]

    def _find(self, at: int, hand: list[Token], card: str) -> Token:
        """The token in this hand that is the card, naming one if need be."""
        token = next((token for token in hand if token.card == card), None)
        if token is None:
            token = next((token for token in hand if not token.card), None)
            if token is None or card not in self.cards or (card in self.named and not self.blurred):
                self.clashes = True
            token = token or Token()
            token.card, self.named[card] = card, token
        token.at = at
        return token

    def has(self, hand: Sequence[Token], shape: Shape) -> Term:
        """Whether the hand has the shape: a bool, or text if the tokens leave it open."""
        held, unknown = {token.card for token in hand}, sum(not token.card for token in hand)

        def at_least(cards: frozenset[str], number: int) -> Term:
            could_be = [
                card for card in cards - held if card in self.cards and (self.blurred or card not in self.named)
            ]
            if len(cards & held) + min(unknown, len(could_be)) < number:
                return False
            return len(cards & held) >= number or "open"

        return shape.met(at_least, all_of, any_of)

    def verdicts(self) -> dict[Test, Term]:
        """For each test, whether it is an offence, as far as the tokens tell."""
        verdicts, last = {}, dict[int, Term]()
        for test, hand in self.tests.items():
            now = self.has(hand, test.shape)
            verdicts[test], last[test.seat] = offence_in(test, now, last.get(test.seat, False)), now
        return verdicts
