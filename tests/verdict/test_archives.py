import gc
import gzip
import io
import json
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster
from support.helpers import EXAMPLES, run

import referee
from referee.engine.solver import Work
from referee.families import family_of
from referee.family.sight import EVERYTHING
from referee.verdict.findings import Findings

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


def test_a_verdict_does_not_depend_on_earlier_audits():
    log, other = (referee.simulate(seed=seed, deck="piquet", cheating=0.1, moves=30).log for seed in (1, 2))
    spent = set()
    for _ in range(3):
        spent.add(Findings(family_of(log.game).case(log, EVERYTHING), Work(10**8)).work.left)
        referee.audit(other)
    assert len(spent) == 1 and spent != {10**8}


def test_linked_folders_are_audited_once(tmp_path):
    (tmp_path / "club").mkdir()
    for name, target in {"again": EXAMPLES / "games", "games": EXAMPLES / "games", "round": tmp_path}.items():
        (tmp_path / "club" / name).symlink_to(target)
    names = [os.path.basename(audited.source) for audited in referee.audit_many([tmp_path])]
    assert names == sorted(os.listdir(EXAMPLES / "games"))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_callers_stream_stays_open(pack):
    stream = io.BytesIO(pack((EXAMPLES / "first.txt").read_bytes()))
    assert [audited.status for audited in referee.audit_many([stream])] == ["infractions"]
    gc.collect()
    assert not stream.closed


def test_a_worker_in_another_folder_finds_decks_and_phrase_books(tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    with ProcessPoolExecutor(1, get_context("spawn"), os.chdir, [tmp_path]) as pool, open("birds.txt", "rb") as birds:
        results = [*referee.audit_many(["birds.txt", birds], pool)]
        results += referee.audit_many(["pairs-output.txt"], pool, phrases="pairs.toml")
    assert [audited.error for audited in results] == [None] * 3
