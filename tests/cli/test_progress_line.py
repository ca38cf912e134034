"""The line that shows a slow command at work, as a terminal would show it."""

import json
import os
import sys

import pexpect
import pytest
from support.helpers import EXAMPLES

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

# The line comes at once, and `work` goes on until the test has seen it.
PROLOGUE = """
import os, signal, sys, time
from referee import progress_line
progress_line.DELAY, progress_line._TICK = 0, 0.01
signal.signal(signal.SIGINT, signal.default_int_handler)  # Tests that run in the background pass on an ignored one.

def work():
    while not os.path.exists("seen"):
        time.sleep(0.01)
"""
SLOW_AUDIT = """
import referee.cli, referee.verdict.findings as findings
investigate = findings.Findings._investigate
findings.Findings._investigate = lambda self: work() or investigate(self)
referee.cli.main()
"""


@pytest.fixture
def start(tmp_path):
    def start(program, *arguments, shell="", columns=80):
        (tmp_path / "program.py").write_text(PROLOGUE + program)
        command = ["-c", f'{"" if shell else "exec"} "$@" {shell}', "sh", sys.executable, "program.py"]
        options = {"env": os.environ | {"TERM": "xterm", "NO_COLOR": "1"}, "dimensions": (24, columns)}
        return pexpect.spawn("sh", [*command, *map(str, arguments)], cwd=tmp_path, encoding="utf-8", **options)

    return start


def screen_of(output):
    """What is left to see, when a carriage return goes back to the start of its line."""
    rows = []
    for line in output.split("\n"):
        row = ""
        for piece in line.split("\r"):
            row = piece + row[len(piece) :]
        rows.append(row.rstrip())
    return "\n".join(rows)


def finish(child, folder, awaited):
    """Wait for some text, let the work end, and give all that was written."""
    child.expect(awaited)
    (folder / "seen").touch()
    return child.before + child.after + child.read()


@pytest.mark.parametrize("shell", ["", "| cat"])
def test_one_long_audit_shows_progress_and_leaves_only_its_json(start, tmp_path, shell):
    child = start(SLOW_AUDIT, "audit", EXAMPLES / "first.txt", "--json", shell=shell)
    assert json.loads(screen_of(finish(child, tmp_path, r"\d:\d\d Auditing")))["game"] == "authors"


def test_ctrl_c_leaves_the_screen_empty(start):
    child = start(SLOW_AUDIT, "mend", EXAMPLES / "slip.txt")
    child.expect("Looking for slips")
    child.sendintr()
    output = child.before + child.after + child.read()
    child.close()
    assert (screen_of(output).strip(), child.exitstatus) == ("", 130)


def test_steps_are_counted_between_lines_of_output_and_a_narrow_line_does_not_wrap(start, tmp_path):
    program = """
with progress_line.shown():
    for step in progress_line.counting("ab", "Sorting", 4):
        print(step, end="", flush=True)
        time.sleep(0.05)
        sys.stdout.buffer.write(b"!\\n")
    with progress_line.task("Last"):
        work()
"""
    output = finish(start(program, columns=30), tmp_path, "Last")
    assert "Sorting: 2 of 4 [#" in output and screen_of(output) == "a!\nb!\n"
    assert max(map(len, output.split("\r"))) == 29


@pytest.mark.parametrize(
    "wait",
    ["sys.stdin.buffer.readline()", "with progress_line.paused(): os.read(0, 9)", "progress_line.stop(); input()"],
)
def test_nothing_is_drawn_while_someone_types(start, wait):
    child = start(f"with progress_line.shown():\n    print('Go')\n    {wait}")
    child.expect("Go")
    assert any(child.expect(["Working", pexpect.TIMEOUT], timeout=0.3) for _ in range(100)), "it never falls silent"
    child.sendline()
    child.read()


def test_nothing_is_drawn_where_standard_error_is_no_terminal(start):
    assert start("with progress_line.shown():\n    time.sleep(0.1)", shell="2>&1 | cat").read() == ""


def test_a_tournament_shows_its_progress(start, tmp_path):
    program = """
import referee
slow = lambda view: work() or view.moves[0]
referee.tournament("thirty-one", {"slow": slow, "other": "random"}, games=2)
"""
    output = finish(start(program), tmp_path, "Playing each deal from every seat: 0 of")
    assert screen_of(output).strip() == ""
