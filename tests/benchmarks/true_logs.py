"""How many verdicts are wrong on true logs that leave draws out and have cards handed over late."""

import json
from collections import Counter
from random import Random

from measuring import Figure
from oracles.kitchen_table import KitchenTable, as_recorded, plain, random_header, wrong_with

import referee

LOGS = 20_000


def true_logs():
    found = Counter()
    for seed in range(LOGS):
        random = Random(seed)
        played = KitchenTable(random_header(random), random, random.choice([0, 0.05, 0.2])).play(random.randint(1, 25))
        events = as_recorded(played, random)
        report = referee.audit(referee.parse("\n".join(map(json.dumps, [played.header, *plain(events)]))))
        found["with a late give"] += any(event["event"] == "give" for event in events)
        found["with a draw left out"] += any("leaves out" in note for note in report.notes)
        found["with a charge"] += any(report.charged.values())
        found["wrong"] += wrong_with(report, events) is not None
    wrong, detail = found.pop("wrong"), ", ".join(f"{number:,} {what}" for what, number in found.items())
    yield Figure(f"wrong verdicts in {LOGS:,} true logs", wrong, at_most=0, detail=f"[{detail}]")


ALL = [true_logs]
