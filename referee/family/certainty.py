"""Whether a sampled chance of 0 or 1 is a proof."""

from collections.abc import Mapping
from typing import TypeVar

from referee.engine import search
from referee.engine.conditions import Condition
from referee.engine.worlds import Worlds

T = TypeVar("T")


def unproven(worlds: Worlds, offences: int, contraries: Mapping[Condition, T]) -> list[T]:
    """Those claims that all the samples agreed on, but that some world with at most so many `offences` refutes.

    Samples can miss a rare world, and a viewer's 0 or 1 must be certain. So each claim is given under the assumption
    that it is false, and the solver looks for such a world. A claim that its limit leaves open counts as unproven.
    """
    fits_the_log = [*worlds.up_to(), *search.at_most(worlds, offences)]
    return [contraries[name] for name in search.possible_among(worlds, fits_the_log, contraries)]
