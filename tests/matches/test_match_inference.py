"""Verdicts and odds in the exchange and passing games, against a brute force."""

import json
from collections import Counter
from random import Random

import pytest
from oracles.match_brute import MatchBrute, random_records
from support.helpers import log_of, offences, report_of

import referee
from referee.family.sight import EVERYTHING
from referee.matches import sampling
from referee.matches.encoding import SceneEncoding
from referee.study.knowledge import watch

TWO, THREE, COURT = ["Ann", "Ben"], ["Ann", "Ben", "Cat"], ["A", "K", "Q"]
TABLES = {
    "thirty-one": ("thirty-one", TWO, COURT, 1, 4, {"show_31": True}),
    "thirty-one for three": ("thirty-one", THREE, [*COURT, "J"], 2, 4, {"show_31": True}),
    "schwimmen": ("schwimmen", TWO, COURT, 1, 3, {}),
    "stop-the-bus": ("stop-the-bus", TWO, COURT, 1, 3, {}),
    "commerce-trade": ("commerce-trade", TWO, ["A", "K"], 1, 5, {}),
    "scat": ("scat", TWO, COURT, 1, 4, {}),
    "pig": ("pig", TWO, ["A", "K"], 1, 2, {}),
    "pig for three": ("pig", THREE, COURT, 3, 1, {}),
    "my-ship-sails": ("my-ship-sails", TWO, [*COURT, "J", "10", "9", "8"], 6, 1, {}),
}
every_table = pytest.mark.parametrize("table", TABLES)


def small_games(table, seeds):
    *arguments, rules = TABLES[table]
    for seed in seeds:
        records = random_records(Random(seed), *arguments, **rules)
        yield records, referee.parse("\n".join(map(json.dumps, records)))


def verdict_of(records, viewer):
    proven = {}
    for line, worlds in MatchBrute(records, viewer).worlds():
        if not worlds:
            return line
        proven = dict.fromkeys(frozenset.intersection(*(world.offences for world in worlds)), line) | proven
    guilt = [Counter(player for _, player, _ in some) for some in {world.offences for world in worlds}]
    return proven, min(map(Counter.total, guilt)), {p: min(g[p] for g in guilt) for p in records[0]["players"]}


@every_table
def test_verdicts_agree_with_playing_out_every_deal(table):
    for records, log in small_games(table, range(12)):
        for viewer in ("all", None) if len(records) % 3 == 0 else ("all",):
            report = referee.audit(log, public=viewer is None)
            hidden = [found for found in report.infractions if found.kind != "played-after-end"]
            proven = {(found.line, found.player, found.kind): found.proven_at for found in hidden}
            found = report.impossible_at or (proven, report.fewest_offences, report.charged)
            assert found == verdict_of(records, viewer), referee.dumps(log, "text")


@every_table
@pytest.mark.parametrize("viewer", [None, "Ann"])
def test_odds_agree_with_playing_out_every_deal(table, viewer):
    for records, log in small_games(table, range(20, 22)):
        *_, (_, worlds) = MatchBrute(records, viewer).worlds()
        if not worlds:
            with pytest.raises(referee.KnowledgeError):
                referee.knowledge(log, viewer=viewer)
            continue
        view, fewest = referee.knowledge(log, viewer=viewer), min(len(world.offences) for world in worlds)
        worlds = Counter({world: ways for world, ways in worlds.items() if len(world.offences) == fewest})
        deck = log.game.deck
        for seat, player in enumerate(log.players):
            hands = Counter()
            for world, ways in worlds.items():
                hands[world.hands[seat]] += ways
            for name, cards in ({card: [card] for card in deck.cards} | deck.sets).items():
                truth = sum(ways for hand, ways in hands.items() if not hand.isdisjoint(cards)) / hands.total()
                chance = view.chance(player, name)
                assert chance == pytest.approx(truth, abs=1e-9 if view.exact else 0.04), referee.dumps(log, "text")
                assert (chance in (0, 1)) == (truth in (0, 1))


def test_sampled_odds_count_only_the_deals_with_the_fewest_false_calls():
    """Both need the ace of spades, so just one call was false. Nothing but the count of false calls rules out two."""
    moves = """
        Ann shows KS QS JS 10S 9S 8S / Ben shows 7S 6S 5S 4S 3S 2S / Ann calls my ship sails / Ben calls my ship sails
    """
    view = referee.knowledge(log_of(moves, "my-ship-sails", "Ann, Ben"))
    assert not view.exact
    assert [view.chance(player, "AS") for player in ("Ann", "Ben")] == pytest.approx([0.5, 0.5], abs=0.04)


def test_a_hand_shown_after_a_hidden_pass_says_nothing_certain_of_the_deal():
    log = log_of("cards pass / Ann shows KS KH KD KC", "donkey", "Ann, Ben, Cat, Dan")
    dealt = watch(log, EVERYTHING).view(1)
    assert {dealt.chance(player, "K" + suit) for player in log.players for suit in "SHDC"} == {0.25}


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("donkey", "Ben shows AS KS KH KD / cards pass / Ann signals"),
        ("donkey", "Ann holds AS AH KD QC / cards pass / cards pass / Cat shows AS KS KH JC"),
        ("my-ship-sails", "Ben shows AS KS QS JS 2H 3H 4D / cards pass / Cat calls my ship sails"),
    ],
)
def test_plain_shuffles_and_steered_samples_agree(game, moves, monkeypatch):
    watcher = watch(log := log_of(moves, game, "Ann, Ben, Cat, Dan"), EVERYTHING)
    for entry in log.entries:
        watcher.apply(entry)
    found = []
    for worth_shuffling in (0, 2):
        monkeypatch.setattr(sampling, "_WORTH_SHUFFLING", worth_shuffling)
        found.append(sampling.sampled_odds.__wrapped__(watcher.replay, 0).chances)
    assert found[0] != found[1] and found[0] == pytest.approx(found[1], abs=0.05)


def test_a_31_that_is_kept_through_a_swap_is_one_offence():
    moves = "Ann holds AS KS QS / spare: JS 2C 3C / Ann swaps QS for JS / Ben knocks"
    assert offences(report_of(moves, "thirty-one", "Ann, Ben", show_31=True)) == [(3, "Ann", "unshown-hand")]


def test_a_false_call_after_many_passes_is_explained_with_little_work():
    """With a pass covered, Ann may have an eighth card. The solver must not have to count her hand pass by pass."""
    moves = """
        Ben holds AD KD 10H 10D 8H 7C 2D / Dan holds QD JD JC 10S 6H 6C 3C
        cards pass: Ben 7C, Cat QS
        cards pass: Ann 8S, Ben 8H, Cat 5D, Dan 10S
        cards pass: Ann 3D, Cat 9H
        cards pass: Ben 10H, Cat 8S, Dan 9H
        cards pass: Ben 6H, Cat 10H, Dan 8S
        cards pass: Ann 10C, Ben 9H, Dan 10H
        cards pass: Ann 10H, Dan 8H
        Ann calls my ship sails
        cards pass: Ann 9C, Cat 6H, Dan 9H
        cards pass: Ben 9C, Dan 6H
        cards pass: Ann 8H, Ben 10H, Cat 3D, Dan 3H
    """
    report = referee.audit(log_of(moves, "my-ship-sails", "Ann, Ben, Cat, Dan"), work=5_000_000)
    assert report.complete and offences(report) == [(10, "Ann", "false-call")]
    assert report.infractions[0].evidence == (4, 5, 6, 8, 9, 10, 11)


def test_cards_that_the_deal_tells_apart_have_reasons_of_their_own():
    moves = """
        Ann holds AS KS QS JS
        cards pass: Ann AS, Eve 10S / cards pass: Ann KS, Eve 10H / cards pass: Ann QS, Eve 10D
    """
    view = referee.knowledge(log_of(moves, "pig", "Ann, Ben, Cat, Dan, Eve"), viewer="Ann")
    cited = {card: [why.line for why in view.argument(4, card, False).reasons] for card in ("AS", "KS")}
    assert 3 in cited["AS"] and 3 not in cited["KS"]


@pytest.mark.parametrize("table", ["pig", "pig for three", "my-ship-sails", "schwimmen"])
def test_the_bound_on_a_full_hand_changes_no_evidence(table, monkeypatch):
    logs = [log for _, log in small_games(table, range(15))]
    reports = [referee.audit(log).to_dict() for log in logs]
    monkeypatch.setattr(SceneEncoding, "_state_what_follows", lambda *_: None)
    assert [referee.audit(log).to_dict() for log in logs] == reports
