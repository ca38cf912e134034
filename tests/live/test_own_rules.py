"""Rules of a user's own, at tables and in dealt games."""

import pickle
from random import Random

import pytest
from support.helpers import EXAMPLES

import referee
from referee.events import Ask, Discard, Draw, Knock, Pass, Skip, Swap, Take
from referee.live.dealt_table import DealtTable
from referee.live.evening import rematch
from referee.validators import Asking, Validator, ValidatorError, load

PLAYERS = ["Ann", "Ben", "Cat"]
SMALL = {"ranks": ["A", "K", "Q"]}
RULES = PESTERING, LONE_ACE, EARLY_KNOCK = load(EXAMPLES / "house_rules.py")
HITS = "Ann asks Ben for KS: yes", "Ann asks Ben for QS: yes"


def table_at(path=None, validators=RULES):
    return referee.Table.create(path, "authors", PLAYERS, dealer="Cat", deck=SMALL, validators=validators)


def asks_in(moves):
    return {(move.target, move.wanted) for move in moves if move.event == "ask"}


@pytest.mark.parametrize("name", ["game.jsonl", "game.txt"])
def test_a_table_fines_at_once_and_its_file_says_under_which_rules(name, tmp_path):
    with table_at(path := tmp_path / name) as table:
        table.record(*HITS)
        assert {target for target, _ in asks_in(table.legal())} == {"Cat"}
        assert table.record("Ann asks Ben for KH: no").chips == {"Ann": -2, "Ben": 1, "Cat": 1}
        assert table.report() == referee.audit(referee.read(path), validators=RULES)
        with rematch(table) as second:
            assert second.log.header.validators == ("pestering", "lone-ace")
    with referee.Table.open(path, validators=RULES) as table:
        assert not table.notices and table.report().charged["Ann"] == 1
    with referee.Table.open(path) as table:
        assert table.report().status == "clean"
        assert '"pestering" and "lone-ace"' in table.notices[0] and table.notices[0] in table.report().notes


def test_a_table_says_so_if_it_is_opened_with_a_rule_that_is_new(tmp_path):
    table_at(tmp_path / "game.txt", ()).close()
    with referee.Table.open(tmp_path / "game.txt", validators=[PESTERING]) as table:
        assert "was not begun under" in table.notices[0]


def test_an_offence_is_fined_at_the_move_that_proves_it():
    table = table_at()
    assert not table.record("Ann asks Ben for AS: yes", "Ann asks Cat for AH: yes")
    news = table.record("Ann asks Cat for AD: yes")
    assert [(found.move, found.kind) for found in news] == [(1, "lone-ace")]


def test_legal_leaves_out_what_a_known_hand_forbids():
    table = table_at()
    table.record("Ann holds AS KS KH QS")
    assert {wanted[0] for _, wanted in asks_in(table.legal())} == {"K", "Q"}
    scat = referee.Table.create(None, "scat", PLAYERS, dealer="Cat", validators=RULES)
    assert {move.event for move in scat.legal()} == {"draw", "take"}


def test_a_validator_that_fails_leaves_the_table_as_it_was(tmp_path):
    rule = Validator("mine", Asking, lambda hands, ask: {"KS": False}[ask.wanted])
    with table_at(path := tmp_path / "game.txt", [rule]) as table:
        with pytest.raises(ValidatorError, match=r"game.txt.*KeyError"):
            table.record(HITS[1])
        table.record(HITS[0])
        assert referee.read(path).events == table.log.events and len(table.log.events) == 1


def test_a_bot_can_be_called_out_for_an_own_kind_at_its_price():
    needs_three = Validator("few", Asking, lambda hands, ask: ~hands.at_least(ask.player, 3), penalty=5)
    rules = {"ask_held": True, "ask_without_rank": True}
    table = referee.Table.create(None, "authors", PLAYERS, public=True, rules=rules, validators=[needs_three])
    dealt = DealtTable(table, {"Ann": "random"}, Random(1), cheating=1.0)
    dealt.play_bot()
    assert table.report().status == "clean"
    dealt.call_out("Ben", "Ann")
    assert (table.report().rulings[0].kind, table.report().charged["Ann"]) == ("few", 5)


def test_an_own_offence_does_not_change_which_books_are_certain():
    no_spade = Validator("spade", Asking, lambda hands, ask: ask.wanted == "AS")
    tables = table_at(validators=[no_spade]), table_at(validators=())
    for table in tables:
        table.record("Ann asks Ben for AS: yes", "Ann asks Ben for AH: yes", "Ann asks Cat for AD: yes")
    assert tables[0].books_due() == tables[1].books_due() != []


def test_a_seat_can_tap_only_the_asks_that_are_lawful_of_each_target():
    rule = Validator("ben-kings", Asking, lambda hands, ask: (ask.target == "Ben") != (ask.rank == "K"))
    (ask,) = DealtTable(table_at(validators=[rule]), {}, Random(1)).forms("Ann")
    cards = [card for rank in ask.blanks[0].taps for card in rank.then[0].taps]
    offered = {(card.value[0] == "K", target.value) for card in cards for target in card.then[0].taps}
    assert offered == {(True, "Ben"), (False, "Cat")}


def played(game, level, moves=60):
    for _ in range(moves):
        if not game.over:
            view = game.view(game.turn)
            game.play(referee.bot(level)(view) if level else view.moves[0])
    return game


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("authors", None), ("authors", "coach"), ("go-fish", "remembering"), ("literature", "remembering"),
        ("scat", "random"), ("schwimmen", None), ("commerce-trade", "random"),
    ],
)  # fmt: skip
def test_moves_on_offer_and_bots_keep_rules_that_they_would_otherwise_break(name, level):
    no_spades = Validator("spades", Asking, lambda hands, ask: ask.wanted.endswith("S") or ask.wanted == "K")
    rules = [*RULES, no_spades, Validator("hasty", Knock, lambda table, knock: knock.round < 5)]
    game, free = (played(referee.deal(name, 4, seed=2, validators=given), level, 25) for given in (rules, ()))
    assert game.report().status == "clean"
    assert referee.audit(free.log, validators=rules).status == "infractions"


def test_a_move_against_a_rule_is_refused_in_the_rules_words_also_in_a_copy():
    game = pickle.loads(pickle.dumps(referee.deal("scat", PLAYERS, seed=1, validators=RULES)))
    with pytest.raises(referee.LogError, match="Ann knocked in the first round"):
        game.play("Ann knocks")
    not_ben = Validator("not-ben", Asking, lambda hands, ask: ask.target == "Ben", says="{player} troubled {target}")
    game = referee.deal("authors", PLAYERS, seed=1, validators=[not_ben]).copy()
    with pytest.raises(referee.LogError, match="Ann troubled Ben"):
        game.play(f"Ann asks Ben for {game.view('Ann').moves[0].wanted}")
    assert {move.target for move in referee.coach(game.view("Ann").log)} == {"Cat"}


def test_the_coach_and_its_lessons_keep_the_rules_that_they_are_given():
    game = referee.deal("authors", PLAYERS, seed=1, deck=SMALL)
    log, best = game.log, referee.coach(game.log)[0]
    game.play(best)
    not_there = [Validator("not-there", Asking, lambda hands, ask: ask.target == best.target)]
    assert {move.target for move in referee.coach(log, validators=not_there)} == {"Ben", "Cat"} - {best.target}
    assert referee.lessons(game.log, validators=not_there)[0].coach.target != best.target


def test_a_tournament_is_played_under_the_rules():
    targets = set()

    def watching(view):
        targets.update(move.target for move in view.moves)
        return view.moves[0]

    not_cat = Validator("not-cat", Asking, lambda hands, ask: ask.target == "Cat" or len(ask.earlier) > 5)
    referee.tournament("authors", dict.fromkeys("abc", watching), games=3, deck=SMALL, validators=[not_cat])
    assert targets == {"Ann", "Ben"}


def test_the_moves_on_offer_give_no_other_hand_away():
    only_hits = Validator("missed", Asking, lambda hands, ask: ~hands.holds(ask.target, ask.wanted))
    game, free = (referee.deal("authors", PLAYERS, seed=1, validators=given) for given in ([only_hits], ()))
    assert game.view("Ann").moves == free.view("Ann").moves


@pytest.mark.parametrize(
    ("name", "moves"), [("authors", [Asking]), ("go-fish", [Asking]), ("scat", [Draw, Take, Knock])]
)
def test_a_player_with_no_lawful_move_is_skipped_and_a_table_of_them_stops(name, moves):
    def barring(players):
        return [Validator(f"rule {n}", on, lambda _, move: move.player in players) for n, on in enumerate(moves)]

    game = referee.deal(name, PLAYERS, seed=1, validators=barring(["Ann"]))
    assert (game.turn, game.log.events[-1]) == ("Ben", Skip("Ann"))
    assert played(game, "remembering", 10).report().status == "clean"
    stuck = referee.deal(name, PLAYERS, seed=1, validators=barring(PLAYERS))
    assert stuck.over and stuck.report().ending == "stopped"


@pytest.mark.parametrize(("name", "on"), [("kemps", Pass), ("schwimmen", Pass), ("schwimmen", Swap), ("scat", Discard)])
def test_bots_play_on_whatever_kind_of_move_is_forbidden(name, on):
    game = played(referee.deal(name, 4, seed=1, validators=[Validator("no", on, lambda *_: True)]), "remembering", 15)
    made = sum(isinstance(event, on) for event in game.log.events)
    assert len(game.report().infractions) == made and Ask not in map(type, game.log.events)
    assert made == 0 or name in ("kemps", "scat")  # A discard cannot be skipped, nor can a chance at the spare.
