"""House rules against `oracles.by_the_book`."""

from itertools import combinations, product
from random import Random

from oracles.by_the_book import colour_pairs_game, first_hands_without_pairs, scat_losses
from support.helpers import report_of

PLAYERS = ["Ann", "Ben", "Cat"]


def test_scat_takes_the_lives_that_its_rules_say():
    cards, seen = [rank + suit for rank in ("A", "K", "Q") for suit in "SHDC"], set()
    for seed in range(80):
        random = Random(seed)
        rules = {"knocker": random.choice(["alone", "always-two"]), "three_of_a_kind": random.random() < 0.5}
        dealt = random.sample(cards, 9)
        hands = {player: dealt[seat::3] for seat, player in enumerate(PLAYERS)}
        shown = " / ".join(f"{player} reveals {' '.join(hand)}" for player, hand in hands.items())
        kept = random.choice(["complete", "score"])
        report = report_of(
            f"Ann knocks / Ben passes / Cat passes / {shown}", "scat", "Ann, Ben, Cat", kept=kept, **rules
        )
        assert report.lost == scat_losses(hands, "Ann", rules), seed
        seen.add((report.lost["Ann"], sum(report.lost.values())))
    assert {(0, 1), (2, 2), (2, 3), (1, 2)} <= seen


def test_pairs_by_colour_are_played_and_scored_as_their_rules_say():
    rules = {"deck": "colour-pairs", "ask": "card", "after_book": "left", "book_points": "rank"}
    for seed in range(8):
        lines, points = colour_pairs_game(Random(seed), asks=25)
        report = report_of(" / ".join(lines), "go-fish", "Ann, Ben", **rules)
        assert (report.status, report.scores) == ("clean", points), seed


def test_first_hands_without_their_pairs_are_possible_just_if_some_deal_leaves_them(no_suggestions):
    ranks, rules = "AKQ", {"deck": "ranks A K Q", "deal": 3, "book_size": 2, "show_books": "automatic"}
    printed = first_hands_without_pairs(ranks, 3)
    hands = [hand for size in (1, 2, 3) for hand in combinations(ranks, size) if "A" in hand]
    for ann, ben in product(hands, repeat=2):
        report = report_of(f"Ann holds {' '.join(ann)} / Ben holds {' '.join(ben)}", "go-fish", "Ann, Ben", **rules)
        assert report.status == ("clean" if (ann, ben) in printed else "impossible"), (ann, ben)
