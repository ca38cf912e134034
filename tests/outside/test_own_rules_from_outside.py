"""Validators, as a program uses them that has only the installed package."""

import json
import multiprocessing
import subprocess
import sys
import urllib.request
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import referee
from referee.events import Knock
from referee.validators import Asking, Validator

EXAMPLES = Path(__file__).parents[2] / "examples"
RULES_FILE = EXAMPLES / "house_rules.py"
COMMAND = [sys.executable, "-m", "referee"]
PLAYERS = ["Ann", "Ben", "Cat"]
AGAIN = Validator(
    "again",
    Asking,
    lambda hands, ask: any((one.player, one.target) == (ask.player, ask.target) for one in ask.earlier[-1:]),
    penalty=3,
    says="{player} asked {target} again, for {wanted}",
)
FINED = {"Ann": -6, "Ben": 3, "Cat": 3}


@pytest.fixture
def game(tmp_path):
    with referee.Table.create(path := tmp_path / "game.txt", "authors", PLAYERS, validators=[AGAIN]) as table:
        table.record("Ann asks Ben for AS: yes")
        assert "Ben" not in {move.target for move in table.legal()}
        news = table.record("Ann asks Ben for KS: no")
        assert (news[0].accusation, news.chips) == ("Ann asked Ben again, for K♠.", FINED)
    return path


def test_a_log_is_judged_by_its_rules_or_says_that_it_is_not(game):
    with referee.Table.open(game, validators=[AGAIN]) as table:
        assert table.report().chips == FINED
    with referee.Table.open(game) as table:
        assert '"again"' in table.notices[0]
    log = referee.read(game)
    assert referee.audit(log, validators=[AGAIN]).chips == FINED
    assert any('"again"' in note for note in referee.audit(log).notes)
    assert '"again"' in str(referee.knowledge(log))
    assert "Ann asked Ben again" in referee.review(referee.Log(log.header, log.events), validators=[AGAIN])


def test_a_lambda_reaches_worker_processes(game):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as workers:
        assert [one.report.chips for one in referee.audit_many([game], workers, validators=[AGAIN])] == [FINED]
        assert referee.ledger([game, game], workers, validators=[AGAIN]).chips["Ann"] == -12
        assert referee.season([game], workers, validators=[AGAIN], coach=False).ledger.chips == FINED


def test_a_dealt_game_keeps_them():
    early = Validator("early-knock", Knock, lambda table, knock: knock.round == 1)
    scat = referee.deal("scat", PLAYERS, seed=1, validators=[early])
    assert "knock" not in {move.event for move in scat.view("Ann").moves}
    authors = referee.deal("authors", PLAYERS, seed=1, validators=[AGAIN])
    for _ in range(30):
        authors.play(referee.bot()(authors.view(authors.turn)))
    assert authors.report().status == "clean"


def test_a_command_takes_a_file_of_them():
    arguments = ["audit", EXAMPLES / "dispute.txt", "--json", "--jobs", "2", "--validators", RULES_FILE]
    done = subprocess.run([*COMMAND, *arguments], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["infractions"][0]["kind"]) == (1, "lone-ace")


def test_so_does_the_server(tmp_path):
    arguments = ["serve", tmp_path / "tables", "--port", "0", "--validators", RULES_FILE]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE) as server:
        try:
            address, key = server.stdout.readline().decode().strip().split("/?key=")
            log, headers = (EXAMPLES / "dispute.txt").read_bytes(), {"Authorization": f"Bearer {key}"}
            request = urllib.request.Request(f"{address}/api/audit", log, headers)
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
                assert json.load(reply)["infractions"][0]["kind"] == "lone-ace"
        finally:
            server.kill()


def test_the_server_in_the_manual_passes_its_own_tests():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", EXAMPLES / "test_card_server.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "20 passed" in done.stdout, done.stdout
