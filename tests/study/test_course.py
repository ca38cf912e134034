"""The course: its worked examples, the rule for what comes next, and a learner's file."""

import shutil

import pytest
from support.helpers import ROOT

import referee
from referee.errors import TableError
from referee.study.course.progress import Answer, Progress
from referee.study.course.progress_file import open_progress
from referee.study.course.steps import the_course

COURSE = the_course()
STEPS = {step.name: step for step in COURSE.steps}
SAMPLE = ROOT / "tests" / "samples" / "progress" / "format-1.jsonl"
RESULTS = {"+": "right", "?": "hinted", "-": "wrong"}

every_step = pytest.mark.parametrize("step", COURSE.steps, ids=list(STEPS))


def after(*runs):
    """Each run is a step and its results: `ask +-?`."""
    answers = [Answer(name, RESULTS[sign]) for name, signs in map(str.split, runs) for sign in signs]
    return Progress(COURSE, answers)


@every_step
def test_every_mark_of_a_worked_example_is_proven(step):
    log, viewer = step.example_log(), step.example.viewer
    for moment in step.moments():
        known = referee.knowledge(log, 1 + moment.moves, viewer)
        for player, marks in moment.marks.items():
            assert set(marks) <= set(step.example.notepad)
            assert {card: known.chance(player, card) for card in marks} == marks, moment.say
    assert any(any(marks.values()) for marks in moment.marks.values())


@every_step
def test_an_example_is_fair_play_unless_it_is_about_cheating(step):
    report = referee.audit(step.example_log())
    found = [(one.move, one.player, one.kind) for one in report.infractions]
    assert found == ([(1, "Ben", "withheld-card")] if step.kind == "cheat" else [])
    assert not report.disputes


@pytest.mark.parametrize(
    ("results", "passed"),
    [("++", False), ("+++", True), ("++-++", False), ("-+++", True), ("++?", False), ("++?+", True), ("+++-", True)],
)
def test_a_step_is_passed_by_three_in_a_row_without_a_hint(results, passed):
    assert after(f"ask {results}").first_open().name == ("three-clues" if passed else "ask")


def test_a_missed_step_comes_back_twice_and_later_the_second_time():
    progress, asked = after("ask -+++"), []
    for _ in range(30):
        step = progress.next_step(STEPS["follow"])
        asked.append(step.name)
        progress.add(Answer(step.name, "right"))
    assert [turn for turn, name in enumerate(asked) if name == "ask"] == [3, 12]


def test_a_step_that_is_missed_again_starts_its_comebacks_afresh():
    progress = after("ask -+++", "follow ???", "ask +", "follow ????????", "ask -", "follow ??")
    assert progress.next_step(STEPS["follow"]).name == "follow"
    progress.add(Answer("follow", "hinted"))
    assert progress.next_step(STEPS["follow"]).name == "ask"


def test_a_comeback_neither_opens_a_step_nor_follows_another():
    missed = "ask -", "three-clues -", "follow +++"
    assert after(*missed).next_step(STEPS["book"]).name == "book"
    assert after(*missed, "book +").next_step(STEPS["book"]).name == "ask"
    assert after(*missed, "book +", "ask +").next_step(STEPS["book"]).name == "book"


def test_mixed_practice_takes_what_is_due_and_then_what_was_passed_longest_ago():
    assert after("follow +++", "ask +++").next_step(None).name == "follow"
    assert after("follow +++", "book -", "ask +++").next_step(None).name == "book"
    assert after().next_step(None).name == "ask"


@pytest.fixture
def path(tmp_path):
    return shutil.copyfile(SAMPLE, tmp_path / "progress.jsonl")


def test_the_sample_of_format_1_opens_and_goes_on(path):
    with open_progress(path, COURSE, "Somebody else") as file:
        assert (file.learner, file.faults) == ("Zoë", [])
        assert file.progress.records == after("ask -+?++", "three-clues ++").records
        file.record(Answer("three-clues", "right"))
    assert path.read_bytes() == SAMPLE.read_bytes() + b'{"step": "three-clues", "result": "right"}\n'


@pytest.mark.parametrize(
    "damage",
    [
        b'{"step": "ask", "res',
        b"\xff\x00\n",
        b'{"step": "ask", "result": 1}\n',
        b'{"step": "x", "result": "right"}\n',
        b"[]",
    ],
)
def test_a_damaged_line_is_reported_and_kept_and_the_rest_counts(path, damage):
    path.write_bytes(damaged := SAMPLE.read_bytes() + damage)
    with open_progress(path, COURSE, "Zoë") as file:
        file.record(Answer("three-clues", "right"))
    with open_progress(path, COURSE, "Zoë") as file:
        assert [(fault.source, fault.line) for fault in file.faults] == [(str(path), 9)]
        assert file.progress.first_open().name == "follow"
    assert path.read_bytes().startswith(damaged)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"game": "authors", "players": ["Ann", "Ben"]}\n', "another kind of file"),
        (SAMPLE.read_bytes()[5:], "damaged"),
        (SAMPLE.read_text("utf-8").encode("utf-16"), "UTF-8"),
        (SAMPLE.read_bytes().replace(b'"format": 1', b'"format": 2'), "Upgrade"),
    ],
)
def test_a_file_without_the_header_is_refused_and_left_alone(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(referee.LogError, match=f"line 1: .*{cause}"), open_progress(path, COURSE, "Zoë"):
        pass
    assert path.read_bytes() == content


def test_two_prompts_cannot_share_a_file(path):
    with open_progress(path, COURSE, "Zoë"), pytest.raises(TableError, match="another `referee learn`"):
        open_progress(path, COURSE, "Zoë").__enter__()
