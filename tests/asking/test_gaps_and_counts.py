"""Gaps, counts, vague asks and automatic books, case by case."""

import pytest
from support.helpers import EXAMPLES, log_of, offences, report_of

import referee

SMALL = {"players": "Ann, Ben", "deck": "ranks A K Q"}


def test_a_book_held_on_both_sides_of_a_gap_is_one_holding():
    moves = "Ann holds AS AH AD AC KS QH / Ann asks Ben for KD: yes / ... / Ann asks Ben for KC: yes / Ann books A"
    assert offences(report_of(moves, **SMALL)) == [(2, "Ann", "unshown-book")]


@pytest.mark.parametrize(("books", "winners"), [("Ann books A", ()), ("Ann books A / Ann books K", ("Ann",))])
def test_books_made_in_a_gap_pay_nothing_and_may_leave_the_winner_open(books, winners):
    report = report_of(f"{books} / ... / counts: Ann 0, Ben 0", hand_sizes=[8, 4], **SMALL)
    assert (report.finished, report.winners) == (True, winners) and "unrecorded" in report.notes[-1]
    assert report.chips["Ann"] == len(report.books["Ann"]) + len(winners)


def test_the_stock_never_grows_in_a_gap():
    assert report_of("... / counts: Ann 1, Ben 1", "go-fish", deal=3, **SMALL).status == "clean"
    assert report_of("... / counts: Ann 0, Ben 1", "go-fish", deal=5, **SMALL).status == "impossible"


def test_automatic_books_count_where_the_log_shows_them():
    moves = "Ann holds A A K / Ben holds K Q Q / Ann asks Ben for K: 1"
    report = report_of(moves, "go-fish", deal=3, book_size=2, show_books="automatic", **SMALL)
    assert report.books == {"Ann": ("A", "K"), "Ben": ("Q",)}
    assert report_of(f"{moves} / Ben books K", "go-fish", deal=3, book_size=2, show_books="automatic", **SMALL).conflict


def test_a_game_with_automatic_books_can_be_simulated_with_its_truth():
    rules = {"show_books": "automatic", "deal": 3}
    game = referee.simulate("go-fish", 3, cheating=0.2, hands=True, rules=rules, deck={"ranks": list("AKQJ")})
    report = referee.audit(game.log)
    assert report.finished and game.offences and offences(report) == offences_of(game)


def offences_of(game):
    return [(offence.move, offence.player, offence.kind) for offence in game.offences]


def test_odds_after_a_gap_ask_for_the_counts_and_then_start_afresh():
    moves = "Ann books A / Ann asks Ben for KS: no / ..."
    with pytest.raises(referee.KnowledgeError, match='add "counts: Ann N, Ben N, Cat N, Dan N"'):
        referee.knowledge(log_of(moves))
    view = referee.knowledge(log_of(f"{moves} / counts: Ann 6, Ben 18, Cat 12, Dan 12"))
    assert view.exact and (view.chance("Ben", "KS"), view.chance("Ann", "AS")) == (pytest.approx(18 / 48), 0)
    assert view.why("Ann", "AS")[0].startswith("Line 2")


def test_lessons_go_on_across_holes():
    texts = [lesson.text for lesson in referee.lessons(referee.read(EXAMPLES / "gap.txt"))]
    assert ["gave away" in text for text in texts] == [True, True, False, False]
    (lesson,) = referee.lessons(log_of("... / Ann asks Ben for AS: no"))
    assert lesson.bits is None and "counts:" in lesson.text


def test_odds_pass_over_unnamed_misses_that_are_too_many_to_fill_in_and_say_so():
    hit = "Cat asks Dan for AS: yes"
    view = referee.knowledge(log_of(f"Ann asks Ben for ?: no / Ben asks Cat for ?: no / {hit}"))
    without = referee.knowledge(log_of(f"Ann skips / Ben skips / {hit}"))
    assert (view.passed_over, view.exact, view.odds) == ((2, 3), False, without.odds)
    assert referee.knowledge(log_of("Ann asks Ben for ?: no")).passed_over == ()


def test_an_offence_after_a_gap_is_proven_only_at_the_line_that_shows_it():
    moves = "... / Ben asks Ann for J: JH / Ben asks Ann for J: JD"
    (found,) = referee.audit(log_of(moves, "authors-parlett", "Ann, Ben", deck="ranks A K Q J")).infractions
    assert (found.line, found.kind, found.proven_at) == (3, "withheld-card", 4)
