"""Logs that leave draws out: every lawful reading gives worlds, and none is picked as the likeliest."""

import json
from random import Random

import pytest
from oracles.brute_readings import Readings, offences_by_world
from oracles.kitchen_table import KitchenTable, as_recorded, plain, random_header, wrong_with
from support.helpers import log_of, offences, report_of
from support.verdicts import assert_agrees_with

import referee

TWO = "Ann, Ben"


def log_from(header, events):
    return referee.parse("\n".join(map(json.dumps, [header, *plain(events)])))


@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in range(0, 200, 100)], ids=str)
def test_no_verdict_on_a_true_log_is_wrong(seeds):
    for seed in seeds:
        random = Random(seed)
        played = KitchenTable(random_header(random), random, random.choice([0, 0.05, 0.2])).play(random.randint(1, 25))
        events = as_recorded(played, random)
        assert wrong_with(referee.audit(log_from(played.header, events)), events) is None, seed


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 100, 50)], ids=str)
def test_verdicts_agree_with_a_brute_force_over_every_lawful_reading(seeds):
    for seed in seeds:
        random = Random(seed)
        header = random_header(random, "AK", most_players=3, largest_deal=3)
        header["rules"]["deal"] = max(header["rules"]["deal"], 2)
        events = as_recorded(KitchenTable(header, random, 0.25).play(random.randint(2, 6)), random)
        if not events:
            continue
        report = referee.audit(log_from(header, events))
        worlds = offences_by_world(header, Readings(header).of(plain(events)))
        assert_agrees_with(worlds, report, header["players"], seed)


def test_a_turn_that_has_passed_an_empty_hand_stays_there_after_a_late_give():
    moves = "Ann asks Cat for K: 0 / Cat gives K to Ben / Cat asks Ann for Q: 1"
    report = report_of(
        moves,
        "authors-parlett",
        "Ann, Ben, Cat",
        deck="ranks K Q",
        hand_sizes=[4, 0, 4],
        after_miss="left",
        ends="all-books",
        wins="most-books",
    )
    assert offences(report) == [(1, "Cat", "withheld-card")]


def test_a_card_that_was_drawn_unrecorded_may_be_handed_over_late():
    moves = "Ann holds 2 3 4 5 6 7 8 / Ann asks Ben for 2: 0 / Ann gives K to Ben"
    assert report_of(moves, "go-fish", TWO).status == "clean"


def test_odds_weigh_both_readings_of_a_miss_that_is_put_right():
    moves = "Ann holds A K / Ann asks Ben for A: 0 / Ben gives A to Ann / Ben asks Ann for K: 1"
    log = log_of(moves, "go-fish", TWO, deck="ranks A K Q", deal=2, lucky_draw="none")
    view = referee.knowledge(log)
    assert view.exact and view.sizes == (None, 2) and 0 < view.chance("Ann", "Q") < 1
    assert "whether a card was drawn" in referee.audit(log).notes[0]
    drawn, not_drawn = (log.extended(referee.events.Reveal("Ann", hand)) for hand in (("A", "A", "Q"), ("A", "A")))
    assert [referee.knowledge(shown).chance("Ann", "Q") for shown in (drawn, not_drawn)] == [1, 0]


def test_an_offence_of_procedure_is_charged_only_if_every_reading_has_it():
    moves = "Ann asks Ben for A: 0 / Ben gives A to Ann / Ben asks Ann for K: 0"
    table = {"deck": "ranks A K Q", "hand_sizes": [5, 6], "ends": "first-out-or-stock", "lucky_draw": "none"}
    open_ended = report_of(moves, "go-fish", TWO, **table)
    assert offences(open_ended) == [(1, "Ben", "withheld-card")]
    shown = report_of(f"{moves} / Ann shows A A A K Q Q Q", "go-fish", TWO, **table)
    assert (3, "Ben", "played-after-end") in offences(shown) and shown.finished
