"""Playing from Python: the cost of a move, and of a tournament."""

import time

import players
from measuring import Figure
from speed import milliseconds, plain_check

import referee
from referee.events import Ask

GAMES = 20


def best_of_three(play):
    """The processor time for one ask. `play` gives the number of asks in the game of a seed."""
    costs = []
    for _ in range(3):
        start = time.process_time()
        asks = sum(map(play, range(GAMES)))
        costs.append((time.process_time() - start) / asks)
    return min(costs)


def plain_game(seed):
    return sum(event["event"] == "ask" for event in players.Game("authors", [players.Remembering] * 4, seed).events)


def dealt_game(choose):
    def play(seed):
        game = referee.deal("authors", 4, seed=seed)
        while not game.over:
            game.play(choose(game.view(game.turn)))
        return sum(isinstance(event, Ask) for event in game.log.events)

    return play


def first_move(view):
    assert view.hand and view.log
    return view.moves[0]


def dealt_move():
    for what, choose in (("reading the whole view", first_move), ("with a bot that remembers", referee.bot())):
        ours, theirs = best_of_three(dealt_game(choose)), best_of_three(plain_game)
        yield Figure(
            f"times the cost of a plain move, {what}", ours / theirs, at_most=3, detail=milliseconds(ours, theirs)
        )


def tournament():
    start = time.process_time()
    referee.tournament("authors", dict.fromkeys("abcd", "remembering"), games=200)
    ours, theirs = time.process_time() - start, plain_check()
    yield Figure("plain z3 checks for 200 games", ours / theirs, at_most=400, detail=milliseconds(ours, theirs))


ALL = [dealt_move, tournament]
