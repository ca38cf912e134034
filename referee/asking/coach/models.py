"""The fitted numbers, and the games that they hold for. `make fit` makes them again."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from referee.asking.coach.values import Network
from referee.engine.arrays import Floats
from referee.model.asking_rules import AskingRules
from referee.model.game import Game
from referee.model.presets import PRESETS

_RULES_OF_PLAY = (
    "ask", "give", "ask_held", "ask_without_rank", "lucky_draw", "refill", "after_refill", "ends", "wins", "teams",
    "refill_when", "challenge", "set_points", "after_hit", "after_book", "book_points", "wrong_claim",
)  # fmt: skip
"""The other rules are about chips and records, or are allowed for: the network is told who plays after a miss."""

SETS = range(8, 14)


class Calibration(NamedTuple):
    """Platt's scaling of the beliefs, a straight line in their log odds. It never bears on the order of the moves.

    The figures were chosen by setting beliefs beside the true hands, in games of each level of bot. The benchmarks
    `coach-luck` and `coach-readings` check them, on other deals.
    """

    slope: float
    shift: float
    ceiling: float = 1.0
    """The highest chance that is shown without a proof."""

    def __call__(self, chances: Floats) -> Floats:
        chances = chances.clip(0, 1)
        yes, no = np.exp(self.shift) * chances**self.slope, (1 - chances) ** self.slope
        calibrated: Floats = yes / (yes + no)
        return calibrated


class Model(NamedTuple):
    habits: Floats
    network: Network
    book_rule: float
    """The share of an ask's merit that is not the network's."""
    trust: float
    """How much likelier than in the fitting a stranger is taken to be to open the longest rank. Bluffers are rare."""
    calibration: Calibration


class Scope(NamedTuple):
    """The games that play like this preset."""

    preset: str
    set_size: int
    players: range
    calibration: Calibration
    book_rule: float = 0.0
    trust: float = 1.0

    def likeness(self, game: Game) -> tuple[bool, ...]:
        """The ways in which the game is like this preset. Tuples compare in order, so what matters most comes first."""
        ours, theirs = PRESETS[self.preset], game.asking_rules
        assert isinstance(ours, AskingRules)
        rules = {rule: getattr(ours, rule) == getattr(theirs, rule) for rule in _RULES_OF_PLAY}
        return (
            rules["ask"],
            rules["teams"],
            all(rules.values()) and theirs.after_miss != "team" and not game.validators,
            {self.set_size} == set(game.deck.set_sizes) == {theirs.cards_in_book(self.set_size)},
            (sum(game.hand_sizes(0)) == len(game.deck.cards)) == (ours.deal == "all"),
            len(game.players) in self.players,
            len(game.deck.ranks) in SETS,
        )


SCOPES = (
    Scope("authors", 4, range(3, 7), Calibration(1.0, 0.1), book_rule=0.65, trust=4),
    # Against random players, its readings above this ceiling came true only three times in four.
    Scope("go-fish", 4, range(2, 7), Calibration(0.8, -0.2, ceiling=0.85)),
    Scope("literature", 6, range(4, 9), Calibration(0.85, -0.2)),
)


def model_for(game: Game) -> tuple[Model, bool]:
    """The model of the most similar game, and whether it was fitted for this one."""
    scope = max(SCOPES, key=lambda scope: scope.likeness(game))
    return load(scope), all(scope.likeness(game))


def save(path: Path, log_habits: Floats, network: Network) -> None:
    np.savez_compressed(path, *(np.asarray(array, np.float16) for array in (log_habits, *network.layers)))


@cache
def load(scope: Scope) -> Model:
    with (files(__package__) / "fitted" / f"{scope.preset}.npz").open("rb") as file:
        habits, *layers = np.load(file).values()
    return Model(
        np.exp(habits.astype(float)),
        Network([layer.astype(np.float32) for layer in layers]),
        scope.book_rule,
        scope.trust,
        scope.calibration,
    )
