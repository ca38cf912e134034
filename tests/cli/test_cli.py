"""The command, run as a user runs it."""

import csv
import doctest
import io
import json
import os
import re
import subprocess
import sys

import pexpect
import pytest
import typer
from support.helpers import COMMAND, EXAMPLES, ROOT, log_of, run, text_of
from typer.testing import CliRunner

import referee
from referee.cli.app import app
from referee.live.entries import Entries

FIRST, LESSON = EXAMPLES / "first.txt", EXAMPLES / "lesson.txt"


@pytest.mark.parametrize(
    ("arguments", "code", "says"),
    [
        (["audit", LESSON], 0, "authors: clean"),
        (["audit", FIRST, "--ledger"], 1, "keeping a card back  1 each"),
        (["audit", "missing.txt"], 2, "missing.txt: the file cannot be read"),
        (["audit", EXAMPLES / "slip.txt"], 3, "Lines 5 and 6 cannot both be true"),
        (["audit", FIRST, "--work", 1], 4, "undecided"),
        (["odds", LESSON, "--at", 11, "--as", "ann"], 0, "5 deals left"),
        (["odds", FIRST, "--as", "Ann"], 2, "Ann's hand is not recorded"),
        (["odds", EXAMPLES / "slip.txt"], 3, "no deal fits"),
        (["teach", LESSON, "--numbers"], 0, "Bits given away"),
        (["teach", EXAMPLES / "games" / "thirty-one.txt"], 0, "now everyone knows"),
        (["advise", LESSON, "--at", 11], 0, "The coach's hints for Ann"),
        (["advise", LESSON], 2, "game is over"),
        (["games"], 0, "my-ship-sails"),
        (["rules", "go-fish", "--rule", "book_size=2"], 0, "A book is two cards"),
        (["showdown", "commerce", "Ann: AS AH AD", "Ben: 2C 3C 4C"], 0, "a tricon of aces beats a sequence"),
        (["convert", FIRST, "-o", FIRST], 2, "would be lost"),
    ],
)
def test_commands_and_their_exit_codes(arguments, code, says):
    done = run(*arguments)
    assert done.returncode == code and says in done.stdout + done.stderr and "Traceback" not in done.stderr


def test_json_is_the_librarys_dictionaries_and_a_dash_is_standard_input():
    log, text = referee.read(LESSON), LESSON.read_text()
    assert json.loads(run("audit", "-", "--json", input=text).stdout) == referee.audit(log).to_dict()
    assert json.loads(run("odds", "-", "--json", "--at", 9, input=text).stdout) == referee.knowledge(log, 9).to_dict()
    assert json.loads(run("teach", "-", "--json", input=text).stdout) == [x.to_dict() for x in referee.lessons(log)]


def test_users_text_is_never_markup_or_a_control_code():
    ruling = {"event": "ruling", "move": 1, "player": "Ben", "decision": "impose", "reason": "\x1b[2J :smile:"}
    done = run("audit", "-", input=text_of(f"Ben skips / {json.dumps(ruling)}", players="Ben, [red]Ann, Cat"))
    assert "[red]Ann" in done.stdout and "\\x1b[2J :smile:" in done.stdout and "\x1b" not in done.stdout


def test_a_terminal_without_suit_signs_gets_no_traceback():
    done = run("audit", FIRST, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 1 and not done.stderr


def test_an_honest_game_loads_no_heavy_library():
    code = f"import sys, referee; referee.audit(referee.read({str(LESSON)!r})); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"z3", "numpy", "rich"} & set(loaded)


def test_simulate_is_seeded_and_knows_the_truth(tmp_path):
    arguments = ["simulate", "--seed", 132, "--cheating", 0.025, "--truth"]
    run(*arguments, "-o", tmp_path / "game.xlsx")
    log = referee.parse(run(*arguments, env=os.environ | {"PYTHONHASHSEED": "7"}).stdout)
    assert log == referee.read(tmp_path / "game.xlsx")
    assert [o["move"] for o in log.header.meta["offences"]] == [found.move for found in referee.audit(log).infractions]


def test_a_conversion_that_fails_leaves_the_old_output(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    assert run("convert", "-", "-o", tmp_path / "out.csv", input=FIRST.read_text() + "game: chess\n").returncode == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "old")]


def test_the_ledger_adds_up_games_and_its_csv_has_no_formula(tmp_path):
    (tmp_path / "b.txt").write_text(FIRST.read_text().replace("Ann", "=Ann").replace("Ben", "BEN"))
    files = [FIRST, tmp_path / "b.txt", EXAMPLES / "slip.txt"]
    done = run("ledger", *files, "--json")
    assert done.returncode == 3 and "moves no chips" in done.stderr
    assert json.loads(done.stdout)["offences"]["Ben"] == {"withheld-card": 2}
    rows = list(csv.DictReader(io.StringIO(run("ledger", *files[:2], "--csv", "-").stdout)))
    assert [(row["player"], row["running"]) for row in rows[4:6]] == [("'=Ann", "1"), ("Ben", "-6")]
    assert "Ben pays Cat 2" in run("ledger", *files).stdout
    assert "not pinned down (1)" in run("ledger", EXAMPLES / "dispute.txt").stdout


@pytest.mark.parametrize(
    ("game", "entry", "sentence"),
    [
        ("authors", "ben as y", "Ann asks Ben for as: y"),
        ("authors", "c ace of spades n", "Ann asks Cat for ace of spades: n"),
        ("authors", "cat ben as n", "Cat asks Ben for as: n"),
        ("authors", "dan book k", "Dan books k"),
        ("authors", "Ann asks Ben for AS: yes", "Ann asks Ben for AS: yes"),
        ("authors", "waive move 1 for Ann: ok", "waive move 1 for Ann: ok"),
        ("go-fish", "b a 2", "Ann asks Ben for a: 2"),
        ("go-fish", "ben a go fish", "Ann asks Ben for a: go fish"),
        ("thirty-one", "swap 2d for js", "Ann swaps 2d for js"),
    ],
)
def test_terse_entry(game, entry, sentence):
    log = log_of("Ben skips", game)
    assert Entries(log.game).event(entry, log, ["Ann"]) == log_of(f"Ben skips / {sentence}", game).events[1]


def test_a_piped_table_offers_the_slip_before_chips_move_and_resumes(tmp_path):
    path = tmp_path / "game.txt"
    entries = "ben as n\nann as y\nslp\nslip\ncat ks n\nhad\n"
    done = run("table", path, "--players", "Ann, Ben, Cat", "--kept", "complete", input=entries)
    assert done.returncode == 0 and done.stdout.index("Withdrawn") < done.stdout.index("Chips: ")
    assert path.read_text().splitlines()[-2:] == ["Ben asks Cat for KS: no", "Cat gives KS to Ben"]
    done = run("table", path, input="undo\nzed as y\n")
    assert done.returncode == 2 and "Resumed after move 3" in done.stdout
    assert referee.audit(referee.read(path)).status == "clean"


def test_the_tables_screen_shows_no_private_card(tmp_path):
    (tmp_path / "game.txt").write_text(text_of("Ann holds AS AH KS KH", players="Ann, Ben, Cat", deck="ranks A K Q"))
    done = run("table", tmp_path / "game.txt", input="ben as n\nmoves\nreport\n")
    assert done.returncode == 0 and "K♥" not in done.stdout and "authors: clean" in done.stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_prompt_in_a_real_terminal(tmp_path):
    path, environment = tmp_path / "game.jsonl", os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], "table", str(path), "--kept", "complete"],
        env=environment,
        encoding="utf-8",
        timeout=60,
    )
    for shown, keys in [
        ("Players", "Ann, Benjamin, Cat\r"),
        ("Ann>", "Benj\t"),
        ("amin", " as n\r"),
        ("Benjamin>", "ann as y\r"),
        (r"slip\?", "\r"),
        ("Ann -2.*Benjamin>", "undo\r"),
        (r"Ann \+2.*Benjamin>", "\x04"),
    ]:
        child.expect(shown)
        child.send(keys)
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 0 and len(referee.read(path).events) == 3


def test_the_readme_is_true(monkeypatch):
    monkeypatch.chdir(ROOT)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    command, shown = re.search(r"\$ referee (.*)\n((?:.*\n)+?)\.\.\.\n", readme).groups()
    assert FIRST.read_text() in readme and run(*command.split()).stdout.startswith(shown)
    results = doctest.testfile("README.md", module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_a_card_typed_at_the_table_is_a_shown_draw(tmp_path):
    run("table", path := tmp_path / "game.txt", "--players", "Ann, Ben", "--game", "go-fish", input="7 n\ndraw 7\n")
    assert path.read_text().splitlines()[-2:] == ["Ann asks Ben for 7: go fish", "Ann draws 7 and shows it"]


@pytest.mark.parametrize("command", ["", *typer.main.get_command(app).commands])
def test_help_shows_no_type_beside_a_flag(command):
    shown = CliRunner().invoke(app, [*command.split(), "--help"]).output
    assert "Show this message" in shown and "bool" not in shown.lower()


def test_what_a_dispute_costs_is_said_once():
    assert run("audit", EXAMPLES / "dispute.txt").stdout.count("Ann pays 1 chip each") == 1
