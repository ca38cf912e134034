"""`referee learn`, as a learner types at it."""

import json

import pytest
from support.helpers import EXAMPLES
from support.learning import PASSED_OVER, choice_of
from typer.testing import CliRunner

import referee
from referee.cli import prompt
from referee.cli.app import app
from referee.study.course import own_game
from referee.study.course.steps import the_course

ASK, THREE_CLUES, FOLLOW, *_ = the_course().steps


@pytest.fixture
def learn(tmp_path, monkeypatch):
    """Runs the command in this process, with the user's settings in a folder of the test's."""
    monkeypatch.setattr("typer.get_app_dir", lambda name: tmp_path / "settings" / name)
    monkeypatch.chdir(tmp_path)

    def learn(*arguments, typed=()):
        lines = "".join(f"{line}\n" for line in typed)
        result = CliRunner().invoke(app, ["learn", *map(str, arguments)], input=lines, catch_exceptions=False)
        assert result.exit_code == 0
        return " ".join(result.output.split())

    return learn


def letter(puzzle, right=True):
    return "abcdef"[choice_of(puzzle, right)]


def results_in(path):
    return [json.loads(line)["result"] for line in path.read_text("utf-8").splitlines()[1:]]


def test_a_step_is_passed_over_two_sittings_and_the_miss_comes_back(learn, tmp_path):
    first, second = ASK.puzzle(0), ASK.puzzle(1)
    shown = learn("--name", "Mia", typed=["z", "", letter(first, right=False), "hint", letter(second).upper() + "."])
    assert "“I have a seven!”" in shown and '"z" is not one of the choices' in shown
    assert first.options[choice_of(first, right=False)].reply in shown and first.steps[-1].text in shown
    assert f"Hint: {second.hint.text}" in shown
    assert results_in(tmp_path / "settings" / "referee" / "progress-mia.jsonl") == ["wrong", "hinted"]

    puzzles = [ASK.puzzle(number) for number in (2, 3, 4)] + [THREE_CLUES.puzzle(number) for number in (0, 1, 2)]
    shown = learn("--name", "MIA", typed=[*map(letter, puzzles), letter(FOLLOW.puzzle(0)), "quit"])
    assert "Welcome back, Mia!" in shown and "“I have a seven!”" not in shown
    assert shown.index("passed step 1!") < shown.index("passed step 2!") < shown.index(f"another go: {ASK.title}")
    assert "Hello, Tom!" in learn("--name", "Tom")


def test_a_choice_may_be_typed_in_words_and_any_step_taken(learn, tmp_path):
    puzzle = FOLLOW.puzzle(0)
    shown = learn("--progress", "p.jsonl", typed=["step 11", "step three", puzzle.answer.lower(), "nobody"])
    assert "from 1 to 10" in shown and "Step 3 of 10" in shown
    assert results_in(tmp_path / "p.jsonl") == ["right", "right" if FOLLOW.puzzle(1).answer is None else "wrong"]


def test_a_person_is_asked_for_a_name_and_may_type_a_command_at_a_pause(learn, monkeypatch):
    monkeypatch.setattr("referee.cli.learn.in_a_terminal", lambda: True)
    monkeypatch.setattr("referee.cli.prompt.in_a_terminal", lambda: True)
    monkeypatch.setattr("referee.cli.prompt._terminal", lambda words: prompt._pipe)
    shown = learn(typed=["x" * 21, "Mia", "", "steps", "step 3", "quit"])
    assert "at most 20 letters" in shown and "Hello, Mia!" in shown
    assert "Step 3 of 10" in shown and "Type a letter" not in shown


def test_names_that_differ_never_share_a_file_nor_leave_the_folder(learn, tmp_path):
    names = "a/b", "a%2Fb", "../a b", "Zoë"
    for name in names:
        learn("--name", name, "--step", 3)
    assert [path.parent.name for path in tmp_path.rglob("*.jsonl")] == ["referee"] * len(names)


def test_a_damaged_line_is_named_and_another_learner_s_file_is_refused(learn, tmp_path):
    learn("--name", "Mia", "--progress", path := tmp_path / "p.jsonl", "--step", 3)
    path.write_text(damaged := path.read_text() + '{"step": "ask"')
    assert "p.jsonl, line 2: this is not valid JSON" in learn("--progress", "p.jsonl", "--step", 3)
    with pytest.raises(referee.LogError, match="the progress of Mia, not Tom"):
        learn("--name", "Tom", "--progress", path)
    assert path.read_text() == damaged


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--step", 0], "steps 1 to 10"),
        (["--name", "x" * 21], "at most 20"),
        (["--as", "Ann"], "only for puzzles from a log"),
        (["-o", "course.html", "--name", "Mia"], "only for the course at a prompt"),
        (["-o", "progress.jsonl"], "a name like progress.html"),
        (["go-fish"], "referee puzzles go-fish"),
        ([EXAMPLES / "lesson.txt", "--as", "Anne"], "Ann"),
    ],
)
def test_a_mistake_in_the_options_is_explained_and_writes_nothing(learn, tmp_path, arguments, cause):
    with pytest.raises(referee.RefereeError, match=cause):
        learn(*arguments)
    assert list(tmp_path.iterdir()) == []


def test_a_practice_game_s_puzzles_are_the_person_s_own(learn, tmp_path):
    referee.write(PASSED_OVER, "game.jsonl")
    puzzles = own_game.best_puzzles(PASSED_OVER, "Cat")
    assert [puzzle.kind for puzzle in puzzles] == ["book", "reveals"]
    shown = learn("game.jsonl", typed=[letter(puzzles[0]), letter(puzzles[1], right=False)])
    assert "Puzzle 2 of 2" in shown and shown.endswith("You solved 1 of 2 puzzles.")
    assert not (tmp_path / "settings").exists()


def test_a_book_that_was_passed_over_is_picked_before_any_ask(monkeypatch):
    monkeypatch.setattr(own_game, "MOST", 1)
    assert [puzzle.kind for puzzle in own_game.best_puzzles(PASSED_OVER, None)] == ["book"]
