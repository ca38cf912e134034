"""Verdicts against the brute force on small decks, and against the simulator's truth on full ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles.brute import Brute
from support.helpers import keys_of, records_of
from support.small_games import authors_tables, small_logs, tables

import referee
from referee.events import Draw
from referee.model.offence_kinds import PROCEDURE
from referee.testing import games, house_rules

ASKING = ["authors-parlett", "go-fish", "go-fish-parlett", "happy-families", "quartets", "literature", "literature-54"]
pytestmark = pytest.mark.usefixtures("no_suggestions")
fewer = settings(max_examples=max(settings().max_examples // 8, 1))
more = settings(max_examples=settings().max_examples * 2)


def hidden(report):
    return [found for found in report.infractions if found.kind not in PROCEDURE]


def check_against_brute_force(log):
    report, truth = referee.audit(log), Brute(records_of(log)).verdict()
    assert report.complete
    assert report.impossible_at == truth["impossible_at"]
    if report.conflict:
        assert report.conflict.lines[-1] == report.impossible_at
        assert not report.infractions and not any(report.chips.values())
        return
    assert {(i.line, i.player, i.kind, i.rank): i.proven_at for i in hidden(report)} == truth["proven"]
    assert (report.fewest_offences, report.charged) == (truth["fewest"], truth["charged"])
    assert bool(report.disputes) == (truth["fewest"] > len(truth["proven"]))
    assert sum(report.chips.values()) == 0
    for suspects in (keys_of(dispute.suspects) for dispute in report.disputes):
        assert all(world & suspects for world in truth["worlds"])
        assert all(any(world & suspects == {one} for world in truth["worlds"]) for one in suspects)


@more
@given(small_logs(authors_tables(), slips=True))
def test_authors_agrees_with_the_brute_force(log):
    check_against_brute_force(log)


@given(small_logs(tables(), slips=True))
def test_random_house_rules_agree_with_the_brute_force(log):
    check_against_brute_force(log)


@settings(max_examples=settings().max_examples // 2)
@given(small_logs(authors_tables(), sightings=False))
def test_evidence_suffices_and_has_no_line_to_spare(log):
    brute = Brute(records_of(log))
    for found in hidden(referee.audit(log))[:1]:
        offence = found.line, found.player, found.kind, found.rank
        assert max(found.evidence) == found.proven_at and found.line in found.evidence
        assert brute.follows_from(found.evidence, *offence)
        for spare in set(found.evidence) - {found.line, found.proven_at}:
            assert not brute.follows_from(set(found.evidence) - {spare}, *offence)


def check_nobody_innocent_is_charged(game):
    report = referee.audit(game.log)
    assert report.status == ("infractions" if report.infractions or report.disputes else "clean")
    assert keys_of(report.infractions) <= keys_of(game.offences)
    for player, charged in report.charged.items():
        assert charged <= sum(offence.player == player for offence in game.offences)
    for dispute in report.disputes:
        assert keys_of(dispute.suspects) & keys_of(game.offences)


@settings(max_examples=max(settings().max_examples // 2, 1))
@given(games("authors", cheating=0.03, finished=False))
def test_no_innocent_player_is_charged_at_52_cards(game):
    check_nobody_innocent_is_charged(game)


@pytest.mark.parametrize("name", ASKING)
@fewer
@given(data=st.data())
def test_no_innocent_player_is_charged_in_any_preset(name, data):
    check_nobody_innocent_is_charged(data.draw(games(name, cheating=0.02, finished=False)))


@fewer
@given(games("authors", cheating=0.02))
def test_a_finished_game_has_the_same_infractions_with_and_without_its_hands(game):
    blind, seen = referee.audit(game.log), referee.audit(game.recorded)
    deals = len(game.log.players)
    assert blind.finished and keys_of(blind.infractions) == keys_of(game.offences)
    assert {(line - deals, *rest) for line, *rest in keys_of(seen.infractions)} == keys_of(blind.infractions)
    assert blind.chips == seen.chips


@given(games("go-fish", rules=house_rules(4), deck={"ranks": list("AKQJ98")}))
def test_honest_play_is_clean_under_any_house_rules_even_with_the_draws_left_out(game):
    report = referee.audit(game.log)
    assert (report.status, report.finished, game.offences) == ("clean", True, ())
    terse = [event for event in game.log.events if not isinstance(event, Draw) or event.shown]
    assert referee.audit(referee.Log(game.log.header, terse)).status == "clean"
