from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import StandardHighHand

import referee
from referee.matches import rankings
from referee.model import shapes
from referee.model.cards import STANDARD

HANDS = list(combinations(STANDARD.cards, 3))


def classes(ranking):
    counts = Counter(ranking(hand).key[0] for hand in HANDS)
    return [counts[key] for key in sorted(counts, reverse=True)]


def test_the_classes_of_all_three_card_hands():
    assert len(HANDS) == 22_100
    assert classes(rankings.brag) == [52, 48, 720, 1096, 3744, 16_440]
    # Three suits: 4 × 13³ hands, less the tricons.
    assert classes(rankings.commerce) == [52, 48, 22_100 - 100 - 8736, 8736]
    assert classes(rankings.thirty_one)[:2] == [24, 52]
    assert classes(rankings.schwimmen)[:3] == [4, 24, 48]


@pytest.mark.parametrize("ranking", [rankings.brag, rankings.commerce, rankings.thirty_one, rankings.schwimmen])
def test_the_order_of_three_cards_never_matters(ranking):
    assert all(len(set(map(ranking, permutations(hand)))) == 1 for hand in HANDS)


@given(st.permutations(STANDARD.cards), st.permutations(range(5)))
def test_the_order_of_a_poker_hand_never_matters(deck, order):
    assert rankings.poker(deck[:5]) == rankings.poker([deck[i] for i in order])


def test_every_kind_of_poker_hand_ranks_and_is_named_as_pokerkit_has_it():
    hands = [[rank + "S" for rank in ranks] for ranks in combinations(STANDARD.ranks, 5)]
    for ranks in combinations_with_replacement(STANDARD.ranks, 5):
        if len(set(ranks)) > 1:
            hands.append([rank + suit for rank, suit in zip(ranks, "SHDCS", strict=True)])
    assert len(hands) == 7462
    theirs = []
    for hand in sorted(hands, key=rankings.poker):
        theirs.append(StandardHighHand("".join(card[:-1].replace("10", "T") + card[-1].lower() for card in hand)).entry)
        name = rankings.poker(hand).name.split(",")[0]
        assert name.removeprefix("a ").removesuffix("s") == theirs[-1].label.value.lower()
    assert all(worse.index < better.index for worse, better in pairwise(theirs))
    assert len({rankings.poker(hand).key for hand in hands}) == len(hands)


def test_the_hands_that_must_be_shown_are_those_that_count_31_or_more():
    for hand in HANDS:
        must = shapes.THIRTY_ONE_OR_TWO.met(lambda cards, number, hand=hand: len(cards & set(hand)) >= number, all, any)
        assert must == (rankings.schwimmen(hand).key[0] >= 31)


@pytest.mark.parametrize(
    ("game", "ann", "ben", "why"),
    [
        ("thirty-one", "9C 9D 9H", "KH QH JH", "Ann wins: 30½, three nines, beats 30 in hearts."),
        ("thirty-one", "9C 9D 9H", "2C 2D 2H", "Ann and Ben tie with 30½, three nines and 30½, three twos."),
        ("bastard", "AS 2H 3D", "AH KS QD", "Ann wins: a run, A-2-3, beats a run, A-K-Q."),
        (
            "commerce",
            "2S 3S 4S",
            "2H 3H 4H",
            "Ben wins: a sequence, 4-3-2 of hearts ties with Ann's hand, and Ben is the dealer.",
        ),
        (
            "whisky-poker",
            "AS 2H 3D 4C 5C",
            "2S 3H 4D 5S 6C",
            "Ben wins: a straight, 6-5-4-3-2, beats a straight, 5-4-3-2-A.",
        ),
    ],
)
def test_a_showdown_says_why(game, ann, ben, why):
    assert referee.showdown(game, {"Ann": ann.split(), "Ben": ben.split()}).why == why


@pytest.mark.parametrize(
    ("game", "ben", "cause"),
    [
        ("commerce", "AS 2H 3H", "twice"),
        ("commerce", "2H 3H", "3 cards"),
        ("schwimmen", "2H 7H 8H", "no card"),
        ("kemps", "", "no showdown"),
    ],
)
def test_a_showdown_refuses_hands_that_cannot_be(game, ben, cause):
    with pytest.raises(referee.LogError, match=cause):
        referee.showdown(game, {"Ann": ["AS", "KS", "QS"], "Ben": ben.split()})
