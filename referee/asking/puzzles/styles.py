"""How a game is set up and played, so that it is likely to reach a puzzle of one kind and level.

A style changes only how soon a puzzle turns up. Its answer and its level are always proven afterwards.
"""

from typing import NamedTuple

from referee.family.puzzle import Kind
from referee.model.asking_rules import AskingRules
from referee.model.rules import Rules


class Style(NamedTuple):
    asks: int
    """The most that are played."""
    focus: float
    """An ask is so many times as likely if it is for the one rank that the game is about."""
    hits: float
    """And so many times, if it would get something."""
    steals: float = 0.25
    """And so many times more, if it would get that rank from whoever gathers it, or anything from a cheat."""
    seats: tuple[int, ...] = (3, 3, 4)
    """The numbers of players to draw from."""
    with_hand: float = 0.6
    """The chance that the solver is one of the players."""
    solver_lacks: tuple[int, ...] = ()
    """If there are any, the solver gathers the rank, and is dealt all but one of these numbers of it."""
    short_hands: bool = False
    """Where all the cards are dealt, the solver gets half, which leaves the others hands that are easy to count."""
    hides_a_book: bool = False
    """The cheat gathers the rank in the open, and does not show the book."""


# Misses rule hands out, clues about one rank make chains, and a count needs cards seen of the other ranks.
_BY_LEVEL = {
    1: Style(asks=5, focus=4, hits=2, steals=1),
    2: Style(asks=6, focus=6, hits=0.4),
    3: Style(asks=7, focus=15, hits=1.2),
    4: Style(asks=8, focus=15, hits=0.6, seats=(3, 4, 4)),
    5: Style(asks=7, focus=1, hits=2, short_hands=True),
}
_FOR_A_KIND: dict[tuple[Kind, int], Style] = {
    ("book", 1): Style(asks=6, focus=6, hits=2, steals=10, seats=(3,), solver_lacks=(1,)),
    ("book", 2): _BY_LEVEL[2]._replace(solver_lacks=(1, 1, 2)),
    ("book", 3): _BY_LEVEL[3]._replace(solver_lacks=(1, 2, 2)),
    ("book", 4): Style(asks=7, focus=30, hits=0.1, seats=(4,), solver_lacks=(2,)),
    ("book", 5): Style(asks=7, focus=0.05, hits=1.5, seats=(3,), solver_lacks=(1,)),
    ("cheat", 3): _BY_LEVEL[3]._replace(with_hand=0.8, solver_lacks=(1, 2)),
    ("cheat", 4): Style(asks=7, focus=15, hits=1, hides_a_book=True),
    ("cheat", 5): Style(asks=7, focus=1, hits=1, steals=6, seats=(4,), short_hands=True),
}
_WITH_TEAMS: dict[tuple[Kind, int], Style] = {
    # The solver's long hand leaves the others short ones.
    ("holder", 4): Style(asks=6, focus=50, hits=0.3, with_hand=0.9, solver_lacks=(2,)),
    ("book", 5): Style(asks=6, focus=1, hits=0.3, solver_lacks=(1,)),
    ("cheat", 5): Style(asks=7, focus=1, hits=1, with_hand=1, solver_lacks=(1, 2)),
}
_WITH_HAND: dict[Kind, float] = {"reveals": 0, "book": 1}


def style_for(kind: Kind, level: int, rules: Rules) -> Style:
    styles = _FOR_A_KIND | _WITH_TEAMS if isinstance(rules, AskingRules) and rules.teams else _FOR_A_KIND
    style = styles.get((kind, level), _BY_LEVEL[level])
    return style._replace(with_hand=_WITH_HAND.get(kind, style.with_hand))
