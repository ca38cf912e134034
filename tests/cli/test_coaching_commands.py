"""`referee advise`, `odds --read` and `teach`, and the summary of a game. No fitted number is pinned."""

import json
import re
from random import Random

import pytest
from support.helpers import EXAMPLES, log_of
from typer.testing import CliRunner

import referee
from referee.asking.bots import RememberingBot
from referee.asking.dealer import Dealer
from referee.cli.app import app
from referee.cli.common import console
from referee.family.chances import percent
from referee.family.offers import move_for
from referee.study.summary import luck_of, most_revealing, summarise

LESSON = EXAMPLES / "lesson.txt"
GAME = referee.read(LESSON)
FIGURES = re.compile(r"%|\bbits?\b|\d\.\d|\bbots\b")


def command(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return done.stdout


@pytest.fixture(autouse=True)
def unwrapped(monkeypatch):
    monkeypatch.setattr(console(), "width", 10_000)


@pytest.fixture(scope="module")
def literature(tmp_path_factory):
    """A whole game, which Ann starts with four blind claims."""
    log, random = log_of("", "literature", dealer="Ann"), Random(1)
    dealer = Dealer(log, random, {name: RememberingBot(log, name, random) for name in log.players})
    for name, cards in list(log.game.deck.sets.items())[:4]:
        dealer.play(0, move_for(referee.events.Claim("Ann", name, dict.fromkeys(cards, "Cat")), log.game))
    while (seat := dealer.next_seat()) is not None:
        dealer.play_bot(seat)
    referee.write(log.extended(*dealer.events), path := tmp_path_factory.mktemp("literature") / "game")
    return path


@pytest.fixture
def certain_claim(tmp_path):
    """Ann has three low hearts, and has seen her partner take the others."""
    deck = {"sets": {name: [f"{n}{name[0].upper()}" for n in range(2, 8)] for name in ("hearts", "clubs", "spades")}}
    moves = """
        Ann holds 2H 3H 5H 2C 3C / Ben holds 6H 7H 4C 2S / Cat holds 4H 5C 6C 3S 4S / Dan holds 7C 5S 6S 7S
        Cat asks Ben for 6H: yes / Cat asks Ben for 7H: yes / Cat asks Dan for 2C: no / Dan asks Ann for 2S: no
    """
    sizes = {"Ann": 5, "Ben": 4, "Cat": 5, "Dan": 4}
    referee.write(log_of(moves, "literature", dealer="Cat", deck=deck, hand_sizes=sizes), path := tmp_path / "game")
    return path


def test_advise_prints_the_coachs_order_with_reasons_also_as_json():
    moves, said = referee.coach(GAME, at=11)[:5], command("advise", LESSON, "--at", 11, "--top", 5)
    assert said.splitlines()[1:] == [f"{place}. {move.plain}" for place, move in enumerate(moves, 1)]
    assert json.loads(command("advise", LESSON, "--at", 11, "--top", 5, "--json")) == [move.to_dict() for move in moves]


@pytest.mark.parametrize(("rules", "fitted"), [({}, True), ({"book_size": 2}, False)])
@pytest.mark.parametrize("arguments", [["advise", "--numbers"], ["odds", "--read"], ["teach", "--numbers"]])
def test_figures_come_with_a_note_that_says_whether_the_coach_was_fitted(arguments, rules, fitted, tmp_path):
    referee.write(referee.simulate("authors", rules=rules, hands=True, moves=2).log, tmp_path / "game")
    said = command(*arguments, tmp_path / "game")
    assert ("fitted on bots, not people" in said, "was not fitted" in said) == (fitted, not fitted) and "%" in said


@pytest.mark.parametrize(
    "arguments", [["advise"], ["advise", "--what-if", "Ben for 9C"], ["teach", "--all"], ["teach", "--as", "Ann"]]
)
def test_the_commands_are_plain_until_the_numbers_are_asked_for(arguments, tmp_path):
    referee.write(referee.simulate("authors", seed=1, hands=True, moves=6).log, tmp_path / "game")
    said = command(*arguments, tmp_path / "game")
    assert "ou " in said and not FIGURES.search(said)
    assert FIGURES.search(command(*arguments, tmp_path / "game", "--numbers"))


def test_a_certain_claim_is_listed_and_any_claim_can_be_tried(certain_claim):
    assert "Claim hearts: you have 2♥, 3♥ and 5♥; Cat has 4♥, 6♥ and 7♥." in command(
        "advise", certain_claim, "--top", 1
    )
    likeliest = json.loads(command("advise", certain_claim, "--what-if", "claim hearts", "--json"))
    assert (likeliest["chance"], likeliest["holders"]["4H"]) == (1, "Cat")
    assert json.loads(command("advise", certain_claim, "--what-if", likeliest["text"], "--json")) == likeliest
    wrong = command("advise", certain_claim, "--what-if", "claim hearts: Ann 4H")
    assert "You do not have 4♥, so this claim is wrong." in wrong and "The coach prefers this:" in wrong


def test_what_if_takes_an_ask_as_the_coach_writes_it():
    said = command("advise", LESSON, "--at", 11, "--what-if", "Ben for AS")
    assert said == command("advise", LESSON, "--at", 11, "--what-if", "Ann asks Ben for AS")
    assert said.startswith("You ask Ben for A♠, and miss") and "Ben cannot have A♠, so this can only miss." in said
    with pytest.raises(referee.LogError, match="Leave one out"):
        command("advise", LESSON, "--at", 11, "--what-if", "Ann asks Ben for AS", "--as", "Cat")


def test_odds_read_puts_estimates_beside_chances_and_none_beside_proofs(tmp_path):
    referee.write(log_of("Ben asks Cat for 9H: no", dealer="Ann"), tmp_path / "game")
    both = json.loads(command("odds", tmp_path / "game", "--read", "--json"))
    likely = both.pop("likely")
    assert both == json.loads(command("odds", tmp_path / "game", "--json"))
    assert sum(hand["9D"] for hand in likely.values()) == pytest.approx(1)
    assert likely["Ben"]["9D"] > both["odds"]["Ben"]["9D"]
    rows = {line.split()[0]: line.split()[1:] for line in command("odds", tmp_path / "game", "--read").splitlines()}
    ann, dan = (percent(likely[player]["9H"]) for player in ("Ann", "Dan"))
    assert rows["9♥"] == ["50%", ann, "·", "·", "50%", dan]


def test_odds_read_adds_nothing_where_the_coach_was_not_fitted():
    found = json.loads(command("odds", LESSON, "--at", 11, "--read", "--json"))
    assert found["likely"] == found["odds"]


def lesson(line, loss, grade=None, player="Ann", **fields):
    return referee.Lesson(line=line, player=player, loss=loss, grade=grade, **{"expected": 9.0} | fields)


def test_only_a_graded_loss_or_a_broken_rule_is_a_mistake():
    passed_over, illegal = (referee.Mistake(kind, "") for kind in ("sure-card-passed-over", "illegal"))
    lessons = [lesson(2, 0.1, mistakes=(passed_over,)), lesson(3, None, mistakes=(illegal,))]
    lessons += [lesson(line, loss, "mistake") for line, loss in ((4, 0.5), (5, 0.9), (6, 0.6), (7, 0.7))]
    (summary,) = summarise(lessons, ["Ann"])
    assert (summary.mistakes, summary.costliest) == ((3, 4, 5, 6, 7), (5, 7, 6))


def test_a_chance_that_is_passed_over_again_counts_once():
    stakes = [{"A": 0.6}, {"A": 0.7, "K": 0.1}, {"A": 0.6}, {"Q": 0.3}]
    lessons = [lesson(n, sum(some.values()), "mistake", stakes=some, luck=0.5) for n, some in enumerate(stakes, 7)]
    (summary,) = summarise(lessons, ["Ann"])
    (luck,) = luck_of([*lessons, lesson(11, None, player="Ben", expected=None)], GAME)
    assert summary.costliest == (8, 10)
    assert (luck.side, luck.made, luck.cost, luck.luck) == (("Ann",), 3, pytest.approx(1.1), 2)


def test_a_book_within_reach_and_a_miss_tell_a_player_more_than_bits():
    lessons = [lesson(line, None, told={"Ben": bits}) for line, bits in ((2, 3.0), (3, 0.0), (4, 1.0), (5, 2.0))]
    lessons += [lesson(7, None, told={"Ben": 5.0}, hit=True)]
    lessons += [lesson(6, None, told={"Ben": 0.1}, openings=(referee.Opening("Ben", "A"),))]
    assert [found.line for found in most_revealing(lessons, to="Ben")] == [2, 5, 6]


def test_teach_leads_with_the_costliest_moves_and_keeps_literature_short(literature):
    said = command("teach", literature)
    lessons = json.loads(command("teach", literature, "--json", "--all"))
    graded = {one["line"]: one for one in lessons if one["grade"]}
    shown = [graded[int(line)] for line in re.findall(r"Line (\d+)", said)]
    anns = [one["loss"] for one in shown if one["player"] == "Ann"]
    assert len(anns) == 3 and anns == sorted(anns, reverse=True)
    assert anns[0] == max(one["loss"] for one in graded.values() if one["player"] == "Ann")
    assert len(said.split()) < 500 and "claimed five sets" in said
    assert sum(one["set"] is not None for one in lessons) == 8


def test_teach_as_one_player_adds_what_the_others_told_that_player(literature):
    said = command("teach", literature, "--as", "ann", "--all")
    assert "You claim" in said and "Ben asks you for" in said and "Ann" not in said
    assert "The others' moves that told you most" in command("teach", LESSON, "--as", "Ben")
    own = [one.to_dict() for one in referee.lessons(GAME, "Ben")]
    assert json.loads(command("teach", LESSON, "--as", "Ben", "--json")) == own


def test_teach_mistakes_keeps_to_mistakes(tmp_path):
    referee.write(referee.simulate("authors", seed=1, hands=True, moves=24).log, tmp_path / "game")
    lessons = referee.lessons(referee.read(tmp_path / "game"))
    lines = re.findall(r"Line (\d+)", command("teach", tmp_path / "game", "--mistakes"))
    assert list(map(int, lines)) == [one.line for one in lessons if one.is_mistake] != []
