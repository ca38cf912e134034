"""A sitting's worth of puzzles from one game."""

from referee.events import Ask
from referee.families import family_of
from referee.family.puzzle import Puzzle
from referee.model.game import Game
from referee.model.log import Log
from referee.study.puzzles import puzzles

MOST = 8


def has_puzzles(game: Game) -> bool:
    """Whether to offer them. It is quick, since it does not look for any."""
    return Ask in game.rules.events and family_of(game).has_play


def best_puzzles(log: Log, player: str | None, seed: int = 0) -> list[Puzzle]:
    """A few, in the order of the game. Without a player, they are anybody's.

    Nearly every ask gives something away, and most in the same plain way. So the sure books that were passed over are
    picked first, and then the asks that told the most, which are those of the highest level.
    """
    found = list(puzzles(log, player=player, seed=seed))
    by_interest = sorted(range(len(found)), key=lambda at: (found[at].kind != "book", -found[at].level))
    return [found[at] for at in sorted(by_interest[:MOST])]
