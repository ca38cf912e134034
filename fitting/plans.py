"""Which games are played for each model, and in what order."""

import statistics
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from fitting.games import Game, Positions, Setting
from fitting.learning import HabitLearner, ValueLearner
from fitting.rounds import Round
from fitting.styles import STYLES, Style
from referee.asking.coach import models
from referee.asking.coach.prospects import Features, Prospects

_ASKED, _LEFT = {"after_miss": "asked"}, {"after_miss": "left"}


class Plan(NamedTuple):
    rounds: int
    games: int
    book_rule: float
    """How far the coach leans on the book rule while it learns."""
    settings: list[Setting]
    """Every other round has the first, and the rest take turns."""


PLANS = {
    "authors": Plan(112, 160, 0.5, [
        Setting("authors", 4), Setting("authors", 3), Setting("authors", 5), Setting("happy-families", 4),
        Setting("authors", 6), Setting("quartets", 3), Setting("authors", 5, _ASKED),
    ]),
    "go-fish": Plan(56, 128, 0.0, [
        Setting("go-fish", 4), Setting("go-fish", 2), Setting("go-fish", 3), Setting("go-fish", 6),
        Setting("go-fish", 4, _ASKED), Setting("go-fish", 5),
    ]),
    "literature": Plan(32, 48, 0.0, [
        Setting("literature", 6), Setting("literature", 4), Setting("literature", 8),
        Setting("literature-54", 6, {"misplaced": "opponents"}), Setting("literature", 6, _LEFT),
    ]),
}  # fmt: skip


def fit(plan: Plan, seed: int, path: Path) -> None:
    random, (usual, *others) = np.random.default_rng(seed), plan.settings
    log = usual.log(Random(seed))
    habits = HabitLearner(max(log.game.deck.set_sizes))
    first = Positions([Game(log, habits.habits, Random(seed))])
    features, zero = Features(Prospects(first.lots, first.rules, first.outlook)), np.zeros(1, np.int64)
    width = features.at_rest(zero, zero, zero).shape[1]
    values = ValueLearner(width, random)
    wins: dict[Style, list[float]] = defaultdict(list)
    for done in range(plan.rounds):
        setting = others[done // 2 % len(others)] if done % 2 == 0 else usual
        for rivals, share in Round(habits, values, plan.book_rule, random).play(setting, plan.games):
            wins[rivals] += [share] * (setting is usual)
        values.learn(rate=3e-3 * (1 - done / plan.rounds) ** 1.5 + 5e-5)
        models.save(path, habits.logs, values.network)
        if (done + 1) % 8 == 0:
            shares = " ".join(f"{statistics.fmean(wins.pop(style, []) or [np.nan]):4.0%}" for style in STYLES)
            print(f"{path.stem}, round {done + 1}: wins by the rivals' style, while exploring: {shares}", flush=True)
