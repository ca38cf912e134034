"""What needs a terminal to go wrong."""

import os

import pexpect
import pytest
from support.helpers import COMMAND

import referee

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def in_terminal(*arguments):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *map(str, arguments)], env=environment, encoding="utf-8")


def exchange(child, *exchanges):
    """Wait for each text, and type what goes with it."""
    for shown, keys in exchanges:
        child.expect(shown)
        child.send(keys + "\r")


def converse(child, *exchanges):
    """The last of the exchanges leaves the prompt."""
    exchange(child, *exchanges)
    child.expect(pexpect.EOF)


def test_a_new_game_is_kept_by_hand_and_a_doubt_takes_each_of_its_four_answers(tmp_path):
    child = in_terminal("table", path := tmp_path / "game.txt", "--players", "Ann, Ben, Cat, Dan")

    def choose(mend):
        child.expect(rf"(\d+)  (\x1b\[0m)?{mend}")
        number = child.match[1]
        exchange(child, (r"which\?", number))

    exchange(child, ("Ann>", "b as y"), ("Move 1.*Ann>", "b ks n"), ("Move 2.*Ben>", "c kh n"))
    exchange(child, ("Move 3.*Cat>", "a as n"))
    exchange(child, (r"rests on:.*Move 1: Ann asks Ben for A♠.*Move 4: Cat asks Ann.*which\?", ""), ("Dan>", "doubts"))
    exchange(child, (r"It happened.*which\?", "happened"), ("Chips: Ann -3.*Dan>", "undo"))
    choose("Move 1 should have A♣")
    exchange(child, ("no more doubt about move 4.*Dan>", "undo"))
    choose("A move is missing before move 3: Ben asks Ann for A♠")
    converse(child, ("no more doubt about move 4.*Dan>", "quit"))
    log = referee.read(path)
    assert log.header.kept == "by-hand" and log.header.date and referee.audit(log).summary() == "clean"
    assert [entry.event.wanted for entry in log.entries] == ["AS", "KS", "AS", "KH", "AS"]


def test_a_book_is_offered_and_a_rematch_carries_its_chips(tmp_path):
    converse(
        in_terminal("table", tmp_path / "game.txt", "--deck", "literary", "--players", "Ann, Ben, Cat"),
        ("Ann>", "b huck y"),
        ("Move 1.*Ann>", "c tom y"),
        ("Move 2.*Ann>", "c prince y"),
        (r"Ann has four Twain cards\. Book\?.*Y/n", ""),
        ("Move 4.*Ann>", "rematch"),
        ("not finished.*y/N", "y"),
        (r"Ann\s+deals.*Ben>", "score"),
        (r"Carried.*\+2.*Ben>", "quit"),
    )
    assert referee.read(tmp_path / "game-2.txt").dealer == "Ann"


def test_tab_completes_from_any_word_of_a_title(tmp_path):
    child = in_terminal("table", tmp_path / "game.txt", "--deck", "literary", "--players", "Ann, Ben, Cat")
    child.expect("Ann>")
    child.send("b Fin\t")
    converse(child, ("Huckleberry", " n"), ("Ann asks Ben for Huckleberry Finn.*Ben>", "quit"))
    assert referee.read(tmp_path / "game.txt").events[0].wanted == "Huckleberry Finn"


def test_a_pasted_block_is_taken_line_by_line(tmp_path):
    child = in_terminal("table", path := tmp_path / "game.txt", "--players", "Ann, Ben, Cat")
    child.expect("Ann>")
    child.send("\x1b[200~# Friday\rben as n  # bold\r\rcat ks n\rCat asks Ann for QS: no\r\x1b[201~\r")
    child.expect("Move 3.*Ann>")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert [event.wanted for event in referee.read(path).events] == ["AS", "KS", "QS"]


def test_a_pasted_block_waits_at_a_line_that_is_refused_or_would_prove_an_offence(tmp_path):
    child = in_terminal("table", path := tmp_path / "game.txt", "--players", "Ann, Ben, Cat", "--kept", "complete")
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


def test_a_log_that_is_typed_in_ends_at_one_ctrl_d():
    child = in_terminal("audit", "-")
    exchange(child, ("Then press Ctrl-D", "game: authors\rplayers: Ann, Ben, Cat\rAnn asks Ben for AS: no"))
    child.sendeof()
    child.expect("clean")
    child.expect(pexpect.EOF)


@pytest.mark.parametrize("buffering", [0, -1])
def test_a_terminal_is_not_read_past_its_end(buffering):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", 0) as keys, open(terminal, "rb", buffering) as typed:
        keys.write(b"game: authors\nplayers: Ann, Ben, Cat\n\x04next\n" + b"\x04" * 9)
        (game,) = referee.audit_many([typed])
        assert game.status == "clean"
        assert typed.readline() == b"next\n"
