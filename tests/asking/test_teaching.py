from random import Random

import pytest
from support.helpers import EXAMPLES, log_of

import referee
from referee.asking.bots import LEVELS
from referee.asking.dealer import Dealer
from referee.events import Deal, Draw
from referee.family.replay import is_unseen

GAME = referee.read(EXAMPLES / "lesson.txt")
DEAL = "Ann holds AS AH AD KS / Ben holds AC KH QS QH / Cat holds KD KC QD QC"


def small(moves):
    return log_of(moves, players="Ann, Ben, Cat", deck="ranks A K Q")


def test_a_lesson_tells_the_asking_from_the_answer():
    lesson = referee.lessons(GAME)[0]
    assert lesson.text.splitlines()[1:3] == [
        "The asking gave away 0.9 bits: it says that Ann has an ace, not A♥.",
        "The answer gave away 1.0 bits: it says that Ben does not have A♥, so Cat has A♥.",
    ]
    assert {"player": "Ann", "rank": "A", "holds": True} in lesson.to_dict()["gave_away"]
    assert 0 < lesson.ask_bits < lesson.bits and set(lesson.told) == {"Ben", "Cat"}


@pytest.mark.parametrize(
    ("moves", "kinds"),
    [
        ("Ann asks Ben for KD: no / Ben asks Ann for KD: no", ["hopeless", "sure-card-passed-over"]),
        ("Ann asks Ben for KD: no / Ben asks Ann for QD: no", ["sure-card-passed-over"]),
        (
            "Ann asks Ben for KH: yes / Ann asks Ben for KD: no / Ben asks Ann for QD: no / Cat asks Ann for QS: no",
            ["sure-book-missed"],
        ),
        ("Ann asks Ben for QS: yes", ["illegal"]),
    ],
)
def test_mistakes(moves, kinds):
    assert [mistake.kind for mistake in referee.lessons(small(f"{DEAL} / {moves}"))[-1].mistakes] == kinds


def test_an_unlucky_ask_is_no_mistake():
    (lesson,) = referee.lessons(small(f"{DEAL} / Ann asks Cat for AC: no"))
    assert (lesson.chance, lesson.mistakes) == (0.5, ())


def test_a_lesson_warns_of_a_book_that_an_opponent_can_take():
    moves = f"{DEAL} / Ann asks Ben for KH: yes"
    assert "Cat can now take the kings for certain." in referee.lessons(small(moves), hindsight=True)[0].text
    assert referee.lessons(small(moves))[0].openings == ()
    assert referee.lessons(small(moves), "Ann")[0].openings == ()


def test_without_the_hand_a_move_is_not_judged():
    log = log_of("Ann asks Ben for AS: no")
    (lesson,) = referee.lessons(log)
    assert (lesson.chance, lesson.coach) == (None, None) and lesson.bits > 0
    with pytest.raises(referee.KnowledgeError, match="Ann's hand is not recorded"):
        referee.knowledge(log, viewer="Ann")


def test_a_hand_that_follows_by_counting_is_used():
    log = log_of("Ann asks Ben for A: 2 / Ann asks Ben for K: 2", "authors-parlett", "Ann, Ben", deck="ranks A K")
    assert referee.knowledge(log, at=1, viewer="Ann").odds["Ben"] == {"A": 1, "K": 1}


def test_a_draw_that_is_not_recorded_is_named_in_the_error():
    log = log_of("Ann holds A A K K Q Q J / Ann asks Ben for A: 0 / Ann draws", "go-fish", "Ann, Ben")
    assert referee.knowledge(log, at=3, viewer="Ann").chance("Ben", "A") == 0
    with pytest.raises(referee.KnowledgeError, match="drew at line 4"):
        referee.knowledge(log, viewer="Ann")


def test_an_ask_that_no_fair_deal_allows_has_no_bits():
    lessons = referee.lessons(log_of("Ann asks Ben for AS: no / Ben asks Ann for AS: yes / Ben asks Cat for KS: no"))
    assert [lesson.bits is None for lesson in lessons] == [False, True, False]


def test_an_impossible_log_has_no_odds():
    with pytest.raises(referee.KnowledgeError, match="line 3"):
        referee.knowledge(log_of("Ann asks Ben for AS: yes / Ann asks Cat for AS: yes"))


def test_why_gives_the_chain_of_lines():
    view = referee.knowledge(
        log_of("Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ann for AH: no", players="Ann, Ben, Cat")
    )
    assert view.why("Cat", "AS") == [
        "Line 2: Ann asks Ben for A♠, and misses. By the rules, neither Ann nor Ben had A♠.",
        "That rules out every other hand for A♠.",
        "So Cat has A♠.",
    ]
    assert view.why("Ann", "2C")[0].startswith("It is not certain")


def test_a_view_is_a_table_in_which_names_stay_text():
    view = referee.knowledge(log_of("", players="<b>Ann</b>, Ben", deck="ranks A"))
    assert str(view).splitlines()[1:3] == ["    <b>Ann</b>  Ben", "A♠         50%  50%"]
    assert "<b>" not in view._repr_html_() and "&lt;b&gt;Ann" in view._repr_html_()


def test_what_if_is_the_lesson_that_the_ask_then_has():
    hit, miss = referee.what_if(GAME, "Ben", "KH", at=12).answers
    real = next(lesson for lesson in referee.lessons(GAME, "Ann") if lesson.line == 13)
    assert (hit.got, miss.got, hit.chance + miss.chance) == (1, 0, pytest.approx(1))
    assert hit.lesson == real and hit.chance == pytest.approx(real.chance)


def test_the_coachs_chances_agree_with_what_if():
    for move in referee.coach(GAME, at=11)[:6]:
        lesson = referee.what_if(GAME, move.target, move.wanted, at=11).answers[0].lesson
        assert move.chance == pytest.approx(lesson.chance)


def test_literature_lessons_tell_partners_from_opponents_and_say_when_a_claim_is_safe():
    game = referee.simulate("literature", 4, seed=1, hands=True)
    lessons = referee.lessons(game.log)
    assert all(f"It told {role}" in lessons[0].text for role in ("partner", "opponent"))
    safe = {(opening.player, opening.rank): lesson.line for lesson in lessons for opening in lesson.openings}
    claims = [(e, line) for e, _, line in game.log.entries if isinstance(e, referee.events.Claim) and not e.actual]
    assert sum(safe.get((claim.player, claim.set), line) < line for claim, line in claims) >= 6


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["authors", "go-fish", "literature"])
def test_bots_finish_a_fair_game_and_see_only_their_own_cards(level, game):
    deck = {"sets": {name: [f"{name}{n}" for n in (1, 2, 3, 4)] for name in "wxyz"}}
    rules = {"deal": 2} if game == "go-fish" else {}
    log, random = (
        referee.Log(referee.Header(game, ("Ann", "Ben", "Cat", "Dan"), dealer="Dan", deck=deck, rules=rules)),
        Random(1),
    )
    dealer = Dealer(log, random, {name: LEVELS[level](log, name, random) for name in log.players})
    for _ in range(2000):
        if (seat := dealer.next_seat()) is not None:
            dealer.play_bot(seat)
    report = referee.audit(log.extended(*dealer.events))
    assert (report.status, report.finished) == ("clean", True)
    for event, _, _ in dealer.bots["Ann"].replay.entries:
        secret = (isinstance(event, Deal) and not is_unseen(event)) or (
            isinstance(event, Draw) and event.card and not event.shown
        )
        assert not secret or event.player == "Ann"


def test_a_claim_that_becomes_safe_again_is_news_again():
    deal = "Ann holds AS AH KS / Ben holds AD AC QS / Cat holds KH QH QD / Dan holds KD KC QC"
    gathered = "Ann asks Ben for AD: yes / Ann asks Ben for AC: yes / Ann asks Ben for KD: no"
    stolen = "Ben asks Ann for AS: yes / Ben asks Ann for QD: no / Ann asks Ben for AS: yes"
    log = log_of(f"{deal} / {gathered} / {stolen}", game="literature", players="Ann, Ben, Cat, Dan", deck="ranks A K Q")
    openings = [[(one.player, one.rank) for one in lesson.openings] for lesson in referee.lessons(log, hindsight=True)]
    assert [("Ann", "A") in some for some in openings] == [False, True, False, False, False, True]
