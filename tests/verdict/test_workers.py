"""Worker processes run nothing from the working folder, and end in silence with the process that started them."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support.helpers import COMMAND, EXAMPLES
from support.serving import Server, workers_of

import referee
from referee.verdict.workers import start_workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
FIRST = EXAMPLES / "first.txt"
SCRIPT = Path(sys.executable).with_name("referee")


def until(condition):
    for _ in range(6000):
        found = condition()
        if found:
            return found
        time.sleep(0.01)
    pytest.fail("it never happened")


def has_ended(worker):
    with suppress(psutil.NoSuchProcess):
        return worker.status() == psutil.STATUS_ZOMBIE
    return True


def assert_that_they_end(processes):
    try:
        until(lambda: all(map(has_ended, processes)))
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.fixture
def folder_with_modules(tmp_path, monkeypatch):
    """The working folder, with namesakes of modules that a worker needs. Each leaves a file if it is run."""
    for name in ("signal", "pickle", "selectors", "msgspec"):
        (tmp_path / f"{name}.py").write_text(f"open('{name}.ran', 'w').close()")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", [[SCRIPT], [sys.executable, "-E", SCRIPT], COMMAND], ids=["script", "-E", "-m"])
def test_an_audit_runs_nothing_from_the_working_folder(command, folder_with_modules):
    done = subprocess.run([*command, "audit", FIRST, FIRST, "--jobs", "2"], capture_output=True, text=True, timeout=120)
    assert list(folder_with_modules.glob("*.ran")) == []
    assert (done.returncode, done.stderr) == (1, "")


def test_the_server_runs_nothing_from_the_working_folder(folder_with_modules):
    with Server(folder_with_modules / "tables") as server:
        reply = server.send("POST", "/api/audit", FIRST.read_bytes())
    assert list(folder_with_modules.glob("*.ran")) == []
    assert reply.status == 200


@pytest.fixture(scope="module")
def long_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "game.jsonl"
    referee.write(referee.simulate("literature", seed=1).log, path)
    return path


def stop(process, how):
    """Ctrl-C goes to every process of a terminal. The other signals go to one."""
    if how == signal.SIGINT:
        for worker in psutil.Process(process.pid).children():
            worker.send_signal(how)
    process.send_signal(how)


@pytest.fixture
def review(long_game, tmp_path):
    """A `referee review` whose workers are still loading. It must print no error."""
    errors = tmp_path / "errors"
    with errors.open("w") as file:
        process = subprocess.Popen(
            [*COMMAND, "review", long_game, "-o", tmp_path / "page.html", "--jobs", "2"],
            stderr=file,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    until(lambda: len(workers_of(process)) == 2)
    yield process
    process.kill()
    process.wait()
    assert errors.read_text() == ""


def is_at_work(worker):
    return any("numpy" in region.path for region in worker.memory_maps())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_a_review_that_is_stopped(review, how):
    until(lambda: all(map(is_at_work, workers_of(review))))
    children = psutil.Process(review.pid).children()
    stop(review, how)
    assert review.wait(60) == (130 if how == signal.SIGINT else -how)
    assert_that_they_end(children)


def test_a_worker_leaves_ctrl_c_to_the_command_even_while_it_loads(review):
    worker = workers_of(review)[-1]

    def press_ctrl_c():
        worker.send_signal(signal.SIGINT)
        assert not has_ended(worker)
        return is_at_work(worker)

    until(press_ctrl_c)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_a_server_that_is_stopped_during_a_long_job(how, tmp_path):
    started, rules = tmp_path / "started", tmp_path / "rules.py"
    never_ends = f"lambda *_: open({str(started)!r}, 'w').close() or __import__('time').sleep(600)"
    rules.write_text(f"from referee.validators import *; RULE = Validator('slow', Asking, {never_ends})")
    with Server(tmp_path / "tables", "--validators", rules) as server, ThreadPoolExecutor() as caller:
        assert server.description
        reply = caller.submit(server.send, "POST", "/api/review", FIRST.read_bytes())
        until(started.exists)
        children = psutil.Process(server.process.pid).children()
        stop(server.process, how)
        assert server.process.wait(60) == (130 if how == signal.SIGINT else -how)
        assert_that_they_end(children)
        assert server.errors == ""
        if how != signal.SIGKILL:
            status, problem, _ = reply.result()
            assert (status, problem["error"]) == (503, "the server is stopping.")


def test_the_server_replaces_a_worker_that_died_while_idle(tmp_path):
    with Server(tmp_path / "tables") as server:
        server.post("/audit", FIRST.read_bytes())
        (worker,) = workers_of(server.process)
        worker.kill()
        until(lambda: not worker.is_running())
        assert server.post("/audit", FIRST.read_bytes())["status"] == "infractions"


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    with start_workers(62, None) as workers:
        assert workers.size == 62
    monkeypatch.setattr(sys, "platform", "win32")
    with start_workers(62, None) as workers:
        assert workers.size == 61


HALF_A_RESULT = r"""
import sys, time
sys._getframe(1).f_locals["result_queue"]._writer._send(b"\0\0\1\0 is the length, and this is all that comes")
print("sent", flush=True)
time.sleep(600)
"""


def test_workers_can_be_killed_in_the_middle_of_a_result():
    program = f"""
from referee.verdict.local_workers import LocalWorkers
workers = LocalWorkers(1)
workers.submit(exec, {HALF_A_RESULT!r})
input()
workers.kill()
"""
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"sent\n"
            process.communicate(b"\n", timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0
