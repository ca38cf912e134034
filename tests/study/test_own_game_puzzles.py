"""Puzzles from the positions of a log."""

import pytest
from support.helpers import log_of
from support.puzzle_checks import check_choices

import referee

TABLE = {"players": "Ann, Ben, Cat", "deck": "ranks A K Q"}
PASSED_OVER = "Ann asks Ben for AC: no / Ben asks Cat for KH: no / Cat asks Ann for QH: no / Ann asks Ben for KC: no"
ANNS_HAND = "Ann holds AS AH AD KH"


def careless_game(game, seed, players=3, **options):
    """Played to its end at random, so that sure books are passed over."""
    dealt, bot = referee.deal(game, players, seed=seed, **options), referee.bot("random")
    while not dealt.over:
        dealt.play(bot(dealt.view(dealt.turn)))
    return dealt.log


def test_a_sure_book_that_was_passed_over_and_what_each_ask_gave_away():
    first, book, last = referee.puzzles(log_of(f"{ANNS_HAND} / {PASSED_OVER}", **TABLE), player="ann")
    assert (first.kind, first.origin, first.viewer) == ("reveals", 3, None)
    assert first.answer == referee.Fact(player="Ann", rank="A", holds=True)
    assert (book.kind, book.origin, book.viewer, book.level) == ("book", 6, "Ann", 2)
    assert book.answer == referee.Plan("A", {"AS": "Ann", "AH": "Ann", "AD": "Ann", "AC": "Cat"})
    assert len(book.log.events) == 4 and len(last.log.events) == 4
    assert (last.origin, last.answer) == (6, referee.Fact(player="Cat", card="KC", holds=True))


@pytest.mark.parametrize("kind", [None, "holder"])
def test_no_puzzle_changes_with_the_cards_that_its_solver_did_not_see(kind):
    def puzzles(others, secret):
        log = log_of(f"{ANNS_HAND} / {others} / {PASSED_OVER}", **TABLE, meta={"stock": secret}, title=secret)
        return [puzzle.to_dict() for puzzle in referee.puzzles(log, player="Ann", kind=kind)]

    one = puzzles("Ben holds KS KD QH QD / Cat holds AC KC QS QC", "one")
    other = puzzles("Ben holds KS KD QH QC / Cat holds AC KC QS QD", "other")
    assert one and one == other


@pytest.mark.parametrize(("game", "seed", "options"), [("authors", 2, {}), ("go-fish", 5, {"rules": {"deal": 3}})])
def test_they_agree_with_the_brute_force_and_with_the_lessons(game, seed, options):
    log = careless_game(game, seed, deck={"ranks": ["A", "K", "Q"]}, **options)
    found = list(referee.puzzles(log))
    with_a_hand = [puzzle for puzzle in found if puzzle.viewer]
    for puzzle in [*found[::4], *with_a_hand, *referee.puzzles(log, kind="holder", player="Ann")]:
        check_choices(puzzle.to_dict())
    missed = [
        lesson.line
        for lesson in referee.lessons(log, hindsight=True)
        if any(mistake.kind == "sure-book-missed" for mistake in lesson.mistakes)
    ]
    books = [puzzle.origin for puzzle in found if puzzle.kind == "book"]
    assert books and set(books) <= set(missed) and books[:1] == missed[:1]


def test_a_hand_that_only_the_rest_of_the_log_proves_is_given_as_a_deal():
    log = careless_game("authors", 1, deck={"ranks": ["A", "K", "Q"]})
    unrecorded = referee.Log(log.header, [event for event in log.events if not isinstance(event, referee.events.Deal)])
    with_hands, without = (list(referee.puzzles(each, kind="book")) for each in (log, unrecorded))
    assert with_hands and [puzzle.log for puzzle in with_hands] == [puzzle.log for puzzle in without]


def test_a_hand_that_is_not_known_leaves_what_the_asks_gave_away():
    log = log_of(PASSED_OVER, **TABLE)
    assert [puzzle.kind for puzzle in referee.puzzles(log, player="Ann")] == ["reveals", "reveals"]
    with pytest.raises(referee.KnowledgeError, match="Ann's hand is not recorded"):
        list(referee.puzzles(log, player="Ann", kind="book"))


def test_a_cheat_ends_the_other_kinds_and_is_a_puzzle_only_in_a_complete_log():
    moves = "Ann asks Ben for AC: no / Ben asks Ann for AC: yes / Ben asks Cat for KH: no / Cat asks Ben for QS: no"
    log = log_of(moves, **TABLE)
    assert [puzzle.origin for puzzle in referee.puzzles(log)] == [2]
    (puzzle,) = referee.puzzles(log, kind="cheat")
    assert (puzzle.answer, puzzle.origin, puzzle.level) == ("Ann", 3, 1)
    assert "Move 1: Ann asked Ben for A♣ while holding it." in [step.text for step in puzzle.steps]
    with pytest.raises(referee.PuzzleError, match="kept by hand"):
        referee.puzzles(log_of(moves, **TABLE, kept="by-hand"), kind="cheat")


def test_corrections_are_applied_and_rulings_left_out():
    log = log_of("Ann asks Ben for KC: no", **TABLE).extended(
        referee.events.Ruling(1, "Ann", "impose", "she looked at Cat's queen of spades"),
        referee.events.Correct(1, (referee.events.Ask("Ann", "Ben", "AC", 0, meta="Cat has it"),)),
        referee.events.Ask("Ben", "Cat", "KH", 0),
    )
    (puzzle,) = referee.puzzles(log, player="Ben")
    assert puzzle.log.events == (referee.events.Ask("Ann", "Ben", "AC", 0), referee.events.Ask("Ben", "Cat", "KH", 0))
