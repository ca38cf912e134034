import gzip
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from distributed import Client, LocalCluster
from helpers import EXAMPLES, run

import referee

LOGS = [referee.simulate(seed=seed, deck="piquet", cheating=0.03 * (seed % 4 == 0), moves=20).log for seed in range(24)]


@pytest.fixture
def folder(tmp_path):
    """Twenty-four games in two files, with a damaged one among them."""
    texts = [referee.dumps(log) for log in LOGS]
    texts[2] = texts[2].replace('"ask"', '"aks"', 1)
    (tmp_path / "a.jsonl").write_text("".join(texts[:10]))
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "more.gz").write_bytes(gzip.compress("".join(texts[10:]).encode()))
    (tmp_path / "notes.md").write_text("Not a log.")
    return tmp_path


def as_dicts(results):
    return [audited.to_dict() for audited in results]


def test_an_archive_goes_on_past_a_bad_game_and_keeps_its_order(folder):
    results = list(referee.audit_many([folder, folder / "missing"]))
    assert [i for i, audited in enumerate(results) if audited.error] == [2, 24]
    assert results[2].error.line == len(LOGS[0].events) + len(LOGS[1].events) + 4
    chips = [audited.report.chips for audited in results if audited.report]
    assert chips == [referee.audit(log).chips for log in LOGS[:2] + LOGS[3:]]
    assert (results[11].source, results[11].number) == (str(folder / "b" / "more.gz"), 2)


def test_threads_give_the_same_reports(folder):
    with ThreadPoolExecutor(3) as pool:
        assert as_dicts(referee.audit_many([folder], pool)) == as_dicts(referee.audit_many([folder]))


def test_results_come_lazily():
    taken = count()
    with ThreadPoolExecutor(2) as pool:
        assert len(list(islice(referee.audit_many((LOGS[1] for _ in taken), pool, ahead=4), 5))) == 5
    assert next(taken) < 30


def test_the_command_writes_one_line_a_game_whatever_the_number_of_processes(folder):
    one, two = run("audit", folder, "--json"), run("audit", folder, "--json", "--jobs", 2)
    assert one.stdout == two.stdout and one.returncode == two.returncode == 2
    assert list(map(json.loads, one.stdout.splitlines())) == as_dicts(referee.audit_many([folder]))
    assert two.stderr.startswith("24 games: ") and "1 unreadable" in two.stderr


def test_every_example_game_can_be_audited_and_there_is_one_for_each_preset():
    from referee.model.presets import PRESETS

    reports = [audited.report for audited in referee.audit_many([EXAMPLES / "games"])]
    assert sorted(report.game for report in reports) == sorted(PRESETS)
    assert {report.status for report in reports} == {"clean", "infractions"}


def test_dask_gives_the_same_reports_also_when_a_worker_is_killed(folder):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1, "silence_logs": 100}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        done = run("audit", folder, "--json", "--scheduler", cluster.scheduler_address)
        results = referee.audit_many([folder], client.get_executor(pure=False))
        found = as_dicts(islice(results, 3))
        os.kill(min(client.run(os.getpid).values()), signal.SIGTERM)
        found += as_dicts(results)
    assert found == list(map(json.loads, done.stdout.splitlines())) == as_dicts(referee.audit_many([folder]))
