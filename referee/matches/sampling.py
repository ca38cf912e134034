"""Sampled odds for the exchange and passing games, by importance sampling with one of two proposals.

`shuffles` plays the deal forwards at random. That is quick, and is tried first. If too few of its samples fit the log,
`chains` looks ahead and steers each hidden move, at several times the cost. Only samples with the fewest offences
count. A chance that comes out as 0 or 1 is then put to the solver, and moved a little off it unless it is proven.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from referee.engine import search
from referee.engine.arrays import Floats, Mask
from referee.engine.solver import Work
from referee.engine.tally import MOST_SAMPLES, TruthTally
from referee.engine.worlds import Worlds
from referee.errors import KnowledgeError
from referee.family.certainty import unproven
from referee.matches.chains import Chains
from referee.matches.encoding import SceneEncoding
from referee.matches.replay import MatchReplay
from referee.matches.scene import Test
from referee.matches.shuffles import Shuffles

_MOST_STRATA = 64
_WORTH_SHUFFLING = 0.1
"""Plain shuffles are given up if their effective sample size is less than this share of their number."""
Cell = tuple[int, str]
"""A seat, and a card or a rank."""
Batches = Callable[[int], Iterable[tuple[Mask, Floats]]]
"""Gives so many samples at a time: who holds what, by [seat, card, sample], and the logarithms of their weights."""


class Sampled(NamedTuple):
    """The chance for each seat and each card or rank, the fewest offences of any world, and the largest error."""

    chances: Mapping[Cell, float]
    offences: int
    error: float


def _what_matters(replay: MatchReplay, seed: int) -> tuple[object, ...]:
    """The key of the cache. Many events leave the cards alone, and many viewers see the same."""
    scene = replay.scene
    steps = tuple((type(step), step.at > scene.at, *step[1:]) for step in scene.steps)
    return seed, scene.cards, tuple(replay.deck.sets.items()), tuple(replay.in_play), steps


@cached(LRUCache(64), _what_matters, Lock())
def sampled_odds(replay: MatchReplay, seed: int) -> Sampled:
    return _Estimator(replay, seed).odds()


class _Estimator:
    def __init__(self, replay: MatchReplay, seed: int) -> None:
        self._replay, self._scene, self._random = replay, replay.scene, np.random.default_rng(seed)
        self._named = {card: (card,) for card in self._scene.cards} | replay.deck.sets
        self._cells = list(product(replay.in_play, self._named))
        self._verdicts = self._scene.verdicts()
        self._open_calls = [
            test for test, guilty in self._verdicts.items() if test.rule.needs_shape and not isinstance(guilty, bool)
        ]

    def odds(self) -> Sampled:
        scene = self._scene
        # A sample with no offence but those that the tokens show is a proof that there need be no more.
        offences = sum(verdict is True for verdict in self._verdicts.values())
        tally = None
        if not scene.clashes:
            tally = self._tally(self._shuffled(offences), _WORTH_SHUFFLING)
            if tally is None and offences == 0:
                tally = self._tally(self._steered(0), 1 / MOST_SAMPLES)
        if tally is None:  # It may be that no world has so few offences.
            offences = search.fewest_in_possible_log(self._formula[0], self._replay.lines)
            tally = self._tally(self._steered(offences), 0)
        if tally is None or not tally.total:
            raise KnowledgeError("no deal that fits the log was found within the limit on samples.")
        odds = dict(zip(self._cells, tally.chances().tolist(), strict=True))
        for cell in self._unproven(odds, offences):
            odds[cell] = 1 - tally.margin if odds[cell] == 1 else tally.margin
        return Sampled(odds, offences, tally.error)

    def _shuffled(self, offences: int) -> Batches:
        strata = self._strata(self._open_calls[:1])  # Shuffles can hold only one hand to its cards.

        def batches(samples: int) -> Iterable[tuple[Mask, Floats]]:
            for within in strata:
                made = Shuffles(self._scene, within, self._random, samples // len(strata))
                yield made.held(self._replay.in_play), np.where(made.offences == offences, made.log_weights, -np.inf)

        return batches

    def _steered(self, offences: int) -> Batches:
        suspects = search.suspects(self._formula[0], offences) if offences else set()
        # A call that may be false puts no limit on the hand.
        calls = [test for test in self._open_calls if test.offence not in suspects]
        chains = [Chains(self._scene, within) for within in self._strata(calls)]
        seats, random = self._replay.in_play, self._random
        return lambda samples: (some.batch(random, samples // len(chains), seats, offences) for some in chains)

    def _strata(self, calls: Sequence[Test]) -> list[dict[Test, frozenset[str]]]:
        """Stratified sampling. Each stratum gives, for some calls, the cards to which the caller's hand is held.

        A hand good enough for a call is too rare to wait for, so each form that it could take is sampled apart: for
        four of a kind, each rank. If that makes too many strata, the last calls are left to chance.
        """
        in_deal, choices = set(self._scene.cards), []
        for test in calls:
            forms = [frozenset().union(*(cards for cards, _ in form)) for form in test.shape.forms]
            choices.append([cards for cards in forms if cards <= in_deal])
        while prod(map(len, choices)) > _MOST_STRATA:
            choices.pop()
        return [dict(zip(calls, forms, strict=False)) for forms in product(*choices)] or [{}]

    def _tally(self, batches: Batches, least_yield: float) -> TruthTally | None:
        """Samples until the error is small enough; None if the effective samples fall below that share of them all."""
        cards, tally = self._scene.cards, TruthTally(len(self._cells))
        ranks = [[row for row, card in enumerate(cards) if card in rank] for rank in self._replay.deck.sets.values()]
        while samples := tally.wanted():
            held, log_weights = (np.concatenate(parts, -1) for parts in zip(*batches(samples), strict=True))
            holds_rank = np.stack([held[:, rows].any(1) for rows in ranks], 1)
            tally.add(np.hstack([held, holds_rank]).reshape(len(self._cells), -1), log_weights)
            if tally.effective < least_yield * tally.samples:
                return None
        return tally

    def _unproven(self, odds: Mapping[Cell, float], offences: int) -> list[Cell]:
        """The sampled zeros and ones that neither the tokens nor the solver prove."""
        scene = self._scene
        seen = {card for place in scene.places for card in scene.known(place)}

        def is_plain(seat: int, name: str) -> bool:
            """The seat is seen to hold it; or has no unknown card that could be it."""
            cards = self._named[name]
            unseen = any(card not in seen and card in scene.cards for card in cards)
            return not (unseen and scene.unknown(seat)) or any(card in cards for card in scene.known(seat))

        to_prove = [cell for cell, chance in odds.items() if chance in (0, 1) and not is_plain(*cell)]
        if not to_prove:
            return []
        worlds, encoding = self._formula
        otherwise = {
            encoding.contrary(seat, self._named[name], holds=odds[seat, name] == 1): (seat, name)
            for seat, name in to_prove
        }
        return unproven(worlds, offences, otherwise)

    @cached_property
    def _formula(self) -> tuple[Worlds, SceneEncoding]:
        worlds = Worlds(Work())
        return worlds, SceneEncoding(worlds, self._scene)
