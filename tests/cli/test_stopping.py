"""A run that is cut short says so, and never exits as if it had found infractions."""

import os
import signal
import subprocess
import sys

import pytest
from support.helpers import COMMAND, EXAMPLES, run

from referee.cli import exits

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")
FIRST = EXAMPLES / "first.txt"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
# A job in the background inherits an order to ignore Ctrl-C.
PIPES["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], timeout=120, **PIPES)


@pytest.fixture
def long_audit(tmp_path):
    """Starts an audit of more games than it will get through, and returns once it is under way."""
    (tmp_path / "many.txt").write_text(FIRST.read_text() * 20_000)
    started = []

    def start(*options):
        command = [*COMMAND, "audit", tmp_path / "many.txt", "--json", *options]
        started.append(audit := subprocess.Popen(command, start_new_session=True, **PIPES))
        assert all(audit.stdout.readline() for _ in range(40))
        return audit

    yield start
    for audit in started:
        audit.kill()


@pytest.mark.parametrize("arguments", [["audit", FIRST], ["audit", FIRST, "--json"], ["games"], ["--help"]])
def test_a_closed_pipe(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("arguments", "closed", "code", "says"),
    [
        (["audit", "-"], 0, 2, "standard input: the file cannot be read: it is closed."),
        (["table", "game.txt", "--players", "Ann, Ben, Cat"], 0, 2, "standard input: it is closed."),
        (["audit", FIRST], 0, 1, "1 proven infraction"),
        (["audit", FIRST], 1, 2, "standard output: it is closed."),
        (["audit", FIRST, "--json"], 1, 2, "standard output: it is closed."),
        (["simulate"], 1, 2, "standard output: it is closed."),
        (["audit", "missing.txt"], 2, 2, ""),
    ],
)
def test_a_standard_stream_that_is_closed_from_the_start(arguments, closed, code, says, tmp_path):
    done = run(*arguments, cwd=tmp_path, preexec_fn=lambda: os.close(closed))
    assert done.returncode == code and says in done.stdout + done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")
def test_output_that_cannot_be_written():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, "audit", FIRST, "--json"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"error: No space left on device\n")


@pytest.mark.parametrize("broken", ["z3", "typer", "msgspec"])
def test_a_crash(broken):
    program = f"import sys; sys.modules[{broken!r}] = None; import referee.cli; referee.cli.main()"
    done = python(program, "audit", EXAMPLES / "gap.txt")
    assert done.returncode == 70 and "ModuleNotFoundError" in done.stderr


@pytest.mark.parametrize("code", [1, "a library gives up"])
def test_only_a_verdict_may_exit_with_1(code):
    assert exits.exit_code_of(lambda: sys.exit(code)) == 70


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c(long_audit, jobs):
    audit = long_audit("--jobs", jobs)
    os.killpg(audit.pid, signal.SIGINT)
    _, errors = audit.communicate(timeout=60)
    assert (audit.returncode, errors) == (130, "")


def test_ctrl_c_ends_a_check_that_would_take_hours():
    done = python("""
import itertools, os, signal, threading
from referee.engine import ctrl_c, solver
ctrl_c.watch_for_ctrl_c()
pigeons, holes, questions = range(21), range(20), solver.Solver(solver.Work(2**32))
text = [f"(declare-const p{p}h{h} Bool)" for p in pigeons for h in holes]
text += [f"(assert (or {' '.join(f'p{p}h{h}' for h in holes)}))" for p in pigeons]
text += [f"(assert (not (and p{p}h{h} p{q}h{h})))" for p, q in itertools.combinations(pigeons, 2) for h in holes]
questions.add("".join(text))
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
questions.check([])
""")
    assert done.returncode == -signal.SIGINT and "Z3_solver_check_assumptions" in done.stderr


def test_ctrl_c_survives_a_destructor_and_ctypes():
    done = python("""
import ctypes, signal, time
from referee.engine.ctrl_c import with_safe_destructor, interruptible
class Pressed:
    def __del__(self): signal.raise_signal(signal.SIGINT)
    def from_param(value): signal.raise_signal(signal.SIGINT)
function = ctypes.CDLL(None).abs
function.argtypes = [Pressed]
def destroy():
    with_safe_destructor(Pressed)()
    for _ in range(300): time.sleep(0.1)
for attempt in (destroy, lambda: interruptible(function)(1)):
    try:
        attempt()
    except KeyboardInterrupt:
        print("heard")
""")
    assert (done.stdout, done.stderr) == ("heard\nheard\n", "")


CLUSTER = """
import os, sys, distributed
cluster = distributed.LocalCluster(
    n_workers=1, threads_per_worker=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
)
if sys.argv[1:]:
    cluster.scheduler.handlers[sys.argv[1]] = lambda **_: os._exit(0)
print(cluster.scheduler_address, flush=True)
sys.stdin.read()
"""


def test_a_dask_scheduler_that_is_killed(long_audit):
    with subprocess.Popen([sys.executable, "-c", CLUSTER], stdin=subprocess.PIPE, **PIPES) as scheduler:
        audit = long_audit("--scheduler", scheduler.stdout.readline().strip())
        scheduler.kill()
    _, errors = audit.communicate(timeout=45)
    assert audit.returncode == 2 and "was lost" in errors and "Traceback" not in errors


def test_a_dask_scheduler_that_dies_as_a_result_is_fetched():
    with subprocess.Popen([sys.executable, "-c", CLUSTER, "gather"], stdin=subprocess.PIPE, **PIPES) as scheduler:
        done = run("audit", FIRST, "--scheduler", scheduler.stdout.readline().strip())
    assert done.returncode == 2 and "was lost" in done.stderr and "Traceback" not in done.stderr
