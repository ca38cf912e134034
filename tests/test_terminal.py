"""What needs a terminal to go wrong."""

import os
import re

import pexpect
import pytest
from helpers import COMMAND, EXAMPLES

import referee

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def in_terminal(*arguments):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *map(str, arguments)], env=environment, encoding="utf-8")


def test_a_pasted_block_is_taken_line_by_line(tmp_path):
    child = in_terminal("table", path := tmp_path / "game.txt", "--players", "Ann, Ben, Cat")
    child.expect("Ann>")
    child.send("\x1b[200~# Friday\rben as n  # bold\r\rcat ks n\rCat asks Ann for QS: no\r\x1b[201~\r")
    child.expect("Move 3.*Ann>")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert [event.wanted for event in referee.read(path).events] == ["AS", "KS", "QS"]


def test_a_pasted_block_waits_at_a_line_that_is_refused_or_would_prove_an_offence(tmp_path):
    child = in_terminal("table", path := tmp_path / "game.txt", "--players", "Ann, Ben, Cat")
    child.expect("Ann>")
    child.send("\x1b[200~ben zz n\rann as y\rann qs n\x1b[201~\r")
    for answer, entry in [
        ("2 pasted lines.*Ann>", "ben as n"),
        ("Move 1.*Ben>", ""),
        ("1 pasted line.*slip", "slip"),
        ("Withdrawn.*Ben>", ""),
    ]:
        child.expect(answer)
        child.send(entry + "\r")
    child.expect("Move 2.*Cat>")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert [event.wanted for event in referee.read(path).events] == ["AS", "QS"]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_progress_bar_leaves_nothing_on_the_screen(options):
    output = in_terminal("audit", EXAMPLES / "first.txt", EXAMPLES / "lesson.txt", *options).read()
    # The bar's last line is rubbed out by going up to it.
    lines = re.sub(r"\r\n(\x1b\[\?25h)?\r\x1b\[1A", "", output).split("\n")
    shown = "\n".join(line.rpartition("\x1b[2K")[2] for line in lines)
    assert "Auditing" in output and "Auditing" not in shown and "first.txt" in shown
