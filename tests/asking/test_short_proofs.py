"""Proofs are short, cite each line once, and fold when they are long."""

from itertools import combinations, product

import pytest
from support.helpers import EXAMPLES, log_of, run

import referee
from referee import Technique
from referee.asking.proofs.certainty_words import CertaintyWords
from referee.asking.proofs.deductions import OneLine, other_conflicts
from referee.asking.proofs.hindsight import Hindsight
from referee.asking.proofs.one_line import settling_step
from referee.asking.proofs.premises import Certainty, Moment, ViewerPremises
from referee.events import Ask

FULL = referee.read(EXAMPLES / "full-game.txt")


def places_left(asks, cards, players, wanted):
    """By brute force over one rank: who can have the card at the end, if just the asks marked True are known.

    Of the others it is known only which card moved, and that card may be anywhere afterwards.
    """
    ways = set(product(players, repeat=len(cards)))
    for ask, known in asks:
        card = cards.index(ask.wanted)
        if known:
            ways = {way for way in ways if ask.player in way and way[card] != ask.player}
            ways = {way for way in ways if (way[card] == ask.target) == bool(ask.got)}
        if ask.got:
            takers = [ask.player] if known else players
            ways = {(*way[:card], taker, *way[card + 1 :]) for way in ways for taker in takers}
    return {way[cards.index(wanted)] for way in ways}


def test_a_proof_within_a_rank_has_as_few_lines_as_a_brute_force_needs():
    compared = 0
    for seed in range(12):
        rules = {"show_books": "optional"}
        log = referee.simulate("authors", 4, seed=seed, moves=10 + seed, deck={"ranks": list("AKQJ")}, rules=rules).log
        view, deck = referee.knowledge(log), log.game.deck
        for (player, seat), card in product(log.game.seats.items(), deck.cards):
            reasons = view.argument(seat, card, True).reasons if view.chance(player, card) == 1 else []
            if len(reasons) < 2 or any(reason.technique is Technique.COUNT for reason in reasons):
                continue
            cards = deck.sets[deck.rank_of(card)]
            asks = [event for event in log.events if isinstance(event, Ask) and event.wanted in cards]
            fewer = sum(reason.line is not None for reason in reasons) - 1
            for some in combinations(range(len(asks)), fewer):
                known = [(ask, at in some) for at, ask in enumerate(asks)]
                assert places_left(known, cards, log.players, card) != {player}, (seed, player, card)
            compared += 1
    assert compared > 5


def test_the_search_finds_a_smaller_conflict_that_shares_lines_with_the_first():
    conflicts = [[1, 2, 3, 4], [2, 3, 5], [1, 6]]

    def without(lines):
        return next((conflict for conflict in conflicts if set(conflict).isdisjoint(lines)), None)

    assert list(other_conflicts(conflicts[0], without, tries=9)) == conflicts[1:]
    assert list(other_conflicts(conflicts[0], without, tries=1)) == conflicts[1:2]


def test_hindsight_needs_only_the_line_that_next_shows_the_card():
    log = log_of(
        "Ann asks Ben for AS: no / Ben asks Cat for AH: yes / Ben asks Dan for AS: yes",
        players="Ann, Ben, Cat, Dan",
        deck="ranks A K Q",
    )
    hindsight = Hindsight(log, log.entries)
    assert [reason.text for reason in hindsight.why(hindsight.moments[1], 3, "AS", True).reasons] == [
        "Line 4: Ben asks Dan for A♠, and gets it.",
        "Nothing moves A♠ between this position and line 4.",
    ]


def test_a_long_proof_is_folded_under_its_argument():
    view = referee.knowledge(FULL, at=79)
    steps, (gist, source, conclusion) = view.why("Ann", "KS", steps=True), view.why("Ann", "KS")
    assert len(steps) > 8 and conclusion == steps[-1]
    assert gist == (
        "If Ann had K♠, Ann's hand would need 5 cards, with room for only 4: three queens, an eight and a king."
    )
    lines = sorted(reason.line for reason in view.argument(0, "KS", False).reasons if reason.line)
    assert source == f"That takes {len(steps) - 1} steps, from {FULL.numbering.names(lines)}."


def test_a_line_that_rules_out_two_hands_is_cited_once():
    replay = referee.knowledge(log_of("Ann asks Ben for AS: no", players="Ann, Ben, Cat", deck="ranks A K Q")).replay
    premises, has = ViewerPremises(replay, 0), Certainty(2, "AS", True, Moment.of(replay))
    others = [has._replace(seat=seat, holds=False) for seat in (0, 1)]
    proofs = {lacks: OneLine(settling_step(premises, lacks)) for lacks in others}
    assert [step.text for step in CertaintyWords(premises).by_elimination(has, proofs).steps] == [
        "Line 2: Ann asks Ben for A♠, and misses. By the rules, neither Ann nor Ben had A♠.",
        "So Ann does not have A♠.",
        "So Ben does not have A♠.",
        "Every card was dealt, and A♠ is in no book.",
    ]


@pytest.mark.parametrize(("seed", "line"), [(1, 29), (6, 41)])
def test_no_why_is_longer_than_eight_steps_or_cites_a_line_twice(seed, line):
    log = referee.simulate("authors", 4, seed=seed, cheating=0.08, deck={"ranks": [*"AKQJ", "10", "9"]}).log
    view, folded = referee.knowledge(log, line), 0
    for (player, seat), name in product(log.game.seats.items(), view.keys):
        if view.chance(player, name) in (0, 1):
            reasons = view.argument(seat, name, view.chance(player, name) == 1).reasons
            lines = [reason.line for reason in reasons if reason.line]
            assert len(lines) == len(set(lines)) and len(view.why(player, name)) <= 8
            is_long = len(view.why(player, name, steps=True)) > 8
            assert sum(bool(reason.gist) for reason in reasons) == is_long
            folded += is_long
    assert folded


def test_the_terminal_folds_a_verdicts_long_proof_unless_asked(tmp_path):
    moves = " / ".join(f"Ann asks Ben for {rank}: 1" for rank in "AKQJ9876")
    path = tmp_path / "long.txt"
    path.write_text(referee.dumps(log_of(moves, "go-fish", "Ann, Ben"), "text"), encoding="utf-8")
    brief, whole = (" ".join(run("audit", path, *more).stdout.split()) for more in ([], ["--steps"]))
    assert "Ben's deal would need 8 cards, with room for only 7" in brief and "add --steps" in brief
    assert "Ben hands" not in brief and whole.count("Ben hands") == 8 and "add --steps" not in whole
