"""The cards of one deal: a script for inference, and what can be followed without any.

A *place* is a seat, the stock, the spare, the discards, or a position under the stock. Each card dealt is a
numbered *token*, which gets its name when the log first shows it, and so names the card for all earlier times
too. That is how hands are worked out backwards. Only a card moved face down from a hand that is partly known
defeats it: the scene is then *blurred*, and it takes the solver.
"""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.engine.conditions import Condition, Term, all_of, any_of
from referee.engine.worlds import Offence
from referee.events import Cards
from referee.matches.offences import ShapeOffence
from referee.model.shapes import Shape

STOCK, SPARE, DISCARDS = -1, -2, -3
UNDER_THE_STOCK = -4
"""The first card put under the stock; each later one has the next place down."""
Tokens = tuple[int, ...]
Faces = Sequence[str | None]
"""The cards of a hand, with None for each that is not known."""


class Sighting(NamedTuple):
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

    @classmethod
    def of_one(cls, giver: int, taker: int, card: str | Cards | None) -> Passage:
        cards = (card,) if isinstance(card, str) else card
        return cls(giver, taker, cards) if cards else cls(giver, taker, hidden=1)


class Exchange(NamedTuple):
    """Cards that all move at once."""

    at: int
    passages: tuple[Passage, ...]


class Test(NamedTuple):
    """A moment at which a rule asks whether the seat's hand has the shape."""

    at: int
    seat: int
    rule: ShapeOffence
    shape: Shape

    @property
    def offence(self) -> Offence:
        return Offence(self.at, self.seat, self.rule.kind)


class Scene:
    def __init__(self, at: int, cards: Sequence[str], seats: Iterable[int], hand_size: int) -> None:
        self.at, self.cards, self.stock = at, tuple(cards), len(cards)
        self.steps: list[Sighting | Exchange | Test] = []
        self.places = defaultdict[int, Tokens](tuple)
        self.tests: dict[Test, Tokens] = {}
        self.names: list[str | None] = []
        self.last_seen: dict[int, int] = {}
        """For a token, the last event that showed or moved it."""
        self.blurred = self._remembered = self._mixed = False
        self.clashes = False
        """The tokens contradict each other, so the log is impossible."""
        for seat in seats:
            self.fill(at, seat, hand_size)
        self._dealt = dict(self.places)

    def copy(self) -> Scene:
        twin = copy.copy(self)
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def steps_as_they_happened(self) -> list[Sighting | Exchange | Test]:
        """A deal that was recorded late comes just after the dealing."""
        return sorted(self.steps, key=lambda s: s.at > self.at and not (isinstance(s, Sighting) and s.as_dealt))

    def faces(self, hand: Tokens) -> Faces:
        return [self.names[token] for token in hand]

    def known(self, place: int) -> Cards:
        return tuple(filter(None, self.faces(self.places[place])))

    def unknown(self, place: int) -> int:
        return self.faces(self.places[place]).count(None)

    def unseen(self) -> list[str]:
        named = set(self.names)
        return [card for card in self.cards if card not in named]

    def likeness(self, card: str) -> Hashable:
        """The same for cards that nothing in the deal tells apart, so that what holds of one holds of the other."""
        quotas = (cards for test in self.tests for form in test.shape.forms for cards, _ in form)
        return card if card in self._mentioned() or card not in self.cards else tuple(card in some for some in quotas)

    def _mentioned(self) -> Iterator[str]:
        for step in self.steps:
            if isinstance(step, Sighting):
                yield from step.cards
            elif isinstance(step, Exchange):
                yield from (card for passage in step.passages for card in passage.cards)

    def remember(self, place: int) -> Tokens:
        """The hand as it is now. Its cards get their names as later events show them."""
        self._remembered = True
        return self.places[place]

    def fill(self, at: int, place: int, cards: int) -> None:
        self.steps.append(Exchange(at, (Passage(STOCK, place, hidden=cards),)))
        self._add(place, self._new_tokens(cards))
        self.stock -= cards

    def show(self, at: int, place: int, cards: Cards, *, as_dealt: bool = False) -> None:
        hand = self._dealt.get(place, ()) if as_dealt else self.places[place]
        self.steps.append(Sighting(at, place, cards, len(cards) >= len(hand), as_dealt))
        if as_dealt and (self._mixed or self.blurred):
            self.blurred = True
        else:
            self.last_seen.update({self._find(hand, card): at for card in cards})

    def exchange(self, at: int, *passages: Passage) -> None:
        self.steps.append(Exchange(at, passages))
        for taker, tokens in [(passage.taker, self._take(passage)) for passage in passages]:
            self.last_seen.update(dict.fromkeys(tokens, at))
            self._add(taker, tokens)

    def test(self, test: Test) -> None:
        self.steps.append(test)
        self.tests[test] = self.remember(test.seat)

    def _new_tokens(self, number: int) -> Tokens:
        self.names += [None] * number
        return tuple(range(len(self.names) - number, len(self.names)))

    def _take(self, passage: Passage) -> Tokens:
        taken = tuple(self._find(self.places[passage.giver], card) for card in passage.cards)
        hand = tuple(token for token in self.places[passage.giver] if token not in taken)
        if 0 < passage.hidden < len(hand):
            self._mixed = True
            if self._remembered or any(self.faces(hand)):
                self.blurred, hand = True, self._new_tokens(len(hand))
        self.clashes = self.clashes or passage.hidden > len(hand)
        self.places[passage.giver] = hand[passage.hidden :]
        return taken + hand[: passage.hidden]

    def _add(self, place: int, tokens: Tokens) -> None:
        mixes = None in self.faces(tokens) and self.unknown(place) > 0
        self.places[place] += tokens
        self._mixed = self._mixed or mixes
        if mixes and self._remembered and place >= 0:  # A card shown later could be either an old one or a new.
            known = tuple(token for token in self.places[place] if self.names[token])
            self.blurred, self.places[place] = True, known + self._new_tokens(self.unknown(place))

    def _find(self, hand: Tokens, card: str) -> int:
        """The token in this hand that is the card, naming one if need be."""
        faces = self.faces(hand)
        if card in faces:
            return hand[faces.index(card)]
        self.clashes = self.clashes or None not in faces or not self._could_turn_up(card)
        token = hand[faces.index(None)] if None in faces else self._new_tokens(1)[0]
        self.names[token] = card
        return token

    def _could_turn_up(self, card: str) -> bool:
        return card in self.cards and (self.blurred or card not in self.names)

    def has(self, hand: Faces, shape: Shape) -> Term:
        """Whether the hand has the shape: a bool, unless the tokens leave it open."""
        held, unknown = set(filter(None, hand)), hand.count(None)

        def at_least(cards: frozenset[str], number: int) -> Term:
            if (lacking := number - len(cards & held)) <= 0:
                return True
            return lacking <= unknown and lacking <= sum(map(self._could_turn_up, cards - held)) and Condition("open")

        return shape.met(at_least, all_of, any_of)

    def verdicts(self) -> dict[Test, Term]:
        """For each test, whether it is an offence, as far as the tokens tell."""
        verdicts, had = {}, dict[int, Term]()
        for test, hand in self.tests.items():
            has = self.has(self.faces(hand), test.shape)
            verdicts[test], had[test.seat] = test.rule.committed(has, had.get(test.seat, False)), has
        return verdicts

    def known_offences(self) -> list[Offence] | None:
        """The offences of this deal, if it takes no solver to tell them, or to tell where a card may be."""
        verdicts = self.verdicts()
        if self.blurred or self.clashes or not all(isinstance(verdict, bool) for verdict in verdicts.values()):
            return None
        return [test.offence for test, guilty in verdicts.items() if guilty]
