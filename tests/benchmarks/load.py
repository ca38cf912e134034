"""`referee serve` under load, on loopback: many tables, each with its listeners and a move a second.

Also what it takes for a seat to open its own review.
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import baselines
import msgspec
import psutil
from measuring import Figure, records
from speed import games, milliseconds, plain_check

import referee

TABLES, LISTENERS, SENT_TWICE = 50, 4, 0.1
REVIEWED = "authors", "go-fish", "literature", "schwimmen", "donkey"


class Heard(msgspec.Struct):
    """As much of a view as a listener reads."""

    class Move(msgspec.Struct):
        move: int

    moves: list[Move]


class Line:
    """One HTTP connection. It is this bare so that the client takes little of the machine."""

    @classmethod
    async def to(cls, port, key):
        line = cls()
        line.key = key
        line.reader, line.writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        return line

    async def _send(self, path, body):
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{'POST' if data else 'GET'} /api{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        self.writer.write(
            f"{head}Authorization: Bearer {self.key}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data
        )
        return await self.reader.readuntil(b"\r\n\r\n")

    async def call(self, path, body=None):
        head = await self._send(path, body)
        return int(head.split()[1]), await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def events(self, path):
        await self._send(path, None)
        while size := int(await self.reader.readline(), 16):
            if (chunk := await self.reader.readexactly(size + 2)).startswith(b"data: "):
                yield chunk[6:]


class Trial:
    """One table. A move is timed from when it was due, so that a server that falls behind is charged for that too."""

    def __init__(self, log):
        self.log, self.due, self.waits, self.wrong = log, {}, [], 0

    async def sit_down(self, port, key):
        self.port, self.key, host = port, key, await Line.to(port, key)
        new = {"game": "authors", "players": self.log.players, "dealer": self.log.dealer, "kept": "by-hand"}
        self.id = json.loads((await host.call("/tables", new))[1])["id"]
        (link,) = json.loads((await host.call(f"/tables/{self.id}/links"))[1])
        host.writer.close()
        lines = [await Line.to(port, one) for one in (key, *[link["key"]] * (LISTENERS - 1))]
        self.listeners = [asyncio.create_task(self._listen(line)) for line in lines]

    async def _listen(self, line):
        last = 0
        async for data in line.events(f"/tables/{self.id}/stream"):
            for seen in msgspec.json.decode(data, type=Heard).moves:
                if seen.move > last:
                    self.wrong += seen.move != last + 1
                    self.waits.append(time.perf_counter() - self.due[last := seen.move])
            if last == len(self.log.events):
                break
        line.writer.close()

    async def play(self, start, chance):
        await asyncio.sleep(start - time.perf_counter())
        host = await Line.to(self.port, self.key)
        for move, entry in enumerate(records(self.log)[1:], 1):
            self.due[move] = start + move
            await asyncio.sleep(self.due[move] - time.perf_counter())
            for expected in (200, 409)[: 1 + (chance.random() < SENT_TWICE)]:
                body = {"move": move, "entry": entry, "questions": True}
                self.wrong += (await host.call(f"/tables/{self.id}/moves", body))[0] != expected
        host.writer.close()
        await asyncio.wait(self.listeners, timeout=30)

    def faults(self, folder):
        kept = referee.read(next(folder.glob(f"*-{self.id}.jsonl"))).events
        return self.wrong + (kept != self.log.events) + LISTENERS * len(self.log.events) - len(self.waits)


async def evening(trials, port, key):
    """The tables start in the first ten seconds, each at a moment of its own."""
    chance = random.Random(0)
    for trial in trials:
        await trial.sit_down(port, key)
    now = time.perf_counter()
    await asyncio.gather(*(trial.play(now + 10 * chance.random(), chance) for trial in trials))


@contextmanager
def own_server(folder):
    command = [sys.executable, "-m", "referee", "serve", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port, key = re.search(r":(\d+)/\?key=(\w+)", server.stdout.readline()).groups()
            yield server.pid, int(port), key
        finally:
            server.kill()


def serving():
    trials, check = [Trial(log) for log in games(count=TABLES)], plain_check()
    with tempfile.TemporaryDirectory() as folder, own_server(folder) as (pid, port, key):
        asyncio.run(evening(trials, port, key))
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
        busy, faults = sum(psutil.Process(pid).cpu_times()[:2]), sum(trial.faults(Path(folder)) for trial in trials)
    waits, moves = [wait for trial in trials for wait in trial.waits], sum(len(trial.due) for trial in trials)
    slow = statistics.quantiles(waits, n=100)[-1]
    yield Figure("moves or updates lost or doubled", faults, at_most=0, detail=f"[of {moves} and {len(waits)}]")
    yield Figure(
        "plain z3 checks from move to update, 99th percentile",
        slow / check,
        at_most=10,
        detail=milliseconds(slow, check),
    )
    yield Figure("ms from move to update, median", 1000 * statistics.median(waits))
    yield Figure("ms of the server's processor time for a move", 1000 * busy / moves)
    yield Figure("MB at the server's peak", peak, at_most=500)


def processor_time(pid):
    server = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:2]) for process in (server, *server.children()))


async def cost_of_own_review(pid, port, key, table):
    """The seat's page is open, as it is at the end of a game, so the server has had time to start a worker."""
    host = await Line.to(port, key)
    seats_key = json.loads((await host.call(f"/tables/{table}/links"))[1])[0]["key"]
    page = await Line.to(port, seats_key)
    await anext(page.events(f"/tables/{table}/stream"))
    before = 0.0
    while processor_time(pid) > before + 0.02:
        before = processor_time(pid)
        await asyncio.sleep(1.5)
    seat = await Line.to(port, seats_key)
    status, _ = await seat.call(f"/tables/{table}/review/outline")
    assert status == 200
    for line in (host, page, seat):
        line.writer.close()
    return processor_time(pid) - before


def seat_review():
    """Both sides are processor time."""
    logs = [records(log) for log in games(count=11)]
    baselines.plain_z3(logs[0][0], logs[0][1:])
    start = time.process_time()
    for header, *events in logs[1:]:
        baselines.plain_z3(header, events)
    check = (time.process_time() - start) / len(logs[1:])
    for game in REVIEWED:
        log = referee.simulate(game, 4, seed=0, hands=True).log
        header = msgspec.structs.replace(log.header, meta={"served": {"table": "one", "dealt": {}}})
        with tempfile.TemporaryDirectory() as folder:
            referee.write(referee.Log(header, log.events), Path(folder) / f"2026-03-06-{game}-one.jsonl")
            with own_server(folder) as (pid, port, key):
                cost = asyncio.run(cost_of_own_review(pid, port, key, "one"))
        detail = milliseconds(cost, check)
        yield Figure(f"plain z3 checks for a seat's review of {game}", cost / check, at_most=30, detail=detail)


ALL = [serving, seat_review]
