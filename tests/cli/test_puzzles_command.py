"""`referee puzzles`, and its worksheet."""

import json
from itertools import islice

import pytest
from support.browsing import serious_faults
from support.helpers import text_of
from typer.testing import CliRunner

import referee
from referee.cli.app import app


def command(*arguments):
    return CliRunner().invoke(app, ["puzzles", *map(str, arguments)], catch_exceptions=False)


def test_it_prints_the_questions_and_only_if_asked_the_answers_after_them():
    plain, answered = (command("--level", 2, "-n", 2, *more).stdout for more in ((), ("--answers",)))
    assert "Puzzle 2" in plain and "Answer 1" not in plain and "Move " not in plain
    assert answered.startswith(plain) and "Answer 2" in answered


def test_json_has_a_puzzle_to_a_line_as_python_gives_them():
    lines = command("Go Fish", "--kind", "book", "--level", 2, "-n", 2, "--seed", 4, "--json").stdout.splitlines()
    made = islice(referee.puzzles("go-fish", kind="book", level=2, seed=4), 2)
    assert list(map(json.loads, lines)) == [puzzle.to_dict() for puzzle in made]


def test_a_file_gives_its_own_puzzles_and_is_never_overwritten(tmp_path):
    (file := tmp_path / "game.txt").write_text(text := text_of("Ann asks Ben for AC: no"))
    assert "from line 4 of the log" in command(file, "--as", "Ann").stdout
    assert command(file, "--as", "Ben", "--json").stdout == ""
    with pytest.raises(referee.LogError, match="would be lost"):
        command(file, "-o", file)
    assert file.read_text() == text


def test_a_worksheet_is_a_web_page_with_some_puzzles(tmp_path):
    with pytest.raises(referee.LogError, match=r"call it sheet\.html"):
        command("-o", tmp_path / "sheet.pdf")
    with pytest.raises(referee.PuzzleError, match="1 to 1,000 puzzles"):
        referee.worksheet([])


def test_the_worksheet_prints_its_answers_on_a_page_apart(tmp_path, browser):
    name = "<i>Zoë</i>"
    command("--kind", "book", "--level", 3, "-n", 2, "--as", name, "-o", sheet := tmp_path / "sheet.html")
    page = browser.new_page()
    page.goto(sheet.as_uri())
    assert name in page.inner_text(".questions") and not page.query_selector("i")
    assert "By the rules" in page.inner_text(".answers") and "By the rules" not in page.inner_text(".questions")
    colours = page.evaluate("[...new Set([...document.querySelectorAll('*')].map((e) => getComputedStyle(e).color))]")
    assert colours == ["rgb(0, 0, 0)"] and not serious_faults(page)
    assert page.pdf().count(b"/Type /Page\n") == 2  # Without the break, all of it would fit on one.
    page.close()
