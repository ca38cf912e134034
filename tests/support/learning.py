"""What the tests of the course share."""

from support.helpers import log_of

PASSED_OVER = log_of(
    "Ann is dealt AC KS KD QD / Ben is dealt AD KC QH QC / Cat is dealt AS AH KH QS / "
    "Ann asks Cat for AD: no / Ben asks Ann for KH: no / Cat asks Ann for QH: no",
    players="Ann, Ben, Cat",
    deck={"ranks": ["A", "K", "Q"]},
    meta={"practice": {"player": "Cat"}},
)
"""A practice game in which Cat could be sure of the aces, and asks for a queen."""


def choice_of(puzzle, right=True):
    """The index of the right option, or of the first wrong one."""
    return [option.right for option in puzzle.options].index(right)
