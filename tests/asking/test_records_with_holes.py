"""Verdicts on records with holes, against true games and against a brute force that tries every filling."""

import json
from itertools import product
from random import Random

import pytest
from oracles.brute import Brute
from oracles.brute_readings import Readings, offences_by_world
from oracles.kitchen_table import KitchenTable, plain, random_header, with_holes, wrong_with
from support.verdicts import assert_agrees_with

import referee
from referee.events import Claim

HOLES = ["gap", "vague", "automatic"]
NO_STOCK = {"deal": "all", "lucky_draw": "none", "ends": "all-books"}
NO_STOCK |= {"refill": 0, "refill_when": "own-turn", "after_refill": "ask"}


def log_from(header, events):
    return referee.parse("\n".join(map(json.dumps, [header, *plain(events)])))


def table_for(hole, random, **size):
    header = random_header(random, **size)
    if random.random() < 0.4:
        header["rules"] |= NO_STOCK
    if hole == "automatic":
        header["rules"]["show_books"] = "automatic"
    return header


@pytest.mark.parametrize("hole", [*HOLES, "lapse"])
def test_no_verdict_on_a_true_record_is_wrong(hole, seeds=range(13)):
    for seed in seeds:
        random = Random(seed)
        header = table_for(hole, random, ranks="AKQ", most_players=3, largest_deal=3)
        played = KitchenTable(header, random, random.choice([0, 0.1])).play(random.randint(1, 10))
        header, events = with_holes(played, hole, random)
        report = referee.audit(log_from(header, events))
        if hole == "lapse" and report.status == "impossible":
            assert report.conflict.suggestions, seed
        else:
            assert wrong_with(report, events) is None, seed


def fillings(header, events):
    """Each list of events that the record might stand for. They keep their own lines."""
    events = [event | {"line": line} for line, event in enumerate(plain(events), 2)]
    by_rank, ranks = header["rules"]["ask"] == "rank", header["deck"]["ranks"]
    names = ranks if by_rank else [rank + suit for rank in ranks for suit in "SHDC"]

    def filled(event):
        if event["event"] != "ask" or event["for"] in names:
            return [event]
        meant = [name for name in names if event["for"] in ("?", f"some {name[0]}")]
        return [event | {"for": name, "got": [name] * event["got"]} for name in meant]

    return product(*map(filled, events))


@pytest.mark.parametrize("hole", HOLES)
def test_verdicts_agree_with_a_brute_force_that_tries_every_filling(hole, seeds=range(1, 11)):
    for seed in seeds:
        random = Random(seed)
        header = table_for(hole, random, ranks="AK", most_players=2, largest_deal=3)
        header["rules"]["deal"] = "all" if header["rules"]["deal"] == "all" else 3
        header, events = with_holes(KitchenTable(header, random, 0.25).play(random.randint(2, 4)), hole, random)
        report = referee.audit(log_from(header, events))
        if not events or report.status == "impossible":
            continue
        readings = [reading for filling in fillings(header, events) for reading in Readings(header).of(filling)]
        worlds = offences_by_world(header, readings)
        assert_agrees_with(worlds, report, header["players"], seed)


@pytest.mark.usefixtures("no_suggestions")
@pytest.mark.parametrize("seed", range(8))
def test_a_claim_without_holders_agrees_with_trying_every_holder(seed):
    deck = {"sets": {name: [f"{name}{number}" for number in (1, 2, 3)] for name in "wxyz"}}
    log = referee.simulate("literature", 4, seed=seed, cheating=0.2, moves=9, deck=deck).log
    events, cards = [event for event in log.events if not isinstance(event, Claim)][:4], deck["sets"]["x"]
    claimant, outcome = log.players[seed % 4], ["right", "wrong"][seed % 2]
    team, header = (
        log.players[seed % 2 :: 2],
        referee.Header("literature", log.players, 1, log.dealer, {"claim": "any-time"}, deck),
    )
    vague = referee.audit(referee.Log(header, [*events, Claim(claimant, "x", outcome=outcome)]))
    filled = [
        referee.audit(referee.Log(header, [*events, Claim(claimant, "x", dict(zip(cards, holders, strict=True)))]))
        for holders in product(log.players, repeat=3)
        if (set(holders) <= set(team)) == (outcome == "right")
    ]
    possible = [report for report in filled if report.status != "impossible"]
    assert (vague.status == "impossible") == (not possible)
    for player in log.players if possible else ():
        assert vague.charged[player] == min(report.charged[player] for report in possible)


@pytest.mark.parametrize("hole", HOLES)
def test_odds_are_certain_just_where_every_filling_agrees(hole, seeds=range(12)):
    for seed in seeds:
        random = Random(seed)
        header = table_for(hole, random, ranks="AK", most_players=2, largest_deal=3)
        header["rules"] |= NO_STOCK
        header, events = with_holes(KitchenTable(header, random, 0).play(random.randint(2, 3)), hole, random)
        events = [event for event in events if event["event"] != "deal"] + [{"event": "counts", "cards": {}}]
        log = log_from(header, events[:-1])
        try:
            view = referee.knowledge(log)
        except referee.KnowledgeError as error:
            assert "counts" in str(error), seed
            continue
        readings = [reading for filling in fillings(header, events) for reading in Readings(header).of(filling)]
        ends = [list(Brute([header, *reading]).worlds())[-1][1] for reading in readings]
        fair = [world for worlds in ends for world in worlds if not world.offences]
        for seat, (player, row) in enumerate(view.odds.items()):
            for name, chance in row.items():
                held = {any(card.startswith(name) for card in world.hands[seat]) for world in fair}
                assert (chance > 0, chance < 1) == (True in held, False in held), (seed, player, name)
