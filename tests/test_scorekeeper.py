"""Entries at a shared screen, without the screen."""

import pytest
from helpers import run

import referee
from referee.live.replies import Command, HeldBack, Recorded, Refused, TakenBack, Waiting
from referee.live.scorekeeper import Scorekeeper


@pytest.fixture
def keeper():
    """With an entry held back."""
    keeper = Scorekeeper(referee.Table.create(None, "authors", ["Ann", "Ben", "Cat"], dealer="Cat", public=True))
    assert kinds(keeper.enter("ben as n") + keeper.enter("ann as y")) == [Recorded, HeldBack]
    return keeper


def kinds(results):
    return [result if isinstance(result, Command | Waiting) else type(result) for result in results]


@pytest.mark.parametrize(
    ("entry", "results", "chips"),
    [
        ("Slip!", [Waiting.WITHDRAWN], 0),
        ("undo", [Waiting.WITHDRAWN], 0),
        ("slp", [Waiting.STILL_HELD], 0),
        ("", [Recorded], -2),
        ("cat ks n", [Recorded, Recorded], -2),
        ("zed ks n", [Recorded, Refused], -2),
        ("q", [Recorded, Command.QUIT], -2),
    ],
)
def test_the_next_entry_settles_one_that_is_held_back(keeper, entry, results, chips):
    assert kinds(keeper.enter(entry)) == results and keeper.table.report().chips["Ann"] == chips
    assert bool(keeper.question) == (results == [Waiting.STILL_HELD])


def test_undo_says_what_it_takes_back(keeper):
    keeper.enter("")
    taken_back, recorded = keeper.enter("undo")
    assert taken_back == TakenBack([keeper.table.log.events[1]]) and recorded.news.chips["Ann"] == 2


def test_the_screen_is_grammatical_for_you_and_me(tmp_path):
    done = run("table", tmp_path / "game.txt", "--game", "go-fish", "--players", "Me, You", input="you 7 n\nhad\n")
    assert "You deal." in done.stdout and "sevens you hand over" in done.stderr


def test_a_comment_settles_nothing_and_a_block_is_refused_whole(keeper):
    assert kinds(keeper.enter("# was that right?") + keeper.enter("# so\ncat ks n")) == [Refused] and keeper.question
