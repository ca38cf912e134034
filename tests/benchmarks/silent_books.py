"""Games whose books leave in silence, with no hands recorded."""

import json
import time
from collections import Counter
from random import Random

import baselines
from measuring import Figure, records

import referee
from referee.events import Ask

GO_FISH = {"show_books": "automatic"}
PAIRS = GO_FISH | {"book_size": 2, "give": "one", "lucky_draw": "none"}
CHEATING = 0.02


def as_kept(rules, seed, cheating=0):
    """Two to six players. In turn the log has no draws, draws without their cards, and the rank of each card drawn."""
    played = referee.simulate("go-fish", 2 + seed % 5, seed=seed, rules=rules, hands=True, cheating=cheating).log
    header, *events = records(played)
    draws, kept = seed // 5 % 3, []
    for event in events:
        if event["event"] == "ask":
            kept.append(event | {"got": len(event["got"])})
        elif event["event"] == "draw" and (draws == 2 or (draws == 1 and event.get("shown"))):
            kept.append(event | {"card": event["card"][:-1]})
        elif event["event"] == "draw" and draws == 1:
            kept.append({"event": "draw", "player": event["player"]})
    return referee.parse("\n".join(map(json.dumps, [header | {"rules": rules}, *kept])))


def processor_time(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def plain_check():
    logs = [records(referee.simulate("authors", 4, seed=seed).log) for seed in range(10)]
    return sum(processor_time(baselines.plain_z3, log[0], log[1:])[0] for log in logs) / len(logs)


def with_a_slip(log, seed):
    """One hit is forgotten, or written twice."""
    events = list(log.events)
    at = Random(seed).choice([at for at, event in enumerate(events) if isinstance(event, Ask) and event.got])
    events[at : at + 1] = [events[at]] * (2 * (seed % 2))
    return log.before(1).extended(*events)


def audited(logs):
    """The costs in plain checks, in order, and the reports."""
    check = plain_check()
    times, reports = zip(*(processor_time(referee.audit, log) for log in logs), strict=True)
    return sorted(seconds / check for seconds in times), reports


def costs_of(name, costs, reports, at_most=None):
    cut_short = sum(any("limit was reached in counting" in note for note in report.notes) for report in reports)
    detail = f"[{sum(report.finished for report in reports)} known to be finished; {cut_short} counts cut short]"
    yield Figure(f"{name}: median, in plain checks", costs[len(costs) // 2])
    yield Figure(f"{name}: worst", costs[-1], at_most=at_most, detail=detail)


def silent_books():
    for name, rules in (("Go Fish", GO_FISH), ("pairs", PAIRS)):
        costs, reports = audited(as_kept(rules, seed) for seed in range(100))
        yield Figure(f"{name}: games not found clean", sum(report.status != "clean" for report in reports), at_most=0)
        yield from costs_of(name, costs, reports, at_most=100)


def silent_refills():
    for name, rules in (("Go Fish, refill 5", GO_FISH), ("pairs, refill 5", PAIRS)):
        costs, reports = audited(as_kept(rules | {"refill": 5}, seed) for seed in range(30))
        yield Figure(f"{name}: games not found clean", sum(report.status != "clean" for report in reports), at_most=0)
        yield from costs_of(name, costs, reports)


def with_findings(name, logs):
    costs, reports = audited(logs)
    statuses = ", ".join(f"{number} {status}" for status, number in Counter(r.status for r in reports).items())
    yield Figure(f"{name}: verdicts cut short", sum(not report.complete for report in reports), detail=f"[{statuses}]")
    yield from costs_of(name, costs, reports)


def silent_cheats():
    for name, rules in (("Go Fish with cheats", GO_FISH), ("pairs with cheats", PAIRS)):
        yield from with_findings(name, (as_kept(rules, seed, CHEATING) for seed in range(30)))


def silent_slips():
    for name, rules in (("Go Fish with a slip", GO_FISH), ("pairs with a slip", PAIRS)):
        yield from with_findings(name, (with_a_slip(as_kept(rules, seed), seed) for seed in range(15)))


ALL = silent_books, silent_refills, silent_cheats, silent_slips
