"""The ledger and the season over many games: their order, `--since`, and who is who."""

import csv
import json
from datetime import date

import pytest
from support.helpers import log_of, text_of
from typer.testing import CliRunner

import referee
from referee.cli.app import app
from referee.verdict.dates import day_of
from referee.verdict.roster import Roster

COMMANDS = [["ledger"], ["season", "--no-coach"]]


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def save(folder, name, players="Ann, Ben", **header):
    """A game that its first player wins."""
    winner = players.split(", ")[0]
    (folder / f"{name}.txt").write_text(text_of(f"{winner} wins", players=players, kept="score", id=name, **header))


def ids_in(result):
    return [game["name"].rpartition("(")[2].rstrip(")") for game in json.loads(result.stdout)["games"]]


@pytest.fixture
def club(tmp_path):
    save(tmp_path, "a", date="2026-03-02")
    save(tmp_path, "b")
    save(tmp_path, "c", date="1 March 2026")
    save(tmp_path, "d", date="2026-02-27")
    save(tmp_path, "e", date="03/04/2026")
    return tmp_path


@pytest.mark.parametrize("words", COMMANDS)
def test_games_go_by_date_and_those_without_one_come_last(club, words):
    result = command(*words, club, "--json")
    assert ids_in(result) == ["d", "c", "a", "b", "e"]
    said = " ".join(result.stderr.split())
    assert "could be 2026-03-04 or 2026-04-03" in said and "for want of a date: 1 game" in said


@pytest.mark.parametrize("words", COMMANDS)
def test_since_counts_from_its_day_and_says_what_is_left_out(club, words):
    result = command(*words, club, "--json", "--since", "2026-03-01")
    assert ids_in(result) == ["c", "a"]
    said = " ".join(result.stderr.split())
    assert "(b) is left out" in said and "(e) is left out" in said and "before 2026-03-01: 1 game" in said


def test_files_that_differ_only_in_a_number_go_by_it(tmp_path):
    for name in ("game1", "game10", "game2", "night-2", "night"):
        save(tmp_path, name)
    in_order = ["game1", "game2", "game10", "night", "night-2"]
    assert ids_in(command("ledger", tmp_path, "--json")) == in_order
    assert ids_in(command("ledger", *sorted(tmp_path.iterdir()), "--json")) == in_order
    assert ids_in(command("ledger", tmp_path / "night.txt", tmp_path / "game1.txt", "--json")) == ["night", "game1"]


@pytest.mark.parametrize(
    "text",
    ["2026-03-31", "2026-03-31T20:15+01:00", "2026/3/31", "31.03.2026 20:15", "3/31/2026", "Tue, March 31st, 2026"],
)
def test_a_date_is_read_if_it_can_be_only_one_day(text):
    assert day_of(text) == date(2026, 3, 31)


@pytest.mark.parametrize("text", ["03/04/2026", "31/3/26", "31 March", "last week", "2026-02-30", ""])
def test_no_other_date_is_guessed(text):
    with pytest.raises(referee.LogError, match="Write it"):
        day_of(text)


@pytest.mark.parametrize("words", COMMANDS)
def test_a_player_is_joined_by_a_nickname_that_a_later_log_gives(tmp_path, words):
    save(tmp_path, "a", "Tom, Ben")
    save(tmp_path, "b", "Thomas, Ben", nicknames="Tom = Thomas")
    result = command(*words, tmp_path, "--json")
    assert json.loads(result.stdout)["wins"] == {"Thomas": 2, "Ben": 0}
    assert "Tom is counted as Thomas" in result.stderr


def test_the_seasons_screen_joins_them_too(tmp_path):
    save(tmp_path, "a", "Tom, Ben")
    save(tmp_path, "b", "Thomas, Ben", nicknames="Tom = Thomas")
    screen = json.loads(command("season", tmp_path, "--json", "--no-coach").stdout)["screen"]
    assert set(screen["players"]) == {"Thomas", "Ben"}


def roster_of(*tables):
    roster = Roster()
    for players, nicknames in tables:
        roster.add(log_of("", players=players, nicknames=nicknames).header)
    return roster, roster.join_nicknames()


@pytest.mark.parametrize(
    ("other_table", "note"),
    [
        (("Tomas, Ben", "Tom = Tomas"), "a nickname of Thomas and Tomas"),
        (("Tom, Thomas", ""), "sat at one table"),
    ],
)
def test_a_nickname_in_doubt_joins_nobody(other_table, note):
    roster, notes = roster_of(("Tom, Ben", ""), ("Thomas, Ben", "Tom = Thomas"), other_table)
    assert roster.known_as("Tom") == "Tom" and note in notes[0]


def test_me_joins_nobody_and_nicknames_may_point_both_ways():
    roster, _ = roster_of(("Me, Tom", "Thomas = Tom"), ("Thomas, Ben", "Tom = Thomas, me = Ben"))
    assert roster.known_as("Me") == "Me"
    assert roster.known_as("Tom") == roster.known_as("Thomas")


def test_no_control_character_reaches_the_csv(tmp_path):
    header = {"game": "authors", "players": ["Ann", "Ben"], "id": "x\x1b[2J\r\n=1", "date": "\t=2\x07\x00"}
    (tmp_path / "game.jsonl").write_text(json.dumps(header))
    command("ledger", tmp_path / "game.jsonl", "--csv", tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_bytes().decode("utf-8-sig")
    assert text.replace("\n", "").isprintable()
    assert [row["date"] for row in csv.DictReader(text.splitlines())] == [r"\t=2\x07\x00"] * 2
