"""The ledger of a folder that `referee serve` keeps: copies of its files, and debts that are paid."""

import pytest
from msgspec.structs import replace
from support.helpers import run

import referee

STEM = "2026-03-06-go-fish-kqzrwmta"


def write_game(path, lines, game=1, table="kqzrwmta"):
    header = "game: go-fish\nplayers: Ann, Ben, Cat\nkept: score\ndate: 2026-03-06\nstake_each: 2\n"
    log = referee.parse(header + lines.replace(" / ", "\n"))
    meta = {"served": {"table": table}, "evening": {"game": game}} if table else None
    path.parent.mkdir(exist_ok=True)
    path.write_text(referee.dumps(referee.Log(replace(log.header, meta=meta), log.events)))


@pytest.fixture
def folder(tmp_path):
    write_game(tmp_path / f"{STEM}.jsonl", "Ann wins")
    write_game(tmp_path / f"{STEM}-2.jsonl", "Ann wins / Ben settles 4 with Ann", game=2)
    return tmp_path


@pytest.mark.parametrize(("game", "suffix"), [(1, ""), (2, "-2")])
@pytest.mark.parametrize(
    "name",
    [
        f"{STEM}{{}} (copy).jsonl",
        f"Copy of {STEM}{{}}.jsonl",
        f"{STEM}{{}}.jsonl.bak",
        f"{STEM}-3.jsonl",
        "2026-03-05-go-fish-kqzrwmta{}.jsonl",
        f"backup/{STEM}{{}}.jsonl",
        "0.jsonl",
    ],
)
def test_a_copy_by_any_name_is_left_out_and_named_even_if_it_is_longer(folder, name, game, suffix):
    copy = folder / name.format(suffix)
    write_game(copy, "Cat books A / Cat books K / Cat wins", game)
    ledger = referee.ledger([folder])
    assert (ledger.chips, len(ledger.games)) == ({"Ann": 8, "Ben": -4, "Cat": -4}, 2)
    (note,) = ledger.notes
    assert note.startswith(f"{copy} is left out, as a copy of {folder / STEM}{suffix}.jsonl. The copy has more moves")


def test_without_the_tables_own_file_the_longest_copy_counts(tmp_path):
    write_game(tmp_path / "early.jsonl", "Ann books A")
    write_game(tmp_path / "late.jsonl", "Ann books A / Ann wins")
    assert [game.winners for game in referee.ledger([tmp_path]).games] == [["Ann"]]
    assert referee.season([tmp_path], coach=False).ledger.chips == {"Ann": 4, "Ben": -2, "Cat": -2}


def test_games_that_only_went_alike_all_count(folder):
    write_game(folder / "another table.jsonl", "Ann wins", table="abcdefgh")
    for name in ("friday.jsonl", "saturday.jsonl"):
        write_game(folder / name, "Ann wins", table=None)
    assert referee.ledger([folder]).wins == {"Ann": 5}


def test_the_command_takes_what_is_paid_off_who_pays_whom(folder):
    shown = run("ledger", folder).stdout
    assert "Settled already: Ben paid Ann 4.\nTo settle up: Cat pays Ann 4." in shown
    assert "Ben 2 0 -4 0 none" in " ".join(shown.split())
