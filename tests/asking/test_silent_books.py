"""Books that leave by themselves: whether a log has a fair world, and which books all its fair worlds have."""

import json
from collections import Counter
from random import Random

import pytest
from oracles.brute import Brute
from oracles.brute_readings import Readings
from oracles.kitchen_table import KitchenTable, as_recorded, plain, random_header
from support.helpers import log_of, report_of

import referee
from referee import limits
from referee.asking.case import AskingCase
from referee.asking.foresight import Foresight
from referee.asking.offences import in_force
from referee.engine import search
from referee.engine.solver import Work
from referee.family.sight import EVERYTHING
from referee.validators import Asking, Validator
from referee.verdict.findings import Findings

TWO = "Ann, Ben"
SILENT = {"show_books": "automatic"}
PAIRS = SILENT | {"book_size": 2, "give": "one", "lucky_draw": "none"}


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


def scores(outcome):
    return outcome.finished, outcome.winners, [Counter(books) for books in outcome.books]


def test_the_shortcut_finds_and_counts_just_the_fair_worlds_of_the_full_formula(seeds=range(30)):
    answers = Counter()
    for seed in seeds:
        header, events, _ = silent_game(seed, asks=7, ranks="AKQ", most_players=3, largest_deal=3)
        case = AskingCase(log_from(header, events), EVERYTHING)
        if case.story.shed and not (case.replay.outcome.breaches or case.replay.outcome.flaw):
            worlds, fair_outcome = case.worlds(Work()), case.fair_outcome(Work())
            is_fair = worlds.allow([*worlds.up_to(), *worlds.innocence.values()])
            assert (fair_outcome is not None) == is_fair, seed
            assert not is_fair or scores(fair_outcome()) == scores(case.conclude(lambda worlds=worlds: worlds)), seed
            answers[is_fair] += 1
    assert answers[True] and answers[False]


def test_a_refill_at_once_need_not_be_of_the_rank_that_another_player_asks_for_next():
    misses = "Ben asks Ann for Q: no / Ann asks Ben for K: no"
    moves = f"Ann holds A / Ben holds A / Ann asks Ben for A: 1 / {misses} / {misses} / Ben asks Ann for A: no"
    moves += " / Ann asks Ben for Q: 1 / Ben asks Ann for A: 1"
    rules = {"book_size": 2, "deal": 1, "after_hit": "left", "after_book": "left", "refill_when": "at-once"}
    log = log_of(moves, "go-fish", TWO, deck="ranks A K Q", **SILENT, **rules)
    assert AskingCase(log, EVERYTHING).fair_outcome(Work()) is not None


def findings(log):
    found = Findings(AskingCase(log, EVERYTHING), Work())
    proven = {offence: proof.at for offence, proof in found.proven.items()}
    return found.complete, found.possible, found.conflict and found.conflict.at, proven, found.fewest


def test_numbers_in_unary_and_their_implied_constraints_give_the_findings_that_integers_give(
    monkeypatch, seeds=range(100, 124)
):
    logs = []
    for seed in seeds:
        header, events, _ = silent_game(seed, asks=6, ranks="AKQ", most_players=3, largest_deal=3)
        if header["rules"]["refill"] != 2:  # Then pair after pair may be drawn, which is too slow with integers.
            logs.append(log_from(header, [*events, *events[-1:]] if seed % 2 else events))
    in_unary = list(map(findings, logs))
    monkeypatch.setattr("referee.asking.position.Circuit", lambda: None)
    assert in_unary == list(map(findings, logs))
    assert any(proven for _, _, _, proven, _ in in_unary) and not all(possible for _, possible, *_ in in_unary)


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
    report = report_of("Ann asks Ben for 7: 1", "go-fish", TWO, **PAIRS)
    assert report.books == {"Ann": ("7",), "Ben": ()} and "where fair play allows nothing else" in report.notes[-1]


def only_the_asks(rules, seed, cheating=0):
    """A whole game for two, and its log with nothing but the asks and how many cards each one got."""
    played = referee.simulate("go-fish", 2, seed=seed, rules=rules, hands=True, cheating=cheating).log
    header, *events = map(json.loads, referee.dumps(played).splitlines())
    asks = [event | {"got": len(event["got"])} for event in events if event["event"] == "ask"]
    return played, log_from(header | {"rules": rules}, asks)


@pytest.mark.parametrize(("rules", "seed"), [(PAIRS, 45), (SILENT | {"refill": 5}, 1)])
def test_a_whole_game_with_no_draws_written_is_finished_and_counted_in_a_tenth_of_the_work(rules, seed):
    played, log = only_the_asks(rules, seed)
    report, truth = referee.audit(log, work=limits.SOLVER_WORK // 10), referee.audit(played)
    assert (report.status, report.complete, report.finished, report.winners) == ("clean", True, True, truth.winners)
    assert list(map(len, report.books.values())) == list(map(len, truth.books.values()))


def test_a_cheat_does_not_stop_the_books_from_being_counted():
    lines = "Ann asks Ben for 7: 1 / Ann asks Ben for 9: no / Ann draws / Ben gives 9 to Ann"
    report = report_of(lines, "go-fish", TWO, refill=0, **PAIRS)
    assert [(found.player, found.kind) for found in report.infractions] == [("Ben", "withheld-card")]
    assert set(report.books["Ann"]) == {"7", "9"} and "more offences than the log proves" in report.notes[-1]


def test_a_rank_that_is_asked_for_later_keeps_a_hand_from_being_empty():
    asks = "Ann asks Ben for 7: no / Ben asks Ann for 2: no / Ann asks Ben for 9: no / Ben asks Ann for 7: 1"
    case = AskingCase(log_of(f"{asks} / Ben asks Ann for 7: no", "go-fish", TWO, **SILENT), EVERYTHING)
    foresight = Foresight(case.replay, in_force(case.rules))
    assert [moment for moment in range(6) if foresight.has_cards(0, moment)] == [1, 2, 3]
    assert [moment for moment in range(6) if foresight.has_cards(1, moment)] == [4]
    assert foresight.is_unbooked("7", 4) and not foresight.is_unbooked("7", 5) and not foresight.is_unbooked("2", 2)


def test_a_rule_of_ones_own_that_lets_anyone_ask_for_any_rank_is_heeded():
    anything_goes = Validator("asked-without-rank", Asking, lambda hands, ask: False)
    log = log_of("Ann asks Ben for 7: 3 / Ann books 7 / Ann asks Ben for 7: no", "go-fish", TWO, **SILENT)
    assert AskingCase(log, EVERYTHING).fair_outcome(Work()) is None
    assert AskingCase(log.under([anything_goes]), EVERYTHING).fair_outcome(Work()) is not None


def test_a_hit_that_is_written_twice_in_a_long_game_is_mended():
    _, log = only_the_asks(SILENT, 1)
    at = next(at for at, ask in enumerate(log.events) if ask.got == 3)
    doubled = log.before(1).extended(*log.events[: at + 1], *log.events[at : at + 8])
    assert AskingCase(doubled, EVERYTHING).is_dear
    assert [(slip.kind, slip.line) for slip in referee.mend(doubled).slips] == [("doubled", at + 3)]


def test_the_offences_that_a_forgotten_hit_seems_to_prove_are_found_within_the_limit():
    played = referee.simulate("go-fish", 4, seed=7, rules=PAIRS, hands=True).log
    header, *events = map(json.loads, referee.dumps(played).splitlines())
    events = [event | {"got": len(event["got"])} if "got" in event else event for event in events]
    events = [{key: event[key] for key in event if key != "card"} for event in events]
    events = [event for event in events if event["event"] in ("ask", "draw")]
    del events[[at for at, event in enumerate(events) if event.get("got")][8]]
    worlds = AskingCase(log_from(header | {"rules": PAIRS}, events), EVERYTHING).worlds(Work(limits.SOLVER_WORK // 10))
    assert len(list(search.certainties(worlds, worlds.innocence))) == 4
