"""Proofs that come down to counting: some hands would need more cards than they have.

The solver finds a few places whose sizes rule the supposition out. Each rank is then asked alone how few of its cards
can be there, and why. If those add up to more than there is room for, that is the proof, with a step to each rank.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.odds.inquiry import Formula, Inquiry
from referee.asking.replay import AskingReplay
from referee.engine.amounts import Amount, Number, highest, total
from referee.engine.conditions import Condition
from referee.english import counted, in_words, listed, subject, whose
from referee.family.reasons import Reason


class Moment(NamedTuple):
    """The position after the event `at`, with the sizes of the hands."""

    at: int
    line: int
    sizes: tuple[Number, ...]

    @classmethod
    def of(cls, replay: AskingReplay) -> "Moment":
        return cls(replay.at, replay.line, tuple(replay.turns.sizes))


class _Place(NamedTuple):
    """A seat's hand after an event, or with no seat the stock; or else a slot."""

    room: int
    seat: int | None = None
    at: int = -1
    slot: int | None = None


class HeadCount:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._replay = inquiry, inquiry.replay
        self._unsupposed = cache(self._step)

    def reasons(self, seat: int, name: str, holds: bool, now: Moment) -> list[Reason] | None:
        """None if no plain count settles it."""
        replay, inquiry, deck = self._replay, self._inquiry, self._replay.deck
        place, whole = deck.places[name], inquiry.formula(None)
        fixed = [whole.contrary(seat, place, holds, now.at), *whole.times]
        for candidates in (self._hands(now), self._slots()):
            fits = {self._fits(whole, one): one for one in sorted(candidates, key=lambda one: one.seat == seat)}
            if not (needed := whole.worlds.clash(fixed, list(fits))):
                continue
            places = tuple(one for one in candidates if one in map(fits.get, needed))
            steps = [self._unsupposed(rank, places) for rank in range(len(deck.ranks)) if rank != place[0]]
            steps.append(self._step(place[0], places, inquiry.formula(place[0]).contrary(seat, place, holds, now.at)))
            cards, room = sum(least for least, _ in steps), sum(one.room for one in places)
            if cards > room:
                supposed = f"{subject(replay.players[seat])} {'did not have' if holds else 'had'} {deck.show(name)}"
                return [
                    Reason(f"Suppose that {supposed} {_after(now)}. Count the cards in {self._named(places)}."),
                    *(reason for _, reasons in steps for reason in reasons),
                    Reason(f"That makes {counted(cards, 'card')}, and there was room for only {room}."),
                ]
        return None

    def _hands(self, now: Moment) -> list[_Place]:
        return [self._stock(now.at), *(_Place(highest(size), seat, now.at) for seat, size in enumerate(now.sizes))]

    def _slots(self) -> list[_Place]:
        slots = [_Place(slot.size, slot.seat, slot=number) for number, slot in enumerate(self._replay.story.slots)]
        return [self._stock(self._replay.at), *slots]

    def _stock(self, at: int) -> _Place:
        story = self._replay.story
        return _Place(len(story.deck.cards) - sum(slot.size for slot in story.slots if slot.at <= at), at=at)

    def _fits(self, formula: Formula, place: _Place) -> Condition:
        cards = total(self._cards_in(place, formula, rank) for rank in formula.encoding.hands)
        return formula.worlds.name(cards.at_most(place.room))

    def _cards_in(self, place: _Place, formula: Formula, rank: int) -> Amount:
        hands, slots = formula.encoding.hands[rank], self._replay.story.slots
        if place.slot is not None:
            return hands.in_slot[place.slot]
        if place.seat is not None:
            return formula.hands(rank, place.at).count(place.seat)
        return hands.size - total(cards for slot, cards in hands.in_slot.items() if slots[slot].at <= place.at)

    def _step(self, rank: int, places: Sequence[_Place], *supposed: Condition) -> tuple[int, list[Reason]]:
        """The fewest cards of a rank that can be in these places, and why."""
        inquiry, deck, formula = self._inquiry, self._replay.deck, self._inquiry.formula(rank)
        worlds, cards = formula.worlds, total(self._cards_in(place, formula, rank) for place in places)
        least, too_few = 0, None
        while least <= cards.high and not worlds.allow(
            [*supposed, *formula.times, so_few := worlds.name(cards.at_most(least))]
        ):
            least, too_few = least + 1, so_few
        if too_few is None:
            return 0, []
        needed = worlds.clash([*supposed, too_few], inquiry.farthest_first(formula, max(one.at for one in places)))
        name = deck.ranks[rank]
        they_are = f"was {deck.some(name, 1)}" if least == 1 else f"were {deck.many(name)}"
        so = Reason(f"{'On that supposition,' if supposed else 'So'} at least {in_words(least)} of them {they_are}.")
        reasons = [*inquiry.told(formula, needed or ()), so]
        return least, [replace(reason, step=f"The {deck.many(name)}") for reason in reasons]

    def _named(self, places: Sequence[_Place]) -> str:
        replay, names = self._replay, []
        for seat, player in enumerate(replay.players):
            own = [place.slot for place in places if place.seat == seat]
            draws = [slot for slot in own if slot is not None and slot != seat]
            parts = ["hand"] * (None in own) + ["deal"] * (seat in own)
            parts += [f"draw{'s' * (len(draws) > 1)} {self._inquiry.when_drawn(draws)}"] if draws else []
            names += [f"{whose(player)} {' and '.join(parts)}"] if parts else []
        stock = next((place for place in places if place.seat is None), None)
        if stock:
            names.append("the stock" if all(place.slot is None for place in places) else "what is left of the stock")
        return listed(names)


def _after(now: Moment) -> str:
    return "at the start" if now.at < 0 else f"after line {now.line}"
