"""A round: many games of one setting, played a move at a time, side by side."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.random import Generator

from fitting.games import Game, Positions, Setting
from fitting.learning import Decision, HabitLearner, ValueLearner
from fitting.styles import COACH, STYLES, Style
from referee.asking.coach import simple
from referee.asking.coach.appraisal import SURE, Appraisal, Claims
from referee.asking.coach.prospects import Prospects
from referee.asking.coach.values import Values
from referee.engine.arrays import Floats, Ints, Mask

_EXPLORING = 0.2
_LISTENING = 0.3
"""The share of asks from which the habits are learned."""
_LONGEST = 300
_STUCK = 24


class Round:
    def __init__(self, habits: HabitLearner, values: ValueLearner, book_rule: float, random: Generator) -> None:
        self._habits, self._values, self._book_rule, self._random = habits, values, book_rule, random
        self._decisions: dict[tuple[Game, int], list[Decision]] = defaultdict(list)

    def play(self, setting: Setting, number: int) -> Iterator[tuple[Style, float]]:
        """Seat 0 is the coach's. Yields the style of its rivals and its share of the win, where they were all alike."""
        dealing = Random(int(self._random.integers(2**62)))
        games = [Game(setting.log(dealing), self._habits.habits, dealing) for _ in range(number)]
        seating = {game: self._seat(game) for game in games}
        for _ in range(_LONGEST):
            movers = defaultdict(list)
            for game in games:
                if not game.over:
                    movers[seating[game][game.seat]].append(game)
            for style, some in movers.items():
                self._move(style, Positions(some))
        for (game, seat), decisions in self._decisions.items():
            self._values.remember(decisions, game.made_of_ranks(seat), Positions([game]).outlook.live[0])
        for game, styles in seating.items():
            winners, rivals = game.public.outcome.winners, {styles[seat] for seat in game.public.opponents_of(0)}
            if winners and len(rivals) == 1:
                yield rivals.pop(), (0 in winners) * len(game.public.side_of(0)) / len(winners)

    def _seat(self, game: Game) -> list[Style]:
        shares, seats = np.array([style.share for style in STYLES]), len(game.public.players)
        styles = [STYLES[drawn] for drawn in self._random.choice(len(STYLES), seats, p=shares / shares.sum())]
        if self._random.random() < 0.6:
            styles = styles[:1] * seats
        for seat in game.public.side_of(0) if self._random.random() < 0.8 else [0]:
            styles[seat] = COACH
        return styles

    def _move(self, style: Style, at: Positions) -> None:
        if style.belief:
            has = style.belief(at, self._random)
            claims = simple.claims(has, at.side, at.outlook.live)
            self._make(style, at, style.merit(at, has), _sure_or_stuck(at, claims), claims)
            return
        values = Values(self._values.network, Prospects(at.lots, at.rules, at.outlook), at.asks)
        appraisal, seats = values.appraisal(self._book_rule), [game.seat for game in at.games]
        merits, of_claims = appraisal.worths(at.outlook.misses)
        claiming = _better(at, merits, of_claims)
        chosen, hits = self._make(style, at, merits, claiming, appraisal.claims)
        if style is COACH:
            decisions = _decisions(values, appraisal, chosen, hits, claiming)
            for game, seat, decision in zip(at.games, seats, decisions, strict=True):
                self._decisions[game, seat].append(decision)

    def _make(
        self, style: Style, at: Positions, merits: Floats, claiming: Ints, claims: Claims | None
    ) -> tuple[Ints, Mask]:
        """Move in every position. `claiming` has a set, or -1 for an ask. Returns the asks made, and which hit."""
        chosen = self._choose(style, at, merits)
        chosen = chosen[claiming[at.asks.position[chosen]] < 0]
        if len(heard := chosen[self._random.random(len(chosen)) < _LISTENING]):
            self._habits.learn(at, at.asks.only(heard), style.habit)
        hits = [at.games[position].ask(*ask) for position, *ask in np.transpose(at.asks.only(chosen)).tolist()]
        for position, rank in enumerate(claiming.tolist()):
            if claims and rank >= 0:
                at.games[position].claim(rank, claims.holders[position, rank])
        return chosen, np.array(hits, bool)

    def _choose(self, style: Style, at: Positions, merits: Floats) -> Ints:
        """An ask for each position that has one."""
        asks, luck = at.asks, self._random.random(len(merits))
        chosen = asks.best(merits + 1e-7 * luck)
        roll = self._random.random(len(chosen))
        if style is COACH:
            near_best = asks.best(merits + 0.06 * self._random.gumbel(size=len(merits)))
            return np.where(roll < _EXPLORING, near_best, chosen)
        opens, has_cards = at.outlook.asked.sum(1)[asks.position, asks.rank] == 0, at.outlook.sizes[asks[:2]] > 0
        shortest = asks.best(100 * opens - at.held[asks.position, asks.rank] + luck + 10 * has_cards)
        return np.where(opens[chosen] & (roll < style.bluffs), shortest, chosen)


def _sure_or_stuck(at: Positions, claims: Claims) -> Ints:
    """By position, the set that a plain player claims, or -1."""
    right = np.where(claims.open, claims.right, -1)
    stuck = (at.outlook.misses > _STUCK) | ~np.isin(np.arange(len(right)), at.asks.position)
    return np.where(at.rules.teams & (stuck | (right.max(1) > SURE)), right.argmax(1), -1)


def _better(at: Positions, of_asks: Floats, of_claims: Floats) -> Ints:
    """By position, the set whose claim is worth more than any ask, or -1."""
    best_ask = np.full(len(of_claims), -np.inf)
    np.maximum.at(best_ask, at.asks.position, of_asks)
    return np.where(of_claims.max(1) > best_ask, of_claims.argmax(1), -1)


def _decisions(values: Values, appraisal: Appraisal, chosen: Ints, hits: Mask, claiming: Ints) -> Iterator[Decision]:
    """One for each position."""
    of, asks, best = values.prospects, values.asks.only(chosen), appraisal.playing_on()
    mover, asked = np.zeros(len(best), np.int64), np.zeros(best.shape, bool)
    mover[asks.position], asked[asks.position, asks.rank] = np.where(hits, 0, values.mover[chosen]), True
    grid = np.indices(best.shape, np.int64)
    rows, after = values.features.at_rest(grid[0], grid[1], mover[grid[0]]), values.at_rest[grid[0, :, 0], mover]
    unspilled = (after * ~asked).sum(1)
    rows[asks.position, asks.rank] = np.where(hits[:, None], values.hit.rows[chosen], values.miss.rows[chosen])
    after[asks.position] = np.where(hits[:, None], values.hit.chances[chosen], values.miss.chances[chosen])
    if appraisal.claims:
        claimed = (claiming >= 0).nonzero()[0], claiming[claiming >= 0]
        best[claimed] = after[claimed] = appraisal.claims.value(of.rules)[claimed]
    for at, reach in enumerate(of.in_reach):
        yield Decision(of.live[at], best[at], reach.nonzero()[0], rows[at, reach], after[at], asked[at], unspilled[at])
