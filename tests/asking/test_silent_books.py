"""Books that leave by themselves: whether a log has a fair world, and which books all its fair worlds have."""

import json
from collections import Counter
from random import Random

import pytest
from oracles.brute import Brute
from oracles.brute_readings import Readings
from oracles.kitchen_table import KitchenTable, as_recorded, plain, random_header
from support.helpers import report_of

import referee
from referee.asking.case import AskingCase
from referee.engine.solver import Work
from referee.family.sight import EVERYTHING

PAIRS = {"book_size": 2, "give": "one", "show_books": "automatic", "lucky_draw": "none"}


def without_suits(event):
    if event["event"] == "ask":
        return event | {"got": [card[0] for card in event["got"]]}
    if event["event"] == "draw" and "card" in event:
        return event | {"card": event["card"][0]}
    return event | {"cards": [card[0] for card in event["cards"]]} if "cards" in event else event


def silent_game(seed, asks, **size):
    """The header, the record with no books, and the table as the game ended."""
    random = Random(seed)
    header = random_header(random, **size)
    header["rules"]["show_books"] = "automatic"
    table = KitchenTable(header, random, random.choice([0, 0, 0.3]))
    events = [event for event in as_recorded(table.play(random.randint(1, asks)), random) if event["event"] != "book"]
    if header["rules"]["ask"] == "rank" and seed % 4:
        events = list(map(without_suits, events))
    return header, plain(events), table


def log_from(header, events):
    return referee.parse("\n".join(map(json.dumps, [header, *events])))


def test_the_shortcut_finds_a_fair_world_just_where_the_full_formula_has_one(seeds=range(40)):
    answers = Counter()
    for seed in seeds:
        header, events, _ = silent_game(seed, asks=7, ranks="AKQ", most_players=3, largest_deal=3)
        case = AskingCase(log_from(header, events), EVERYTHING)
        if case.story.shed and not (case.replay.outcome.breaches or case.replay.outcome.flaw):
            worlds = case.worlds(Work())
            is_fair = worlds.allow([*worlds.up_to(), *worlds.innocence.values()])
            assert (case.fair_outcome(Work()) is not None) == is_fair, seed
            answers[is_fair] += 1
    assert answers[True] and answers[False]


def books_in_fair_worlds(header, events):
    """For each way to fill the log in that has a fair world, who made which books."""
    nothing_more = {"event": "counts", "cards": {}}
    for reading in Readings(header).of([*events, nothing_more]):
        *_, (_, worlds) = Brute([header, *reading[:-1]]).worlds()
        if any(not world.offences for world in worlds):
            yield Counter((event["player"], event["rank"]) for event in reading if event["event"] == "book")


def test_the_books_counted_are_those_of_every_fair_world(no_suggestions, seeds=range(7)):
    counted = 0
    for seed in seeds:
        header, events, _ = silent_game(seed, asks=4, ranks="AK", most_players=2, largest_deal=3)
        if not (fair := list(books_in_fair_worlds(header, events))):
            continue
        report = referee.audit(log_from(header, events))
        for player, books in report.books.items():
            assert all(books.count(rank) == min(made[player, rank] for made in fair) for rank in "AK"), seed
            assert len(books) == min(made[player, "A"] + made[player, "K"] for made in fair), seed
            counted += len(books)
    assert counted


@pytest.mark.parametrize("players", [2, 5])
def test_a_whole_game_of_pairs_with_its_draws_and_no_hands_is_finished_and_counted(players):
    played = referee.simulate("go-fish", players, seed=1, rules=PAIRS, hands=True).log
    header, *events = map(json.loads, referee.dumps(played).splitlines())
    silent = [event for event in events if event["event"] not in ("deal", "book")]
    report, truth = referee.audit(log_from(header | {"rules": PAIRS}, silent)), referee.audit(played)
    assert (report.status, report.finished, report.winners) == ("clean", True, truth.winners)
    assert list(map(len, report.books.values())) == list(map(len, truth.books.values()))


def test_a_pair_that_fair_play_forces_is_counted_with_a_note():
    report = report_of("Ann asks Ben for 7: 1", "go-fish", "Ann, Ben", **PAIRS)
    assert report.books == {"Ann": ("7",), "Ben": ()} and "where fair play allows nothing else" in report.notes[-1]
