"""Checks an event against its game, and spells its names and cards as the header does.

This is only about whether the event can be read. Whether it was legal, or even possible, is for the
replay to say.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from referee import limits
from referee.errors import LogError
from referee.events import (
    Ask,
    Barter,
    Book,
    Buy,
    Call,
    Cards,
    Claim,
    Correct,
    Counts,
    Deal,
    Draw,
    Event,
    Outcome,
    PassCards,
    Ruling,
    SettleUp,
)
from referee.how_to import HowTo
from referee.model.game import Game
from referee.model.offence_kinds import PROCEDURE
from referee.model.records import event_from, to_record
from referee.model.vague import is_vague, vague_in
from referee.model.values import read_only
from referee.user_text import folded, nearest, quoted

V = TypeVar("V")
_OTHER_CALLS = {"cut": "stop-kemps", "counter-kemps": "stop-kemps"}


class Speller:
    """Call it with an event to get the event in its standard spelling, or a `LogError`."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck, self.rules = game, game.deck, game.rules
        self._events = self.rules.events
        askable = self.deck.ranks if self.rules.bare_ranks else self.deck.cards
        self._askable = frozenset(askable if Ask in self._events else ())
        self._cards_of_deck = frozenset(self.deck.cards)
        self._bookable = self.deck.sets if Book in self._events else {}
        player = game.player
        self._fields: dict[str, Callable[[Any], object]] = {
            **dict.fromkeys(("player", "target", "to", "against", "forfeit", "dealer"), player),
            **dict.fromkeys(("cards", "card", "got", "give", "take"), self._cards),
            **dict.fromkeys(("rank", "set"), self.rank),
            **dict.fromkeys(("holders", "actual"), lambda holders: _respelt(holders, self.card, player)),
            "wanted": self.wanted,
            **dict.fromkeys(("winners", "losers", "team"), lambda names: tuple(map(player, names))),
            "books": lambda counts: _respelt(counts, player, int),
            "kind": self._kind,
        }

    def __call__(self, event: Event) -> Event:
        return event if self.is_plain(event) else self.respelt(event)

    def respelt(self, event: Event) -> Event:
        ignored: list[str] = []
        event = event_from(to_record(self._without_bools(event)), ignored)
        if ignored:
            raise LogError(f'a claim that has its "holders" takes no {quoted(ignored[0])}. Leave out one or the other.')
        return read_only(self._respell(event))

    def _without_bools(self, event: Event) -> Event:
        """An ask that `got` True or False is read as a typed yes or no is. The event is not checked yet."""
        if isinstance(event, Correct) and isinstance(event.to, list | tuple):
            return replace(event, to=tuple(map(self._without_bools, event.to)))
        if isinstance(event, Ask) and isinstance(event.got, bool) and isinstance(event.wanted, str):
            if Ask not in self._events:
                raise self.game.no_such_event(Ask)
            wanted = self._spelt("wanted", event.wanted)
            try:
                return replace(event, got=plain_answer(event.got, wanted, self.game))
            except LogError:
                # To take it as one card would accuse whoever handed over two of keeping one back.
                cause = "True does not say how many cards were handed over, and in this game several may be."
                raise LogError(f"{cause} Give the number, as in got=2.", field="got") from None
        return event

    def _spelt(self, field: str, value: object) -> Any:
        try:
            return self._fields[field](value)
        except LogError as error:
            error.field = field
            raise

    def is_plain(self, event: Event) -> bool:
        """A shortcut for the bulk of any long log: plain asks, deals and books that need nothing done."""
        seats = self.game.seats
        try:
            if type(event) is Ask:
                got = event.got
                return (
                    event.wanted in self._askable
                    and event.player in seats
                    and event.target in seats
                    and (got == () or got == (event.wanted,) or (type(got) is int and 0 <= got <= 1))
                    and event.meta is None
                )
            if type(event) is Deal:
                plain = type(event.cards) is tuple and len(event.cards) <= limits.DECK_SIZE and event.meta is None
                return plain and event.player in seats and self._cards_of_deck.issuperset(event.cards)
            if type(event) is Book:
                plain = event.cards is None and event.meta is None
                return plain and event.player in seats and event.rank in self._bookable
        except (TypeError, ValueError):  # An unhashable field or an array, which the long way will explain.
            pass
        return False

    def _respell(self, event: Event) -> Event:
        if type(event) not in self._events:
            raise self.game.no_such_event(type(event))
        if isinstance(event, Correct):
            if any(isinstance(inner, Correct) for inner in event.to):
                raise LogError("a correction cannot hold another one. Correct the original move again.")
            if event.strike == event.move:
                raise LogError(f"move {event.move} cannot be both corrected and struck. Keep one.")
            return replace(event, to=tuple(map(self._respell, event.to)))
        if isinstance(event, PassCards):
            return replace(event, cards=_respelt(event.cards, self.game.player, self.card))
        if isinstance(event, Counts):
            if not event.cards:
                raise LogError('these counts name nobody. Write them like "counts: Ann 11, Ben 14".')
            return replace(event, cards=_respelt(event.cards, self.game.player, int))
        if isinstance(event, Claim) and not event.set:
            raise LogError('this "claim" event needs the key "set". Add it.')
        if isinstance(event, Outcome) and self.game.counts(Ask):
            raise LogError(
                f"in this game the play decides who wins. {HowTo.COUNT_A_WINNER} "
                'To announce the winner, write it like "result: winners Ann".'
            )
        changes = {
            field: self._spelt(field, value)
            for field in event.__struct_fields__
            if field in self._fields and (value := getattr(event, field)) is not None
        }
        if isinstance(event, Call):
            changes["call"] = _OTHER_CALLS.get(event.call, event.call)
        if isinstance(event, Buy | Barter):
            changes |= {key: (card,) for key in ("give", "take") if isinstance(card := changes.get(key), str)}
        event = replace(event, **changes)
        if isinstance(event, Ask) and not event.got and is_vague(event.wanted, self.deck):
            event = replace(event, got=0)
        if isinstance(event, Draw) and event.shown and event.card is None:
            raise LogError("the draw was shown, so the log must say which card it was.")
        if isinstance(event, Ruling) and not event.reason.strip():
            raise LogError("a ruling needs its reason.")
        if isinstance(event, SettleUp) and event.player == event.to:
            raise LogError("a debt is paid to another player. Name that one.")
        self.rules.check_event(event, self.deck, self.game.seats)
        return event

    def card(self, text: str) -> str:
        card = self.deck.names.lookup(text)
        if self.deck.is_rank(card) and not self.rules.bare_ranks:
            lacks = "has no suit" if self.deck.rank_word == "rank" else "is a whole set"
            raise LogError(
                f"{quoted(text)} {lacks}, and this game needs the card. Write it like {self.deck.sets[card][0]}."
            )
        return card

    def rank(self, text: str, or_else: str = "") -> str:
        if rank := self.deck.names.find_rank(text):
            return rank
        word, rank = self.deck.rank_word, self.deck.rank_of(self.deck.names.lookup(text))
        raise LogError(f"{quoted(text)} is one card, and a {word} belongs here. Write {quoted(rank)}.{or_else}")

    def wanted(self, text: str) -> str:
        if vague := vague_in(text, self.deck, by_rank=self.rules.bare_ranks):
            return vague
        if self.rules.bare_ranks:
            return self.rank(text, ' Asks name a card only under the house rule "ask: card".')
        try:
            return self.card(text)
        except LogError as error:
            if rank := self.deck.names.find(text):
                raise LogError(f'{error.cause} If nobody remembers, write "some {self.deck.one(rank)}".') from None
            raise

    def _cards(self, value: str | int | Sequence[str]) -> object:
        if isinstance(value, int):
            return value
        if isinstance(value, str):
            return self.card(value)
        check_length(value)
        return tuple(map(self.card, value))

    def _kind(self, text: str) -> str:
        """A ruling may name an offence of the table's own, such as `signalling`, but not a misspelt one."""
        kind, kinds = folded(text), (*self.rules.kinds, *PROCEDURE, *(self.game.header.validators or ()))
        if kind not in kinds and (meant := nearest(kind, kinds, cutoff=0.75)):
            own = 'If it is a rule of your own, list it under "validators" in the header.'
            raise LogError(f"there is no offence called {quoted(text)}. {own} Did you mean {quoted(meant)}?")
        return kind


def plain_answer(hit: bool, wanted: str, game: Game) -> Cards | int:
    """What an ask got, where the log says only yes or no."""
    by_rank, vague = game.rules.bare_ranks, is_vague(wanted, game.deck)
    if not (by_rank or vague):
        return (wanted,) if hit else ()
    if hit and by_rank and game.asking_rules.give != "one":
        cards = "" if vague else ", or the cards"
        raise LogError(f"a plain yes does not say how many were handed over. Write the number{cards}.")
    return int(hit)


def check_length(cards: Sequence[str]) -> None:
    if len(cards) > limits.DECK_SIZE:
        raise LogError(f"this list is over the limit of {limits.DECK_SIZE} cards.")


def _respelt(mapping: Mapping[str, Any], key: Callable[[str], str], value: Callable[[Any], V]) -> dict[str, V]:
    result: dict[str, V] = {}
    for text, item in mapping.items():
        if key(text) in result:
            raise LogError(f"{key(text)} is named twice. Keep the right one.")
        result[key(text)] = value(item)
    return result
