"""Whole games as people play them, with a poor memory and some cheating: the usual wait, and the worst.

GAMES=20 in the environment plays fewer than the 200 of each kind. All times are the processor's, not the clock's.
"""

import os
import statistics
import tempfile
from itertools import islice
from random import Random

import baselines
from measuring import Figure, cost, megabytes_in_all, records
from msgspec.structs import replace
from speed import audit_text, games

import referee
from referee.asking.bots import Bot, RememberingBot
from referee.asking.dealer import Dealer, in_the_open
from referee.events import Ask, Book
from referee.family.replay import is_unseen
from referee.family.sight import PUBLIC
from referee.study.simulation import empty_log

KINDS = {
    "Authors": ("authors", 4, {}),
    "Go Fish": ("go-fish", 4, {}),
    "pairs": ("go-fish", 4, {"book_size": 2}),
    "Literature": ("literature", 6, {}),
}
GAMES_WITHOUT_SUITS = 12
MOST_CHEATS = 5
LAPSES = 0.3
"""The share of asks at which a player remembers nothing."""


class ForgetfulBot(RememberingBot):
    def move(self):
        self._forgets = self.random.random() < LAPSES
        return super().move()

    def belief(self, seat, name):
        return Bot.belief(self, seat, name) if self._forgets else super().belief(seat, name)


class StingyDealer(Dealer):
    """Lets the players cheat only so often in all."""

    def __init__(self, log, random, bots, cheats):
        self._cheats_left = cheats
        super().__init__(log, random, bots, cheating=0.04)

    def _cheats(self, seat):
        cheats = self._cheats_left > 0 and super()._cheats(seat)
        self._cheats_left -= cheats
        return cheats


def forgetful_game(kind, seed):
    """What the table saw of a game. From one seed to the next, it allows from no cheats to five."""
    game, players, rules = KINDS[kind]
    empty = empty_log(game, players, random := Random(seed), rules, None)
    bots = {player: ForgetfulBot(in_the_open(empty), player, random) for player in empty.players}
    dealer = StingyDealer(empty, random, bots, seed % (MOST_CHEATS + 1))
    while (seat := dealer.next_seat()) is not None:
        dealer.play_bot(seat)
    seen = (dealer.replay.seen(event, PUBLIC) for event in dealer.events)
    return empty.extended(*(event for event in seen if not is_unseen(event)))


def costs_at_a_table(log):
    with referee.Table.create(
        None, game=log.game.name, players=log.players, dealer=log.dealer, rules=log.header.rules, public=True
    ) as table:
        return [cost(table.record, event) for event in log.events]


def games_and_checks(kind):
    """Each game, with the cost of a plain z3 check taken just before it."""
    honest = [records(log) for log in games(count=6)]
    for seed in range(int(os.environ.get("GAMES", "200"))):
        plain = honest[seed % len(honest)]
        # After a game, the first two checks take up to twice as long, which would flatter us.
        yield forgetful_game(kind, seed), min(cost(baselines.plain_z3, plain[0], plain[1:]) for _ in range(3))


def median_cost(what, costs, check):
    detail = f"[the worst {max(costs) / check:.3g} of {len(costs)}; a check is {1000 * check:.0f} ms]"
    return Figure(f"{what}, the median in plain checks", statistics.median(costs) / check, detail=detail)


def forgetful():
    for kind in KINDS:
        checks, audits, lessons = [], [], []
        for log, check in games_and_checks(kind):
            checks.append(check)
            audits.append(cost(audit_text, referee.dumps(log)))
            lessons.append(cost(referee.lessons, log))
        yield median_cost(f"{kind}: an audit", audits, statistics.median(checks))
        yield median_cost(f"{kind}: the lessons", lessons, statistics.median(checks))


def move_figures(kind, games_with_checks, usual_at_most=None, worst_at_most=None):
    costs_at_a_table(forgetful_game("Go Fish", 0).before(10))  # This loads the libraries.
    checks, moves = [], []
    for log, check in games_with_checks:
        checks.append(check)
        moves += costs_at_a_table(log)
    check, moves = statistics.median(checks), sorted(moves)
    yield median_cost(f"{kind}: a live move", moves, check)
    yield Figure(f"{kind}: the same, the 99th percentile", moves[len(moves) * 99 // 100] / check, at_most=usual_at_most)
    yield Figure(f"{kind}: the same, the worst", moves[-1] / check, at_most=worst_at_most)


def live_moves():
    for kind in KINDS:
        yield from move_figures(kind, games_and_checks(kind), usual_at_most=2, worst_at_most=10)


def without_suits(log):
    """As people write Go Fish: how many cards were handed over or booked, and not which."""

    def as_written(event):
        if isinstance(event, Ask):
            return replace(event, got=len(event.handed))
        return replace(event, cards=None) if isinstance(event, Book) else event

    return log.before(1).extended(*map(as_written, log.events))


def moves_without_suits():
    for kind in ("Go Fish", "pairs"):
        first_games = islice(games_and_checks(kind), GAMES_WITHOUT_SUITS)
        written = ((without_suits(log), check) for log, check in first_games)
        yield from move_figures(f"{kind} without suits", written)


def review_memory():
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as folder:
            referee.write(forgetful_game(kind, 5), log := f"{folder}/game.jsonl")
            peak = megabytes_in_all(["review", log, "-o", f"{folder}/page.html"])
        yield Figure(f"MB for the review of {kind}, with cheating", peak, at_most=500)


ALL = forgetful, live_moves, moves_without_suits, review_memory
