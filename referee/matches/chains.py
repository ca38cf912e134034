"""Puts one deal of a match to the importance sampler of `engine.sampling`, which looks ahead.

Each card of the deck is a chain, whose state is the place where it lies. Each card that is dealt or moved face down is
a pick, which any card in the giver's place can take. What the log shows makes no choice, and only sends a card that is
elsewhere to the dead state. So if Ann passes a card to Ben, who then shows the ace that she was known to hold, the
backward pass finds that the ace must take that pick, and every sample passes it.

A card on its way to a place is in a state of its own, so that it cannot be passed on again in the same exchange.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from referee.engine.arrays import Floats, Ints, Mask
from referee.engine.sampling import Pick, Sampler
from referee.matches.scene import STOCK, Exchange, Scene, Sighting, Test

Place = int | tuple[int]
"""A place of the scene or, in a tuple, the way to a place."""


class Chains:
    """A scene as picks. What is seen between two picks is composed with the earlier one.

    At each test in `within`, the hand is held to those cards. A state's number is `card * places + place`, and a
    *transition* is an array that gives the next state for each.
    """

    def __init__(self, scene: Scene, within: Mapping[Test, frozenset[str]]) -> None:
        self._cards = {card: number for number, card in enumerate(scene.cards)}
        places: list[Place] = [STOCK, *scene.places, *((place,) for place in scene.places)]
        self._places = {place: number for number, place in enumerate(places)}
        self._unchanged = np.arange(len(self._cards) * len(places) + 1)
        self._dead = self._unchanged[-1]
        self._starts = self._unchanged[:: len(places)]
        self._picks: list[Pick] = []
        self._tests: dict[int, list[Test]] = {}
        """By pick, the tests that are made just after it."""
        for step in scene.steps_as_they_happened():
            if isinstance(step, Sighting):
                self._follow_last_pick_with(self._moving(step.cards, step.place, step.place))
            elif isinstance(step, Exchange):
                self._exchange(step)
            else:
                self._test(step, within.get(step))
        # Every world that keeps all the cards out of the dead state counts once.
        self._sampler = Sampler(self._starts, self._picks, (self._unchanged != self._dead).astype(float))

    def _exchange(self, step: Exchange) -> None:
        arrival = self._unchanged.copy()
        for giver, taker, cards, hidden in step.passages:
            take = np.full_like(self._unchanged, self._dead)
            take[self._states_at(giver)] = self._states_at((taker,))
            self._picks += [Pick(take, self._unchanged.copy())] * hidden
            self._follow_last_pick_with(self._moving(cards, giver, (taker,)))
            arrival[self._states_at((taker,))] = self._states_at(taker)
        self._follow_last_pick_with(arrival)

    def _test(self, test: Test, within: frozenset[str] | None) -> None:
        if within is not None:
            barred = self._unchanged.copy()
            barred[self._states_at(test.seat)[[card not in within for card in self._cards]]] = self._dead
            self._follow_last_pick_with(barred)
        # Tests see the states just after a pick. An idle pick follows, which the first card takes to no effect, so that
        # what is seen later is composed with that one instead. Tests with nothing between them share it.
        last = len(self._picks) - 1
        if last - 1 in self._tests and self._picks[last].stay is self._unchanged:
            self._tests[last - 1].append(test)
        else:
            self._tests[last] = [test]
            first_card_only = np.where(self._unchanged < self._starts[1], self._unchanged, self._dead)
            self._picks.append(Pick(first_card_only, self._unchanged))

    def _moving(self, cards: Iterable[str], source: Place, destination: Place) -> Ints:
        """The transition in which these cards must be at the source, and go to the destination."""
        transition = self._unchanged.copy()
        for card in map(self._cards.__getitem__, cards):
            transition[self._starts[card] : self._starts[card + 1]] = self._dead
            transition[self._states_at(source)[card]] = self._states_at(destination)[card]
        return transition

    def _follow_last_pick_with(self, transition: Ints) -> None:
        self._picks[-1] = Pick(transition[self._picks[-1].take], self._picks[-1].passed(transition))

    def _states_at(self, place: Place) -> Ints:
        """For each card, the state in which it lies at the place."""
        return self._starts[:-1] + self._places[place]

    def batch(
        self, random: np.random.Generator, samples: int, seats: Iterable[int], offences: int
    ) -> tuple[Mask, Floats]:
        """Who holds what at the end, indexed [seat, card, sample], and the logarithms of the weights."""
        had: dict[int, Mask] = {}
        committed: list[Mask] = []

        def watch(pick: int, states: Ints) -> None:
            for test in self._tests.get(pick, ()):
                now = self._has(test, states)
                committed.append(test.rule.condition(now, had.get(test.seat, np.zeros_like(now))))
                had[test.seat] = now

        states, log_weights = self._sampler.batch(random, samples, watch)
        held = np.stack([states == self._states_at(seat)[:, None] for seat in seats])
        return held, np.where(sum(committed) == offences, log_weights, -np.inf)

    def _has(self, test: Test, states: Ints) -> Mask:
        def at_least(cards: frozenset[str], number: int) -> Any:
            chosen = [card in cards for card in self._cards]
            return (states[chosen] == self._states_at(test.seat)[chosen, None]).sum(0) >= number

        return np.asarray(test.shape.met(at_least, partial(np.all, axis=0), partial(np.any, axis=0)))
