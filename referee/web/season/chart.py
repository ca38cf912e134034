"""Where the dots and the line of a player's chart go."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from referee.study.progress import Progress

LEFT, RIGHT, TOP, BOTTOM = 28, 292, 10, 118
MOST_DOTS = 60
SMOOTHED = 5
"""The line is the mean of up to this many dots around each."""


class ProgressChart(NamedTuple):
    progress: Progress
    dots: list[tuple[float, float, str]]
    """Across, down, and what it stands for."""
    line: str
    levels: list[tuple[int, float]]
    """Each marked value, and how far down it is."""


def charts(players: Sequence[Progress]) -> list[ProgressChart]:
    """They share one scale, so that they can be compared."""
    highest = max(max(progress.averaged(MOST_DOTS)) for progress in players)
    return [_chart(progress, 2 * max(ceil(highest / 2), 1)) for progress in players]


def _chart(progress: Progress, most: int) -> ProgressChart:
    losses, reach = progress.averaged(MOST_DOTS), SMOOTHED // 2

    def across(at: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (at + 0.5) / len(losses), 1)

    def down(lost: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * lost / most, 1)

    names = [", ".join(filter(None, [f"Game {number}", game.date])) for number, game in enumerate(progress.games, 1)]
    if len(losses) < len(names):
        names = ["Mean"] * len(losses)
    dots = [(across(at), down(lost), f"{names[at]}: {lost:.1f}") for at, lost in enumerate(losses)]
    means = (fmean(losses[max(at - reach, 0) : at + reach + 1]) for at in range(len(losses)))
    line = " ".join(f"{across(at)},{down(mean)}" for at, mean in enumerate(means))
    return ProgressChart(progress, dots, line, [(value, down(value)) for value in (0, most // 2, most)])
