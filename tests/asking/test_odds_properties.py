"""Odds, reasons and lessons against the brute force."""

import re
from itertools import product
from math import log2
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles.brute import Brute
from support.helpers import log_of, records_of
from support.small_games import THREE_SETS, authors_tables, small_logs, tables

import referee
from referee.asking.encoding import worlds_of
from referee.asking.odds import tracker
from referee.asking.proofs.premises import Certainty, Moment
from referee.asking.proofs.prover import THOROUGH
from referee.engine import search
from referee.events import Ask, Deal, Draw, Hand
from referee.testing import games

viewers = st.sampled_from([None, "Ann"])
any_small_log = small_logs(tables() | authors_tables(), viewer="Ann")


def sampling():
    return mock.patch.multiple(tracker, CHEAP=-1, MOST_CELLS=-1)


def pairs(view, log, viewer):
    """Each chance beside the true one."""
    truth, _ = Brute(records_of(log)).odds(viewer)
    names = dict.fromkeys([*view.keys, *log.game.deck.ranks])
    return [(view.chance(player, name), truth[player, name]) for player in log.players for name in names]


@given(any_small_log, viewers)
def test_exact_odds_agree_with_the_brute_force(log, viewer):
    with mock.patch.object(tracker, "CHEAP", 10**9):
        view = referee.knowledge(log, viewer=viewer)
    assert view.exact
    for chance, truth in pairs(view, log, viewer):
        assert chance == pytest.approx(float(truth), abs=1e-9)
        assert (chance in (0, 1)) == (truth in (0, 1))
    if view.deals is not None:
        assert view.deals == pytest.approx(Brute(records_of(log)).odds(viewer)[1])


def test_sampled_odds_fall_within_their_error_as_often_as_they_claim():
    worst_cell_is_within = []

    @settings(max_examples=settings().max_examples * 4)
    @given(any_small_log, viewers)
    def sample(log, viewer):
        with sampling():  # A fresh seed each time keeps the trials independent.
            view = referee.knowledge(log, viewer=viewer, seed=len(worst_cell_is_within))
        assert not view.exact and view.error <= 0.02
        both = pairs(view, log, viewer)
        assert all((chance in (0, 1)) == (truth in (0, 1)) for chance, truth in both)
        assert all(abs(chance - truth) < 0.05 for chance, truth in both)
        # The error is that of the least certain cell, so the claim is tested on the cell nearest to a half.
        chance, truth = min(both, key=lambda pair: abs(pair[1] - 0.5))
        if 0 < truth < 1:
            worst_cell_is_within.append(abs(chance - truth) <= view.error + 1e-12)

    sample()
    trials, misses = len(worst_cell_is_within), worst_cell_is_within.count(False)
    assert trials > 30
    assert misses <= 0.05 * trials + 4 * (0.05 * 0.95 * trials) ** 0.5


def test_a_sampled_certainty_about_a_card_that_was_drawn_last_is_a_proof():
    moves = """
        Ben asks Ann for z1: no / Ben draws / Ann asks Ben for z2: no / Ann draws / Ben asks Ann for z2: no / Ben draws
    """
    log = log_of(moves, "go-fish", "Ben, Ann", deck=THREE_SETS, ask="card", deal=3, lucky_draw="none")
    with sampling():
        assert referee.knowledge(log).chance("Ben", "z2") == 1


def test_the_chance_of_several_cards_together_is_the_share_of_the_deals_that_have_them():
    moves = "Ann asks Ben for AS: no / Ben asks Cat for AH: no"
    view, shown = (referee.knowledge(log_of(moves + more)) for more in ("", " / Dan gives AS AH to Ann"))
    assert view.chance_together({"AS": "Dan", "AH": "Dan"}) == pytest.approx(shown.deals / view.deals)
    assert view.chance_together({"AS": "Ben", "AH": "Dan"}) == 0


@pytest.mark.parametrize("seed", range(3))
def test_sampling_agrees_with_counting_at_52_cards(seed):
    log = referee.simulate("authors", 5, seed=seed, cheating=0.02, moves=40).log
    exact = referee.knowledge(log)
    with sampling():
        sampled = referee.knowledge(log, seed=seed)
    for player, row in exact.odds.items():
        for card, chance in row.items():
            assert sampled.chance(player, card) == (chance if chance in (0, 1) else pytest.approx(chance, abs=0.04))
    assert sampled.deals == pytest.approx(exact.deals, rel=0.1)


@given(any_small_log, viewers)
def test_the_timeline_is_the_knowledge_at_each_line(log, viewer):
    views = list(referee.timeline(log, viewer))
    assert [view.to_dict() for view in views] == [referee.knowledge(log, line, viewer).to_dict() for line in log.lines]


@given(any_small_log, viewers)
def test_a_viewer_gains_nothing_from_hands_that_he_could_not_see(log, viewer):
    def as_seen(event):
        if isinstance(event, Draw) and event.player != viewer and not event.shown:
            return Draw(event.player)
        return None if isinstance(event, Deal | Hand) and event.player != viewer else event

    blind = referee.Log(log.header, filter(None, map(as_seen, log.events)))
    assert referee.knowledge(log, viewer=viewer).odds == referee.knowledge(blind, viewer=viewer).odds


@given(any_small_log, viewers)
def test_every_certainty_has_reasons_from_lines_that_have_been_played(log, viewer):
    view = referee.knowledge(log, viewer=viewer)
    for player, row in view.odds.items():
        for card in (card for card, chance in row.items() if chance in (0, 1)):
            reasons = view.why(player, card, steps=True)
            cited = [int(line) for reason in reasons for line in re.findall(r"^Line (\d+)", reason)]
            assert len(reasons) > 1 or "own hand" in reasons[0] or "has no cards" in reasons[0]
            for event in (log.events[line - 2] for line in cited):
                assert not isinstance(event, Deal | Hand) or event.player == viewer


@given(any_small_log, viewers)
def test_no_argument_is_found_for_what_is_not_certain(log, viewer):
    view = referee.knowledge(log, viewer=viewer)
    prover = view._provers[THOROUGH]
    for seat, row in enumerate(view.odds.values()):
        for name, holds in product(row, (False, True)):
            if row[name] != holds:
                claim = Certainty(seat, name, holds, Moment.of(view.replay))
                assert not (prover._by_one_rank(claim) or prover._by_count(claim, prover._likely_places(claim)))


@given(any_small_log, viewers)
def test_the_tables_name_the_suspects_and_the_fewest_offences_that_the_solver_does(log, viewer):
    with mock.patch.object(tracker, "CHEAP", 10**9):
        view = referee.knowledge(log, viewer=viewer)
    worlds = worlds_of(view.replay)[0]
    assert view.offences == search.fewest_in_possible_log(worlds, view.replay.lines)
    assert view._suspects() in (None, search.suspects(worlds, view.offences))


@settings(max_examples=max(settings().max_examples // 3, 1))
@given(small_logs(authors_tables(), viewer="Ann", sightings=False))
def test_lessons_agree_with_the_brute_force(log):
    records = records_of(log)
    for lesson in referee.lessons(log, "Ann"):
        if lesson.line == 2:
            continue
        before, after = (Brute(records[:lines]) for lines in (lesson.line - 1, lesson.line))
        own, _ = before.odds("Ann")
        if not any(record.get("event") == "deal" and record["player"] == "Ann" for record in records[: lesson.line]):
            continue
        assert lesson.chance == pytest.approx(float(own[lesson.target, lesson.wanted]))
        lawful = [card for card in before.cards if own["Ann", card[:-1]] and not own["Ann", card]]
        best = max((own[player, card] for card in lawful for player in log.players[1:]), default=None)
        kinds = {mistake.kind for mistake in lesson.mistakes}
        if "illegal" not in kinds:
            assert ("hopeless" in kinds) == (lesson.chance == 0 < best)
            assert bool(kinds - {"hopeless"}) == (lesson.chance < 1 == best)
        (old, deals_before), (new, deals_after) = before.odds(None), after.odds(None)
        assert lesson.bits is None or lesson.bits == pytest.approx(log2(deals_before / deals_after), abs=1e-9)
        cells = [(player, name) for player in log.players for name in before.rank_of]
        learned = {(*cell, new[cell] == 1) for cell in cells if new[cell] in (0, 1) and new[cell] != old[cell]}
        assert {(fact.player, fact.card or fact.rank, fact.holds) for fact in lesson.learned} == learned


@settings(max_examples=5)
@given(games("authors", 4))
def test_the_bits_of_a_game_add_up_to_the_whole_deal(game):
    views = list(referee.timeline(game.log))
    opening = referee.knowledge(game.log, at=1).bits
    drops = [before - view.bits for before, view in zip([opening, *(v.bits for v in views)], views, strict=False)]
    by_books = sum(drop for drop, event in zip(drops, game.log.events, strict=True) if not isinstance(event, Ask))
    assert sum(lesson.bits for lesson in referee.lessons(game.log)) + by_books == pytest.approx(opening)
