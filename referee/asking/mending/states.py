"""The states of one rank's cards, and what some steps of a script do to them, as the edges of a trellis.

A state says where each card is, and whose book is overdue. A card is in a hand, or has left play. With a stock it may
also be *in store* for a seat, which will draw it some time, or stay in the stock for good. So a state at the deal
already says how many cards of the rank each seat ever gets from its own deal and draws. That is its *share*.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from referee.asking.holdings import Holdings, RuleBook
from referee.asking.offences import in_force
from referee.asking.steps import BOOKED, Arrive, Handover, Lot, Maybe, Scatter, Seen, Shed, Show, Step
from referee.engine.arrays import Mask
from referee.engine.trellis import Costs, Edges
from referee.family.slips import OFFENCE
from referee.model.asking_rules import AskingRules

Places = NDArray[np.int8]
"""A row for each card, and a column for each state."""

MOST_STATES = 600_000
DEALT, JUST_DRAWN = 0, 1
"""The only slots that a step may name here: the seat's deal, and the last draw among the same steps."""
_NO_CARD = -1


def states_of(size: int, seats: int, *, has_stock: bool, has_suits: bool) -> int:
    """About how many states a rank of this size has."""
    places = 2 * seats + 2 if has_stock else seats + 1
    if (places**size << seats).bit_length() > 62:  # Each state must have a number.
        return MOST_STATES + 1
    return int(places**size) if has_suits else comb(places + size - 1, size)


class RankStates:
    """All the states of a rank of this size. Unless it `has_suits`, its cards are alike, and only counts matter."""

    def __init__(self, size: int, seats: int, rules: AskingRules, *, has_stock: bool, has_suits: bool) -> None:
        self.size, self.seats, self.rules, self.has_suits = size, seats, rules, has_suits
        self.gone = seats
        self._place_count = 2 * seats + 2 if has_stock else seats + 1
        self._rule_book = in_force(rules)
        self.places, self.overdue = self._every_state()
        self.count = self.places.shape[1]
        self._numbers = self._numbered(self.places, self.overdue)
        self._edges: dict[tuple[Step, ...], Edges] = {}

        at_the_deal = (self.places != self.gone).all(axis=0) & (self.overdue == 0)
        self.dealt = np.flatnonzero(at_the_deal)
        owners = [self.places[:, self.dealt] % (seats + 1) == seat for seat in range(seats + 1)]
        shares = np.stack([owned.sum(axis=0) for owned in owners], axis=1)
        _, first, share_of = np.unique(shares @ (size + 1) ** np.arange(seats + 1), True, True)
        self.shares = shares[first]
        """A row for each share: the cards of each seat, and then those that stay in the stock."""
        self.share_of = share_of
        """For each of the `dealt` states, the number of its share."""

    def in_store_for(self, seat: int) -> int:
        return self.gone + 1 + seat

    def _every_state(self) -> tuple[Places, NDArray[np.int64]]:
        """In the order of their numbers."""
        if self.has_suits:
            places = np.indices((self._place_count,) * self.size, np.int8).reshape(self.size, -1)
        else:
            places = np.array(list(combinations_with_replacement(range(self._place_count), self.size)), np.int8).T
        book_size = self.rules.cards_in_book(self.size)
        places = places[:, (places == self.gone).sum(axis=0) % book_size == 0]
        overdue = np.zeros(places.shape[1], np.int64)
        for seat in range(self.seats) if self.rules.show_books == "at-once" else ():
            has_book = (places == seat).sum(axis=0) >= book_size
            places = np.concatenate([places, places[:, has_book]], axis=1)
            overdue = np.concatenate([overdue, overdue[has_book] | 1 << seat])
        order = np.argsort(self._numbered(places, overdue))
        return np.ascontiguousarray(places[:, order]), overdue[order]

    def _numbered(self, places: Places, overdue: NDArray[np.int64]) -> NDArray[np.int64]:
        """A state's number has a digit for each card's place, and then a bit for each seat."""
        number = np.zeros(places.shape[1], np.int64)
        for place in places if self.has_suits else np.sort(places, axis=0):
            number = number * self._place_count + place
        return number << self.seats | overdue

    def edges(self, steps: tuple[Step, ...]) -> Edges:
        """From each state in which these steps can happen to where they leave it, at the cost of their offences."""
        if not self.has_suits:
            steps = tuple(map(_without_suits, steps))
        if steps not in self._edges:
            self._edges[steps] = self._follow(steps)
        return self._edges[steps]

    def _follow(self, steps: Sequence[Step]) -> Edges:
        paths = _Paths(self)
        paths.follow(steps, self._rule_book)
        overdue = np.zeros(len(paths.source), np.int64)
        for seat, is_overdue in paths.overdue.items():
            overdue |= is_overdue.astype(np.int64) << seat
        if paths.places is self.places and np.array_equal(overdue, self.overdue):
            return Edges(paths.cost)
        target = np.searchsorted(self._numbers, self._numbered(paths.places, overdue))
        if self.has_suits:
            return Edges(paths.cost, paths.source, target)
        # Cards that are alike make the same edge many times over.
        _, distinct = np.unique((paths.source * self.count + target) * 64 + paths.cost // OFFENCE, True)
        return Edges(paths.cost[distinct], paths.source[distinct], target[distinct])

    def gathering(self) -> Edges:
        """The first half of a gap, after which any card may be anywhere: every state leads to one."""
        return Edges(np.zeros(self.count, np.float32), np.arange(self.count), np.zeros(self.count, np.intp))

    def scattering(self, gone: Lot | None) -> Edges:
        """The second half: that one leads to every state in which these cards are gone, if they are known."""
        fits = (self.places == self.gone).sum(axis=0) == gone.size if gone else np.ones(self.count, bool)
        target = np.flatnonzero(fits)
        return Edges(np.zeros(len(target), np.float32), np.zeros(len(target), np.intp), target)

    def by_share(self, costs: Costs) -> Costs:
        """For each share, the least cost of a state at the deal that has it."""
        least = np.full(len(self.shares), np.inf, np.float32)
        np.minimum.at(least, self.share_of, costs[self.dealt])
        return least

    def at_the_deal(self, by_share: Costs | float) -> Costs:
        """For each state, what it costs to start there."""
        costs = np.full(self.count, np.inf, np.float32)
        costs[self.dealt] = by_share[self.share_of] if isinstance(by_share, np.ndarray) else by_share
        return costs


def _without_suits(step: Step) -> Step:
    if isinstance(step, Seen | Show | Handover) and step.lot.named:
        return replace(step, lot=Lot((), step.lot.size))
    return step


class _Paths(Holdings[Mask]):
    """Every state, taken through some steps at once. A path ends where a step cannot happen, and may fork."""

    def __init__(self, states: RankStates) -> None:
        super().__init__("", states.size, states.rules)
        self._states = states
        self.places = states.places
        self.source = np.arange(states.count)
        self.cost: Costs = np.zeros(states.count, np.float32)
        self._drawn = np.full(states.count, _NO_CARD, np.int8)
        if states.rules.show_books == "at-once":
            self.overdue = {seat: states.overdue >> seat & 1 == 1 for seat in range(states.seats)}

    def holds(self, seat: int, card: int) -> Mask:
        held: Mask = self.places[card] == seat
        return held

    def at_least(self, seat: int, number: int) -> Mask:
        return self._held_by(seat) >= number

    def drew(self, slot: int, card: int | None) -> Mask:
        drew_it: Mask = self._drawn != _NO_CARD if card is None else self._drawn == card
        return drew_it

    def all_of(self, *conditions: Mask) -> Mask:
        return reduce(np.logical_and, conditions)

    def not_(self, condition: Mask) -> Mask:
        return ~condition

    def blame(self, at: int, seat: int, kind: str, condition: Mask) -> None:
        self.cost = self.cost + np.where(condition, np.float32(OFFENCE), np.float32(0))

    def arrive(self, step: Arrive) -> None:
        """The card drawn is one of those in store for the seat, or it is of another rank."""
        paths = len(self.source)
        cards, forks = np.nonzero(self.places == self._states.in_store_for(step.seat))
        self._keep(np.concatenate([np.arange(paths), forks]))
        self.places[cards, paths + np.arange(len(forks))] = step.seat
        self._drawn = np.concatenate([np.full(paths, _NO_CARD), cards]).astype(np.int8)

    def see(self, step: Seen) -> None:
        if step.slot == DEALT:
            self.show(Show(step.at, step.seat, step.lot, whole=True))
        elif step.lot.size:
            self._keep(self.drew(step.slot, step.lot.named[0] if step.lot.named else None))
        else:
            self._keep(self._drawn == _NO_CARD)

    def show(self, step: Show) -> None:
        held = self._held_by(step.seat)
        fits = held == step.lot.size if step.whole else held >= step.lot.size
        self._keep(self.all_of(fits, *(self.holds(step.seat, card) for card in step.lot.named)))

    def move(self, step: Handover) -> None:
        taker = self._states.gone if step.taker == BOOKED else step.taker
        self.show(Show(step.at, step.seat, step.lot, whole=False))
        self.places[list(step.lot.named)] = taker
        for _ in range(step.lot.unnamed):
            self._move_any(step.seat, taker, np.ones(len(self.source), bool))

    def open_step(self, step: Maybe | Shed | Scatter, rule_book: RuleBook) -> None:
        """A `Shed` of no cards is that of a seat that can have none to shed. With no unit, it is the whole rank."""
        assert isinstance(step, Shed)
        unit = step.unit or self.size
        if step.cards == 0:
            self._keep(~self.at_least(step.seat, unit))
        while (sheds := self.at_least(step.seat, unit)).any():
            for _ in range(unit):
                sheds = sheds[self._move_any(step.seat, self._states.gone, sheds)]
        self.overdue.pop(step.seat, None)

    def _move_any(self, seat: int, taker: int, moving: Mask) -> NDArray[np.intp]:
        """In these paths, one of the seat's cards moves. Returns the old path that each new one comes from."""
        may_move = (self.places == seat) & moving
        if not self._states.has_suits or (self.book_size == self.size and taker == self._states.gone):
            may_move &= may_move.cumsum(axis=0) == 1  # It makes no difference which goes first.
        cards, forks = np.nonzero(may_move)
        staying = np.flatnonzero(~moving)
        self._keep(paths := np.concatenate([staying, forks]))
        self.places[cards, len(staying) + np.arange(len(forks))] = taker
        return paths

    def _held_by(self, seat: int) -> NDArray[np.int8]:
        held: NDArray[np.int8] = (self.places == seat).sum(axis=0, dtype=np.int8)
        return held

    def _keep(self, paths: Mask | NDArray[np.intp]) -> None:
        """Go on with just these paths, in arrays of their own."""
        self.places, self.source = self.places[:, paths], self.source[paths]
        self.cost, self._drawn = self.cost[paths], self._drawn[paths]
        self.overdue = {seat: is_overdue[paths] for seat, is_overdue in self.overdue.items()}
