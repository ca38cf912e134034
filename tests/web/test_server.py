"""The server's API, over real sockets. Every reply is also held to the API's own description."""

import asyncio
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import ifaddr
import pytest
from openapi_spec_validator import validate
from support.browsing import program
from support.helpers import EXAMPLES, log_of, run
from support.serving import TWO_RANKS, Server, stack_the_deck

import referee
from referee.web.server import addresses
from referee.web.server.api import Api
from referee.web.server.folder import Folder
from referee.web.server.keys import Keyring

LIE = ["Ann asks Ben for AS: no", "Ben asks Cat for KS: no", "Cat asks Ben for AS: yes"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "tables") as one:
        yield one


def answer(table, value):
    return table.send("answer", {"question": table.get()["question"]["id"], "answer": value})


def test_every_route_does_what_the_description_says(server):
    validate(server.get("/openapi.json"))
    log = (EXAMPLES / "first.txt").read_bytes()
    assert server.post("/audit", log) == referee.audit(referee.parse(log)).to_dict()
    assert server.post("/verdict", log)["summary"] == "1 proven infraction"
    assert "Ben kept" in server.post("/review", log)
    assert "Ann asks Ben" in server.post("/puzzles", log)
    assert len(server.get("/games")) == 19 and server.get("/me")["role"] == "host"
    first_step = server.get("/course")["steps"][0]["name"]
    assert server.post("/course/puzzle", {"step": first_step, "number": 1})["options"]
    pairs = {"game": "go-fish", "players": ["Ann", "Ben"], "rules": {"book_size": "2"}}
    assert server.post("/rules", pairs) != server.post("/rules", pairs | {"rules": {}})

    table = server.table(deck=TWO_RANKS)
    assert server.get("/unused-files") == []
    assert server.get("/tables")[0]["id"] == server.get(table.path)["id"] == table.id
    with server.stream(table.id, table.keys[None]) as views:
        assert next(views)["next"] == 1
        for number, entry in enumerate(LIE[:2], 2):
            assert table.move(entry)["next"] == next(views)["next"] == number
        assert table.move(LIE[2], questions=True)["question"]["holds"]
        assert answer(table, "no").body["players"][1]["chips"] == -2
    assert table.get("report") == referee.audit(referee.read(server.file_of(table.id)).cited_by_move()).to_dict()
    assert table.send("undo", {"move": 4}).body["players"][1]["chips"] == 0
    assert [move["move"] for move in table.get("moves")] == [1, 2]
    assert table.send("rematch", {"game": 2}).body["game"] == 2
    assert table.send("rules", {"game": "scat"}).body and len(table.get("evening")["games"]) == 2
    owed = table.move("Cat forfeits") and table.move("impose move 1 on Cat: sulking")["settlement"]
    assert table.send("settle", {"payments": owed}).body["settlement"] == []
    assert table.send("unsettle", {"game": 2, "move": 3}).body["settlement"] == owed[:1]
    assert table.get("log?game=1") == server.file_of(table.id).read_text()
    assert "Ann asks Ben" in table.get("review?game=1") and "Ann asks Ben" in table.get("puzzles?game=1")

    by_hand = server.table(kept="by-hand")
    for entry in LIE:
        by_hand.move(entry)
    assert by_hand.send("doubts", {"move": 4, "doubt": 0}).body["question"]["rests_on"]
    assert by_hand.get("edits?place=0")["label"] == "Move 1: Ann asks Ben for A♠, and misses."
    assert by_hand.send("edits", {"move": 4, "place": 2, "how": "strike"}).body["verdict"]["status"] == "clean"
    assert server.post("/text", log)["text"].splitlines() == log.decode().splitlines()
    assert server.post("/amend?entry=end", log).endswith("\nend\n")
    assert server.post("/mend", (EXAMPLES / "slip.txt").read_bytes())["slips"]

    dealt = server.table(players=["Ann", "Ben"], dealt={"bots": {"Ben": "random"}})
    assert dealt.get("hint", "Ann") and dealt.get("lesson", "Ann") == []
    assert "Chance" in dealt.get("hint/numbers", "Ann")[0] and dealt.get("lesson/numbers", "Ann") == []
    assert len(dealt.get("primer", "Ann")["rules"]) == 5
    bot_first = server.table(players=["Ben", "Ann"], dealt={"bots": {"Ben": "random"}, "pace": 60})
    assert bot_first.send("pace", {"seconds": 30}, "Ann").body["pace"] == {"seconds": 30, "paused": False}
    stepped = bot_first.send("step", {"move": bot_first.get()["next"]}, "Ann").body
    assert stepped["pace"]["paused"] and stepped["recap"]["happenings"][-1]["move"] == stepped["next"] - 1
    bot_first.move({"event": "end"})
    assert "Ben asks Ann" in bot_first.get("review/outline", "Ann")
    described = {(method, path) for path, methods in server.description["paths"].items() for method in methods}
    assert server.answered == described


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        (b"game: authors\nplayers: Ann, Ben\nAnn asks Bob for AS: no", 3, "Bob"),
        (b"", 1, "nothing"),
        (b"\0\1", 1, "text"),
    ],
)
def test_an_unreadable_log_is_refused_with_its_line(server, log, line, cause):
    status, problem, _ = server.send("POST", "/api/audit", log)
    assert (status, problem["line"]) == (400, line) and cause in problem["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "cannot be read"),
        (b"\xff", "cannot be read"),
        (b'{"rules": {"a": ' + b"[" * 5000, "limit"),
        ({"player": []}, "unknown field"),
        ({"game": "autors"}, "Did you mean"),
        ({"players": ["Ann", "\ud800"]}, "cannot be read"),
        ({"rules": {"lucky_draw": "any"}}, "needs a stock"),
        ({"dealt": {}, "kept": "score"}, "in full"),
        ({"dealt": {"bots": {"Ann": "clever"}}}, "no level"),
        ({"dealt": {"bots": {"Ann": "random", "ben": "random"}}}, "must be a person"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_that_makes_no_sense_is_refused_and_leaves_no_file(server, body, cause):
    before = set(server.folder.iterdir())
    body = {"game": "authors", "players": ["Ann", "Ben"]} | body if isinstance(body, dict) else body
    status, problem, _ = server.send("POST", "/api/tables", body)
    assert status == 400 and cause in problem["error"] and set(server.folder.iterdir()) == before


def test_a_clash_is_refused_or_with_questions_mended(server):
    table = server.table(kept="by-hand")
    table.move("Ann asks Ben for AS: yes")
    status, problem, _ = table.attempt("Ann asks Cat for AS: yes")
    assert (status, problem["clashes_with"]) == (422, [2]) and str(server.folder) not in problem["error"]
    question = table.move("cat as y", questions=True)["question"]
    assert (
        question["grounds"][0]
        == "Move 2 is not recorded yet: Ann asks Cat for A♠, and gets it. It clashes with move 1."
    )
    assert table.attempt("Ann skips").status == 409
    assert answer(table, "rematch").status == 400
    gap = next(tap["value"] for tap in question["blank"]["taps"] if "gap" in tap["label"])
    assert [move["event"]["event"] for move in answer(table, gap).body["moves"]] == ["ask", "gap", "ask"]


@pytest.mark.parametrize("word", ["rematch", "undo", "quit", "", "a\nb"])
def test_an_entry_is_never_taken_for_a_command(server, word):
    table = server.table()
    table.move(LIE[0])
    assert table.attempt(word, questions=True).status == 400
    assert (table.get()["game"], table.get()["next"]) == (1, 2)


def test_a_move_an_answer_an_undo_or_a_rematch_that_is_sent_many_times_counts_once(server):
    table = server.table()

    def many_times(route, body):
        with ThreadPoolExecutor(6) as phones:
            statuses = list(phones.map(lambda _: table.send(route, body).status, range(6)))
        assert sorted(statuses) == [200] + [409] * 5

    for number, entry in enumerate(LIE, 1):
        many_times("moves", {"move": number, "entry": entry, "questions": True})
    many_times("answer", {"question": table.get()["question"]["id"], "answer": "slip"})
    many_times("undo", {"move": 3})
    many_times("rematch", {"game": 2})
    assert [entry.move for entry in referee.read(server.file_of(table.id)).entries] == [1]
    assert table.send("moves", {"move": 1, "game": 1, "entry": "Ann skips"}).status == 409
    assert table.send("moves", {"move": 2, "game": 2, "entry": "Ann skips"}).status == 409


def test_a_file_that_is_edited_is_read_again_and_one_that_is_spoilt_holds_up_no_other(server):
    table, other = server.table(), server.table()
    table.move(LIE[0])
    file = server.file_of(table.id)
    file.write_text(file.read_text().replace('"AS"', '"AH"'))
    assert table.attempt(LIE[1]).status == 503
    assert [move["event"]["for"] for move in table.move(LIE[1])["moves"]] == ["AH", "KS"]
    file.write_text("spoilt\n")
    assert [table.send("undo", {"move": 3}).status, table.send("view").status] == [503, 503]
    assert other.move(LIE[0])["next"] == 2 and file.name in server.errors


def test_the_example_client_keeps_score(server):
    done = subprocess.run([program("node"), EXAMPLES / "client.mjs", server.link], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Ben kept A♠ back when Ann asked for it." in done.stdout and "Ben: -2" in done.stdout


def test_a_second_server_is_refused_the_folder_and_the_port(server, tmp_path):
    assert "another `referee serve`" in run("serve", server.folder, "--port", 0).stderr
    refused = run("serve", tmp_path, "--port", server.port)
    assert refused.returncode == 2 and "Try another --port" in refused.stderr


def test_ctrl_c_ends_the_streams_and_the_server(tmp_path):
    with Server(tmp_path / "tables") as server, server.stream(server.table().id) as views:
        next(views)
        server.process.send_signal(signal.SIGINT)
        assert list(views) == [] and server.process.wait(60) == 130 and server.errors == ""


def in_a_loop(coroutine):
    """In a thread, since a browser test may have left a loop running in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, coroutine).result()


def with_adapters(monkeypatch, adapters):
    made_up = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: made_up)


def test_the_link_for_phones_is_on_a_private_network_with_a_home_routers_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.9", "8.8.8.8", "169.254.3.3", "192.168.1.20", "10.0.0.5", ("fe80::1", 0, 0)]
    with_adapters(monkeypatch, [("eth0", ip) for ip in ips])
    assert addresses.lan_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.9"]


@pytest.mark.parametrize(
    "virtual",
    [
        *[
            "vboxnet0",
            "virbr0",
            "docker0",
            "br-3f2a9c1d7e55",
            "vmnet8",
            "lxdbr0",
            "podman0",
            "bridge100",
            "utun3",
            "wg0",
        ],
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter #2",
        "TAP-Windows Adapter V9",
    ],
)
@pytest.mark.parametrize(
    "real", ["wlp3s0", "en0", "br0", "Intel(R) Wi-Fi 6 AX201", "Microsoft Hyper-V Network Adapter"]
)
def test_a_virtual_adapter_comes_last(monkeypatch, virtual, real):
    with_adapters(monkeypatch, [(virtual, "192.168.56.2"), (real, "172.20.10.4")])
    assert addresses.lan_addresses() == ["172.20.10.4", "192.168.56.2"]


def test_a_network_whose_gateway_is_this_machine_comes_after_one_that_it_joined(monkeypatch):
    with_adapters(monkeypatch, [("docker0", "192.168.0.1"), ("lab", "192.168.100.1"), ("wlan0", "10.0.0.5")])
    assert addresses.lan_addresses() == ["10.0.0.5", "192.168.100.1", "192.168.0.1"]


@pytest.mark.parametrize(
    ("came_by", "proxy", "linked"),
    [
        ("10.0.0.5", None, "http://10.0.0.5:8052"),
        ("127.0.0.1", None, "http://192.168.1.20:8052"),
        ("127.0.0.2", None, "http://192.168.1.20:8052"),
        ("localhost", None, "http://192.168.1.20:8052"),
        ("[::1]", None, "http://192.168.1.20:8052"),
        ("10.0.0.5", "https://cards.test", "https://cards.test"),
    ],
)
def test_links_name_the_address_by_which_the_host_came(tmp_path, came_by, proxy, linked):
    stack_the_deck(tmp_path, "one", log_of(""))
    with closing(Keyring(tmp_path)) as keyring:
        api = Api(Folder(tmp_path), keyring, addresses.Addresses(proxy, ["http://192.168.1.20:8052"]))
        links = in_a_loop(api.links("one", f"http://{came_by}:8052"))
    assert [link.link for link in links] == [f"{linked}/?key={link.key}" for link in links] != []


@pytest.mark.parametrize("url", ["cards.test", "ftp://cards.test", "https://cards.test/games", "https://cards.test:x"])
def test_a_proxys_address_has_no_path(url):
    assert addresses.origin_in("HTTPS://Cards.test:443/") == "https://cards.test"
    with pytest.raises(referee.RefereeError, match="without a path"):
        addresses.origin_in(url)
