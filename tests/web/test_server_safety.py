"""What the server must refuse, keep secret, and never lose. Every connection is to a server of the test's own."""

import http.client
import json
import re
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

import anyio
import psutil
import pytest
import segno
from support.helpers import log_of, text_of
from support.serving import Seats, Server, stack_the_deck, workers_of

import referee
from referee import limits
from referee.web.server.pool import ProcessPool
from referee.web.server.refusals import Unavailable

FISH = {"game": "go-fish", "players": "Ann, Ben, Cat", "deck": "ranks A K Q J", "rules": {"deal": 3}}
PLAY = "Ann asks Ben for A: no / Ann draws QH / Ben asks Cat for K: no / Ben draws {} / Cat asks Ann for J: no"
# Ann cannot tell these apart. In the second, Ben kept an ace back.
DEALS = {
    "one": f"Ann holds AS KS QS / Ben holds KH QD JS / Cat holds JH AD QC / {PLAY.format('JD')} / Cat draws AC",
    "two": f"Ann holds AS KS QS / Ben holds KH AH JD / Cat holds JC JS QD / {PLAY.format('QC')} / Cat draws KD",
}
ASK = {"event": "ask", "target": "Ben", "for": "K"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve") / "tables"
    for table, deal in {**DEALS, "three": DEALS["one"]}.items():
        stack_the_deck(folder, table, log_of(deal, **FISH))
    with Server(folder) as one:
        yield one


def routes(server, table):
    for path, methods in server.description["paths"].items():
        yield from ((method.upper(), path.replace("{table}", table)) for method in methods)


# Keys


def test_no_route_answers_without_a_key_or_with_one_that_is_changed(server):
    ann = Seats(server, "three").keys["Ann"]
    other_digit = "0" if server.key[-1] != "0" else "1"
    forged = [ann.replace(".0.", ".1."), ann.replace(".0.", ".00."), ann.replace("three", "one"), ann.split(".")[-1]]
    for method, path in routes(server, "three"):
        assert server.send(method, f"{path}?key={server.key}", key=None).status == 401
    for key in [*forged, server.key[:-1] + other_digit, server.key[:-1], "é"]:
        assert server.send("GET", "/api/me", key=key).status == 401


def test_keys_differ_by_seat_table_and_folder_and_only_their_owner_can_read_the_secret(server, tmp_path):
    keys = {key for table in ("one", "two") for key in Seats(server, table).keys.values()}
    with Server(tmp_path / "tables") as other:
        signatures = {key.split(".")[-1] for key in (*keys, other.key)}
        assert stat.S_IMODE((other.folder / ".secret").stat().st_mode) == 0o600
        assert stat.S_IMODE(other.folder.stat().st_mode) == 0o700
    assert len(signatures) == 10 and {len(signature) for signature in signatures} == {32}


def test_a_guests_key_opens_only_its_own_part_of_its_own_table(server):
    keys = Seats(server, "three").keys

    def allowed(who, table):
        for method, path in routes(server, table):
            with server.response(method, path, b"{}", keys[who]) as response:
                if response.status != 403:
                    yield f"{method} {path.rpartition('/')[2]}"

    anywhere = {"GET openapi.json", "GET me", "GET games", "GET course", "POST puzzle"}
    looking = anywhere | {"GET three", "GET view", "GET stream", "GET moves", "GET report", "GET evening"}
    assert set(allowed(None, "three")) == looking
    playing = {
        "GET primer",
        "GET lesson",
        "GET numbers",
        "POST moves",
        "POST rematch",
        "POST rules",
        "POST pace",
        "POST step",
    }
    assert set(allowed("Ben", "three")) == looking | playing
    assert set(allowed("Ben", "one")) == set(allowed(None, "one")) == anywhere


RULING = {"event": "ruling", "move": 4, "player": "Ben", "decision": "impose", "reason": "I say so"}


@pytest.mark.parametrize(
    ("who", "entry", "status"),
    [
        ("Ben", ASK | {"player": "Ann"}, 403),
        ("Ben", ASK | {"target": "Cat"}, 400),
        ("Ann", ASK | {"for": "J"}, 400),
        ("Ann", RULING, 403),
        ("Ann", "impose move 4 on Ben: I say so", 403),
        ("Ann", {"event": "correct", "move": 4, "to": []}, 403),
        ("Ann", {"event": "end", "forfeit": "Ben"}, 403),
        ("Ann", {"event": "draw"}, 403),
        ("Ann", {"event": "call-out", "against": "Ben"}, 400),
        ("host", ASK | {"player": "Ann", "got": 0}, 403),
    ],
)
def test_a_seat_makes_only_its_own_lawful_moves_and_no_ruling(server, who, entry, status):
    table, before = Seats(server, "three"), server.file_of("three").read_bytes()
    assert table.attempt(entry, who).status == status
    assert server.file_of("three").read_bytes() == before


def test_a_seat_cannot_give_up_a_game_and_nobody_can_take_back_a_dealt_move_or_read_its_log(server):
    table = Seats(server, "three")
    assert table.send("rematch", {"game": 2}, "Ann").status == 403
    assert table.send("undo", {"move": table.get()["next"]}).status == 400
    assert {table.send(route).status for route in ("log", "log?game=1", "log?game=2", "review", "puzzles")} == {403}


# Secrets


def test_nothing_that_a_seat_or_an_onlooker_gets_changes_with_the_cards_that_it_has_not_seen(server):
    def all_that_is_seen(table):
        with server.stream(table.id, table.keys["Ann"]) as views:
            yield next(views)
            yield table.get("hint", "Ann")
            yield table.attempt(ASK | {"for": "J"}, "Ann").body
            yield table.move(ASK | {"got": 0}, "Ann")
            yield next(views)
        yield table.get("lesson", "Ann")
        table.move({"event": "end"})
        yield from (table.get(route, who) for route in ("view", "moves", "report") for who in ("Ann", None, "host"))
        yield from (table.get(route, "Ann") for route in ("review", "review/outline", "puzzles"))
        yield table.send("review", who=None).body

    one, two = Seats(server, "one"), Seats(server, "two")
    for seen, seen_too in zip(all_that_is_seen(one), all_that_is_seen(two), strict=True):
        assert seen == seen_too
    assert one.get("view", "Ann")["hand"] == ["AS", "KS", "KH", "QS", "QH"]
    assert one.get("view", "Ben") != two.get("view", "Ben") and one.get("log") != two.get("log")


def test_hands_that_a_program_records_are_kept_from_onlookers(server):
    table = server.table(players=["Ann", "Ben"], deck={"ranks": ["A", "K"]})
    table.move("Ann holds AS AH KS KH")
    table.move({"event": "skip", "player": "Ben", "meta": {"holds": "AD"}})
    seen = json.dumps([table.get(route, None) for route in ("view", "moves", "report")], ensure_ascii=False)
    assert not re.findall(r"\b[AK][SHDC♠♥♦♣]", seen) and table.send("review", who=None).status == 403


# Other sites, files and logs


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "cards.test"},
        {"Host": "127.0.0.1.cards.test"},
        {"Host": "cards.test@127.0.0.1"},
        {"Host": "localhost:cards.test"},
        {"Host": ""},
        {"Origin": "http://cards.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_key(server, headers):
    assert [server.send("GET", path, headers=headers).status for path in ("/", "/api/tables")] == [403, 403]
    assert server.send("GET", "/api/tables", headers={"Origin": server.address}).status == 200


def test_every_reply_has_a_content_security_policy_and_only_a_sandbox_runs_inline_scripts(server):
    for path, key in [("/", None), ("/components/dom.js", None), ("/api/me", None), ("/api/me", ...), ("/no", ...)]:
        headers = server.send("GET", path, key=key).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("strict-origin", "no-store")
    policy = server.send("GET", "/server/pages/frame.html").headers["Content-Security-Policy"]
    assert policy.startswith("sandbox allow-scripts; default-src 'none';") and "connect-src" not in policy


def test_a_request_can_name_no_file(server):
    (deck := server.folder / "deck.toml").write_text('ranks = ["A", "K"]')
    for name in (str(deck), "deck.toml"):
        for path, body in [
            ("/api/tables", {"game": "authors", "players": ["Ann", "Ben"], "deck": name}),
            ("/api/audit", text_of("", deck=name)),
        ]:
            status, problem, _ = server.send("POST", path, body)
            assert status == 400 and "is a file" in problem["error"]
    for path in (
        "/.secret",
        "/components/../review.py",
        "/api/tables/..%2f.secret",
        f"/api/tables/{server.file_of('one').name}",
    ):
        assert server.send("GET", path).status == 404


def listening_at(server):
    return [one.laddr.ip for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]


def test_it_listens_on_loopback_alone(server):
    assert listening_at(server) == ["127.0.0.1"]


def test_with_lan_it_listens_everywhere_prints_a_code_and_logs_no_key(tmp_path):
    home = "import referee.web.server.addresses as a; a.lan_addresses = lambda: ['192.168.1.20']"
    with Server(tmp_path / "tables", "--lan", prelude=home) as server:
        table, there = server.table(dealt={}), f"http://192.168.1.20:{server.port}"
        assert listening_at(server) == ["0.0.0.0"]
        assert table.get("links")[0]["link"] == f"{there}/?key={table.keys['Ann']}"
        assert server.send("GET", "/api/me", headers={"Host": "cards.test"}).status == 403
        other_address = http.client.HTTPConnection("127.0.0.2", server.port)
        other_address.request("GET", f"/?key={table.keys['Ann']}")
        assert other_address.getresponse().status == 200
        other_address.close()
        server.send("GET", f"/nowhere?key={server.key}")
        printed = server.kill() + server.errors
    link = f"{there}/?key={server.key}"
    rows = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    drawn = [[int(sign in half) for sign in row[2:-2]] for row in rows for half in ("▀█", "▄█")]
    code = [list(row) for row in segno.make_qr(link, error="l").matrix]
    assert drawn[: len(code)] == code and "plain HTTP" in printed
    assert re.findall(r"\S*[0-9a-f]{32}", printed) == [link]


def test_a_proxy_may_leave_the_port_out_of_the_host_as_the_nginx_of_the_docs_does(tmp_path):
    with Server(tmp_path / "tables", "--url", "https://cards.test:8443") as server:
        through = {"Host": "cards.test", "Origin": "https://cards.test:8443"}
        table = server.table()
        links = server.send("GET", f"/api{table.path}/links", headers=through).body
        assert links[0]["link"].startswith("https://cards.test:8443/?key=")


def test_behind_a_proxy_it_takes_that_name_and_puts_it_in_links(tmp_path):
    with Server(tmp_path / "tables", "--url", "https://cards.test") as server:
        through = {"Host": "cards.test", "Origin": "https://cards.test"}
        assert server.send("GET", "/api/me", headers=through).status == 200
        assert server.send("GET", "/api/me", headers=through | {"Origin": "http://cards.test"}).status == 403
        assert server.table().get("links")[0]["link"].startswith("https://cards.test/?key=")
        assert listening_at(server) == ["127.0.0.1"]


# A kill


def test_after_a_kill_every_acknowledged_move_is_there_and_the_same_links_work(tmp_path):
    with Server(tmp_path / "tables") as server:
        scored, dealt = server.table(), server.table(players=["Ann", "Ben"], dealt={})
        scored.send("rematch", {"game": 2})
        hand, link, acknowledged, enough = dealt.get("view", "Ann")["hand"], server.link, [], threading.Event()

        def keep_moving():
            with suppress(OSError, http.client.HTTPException):
                while True:
                    entry = {"event": "skip", "player": "Ann", "meta": len(acknowledged)}
                    acknowledged.append(scored.send("moves", {"move": len(acknowledged) + 1, "entry": entry}).status)
                    if len(acknowledged) == 8:
                        enough.set()

        (phone := threading.Thread(target=keep_moving)).start()
        assert enough.wait(60)
        server.kill()
        phone.join()
        server.start()
        kept = [event.meta for event in referee.parse(scored.get("log")).events]
        assert set(acknowledged) == {200} and kept in [list(range(len(acknowledged) + more)) for more in (0, 1)]
        assert (server.link, scored.get("view", None)["game"], dealt.get("view", "Ann")["hand"]) == (link, 2, hand)


# Limits


def test_a_body_over_the_limit_is_refused_before_it_is_read(server):
    for path, most in [("/api/audit", limits.LOG_BYTES), ("/api/tables", limits.REQUEST_BYTES)]:
        status, problem, _ = server.send("POST", path, b"", headers={"Content-Length": str(most + 1)})
        assert status == 413 and f"{most:,} bytes" in problem["error"]
    assert server.send("POST", "/api/tables", iter([b" " * 1000] * (limits.REQUEST_BYTES // 1000 + 1))).status == 413


def test_tables_listeners_and_audits_are_limited_and_an_audit_that_hangs_holds_up_no_table(tmp_path):
    with Server(tmp_path / "tables", OPEN_TABLES=1, IDLE_SECONDS=0, LISTENERS=1, STUDIES=1) as server:
        idle, table, log = server.table(), server.table(), text_of("")
        with server.stream(table.id) as views:
            next(views)
            assert table.send("stream").status == idle.send("view").status == 503
            assert server.send("POST", "/api/tables", {"game": "pig", "players": ["A", "B", "C"]}).status == 503
            server.post("/audit", log)
            (worker,) = workers_of(server.process)
            with ThreadPoolExecutor() as callers:
                worker.suspend()
                try:
                    audits = as_completed([callers.submit(server.send, "POST", "/api/audit", log) for _ in range(2)])
                    refused = next(audits).result()
                    assert (refused.status, refused.headers["Retry-After"]) == (503, "2")
                    assert table.move("Ann asks Ben for AS: no")["next"] == next(views)["next"] == 2
                finally:
                    worker.resume()
                assert next(audits).result().status == 200
        assert any(idle.send("view").status == 200 or time.sleep(0.1) for _ in range(100))


def test_a_job_is_given_up_at_the_limit_of_its_time(monkeypatch):
    async def sleep_long():
        with pytest.raises(Unavailable, match="given up"):
            await ProcessPool(1, "jobs").run(time.sleep, 600)

    monkeypatch.setattr(limits, "STUDY_SECONDS", 0.2)
    with ThreadPoolExecutor() as thread:
        thread.submit(anyio.run, sleep_long).result()
