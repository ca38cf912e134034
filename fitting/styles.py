"""The players whom the coach learns to read and to beat. Each gives a merit to every ask of many positions at once."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fitting.games import Positions
from referee.asking.coach import simple
from referee.asking.coach.appraisal import SURE
from referee.engine.arrays import Floats

Belief = Callable[[Positions, Generator], Floats]
Merit = Callable[[Positions, Floats], Floats]


class Habit(IntEnum):
    """The listener's styles."""

    LONGEST_FIRST, LOOSE, COACHED = range(3)


def remember(at: Positions, _: Generator) -> Floats:
    could = at.outlook.could_have(at.lots)
    could[:, 0] = at.lots.answers[at.own]
    if at.lots.by_count:
        has = np.where(at.outlook.least > 0, 1, 0.25)[..., None] * could
    else:
        has = np.where(at.outlook.asked + at.outlook.least > 0, 0.5, 0.25)[..., None] * could
        has[:, 1:] *= ~could[:, :1]
        has[(has > 0) & ((has > 0).sum(1, keepdims=True) == 1)] = 1
    return has * (at.outlook.sizes > 0)[..., None, None]


def forget(at: Positions, random: Generator) -> Floats:
    has = remember(at, random)
    forgotten = random.random((len(has), 1, has.shape[2], 1)) < 0.35
    return np.where(forgotten & (np.arange(has.shape[1]) > 0)[:, None, None], 0.25, has)


def count(at: Positions, _: Generator) -> Floats:
    return at.outlook.beliefs(at.lots, read=False).lots @ at.lots.answers.astype(float)


def read(at: Positions, _: Generator) -> Floats:
    return at.outlook.beliefs(at.lots).lots @ at.lots.answers.astype(float)


def anything(at: Positions, _: Floats) -> Floats:
    return (at.outlook.sizes[at.asks[:2]] > 0).astype(float)


def likeliest(at: Positions, has: Floats) -> Floats:
    return has[at.asks].round(3)


def longest(at: Positions, has: Floats) -> Floats:
    patient = at.outlook.misses[at.asks.position] <= 4
    return 100 * has[at.asks] + at.held[at.asks.position, at.asks.rank] * patient


def in_play(at: Positions, has: Floats) -> Floats:
    chance, held = has[at.asks], at.held[at.asks.position, at.asks.rank]
    rivalry = at.outlook.asked[at.asks[:3]] | (at.outlook.least[at.asks[:3]] > 0)
    return 1000 * (chance > SURE) + 100 * (chance > 1 - SURE) + 10 * rivalry + held + chance.round(3)


def whole_book(at: Positions, has: Floats) -> Floats:
    points = np.ones(at.held.shape[1], np.int64)
    appraisal = simple.appraise(at.rules, at.asks, has, at.lots.size - at.held, at.outlook.live, points)
    return appraisal.worths(at.outlook.misses)[0]


class Style(NamedTuple):
    share: float
    habit: Habit
    belief: Belief | None = None
    """None for the coach."""
    merit: Merit = anything
    bluffs: float = 0.0
    """How often it opens its shortest rank, when it opens one."""


COACH = Style(14, Habit.COACHED)
STYLES = (
    COACH,
    Style(22, Habit.LONGEST_FIRST, remember, longest),
    Style(22, Habit.LONGEST_FIRST, count, in_play),
    Style(6, Habit.LONGEST_FIRST, forget, longest),
    Style(11, Habit.LONGEST_FIRST, read, whole_book),
    Style(2, Habit.LOOSE, remember, anything),
    Style(5, Habit.LOOSE, count, likeliest),
    Style(4, Habit.LOOSE, remember, longest, bluffs=0.8),
    Style(5, Habit.LOOSE, count, in_play, bluffs=0.6),
    Style(5, Habit.LOOSE, read, whole_book, bluffs=0.5),
    Style(4, Habit.LOOSE, bluffs=0.6),
)
