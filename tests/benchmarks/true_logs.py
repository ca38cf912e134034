"""How many verdicts are wrong on true logs that leave draws out and have cards handed over late."""

import json
from collections import Counter
from random import Random

from kitchen_table import KitchenTable, as_recorded, plain, random_header, wrong_with

import referee


def run(logs=20_000):
    found = Counter()
    for seed in range(logs):
        random = Random(seed)
        played = KitchenTable(random_header(random), random, random.choice([0, 0.05, 0.2])).play(random.randint(1, 25))
        events = as_recorded(played, random)
        report = referee.audit(referee.parse("\n".join(map(json.dumps, [played.header, *plain(events)]))))
        found["with a late give"] += any(event["event"] == "give" for event in events)
        found["with a draw left out"] += any("leaves out" in note for note in report.notes)
        found["with a charge"] += any(report.charged.values())
        if fault := wrong_with(report, events):
            found["wrong"] += 1
            print(f"seed {seed}: {fault}")
    print(
        f"{found.pop('wrong', 0)} wrong verdicts in {logs:,} true logs:",
        ", ".join(f"{n:,} {what}" for what, n in found.items()),
    )
