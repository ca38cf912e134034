"""Why a viewer is sure, and what the whole log proves of each moment."""

from collections import Counter

import pytest
from support.helpers import EXAMPLES, log_of

import referee
from referee import Technique
from referee.asking.proofs.hindsight import Hindsight
from referee.asking.proofs.pigeonhole import _forced_cards, slots_by_seat
from referee.asking.proofs.premises import Premises
from referee.asking.replay import AskingReplay
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.events import Ask, Book, Deal, Draw
from referee.family.reasons import in_brief
from referee.family.sight import PUBLIC

FULL = referee.read(EXAMPLES / "full-game.txt")
ONE_DRAW = """
    Ann asks Ben for 7: 0 / Ann draws 2 and shows it / Ben asks Ann for 4: 0 / Ben draws 3 and shows it
    Ann asks Ben for 5: 0 / Ann draws 2 and shows it / Ben asks Ann for 4: 0 / Ben draws
    Ann asks Ben for 7: 1
"""


def test_a_count_is_given_rank_by_rank_and_adds_up():
    view = referee.knowledge(FULL, at=79)
    supposition, *steps, closing = view.argument(0, "KS", False).reasons
    assert supposition.text == "Suppose that Ann had K♠ after line 79. Count the cards in Ann's hand."
    follows = {reason.step: reason.text for reason in steps}
    assert list(follows) == ["The queens", "The eights", "The kings"]
    assert list(follows.values()) == [
        "So those cards include three queens.",
        "So those cards include an eight.",
        "If so, those cards include a king.",
    ]
    assert closing.text == f"That makes 5 cards, but there was room for only {view.sizes[0]}."


def test_a_count_may_be_of_one_draw():
    why = referee.knowledge(log_of(ONE_DRAW, "go-fish", "Ann, Ben")).why("Ben", "5", steps=True)
    assert why[0] == "Suppose that Ben had a five after line 10. Count the cards in Ben's draw at line 9."
    assert why[-2:] == ["That makes 2 cards, but there was room for only 1.", "So Ben has no fives."]


def test_a_proof_names_the_viewers_own_cards_just_when_it_rests_on_them():
    log = log_of("Ann holds AS AH KS QS / Ben asks Ann for AD: no", players="Ann, Ben, Cat", deck="ranks A K Q")
    assert referee.knowledge(log, viewer="Ann").why("Ben", "AC")[0] == "Ann was dealt A♠ and A♥ and no other ace."
    assert not any("dealt" in reason for reason in referee.knowledge(log, viewer="Ann").why("Cat", "AD"))


def test_a_proof_does_not_rest_on_a_lie():
    log = log_of("Ann asks Ben for 7: 0 / Ben gives Ann 7 7 7", "go-fish", "Ann, Ben")
    view = referee.knowledge(log)
    assert view.chance("Ben", "7") == 0
    assert not any("Ben had no sevens" in reason for reason in view.why("Ben", "7"))


def test_hindsight_knows_what_a_later_line_shows():
    log = referee.read(EXAMPLES / "first.txt")
    hindsight = Hindsight(log, log.entries)
    assert [hindsight.holds(moment, 1, "AS") for moment in hindsight.moments] == [True, True, True, False]
    assert hindsight.holds(hindsight.moments[1], 1, "2C") is None
    assert [reason.line for reason in hindsight.why(hindsight.moments[1], 1, "AS", True).reasons] == [8, None]


def true_hands(log):
    """Each player's cards after each event that the table saw, from a log that records them all."""
    hands = {event.player: set(event.cards) for event in log.events if isinstance(event, Deal)}
    yield hands
    for event in log.events[len(hands) :]:
        if isinstance(event, Ask):
            hands[event.target] -= set(event.handed)
            hands[event.player] |= set(event.handed)
        elif isinstance(event, Draw):
            hands[event.player].add(event.card)
        elif isinstance(event, Book):
            hands[event.player] -= set(log.game.deck.sets[event.rank])
        yield hands


@pytest.mark.parametrize(("game", "moves"), [("go-fish", 16), ("authors", 20), ("quartets", 20)])
def test_hindsight_is_true_and_knows_more_than_the_table_did(game, moves):
    played = referee.simulate(game, 3, seed=2, moves=moves)
    log, deck, more = played.log, played.log.game.deck, 0
    hindsight, public = Hindsight(log, log.entries), [None, *referee.timeline(log)]
    for now, hands, view in zip(hindsight.moments, true_hands(played.recorded), public, strict=True):
        for player, seat in log.game.seats.items():
            for name in public[-1].keys:
                holds, count = hindsight.holds(now, seat, name), sum(deck.answers(card, name) for card in hands[player])
                assert holds in (None, count > 0)
                assert not deck.is_rank(name) or hindsight.least(now, seat, name) <= count
                if view and view.chance_at(seat, name) in (0, 1):
                    assert holds is not None
                elif holds is not None:
                    more += 1
    assert more > 50


def test_a_verdicts_count_may_be_of_one_draw():
    moves = f"{ONE_DRAW.strip()} / Ann asks Ben for 5: 1"
    (dispute,) = referee.audit(log_of(moves, "go-fish", "Ann, Ben")).disputes
    first, *_, cards, last = (reason.text for reason in dispute.reasons)
    assert first == "Count the cards in Ben's draw at line 9."
    assert cards == "So those cards include a seven and a five."
    assert last == "That makes 2 cards, but there was room for only 1."


def test_a_verdicts_long_count_is_folded_rank_by_rank(no_suggestions):
    moves = " / ".join(f"Ann asks Ben for {rank}: 1" for rank in "AKQJ9876543")
    conflict = referee.audit(log_of(moves, "go-fish", "Ann, Ben", hand_sizes="11, 10")).conflict
    first, *steps, last = conflict.reasons
    assert first.text == "Count the cards in Ben's deal."
    assert [(reason.step, reason.line) for reason in steps[:2]] == [("The aces", 2), ("The aces", None)]
    assert len({reason.step for reason in steps}) == 11
    assert last.text == "That makes 11 cards, but there was room for only 10."


@pytest.mark.parametrize(("game", "seed"), [("go-fish", 0), ("go-fish", 5)])
def test_the_cards_that_a_count_puts_in_some_places_did_come_to_them(game, seed):
    played = referee.simulate(game, 3, seed=seed, moves=60, hands=True)
    replay = AskingReplay(played.log, PUBLIC).apply_all(played.log.entries)
    deck, last = replay.deck, replay.at
    formula = Premises(replay).formula_up_to(last, None, Worlds(Work(), covering=True))
    got = Counter()
    for event in played.log.events:
        if isinstance(event, Deal | Draw) and event.player == "Ann":
            cards = event.cards if isinstance(event, Deal) else [event.card]
            got.update([*cards, *map(deck.rank_of, cards)])
    places, fair, found = slots_by_seat(replay.story, last)[0], list(formula.premises.values()), 0
    for number, rank in enumerate(deck.ranks):
        forced = _forced_cards(formula, fair, replay.story, number, places, [0])
        assert len(forced) <= got[rank] and all(got[card] for card in forced)
        found += len(forced)
    assert found > 10


THREE = {"players": "Ann, Ben, Cat", "deck": "ranks A K Q J 10 9"}
TWO_ACES = "Ann asks Ben for AS: yes / Ann asks Ben for AH: yes"


@pytest.mark.parametrize(
    ("moves", "player", "card", "techniques"),
    [
        ("Ann asks Ben for AS: yes", "Ann", "AS", ["record"]),
        ("Ann asks Ben for AS: no", "Ben", "AS", ["rule"]),
        ("Ann asks Ben for AS: no", "Cat", "AS", ["rule", "other-hands"]),
        (f"{TWO_ACES} / Ann asks Cat for AD: no", "Ann", "AC", ["rule", "rule", "rule", "other-cards"]),
        ("Ann asks Ben for AS: no", "Ann", "AS", ["rule"]),
    ],
)
def test_each_step_of_a_certainty_has_its_technique(moves, player, card, techniques):
    view = referee.knowledge(log_of(moves, **THREE))
    reasons = view.argument(view.game.seats[player], card, view.chance(player, card) == 1).reasons
    assert [reason.technique for reason in reasons] == techniques


@pytest.mark.parametrize(
    ("moves", "technique"),
    [
        ("Ann asks Ben for AS: no / Ben asks Ann for AS: yes", Technique.TRACING),
        ("Ann asks Ben for AS: no / Ben asks Cat for AS: no", Technique.OTHER_HANDS),
        ("Ann asks Ben for AS: no / Ben books A", Technique.TRACING),
        ("Ann books A / Ann asks Ben for AS: no", Technique.OTHER_CARDS),
        ("Ann asks Ben for AS: no / Ben books K / Ben books Q / Ben books J", Technique.COUNT),
    ],
)
def test_the_last_step_of_a_verdicts_proof_has_its_technique(moves, technique, no_suggestions):
    report = referee.audit(log_of(moves, **THREE))
    found = report.conflict or (*report.infractions, *report.disputes)[-1]
    assert found.reasons[-1].technique is technique


@pytest.mark.parametrize("game", ["authors", "literature", "commerce"])
def test_every_step_is_typed_and_cites_its_line_once(game):
    log = referee.simulate(game, 4, seed=1, cheating=0.1, moves=24).log
    report, view = referee.audit(log), referee.knowledge(log)
    proofs = [found.reasons for found in (*report.infractions, *report.disputes)]
    for seat, row in enumerate(view.odds.values()):
        proofs += [view.argument(seat, card, chance == 1).reasons for card, chance in row.items() if chance in (0, 1)]
    assert len(proofs) > 10
    for reasons in proofs:
        assert all(isinstance(reason.technique, Technique) for reason in reasons)
        cited = [reason.line for reason in reasons if reason.line]
        assert len(cited) == len(set(cited))
        assert all(reason.label == f"Line {reason.line}" for reason in reasons if reason.line)
        assert len(in_brief(reasons, log.numbering)) <= 8
