"""Scat, and the newer rules of the other exchange games."""

import pytest
from support.helpers import log_of, offences, report_of

import referee

THREE = "Ann, Ben, Cat"
KNOCK = "spare: 2D / Ann knocks / Ben passes / Cat passes"


def scat(moves, **rules):
    return report_of(moves, "scat", THREE, **rules)


@pytest.mark.parametrize(
    ("hands", "lost"),
    [
        (("7H 8H 9S", "KS QS 7D", "AC KC 3C"), (2, 0, 0)),
        (("KH QH 2S", "KS QS 7D", "AC KC 3C"), (0, 1, 0)),
        (("KH QH 9H", "KS QS 7D", "JC KC 3H"), (0, 1, 1)),
        (("KH QH 2S", "9S 9H 9D", "5C 5H 6C"), (0, 1, 0)),
        (("2H 3S 4C", "AS KS QS", "5C 5H 6C"), (1, 0, 1)),
    ],
    ids=["the knocker alone", "the knocker ties", "two tie", "three of a kind is no more", "a 31"],
)
def test_who_loses_a_life(hands, lost):
    shown = " / ".join(f"{player} reveals {hand}" for player, hand in zip(THREE.split(", "), hands, strict=True))
    report = scat(f"{KNOCK} / {shown}")
    assert (report.status, tuple(report.lost.values())) == ("clean", lost)


@pytest.mark.parametrize(
    ("rules", "hands", "lost"),
    [
        ({"knocker": "always-two"}, ("KH QH 2S", "KS QS 7D", "AC KC 3C"), (2, 1, 0)),
        ({"knocker": "always-two"}, ("KH QH 9H", "AS KS QS", "5C 5H 6C"), (2, 0, 1)),
        ({"knocker": "always-two"}, ("KH QH 9H", "KS QS 7D", "AC KC 3C"), (0, 1, 0)),
        ({"knocker": "always-two", "kept": "score"}, ("KH QH 2S", "KS QS 7D", "AC KC 3C"), (2, 1, 0)),
        ({"knocker": "like-others"}, ("7H 8H 9S", "KS QS 7D", "AC KC 3C"), (1, 0, 0)),
        ({"three_of_a_kind": True}, ("KH QH JH", "9S 9H 9D", "AC KC 9C"), (0, 0, 1)),
    ],
)
def test_who_loses_a_life_under_house_rules(rules, hands, lost):
    shown = " / ".join(f"{player} reveals {hand}" for player, hand in zip(THREE.split(", "), hands, strict=True))
    assert tuple(scat(f"{KNOCK} / {shown}", **rules).lost.values()) == lost


def test_a_score_with_its_knock_gives_a_knocker_who_ties_two_lives():
    report = scat("Ann knocks / Ann and Ben lose / next deal / Ann and Ben lose", kept="score", knocker="always-two")
    assert [deal.lost for deal in report.deals] == [{"Ann": 2, "Ben": 1}, {"Ann": 1, "Ben": 1}]


def test_a_31_that_is_shown_ends_the_deal_with_no_other_hand_known():
    report = scat("spare: AS / Ann takes AS / Ann reveals AS KS QS / Ben draws")
    assert tuple(report.lost.values()) == (0, 1, 1) and offences(report) == [(4, "Ben", "played-after-end")]


def test_all_show_when_the_stock_is_empty():
    moves = "spare: AS / Ann draws / Ann discards KS / Ben draws / Ben discards QS"
    assert scat(f"{moves} / Cat draws", deck="ranks A K Q").status == "impossible"
    assert offences(scat(f"{moves} / Cat knocks", deck="ranks A K Q")) == [(6, "Cat", "played-after-end")]


def test_half_a_turn_that_is_left_out_is_no_offence_and_gets_a_note():
    report = scat("spare: 2D / Ann discards 3C / Ben takes 3C / Cat takes 9H / Cat discards 4S")
    assert report.status == "clean"
    assert [note.split(" before")[0] for note in report.notes] == [
        "Line 3: the log leaves out a draw from the stock",
        "Line 5: the log leaves out a discard",
    ]


@pytest.mark.parametrize(
    ("moves", "found"),
    [
        ("Ann takes 2D / Ann discards 2D", (3, "Ann", "illegal-exchange")),
        ("Ann draws / Ann discards 3C / Ben takes 2D", (4, "Ben", "illegal-exchange")),
        ("Ann passes", (2, "Ann", "illegal-exchange")),
        ("Ben draws / Ben discards 3C", (2, "Ben", "out-of-turn")),
        ("Ann draws / Ann discards 3C / Ann knocks", (4, "Ann", "out-of-turn")),
    ],
)
def test_offences(moves, found):
    assert offences(scat(f"spare: 2D / {moves}")) == [found]


def test_a_card_that_is_not_on_the_pile_cannot_be_taken():
    assert scat("spare: 2D / Ann takes 9H").impossible_at == 3


def test_the_table_lists_each_half_of_a_turn():
    table = referee.Table.create(None, "blitz", ["Ann", "Ben"], rules={"knock": "after-swap"})
    steps = {
        "Ann holds 7H 8H 9S": None,
        "spare: 2D": ["Ann draws", "Ann takes 2D", "Ann knocks"],
        "Ann takes 2D": ["Ann discards 7H", "Ann discards 8H", "Ann discards 9S"],
        "Ann discards 9S": ["Ann knocks", "Ben draws", "Ben takes 9S", "Ben knocks"],
        "Ann knocks": ["Ben draws", "Ben takes 9S", "Ben passes", "Ben knocks"],
    }
    for entry, moves in steps.items():
        assert not table.record(entry)
        assert moves is None or [move.text for move in table.legal()] == moves


def test_only_the_drawer_learns_a_drawn_card():
    log = log_of("Ann holds 7H 8H 9S / Ben holds 2C 3C 4C / spare: 2D / Ann draws KS / Ann discards 9S", "scat", THREE)
    chances = [referee.knowledge(log, viewer=viewer).chance("Ann", "KS") for viewer in ("Ann", "Ben", None)]
    assert chances == [1, pytest.approx(3 / 47), pytest.approx(3 / 50)]


@pytest.mark.parametrize(
    "game", ["thirty-one", "commerce", "commerce-trade", "whisky-poker", "stop-the-bus", "knack", "scat"]
)
def test_any_exchange_game_can_be_played_for_lives_with_a_knock_after_the_swap(game):
    log = referee.simulate(game, 3, seed=1, rules={"lives": 1, "knock": "after-swap"}).log
    report = referee.audit(log)
    assert (report.status, len(report.winners), any(report.chips.values())) == ("clean", 1, False)
    strict = referee.audit(
        referee.Log(referee.Header(game, log.players, dealer=log.dealer, rules={"lives": 1}), log.events)
    )
    assert "With `knock: after-swap` this log is clean." in strict.notes


@pytest.mark.parametrize(
    ("moves", "lost"),
    [
        ("Ann calls double kemps / Ann reveals 7H 7S 7D 7C / Cat reveals 9H 9S 9D 9C", (0, 2, 0, 2)),
        ("Ann calls double kemps / Cat reveals 9H 9S 9D 8C", (1, 0, 1, 0)),
        ("Ann calls double kemps / Cat reveals 9H 9S 9D 9C", (0, 0, 0, 0)),
        ("Ben calls counter kemps / Cat reveals 9H 9S 9D 9C", (1, 0, 1, 0)),
    ],
)
def test_the_other_calls_of_kemps(moves, lost):
    assert tuple(report_of(f"spare: 2C 3D 4S 5H / {moves}", "kemps").lost.values()) == lost


def score_of(moves, **rules):
    return scat(moves, kept="score", **rules)


@pytest.mark.parametrize(("hand", "lost"), [("KH 5H 2S", [2, 0, 0]), ("KH QH 2S", [0, 1, 0])])
def test_in_a_score_the_knock_counts_with_the_hands_that_are_shown(hand, lost):
    report = score_of(f"Ann knocks / Ben knocks / Ann reveals {hand} / Ben reveals KS QS 7D / Cat reveals AC KC 3D")
    assert list(report.lost.values()) == lost


def test_in_a_score_a_knock_after_an_outcome_is_the_next_deals():
    report = score_of("Ann knocks / Ann loses / Ben knocks / Ben loses", knocker="always-two")
    assert (list(report.lost.values()), len(report.deals)) == ([2, 2, 0], 2)


@pytest.mark.parametrize(
    ("knocker", "outcome", "lives", "due"),
    [
        ("alone", "Ann loses", 1, "two lives"),
        ("alone", "Ann loses 2", 2, None),
        ("alone", "Ann and Ben lose", 1, None),  # Cat may have shown a 31.
        ("alone", "Ann, Ben and Cat lose", 1, "no life for a tie"),
        ("always-two", "Ann loses 1", 1, "two lives"),
    ],
)
def test_an_outcome_stands_as_written_with_a_note_if_the_knocker_owes_otherwise(knocker, outcome, lives, due):
    report = score_of(f"Ann knocks / {outcome}", knocker=knocker)
    note = f"Line 3: Ann knocked, and so by the rules loses {due}. The outcome stands as written."
    assert (report.lost["Ann"], report.notes) == (lives, (note,) if due else ())


def test_three_of_a_kind_can_be_typed_in_words_and_counts_in_a_showdown():
    rules = referee.parse("game: scat\nplayers: Ann, Ben\nthree of a kind: yes\n").header.rules
    hands = {"Ann": ["5H", "5S", "5C"], "Ben": ["KS", "QS", "JS"]}
    assert referee.showdown("scat", hands) == [["Ben"], ["Ann"]]
    assert referee.showdown("scat", hands, rules=rules) == [["Ann"], ["Ben"]]
