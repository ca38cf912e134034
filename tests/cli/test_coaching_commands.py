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
from referee.study.summary import is_mistake, luck_of, most_revealing, summarise

LESSON = EXAMPLES / "lesson.txt"
GAME = referee.read(LESSON)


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
    listed = re.findall(r"(\d)\. Ask (\w+) for (\S+) .*\n +(.*)", said)
    show = GAME.game.deck.show
    assert listed == [(str(place), m.target, show(m.wanted), m.why) for place, m in enumerate(moves, 1)]
    assert "are estimates" in said and "not people" in said and ("Nothing was fitted" in said) != moves[0].fitted
    assert json.loads(command("advise", LESSON, "--at", 11, "--top", 5, "--json")) == [move.to_dict() for move in moves]


@pytest.mark.parametrize(("rules", "fitted"), [({}, True), ({"book_size": 2}, False)])
@pytest.mark.parametrize("arguments", [["advise"], ["odds", "--read"], ["teach"]])
def test_a_command_says_when_nothing_was_fitted(arguments, rules, fitted, tmp_path):
    referee.write(referee.simulate("authors", rules=rules, hands=True, moves=2).log, tmp_path / "game")
    said = command(*arguments, tmp_path / "game")
    assert "are estimates" in said and ("Nothing was fitted for the rules in force" in said) != fitted


def test_a_certain_claim_is_listed_and_any_claim_can_be_tried(certain_claim):
    assert "Claim hearts: Ann 2♥ 3♥ 5♥, Cat 4♥ 6♥ 7♥ (chance 100%" in command("advise", certain_claim, "--top", 1)
    likeliest = json.loads(command("advise", certain_claim, "--what-if", "claim hearts", "--json"))
    assert (likeliest["chance"], likeliest["holders"]["4H"]) == (1, "Cat")
    assert json.loads(command("advise", certain_claim, "--what-if", likeliest["text"], "--json")) == likeliest
    wrong = command("advise", certain_claim, "--what-if", "claim hearts: Ann 4H")
    assert "Ann 2♥ 3♥ 4♥ 5♥, Cat 6♥ 7♥ (chance 0%" in wrong and "The coach grades it as" in wrong


def test_what_if_takes_an_ask_as_the_coach_writes_it():
    said = command("advise", LESSON, "--at", 11, "--what-if", "Ben for AS")
    assert said == command("advise", LESSON, "--at", 11, "--what-if", "Ann asks Ben for AS")
    assert "100%: Ann asks Ben for A♠, and misses." in said and "Ask Ben for A♠ (chance 0%" in said
    with pytest.raises(referee.LogError, match="Leave one out"):
        command("advise", LESSON, "--at", 11, "--what-if", "Ann asks Ben for AS", "--as", "Cat")


def test_odds_read_puts_estimates_beside_chances_and_none_beside_proofs():
    arguments = "odds", LESSON, "--at", 11, "--as", "Ann"
    both = json.loads(command(*arguments, "--read", "--json"))
    likely = both.pop("likely")
    assert both == json.loads(command(*arguments, "--json")) and likely["Ben"]["KH"] != both["odds"]["Ben"]["KH"]
    rows = {line.split()[0]: line.split()[1:] for line in command(*arguments, "--read").splitlines()}
    ben, cat = (percent(likely[player]["KH"]) for player in ("Ben", "Cat"))
    assert rows["K♥"] == ["·", "80%", ben, "20%", cat] and rows["A♠"] == ["·", "·", "yes"]


def lesson(line, loss, grade=None, player="Ann", **fields):
    return referee.Lesson(line=line, player=player, loss=loss, grade=grade, **{"expected": 9.0} | fields)


def test_only_a_graded_loss_or_a_broken_rule_is_a_mistake():
    passed_over, illegal = (referee.Mistake(kind, "") for kind in ("sure-card-passed-over", "illegal"))
    lessons = [lesson(2, 0.1, mistakes=(passed_over,)), lesson(3, None, mistakes=(illegal,))]
    lessons += [lesson(line, loss, "mistake") for line, loss in ((4, 0.5), (5, 0.9), (6, 0.6), (7, 0.7))]
    (summary,) = summarise(lessons, ["Ann"])
    assert (summary.mistakes, summary.costliest) == ((3, 4, 5, 6, 7), (5, 7, 6))


def test_luck_is_what_the_first_move_and_the_losses_leave_unexplained():
    lessons = [lesson(7, 0.25, expected=1.0), lesson(8, 0.0, player="Ben", expected=None), lesson(12, 0.5)]
    (luck,) = luck_of(lessons, GAME)
    assert (luck.side, luck.made, luck.expected, luck.cost, luck.luck) == (("Ann",), 3, 1.0, 0.75, 2.75)
    assert luck_of(lessons, referee.Log(GAME.header, GAME.events[:-3])) == []


def test_a_book_within_reach_and_a_miss_tell_a_player_more_than_bits():
    lessons = [lesson(line, None, told={"Ben": bits}) for line, bits in ((2, 3.0), (3, 0.0), (4, 1.0), (5, 2.0))]
    lessons += [lesson(7, None, told={"Ben": 5.0}, hit=True)]
    lessons += [lesson(6, None, told={"Ben": 0.1}, openings=(referee.Opening("Ben", "A"),))]
    assert [found.line for found in most_revealing(lessons, to="Ben")] == [2, 5, 6]


def test_teach_leads_with_the_costliest_moves_and_keeps_literature_short(literature):
    said = command("teach", literature)
    lessons = json.loads(command("teach", literature, "--json", "--all"))
    worst = sorted((one for one in lessons if one["grade"]), key=lambda one: -one["loss"])
    by_player = [[one["line"] for one in worst if one["player"] == name][:3] for name in ("Ann", "Ben", "Cat", "Dan")]
    assert worst and list(map(int, re.findall(r"Line (\d+)", said))) == [line for some in by_player for line in some]
    assert len(said.split()) < 700 and re.search(r"Ann and Cat made \d sets?\. .* luck", said)
    assert sum(one["set"] is not None for one in lessons) == 8


def test_teach_as_one_player_adds_what_the_others_told_that_player(literature):
    said = command("teach", literature, "--as", "ann", "--all")
    assert (
        "the rest of the team" in said
        and "Ann claims" in said
        and re.search(r"Ben asks .*\n(  .*\n)*  It told .*Ann", said)
    )
    assert "The others' moves that told Ben most" in command("teach", LESSON, "--as", "Ben")
    own = [one.to_dict() for one in referee.lessons(GAME, "Ben")]
    assert json.loads(command("teach", LESSON, "--as", "Ben", "--json")) == own


def test_teach_mistakes_keeps_to_graded_moves():
    lessons = referee.lessons(GAME)
    lines = re.findall(r"Line (\d+)", command("teach", LESSON, "--mistakes"))
    assert list(map(int, lines)) == [one.line for one in lessons if is_mistake(one)] and len(lines) < len(lessons)
