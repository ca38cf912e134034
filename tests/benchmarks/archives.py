"""Many games at once, through the command line."""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import Figure, peak_megabytes, timed

import referee

_FOLDER = tempfile.TemporaryDirectory()


def archive(games):
    """A file of finished four-player games without hands. Of each 250, five have a cheat in them."""
    path = Path(_FOLDER.name, f"{games}.jsonl")
    if not path.exists():
        honest = [referee.simulate(seed=seed).log for seed in range(245)]
        played = (referee.simulate(seed=seed, cheating=0.01) for seed in range(50))
        cheated = [game.log for game in played if game.offences][:5]
        path.write_text("".join(map(referee.dumps, honest + cheated)) * (games // 250))
    return path


def seconds(games, *options):
    command = [sys.executable, "-m", "referee", "audit", "--json", archive(games), *options]
    return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False))


def megabytes(games):
    return peak_megabytes(
        "import contextlib, os, sys, referee.cli\n"
        f"sys.argv = ['referee', 'audit', '--json', {str(archive(games))!r}]\n"
        "with contextlib.suppress(SystemExit), contextlib.redirect_stdout(open(os.devnull, 'w')): referee.cli.main()"
    )


def scaling():
    # The three take turns, so that a slow spell of the machine does not fall on just one of them.
    rounds = [(seconds(1000), seconds(10_000), seconds(10_000, "--jobs", "2")) for _ in range(3)]
    small, large, parallel = map(min, zip(*rounds, strict=True))
    yield Figure("time, 10,000 games over 1,000", large / small, at_most=11, detail=f"[{large:.1f} s, {small:.1f} s]")
    few, many = megabytes(1000), megabytes(10_000)
    yield Figure("memory, 10,000 games over 1,000", many / few, at_most=1.5, detail=f"[{many:.0f} MB, {few:.0f} MB]")
    yield Figure("rate of two processes over one", large / parallel, at_least=1.6, detail=f"[{parallel:.1f} s]")


def digest(audited):
    return hashlib.sha256(repr(audited.to_dict()).encode()).digest()


def dask():
    from distributed import Client, LocalCluster

    expected, same = [digest(audited) for audited in referee.audit_many([archive(1000)])], 0
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "silence_logs": 100}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        for number, audited in enumerate(referee.audit_many([archive(1000)], client.get_executor(pure=False))):
            if number == 300:
                os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
            same += digest(audited) == expected[number]
    yield Figure("share of reports that are the same, with a worker killed", same / len(expected), at_least=1)


ALL = [scaling, dask]
