"""A table opens from its own files only, and every other file of the folder is named."""

import os
import shutil

import pytest
from support.helpers import ROOT, text_of
from support.serving import Server

import referee
from referee.web.server.folder import Folder
from referee.web.server.refusals import Unavailable

STEM = "2026-03-06-authors-kqzrwmta"
FIRST, SECOND = f"{STEM}.jsonl", f"{STEM}-2.jsonl"
TABLE = "/tables/kqzrwmta"
MOVES = ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ann for QS: no"]


def write_game(path, moves, game=1, table="kqzrwmta"):
    meta = {"served": {"table": table, "dealt": None}}
    if game > 1:
        meta["evening"] = {"game": game, "carried": {"Ann": 0, "Ben": 0, "Cat": 0}}
    with referee.Table.create(None, "authors", ["Ann", "Ben", "Cat"], date="2026-03-06", meta=meta) as kept:
        for move in MOVES[:moves]:
            kept.record(move)
        path.write_text(referee.dumps(kept.log))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tables").mkdir()
    write_game(tmp_path / "tables" / FIRST, 2)
    return tmp_path / "tables"


def unused(folder):
    return {file.name: file.reason for file in Folder(folder).unused_files()}


def game_in_hand(folder):
    return Folder(folder).file_in_hand("kqzrwmta").name


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def test_an_older_copy_is_named_and_the_next_move_goes_into_the_tables_own_file(folder):
    copy = folder / f"{STEM} (copy).jsonl"
    write_game(copy, 1)
    before = copy.read_bytes()
    with Server(folder) as server:
        assert server.get(f"{TABLE}/view")["next"] == 3
        server.post(f"{TABLE}/moves", {"move": 3, "entry": MOVES[2]})
        (named,) = server.get("/unused-files")
    assert len(referee.read(folder / FIRST).events) == 3 and copy.read_bytes() == before
    assert (named["name"], named["closes"]) == (copy.name, None) and FIRST in named["reason"]
    assert server.errors.count(copy.name) == 1


@pytest.mark.parametrize(
    "name",
    [
        f"{STEM} 2.jsonl",
        f"{STEM}-1.jsonl",
        f"{STEM}-2.jsonl",
        f"{STEM}-copy.jsonl",
        f"{STEM}.sync-conflict-20260306-201500-ABCDEFG.jsonl",
        f"{STEM}.jsonl.bak",
        f"Copy of {STEM}.jsonl",
        "2026-03-05-authors-kqzrwmta.jsonl",
        "2026-03-06-authors-old-kqzrwmta.jsonl",
        "2026-03-06-authors-abcdefgh.jsonl",
        "friday.jsonl",
    ],
)
def test_a_copy_by_any_name(folder, name):
    write_game(folder / name, 1)
    assert game_in_hand(folder) == FIRST
    assert list(unused(folder)) == [name] and FIRST in unused(folder)[name]
    assert [(table.id, table.games) for table in Folder(folder).tables()] == [("kqzrwmta", 1)]


def test_a_copy_that_may_have_later_moves_says_so(folder):
    write_game(folder / "older.jsonl", 1)
    write_game(folder / "newer.jsonl", 3)
    assert game_in_hand(folder) == FIRST
    assert [name for name, reason in unused(folder).items() if "longer" in reason] == ["newer.jsonl"]


def test_a_copy_never_stands_in_for_a_file_that_is_damaged_or_gone(folder):
    write_game(folder / f"{STEM} (copy).jsonl", 1)
    edit(folder / FIRST, b'"players"', b"players")
    for _ in ("damaged", "gone"):
        with pytest.raises(Unavailable):
            game_in_hand(folder)
        (folder / FIRST).unlink(missing_ok=True)
    assert f"rename it to {FIRST}" in unused(folder)[f"{STEM} (copy).jsonl"]


@pytest.mark.parametrize(
    "top", [b"# Friday\n", b"# Ann asks Ben too much\n", b"// Friday\r\n", b"\n", b"Friday\n", b"\xef\xbb\xbf"]
)
def test_a_comment_above_the_header_changes_nothing(folder, top):
    edit(folder / FIRST, b"{", top + b"{")
    assert game_in_hand(folder) == FIRST and unused(folder) == {}
    with referee.Table.open(folder / FIRST) as table:
        assert len(table.log.events) == 2


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b'"players"', b"players", "line 1"),
        (b'"authors"', b'"authros"', "authros"),
        (b'"served"', b'"servde"', "names no table"),
        (b"kqzrwmta", b"kqzrwmtb", "kqzrwmtb"),
        (b'"evening"', b'"evenign"', "game 1"),
        (b'"game": 2', b'"game": 3', "game 3"),
        (b'"AS"', b'"ZZ"', "line 2"),
        (b"\n", b"\n# Zo\xeb\n", "UTF-8"),
        (b"{", b"\0\0\0\0\0\0\0\0\0{", "damaged"),
        (b"{", b"", "header, the first line of JSON, is missing or damaged"),
        (b"{", b"# {", "header, the first line of JSON, is missing or damaged"),
    ],
)
def test_a_damaged_rematch_is_named_and_never_rolls_its_table_back(folder, old, new, reason):
    write_game(folder / SECOND, 2, game=2)
    edit(folder / SECOND, old, new)
    assert list(unused(folder)) == [SECOND] and reason in unused(folder)[SECOND]
    assert [table.id for table in Folder(folder).tables()] == ["kqzrwmta"]
    with pytest.raises(Unavailable):
        game_in_hand(folder)


def test_a_renamed_rematch_never_rolls_its_table_back(folder):
    write_game(folder / "final.jsonl", 2, game=2)
    assert f"rename it to {SECOND}" in unused(folder)["final.jsonl"]
    with pytest.raises(Unavailable):
        game_in_hand(folder)


@pytest.mark.parametrize(
    "lose",
    [
        os.unlink,
        lambda path: path.write_text(""),
        lambda path: shutil.copy(path.with_name(FIRST), path),
        lambda path: path.parent.rename(path.parent.with_name("moved")),
    ],
    ids=["deleted", "emptied", "overwritten", "with its folder"],
)
def test_a_rematch_that_is_lost_while_serving_never_rolls_its_table_back(folder, lose):
    write_game(folder / SECOND, 2, game=2)
    served = Folder(folder)
    lose(folder / SECOND)
    assert (SECOND, "kqzrwmta") in [(file.name, file.closes) for file in served.unused_files()]
    with pytest.raises(Unavailable):
        served.file_in_hand("kqzrwmta")


def test_what_a_crash_leaves_closes_no_table(folder):
    (folder / SECOND).touch()
    (folder / FIRST).write_bytes((folder / FIRST).read_bytes() + b'{"event": "ask", "player": "Zo\xc3')
    assert game_in_hand(folder) == FIRST and unused(folder) == {SECOND: "it is empty."}


def test_a_damaged_earlier_game_closes_no_table(folder):
    write_game(folder / SECOND, 1, game=2)
    edit(folder / FIRST, b'"players"', b"players")
    assert game_in_hand(folder) == SECOND and list(unused(folder)) == [FIRST]


@pytest.mark.skipif(os.name != "posix", reason="needs pipes and links")
def test_whatever_else_could_pass_for_a_log_is_named(folder):
    (folder / "club.txt").write_text(text_of(""))
    referee.write(referee.parse(text_of("")), folder / "club.jsonl")
    (folder / "link.jsonl").symlink_to("nowhere")
    (folder / "bell\a.jsonl").write_bytes(bytes(range(256)))
    os.mkfifo(folder / "pipe.jsonl")
    for name in (".DS_Store", f"._{FIRST}", f"{FIRST}.torn", "review.html"):
        (folder / name).write_text("?")
    (folder / "old").mkdir()
    assert list(unused(folder)) == ["bell\\x07.jsonl", "club.jsonl", "club.txt", "link.jsonl", "pipe.jsonl"]


def test_a_table_whose_file_is_mended_opens_without_a_restart(folder):
    edit(folder / FIRST, b'"players"', b"players")
    with Server(folder) as server:
        assert FIRST in server.errors
        assert [file["closes"] for file in server.get("/unused-files")] == ["kqzrwmta"]
        assert [server.send("GET", f"/api{TABLE}{route}").status for route in ("", "/view")] == [503, 503]
        edit(folder / FIRST, b"players", b'"players"')
        assert server.get(f"{TABLE}/view")["next"] == 3 and server.get("/unused-files") == []


def test_a_file_that_another_program_holds_is_named_without_its_path(folder):
    with Server(folder) as server:
        with referee.Table.open(folder / FIRST):
            assert server.send("GET", f"/api{TABLE}/view").status == 503
            (named,) = server.get("/unused-files")
        assert "open at another table" in named["reason"] and str(folder) not in named["reason"]
        assert server.get(f"{TABLE}/view")["next"] == 3 and server.get("/unused-files") == []


def test_a_folder_that_a_release_kept_opens_whole(tmp_path):
    folder = shutil.copytree(ROOT / "tests/released/0.2.0/tables", tmp_path / "tables")
    with Server(folder) as server:
        opened = {table["id"]: server.get(f"/tables/{table['id']}/view")["next"] for table in server.get("/tables")}
        assert opened == {"iqqiqped": 4, "wqmmopqw": 3, "mybrvsnf": 2} and server.get("/unused-files") == []
