"""Results as a program or a notebook gets them, through the public names alone."""

import json
import os
import pickle
import re
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from functools import partial
from html import unescape
from pathlib import Path

import numpy
import pandas
import pytest

import referee
from referee.events import Ask, Correct, Deal, Ruling

EXAMPLES = Path(__file__).parents[2] / "examples"
FIRST, FULL, LESSON, SLIP = (str(EXAMPLES / f"{name}.txt") for name in ("first", "full-game", "lesson", "slip"))
HEADER = referee.Header("authors", ["Ann", "Ben", "Cat"], dealer="Cat")
MISS = Ask("Ann", "Ben", "AS", got=False)


def command(*arguments, typed=""):
    """What the command writes down a pipe."""
    environment = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "FORCE_COLOR")}
    program = [sys.executable, "-m", "referee", *map(str, arguments)]
    return subprocess.run(program, input=typed, capture_output=True, text=True, env=environment).stdout


# What they print


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (["convert", FULL, "--to", "text"], lambda: referee.read(FULL)),
        (["audit", FULL], lambda: referee.audit(referee.read(FULL))),
        (["audit", SLIP], lambda: pickle.loads(pickle.dumps(referee.audit(referee.read(SLIP))))),
        (["odds", FIRST], lambda: referee.knowledge(referee.read(FIRST))),
        (["ledger", FIRST, FULL], lambda: referee.ledger([FIRST, FULL])),
        (["season", "--no-coach", FIRST, FULL], lambda: referee.season([FIRST, FULL], coach=False)),
    ],
    ids=["log", "report", "impossible", "odds", "ledger", "season"],
)
def test_it_prints_as_its_command_does(arguments, result):
    assert f"{result()}\n" == command(*arguments)


def test_a_lesson_prints_as_teach_does():
    lessons = referee.lessons(referee.read(FIRST))
    assert all(lesson.player in str(lesson) for lesson in lessons)
    assert "".join(f"{lesson}\n" for lesson in lessons) in command("teach", FIRST, "--all")


def test_a_table_prints_the_score_that_its_prompt_does(tmp_path):
    with referee.Table.create(tmp_path / "game.txt", "authors", HEADER.players, dealer="Cat", cite_moves=True) as table:
        table.record(MISS, Ask("Ben", "Ann", "AS", got=True))
    printed = command("table", tmp_path / "game.txt", typed="report\n")
    assert "Ann pays Ben 1" in str(table) and printed.endswith(f"\n{table}\n")
    assert "Move 1: Ann" in str(table.report()) and str(table.report()) in printed


def test_a_seats_view_prints_the_hand_and_the_cue_as_practice_does():
    view = referee.deal("schwimmen", 3, seed=1, dealer="Ann").view("Ann")
    assert str(view) == "Your hand: K♠  Q♠  10♠ (30 in spades)\nThe spare is face down."


# What a notebook shows


def results(players=("Ann", "Ben", "Cat"), **header):
    """One of each, from a game in which the first player cheats."""
    first, second, _ = players
    table = referee.Table.create(None, "authors", players, **header)
    table.record(Ask(first, second, "AH", got=False), Ask(second, first, "AH", got=True))
    table.record(Ruling(1, first, "impose", header.get("title") or "seen"))
    log, dealt = table.log, referee.deal("authors", players, seed=1)
    dealt.play(Ask(first, second, next(move.wanted for move in dealt.view(first).moves), got=0))
    return {
        "Log": log,
        "Report": table.report(),
        "Lesson": referee.lessons(dealt.log)[0],
        "Knowledge": referee.knowledge(log),
        "View": dealt.view(first),
        "Table": table,
        "Ledger": referee.ledger([log]),
        "Season": referee.season([log], coach=False),
    }


def test_a_repr_is_one_short_line():
    for name, result in results(("Annabella Montgomery", "Benedict Cumberland", "Catherine of Aragon")).items():
        assert re.fullmatch(rf"<{name} of .{{1,75}}>", repr(result)), repr(result)


def test_users_text_stays_text():
    name = "<img src=x>&[bold]"
    for result in results((name, "Ben", "Cat"), title='"><script>', id="<script>").values():
        html = result._repr_html_()
        assert "<img" not in html and "<script" not in html and name in unescape(html)
        assert name in str(result) or isinstance(result, referee.View)


def cards_in(result):
    return re.findall(r'class="referee-card"[^>]*>([^<]*)<', result._repr_html_())


def test_cards_are_drawn_as_cards():
    shown = results()
    assert all("A♥" in cards_in(shown[name]) for name in ("Log", "Report", "Knowledge", "Table"))
    assert cards_in(shown["Lesson"]) and len(cards_in(shown["View"])) > len(shown["View"].hand)
    themed = referee.deal(
        "authors", 2, seed=1, deck={"sets": {"Twain": ["Tom <b>", "Huck"], "Poe": ["Raven", "Usher"]}}
    )
    assert {"Tom &lt;b&gt;", "Huck", "Raven", "Usher"} == set(cards_in(themed.log))


def test_a_report_and_a_lesson_draw_themed_cards():
    deck = {"sets": {"Twain": ["Tom", "Huck", "Yankee"], "Poe": ["Raven", "Usher", "Pit"]}}
    header = referee.Header("authors", HEADER.players, deck=deck)
    log = referee.Log(header, [Ask("Ann", "Ben", "Huck", got=False), Ask("Ben", "Ann", "Huck", got=True)])
    assert set(cards_in(pickle.loads(pickle.dumps(referee.audit(log))))) == {"Huck"}
    assert "Huck" in cards_in(referee.lessons(log[:1])[0])


def test_a_finding_prints_its_explanation():
    names = "first", "dispute", "by-hand", "slip"
    reports = [referee.audit(referee.read(EXAMPLES / f"{name}.txt")) for name in names]
    for found in (reports[0].infractions[0], reports[1].disputes[0], reports[2].doubts[0], reports[3].conflict):
        assert str(found) == found.explanation


def test_a_notebook_says_under_which_rules_a_game_was_kept(tmp_path):
    referee.write(referee.Log(referee.Header("authors", HEADER.players, validators=["no-aces"])), tmp_path / "game.txt")
    with referee.Table.open(tmp_path / "game.txt") as table:
        assert "validators: no-aces" in table.log._repr_html_() and "not applied here" in table._repr_html_()


def test_a_view_and_a_public_table_show_no_hidden_card():
    game = referee.deal("authors", 3, seed=1)
    table = referee.Table.create(None, "authors", game.players, public=True)
    table.record(*game.log)
    assert cards_in(table) == [] and len(cards_in(game.view("Ben"))) == len(game.view("Ben").hand)


def test_pandas_makes_a_column_of_each_field():
    report, log = referee.audit(referee.read(FULL)), referee.read(LESSON)
    doubts = referee.audit(referee.read(EXAMPLES / "by-hand.txt")).doubts
    moves = referee.coach(log, at=20)
    deals, lessons = referee.audit(referee.read(EXAMPLES / "games/scat.txt")).deals, referee.lessons(log[:6])
    for rows in (report.infractions, report.payments, report.settlement, doubts, deals, lessons, moves):
        frame = pandas.DataFrame(rows)
        assert list(frame.columns) == list(rows[0].to_dict())
        pandas.testing.assert_frame_equal(frame, pandas.DataFrame([row.to_dict() for row in rows]))
    paid = pandas.DataFrame(report.payments)
    assert paid.groupby("to").chips.sum().sub(paid.groupby("from").chips.sum()).to_dict() == report.chips
    assert numpy.random.default_rng(0).choice(moves) in moves


# A log as a sequence


def test_a_log_is_a_sequence_of_its_events():
    log = referee.read(FULL)
    assert (len(log), tuple(log), log[-1]) == (len(log.events), log.events, log.events[-1])
    assert (log[:40].events, log[:40].lines, log[:]) == (log.events[:40], log.lines[:40], log)
    first = min(referee.audit(log).infractions, key=lambda found: found.proven_at)
    moves = log.lines.index(first.proven_at) + 1
    assert [referee.audit(log[:stop]).infractions for stop in (moves - 1, moves)] == [(), (first,)]
    assert log[:0] and len(log[:0]) == 0


# Building a log


@pytest.mark.parametrize(
    ("game", "wanted", "got", "typed"),
    [("authors", "AS", True, "yes"), ("authors", "AS", False, "no"), ("go-fish", "7", False, "no")],
)
def test_true_and_false_are_a_typed_yes_and_no(game, wanted, got, typed):
    ask = Ask("Ann", "Ben", wanted, got=got)
    log = referee.Log(referee.Header(game, ["Ann", "Ben"]), [ask, Correct(1, (ask,))])
    assert (
        log[0]
        == log[1].to[0]
        == referee.parse(f"Ann asks Ben for {wanted}: {typed}", game=game, players=log.players)[0]
    )
    assert referee.parse(referee.dumps(log)) == log


def test_true_is_refused_where_it_does_not_say_how_many():
    with pytest.raises(referee.LogError, match=r"field 'got': True .* how many .* got=2"):
        referee.Log(referee.Header("go-fish", ["Ann", "Ben"]), [Ask("Ann", "Ben", "7", got=True)])


def test_a_header_keeps_a_list_of_players_as_it_was():
    players = ["Ann", "Ben"]
    header = referee.Header("authors", players)
    players.append("Cat")
    assert header == referee.Header("authors", ("Ann", "Ben"))


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (Ask("Ann", "Bne", "AS", got=True), "event 2 (Ask), field 'target': there is no player called \"Bne\""),
        (Ask("Ann", "Ben", "ZZ", got=True), "event 2 (Ask), field 'wanted': there is no card"),
        (Ask(0, 1, "AS", got=True), "event 2 (Ask), field 'player': expected str, not 0."),
        (Ask("Ann", "Ben", "AS", got="AS"), "event 2 (Ask), field 'got': expected list[str] or int"),
        (Ask("Ann", "Ben", "AS", got=numpy.True_), "event 2 (Ask), field 'got': expected list[str] or int"),
        (Deal("Ann", [object()]), "event 2 (Deal), field 'cards': expected list[str], not [<object"),
        (Correct(1, [Ask("Ann", 2, "AS", 0)]), "event 2 (Correct), field 'to[0].target': expected str, not 2."),
        (Correct(5, ()), "event 2 (Correct), field 'move': this refers to move 5"),
    ],
)
def test_an_error_names_the_event_and_the_field(event, message):
    table = referee.Table.create(None, "authors", HEADER.players)
    table.record(MISS)
    for add in (lambda event: referee.Log(HEADER, [MISS, event]), table.log.extended, table.record):
        with pytest.raises(referee.LogError) as raised:
            add(event)
        assert str(pickle.loads(pickle.dumps(raised.value))).startswith(message) and raised.value.line == 3


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"players": "Ann, Ben"}, "Header, field 'players': expected list[str], not 'Ann, Ben'."),
        ({"players": ["Ann", "Ben"], "dealer": "Bne"}, "Header, field 'dealer': there is no player"),
        ({"players": ["Ann", "Ben"], "rules": {"bonnus": 1}}, "Header, field 'rules': this game has no house rule"),
        ({"players": {"Ann", "Ben"}}, "Header, field 'players': a set has no order"),
        ({"players": ["Ann", "Ben"], "validators": "no-aces"}, "Header, field 'validators': this takes only the kinds"),
    ],
)
def test_an_error_names_the_headers_field(fields, message):
    with pytest.raises(referee.LogError, match=f"^{re.escape(message)}"):
        referee.Log(referee.Header("authors", **fields))


def test_players_in_no_order_are_not_seated():
    for start in (lambda players: referee.Table.create(None, "authors", players), partial(referee.deal, "authors")):
        with pytest.raises(referee.LogError, match="a set has no order"):
            start({"Ann", "Ben", "Cat"})


def test_a_list_of_events_is_told_from_an_event():
    table = referee.Table.create(None, "authors", HEADER.players)
    for add in (table.log.extended, table.record):
        with pytest.raises(referee.LogError, match=r"^event 1: .* one by one"):
            add([MISS])


@pytest.mark.parametrize(
    "use",
    [
        lambda game: referee.ledger([game]),
        referee.lessons,
        referee.mend,
        lambda game: next(referee.timeline(game)),
        lambda game: referee.what_if(game, "Ben", "AS"),
    ],
)
def test_a_game_in_place_of_its_log_says_so(use):
    with pytest.raises(TypeError, match=r"the \.log of that"):
        use(referee.deal())


def test_a_traceback_names_an_error_as_programs_import_it():
    with pytest.raises(referee.VerdictError) as raised:
        referee.audit(referee.read(FIRST)).raise_for_status()
    assert traceback.format_exception_only(raised.value)[0].startswith("referee.VerdictError: 1 proven infraction")


# Many games, and the pages


def test_the_ledger_has_what_the_command_has():
    done = []
    with ThreadPoolExecutor(2) as pool:
        ledger = referee.ledger([FIRST, FULL, SLIP, "missing.txt"], pool, progress=done.append)
    assert ledger.to_dict() == json.loads(command("ledger", FIRST, FULL, SLIP, "missing.txt", "--json"))
    assert pandas.DataFrame(ledger.rows()).groupby("player").chips.sum().to_dict() == ledger.chips
    assert done == [1, 2, 3, 4]
    assert str(ledger).startswith(f"error: {ledger.errors[0]}") and "1 unreadable" in repr(ledger)
    assert "is impossible" in ledger.notes[0] and "is impossible" in ledger._repr_html_()


@pytest.mark.parametrize("since", ["2 March 2026", date(2026, 3, 2), datetime(2026, 3, 2, 23)])
def test_since_is_a_day(since):
    logs = [referee.Log(referee.Header("authors", HEADER.players, date=f"2026-03-0{day}")) for day in (3, 1, 2)]
    assert [game.name for game in referee.ledger(logs, since=since).games] == ["game 3", "game 1"]


def test_the_pages_are_those_that_the_commands_write(tmp_path):
    referee.write(referee.simulate("authors", 2, deck={"ranks": ["A", "K"]}, moves=2).log, log := tmp_path / "game.txt")
    command("review", log, "-o", tmp_path / "command.html")
    page = referee.review(referee.read(log), tmp_path / "python.html")
    assert page.encode() == (tmp_path / "python.html").read_bytes() == (tmp_path / "command.html").read_bytes()
    assert page._repr_html_().startswith("<iframe sandbox") and len(repr(page)) < 30

    command("season", "--no-coach", FULL, "-o", tmp_path / "season.html")
    assert referee.season_page(referee.season(FULL, coach=False)).encode() == (tmp_path / "season.html").read_bytes()


def test_a_review_does_not_overwrite_its_log(tmp_path):
    referee.write(referee.read(FIRST), path := tmp_path / "game.txt")
    with pytest.raises(referee.LogError, match="would be lost"):
        referee.review(referee.read(path), path)
