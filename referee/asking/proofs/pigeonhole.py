"""The counting argument: some places would need more cards than they have room for.

Ranks meet only in the sizes of the hands. So each rank can be asked alone how few of its cards can be in some places,
and if those lower bounds add up to more than the places hold, the premises contradict each other. Say that Ann has four
cards, and the log shows three queens and an eight among them. To suppose that she has K♠ makes five.

That sum is a `Count`. Its places are guessed or found by z3, and its bounds come from whatever is cheapest: the
handovers alone, the ranks' own solvers, or z3.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from referee.asking.proofs.premises import Certainty, Formula, ViewerPremises
from referee.asking.proofs.rank_solver import Premise, Probe, RankSolver
from referee.asking.solver_holdings import SolverHoldings
from referee.asking.steps import Handover, Show
from referee.asking.story import Story
from referee.asking.traced_cards import TracedCards
from referee.engine.amounts import Amount, highest, total
from referee.engine.conditions import Condition, Term


class Place(NamedTuple):
    """A seat's `slot`, which came at the event `at`; or else its hand after that event, or with no seat the stock."""

    room: int
    seat: int | None
    at: int
    slot: int | None = None


Places = tuple[Place, ...]


class Count(NamedTuple):
    """By rank, the `cards` that must be in the `places`. A bare rank stands for a card that is not named.

    `avoidable` is how many of those could be elsewhere, if the offences that a viewer has to spare were spent on it.
    """

    places: Places
    cards: Mapping[int, Sequence[str]]
    avoidable: int = 0

    @property
    def size(self) -> int:
        return sum(map(len, self.cards.values()))

    @property
    def room(self) -> int:
        return sum(place.room for place in self.places)

    @property
    def overflows(self) -> bool:
        return self.size - self.avoidable > self.room


# Places


def stock_after(story: Story, at: int) -> Place:
    return Place(len(story.deck.cards) - sum(slot.size for slot in story.slots if slot.at <= at), None, at)


def slots_by_seat(story: Story, last: int) -> list[Places]:
    """Each seat's deal and draws, as far as the event `last`."""
    slots = [Place(slot.size, slot.seat, slot.at, number) for number, slot in enumerate(story.slots) if slot.at <= last]
    return [tuple(place for place in slots if place.seat == seat) for seat in story.seats]


def likely_places(story: Story, certainty: Certainty, last: int) -> Iterator[Places]:
    """Some of the hands, the fewest first; then a seat's last few slots; then some of the deals."""
    seat, now, slots = certainty.seat, certainty.now, slots_by_seat(story, last)
    hands = [Place(highest(size), owner, now.at) for owner, size in enumerate(now.sizes)]
    deals = [own[0] for own in slots]
    if not story.all_dealt:
        hands.insert(0, stock_after(story, now.at))
        deals.insert(0, stock_after(story, last))
    yield from _proper_subsets(hands, seat)
    for owner in sorted(story.seats, key=lambda owner: owner != seat):
        for first in reversed(range(len(slots[owner]))):
            yield slots[owner][first:]
    yield from _proper_subsets(deals, seat)


def _proper_subsets(places: Sequence[Place], seat: int) -> Iterator[Places]:
    """The smallest first, and among those, the ones with this seat."""
    for size in range(1, len(places)):
        yield from sorted(combinations(places, size), key=lambda some: all(place.seat != seat for place in some))


def places_by_solver(formula: Formula, assumptions: Sequence[Condition], groups: Iterable[Places]) -> Places:
    """A minimal unsatisfiable subset of the constraints "this group of places has room for its cards".

    The places are slots and the stock. It is empty if all can hold. The assumptions must leave out the hand sizes.
    """
    has_room = {_has_room(formula, places): places for places in groups}
    needed = formula.worlds.clash(assumptions, list(has_room)) or []
    return tuple(chain.from_iterable(has_room[name] for name in needed))


def _has_room(formula: Formula, places: Places) -> Condition:
    cards = total(_cards_in(places, hands) for hands in formula.encoding.groups)
    return formula.worlds.name(cards.at_most(sum(place.room for place in places)))


def _cards_in(places: Places, hands: SolverHoldings | TracedCards) -> Amount:
    return total(
        hands.size - total(hands.in_slot.values()) if place.slot is None else hands.in_slot[place.slot]
        for place in places
    )


# Bounds from z3


def count_by_solver(
    formula: Formula, assumptions: Sequence[Condition], story: Story, evidence: Sequence[int]
) -> Count | None:
    """A count that contradicts the assumptions: of all that some seats got, or else of single deals and draws.

    The story must be plain. The assumptions put the `evidence` in force. They must leave out the hand sizes, and
    without those allow a world.
    """
    last, traced = evidence[-1], formula.encoding.traced
    by_seat, stock = slots_by_seat(story, last), [] if story.all_dealt else [(stock_after(story, last),)]
    one_by_one = [(place,) for own in by_seat for place in own]
    for groups in (by_seat, one_by_one):
        places = places_by_solver(formula, assumptions, [*stock, *groups])
        # Each place alone may be too small in some world or other, and yet all of them together have room.
        if formula.worlds.allow([*assumptions, _has_room(formula, places)]):
            continue
        whole_seats = [seat for seat, own in enumerate(by_seat) if set(own) <= set(places)]
        slots = {place.slot for place in places if place.slot is not None}
        cards = traced.forced_into(slots, evidence) if traced else {}
        for rank in formula.encoding.hands:
            if forced := _forced_cards(formula, assumptions, story, rank, places, whole_seats):
                cards[rank] = forced
        count = Count(places, dict(sorted(cards.items())))
        if count.overflows:
            return count
    return None


def _forced_cards(
    formula: Formula, assumptions: Sequence[Condition], story: Story, rank: int, places: Places, whole: Sequence[int]
) -> list[str]:
    """The cards of a rank that every world has in the places, which take in all the slots of the `whole` seats."""
    worlds, hands = formula.worlds, formula.encoding.hands[rank]

    def is_possible(condition: Term) -> bool:
        return condition is not False and worlds.allow([*assumptions, worlds.name(condition)])

    def is_elsewhere(card: int) -> Term:
        if any(place.seat is None for place in places):
            return total(hands.received[seat][card] for seat in story.seats if seat not in whole).at_least(1)
        return total(hands.received[seat][card] for seat in whole).at_most(0)

    least = next(number for number in range(hands.size + 1) if is_possible(_cards_in(places, hands).at_most(number)))
    forced = (card for card in hands.kinds if card is not None and not is_possible(is_elsewhere(card)))
    named = [story.deck.card_at(rank, card) for card in islice(forced, least)]
    return named + [hands.rank] * (least - len(named))


# Bounds from the ranks' own solvers


class RankBounds:
    """Counts that prove a viewer's certainties. Every rank must have a solver.

    A viewer may have offences to spare, which any rank could use to do with fewer cards. So a rank's bound is a list,
    by how many of those it uses, and the count must overflow however they are shared out.
    """

    def __init__(self, premises: ViewerPremises, solvers: Sequence[RankSolver]) -> None:
        self._premises, self._solvers, self._deck = premises, solvers, premises.replay.deck
        self._bounds, self.grounds = cache(self._bounds_of), cache(self._grounds)

    def suppose_contrary(self, certainty: Certainty) -> tuple[Probe, int]:
        """The supposition that the certainty is false, and how many of the spare offences it needs in its own rank."""
        rank, card = self._deck.places[certainty.name]
        solver, spare = self._solvers[rank], self._premises.spare_offences
        contrary = solver.contrary(certainty.seat, card, certainty.holds, certainty.now.at)
        enough = (more for more in range(spare) if solver.allows([contrary], solver.fewest_offences + more))
        return contrary, next(enough, spare)

    def counts(self, candidates: Iterable[Places], own_rank: int, contrary: Probe, used: int) -> Iterator[Count]:
        """Those of these places that overflow, on a supposition that has `used` so many spare offences."""
        for places in candidates:
            supposed = self._bounds_of(own_rank, places, contrary)[used:]
            if not used and supposed == self._bounds(own_rank, places):
                continue  # The supposition adds nothing to these places, and without it they have room.
            bounds = {rank: self._bounds(rank, places) for rank in range(len(self._solvers)) if rank != own_rank}
            bounds[own_rank] = supposed
            cards = {rank: [self._deck.ranks[rank]] * least[0] for rank, least in bounds.items() if least[0]}
            fewest = _least_sum(bounds.values(), self._premises.spare_offences - used)
            count = Count(places, cards, avoidable=sum(map(len, cards.values())) - fewest)
            if count.overflows:
                yield count

    def _grounds(self, rank: int, places: Places, least: int) -> list[Premise]:
        return self.grounds_supposing(rank, places, least, 0)

    def grounds_supposing(self, rank: int, places: Places, least: int, used: int, *supposed: Probe) -> list[Premise]:
        """The premises by which the places have at least so many cards of the rank."""
        solver = self._solvers[rank]
        optional = self._premises.farthest_first(solver.premises, max(place.at for place in places))
        probes, offences = [*self._probes(rank, places), *supposed], solver.fewest_offences + used
        return solver.minimal_conflict(optional, probes, most=least - 1, offences=offences) or []

    def _bounds_of(self, rank: int, places: Places, *supposed: Probe) -> list[int]:
        """The fewest cards of a rank that can be in these places, by how many spare offences the rank uses."""
        solver, probes = self._solvers[rank], [*self._probes(rank, places), *supposed]
        spare = self._premises.spare_offences if supposed or solver.suspects else 0
        return [solver.least(probes, solver.fewest_offences + more) for more in range(spare + 1)]

    def _probes(self, rank: int, places: Places) -> list[Probe]:
        solver, hands = self._solvers[rank], [place for place in places if place.slot is None]
        probes = solver.in_slots([place.slot for place in places if place.slot is not None])
        if hands:
            probes.append(solver.in_hands([place.seat for place in hands], hands[0].at))
        return probes


def _least_sum(ranks: Iterable[Sequence[int]], spare: int) -> int:
    """The least sum of one bound from each rank, if their indexes come to at most `spare`: a knapsack problem.

    `sums[n]` is the least for the ranks so far, with n offences to spend.
    """
    sums = [0] * (spare + 1)
    for bounds in ranks:
        sums = [
            min(sums[budget - spent] + cards for spent, cards in enumerate(bounds[: budget + 1]))
            for budget in range(spare + 1)
        ]
    return sums[-1]


# Bounds from the handovers alone


def plainly_overflows(story: Story) -> bool:
    """A quick count that shows many logs to be impossible. The story must be plain.

    What a seat parts with or shows, and was not given, came out of its own slots by then.
    """
    needs = sorted(_cards_from_own_slots(story))
    slots = slots_by_seat(story, needs[-1][0]) if needs else []
    cards: list[dict[int, list[str]]] = [{} for _ in story.seats]
    left = list(story.deck.set_sizes)
    for at, seat, rank, number in needs:
        left[rank] -= number
        cards[seat].setdefault(rank, []).extend([story.deck.ranks[rank]] * number)
        if left[rank] < 0 or Count(tuple(place for place in slots[seat] if place.at <= at), cards[seat]).overflows:
            return True
    return False


def _cards_from_own_slots(story: Story) -> Iterator[tuple[int, int, int, int]]:
    """Each event by which a seat must have been dealt or drawn more of a rank; the seat; the rank; and how many."""
    for rank, script in enumerate(story.scripts):
        held = Counter[int]()
        for step in script:
            if not (type(step) is Handover or type(step) is Show):
                continue
            if step.lot.size > held[step.seat]:
                yield step.at, step.seat, rank, step.lot.size - held[step.seat]
                held[step.seat] = step.lot.size
            if type(step) is Handover:
                held[step.seat] -= step.lot.size
                held[step.taker] += step.lot.size
