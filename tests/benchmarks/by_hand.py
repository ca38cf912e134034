"""Logs kept by hand: whether a slip fines anyone, how well slips are mended, and what doubts cost at a live table."""

import statistics
import time
from collections import Counter
from random import Random
from unittest.mock import patch

import baselines
from forgetful import forgetful_game
from measuring import Figure, cost, records
from msgspec.structs import replace
from speed import games
from support.slipping import with_slips

import referee
from referee.events import Ask, Draw
from referee.verdict.verdict import Verdict

GAMES = 30
SLIPS = 3


def played(game, players):
    return lambda seed: referee.simulate(game, players, seed=seed).log


def go_fish_as_people_type_it(seed):
    """With no suits, and no draws but those that are shown."""
    log = referee.simulate("go-fish", 4, seed=seed).log
    events = []
    for event in log.events:
        if isinstance(event, Ask):
            events.append(replace(event, got=len(event.handed)))
        elif not isinstance(event, Draw):
            events.append(event)
        elif event.shown:
            events.append(replace(event, card=log.game.deck.rank_of(event.card)))
    return referee.Log(log.header, events)


TABLES = {
    # The true log for a seed; the least share mended; and the most plain checks for the median mend.
    "Authors": (played("authors", 4), 0.97, 3),
    "Literature for six": (played("literature", 6), 0.9, 40),
    "Go Fish": (go_fish_as_people_type_it, 0.75, 40),
    "Go Fish with every draw and suit": (played("go-fish", 4), None, None),
}


def mended_games(true_log):
    """How the honest games fared; and for each impossible one, the plain checks that it took to mend."""
    found, times, plain_checks = Counter(), [], []
    honest = [records(log) for log in games(count=6)]
    for seed in range(GAMES):
        log, _ = with_slips(true_log(seed), SLIPS, Random(seed))
        start = time.process_time()
        mended = referee.mend(log)
        seconds = time.process_time() - start
        if mended.log != log:
            found["impossible"] += 1
            plain = honest[seed % len(honest)]
            times.append(seconds)
            plain_checks.append(cost(baselines.plain_z3, plain[0], plain[1:]))
        if mended.log is not None:
            report = audit_without_suggestions(mended.log)
            found["charged"] += any(report.charged.values())
            found["mended"] += report.status in ("clean", "doubtful") and 0 < len(mended.slips) <= SLIPS
    one_check = statistics.median(plain_checks)
    return found, [seconds / one_check for seconds in times]


def audit_without_suggestions(log):
    """They take most of the time, and have no bearing on what is charged."""
    with patch.object(Verdict, "report", property(lambda verdict: verdict.plain)):
        return referee.audit(log)


def mending():
    for name, (true_log, least_mended, most_checks) in TABLES.items():
        found, checks = mended_games(true_log)
        yield Figure(f"{name}: games of {GAMES} that charge anyone", found["charged"], at_most=0)
        share, detail = found["mended"] / found["impossible"], f"[{found['mended']} of {found['impossible']}]"
        yield Figure(f"{name}: the share mended", share, at_least=least_mended, detail=detail)
        median, detail = statistics.median(checks), f"[the worst {max(checks):.3g}]"
        yield Figure(f"{name}: the median mend, in plain checks", median, at_most=most_checks, detail=detail)


def live_game(log, kept):
    """The time for all the moves. No suggestion is sought, since nothing reads the news."""
    fields = {"dealer": log.dealer, "rules": log.header.rules, "kept": kept}
    with referee.Table.create(None, log.game.name, log.players, public=True, **fields) as table:
        return sum(cost(table.record, event) for event in log.events)


def live_by_hand():
    for kind in ("Authors", "Literature"):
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
