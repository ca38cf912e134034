"""Logs kept by hand, gaps and counts, case by case."""

import pytest
from helpers import EXAMPLES, log_of, offences, report_of, run, text_of
from msgspec.structs import replace

import referee
from referee.events import Ask, Book

KEPT_BACK = "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: yes"
SMALL = {"players": "Ann, Ben", "deck": "ranks A K Q"}


def by_hand(moves, *args, **header):
    return report_of(moves, *args, kept="by-hand", **header)


def test_a_doubt_says_which_entry_and_which_count_and_each_suggestion_removes_it():
    (doubt,) = by_hand(KEPT_BACK).doubts
    assert (doubt.count, doubt.to_settle) == ({"Ben": 12}, "Count Ben's cards: the log gives Ben 12.")
    assert {mend.insert for mend in doubt.unless} == {Ask("Ben", target, "AS", ("AS",)) for target in ("Cat", "Dan")}
    for mend in doubt.unless:
        assert by_hand(f"{KEPT_BACK} / {mend.correct}").summary() == "clean"


def test_a_count_proves_the_offence_at_its_own_line():
    (found,) = by_hand(f"{KEPT_BACK} / counts: Ben 12 / Cat asks Dan for AH: no").infractions
    assert (found.proven_at, found.evidence) == (5, (2, 4, 5))
    assert found.reasons[-2].text == "Line 5: Ben has 12 cards."


def test_a_count_that_differs_names_the_missing_entry():
    report = by_hand(f"{KEPT_BACK} / counts: Ben 13, Dan 12")
    first = report.conflict.suggestions[0]
    assert (report.impossible_at, first.insert, first.line, first.old) == (5, Ask("Ben", "Dan", "AS", ("AS",)), 3, None)


def test_a_suggestion_invents_no_card_and_repeats_no_private_one():
    report = report_of("Ann asks Ben for AS: no / counts: Ann 14, Ben 13, Cat 13, Dan 12")
    assert Ask("Ann", "Dan", "?", 1) in [mend.insert for mend in report.conflict.suggestions]
    log = log_of("Ann asks Ben for A: 0 / Ann draws KS / Ben draws QH", "go-fish", kept="by-hand", deal=3, **SMALL)
    (doubt,) = referee.audit(log, public=True).doubts
    assert doubt.unless and not any("QH" in mend.correct or "KS" in mend.correct for mend in doubt.unless)
    assert "QH" in referee.audit(log).doubts[0].unless[0].correct


def test_a_waived_doubt_is_gone():
    assert not by_hand(f"{KEPT_BACK} / waive move 1 for Ben: misheard").doubts


def test_a_turn_that_seems_skipped_is_a_doubt_even_when_it_has_a_price():
    report = by_hand("Ann asks Ben for AS: no / Cat asks Ben for KS: no", penalty={"out-of-turn": 1})
    (doubt,) = report.doubts
    assert (report.status, doubt.kind, doubt.unless[0].insert.player) == ("clean", "out-of-turn", "Ben")
    assert not any(report.chips.values()) and not doubt.count


def test_one_missing_entry_cannot_explain_two_offences():
    report = by_hand(f"{KEPT_BACK} / Cat asks Dan for 2S: no / Dan asks Ann for 3S: no / Ann asks Dan for 2S: yes")
    assert (report.status, report.fewest_offences, len(report.doubts)) == ("infractions", 1, 2)
    assert not report.infractions and not any(report.charged.values())


def test_a_log_without_a_dealer_may_have_lost_its_first_ask():
    log = log_of(
        "Ben asks Ann for AS: no", "go-fish", "Ann, Ben", deck="ranks A K Q", deal=2, ask="card", kept="by-hand"
    )
    late = [referee.events.Draw("Ann"), *log.events]
    named, unnamed = (referee.audit(referee.Log(replace(log.header, dealer=dealer), late)) for dealer in ("Ann", None))
    assert [doubt.kind for doubt in unnamed.doubts] == ["extra-draw"] and unnamed.status == "clean"
    assert named.status == "infractions"


@pytest.mark.parametrize("seed", range(3))
def test_in_a_finished_game_of_authors_a_dropped_entry_is_found_and_cheats_pay_in_full(seed):
    log = referee.simulate("authors", 4, seed=seed, cheating=0.05, deck={"ranks": list("AKQJ98")}).log
    header = replace(log.header, kept="by-hand")
    whole, complete = referee.audit(referee.Log(header, log.events)), referee.audit(log)
    assert (whole.chips, offences(whole), whole.doubts) == (complete.chips, offences(complete), ())
    at, book = next((at, event) for at, event in enumerate(log.events) if isinstance(event, Book))
    dropped = referee.audit(referee.Log(header, log.events[:at] + log.events[at + 1 :]))
    assert book in [mend.insert for doubt in dropped.doubts for mend in doubt.unless]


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


def test_the_command_shows_a_doubt_and_exits_clean():
    done = run("audit", "-", input=text_of(KEPT_BACK, kept="by-hand"))
    assert done.returncode == 0 and "To apply that: correct move 2: Ben asks" in done.stdout
