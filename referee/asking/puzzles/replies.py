"""The reply to a wrong choice: the moves that it contradicts, or a deal in which it is false."""

from referee.asking.puzzles.viewpoint import Solution, Viewpoint, name_in, opposite
from referee.english import opening
from referee.events import Cards
from referee.family.lesson import Fact
from referee.family.puzzle import Option

NOBODY = "Nobody can tell"
LOOK_AT_THE_DEAL = "Look at this deal, which fits every move."
_MOST_STEPS = 6
"""A longer proof is harder to take in than a deal."""


def rebuttal(
    viewpoint: Viewpoint, label: str, claimed: Fact, level: int, cards: Cards = (), *, doubt: str | None = None
) -> Option | None:
    """The option for a choice that claims a fact which is not certain, in a puzzle of this level.

    `doubt` is what to say before showing a deal, for a choice that is more than the bare fact.
    None if the fact could only be false with a book not yet shown, which makes it no fair choice.
    """
    truth = opposite(claimed)
    stated = viewpoint.stated(truth)
    if viewpoint.is_certain(truth):
        solution = viewpoint.solution(truth)
        if solution.is_plain and solution.level <= level and len(solution.steps) <= _MOST_STEPS:
            return Option(label, False, f"The moves show that {stated}.", cards, tuple(solution.steps))
    name, examples = name_in(claimed), viewpoint.examples
    marked = viewpoint.deck.sets.get(name, (name,))
    deal = examples.find(opening(f"{stated}."), [examples.condition(truth)], marked=marked)
    if deal is None:
        return None
    if doubt is None:
        doubt = "That does not follow." if viewpoint.is_certain(truth) else "That may be so, but you cannot be sure."
    return Option(label, False, f"{doubt} {LOOK_AT_THE_DEAL}", cards, deals=(deal,))


def giving_up(solution: Solution) -> Option:
    """The option for "nobody can tell", where somebody can."""
    return Option(NOBODY, False, "You can tell. Here is how.", steps=tuple(solution.steps))
