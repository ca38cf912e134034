"""What the review page holds, whatever it shows."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from support.helpers import log_of

import referee
from referee.families import family_of
from referee.family.sight import EVERYTHING
from referee.web import reviewer
from referee.web.deltas import CERTAIN
from referee.web.lesson_data import taught
from referee.web.page_data import _ignored, page_data
from referee.web.review import review_page


def data_of(log):
    return page_data(log, 0, lambda done, total: None)


def latest(view, step, part, key):
    return next(delta[part][key] for delta in view["deltas"][step::-1] if key in delta.get(part, ()))


def reasons_of(data, view, step, cell):
    return " ".join(data["reasons"][number]["text"] for number in latest(view, step, "why", cell))


def test_a_reason_is_dropped_once_a_hidden_draw_makes_it_void():
    moves = "Ann asks Ben for A: 0 / Ann draws AC / Ben asks Ann for 2: 0 / Ben draws"
    log = log_of(f"Ann holds AS AH AD 3 3 4 5 / {moves}", "go-fish", "Ann, Ben", show_books="optional")
    data = data_of(log)
    ann, bens_aces = data["views"][1], 1
    assert "By the rules, Ben had no aces" in reasons_of(data, ann, 4, bens_aces)
    assert reasons_of(data, ann, 5, bens_aces).startswith(
        "Ann was dealt A♠, A♥ and A♦ and no other ace, and drew A♣ at"
    )


def test_in_go_fish_hindsight_knows_more_than_the_table():
    data = data_of(log_of("Ann asks Ben for A: 0 / Ann draws / Ben asks Ann for 2: 2", "go-fish", "Ann, Ben"))
    public, hindsight = data["views"][0], data["views"][-1]
    assert [latest(view, 0, "hands", 0).cards for view in (public, hindsight)] == [[], ["A", "2"]]
    assert latest(hindsight, 2, "hands", 0) == (["A", "2", "2"], 5)


@pytest.mark.parametrize("game", ["authors", "commerce-trade", "pig", "schwimmen"])
def test_every_proven_cell_has_a_reason(game):
    data = data_of(referee.simulate(game, 3, hands=True, moves=4).log)
    for view in data["views"]:
        last = max(step for step, delta in enumerate(view["deltas"]) if "missing" not in delta)
        codes = bytes.fromhex("".join(latest(view, last, "blocks", block) for block in range(len(data["blocks"]))))
        proven = [cell for cell, code in enumerate(codes) if code in (0, CERTAIN)]
        assert all(reasons_of(data, view, last, cell) for cell in proven)
    assert len(proven) == len(codes)


@pytest.mark.parametrize(
    ("game", "moves", "hidden", "other"),
    [
        (
            "go-fish",
            "Ann holds A A 2 3 4 5 6 / Ben holds {} 7 7 8 9 10 J / Ann asks Ben for A: 0 / Ann draws 9"
            " / Ben asks Ann for 7: 0 / Ben draws {}",
            ("AS", "QH"),
            ("KS", "2C"),
        ),
        (
            "commerce-trade",
            "Ann holds AS KS 2D / Ben holds {} 7H 8C / Ann buys 3C for 2D / Ben buys {} for 8C",
            ("7D", "7S"),
            ("JD", "4H"),
        ),
    ],
)
def test_a_seats_page_is_the_same_file_whatever_the_others_hold(game, moves, hidden, other):
    logs = [log_of(moves.format(*cards), game, "Ann, Ben") for cards in (hidden, other)]
    assert len({review_page(log, player="Ann") for log in logs}) == 1
    assert len({review_page(log, player="Ben") for log in logs}) == 2


def test_a_seats_page_stops_where_its_own_hand_makes_the_log_impossible():
    log = log_of(
        "Ann holds AS AH KS QS / Ben asks Ann for AD: yes", players="Ann, Ben, Cat", deck={"ranks": list("AKQ")}
    )
    data = page_data(log, 0, lambda done, total: None, "Ann")
    assert [len(view["deltas"]) for view in data["views"]] == [2, 2] and len(data["steps"]) == 3


@pytest.mark.parametrize(("game", "moves"), [("literature", 36), ("go-fish", 7), ("schwimmen", 12)])
def test_reviewers_that_skip_each_others_stretches_make_the_same_page(game, moves, monkeypatch):
    log = referee.simulate(game, 4, seed=2, hands=True, moves=moves, cheating=0.03).log
    alone, reviewers = data_of(log), []

    def by_turns(_, stretches):
        reviewers.extend(reviewer.Reviewer(reviewer.Task(log, len(log.entries), EVERYTHING, 0)) for _ in range(2))
        return (list(reviewers[number % 2].review(stretch)) for number, stretch in enumerate(stretches))

    monkeypatch.setattr(reviewer, "_STRETCH", 2)
    monkeypatch.setattr(reviewer, "processes", lambda _: nullcontext(SimpleNamespace(map=by_turns)))
    assert page_data(log, 0, lambda done, total: None, jobs=2) == alone
    assert reviewers


def test_an_outline_has_the_seats_own_lessons_and_no_odds():
    log = referee.simulate("authors", 3, seed=1, moves=8, hands=True).log
    outline, whole = (page_data(log, 0, lambda done, total: None, "Ann", outline=flag) for flag in (True, False))

    def expected(data):
        return [step.get("own", {}).get(0, {}).get("expected") for step in data["steps"]]

    assert expected(outline) == expected(whole) and any(expected(whole))
    assert outline["summaries"] == whole["summaries"]
    assert not any(view["deltas"] for view in outline["views"]) and outline["verdicts"] == whole["verdicts"]


def test_a_try_is_compared_by_what_it_loses_and_not_by_its_chance():
    log = referee.simulate("authors", 4, seed=3, moves=10, hands=True, deck="literary").log
    teacher, met = family_of(log.game).teacher(log, EVERYTHING, 0), set()
    for entry in log.entries:
        lessons, parts = taught(teacher, entry, log.game)
        for option in (option for own in parts.get("own", {}).values() for option in own.get("options", ())):
            (move,) = (move for move in teacher.moves if move.plain == option.plain)
            gain = lessons[0].loss - move.loss
            assert option.comparison == ("About the same" if abs(gain) < 0.05 else "Better" if gain > 0 else "Worse")
            met.add(option.comparison)
    assert met == {"Better", "Worse", "About the same"}


def test_the_odds_say_which_of_the_tables_own_rules_they_ignore():
    log = log_of("Ann asks Ben for AS: no", players="Ann, Ben, Cat", deck={"ranks": list("AKQ")})
    own = referee.Log(replace(log.header, validators=("no-aces",)), log.events)
    assert _ignored(log.game) == "" and '"no-aces"' in _ignored(own.game)


def test_two_processes_write_the_page_that_one_does():
    log = referee.simulate("authors", 3, seed=1, moves=50).log
    assert review_page(log, player="Ann", jobs=2) == review_page(log, player="Ann")


def test_a_seat_is_given_the_tables_reason_unless_its_own_cards_say_so():
    hand = "AH 2S 2H 3S 3H 4S 4H 5S 5H 6S 6H 7S 7H"
    data = data_of(
        log_of(f"Ann holds {hand} / Ann asks Ben for AS: no / Ben asks Cat for AS: no", "authors", "Ann, Ben, Cat, Dan")
    )
    (public, ann, *_), anns_ace, dans_ace = data["views"], 0, 3
    assert reasons_of(data, ann, 3, dans_ace) == reasons_of(data, public, 3, dans_ace)
    assert "Ann asks Ben" in reasons_of(data, public, 3, anns_ace)
    assert "Ann asks Ben" not in reasons_of(data, ann, 3, anns_ace)
