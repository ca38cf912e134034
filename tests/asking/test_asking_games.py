"""Turns, draws, endings and claims, with the cases that other programs have got wrong."""

import pytest
from support.helpers import log_of, offences, report_of

import referee

TWO, THREE = "Ann, Ben", "Ann, Ben, Cat"
LOW_CLUBS = "Ann claims low clubs: Ann 2C 3C 4C, Cat 5C 6C 7C"


def small(moves, game="authors", players=TWO, ranks="A K", **rules):
    return report_of(moves, game, players, deck=f"ranks {ranks}", **rules)


def test_an_empty_hand_with_an_empty_stock_is_skipped():
    moves = "Ann asks Ben for A: 2 / Ann books A / Ann asks Cat for K: 0 / Cat asks Ann for Q: 1"
    report = small(moves, "go-fish", "Ann, Ben, Cat, Dan", "A K Q J", hand_sizes=[6, 2, 4, 4])
    assert report.status == "clean"


def test_an_empty_hand_draws_while_there_is_a_stock():
    report = small("Ann asks Ben for A: 2 / Ann books A / Ann draws / Ann asks Ben for K: 0", "go-fish", deal=2)
    assert report.status == "clean" and not report.notes


def test_a_refill_may_end_the_turn():
    moves = "Ann asks Ben for A: 2 / Ann books A / Ann draws / {} asks {} for K: 1"
    rules = {"hand_sizes": [2, 3], "after_refill": "pass", "ranks": "A K Q"}
    assert small(moves.format("Ben", "Ann"), "go-fish", **rules).status == "clean"
    assert offences(small(moves.format("Ann", "Ben"), "go-fish", **rules)) == [(4, "Ann", "out-of-turn")]


def test_a_dealt_book_is_shown_before_the_first_ask_and_out_of_turn():
    assert report_of("Cat books K / Ann asks Ben for AS: no").status == "clean"
    assert offences(report_of("Ann asks Ben for AS: no / Cat books K")) == [(1, "Cat", "unshown-book")]


def test_the_last_rank_of_the_game_ends_it_and_pays_the_bonus():
    moves = "Ann books Q / Ann asks Ben for AS: yes / Ann asks Ben for AH: yes / Ann asks Ben for AD: yes / Ann books A"
    last = " / Ann asks Ben for KS: yes / Ann asks Ben for KH: yes / Ann asks Ben for KD: yes"
    assert not small(moves + last, ranks="A K Q").finished
    report = small(moves + last + " / Ann books K", ranks="A K Q")
    assert (report.status, report.finished, report.winners, report.chips["Ann"]) == ("clean", True, ("Ann",), 4)


def test_in_an_all_way_tie_everyone_wins():
    report = small("Ann books A / Ben books K / Cat books Q", players=THREE, ranks="A K Q")
    assert (report.winners, set(report.chips.values())) == (("Ann", "Ben", "Cat"), {0})


@pytest.mark.parametrize(
    ("earlier", "sizes", "winners"), [("", [2, 2, 8], ("Ann",)), ("Ben books Q / ", [2, 6, 4], ("Ann", "Ben"))]
)
def test_of_two_players_out_together_more_books_wins(earlier, sizes, winners):
    moves = f"{earlier}Ann asks Ben for A: 2"
    options = {
        "game": "authors-parlett",
        "players": THREE,
        "ranks": "A K Q",
        "hand_sizes": sizes,
        "show_books": "optional",
    }
    assert small(moves, **options).winners == ("Ben",)
    report = small(moves + " / Ann books A", **options)
    assert (report.status, report.winners) == ("clean", winners)


def test_asking_a_player_who_has_no_cards_is_a_miss():
    moves = "Ben books A / Ann asks Ben for KS: no / Cat asks Ann for QS: yes"
    assert small(moves, players=THREE, ranks="A K Q").status == "clean"


def test_the_stock_running_out_can_end_the_game():
    moves = "Ann asks Ben for A: 0 / Ann draws / Ben asks Ann for K: 0 / Ben draws"
    assert small(moves, "go-fish", deal=3, ends="first-out-or-stock").finished
    assert not small(moves, "go-fish", deal=3).finished


def test_a_draw_from_an_empty_stock_is_impossible():
    report = report_of("Ann asks Ben for AS: no / Ann draws")
    assert report.impossible_at == 3 and "stock is empty" in report.conflict.explanation


@pytest.mark.parametrize("next_ask", ["Ann asks Ben for 7: 0", "Ben asks Ann for 9: 0"])
def test_after_a_draw_that_is_left_out_either_player_may_go_on(next_ask):
    report = report_of(f"Ann asks Ben for 7: 0 / {next_ask}", "go-fish", TWO)
    assert report.status == "clean" and "leaves out 1 draw" in report.notes[0]


def test_a_draw_that_is_left_out_is_not_made_early():
    hand = "Ann asks Ben for 7: 0 / Ann now holds 7 8 9 10 J Q K"
    assert report_of(hand, "go-fish", TWO).status == "clean"
    assert referee.knowledge(log_of("Ann asks Ben for 7: 0", "go-fish", TWO)).sizes == (7, 7)


def test_a_draw_recorded_after_a_book_is_not_a_second_draw():
    report = report_of("Ann asks Ben for 7S: no / Ann books K / Ann draws", "go-fish-parlett", THREE)
    assert report.status == "clean" and not report.notes


def test_a_lucky_draw_that_must_complete_the_book():
    moves = "Ann asks Ben for 7: 0 / Ann draws 7 and shows it / {}Ann asks Ben for 9: 1"
    assert report_of(moves.format("Ann books 7 / "), "go-fish", TWO, lucky_draw="book").status == "clean"
    assert offences(report_of(moves.format(""), "go-fish", TWO, lucky_draw="book")) == [(3, "Ann", "out-of-turn")]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("Ann asks Ben for AS: AH", (1, "Ben", "wrong-card")),
        ("Ann asks Ann for AS: no", (1, "Ann", "wrong-target")),
        ("Ann skips / Ann asks Ben for AS: no", (2, "Ann", "out-of-turn")),
        ("end / Ann books A", (2, "Ann", "played-after-end")),
    ],
)
def test_offences_of_procedure_are_free_unless_priced(moves, expected):
    free, priced = report_of(moves), report_of(moves, penalty={expected[2]: 2})
    assert offences(free) == [expected] and not any(free.chips.values())
    assert priced.chips[expected[1]] == -6


def test_after_a_forfeit_the_best_of_the_others_win():
    report = report_of("Ann books A / Ann books K / Cat books Q / Ann forfeits")
    assert (report.finished, report.winners) == (True, ("Cat",))


def test_a_wrong_announcement_is_a_note():
    report = small("Ann books A / Ben books K / result: winners Ann; books Ann 2")
    assert report.status == "clean"
    assert [note for note in report.notes if "announces" in note] == [
        "Line 4 announces Ann as the winner, but the replay makes it Ann and Ben.",
        "Line 4 announces 2 books for Ann, but the replay finds 1.",
    ]


def test_the_literary_deck():
    moves = "Ann asks Ben for Tom Sawyer: no / Ben asks Ann for tom sawyer: yes"
    (found,) = report_of(moves, deck="literary").infractions
    assert (found.rank, found.explanation.splitlines()[0]) == (
        "Twain",
        "Ann asked Ben for Tom Sawyer while holding it.",
    )


@pytest.mark.parametrize(
    ("game", "rules", "reason"),
    [
        ("authors", {"lucky_draw": "any"}, "needs a stock"),
        ("authors", {"refill": 1}, "needs a stock"),
        ("authors", {"give": "one"}, "name a rank"),
        ("authors", {"book_size": 3}, "does not divide"),
        ("go-fish", {"ask_held": True}, "name a card"),
        ("go-fish", {"wins": "first-out"}, "game goes on"),
        ("go-fish", {"deal": 14}, "too small"),
        ("go-fish", {"after_miss": "right"}, "left or asked"),
        ("go-fish", {"rules": {"claim": "any-time"}}, "no house rule"),
        ("go-fish", {"penalty": {"withold-card": 1}}, "withheld-card"),
    ],
)
def test_rules_that_make_no_sense_are_refused_with_the_reason(game, rules, reason):
    with pytest.raises(referee.LogError, match=reason) as caught:
        log_of("", game, **rules)
    assert caught.value.line == 4


def literature(moves, **rules):
    return report_of(moves, "literature", "Ben, Cat, Dan, Ann", **rules)


@pytest.mark.parametrize(
    ("truth", "rules", "scores"),
    [
        ("", {}, [0, 1]),
        ("; actually Ben 7C", {}, [1, 0]),
        ("; actually Ann 7C", {}, [0, 0]),
        ("; actually Ann 7C", {"misplaced": "opponents"}, [1, 0]),
    ],
)
def test_who_scores_a_claim(truth, rules, scores):
    report = literature(f"{LOW_CLUBS}{truth} / Ann asks Ben for AS: no", **rules)
    assert report.status == "clean"
    assert report.scores == dict(zip(["Ben & Dan", "Cat & Ann"], scores, strict=True))


@pytest.mark.parametrize(
    ("claim", "cause"),
    [(LOW_CLUBS + " 2C", "twice"), (LOW_CLUBS[:-3], "leaves out 7C"), (LOW_CLUBS + " AS", "another set")],
)
def test_a_claim_must_name_each_card_once(claim, cause):
    with pytest.raises(referee.LogError, match=cause):
        literature(claim)


def test_a_claim_in_json_cannot_name_a_card_twice():
    header = '{"game": "literature", "players": ["Ann", "Ben", "Cat", "Dan"]}'
    holders = ", ".join(f'"{rank}C": "Ann"' for rank in "2345672")
    with pytest.raises(referee.LogError, match="twice") as caught:
        referee.parse(f'{header}\n{{"event": "claim", "player": "Ann", "set": "low clubs", "holders": {{{holders}}}}}')
    assert caught.value.line == 2


def test_a_claim_out_of_turn_depends_on_the_house_rule():
    moves = f"Ann asks Ben for AS: no / {LOW_CLUBS} / Ann asks Ben for KS: no"
    assert offences(literature(moves)) == [(2, "Ann", "out-of-turn")]
    assert literature(moves, claim="any-time").status == "clean"


def test_a_teammate_may_not_be_asked():
    assert offences(literature("Ann asks Cat for AS: yes")) == [(1, "Ann", "wrong-target")]


def test_the_end_game_of_literature():
    deck = {"sets": {name: [f"{name}{n}" for n in (1, 2, 3, 4)] for name in "xyz"}}
    moves = """
        Ann claims x: Ann x1 x2 x3, Cat x4
        Cat asks Ben for y1: yes
        Cat claims y: Cat y1 y2 y3 y4; actually Dan y4
        Dan claims z: Ben z1 z2, Dan z3 z4
    """
    report = literature(moves, deck=deck)
    assert (report.status, report.finished, report.winners) == ("clean", True, ("Ben", "Dan"))


def test_two_claims_out_of_turn_still_only_offer_the_turn():
    moves = f"Ann asks Ben for AS: no / {LOW_CLUBS} / Ann claims low hearts: Ann 2H 3H 4H, Cat 5H 6H 7H"
    assert literature(moves + " / Ben asks Ann for KS: no", claim="any-time").status == "clean"


def test_a_card_cannot_be_booked_before_it_is_drawn():
    assert report_of("Ann asks Ben for 7: 0 / Ann books K / Ann draws KH", "go-fish", TWO).impossible_at == 4


@pytest.mark.parametrize(("draw", "drawn"), [("", ""), ("Ann draws / ", " 9")])
def test_a_miss_that_is_put_right_at_once_needs_no_draw(draw, drawn):
    moves = f"Ann asks Ben for A: 0 / Ben gives A to Ann / {draw}Ann asks Ben for K: 1 / Ann holds A A K K 2 3 4 5 6"
    assert offences(report_of(moves + drawn, "go-fish", TWO)) == [(1, "Ben", "withheld-card")]


def test_a_lucky_card_may_be_shown_on_the_next_line():
    moves = "Ann asks Ben for 7: 0 / Ann draws 7 / {}Ann asks Ben for 8: 0"
    assert report_of(moves.format("Ann shows 7 / "), "go-fish", TWO).status == "clean"
    assert (2, "Ann", "unshown-draw") in offences(report_of(moves.format(""), "go-fish", TWO))
