"""Proofs that come down to counting: some hands would need more cards than they have.

Each rank is asked alone how few of its cards can be in a few places, and why. If those add up to more than there is
room for, that is the proof, with a step to each rank. The likeliest places are simply tried; the solver finds others.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.odds.inquiry import Formula, Inquiry
from referee.asking.odds.trail import Mark, Trail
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
        self._least, self._unsupposed = cache(self._least_in), cache(self._step)

    def reasons(self, seat: int, name: str, holds: bool, now: Moment) -> list[Reason] | None:
        """None if no count of the likeliest places settles it."""
        return self._first_count(self._likely_places(seat, now), seat, name, holds, now)

    def by_solver(self, seat: int, name: str, holds: bool, now: Moment) -> list[Reason] | None:
        """None if no plain count settles it."""
        return self._first_count(self._places_by_solver(seat, name, holds, now), seat, name, holds, now)

    def _first_count(
        self, candidates: Iterator[tuple[_Place, ...]], seat: int, name: str, holds: bool, now: Moment
    ) -> list[Reason] | None:
        replay, deck = self._replay, self._replay.deck
        (own, card), ranks = deck.places[name], range(len(deck.ranks))
        if not all(map(self._inquiry.trail, ranks)):
            return None
        contrary, others = self._trail(own).contrary(seat, card, holds, now.at), [r for r in ranks if r != own]
        # The supposition may need more lies in its own rank, and then it leaves fewer for the others.
        trail, spare = self._trail(own), self._inquiry.spare_lies
        used = next((more for more in range(spare) if not trail.least([contrary], trail.fewest_lies + more)), spare)
        for places in candidates:
            ours = self._least_in(own, places, contrary)[used:]
            if not used and ours == self._least(own, places):
                continue
            each = [ours, *(self._least(rank, places) for rank in others)]
            if (fewest := _least_in_all(each, spare - used)) > (room := sum(one.room for one in places)):
                supposed = f"{subject(replay.players[seat])} {'did not have' if holds else 'had'} {deck.show(name)}"
                cards = sum(least[0] for least in each)
                saved = f", or at least {fewest} with any further offence that the log forces" * (used < spare)
                needs = f"That needs {counted(used, 'more offence')} with {deck.many(deck.ranks[own])}"
                return [
                    Reason(f"Suppose that {supposed} {_after(now)}. Count the cards in {self._named(places)}."),
                    *[Reason(f"{needs}, which leaves {spare - used or 'none'} to spare.")] * (used > 0),
                    *(reason for rank in others for reason in self._unsupposed(rank, places)),
                    *self._step(own, places, used, contrary),
                    Reason(f"That makes {counted(cards, 'card')}{saved}, and there was room for only {room}."),
                ]
        return None

    def _likely_places(self, seat: int, now: Moment) -> Iterator[tuple[_Place, ...]]:
        """Some of the hands, the fewest first; then some of the deals, or a run of one seat's draws."""
        story, (stock, *slots) = self._replay.story, self._slots()
        yield from _selections(self._hands(now)[story.all_dealt :], seat)
        for owner in sorted(story.seats, key=lambda owner: owner != seat):
            own = [slot for slot in slots if slot.seat == owner]
            yield from (tuple(own[first:]) for first in reversed(range(len(own))))
        yield from _selections([stock, *slots[: len(story.seats)]][story.all_dealt :], seat)

    def _places_by_solver(self, seat: int, name: str, holds: bool, now: Moment) -> Iterator[tuple[_Place, ...]]:
        if self._replay.story.all_dealt:
            return
        whole = self._inquiry.formula(None)
        fixed = [whole.contrary(seat, self._replay.deck.places[name], holds, now.at), *whole.times]
        fits = {self._fits(whole, one): one for one in sorted(self._slots(), key=lambda one: one.seat == seat)}
        if needed := whole.worlds.clash(fixed, list(fits)):
            yield tuple(one for one in self._slots() if one in map(fits.get, needed))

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
        """The place is a slot, or what is left of the stock."""
        hands = formula.encoding.hands[rank]
        return hands.size - total(hands.in_slot.values()) if place.slot is None else hands.in_slot[place.slot]

    def _trail(self, rank: int) -> Trail:
        trail = self._inquiry.trail(rank)
        assert trail
        return trail

    def _marks(self, rank: int, places: Sequence[_Place]) -> list[Mark]:
        trail, hands = self._trail(rank), [place for place in places if place.slot is None]
        slots = trail.in_slots([place.slot for place in places if place.slot is not None])
        return [*slots, trail.in_hands([place.seat for place in hands], hands[0].at)] if hands else slots

    def _least_in(self, rank: int, places: Sequence[_Place], *supposed: Mark) -> list[int]:
        """The fewest cards of a rank that can be in these places, by how many of the spare lies are in that rank."""
        trail, marks = self._trail(rank), [*self._marks(rank, places), *supposed]
        spare = self._inquiry.spare_lies if supposed or trail.suspects else 0
        return [trail.least(marks, trail.fewest_lies + more) for more in range(spare + 1)]

    def _step(self, rank: int, places: Sequence[_Place], more_lies: int = 0, *supposed: Mark) -> list[Reason]:
        """Why there cannot be fewer."""
        inquiry, deck, trail = self._inquiry, self._replay.deck, self._trail(rank)
        marks, lies = [*self._marks(rank, places), *supposed], trail.fewest_lies + more_lies
        if not (least := trail.least(marks, lies)):
            return []
        needed = trail.clash(inquiry.farthest_first(trail, max(one.at for one in places)), marks, least - 1, lies)
        name = deck.ranks[rank]
        they_are = f"was {deck.some(name, 1)}" if least == 1 else f"were {deck.many(name)}"
        so = Reason(f"{'On that supposition,' if supposed else 'So'} at least {in_words(least)} of them {they_are}.")
        reasons = [*inquiry.told_by(trail, needed or (), lies), so]
        return [replace(reason, step=f"The {deck.many(name)}") for reason in reasons]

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


def _least_in_all(ranks: Iterable[Sequence[int]], spare: int) -> int:
    """The least sum of one count from each rank, if their indexes come to at most so much."""
    sums = [0] * (spare + 1)
    for least in ranks:
        sums = [
            min(sums[lies - more] + cards for more, cards in enumerate(least[: lies + 1])) for lies in range(spare + 1)
        ]
    return sums[-1]


def _selections(places: Sequence[_Place], seat: int) -> Iterator[tuple[_Place, ...]]:
    """The smallest first, and among those, the ones with this seat."""
    for size in range(1, len(places)):
        yield from sorted(combinations(places, size), key=lambda some: all(one.seat != seat for one in some))


def _after(now: Moment) -> str:
    return "at the start" if now.at < 0 else f"after line {now.line}"
