"""The fast way to a verdict: where the log fixes the deal, the offences are a plain replay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from referee.asking.holdings import Holdings, RuleBook
from referee.asking.steps import Arrive, Handover, Lot, Maybe, Scatter, Seen, Show, Step
from referee.asking.story import Story
from referee.engine.worlds import Offence
from referee.model.asking_rules import AskingRules

_IN_STOCK = -2

Origins = list[list[int | None]]
"""For each rank, the slot that each card came from, where known."""


class _NotTheOnlyWorld(Exception):
    """The traced deal does not fit the log, or does not settle all that follows."""


def trace(story: Story) -> tuple[Origins, list[int]]:
    """Follow each card back to its slot. Also returns, per slot, how many of its cards are still unknown.

    Where the log gives a rank without a suit, any suit that is free stands in.
    """
    room = [slot.size for slot in story.slots]
    only_dealt = len(story.slots) == len(story.seats)
    origins = [
        _trace_rank(script, size, room, only_dealt)
        for script, size in zip(story.scripts, story.deck.set_sizes, strict=True)
    ]
    if not story.stock and sum(map(bool, room)) == 1:
        last = next(slot for slot, left in enumerate(room) if left)
        origins = [[last if slot is None else slot for slot in rank] for rank in origins]
        room[last] = min(room[last], 0)
    return origins, room


def _trace_rank(script: list[Step], size: int, room: list[int], only_dealt: bool) -> list[int | None]:
    origin: list[int | None] = [None] * size
    suitless: dict[int, int] = {}
    first_holder_was_dealt_it = only_dealt
    for step in script:
        cards: Sequence[int]
        if type(step) is Seen:
            slot, cards = step.slot, step.lot.named
            if step.lot.unnamed:
                suitless[slot] = step.lot.unnamed
        elif (type(step) is Handover or type(step) is Show) and first_holder_was_dealt_it:
            slot, cards = step.seat, range(size) if step.lot.unnamed == size else step.lot.named
            first_holder_was_dealt_it = type(step) is Show or not step.lot.unnamed
        else:
            continue
        for card in cards:
            if origin[card] is None:
                origin[card] = slot
                room[slot] -= 1
                if None not in origin:
                    return origin
    for slot, number in suitless.items():
        for _ in range(min(number - origin.count(slot), origin.count(None))):
            origin[origin.index(None)] = slot
            room[slot] -= 1
    return origin


def contradicts_itself(story: Story) -> bool:
    """Whether a card is handed over by someone other than the last player seen with it."""
    for script, size in zip(story.scripts, story.deck.set_sizes, strict=True):
        owners: dict[int, int] = {}
        for step in script:
            if isinstance(step, Maybe | Scatter):
                owners = {}
            elif type(step) is Handover:
                cards = range(size) if step.lot.size == size else step.lot.named
                if any(owners.get(card, step.seat) != step.seat for card in cards):
                    return True
                owners = {} if len(cards) < step.lot.size else owners | dict.fromkeys(cards, step.taker)
    return False


class OnlyWorld(NamedTuple):
    offences: list[Offence]
    hands: list[KnownHoldings]
    """By rank, as the cards lie at the end."""


def only_world(story: Story, rules: AskingRules, rule_book: RuleBook) -> OnlyWorld | None:
    """The log's one world, or None if tracing does not find just one."""
    if not story.is_plain:
        return None
    origins, room = trace(story)
    if any(room):
        return None
    offences: list[Offence] = []
    hands = [
        KnownHoldings(rank, rules, origin, offences) for rank, origin in zip(story.deck.ranks, origins, strict=True)
    ]
    try:
        for holdings, script in zip(hands, story.scripts, strict=True):
            holdings.follow(script, rule_book)
    except _NotTheOnlyWorld:
        return None
    return OnlyWorld(sorted(offences), hands)


class KnownHoldings(Holdings[bool]):
    """One rank's cards in one world. Conditions are plain bools."""

    def __init__(self, rank: str, rules: AskingRules, origin: list[int | None], offences: list[Offence]) -> None:
        super().__init__(rank, len(origin), rules)
        self._origin = origin
        self._owner = [_IN_STOCK] * len(origin)
        self._offences = offences

    def holds(self, seat: int, card: int) -> bool:
        return self._owner[card] == seat

    def at_least(self, seat: int, number: int) -> bool:
        return self._owner.count(seat) >= number

    def drew(self, slot: int, card: int | None) -> bool:
        return slot in self._origin if card is None else self._origin[card] == slot

    def all_of(self, *conditions: bool) -> bool:
        return all(conditions)

    def not_(self, condition: bool) -> bool:
        return not condition

    def blame(self, at: int, seat: int, kind: str, condition: bool) -> None:
        if condition:
            self._offences.append(Offence(at, seat, kind, self.rank))

    def arrive(self, step: Arrive) -> None:
        if step.slot in self._origin:
            for card, slot in enumerate(self._origin):
                if slot == step.slot:
                    self._owner[card] = step.seat

    def see(self, step: Seen) -> None:
        _check(self._origin, step.slot, step.lot, whole=True)

    def show(self, step: Show) -> None:
        _check(self._owner, step.seat, step.lot, whole=step.whole)

    def move(self, step: Handover) -> None:
        owner = self._owner
        for card in step.lot.named:
            if owner[card] != step.seat:
                raise _NotTheOnlyWorld
            owner[card] = step.taker
        if number := step.lot.unnamed:
            held = [card for card, seat in enumerate(owner) if seat == step.seat]
            # Which cards went matters to no offence if asks name a rank.
            if len(held) < number or (len(held) > number and self.rules.ask == "card"):
                raise _NotTheOnlyWorld
            for card in held[:number]:
                owner[card] = step.taker


def _check(places: Sequence[int | None], place: int, lot: Lot, *, whole: bool) -> None:
    extra = places.count(place) - len(lot.named) - lot.unnamed
    if extra < 0 or (whole and extra):
        raise _NotTheOnlyWorld
    for card in lot.named:
        if places[card] != place:
            raise _NotTheOnlyWorld
