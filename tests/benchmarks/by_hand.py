"""Logs kept by hand: whether a slip fines anyone, how well slips are mended, and what doubts cost at a live table."""

import statistics
from collections import Counter
from random import Random

from forgetful import cost, forgetful_game
from measuring import Figure
from slipping import with_slips
from speed import plain_check

import referee

GAMES = 30
TABLES = [
    # The game, its players and its slips; the least share mended, and the most plain checks for the median mend.
    ("authors", 4, 3, 0.97, 3),
    ("go-fish", 4, 3, 0.75, 40),
    ("literature", 6, 3, 0.9, 40),
]


def mended_games(game, players, slips):
    """How the honest games fared, and the time that each impossible one took to mend."""
    found, seconds, results = Counter(), [], []
    for seed in range(GAMES):
        log, _ = with_slips(referee.simulate(game, players, seed=seed).log, slips, Random(seed))
        taken = cost(lambda log: results.append(referee.mend(log)), log)
        mended = results.pop()
        report = referee.audit(log if mended.log is None else mended.log)
        found["charged"] += any(report.charged.values())
        if mended.log != log:
            seconds.append(taken)
            found["mended"] += report.status in ("clean", "doubtful") and len(mended.slips) <= slips
    return found, seconds


def mending():
    for game, players, slips, least_mended, most_checks in TABLES:
        found, seconds = mended_games(game, players, slips)
        name = f"{game} for {players}, {slips} slips"
        yield Figure(f"{name}: games of {GAMES} that charge anyone", found["charged"], at_most=0)
        detail = f"[{found['mended']} of {len(seconds)} impossible]"
        yield Figure(f"{name}: the share mended", found["mended"] / len(seconds), at_least=least_mended, detail=detail)
        median, worst = statistics.median(seconds) / plain_check(), max(seconds) / plain_check()
        yield Figure(f"{name}: the median, in plain checks", median, at_most=most_checks, detail=f"[worst {worst:.3g}]")


def live_game(log, kept):
    """The time for all the moves. No suggestion is sought, since nothing reads the news."""
    fields = {"dealer": log.dealer, "rules": log.header.rules, "kept": kept}
    with referee.Table.create(None, log.game.name, log.players, public=True, **fields) as table:
        return sum(cost(table.record, event) for event in log.events)


def live_by_hand():
    for kind in ("Authors", "Go Fish", "Literature"):
        seconds = Counter()
        for seed in range(6):
            log, runs = forgetful_game(kind, seed), {"by-hand": [], "complete": []}
            for kept in 2 * list(runs):
                runs[kept].append(live_game(log, kept))
            seconds.update({kept: min(times) for kept, times in runs.items()})
        # The target is 1, with room for the noise between two runs of the same work.
        ratio = seconds["by-hand"] / seconds["complete"]
        yield Figure(f"{kind}: a live move by hand, over one in a complete log", ratio, at_most=1.05)


ALL = [mending, live_by_hand]
