"""Made puzzles."""

import pytest
from support.puzzle_checks import check

import referee


@pytest.mark.parametrize("game", ["authors", "go-fish", "literature"])
@pytest.mark.parametrize("kind", ["reveals", "holder", "book", "cheat"])
def test_every_choice_agrees_with_the_brute_force(game, kind):
    check(next(referee.puzzles(game, kind=kind, level=referee.puzzle_levels(game)[kind][1])).to_dict())
