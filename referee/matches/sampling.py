"""Sampling for the exchange and passing games. Each card that moves unseen is a pick, and each card of the
deck a chain whose node is the place where it lies."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial, reduce
from itertools import product, takewhile
from math import prod
from typing import NamedTuple

import numpy as np

from referee.asking.odds.ways import Floats, Ints, Mask
from referee.engine.sampling import Pick, Sampler, Tally, chances
from referee.matches.scene import Exchange, Fill, Scene, Show, Step, Test

_STOCK = "stock"
_MOST_CASES = 64
Place = int | str | tuple[int]
"""A place of the scene, the stock, or, in a tuple, the way to a place."""


class Estimate(NamedTuple):
    """`cards` is indexed [seat, card], and `ranks` [seat, rank] for at least one of the rank."""

    cards: Floats
    ranks: Floats
    error: float
    margin: float


def estimate(
    scene: Scene, seats: int, ranks: Sequence[Sequence[str]], offences: int, honest: Collection[Test], seed: int
) -> Estimate | None:
    """The odds among the worlds with this many offences, in none of which the `honest` tests fail.

    A hand good enough for a call is too rare to wait for, so each form that it could take is sampled apart.
    """
    calls = [test for test in honest if test.must]
    cases = [[form for form in test.shape.forms if _cards_of(form) <= set(scene.cards)] for test in calls]
    while prod(map(len, cases)) > _MOST_CASES:
        calls.pop()
        cases.pop()
    chains = [_Chains(scene, dict(zip(calls, map(_cards_of, forms), strict=True))) for forms in product(*cases)]
    by_rank = [[scene.cards.index(card) for card in cards if card in scene.cards] for cards in ranks]
    # One tally holds every claim, each as a chain of two nodes: false and true.
    claims = seats * (len(scene.cards) + len(ranks))
    tally, random, nodes = Tally(2 * claims), np.random.default_rng(seed), 2 * np.arange(claims)
    truth = np.array([[0.0], [1.0]])
    groups = [(np.array([node, node + 1]), truth) for node in nodes]
    while not tally.is_enough(groups):
        for chain in chains:
            held, log_weights = chain.batch(random, seats, offences)
            held = np.concatenate([held, np.stack([held[:, cards].any(1) for cards in by_rank], 1)], 1)
            tally.add(nodes[:, None] + held.reshape(claims, -1), log_weights)
    if not tally.total:
        return None
    odds = np.array([chances(tally.weights[pair], truth)[0] for pair, _ in groups]).reshape(seats, -1)
    return Estimate(odds[:, : len(scene.cards)], odds[:, len(scene.cards) :], tally.error(groups), tally.margin)


def _cards_of(form: Iterable[tuple[frozenset[str], int]]) -> frozenset[str]:
    return frozenset().union(*(cards for cards, _ in form))


class _Chains:
    """A scene as picks. What is seen between two picks is folded into the earlier one.

    At each test in `within`, the hand is held to those cards.
    """

    def __init__(self, scene: Scene, within: Mapping[Test, frozenset[str]]) -> None:
        self._cards = {card: number for number, card in enumerate(scene.cards)}
        places: list[Place] = [_STOCK, *scene.places, *((place,) for place in scene.places)]
        self._places = {place: number for number, place in enumerate(places)}
        self._same = np.arange(len(self._cards) * len(places) + 1)
        self._starts = self._same[:: len(places)]
        self._picks: list[Pick] = []
        self._tests: dict[int, list[Test]] = {}
        for step in _in_order_of_play(scene.steps):
            if isinstance(step, Fill):
                self._pick(_STOCK, step.place, step.cards)
            elif isinstance(step, Show):
                self._then(self._moving(step.cards, step.place, step.place))
            elif isinstance(step, Exchange):
                self._exchange(step)
            else:
                self._test(step, within.get(step))
        self._sampler = Sampler(self._starts, self._picks, (self._same != self._same[-1]).astype(float))

    def _exchange(self, step: Exchange) -> None:
        arrival = self._same.copy()
        for giver, taker, cards, hidden in step.passages:
            self._then(self._moving(cards, giver, (taker,)))
            self._pick(giver, (taker,), hidden)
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

    def _pick(self, source: Place, destination: Place, cards: int) -> None:
        take = np.full_like(self._same, self._same[-1])
        take[self._nodes(source)] = self._nodes(destination)
        self._picks += [Pick(take, self._same.copy())] * cards

    def _moving(self, cards: Iterable[str], source: Place, destination: Place) -> Ints:
        """Where each node leads if these cards must be at the source, and go to the destination."""
        leads = self._same.copy()
        for card in map(self._cards.__getitem__, cards):
            leads[self._starts[card] : self._starts[card + 1]] = self._same[-1]
            leads[self._nodes(source)[card]] = self._nodes(destination)[card]
        return leads

    def _then(self, leads: Ints) -> None:
        self._picks[-1] = Pick(leads[self._picks[-1].take], leads[self._picks[-1].stay])

    def _nodes(self, place: Place) -> Ints:
        return self._starts[:-1] + self._places[place]

    def batch(self, random: np.random.Generator, seats: int, offences: int) -> tuple[Mask, Floats]:
        """Who holds what at the end, indexed [seat, card, sample], and the logarithms of the weights."""
        had: dict[int, Mask] = {}
        committed: list[Mask] = []

        def watch(pick: int, nodes: Ints) -> None:
            for test in self._tests.get(pick, ()):
                now = self._has(test, nodes)
                committed.append(~now if test.must else now & ~had.get(test.seat, np.zeros_like(now)))
                had[test.seat] = now

        nodes, log_weights = self._sampler.batch(random, watch)
        held = np.stack([self._held(seat, nodes) for seat in range(seats)])
        return held, np.where(sum(committed) == offences, log_weights, -np.inf)

    def _held(self, seat: int, nodes: Ints) -> Mask:
        return nodes == (self._nodes(seat)[:, None] if seat in self._places else -1)  # type: ignore[no-any-return]

    def _has(self, test: Test, nodes: Ints) -> Mask:
        held = self._held(test.seat, nodes)
        has: Mask = test.shape.met(
            lambda cards, number: held[[card in cards for card in self._cards]].sum(0) >= number,
            partial(reduce, np.logical_and),
            partial(reduce, np.logical_or),
        )
        return has


def _in_order_of_play(steps: Sequence[Step]) -> list[Step]:
    """The steps, with any deal that was recorded late moved to just after the dealing."""
    dealing = list(takewhile(lambda step: isinstance(step, Fill), steps))
    return dealing + sorted(steps[len(dealing) :], key=lambda step: not (isinstance(step, Show) and step.as_dealt))
