"""Playing from Python: the cost of a move, and of a tournament."""

import time

import baselines
import players
from measuring import Figure, records
from speed import games, milliseconds

import referee
from referee.events import Ask

GAMES = 20


def best_of_three(play):
    """The processor time for one piece of work. Given a seed, `play` does some, and says how many."""
    costs = []
    for _ in range(3):
        start = time.process_time()
        pieces = sum(map(play, range(GAMES)))
        costs.append((time.process_time() - start) / pieces)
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
    logs = [records(log) for log in games(count=GAMES)]
    theirs = best_of_three(lambda seed: baselines.plain_z3(logs[seed][0], logs[seed][1:]))
    start = time.process_time()
    referee.tournament("authors", dict.fromkeys("abcd", "remembering"), games=200)
    ours = time.process_time() - start
    yield Figure("plain z3 checks for 200 games", ours / theirs, at_most=400, detail=milliseconds(ours, theirs))


ALL = [dealt_move, tournament]
