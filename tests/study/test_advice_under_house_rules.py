"""What the coach and the puzzles say stays true when a house rule changes what an ask or a book is."""

import pytest
from support.helpers import log_of

import referee
from referee.asking.lessons.choices import sure_books


def small(moves, game="authors", **header):
    return log_of(moves, game, "Ann, Ben, Cat", **{"deck": "ranks A K Q", "dealer": "Cat", **header})


def whys(log):
    return [move.why for move in referee.coach(log, player="Ann")]


def sure_for_ann(log):
    return sure_books(referee.knowledge(log, viewer="Ann"), 0)


# Ben has both of the aces that Ann lacks.
BY_CARD = (
    "Ann holds AS AH KS KH / Ann asks Cat for AD: no / Ben asks Cat for QS: no / Cat asks Ann for QH: no / "
    "Ann asks Cat for AC: no / Ben asks Ann for QS: no / Cat asks Ann for QD: no"
)
# Cat has both of the kings that Ann lacks.
BY_RANK = "Ann holds AS AH KS KH / Ann asks Ben for K: 0 / Ben asks Ann for Q: 0 / Cat asks Ann for Q: 0"


@pytest.mark.parametrize(("after_hit", "is_sure"), [("asker", True), ("left", False)])
def test_a_book_that_takes_two_asks_is_sure_only_if_a_hit_keeps_the_turn(after_hit, is_sure):
    log = small(BY_CARD, after_hit=after_hit)
    assert ("A" in sure_for_ann(log)) == is_sure
    assert any("without a miss" in why or "keep your turn" in why for why in whys(log)) == is_sure


@pytest.mark.parametrize(
    ("rules", "is_sure"),
    [({"give": "one"}, True), ({"after_hit": "left"}, True), ({"after_hit": "left", "give": "one"}, False)],
)
def test_two_cards_in_one_hand_are_sure_if_they_can_be_had_in_one_turn(rules, is_sure):
    assert ("K" in sure_for_ann(small(BY_RANK, "go-fish", deal=4, **rules))) == is_sure


def test_with_pairs_nobody_is_said_to_take_a_whole_rank():
    log = small("Ann holds AS KS QS / Ben asks Cat for AH: no", deck="ranks A K Q J", book_size=2, deal=3, dealer="Ann")
    assert not any("the rest of" in why for why in whys(log))
    moves = "Ann holds AS KS QS / Ben asks Cat for A: 0"
    (lesson,) = referee.lessons(small(moves, "go-fish", book_size=2, deal=3, dealer="Ann"), hindsight=True)
    assert "Given the turn, Ann could now take a book of aces." in lesson.plain_for()
    assert "Ann can now take a book of aces for certain." in lesson.text


def test_a_book_that_scores_more_comes_first():
    log = small("Ann holds 2S 9S KS", "go-fish", deck="ranks K 9 5 2", deal=3, book_points="rank")
    moves = referee.coach(log)
    assert list(dict.fromkeys(move.wanted for move in moves)) == ["K", "9", "2"]
    assert moves[0].why == "The kings score more points than the nines."


def test_an_ask_that_shows_no_rank_is_no_reason():
    moves = "Ann holds AS KS KH QS / Ben asks Cat for AH: yes / Ben asks Cat for KS: no"
    assert any("Ben has asked" in why for why in whys(small(moves, dealer="Ann")))
    assert not any("has asked" in why for why in whys(small(moves, dealer="Ann", ask_without_rank=True)))


def test_there_are_book_puzzles_for_pairs_and_a_wrong_plan_is_called_a_risk():
    puzzle = next(referee.puzzles("go-fish", kind="book", level=1, seed=5, rules={"book_size": 2}))
    (holder,) = puzzle.answer.holders
    assert referee.knowledge(puzzle.log, viewer=puzzle.viewer).chance(holder, puzzle.answer.rank) == 1
    replies = [option.reply for option in puzzle.options if option.deals]
    assert replies and all(reply.startswith("That could go wrong.") for reply in replies)


# Ben and Cat each have one card, and those are the aces that Ann lacks.
LAST_CARDS = "Ann holds AS AH KS KH KD QS QH QD / Ben shows AD / Cat shows AC"


def last_cards(moves, **rules):
    header = {"deck": "ranks A K Q", "dealer": "Dan", "hand_sizes": "8, 1, 1, 2"}
    return log_of(f"{LAST_CARDS} / {moves}", "authors", "Ann, Ben, Cat, Dan", **header, **rules)


@pytest.mark.parametrize(("ends", "is_sure"), [("all-books", True), ("first-out", False)])
def test_a_book_is_not_sure_if_the_game_could_end_before_its_last_ask(ends, is_sure):
    taken = last_cards("Ann asks Ben for AD: yes / Ann asks Cat for AC: yes / Ann books A", ends=ends)
    assert ("A" in referee.audit(taken).books["Ann"]) == is_sure

    passed_over = last_cards("Ann asks Ben for KC: no", ends=ends)
    assert sure_for_ann(passed_over) == (["A", "K", "Q"] if is_sure else ["K", "Q"])
    (puzzle,) = referee.puzzles(passed_over, kind="book", player="Ann")
    assert (puzzle.answer.rank == "A") == is_sure


@pytest.mark.parametrize(("ends", "is_a_puzzle"), [("all-books", True), ("first-out", False)])
def test_one_ask_that_empties_a_hand_makes_a_sure_book_but_no_puzzle(ends, is_a_puzzle):
    moves = "Ann holds AS AH AD KS KH / Ben shows AC / Ann asks Cat for K: 0"
    header = {"deck": "ranks A K Q", "dealer": "Dan", "hand_sizes": "5, 1, 3, 3", "ends": ends, "wins": "most-books"}
    log = log_of(moves, "authors-parlett", "Ann, Ben, Cat, Dan", **header)
    assert "A" in sure_books(referee.knowledge(log, at=3, viewer="Ann"), 0)
    assert any(referee.puzzles(log, kind="book", player="Ann")) == is_a_puzzle
