"""The ways in which real programs print their games, and the draft of a book for them."""

import tomllib

import pytest
from support.helpers import EXAMPLES, moves_of, run

import referee

GO_FISH = """players = ["Ann", "Ben"]
[phrases]
ask = "{player} wants {for}"
hit = "gets {got}"
"""
LITERATURE = """game = "literature"
players = ["Ann", "Ben", "Cat", "Dan"]
names = { red = "Ann", P3 = "Cat" }
[phrases]
"""
HEARTS = "Ann claims low hearts: Ann 2H 3H 4H, Cat 5H 6H 7H"


@pytest.fixture
def read(tmp_path):
    def read(book, output):
        (tmp_path / "book.toml").write_text(book)
        return referee.parse(output.replace(" / ", "\n"), phrases=tmp_path / "book.toml")

    return read


@pytest.mark.parametrize(
    ("book", "output", "moves"),
    [
        (
            GO_FISH + 'fish = "Go fish, {player}!"',
            "Ann wants 7 / Go fish, Ann! / Go fish, Ben!",
            "Ann asks Ben for 7: go fish / Ann draws / Ben draws",
        ),
        (
            'unanswered = "miss"\n' + GO_FISH + 'draw = "{player} draws"',
            "Ann wants 7 / Ben wants 8 / gets 1 / Ben wants 9 / Ben draws",
            "Ann asks Ben for 7: go fish / Ben asks Ann for 8: 1 / Ben asks Ann for 9: go fish / Ben draws",
        ),
        (
            GO_FISH + 'ask-miss = "{player} to {target}:\\nany {for}? No"',
            "Ann to Ben: /   any sevens? No / Ben wants 2 / gets 1",
            "Ann asks Ben for 7: go fish / Ben asks Ann for 2: 1",
        ),
        (
            GO_FISH + 'hand = "{player}: {cards}"\nempty = "{player} is out"',
            "Ann: 7 Hearts, King Spades, 10 D / Ben: [('2', 'Clubs'), ('Hearts', 'Ace')] / Ann: [] / Ben is out",
            "Ann holds 7H KS 10D / Ben holds 2C AH / Ann now holds nothing / counts: Ben 0",
        ),
        (GO_FISH + 'draw = "{player} drew suit={suit} rank={rank}"', "Ann drew suit=Hearts rank=Jack", "Ann draws JH"),
        (
            GO_FISH + 'booked = "{player} made: {cards}"',
            "Ann made: / Ann made: 7s / Ann made: 7s / Ben made: KS KH KD KC / Ann made: [2, 7]",
            "Ann books 7 / Ben books K / Ann books 2",
        ),
        (
            GO_FISH + 'booked = "{player}: {got} books"',
            "Ann: 0 books / Ann wants 7 / gets 2 / Ann: 1 books / Ann: 1 books",
            "Ann asks Ben for 7: 2 / Ann books 7",
        ),
        (
            LITERATURE + 'claim-right = "{player} declares {holders}"',
            "Ann declares Ann: 2H, 3H, 4H; P3: 5H 6H 7H",
            HEARTS,
        ),
        (
            LITERATURE + 'claim = "{player} calls {rank}: {holders}"\nwrong = "No! It was {actual}"',
            "Ann calls low hearts: {2H: Ann, 3H: Ann, 4H: Ann, 5H: Cat, 6H: Cat, 7H: Cat} / No! It was Ben 7H",
            f"{HEARTS}; actually Ben 7H",
        ),
        (
            LITERATURE + 'wrong = "team {team} loses {rank}"\npass = "{player} -> {target}"',
            "team red loses low hearts / Ann -> P3",
            "Ann's team claims low hearts: wrong / Ann passes to Cat",
        ),
    ],
    ids=["refill", "silent miss", "two lines", "hands", "suit", "list", "count", "holders", "verdict apart", "team"],
)
def test_meanings(read, book, output, moves):
    assert " / ".join(moves_of(read(book, output))) == moves


@pytest.mark.parametrize(
    ("book", "output", "cause"),
    [
        (
            GO_FISH + 'booked = "{player}: {got}"',
            "Ann: 0 / Ann wants 7 / gets 1 / Ann wants 8 / gets 1 / Ann: 1",
            "of what",
        ),
        (GO_FISH + 'booked = "{player}: {cards}"', "Ann: 7 / Ann: 8", "leaves out Ann's book of sevens"),
        (LITERATURE + 'claim = "{player} calls {rank}"', "Ann calls low hearts / Ann calls low clubs", "claim-right"),
        (GO_FISH + 'todo-1 = "hello"', "hello", '"todo-1" has no meaning yet'),
    ],
)
def test_what_is_not_clear_is_refused(read, book, output, cause):
    with pytest.raises(referee.LogError, match=cause):
        read(book, output)


def test_a_program_that_books_pairs_in_silence_is_pointed_to_the_rule_and_nobody_is_charged(read):
    book = GO_FISH + 'hand = "{player}: {cards}"\n[rules]\nbook_size = 2\ndeal = 3'
    report = referee.audit(read(book, "Ann: 7H 8H 9H / Ann wants 7 / gets 1 / Ann: 8H 9H"))
    assert not any(report.charged.values()) and "With `show_books: automatic` this log is clean." in report.notes
    report = referee.audit(read(book, "Ann: 7H 8H 9H / Ann wants 7 / gets 1 / Ann: 8H 9H / Ann wants 2 / gets 1"))
    assert "With `show_books: automatic` this log is possible, and has 1 finding." in report.notes


def test_the_log_of_the_package_literature_is_clean_with_its_score():
    book = EXAMPLES / "literature.toml"
    report = referee.audit(referee.read(EXAMPLES / "literature-output.txt", phrases=book))
    assert (report.status, list(report.scores.values()), report.winners) == ("clean", [5, 3], ("Player 0", "Player 2"))
    assert len(book.read_text().splitlines()) <= 20


def test_a_draft_has_a_pattern_for_every_line_and_no_meaning(tmp_path):
    output, book = EXAMPLES / "pairs-output.txt", tmp_path / "book.toml"
    assert run("phrases", output, "-o", book).returncode == 0
    draft = tomllib.loads(text := book.read_text())
    assert draft["players"] == ["Jane", "Joe"] and "a guess" in text
    assert draft["phrases"]["todo-5"] == "{player} asks - do you have a {rank}?"
    assert "no meaning yet" in run("audit", output, "--phrases", book).stderr
    assert run("phrases", output, "-o", book).returncode == 2
    meanings = ["start", "ignore", "hand", "ignore", "ask", "hit-book", "miss", "draw-book", "draw"]
    for number, meaning in enumerate(meanings, 1):
        text = text.replace(f"todo-{number} ", f"{meaning}-{number} ")
    book.write_text(
        text.replace("{player} hands over {card}, and {target}", "{target} hands over {card}, and {player}")
    )
    by_hand = referee.read(output, phrases=EXAMPLES / "pairs.toml")
    assert referee.read(output, phrases=book, rules=by_hand.header.rules) == by_hand


def test_a_draft_keeps_odd_text_as_text():
    done = run("phrases", "-", "--players", 'Zoë, O"Neil', input='Zoë says "{hi}" \\ \x1b[31m to O"Neil\n')
    assert "\x1b" not in done.stdout and tomllib.loads(done.stdout)["phrases"]["todo-1"].startswith(
        '{player} says "{any}"'
    )
