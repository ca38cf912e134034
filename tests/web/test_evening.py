"""An evening through the API: one party over several games, one tally, and the ledger that agrees with it."""

import shutil

import pytest
from support.helpers import ROOT, log_of
from support.serving import TWO_RANKS, Seats, Server, stack_the_deck

import referee

LIE = ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ben for AS: yes"]
SCAT = {"game": "scat", "kept": "score", "rules": {"stake_each": "2", "lives": "1"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = shutil.copytree(ROOT / "tests/released/0.2.0/tables", tmp_path_factory.mktemp("serve") / "tables")
    lie = "Ann holds AS AH KS KH / Bix holds AD AC KD KC / Ann asks Bix for AD: no"
    cheat = log_of(lie, players="Ann, Bix", deck="ranks A K")
    stack_the_deck(folder, "cheat", cheat, bots={"Bix": "random"}, cheating=0.1, pace=60)
    with Server(folder) as one:
        yield one


def rematch(table, number, who="host", **choices):
    reply = table.send("rematch", {"game": number, "choices": choices or None}, who)
    assert reply.status == 200, reply.body
    return reply.body


def enter_in(table, game, entry):
    return table.send(f"moves?game={game}", {"move": table.get(f"view?game={game}")["next"], "entry": entry})


def files_of(table):
    return sorted(table.server.folder.glob(f"*-{table.id}*"), key=lambda path: path.stem)


def tally(table):
    """The chips and the debts. On the way, the ledger of the table's files is held to them."""
    evening = table.get("evening")
    chips = {total["player"]: total["chips"] for total in evening["totals"]}
    ledger = referee.ledger(files_of(table)).to_dict()
    assert (ledger["chips"], ledger["settlement"]) == (chips, evening["settlement"])
    assert ledger["wins"] == {total["player"]: total["wins"] for total in evening["totals"]}
    return list(chips.values()), [tuple(debt.values()) for debt in evening["settlement"]]


@pytest.fixture
def evening(server):
    """Ben is fined in Authors, and Ann then wins Scat for a stake of two."""
    table = server.table(deck=TWO_RANKS)
    for entry in LIE:
        table.move(entry)
    rematch(table, 2, **SCAT)
    table.move("Ben and Cat lose 2")
    return table


def test_one_party_plays_several_games_and_has_one_tally(evening):
    assert tally(evening) == ([5, -4, -1], [("Ben", "Ann", 4), ("Cat", "Ann", 1)])
    view = rematch(evening, 3)
    games = [(game["title"], game["result"], game["to_review"]) for game in view["evening"]["games"]]
    assert games == [("Authors", "Not finished.", True), ("Scat", "Ann wins.", False), ("Scat", "Not begun.", False)]
    assert [player["total"] for player in view["players"]] == [5, -4, -1]
    first, third = (evening.server.get(f"{evening.path}?game={game}") for game in (1, 3))
    assert (first["title"], first["choices"]["deck"], first["titles"]) == ("Authors", TWO_RANKS, ["Authors", "Scat"])
    assert third["choices"] == SCAT | {"deck": None}
    assert [referee.read(file).dealer for file in files_of(evening)] == ["Cat", "Ann", "Ben"]
    assert [evening.send(f"review?game={game}").status for game in (2, 3)] == [403, 403]


def test_a_next_game_that_makes_no_sense_changes_nothing(evening):
    refusal = evening.send("rematch", {"game": 3, "choices": {"game": "literature"}})
    assert refusal.status == 400 and "even number" in refusal.body["error"]
    assert evening.get()["game"] == len(files_of(evening)) == 2


@pytest.mark.parametrize("rule", ["stake_each", "lives"])
def test_a_number_that_is_too_large_is_refused_as_it_was_typed(server, rule):
    choices = {"game": "scat", "players": ["Ann", "Ben"], "rules": {rule: "99999999"}}
    assert "99999999" in server.send("POST", "/api/rules", choices).body["error"]


def test_an_earlier_game_is_put_right_and_every_listener_hears_of_it(server, evening):
    rematch(evening, 3)
    with server.stream(evening.id, evening.keys[None]) as views:
        assert next(views)["players"][1]["total"] == -4
        waived = enter_in(evening, 1, "waive move 1 for Ben: misheard").body
        assert (waived["game"], "rematch" in waived["may"]) == (1, False)
        heard = next(views)
    assert (heard["game"], heard["players"][1]["total"]) == (3, -2)
    assert evening.send("edits?game=2", {"move": 2, "place": 0, "how": "change", "entry": "Ann and Cat lose 2"}).body
    assert tally(evening) == ([-2, 4, -2], [("Ann", "Ben", 2), ("Cat", "Ben", 2)])
    assert evening.send("moves", {"move": 1, "game": 2, "entry": "Ann loses"}).status == 409
    assert evening.send("view?game=4").status == 404


def test_settling_up_is_recorded_once_and_can_be_taken_back(evening):
    rematch(evening, 3)
    ben, cat = evening.get()["settlement"]
    for wrong in ([ben, ben], [ben | {"chips": 5}], [ben | {"to": "Dan"}]):
        assert evening.send("settle", {"payments": wrong}).status == 409
    assert [evening.send("settle", {"payments": [ben]}).status for _ in range(2)] == [200, 409]
    assert tally(evening) == ([5, -4, -1], [("Cat", "Ann", 1)]) and evening.get()["next"] == 1
    assert evening.send("settle", {"payments": [cat]}).body["evening"]["standing"].endswith("All settled up.")

    enter_in(evening, 1, "waive move 1 for Ben: misheard")
    assert tally(evening) == ([4, -2, -2], [("Ann", "Ben", 1), ("Cat", "Ben", 1)])
    assert [evening.send("unsettle", {"game": 2, "move": move}).status for move in (2, 2, 1)] == [200, 409, 409]
    assert tally(evening)[1] == [("Ben", "Ann", 2), ("Cat", "Ann", 1)]


def test_an_earlier_file_that_is_edited_renamed_or_spoilt_is_counted_as_it_now_is(evening):
    first = files_of(evening)[0]
    first.write_text("".join(first.read_text().splitlines(keepends=True)[:-1]))
    assert tally(evening)[0] == [4, -2, -2]
    assert enter_in(evening, 1, LIE[2]).status == 200
    moved = first.rename(first.with_name(f"old-{first.name}"))
    assert tally(evening)[0] == [5, -4, -1] and evening.send("view?game=1").status == 503
    moved.rename(first).write_text("spoilt\n")
    assert "not counted" in evening.get("evening")["games"][0]["caveat"]
    assert [player["total"] for player in evening.get()["players"]] == [4, -2, -2]
    first.unlink()


def test_a_dealt_game_that_is_given_up_is_played_no_more_and_its_cheat_stays_uncaught(server):
    table = Seats(server, "cheat")
    assert tally(table) == ([0, 0], []) and referee.audit(referee.read(server.file_of(table.id))).infractions
    rematch(table, 2, game="go-fish")
    assert len(table.get("view", "Ann")["hand"]) == 7
    given_up = table.get("view?game=1", "Ann")
    assert (given_up["forms"], given_up["may"], given_up["headline"]) == ([], ["review"], "This game was given up.")
    call = {"move": given_up["next"], "entry": {"event": "call-out", "against": "Bix"}}
    assert table.send("moves?game=1", call, "Ann").status == 409

    owed = enter_in(table, 1, "impose move 3 on Bix: owned up").body["settlement"]
    assert table.send("settle", {"payments": owed}).status == 200 and tally(table) == ([1, -1], [])
    assert table.send("unsettle", {"game": 2, "move": table.get()["next"] - 1}).body["settlement"] == owed


def test_a_table_that_a_release_kept_goes_on_to_another_game(server):
    table, before = Seats(server, "mybrvsnf"), server.file_of("mybrvsnf").read_bytes()
    assert table.get("evening")["standing"] == "Not finished. Lives left: Ann 3; Ben 3; Cat 2."
    rematch(table, 2, game="go-fish", kept="score", rules={"stake_each": 1})
    table.move("Ben wins")
    assert tally(table)[0] == [-1, 2, -1] and server.file_of("mybrvsnf").read_bytes() == before
    listed = server.get("/tables")[0]
    assert (listed["id"], listed["title"], listed["date"], listed["began"]) == (table.id, "Go Fish", "2026-12-30", None)
