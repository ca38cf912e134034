"""A slice of a log never fines anyone whom the whole log leaves innocent."""

from random import Random

import pytest
from support.helpers import EXAMPLES, log_of

import referee
from referee.events import Confirm, Correct, Gap, Ruling

CHEAT = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: yes"
"""Ben is proven to have kept the ace back, unless the third line is a slip."""


def fined(log):
    return {player for player, chips in referee.audit(log).charged.items() if chips}


@pytest.mark.parametrize(
    ("game", "players", "rules"), [("authors", 3, {}), ("go-fish", 2, {"deal": 3}), ("literature", 4, {})]
)
def test_a_slice_accuses_only_those_who_did_it(game, players, rules):
    deck = {"sets": {name: [f"{name}{number}" for number in (1, 2, 3, 4)] for name in "xyz"}}
    proven = 0
    for seed in range(6):
        cheating, hands, random = 0.3 * (seed % 2), seed % 3 == 0, Random(seed)
        log, _, truth = referee.simulate(
            game, players, seed=seed, cheating=cheating, hands=hands, rules=rules, deck=deck
        )
        for start in (0, 1, *random.sample(range(len(log)), 3)):
            report = referee.audit(log[start : start + random.randint(4, 20)])
            assert report.status != "impossible"
            guilty = {offence.player for offence in truth}
            assert {player for player, chips in report.charged.items() if chips} <= guilty
            accused = {(found.player, found.kind, found.rank) for found in report.infractions}
            assert accused <= {(offence.player, offence.kind, offence.rank) for offence in truth}
            proven += len(accused) if start else 0
    assert proven


def test_a_slice_from_the_middle_starts_with_a_gap_and_keeps_its_lines():
    log = log_of(f"Ann asks Ben for 2S: yes / {CHEAT}")
    part = log[-3:]
    assert (part.events, part.lines) == ((Gap(), *log.events[1:]), log.lines)
    assert [found.line for found in referee.audit(part).infractions] == [log.lines[1]]
    assert referee.parse(referee.dumps(part)) == part


@pytest.mark.parametrize("later", [Correct(3, ()), Ruling(1, "Ben", "waive", "misheard")])
def test_cutting_off_a_correction_or_a_waiver_leaves_only_a_doubt(later):
    log = log_of(CHEAT).extended(later)
    assert fined(log_of(CHEAT)) == {"Ben"} and not fined(log)
    report = referee.audit(referee.parse(referee.dumps(log[:3])))
    assert (report.status, log[:3].events) == ("doubtful", log.events[:3])
    assert f"cuts off line {log.last_line}" in log[:3].notes[-1]


def test_a_correction_of_a_later_move_changes_nothing():
    log = log_of(f"{CHEAT} / Cat asks Ann for 2S: no / strike move 4")
    assert log[:3] == log_of(CHEAT) and fined(log[:3]) == {"Ben"}


@pytest.mark.parametrize("decision", [Confirm(), Ruling(1, "Ben", "impose", "seen")])
def test_a_decision_is_not_kept_without_the_correction_that_undoes_it(decision):
    log = log_of(CHEAT, kept="by-hand").extended(decision, Correct(3, ()), Correct(4, ()))
    assert not fined(log) and not fined(log[:3])
    with pytest.raises(referee.LogError, match="could fine an innocent"):
        log[:4]


def test_a_slice_from_the_middle_has_its_corrections_applied_and_respects_waivers():
    corrected = log_of(f"Ann asks Ben for 2S: yes / {CHEAT} / correct move 4: Cat asks Ben for AH: yes")
    assert corrected[1:4][-1].wanted == "AH" and not fined(corrected[1:4])
    waived = log_of(f"Ann asks Ben for 2S: yes / {CHEAT} / waive move 2 for Ben: misheard")
    assert referee.audit(waived[1:]).status == "doubtful"


def test_a_dealer_who_was_inferred_stays_the_dealer():
    log = referee.parse("Ben asks Ann for AS: no", game="authors", players=["Ann", "Ben", "Cat"])
    assert log.dealer == log[:0].dealer == "Ann"


def test_what_cannot_be_sliced_is_refused():
    match = referee.read(EXAMPLES / "games" / "schwimmen.txt")
    assert len(match[:3]) == 3 and len(match[5:2]) == 0
    with pytest.raises(referee.LogError, match=r"log\.events\[2:\]"):
        match[2:]
    with pytest.raises(referee.LogError, match="cannot skip"):
        match[::2]


def test_a_score_cannot_be_followed_from_the_middle():
    score = referee.parse("Ann books A\nBen books K", game="authors", players=["Ann", "Ben"], kept="score")
    assert len(score[:1]) == 1
    with pytest.raises(referee.LogError, match="a log of the score"):
        score[1:]
