from itertools import combinations
from random import Random

import numpy as np
import pytest
from support.coaching import before_asks
from support.helpers import log_of

import referee
from fitting.games import Setting
from fitting.plans import PLANS, Plan, fit
from referee.asking.bots import CoachedBot, RememberingBot
from referee.asking.coach import models
from referee.asking.coach.coach import Coach
from referee.asking.dealer import Dealer
from referee.asking.lessons.known import known_from
from referee.asking.lessons.next_move import likely_hands, what_if_claimed
from referee.asking.replay import AskingReplay
from referee.events import Ask, Claim
from referee.family.lesson import grade_of
from referee.family.replay import is_unseen
from referee.family.sight import PUBLIC, Sight
from referee.study.lessons import lessons_by_entry
from referee.study.simulation import empty_log


def sets_of(*sizes):
    return {
        "sets": {name: [f"{name}{n}" for n in range(1, size + 1)] for name, size in zip("wxyz", sizes, strict=False)}
    }


def ranks(names):
    return {"ranks": names.split()}


GAMES = {  # The game, its players, its house rules and deck, and whether the coach was fitted for it.
    "authors": ("authors", 4, None, None, True),
    "chips do not matter": ("authors", 3, {"book_chips": 2, "after_miss": "asked"}, ranks("A K Q J 10 9 8 7"), True),
    "happy families": ("happy-families", 5, None, None, True),
    "go fish": ("go-fish", 3, None, ranks("A K Q J 10 9 8 7"), True),
    "literature": ("literature", 4, None, None, True),
    "a small deck": ("authors", 3, None, ranks("A K Q"), False),
    "two players": ("authors", 2, None, ranks("A K Q J"), False),
    "first out": ("authors-parlett", 3, None, ranks("A K Q J 10 9"), False),
    "by card, with a stock": ("go-fish-parlett", 3, {"deal": 3}, ranks("A K Q J"), False),
    "pairs": ("go-fish", 3, {"book_size": 2, "deal": 3}, ranks("A K Q J 10"), False),
    "uneven sets": ("authors", 3, None, sets_of(2, 3, 5, 5), False),
    "uneven sets in teams": ("literature", 4, None, sets_of(2, 4, 5, 5), False),
    "sets too large to read": ("authors", 3, None, sets_of(8, 4), False),
}


def positions(name, seed=1, every=5):
    game, players, rules, deck, _ = GAMES[name]
    return before_asks(referee.simulate(game, players, seed=seed, rules=rules, deck=deck, hands=True).log, every)


@pytest.mark.parametrize("name", GAMES)
def test_the_coach_orders_the_lawful_moves_and_keeps_proofs_apart(name):
    for log, player, _ in positions(name):
        moves = referee.coach(log, player=player)
        chances = {(move.target, move.wanted): move.chance for move in moves if move.event == "ask"}
        view = referee.knowledge(log, viewer=player)
        assert all(chance == pytest.approx(view.chance(*ask), abs=0.05) for ask, chance in chances.items())
        losses = [move.loss for move in moves]
        assert losses == sorted(losses) and losses[0] == 0
        for move in moves:
            assert move.fitted == GAMES[name][-1]
            assert move.read == move.chance if move.chance in (0, 1) or not move.fitted else 0 < move.read < 1


@pytest.mark.parametrize("name", ["authors", "go fish", "literature", "pairs"])
def test_the_coach_looks_at_no_other_hand(name):
    for log, player, _ in positions(name, every=12):
        seen = AskingReplay(log, Sight(log.game.seats[player])).apply_all(log.entries).entries
        own = referee.Log(log.header, [event for event, _, _ in seen if not is_unseen(event)])
        assert len(own.events) < len(log.events)
        assert referee.coach(own, player=player) == referee.coach(log, player=player)


@pytest.mark.parametrize("name", ["authors", "literature", "go fish"])
def test_by_the_rules_alone_the_coach_comes_near_the_exact_odds(name):
    errors = []
    for log, player, _ in positions(name):
        public = AskingReplay(log, PUBLIC).apply_all(log.entries)
        coach, known = Coach(public), known_from(referee.knowledge(log, viewer=player))
        coach._listener.habits = np.ones_like(coach._listener.habits)
        errors.append(abs(coach.likely(public, known) - known.odds)[(known.odds > 0) & (known.odds < 1)])
    assert np.concatenate(errors).mean() < (0.05 if name == "go fish" else 0.005)


def test_the_sentence_of_a_move_can_be_recorded():
    for log, player, _ in positions("literature", every=40):
        for move in referee.coach(log, player=player):
            event = referee.parse(referee.dumps(log, "text") + move.text + ": no" * (move.event == "ask")).events[-1]
            made = Ask(player, move.target, move.wanted, ()) if move.target else Claim(player, move.set, move.holders)
            assert event == made


OPENED = "Ben holds 9S AS AH KS KH QS JS 10S 8S 7S 6S 5S 4S / Ann asks Cat for 9H: no"


def test_whoever_opens_a_rank_is_taken_to_have_several():
    log = log_of(OPENED)
    plain, likely = referee.knowledge(log, viewer="Ben").odds, likely_hands(log, viewer="Ben")
    assert likely["Ann"]["9D"] > plain["Ann"]["9D"] + 0.1
    assert (likely["Ann"]["9H"], likely["Dan"]["9H"], likely["Ben"]["9S"]) == (0, 1, 1)
    best = referee.coach(log)[0]
    assert best.wanted.startswith("9")
    (lesson,) = referee.lessons(log)
    assert "Opening the nines suggests that Ann has two or three" in lesson.text
    assert (lesson.coach, lesson.loss, lesson.grade) == (None, None, None)


def test_a_viewer_can_be_told_what_the_asks_of_others_showed():
    _, (lesson,) = lessons_by_entry(log_of(OPENED), "Ben", 0, hindsight=False, others=True)
    assert lesson.remarks[-1] == referee.Remark("told", "It told Ben 2.5 bits: Dan has 9♥; Ann has a nine.")


@pytest.mark.parametrize(
    ("loss", "grade"), [(0.249, None), (0.25, "inaccuracy"), (0.499, "inaccuracy"), (0.5, "mistake"), (1, "blunder")]
)
def test_grades(loss, grade):
    assert grade_of(loss) == grade


def test_lessons_agree_with_the_coach_and_call_only_a_graded_loss_a_mistake():
    log = referee.simulate("authors", 4, seed=4, hands=True, moves=40).log
    lessons = referee.lessons(log)
    for lesson in lessons[::7]:
        moves = referee.coach(log, at=lesson.line - 1, player=lesson.player)
        made = next(move for move in moves if (move.target, move.wanted) == (lesson.target, lesson.wanted))
        assert (lesson.coach.text, lesson.loss) == (moves[0].text, pytest.approx(made.loss))
    for lesson in lessons:
        assert bool(lesson.grade) == any(remark.topic in ("grade", "mistake") for remark in lesson.remarks)
    assert {bool(lesson.grade) for lesson in lessons} == {True, False}


def literature(moves, ann="2H 3H 5H 9S 10S 2C 3C 9D"):
    return log_of(f"Ann holds {ann} / {moves}", "literature", "Ann, Ben, Cat, Dan, Eve, Fay", dealer="Cat")


TAKEN = "Cat asks Dan for 4H: yes / Cat asks Ben for 6H: yes / Cat asks Fay for 7H: yes / Cat asks Ben for KC: no"


def test_a_certain_claim_comes_first():
    log = literature(f"{TAKEN} / Ben asks Ann for QD: no")
    best = referee.coach(log)[0]
    assert (best.event, best.target, best.wanted, best.chance) == ("claim", None, None, 1)
    assert best.text == "Ann claims low hearts: Ann 2H 3H 5H, Cat 4H 6H 7H"
    assert what_if_claimed(log, "low hearts") == (best, best)
    wrong, _ = what_if_claimed(log, "low hearts", best.holders | {"4H": "Eve"})
    assert (wrong.chance, wrong.why) == (0, "Eve does not have 4♥, so this claim is wrong.") and wrong.loss > 0.25
    asked = referee.lessons(literature(f"{TAKEN} / Ben asks Ann for QD: no / Ann asks Ben for JS: no"), "Ann")[-1]
    assert "Ann could also claim low hearts, for certain." in asked.text


def test_a_blind_claim_gets_a_lesson():
    claim = "Ann claims high spades: Ann 9S 10S, Cat JS QS, Eve KS AS; actually Ben JS"
    log = literature(f"{TAKEN} / Ben asks Ann for QD: no / {claim}")
    assert referee.lessons(log, "Ann") == []
    (lesson,) = referee.lessons(log, "Ann", claims=True)
    assert (lesson.set, lesson.hit) == ("high spades", False) and lesson.grade and lesson.chance < 0.01
    assert lesson.plain.endswith("Better: claim low hearts, because you know who has every card.")


def test_the_turn_is_not_given_to_the_opponent_who_can_sweep_a_partner():
    taken = " / ".join(
        f"Cat asks {name} for {card}: yes"
        for name, card in zip(["Dan", "Fay"] * 2, ["4S", "5S", "6S", "7S"], strict=True)
    )
    log = literature(f"{taken} / Cat asks Ben for KC: no / Ben asks Ann for 2S: no")
    moves = {(move.target, move.wanted): move for move in referee.coach(log)}
    assert next(iter(moves))[0] != "Ben"
    assert moves["Ben", "4H"].loss > moves["Dan", "4H"].loss + 0.1
    assert "lets Ben take low spades that everyone saw go to Cat" in moves["Ben", "4H"].why


def test_the_chance_of_a_claim_is_its_share_of_the_deals():
    log = log_of("Ann holds w1 w3 / Ann asks Ben for w2: no", "literature", deck=sets_of(4, 4), dealer="Ann")
    claim, _ = what_if_claimed(log, "w", {"w1": "Ann", "w3": "Ann", "w2": "Cat", "w4": "Cat"}, player="Ann")
    rest = {"w2", "w4", "x1", "x2", "x3", "x4"}
    cats = [set(cat) for ben in combinations(rest - {"w2"}, 2) for cat in combinations(rest - set(ben), 2)]
    assert claim.chance == pytest.approx(cats.count({"w2", "w4"}) / len(cats))


def test_the_coach_goes_on_across_holes():
    log = log_of(
        "Ann asks Ben for some K: no / ... / counts: Ann 4, Ben 4, Cat 4 / "
        "Ann holds AS AH AD KS / Ben asks Cat for AC: no",
        players="Ann, Ben, Cat",
        deck="ranks A K Q",
    )
    with pytest.raises(referee.KnowledgeError, match="Ben's hand is not known"):
        referee.coach(log, player="Ben")
    assert len(referee.coach(log, player="Ann")) == 8


def test_the_coached_bot_makes_more_than_its_share_of_books():
    books = 0
    for seed in range(16):
        random = Random(seed)
        log = empty_log("authors", 4, random, None, None)
        bots = {name: (CoachedBot if name == "Ann" else RememberingBot)(log, name, random) for name in log.players}
        dealer = Dealer(log, random, bots)
        while (seat := dealer.next_seat()) is not None:
            dealer.play_bot(seat)
        books += len(dealer.replay.outcome.books[0])
    assert books > 16 * 13 / 4


@pytest.mark.parametrize("game", PLANS)
def test_a_seed_fits_the_same_numbers_in_the_shapes_that_ship(game, tmp_path):
    fitted = []
    for name in ("first.npz", "second.npz"):
        fit(Plan(1, 1, 0.5, [Setting(game, 4)] * 2), 5, tmp_path / name)
        fitted.append(list(np.load(tmp_path / name).values()))
    assert all(map(np.array_equal, *fitted)) and fitted[0][0].any()
    (habits, network, *_), _ = models.model_for(empty_log(game, 4, Random(), None, None).game)
    assert [array.shape for array in fitted[0]] == [array.shape for array in (habits, *network.layers)]
