"""Slips and `mend`, case by case."""

import json
import os

import pexpect
import pytest
from support.helpers import COMMAND, EXAMPLES, log_of, report_of, run, text_of

import referee
from referee.events import Ask

SLIP = EXAMPLES / "slip.txt"
TWO_SLIPS = """
    Ann asks Ben for AS: yes
    Ann asks Ben for AS: yes
    Ann asks Cat for KS: yes
    Ann asks Dan for KS: yes
"""


def test_a_doubled_line_is_the_likeliest_slip():
    first, *others = report_of("Ann asks Ben for AS: yes / Ann asks Ben for AS: yes").conflict.suggestions
    assert (first.kind, first.line, first.player, first.rank) == ("doubled", 3, "Ann", "A")
    assert first.correct == "strike move 2" and "doubled" not in [slip.kind for slip in others]


def test_a_flipped_answer_is_suggested():
    conflict = report_of("Ann asks Dan for AS: yes / Ben asks Cat for KS: no / Cat asks Ben for AS: yes").conflict
    first = conflict.suggestions[0]
    assert (conflict.slips, first.kind, first.line, first.old, first.new) == (1, "miswritten", 2, "yes", "no")


def test_a_missing_hit_names_no_card_that_the_log_does_not_force():
    report = report_of("Ann asks Ben for AS: no / counts: Ann 14, Ben 13, Cat 13, Dan 12")
    assert Ask("Ann", "Dan", "?", 1) in [slip.insert for slip in report.conflict.suggestions]


def test_a_count_of_one_hand_finds_the_hit_that_also_clears_its_owner():
    moves = "Ann asks Ben for AS: yes / Ann asks Ben for KS: no / Ben asks Cat for KH: no / Cat asks Ann for AS: no"
    suggestions = report_of(f"{moves} / counts: Ann 13").conflict.suggestions
    assert Ask("Ben", "Ann", "AS", ("AS",)) in [slip.insert for slip in suggestions]


def test_with_several_slips_the_conflict_gives_the_first_and_says_how_many():
    conflict, mended = report_of(TWO_SLIPS).conflict, referee.mend(log_of(TWO_SLIPS))
    assert (conflict.slips, conflict.suggestions) == (2, mended.slips[:1])
    assert [slip.kind for slip in mended.slips] == ["doubled", "miswritten"]


def test_a_mended_log_is_kept_by_hand_and_a_possible_one_is_left_as_it_is():
    assert referee.mend(log_of(TWO_SLIPS)).log.header.kept == "by-hand"
    cheated = referee.read(EXAMPLES / "first.txt")
    assert referee.mend(cheated) == referee.Mended((), cheated)


def test_no_mend_is_given_past_the_limit():
    assert referee.mend(log_of(TWO_SLIPS), work=1) == referee.Mended((), None)


@pytest.mark.parametrize(
    ("game", "moves", "header"),
    [
        ("schwimmen", "spare: JS 9H 7C / Ann swaps 8D for JS / Ben swaps 7H for JS", {}),
        ("commerce", "spare: QH 9D 4D / Ann swaps 2S for 9D / Ben swaps 6D for QH / Dan swaps JD for 9H", {}),
        ("authors", "Ann books A / Ben books A", {"kept": "score"}),
        ("literature", "Ann asks Ben for 2C: yes / Ann asks Dan for 2C: yes", {"dealer": "Ann"}),
    ],
)
def test_every_kind_of_game_is_mended(game, moves, header):
    log = log_of(moves, game, **header)
    mended = referee.mend(log)
    assert len(mended.slips) == 1 and referee.audit(log).conflict and not referee.audit(mended.log).conflict


def test_mend_lists_the_slips_with_sentences_that_work():
    done = run("mend", "-", input=text_of(TWO_SLIPS))
    assert done.returncode == 0 and done.stdout.startswith("2 slips would make the log possible:")
    sentences = done.stdout.partition("at the end of the log:\n")[2]
    assert referee.audit(referee.parse(text_of(TWO_SLIPS) + sentences)).status == "clean"
    listed = json.loads(run("mend", "-", "--json", input=text_of(TWO_SLIPS)).stdout)
    assert [slip["correct"] for slip in listed["slips"]] == [line.strip() for line in sentences.splitlines()]


@pytest.mark.parametrize("command", ["audit", "mend"])
def test_whoever_is_to_correct_a_complete_log_is_told_that_a_guess_could_fine(command):
    assert "could fine" in " ".join(run(command, SLIP, "--kept", "complete").stdout.split())
    assert "could fine" not in " ".join(run(command, SLIP).stdout.split())


def test_mend_writes_the_log_but_never_over_its_input(tmp_path):
    (path := tmp_path / "game.txt").write_text(text_of(TWO_SLIPS))
    assert run("mend", path, "-o", path).returncode == 2 and path.read_text() == text_of(TWO_SLIPS)
    assert run("mend", path, "-o", tmp_path / "no.txt", "--work", 1).returncode == 4
    assert run("mend", path, "-o", tmp_path / "mended.txt").returncode == 0
    assert referee.audit(referee.read(tmp_path / "mended.txt")).status == "clean"
    assert not (tmp_path / "no.txt").exists()


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_in_a_terminal_mend_offers_the_alternatives(tmp_path):
    environment = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    arguments = [*COMMAND[1:], "mend", str(SLIP), "-o", str(tmp_path / "mended.txt")]
    child = pexpect.spawn(COMMAND[0], arguments, env=environment, encoding="utf-8")
    offered = []
    for label in "12":  # The progress line may be drawn between them.
        child.expect(rf"{label} [^\r]*(Line [^\r]*\.)\r\n")
        offered.append(child.match.group(1))
    first, second = offered
    child.expect("Type its number")
    child.send("2\r")
    child.expect(pexpect.EOF)
    assert second in child.before and first not in child.before
    assert referee.read(tmp_path / "mended.txt").events[-1] != referee.mend(referee.read(SLIP)).log.events[-1]


@pytest.mark.parametrize("command", ["audit", "teach", "review -o page.html", "ledger"])
def test_whoever_gives_an_impossible_log_is_told_to_mend_it(command, tmp_path):
    done = run(*command.split(), SLIP, cwd=tmp_path)
    assert "referee mend" in done.stdout + done.stderr
