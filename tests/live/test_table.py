"""The live table and its file."""

import errno
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import referee
from referee.events import Ask, Correct, Ruling

PLAYERS = ["Ann", "Ben", "Cat"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals and resource limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def table(path):
    with referee.Table.create(path, game="authors", players=PLAYERS, dealer="Cat") as table:
        table.record("Ann asks Ben for AS: no")
        yield table


class AnyMixOfEntries(RuleBasedStateMachine):
    """Feeds a table the events of a cheating game, with undos, corrections, rulings and restarts among them."""

    @initialize(
        game=st.sampled_from(["authors", "go-fish", "thirty-one", "pig"]),
        seed=st.integers(0, 999),
        suffix=st.sampled_from([".jsonl", ".txt"]),
        hands=st.booleans(),
        public=st.booleans(),
        dealer=st.booleans(),
    )
    def start(self, game, seed, suffix, hands, public, dealer):
        rules = {"deal": 3} if game == "go-fish" else {}
        deck = {"ranks": ["A", "K", "Q", "J"]}
        log = referee.simulate(
            game, PLAYERS, seed=seed, cheating=0.2, hands=hands, moves=40, rules=rules, deck=deck
        ).log
        self.folder, self.events, self.next, self.public = tempfile.TemporaryDirectory(), log.events, 0, public
        self.path = Path(self.folder.name, "game" + suffix)
        header = {"rules": rules, "deck": deck, "dealer": log.dealer if dealer else None}
        self.table = referee.Table.create(self.path, game, PLAYERS, public=public, **header)

    def offer(self, event):
        before, chips = self.path.read_bytes(), self.table.report().chips
        try:
            foreseen = self.table.check(event)
        except referee.ClashError:
            with pytest.raises(referee.ClashError):
                self.table.record(event)
            assert self.path.read_bytes() == before
            return
        assert self.path.read_bytes() == before
        news = self.table.record(event)
        assert (news, news.chips) == (foreseen, foreseen.chips) and self.path.read_bytes().startswith(before)
        assert self.table.report().chips == {player: chips[player] + news.chips.get(player, 0) for player in PLAYERS}

    @rule(count=st.integers(1, 4))
    def record(self, count):
        for event in self.events[self.next : self.next + count]:
            self.offer(event)
        self.next += count

    @precondition(lambda self: self.table.log.entries)
    @rule()
    def undo(self):
        self.table.undo()
        self.next = max(self.next - 1, 0)

    @precondition(lambda self: self.table.log.events)
    @rule(data=st.data())
    def correct(self, data):
        move = data.draw(st.integers(1, len(self.table.log.events)))
        self.offer(Correct(move, tuple(data.draw(st.lists(st.sampled_from(self.events), max_size=2)))))

    @precondition(lambda self: self.table.log.events)
    @rule(data=st.data(), player=st.sampled_from(PLAYERS), decision=st.sampled_from(["waive", "impose"]))
    def make_a_ruling(self, data, player, decision):
        self.offer(Ruling(data.draw(st.integers(1, len(self.table.log.events))), player, decision, "seen"))

    @rule()
    def reopen(self):
        self.table.close()
        self.table = referee.Table.open(self.path, public=self.public)

    @invariant()
    def the_report_is_the_audit_of_the_file(self):
        assert self.table.report() == referee.audit(referee.read(self.path), public=self.public)
        assert self.table.report().status != "impossible"

    def teardown(self):
        if hasattr(self, "table"):
            self.table.close()
            self.folder.cleanup()


TestAnyMixOfEntries = AnyMixOfEntries.TestCase
TestAnyMixOfEntries.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=14)


def test_record_returns_what_is_newly_proven_and_the_chips_that_moved(table):
    news = table.record({"event": "ask", "player": "Ben", "target": "Ann", "for": "AS", "got": 1})
    assert [found.kind for found in news] == ["asked-held-card"] and len(news.payments) == 2
    assert (news.move, news.line, news.chips) == (2, 3, {"Ann": -2, "Ben": 1, "Cat": 1})
    assert table.record("Ben asks Cat for KS: no") == []


def test_an_impossible_event_is_refused_with_the_lines_that_it_clashes_with(table):
    table.record("Ben asks Cat for KS: yes")
    with pytest.raises(referee.ClashError, match="clashes with line 3") as caught:
        table.record("Ben asks Ann for KS: yes")
    assert caught.value.lines == (3,) and len(table.log.events) == 2


@pytest.mark.parametrize(
    "event", ["Ben asks Bob for KS: no", "Ben draws\nBen draws", {"event": "skip", "player": "Ben", "x": 1}, 7]
)
def test_an_unreadable_event_changes_nothing(table, path, event):
    before = path.read_bytes()
    with pytest.raises(referee.LogError):
        table.record(event)
    assert path.read_bytes() == before and len(table.log.events) == 1


def test_undo_goes_further_back_each_time(table):
    table.record("Ben asks Cat for KS: no")
    assert [table.undo().event.move for _ in range(2)] == [2, 1]
    with pytest.raises(referee.LogError, match="nothing to undo"):
        table.undo()


def test_a_public_table_keeps_a_recorded_hand_secret():
    table = referee.Table.create(None, "authors", ["Ann", "Ben"], dealer="Ben", deck={"ranks": ["A", "K"]}, public=True)
    table.record("Ann holds AS AH KS KH")
    assert table.record("Ann asks Ben for AS: no") == []
    with pytest.raises(referee.ClashError) as caught:
        table.record("Ben asks Ann for AD: yes")
    assert caught.value.lines == (2,) and "♠" not in str(caught.value)


def test_legal_moves_follow_what_is_known():
    table = referee.Table.create(None, "authors", ["Ann", "Ben"], dealer="Ben", deck={"ranks": ["A", "K"]})
    assert len(table.legal()) == 8
    table.record("Ann holds AS AH AD KS")
    assert [move.wanted for move in table.legal()] == ["AC", "KH", "KD", "KC"]
    table.record("Ann asks Ben for AC: yes")
    assert table.legal()[0].text == "Ann books A"


@pytest.mark.parametrize("game", ["go-fish", "literature", "thirty-one", "stop-the-bus", "schwimmen", "kemps", "pig"])
def test_every_move_of_an_honest_game_is_listed_as_legal(game):
    log = referee.simulate(game, 4, hands=True, moves=24).log
    table = referee.Table.create(None, game, log.players, dealer=log.dealer)
    for event in log.events:
        name = referee.events.name_of(event)
        dealers_choice = game == "schwimmen" and name == "swap" and event.take is None
        if name not in ("deal", "hand", "reveal", "spare") and not dealers_choice:
            wanted = getattr(event, "wanted", None)
            assert any(
                (move.event, move.player) == (name, getattr(event, "player", None)) and wanted in (None, move.wanted)
                for move in table.legal()
            ), event
        table.record(event)


def test_a_second_writer_is_refused_until_the_first_is_done(table, path):
    with pytest.raises(referee.TableError, match="another table"):
        referee.Table.open(path)
    table.close()
    with pytest.raises(FileExistsError):
        referee.Table.create(path, "authors", PLAYERS)
    with referee.Table.open(path) as again:
        assert again.log == table.log


def test_a_file_that_an_editor_has_changed_is_not_written_to(table, path):
    path.write_text(path.read_text() + "# a comment\n")
    with pytest.raises(referee.TableError, match="another program"):
        table.record("Ben skips")


def test_threads_may_share_a_table(table, path):
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda card: table.record(f"Ben asks Cat for {card}: no").move, ["KS", "QS", "JS"] * 6))
    assert sorted(moves) == list(range(2, 20)) and table.report() == referee.audit(referee.read(path))


@pytest.mark.parametrize("torn", [b'{"event": "ask", "pla', b"\0\0\0\0", '{"event": "skip", "meta": "é'.encode()[:-1]])
def test_a_torn_last_line_is_set_aside_with_a_notice(table, path, torn):
    table.close()
    path.write_bytes(path.read_bytes() + torn)
    with referee.Table.open(path) as again:
        assert "game.jsonl.torn" in again.notices[0] and again.record("Ben skips").line == 3
    assert path.with_suffix(".jsonl.torn").read_bytes() == torn + b"\n" and len(referee.read(path).events) == 2


def test_a_whole_last_line_without_its_end_is_kept(table, path):
    table.close()
    path.write_bytes(path.read_bytes().rstrip())
    with referee.Table.open(path) as again:
        again.record("Ben skips")
    assert len(referee.read(path).events) == 2


def test_a_damaged_line_in_the_middle_is_an_error_and_the_file_is_left_alone(table, path):
    table.close()
    path.write_bytes(damaged := path.read_bytes().replace(b'"ask"', b'"as') + b'{"event"')
    with pytest.raises(referee.LogError, match="line 2"):
        referee.Table.open(path)
    assert path.read_bytes() == damaged


def test_an_event_is_synced_before_it_is_acknowledged_and_dropped_if_that_fails(table, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", full)
        table.record("Ben asks Cat for KS: no")
    table.record("Ben asks Cat for QS: no")
    assert [event.wanted for event in referee.read(path).events] == ["AS", "QS"] and table.log == referee.read(path)


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, check=True
    ).stdout


@posix_only
def test_a_write_that_the_system_cuts_short_loses_nothing(path):
    acknowledged = python(
        """
import os, resource, sys, referee
table = referee.Table.create(sys.argv[1], "authors", ["Ann", "Ben"])
table.record("Ann skips")
size = os.path.getsize(sys.argv[1])
table.record("Ben skips")
line = os.path.getsize(sys.argv[1]) - size
limit = size + 8 * line + line // 2
resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
try:
    while True:
        table.record("Ben skips")
except OSError:
    print(len(table.log.events))
""",
        path,
    )
    assert len(referee.read(path).events) == int(acknowledged) > 5 and path.read_bytes().endswith(b"\n")


@posix_only
def test_a_writer_killed_at_random_moments_loses_no_acknowledged_event(tmp_path):
    lost = python((Path(__file__).parents[1] / "support/kill_a_writer.py").read_text(), tmp_path)
    assert json.loads(lost) == {"kills": 30, "lost": 0, "some were acknowledged": True}


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("game", "rules"),
    [("authors", {}), ("authors-parlett", {}), ("authors-parlett", {"give": "one"}), ("literature", {})],
)
def test_a_table_that_knows_the_hands_answers_its_own_legal_asks(game, rules, public):
    dealt, random = referee.simulate(game, 4, seed=3, hands=True, moves=0, rules=rules).log, Random(0)
    table = referee.Table.create(None, game, dealt.players, dealer=dealt.dealer, rules=rules)
    twin = referee.Table.create(None, game, dealt.players, dealer=dealt.dealer, rules=rules, public=public)
    for event in dealt.events:
        table.record(event), twin.record(event)
    for number in range(15):
        moves = [move for move in table.legal() if move.event != "claim"]
        move = random.choice(moves) if number else table.legal()[0]
        assert table.record(move).event == twin.record(move).event
    assert table.report().status == "clean"
    assert {bool(event.got) for event in table.log.events if isinstance(event, Ask)} == {False, True}


def test_an_ask_is_answered_just_where_the_log_fixes_the_answer(table):
    table.record("Ben asks Cat for KS: yes")
    table.record("Ben asks Cat for KH: no")
    asks = {move.text: move for move in table.legal()}
    with pytest.raises(referee.LogError, match="does not show whether Ann holds Q♠"):
        table.record(asks["Cat asks Ann for QS"])
    assert table.check(asks["Cat asks Ann for KS"]).event.handed == ()
    assert table.record(asks["Cat asks Ben for KS"]).event.handed == ("KS",)


def test_a_claim_is_not_filled_in():
    table = referee.Table.create(None, "literature", [*PLAYERS, "Dan"])
    with pytest.raises(referee.LogError, match="needs its holders or its outcome"):
        table.record(table.legal()[-1])
