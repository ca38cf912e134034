"""The routes that put a record right: edits, doubts and mends."""

import re
import shutil

import pytest
from support.helpers import EXAMPLES, ROOT, text_of
from support.serving import TWO_RANKS, Seats, Server

import referee

KEPT_BACK = ["Ann asks Ben for AS: yes", "Ann asks Ben for KS: no", "Ben asks Ann for AS: no"]
FIRST, SECOND = "Ann asks Ben for A♠, and gets it.", "Ann asks Ben for K♠, and misses."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/released/0.2.0/tables", tmp_path_factory.mktemp("serve") / "tables")
    with next(folder.glob("*-iqqiqped.jsonl")).open("a") as stored:
        stored.write('{"event": "ask", "player": "Cat", "target": "Ben", "for": "KS", "got": []}\n')
    with Server(folder) as one:
        yield one


def table_with(server, entries, **choices):
    table = server.table(kept="by-hand", **choices)
    for entry in entries:
        table.move(entry)
    return table


def edit(table, who="host", **body):
    return table.send("edits", {"move": table.get()["next"], **body}, who)


def listed(table):
    return [(move["move"], move["text"]) for move in table.get("moves")]


@pytest.mark.parametrize(
    ("how", "entry", "moves"),
    [
        ("change", "Ann asks Cat for AH: yes", [(1, "Ann asks Cat for A♥, and gets it.")]),
        ("strike", None, []),
        ("insert", "Ann asks Cat for AH: yes", [(1, "Ann asks Cat for A♥, and gets it."), (1, FIRST)]),
        ("gap", None, [(1, "Some of the play is missing."), (1, FIRST)]),
    ],
)
def test_an_edit_is_a_move_that_undo_names_and_takes_back(server, how, entry, moves):
    table = table_with(server, KEPT_BACK[:2])
    to_undo = edit(table, place=0, how=how, entry=entry).body["to_undo"]
    assert listed(table) == [*moves, (2, SECOND)] and to_undo["move"] == 3 and to_undo["text"].startswith("Move 1 is ")
    table.send("undo", {"move": 4})
    assert listed(table) == [(1, FIRST), (2, SECOND)]


def test_an_edit_keeps_the_other_entries_of_its_move(server):
    table = table_with(server, KEPT_BACK[:2])
    edit(table, place=1, how="insert", entry="Ann asks Cat for AH: yes")
    edit(table, place=2, how="change", entry="Ann asks Ben for QS: no")
    assert listed(table)[1:] == [(2, "Ann asks Cat for A♥, and gets it."), (2, "Ann asks Ben for Q♠, and misses.")]


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("edits", {"move": 4, "place": 3, "how": "strike"}, 400),
        ("edits", {"move": 4, "place": -1, "how": "strike"}, 400),
        ("edits", {"move": 4, "place": 0, "how": "change"}, 400),
        ("edits", {"move": 4, "place": 0, "how": "change", "entry": "Ann asks Bob for AS: no"}, 400),
        ("edits", {"move": 3, "place": 0, "how": "strike"}, 409),
        ("edits", None, 400),
        ("edits?place=3", None, 400),
        ("edits?place=-1", None, 400),
        ("doubts", {"move": 4, "doubt": 1}, 409),
        ("doubts", {"move": 3, "doubt": 0}, 409),
    ],
)
def test_a_request_that_does_not_fit_the_table_changes_nothing(server, route, body, status):
    table = table_with(server, KEPT_BACK)
    before = table.get()
    assert table.send(route, body).status == status and table.get() == before


def test_a_doubt_is_asked_about_again_and_only_the_host_sees_the_question(server):
    table = table_with(server, KEPT_BACK)
    question = table.send("doubts", {"move": 4, "doubt": 0}).body["question"]
    assert question["rests_on"] == [f"Move 1: {FIRST}", "Move 3: Ben asks Ann for A♠, and misses."]
    assert not question["holds"] and table.get(who=None)["question"] is None
    view = table.send("answer", {"question": question["id"], "answer": "happened"}).body
    assert [player["chips"] for player in view["players"]] == [-2, 1, 1]


def test_no_edit_shows_or_loses_a_private_card(server):
    table = table_with(
        server, ["Ann holds AH KH", "Ann asks Ben for AS: yes"], deck=TWO_RANKS, players=["Ann", "Ben", "Cat", "Dan"]
    )
    assert table.get("edits?place=0")["label"] == "Move 1: Ann is dealt a hand."
    edit(table, place=0, how="insert", entry="Dan holds KS KD")
    seen = str([table.get(route, who) for route in ("view", "moves", "report") for who in ("host", None)])
    assert not re.search("[AK]♥|K♦", seen) and not re.search("AH|KH|KD", str(table.get(who=None)))
    assert [entry.event.cards for entry in referee.read(server.file_of(table.id)).entries[:2]] == [
        ("KS", "KD"),
        ("AH", "KH"),
    ]


def test_nobody_edits_a_dealt_game_and_only_the_host_any_other(server):
    dealt, scored = server.table(players=["Ann", "Ben"], dealt={}), table_with(server, KEPT_BACK)
    for table, who, status in [(dealt, "host", 400), (dealt, "Ann", 403), (scored, None, 403)]:
        assert table.send("edits?place=0", who=who).status == status
        assert edit(table, who, place=0, how="strike").status == status
    assert scored.send("doubts", {"move": 4, "doubt": 0}, None).status == 403


def test_a_table_of_the_last_release_opens_whole_and_confirm_all_restores_its_fine(server):
    table = Seats(server, "iqqiqped")
    view = table.get()
    assert (len(view["moves"]), view["verdict"]["summary"]) == (4, "1 doubt")
    assert [player["chips"] for player in table.move("confirm all")["players"]] == [1, -2, 1]
    assert Seats(server, "mybrvsnf").get()["moves"][0]["text"] == "Cat loses."
    assert len(Seats(server, "wqmmopqw").get(who="Ann")["hand"]) == 7


def test_the_review_of_a_table_has_its_numbers(server):
    page = table_with(server, KEPT_BACK, deck=TWO_RANKS).get("review")
    assert "Move 3: Ann kept" in page and "Line 4" not in page


def test_a_log_is_mended_and_a_possible_one_has_no_slips(server):
    mended = server.post("/mend?kept=complete", (EXAMPLES / "slip.txt").read_bytes())
    log = referee.parse(mended["log"])
    assert mended["log"].rstrip().endswith(mended["slips"][0]["correct"])
    assert (log.header.kept, referee.audit(log).status) == ("by-hand", "clean")
    assert server.post("/mend", text_of(KEPT_BACK[0]).encode())["slips"] == []
    assert server.send("POST", "/api/mend", b"game: chess").status == 400


@pytest.mark.parametrize(("query", "status"), [("", "doubtful"), ("?kept=complete", "infractions")])
def test_kept_is_for_a_log_that_does_not_say(server, query, status):
    assert server.post(f"/audit{query}", text_of(" / ".join(KEPT_BACK)).encode())["status"] == status
