"""Honest games whose books leave in silence, with no hands recorded."""

import json
import time

import baselines
from measuring import Figure, records

import referee

GO_FISH = {"show_books": "automatic"}
PAIRS = GO_FISH | {"book_size": 2, "give": "one", "lucky_draw": "none"}


def as_kept(rules, seed):
    """Two to six players. In turn the log has no draws, draws without their cards, and the rank of each card drawn."""
    played = referee.simulate("go-fish", 2 + seed % 5, seed=seed, rules=rules, hands=True).log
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


def silent_books(games=100):
    check = plain_check()
    for name, rules in (("Go Fish", GO_FISH), ("pairs", PAIRS)):
        times, reports = zip(
            *(processor_time(referee.audit, as_kept(rules, seed)) for seed in range(games)), strict=True
        )
        finished = sum(report.finished for report in reports)
        yield Figure(f"{name}: games not found clean", sum(report.status != "clean" for report in reports), at_most=0)
        yield Figure(f"{name}: median, in plain checks", sorted(times)[games // 2] / check)
        yield Figure(f"{name}: worst", max(times) / check, at_most=100, detail=f"{finished} known to be finished")


ALL = [silent_books]
