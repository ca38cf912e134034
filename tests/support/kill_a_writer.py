"""Forks a process that records at a table, kills it, and counts the acknowledged events that are missing."""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

import referee
from referee.events import Skip

KILLS = 30


def write_for_ever(path, pipe):
    with referee.Table.open(path) as table:
        while True:
            move = len(table.log.events) + 1
            table.record(Skip("Ann", meta={"move": move, "padding": "x" * 5000}))
            os.write(pipe, b"%d " % move)


def kill_once(path, delay):
    """Returns the last move that was acknowledged."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            write_for_ever(path, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        first = pipe.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return int((first + pipe.readall()).split()[-1])


def main(folder):
    rng, lost, total = random.Random(1), 0, 0
    for kill in range(KILLS):
        path = Path(folder, f"game-{kill // 5}.jsonl")
        if not path.exists():
            referee.Table.create(path, "authors", ["Ann", "Ben"]).close()
        acknowledged = kill_once(path, rng.uniform(0, 0.02))
        with referee.Table.open(path) as table:
            stored = {event.meta["move"] for event in table.log.events}
        lost += len(set(range(1, acknowledged + 1)) - stored)
        total += acknowledged
    print(json.dumps({"kills": kill + 1, "lost": lost, "some were acknowledged": total > KILLS}))


if __name__ == "__main__":
    main(sys.argv[1])
