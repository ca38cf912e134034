"""What the benchmarks share."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

import referee


class Figure(NamedTuple):
    what: str
    value: float
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def holds(self):
        too_low = self.at_least is not None and self.value < self.at_least
        return not too_low and (self.at_most is None or self.value <= self.at_most)

    def __str__(self):
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(f"{word} {bound}" for word, bound in bounds.items() if bound is not None)
        verdict = f" ({target}: {'holds' if self.holds else 'MISSED'})" if target else ""
        return f"{self.what}: {self.value:.3g}{verdict} {self.detail}".strip()


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def cost(work, *arguments):
    """In processor time, which a busy machine changes far less than the clock's."""
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def seconds_each(work, items, repeats=3):
    """The mean time for an item in the best of a few runs, after one item to warm up."""
    work(items[0])
    return min(timed(lambda: [work(item) for item in items]) for _ in range(repeats)) / len(items)


def records(log):
    return [json.loads(line) for line in referee.dumps(log).splitlines()]


def peak_megabytes(code):
    """The largest resident size of a fresh Python that runs the code. Linux only."""
    peak = "print(next(line for line in open('/proc/self/status') if line.startswith('VmHWM')).split()[1])"
    output = subprocess.run([sys.executable, "-c", f"{code}\n{peak}"], capture_output=True, text=True, check=True)
    return int(output.stdout.split()[-1]) / 1024


def megabytes_in_all(arguments):
    """The most that the command and its workers held at once. What they share is counted for each."""
    command, peak = psutil.Popen([sys.executable, "-m", "referee", *arguments], stdout=subprocess.DEVNULL), 0
    while command.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(one.memory_info().rss for one in (command, *command.children(recursive=True))))
        time.sleep(0.05)
    assert command.returncode == 0
    return peak / 2**20
