"""Why a viewer is sure, and what the whole log proves of each moment."""

import re
from itertools import permutations
from random import Random

import pytest
from helpers import EXAMPLES, log_of

import referee
from referee.asking.offences import in_force
from referee.asking.proofs.crowding import STOCK
from referee.asking.proofs.hindsight import Hindsight
from referee.asking.proofs.one_rank import OneRankProofs
from referee.asking.replay import AskingReplay
from referee.english import from_words
from referee.events import Ask, Book, Deal, Draw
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
    assert [from_words(re.search(r"at least (\w+)", text)[1]) for text in follows.values()] == [3, 1, 1]
    assert closing.text == f"That makes 5 cards, and there was room for only {view.sizes[0]}."


def test_a_count_may_be_of_one_draw():
    why = referee.knowledge(log_of(ONE_DRAW, "go-fish", "Ann, Ben")).why("Ben", "5")
    assert why[0] == "Suppose that Ben had a five after line 10. Count the cards in Ben's draw at line 9."
    assert why[-2:] == ["That makes 2 cards, and there was room for only 1.", "So Ben has no fives."]


def test_a_proof_names_the_viewers_own_cards_just_when_it_rests_on_them():
    assert (
        referee.knowledge(FULL, at=21, viewer="Ann").why("Cat", "2S")[0]
        == "Ann was dealt 2♥, 2♦ and 2♣ and no other two."
    )
    assert not any("Ann" in reason for reason in referee.knowledge(FULL, at=41, viewer="Ann").why("Ben", "10H"))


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
    assert [reason.line for reason in hindsight.reasoner(hindsight.moments[1]).why(1, "AS", True).reasons] == [8, None]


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
    closing = "Then 2 cards (a seven and a five) must have been drawn by Ben at line 9, but there was room for only 1."
    assert dispute.reasons[-1].text == closing


def test_a_verdicts_long_count_is_folded_rank_by_rank(no_suggestions):
    moves = " / ".join(f"Ann asks Ben for {rank}: 1" for rank in "AKQJ9876543")
    conflict = referee.audit(log_of(moves, "go-fish", "Ann, Ben", hand_sizes="11, 10")).conflict
    first, *steps, last = conflict.reasons
    assert first.text == "Count the cards that must have been dealt to Ben."
    assert [(reason.step, reason.line) for reason in steps[:2]] == [("The aces", 2), ("The aces", None)]
    assert len({reason.step for reason in steps}) == 11
    assert last.text == "That is 11 cards, and there was room for only 10."


@pytest.mark.parametrize("rules", [{}, {"book_size": 2}, {"ask": "card"}])
def test_the_cards_that_some_lines_give_a_seat_did_come_to_it(rules):
    pinned = 0
    for seed in range(4):
        log, random = referee.simulate("go-fish", 3, seed=seed, hands=True, rules=rules).log, Random(seed)
        public = AskingReplay(log, PUBLIC).apply_all(log.entries)
        proofs, deck = OneRankProofs(public, in_force(public.rules)), public.deck
        for rank in deck.ranks:
            evidence = sorted(random.sample(range(3, len(log.events)), 30))
            came_to = dict.fromkeys(deck.sets[rank], STOCK)
            for event in (event for event in log.events[: evidence[-1] + 1] if isinstance(event, Deal | Draw)):
                cards = event.cards if isinstance(event, Deal) else [event.card]
                came_to |= {card: public.seats[event.player] for card in cards if card in came_to}
            needs = proofs.needs(rank, [], evidence)
            assert any(
                all(
                    name in (card, rank) and came_to[card] in seats
                    for card, (name, seats) in zip(cards, needs, strict=True)
                )
                for cards in permutations(came_to)
            )
            pinned += sum(len(seats) == 1 for _, seats in needs)
    assert pinned > 20
