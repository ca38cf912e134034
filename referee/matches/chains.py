"""Steered sampling for the exchange and passing games. Each card that moves unseen is a pick, and each card of
the deck a chain whose node is the place where it lies."""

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
    """A scene as picks. What is seen between two picks is folded into the earlier one.

    At each test in `within`, the hand is held to those cards.
    """

    def __init__(self, scene: Scene, within: Mapping[Test, frozenset[str]]) -> None:
        self._cards = {card: number for number, card in enumerate(scene.cards)}
        places: list[Place] = [STOCK, *scene.places, *((place,) for place in scene.places)]
        self._places = {place: number for number, place in enumerate(places)}
        self._same = np.arange(len(self._cards) * len(places) + 1)
        self._starts = self._same[:: len(places)]
        self._picks: list[Pick] = []
        self._tests: dict[int, list[Test]] = {}
        for step in scene.steps_as_they_happened():
            if isinstance(step, Sighting):
                self._then(self._moving(step.cards, step.place, step.place))
            elif isinstance(step, Exchange):
                self._exchange(step)
            else:
                self._test(step, within.get(step))
        self._sampler = Sampler(self._starts, self._picks, (self._same != self._same[-1]).astype(float))

    def _exchange(self, step: Exchange) -> None:
        arrival = self._same.copy()
        for giver, taker, cards, hidden in step.passages:
            take = np.full_like(self._same, self._same[-1])
            take[self._nodes(giver)] = self._nodes((taker,))
            self._picks += [Pick(take, self._same.copy())] * hidden
            self._then(self._moving(cards, giver, (taker,)))
            arrival[self._nodes((taker,))] = self._nodes(taker)
        self._then(arrival)

    def _test(self, test: Test, within: frozenset[str] | None) -> None:
        if within is not None:
            barred = self._same.copy()
            barred[self._nodes(test.seat)[[card not in within for card in self._cards]]] = self._same[-1]
            self._then(barred)
        # Tests see the nodes after a pick, so one that only the first card can take, to no effect, marks the moment.
        if len(self._picks) - 2 not in self._tests or self._picks[-1].stay is not self._same:
            idle = Pick(np.where(self._same < self._starts[1], self._same, self._same[-1]), self._same)
            self._tests[len(self._picks) - 1] = []
            self._picks.append(idle)
        self._tests[len(self._picks) - 2].append(test)

    def _moving(self, cards: Iterable[str], source: Place, destination: Place) -> Ints:
        """Where each node leads if these cards must be at the source, and go to the destination."""
        leads = self._same.copy()
        for card in map(self._cards.__getitem__, cards):
            leads[self._starts[card] : self._starts[card + 1]] = self._same[-1]
            leads[self._nodes(source)[card]] = self._nodes(destination)[card]
        return leads

    def _then(self, leads: Ints) -> None:
        self._picks[-1] = Pick(leads[self._picks[-1].take], self._picks[-1].passed(leads))

    def _nodes(self, place: Place) -> Ints:
        return self._starts[:-1] + self._places[place]

    def batch(
        self, random: np.random.Generator, samples: int, seats: Iterable[int], offences: int
    ) -> tuple[Mask, Floats]:
        """Who holds what at the end, indexed [seat, card, sample], and the logarithms of the weights."""
        had: dict[int, Mask] = {}
        committed: list[Mask] = []

        def watch(pick: int, nodes: Ints) -> None:
            for test in self._tests.get(pick, ()):
                now = self._has(test, nodes)
                committed.append(test.rule.condition(now, had.get(test.seat, np.zeros_like(now))))
                had[test.seat] = now

        nodes, log_weights = self._sampler.batch(random, samples, watch)
        held = np.stack([nodes == self._nodes(seat)[:, None] for seat in seats])
        return held, np.where(sum(committed) == offences, log_weights, -np.inf)

    def _has(self, test: Test, nodes: Ints) -> Mask:
        def at_least(cards: frozenset[str], number: int) -> Any:
            chosen = [card in cards for card in self._cards]
            return (nodes[chosen] == self._nodes(test.seat)[chosen, None]).sum(0) >= number

        return np.asarray(test.shape.met(at_least, partial(np.all, axis=0), partial(np.any, axis=0)))
