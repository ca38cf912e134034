"""What a child is told: lessons, hints, summaries and the rules, and the figures that are one step away."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from support.helpers import EXAMPLES, log_of

import referee
from referee.events import Draw
from referee.families import family_of
from referee.family.advice import compared, ideas
from referee.family.lesson import counted_once, grade_of, rounded_loss
from referee.model.presets import PRESETS
from referee.study.simulation import empty_log
from referee.study.summary_words import summed_up

FIGURES = re.compile(r"%|\bbits?\b|\d\.\d|\bhalf\b|\bquarter\b")
DEAL = "Ann holds AS AH AD KS / Ben holds AC KH QS QH / Cat holds KD KC QD QC"
HAND = "Ann holds 2H 3H 5H 9S 10S 2C 3C 9D 10D JD QD KD"


def small(moves, **header):
    return log_of(moves, players="Ann, Ben, Cat", deck="ranks A K Q", **header)


def is_plain(lesson):
    short = len(lesson.plain.split()) <= 45 and len(re.findall(r"\.(?: |$)", lesson.plain)) <= 2
    return short and lesson.plain.startswith("You ") and not FIGURES.search(lesson.plain)


@pytest.mark.parametrize(("game", "moves"), [("happy-families", 24), ("go-fish", 5), ("literature", 24)])
def test_a_lesson_speaks_to_the_asker_and_says_what_was_better(game, moves):
    players = ["Ann Marie de la Cruz", "Ben van der Berg", "You", "Me"]
    log = referee.simulate(game, players, seed=3, hands=True, moves=moves).log
    for lesson in referee.lessons(log):
        deck = log.game.deck
        assert is_plain(lesson) and not re.search(r"[Yy]ou (has|is|ask you|asks)\b|\bMe\b", lesson.plain)
        assert (deck.many if deck.is_rank(lesson.wanted) else deck.show)(lesson.wanted) in lesson.plain
        assert ("Better: " in lesson.plain) == bool(lesson.grade)


def test_long_titles_shorten_the_reason_and_keep_what_the_ask_told():
    log = referee.simulate("authors", 4, seed=13, hands=True, deck="literary", moves=22).log
    graded = [lesson.plain for lesson in referee.lessons(log) if lesson.grade]
    assert any(plain.endswith("because that is more likely to work.") for plain in graded)
    assert all(re.fullmatch(r"You ask .+: .+ Better: .+, because .+", plain) for plain in graded)
    assert all(len(plain.split()) <= 45 for plain in graded)


@pytest.mark.parametrize("game", ["thirty-one", "scat", "commerce-trade", "kemps", "pig"])
def test_the_lessons_of_a_match_are_plain_too(game):
    lessons = referee.lessons(referee.simulate(game, seed=1, hands=True, moves=12).log, hindsight=True)
    assert lessons and all(is_plain(lesson) for lesson in lessons)


def test_a_lesson_says_what_the_table_can_work_out():
    first, *_, last = referee.lessons(referee.read(EXAMPLES / "lesson.txt"))
    told = "now everyone knows that you have an ace but not A♥, and that Cat has A♥."
    assert first.plain == f"You ask Ben for A♥, and miss: {told}"
    assert last.plain == "You ask Ben for Q♦, and get it: that completes your book of queens."


@pytest.mark.parametrize(
    ("log", "rule"),
    [
        (small(f"{DEAL} / Ann asks Ben for QS: yes"), "you need a queen in your own hand to ask for Q♠"),
        (small(f"{DEAL} / Ann asks Ben for AS: no"), "you may not ask for a card that you have"),
        (small(f"{DEAL} / Ben asks Ann for AS: yes", dealer="Cat"), "on your turn, and the turn was with Ann"),
        (log_of(f"{HAND} / Ann asks Cat for 4H: no", "literature", dealer="Ann"), "Cat is a teammate"),
        (log_of("Ann asks Cat for 4H: no", "literature", dealer="Ann"), "Cat is a teammate"),
        (log_of("Ann holds A A K K Q / Ann asks Ben for J: 0", "go-fish"), "you need a jack in your own hand"),
    ],
)
def test_an_illegal_ask_says_which_rule_it_broke(log, rule):
    (lesson,) = referee.lessons(log)
    assert lesson.is_mistake and rule in lesson.plain and rule in lesson.text


def test_where_a_line_may_be_missing_nobody_is_told_that_they_asked_out_of_turn():
    (lesson,) = referee.lessons(small(f"{DEAL} / Ben asks Ann for AS: yes", dealer="Cat", kept="by-hand"))
    assert not lesson.is_mistake


def test_where_the_coach_was_not_fitted_it_says_only_what_is_proven():
    log = small(f"{DEAL} / Ann asks Ben for KD: no / Ben asks Ann for KD: no")
    first, second = referee.lessons(log)
    assert {(one.loss, one.grade, one.luck, one.expected) for one in (first, second)} == {(None,) * 4}
    assert not first.is_mistake and second.is_mistake and "Better: " in second.plain
    assert all(move.read == move.chance and "behind" not in move.numbers for move in referee.coach(log))


def test_a_rounded_loss_is_near_the_loss_and_has_its_grade():
    for loss in (thousandths / 1000 for thousandths in range(1500)):
        assert grade_of(rounded_loss(loss)) == grade_of(loss) and abs(rounded_loss(loss) - loss) < 0.1
    assert [rounded_loss(loss) for loss in (0.25, 0.36, 0.47, 0.96)] == [0.3, 0.4, 0.4, 0.9]


def test_no_book_is_lost_twice():
    assert counted_once([{"A": 0.5}, {"A": 0.75, "K": 0.25}, {}, {"K": 3.0}]) == [0, 0.75, 0, 1]


def test_one_move_is_compared_with_another_by_its_loss():
    assert [compared(loss, 0.3) for loss in (0, 0.32, 0.6)] == ["Better", "About the same", "Worse"]


@pytest.mark.parametrize("game", ["authors", "go-fish", "literature"])
def test_three_hints_are_three_ideas_and_each_chance_has_its_label(game):
    log = referee.simulate(game, seed=4, hands=True, moves=6).log
    moves = referee.coach(log)
    hints = ideas(moves, log.game)
    assert hints[0] == moves[0] and len({log.game.deck.rank_of(hint.wanted) for hint in hints}) == 3
    for move in moves:
        assert not FIGURES.search(move.plain) and move.why in move.plain
        assert move.numbers.count("%") == len(re.findall("% (by the rules alone|going by the asks)", move.numbers))


def test_a_hit_is_lucky_and_a_miss_unlucky_and_they_cancel_out():
    log = referee.simulate("authors", seed=1, hands=True, moves=2).log
    best = referee.coach(log)[0]
    hit, miss = (answer.lesson.luck for answer in referee.what_if(log, best.target, best.wanted).answers)
    assert 0 < best.chance < 1 and miss < 0 < hit
    assert best.read * hit + (1 - best.read) * miss == pytest.approx(0, abs=0.15)


def test_a_sure_ask_has_no_luck():
    lessons = referee.lessons(referee.read(EXAMPLES / "coached.txt"), "Ben")
    assert {lesson.luck for lesson in lessons if lesson.chance == 1} == {0}


def test_a_draw_and_the_number_of_cards_are_luck_too():
    def luck(moves):
        return referee.lessons(log_of(f"Ann holds AS AH AD KS QS / {moves}", "go-fish"), "Ann")[0].luck

    miss = "Ann asks Ben for K: 0 / Ann draws"
    assert luck(f"{miss} AC") > 0.25 > luck(f"{miss} 2C")
    assert luck("Ann asks Ben for K: 3") > luck("Ann asks Ben for K: 1") > 0


def test_a_move_that_is_only_tried_out_learns_nothing_of_the_next_draw():
    log = log_of("Ann holds AS AH AD KS QS / Ann asks Ben for K: 0 / Ann draws AC", "go-fish")
    other = referee.Log(log.header, [replace(e, card="2C") if isinstance(e, Draw) else e for e in log.events])
    assert referee.what_if(log, "Ben", "K", at=log.lines[0]) == referee.what_if(other, "Ben", "K", at=other.lines[0])


def test_a_summary_is_plain_and_keeps_its_figures_apart():
    log = referee.simulate("authors", seed=1, hands=True, moves=8).log
    plain, numbers = summed_up(referee.lessons(log, "Ann"), log, "Ann")
    assert plain.startswith("You asked") and not FIGURES.search(plain) and FIGURES.search(numbers)


@pytest.mark.parametrize("name", PRESETS)
def test_every_game_has_five_short_lines_of_rules_and_names_the_partners(name):
    game = empty_log(name, 4, Random(0), None, None).game
    rules, seating = family_of(game).primer(game, "Ann")
    assert len(set(rules)) == 5 and all(line.endswith(".") and len(line.split()) <= 32 for line in rules)
    assert ("Cat is your partner" in seating) == (name in ("literature", "literature-54", "kemps"))


def test_the_five_lines_follow_the_house_rules():
    def rules(**chosen):
        game = empty_log("go-fish", 4, None, chosen, None).game
        return " ".join(family_of(game).primer(game, None).rules)

    assert "you ask again" in rules() and "you ask again" not in rules(after_hit="left")
    assert "two aces" in rules(book_size=2) and "it is their turn" in rules(after_miss="asked")
