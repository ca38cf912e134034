"""The rules that people really play by."""

import ast
import inspect
import json
from random import Random

import pytest
from oracles.brute import Brute
from oracles.kitchen_table import plain, wrong_with
from oracles.team_table import TeamTable, random_header, without_holders
from support.helpers import error_of, keys_of, log_of, offences, report_of, run, text_of

import referee
from referee.model import offence_kinds
from referee.model.presets import PRESETS
from referee.verdict.words import result, standings

SIX, TWO, THREE = "Ann, Ben, Cat, Dan, Eve, Fay", "Ann, Ben", "Ann, Ben, Cat"
BY_RANK = {"kept": "score", "book_points": "rank", "deal": 3}
EMPTIED = "Ann claims low clubs: Ann 2C 3C 4C 5C 6C 7C / Ann claims low hearts: Ann 2H 5H, Cat 3H 6H, Eve 4H 7H"


def log_from(header, events):
    return referee.parse("\n".join(map(json.dumps, [header, *plain(events)])))


def literature(moves, **rules):
    return log_of(moves, "literature", SIX, dealer="Ann", **rules)


def true_offences(events):
    return {(line, *offence) for line, event in enumerate(events, 2) for offence in event["truth"]["offences"]}


# Literature


def test_with_the_hands_known_every_offence_and_score_is_that_of_an_independent_table():
    for seed in range(300):
        header = random_header(random := Random(seed))
        events = (table := TeamTable(header, random, 0.15)).play(random.randint(3, 40))
        report = referee.audit(log_from(header, events))
        assert keys_of(report.infractions) == true_offences(events), seed
        assert (list(report.scores.values()), report.finished) == (table.scores, table.is_over()), seed


def test_without_the_hands_verdicts_agree_with_the_brute_force(no_suggestions):
    for seed in range(12):
        header = random_header(random := Random(seed), ("low x", "high y"))
        header["rules"]["show_books"] = "at-once"
        events = TeamTable(header, random, 0.3).play(random.randint(3, 12))[4:]
        report = referee.audit(log_from(header, events))
        for_brute = header | {"dealer": "Dan", "rules": header["rules"] | {"deal": "all"}}
        truth = Brute([for_brute, *plain(events)]).verdict()
        assert (keys_of(report.infractions), report.charged) == (set(truth["proven"]), truth["charged"]), seed


def test_nobody_innocent_is_charged_if_claims_lack_their_holders_or_an_entry_is_missing(no_suggestions):
    for seed in range(60):
        header = random_header(random := Random(seed))
        events = TeamTable(header, random, random.choice([0, 0.15])).play(random.randint(3, 16))[4:]
        lawful = [at for at, e in enumerate(events[:-1]) if e["event"] != "pass-turn" and not e["truth"]["offences"]]
        if seed % 2 and lawful:
            del events[random.choice(lawful)]
            report = referee.audit(log_from(header | {"kept": "by-hand"}, events))
            assert report.status == "impossible" or wrong_with(report, events) is None, seed
        else:
            events = list(map(without_holders, events))
            assert wrong_with(referee.audit(log_from(header, events)), events) is None, seed


def test_the_simulator_plays_by_these_rules_and_only_its_cheats_are_charged():
    made = set()
    for seed in range(40):
        header = random_header(Random(seed))
        table = {"rules": header["rules"], "deck": header["deck"], "cheating": 0.3 * (seed % 2)}
        game = referee.simulate("literature", 4, seed=seed, hands=True, **table)
        report = referee.audit(game.log)
        assert report.finished and (seed % 2 or report.status == "clean")
        assert keys_of(report.infractions) == keys_of(game.offences)
        made |= {type(event).__name__ for event in game.log.events} | {offence.kind for offence in game.offences}
        made.add(report.ending)
    assert {"PassTurn", "unshown-book", "majority"} <= made


@pytest.mark.parametrize(
    ("moves", "found"),
    [
        (f"{EMPTIED} / Ann passes to Eve / Eve asks Ben for AS: no", []),
        (f"{EMPTIED} / Ann passes to Eve / Cat asks Ben for AS: no", [(4, "Cat", "out-of-turn")]),
        (f"{EMPTIED} / Ann passes to Ben / Ben asks Cat for AS: no", [(3, "Ann", "wrong-target")]),
        ("Ann passes to Cat / Cat asks Ben for AS: no", [(1, "Ann", "out-of-turn")]),
        ("Cat passes to Eve", [(1, "Cat", "out-of-turn")]),
    ],
)
def test_passing_the_turn(moves, found):
    assert offences(referee.audit(literature(moves))) == found


def test_the_table_lists_whom_an_empty_hand_may_name_and_takes_it_in_short(tmp_path):
    referee.write(literature(EMPTIED), tmp_path / "game.txt")
    with referee.Table.open(tmp_path / "game.txt") as table:
        assert [m.text for m in table.legal() if m.event == "pass-turn"] == ["Ann passes to Cat", "Ann passes to Eve"]
    assert run("table", tmp_path / "game.txt", input="pass to e\n").returncode == 0
    assert (tmp_path / "game.txt").read_text().endswith("Ann passes to Eve\n")


def test_a_whole_set_that_must_be_claimed_is_due_only_at_its_holders_own_ask():
    moves = "Ben holds 2H 3H 4H 5H 6H 7H KS QS / Ann asks Dan for AC: no / Dan asks Ann for AD: no"
    assert referee.audit(literature(moves, show_books="at-once")).status == "clean"
    log = literature(f"{moves} / Ann asks Ben for KC: no", show_books="at-once")
    table = referee.Table.create(None, "literature", log.players, dealer="Ann", rules=log.header.rules)
    for event in log.events:
        table.record(event)
    assert {move.event for move in table.legal()} == {"claim"}
    (found,) = table.record("Ben asks Ann for AS: no")
    assert found.accusation == "Ben held all the low hearts and asked without claiming them."


def test_a_score_ends_at_a_majority_and_a_tie_is_called_a_tie():
    sets = [f"{half} {suit}" for half in ("low", "high") for suit in ("clubs", "diamonds", "hearts", "spades")]
    claims = [f"{player} claims {name}: right" for player, name in zip(["Ann"] * 4 + ["Ben"] * 4, sets, strict=True)]
    assert result(referee.audit(literature(" / ".join(claims), kept="score"))) == "The teams tie."
    doubled = referee.audit(literature(" / ".join(claims[4:]), kept="score", set_points="high-double", ends="majority"))
    assert (doubled.ending, doubled.winners) == ("majority", ("Ben", "Dan", "Fay"))


def test_after_a_miss_any_opponent_may_go_on_and_no_teammate():
    moves = "Ann asks Ben for 2C: no / Dan asks Cat for 9H: no / Ben asks Ann for 3D: no"
    assert offences(referee.audit(literature(moves, after_miss="team"))) == [(3, "Ben", "out-of-turn")]


@pytest.mark.parametrize("kept", ["complete", "score"])
@pytest.mark.parametrize(("misplaced", "score"), [("cancelled", -1), ("opponents", -2)])
def test_a_wrong_claim_costs_a_point_wherever_the_opponents_would_have_scored(kept, misplaced, score):
    moves = "Ann claims low hearts: wrong / Ann claims low clubs: misplaced"
    report = referee.audit(literature(moves, kept=kept, wrong_claim="minus-one", misplaced=misplaced))
    assert list(report.scores.values()) == [score, 0] and not any(report.books.values())


# Headers and decks


@pytest.mark.parametrize(
    ("game", "line", "note"),
    [
        ("authors", "challenge: yes", '"challenge" was ignored, because this game has no such rule'),
        ("authors", "challenger: Ann", 'the header key "challenger" was ignored'),
    ],
)
def test_a_key_that_is_no_rule_of_this_game_is_ignored_with_a_note(game, line, note):
    log = referee.parse(f"game: {game}\n{line}\nplayers: Ann, Ben, Cat, Dan\nAnn skips\n")
    assert not log.header.rules and note in log.notes[0]


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("go-fish", {"ends": "majority"}, "It is all-books, first-out, first-out-or-stock or first-out-by-book."),
        ("literature", {"show_books": "automatic"}, "It is at-once or optional."),
        ("authors", {"refill_when": "at-once"}, "refill_when needs a refill"),
        ("go-fish", {"after_miss": "team"}, "It is left or asked."),
        ("go-fish", {"lucky_draw": "book", "after_book": "left"}, "a book ends the turn"),
        ("happy-families", {"book_points": "rank"}, '"Block" is no number'),
        ("commerce", {"lives": 2, "ante": 2}, "a game for lives has no ante"),
    ],
)
def test_rules_that_do_not_fit_are_refused(game, rules, cause):
    assert cause in error_of(text_of("", game, **rules)).cause


@pytest.mark.parametrize(
    ("game", "card", "decks"),
    [
        ("quartets", "A4", '"deck: quartets-lettered"'),
        ("authors", "Tom Sawyer", '"deck: literary"'),
        ("literature", "8H", '"deck: half-suits-54", "deck: sevens-out" or "deck: twos-out"'),
    ],
)
def test_an_unknown_card_names_the_deck_that_has_it(game, card, decks):
    assert f"There is with {decks}." in error_of(text_of(f"Ann asks Ben for {card}: no", game)).cause


# Go Fish


def test_a_refill_at_once_may_be_left_out_and_is_listed_until_it_is_made():
    rules = {"book_size": 2, "give": "one", "deal": 1, "refill": 2}
    moves = "Ann asks Ben for 2: 1 / Ann books 2 / Ann asks Ben for 3: 1"
    assert report_of(moves, "go-fish", TWO, **rules, refill_when="at-once").status == "clean"
    assert "With `refill_when: at-once` this log is clean." in report_of(moves, "go-fish", TWO, **rules).notes
    table = referee.Table.create(None, "go-fish", ["Ann", "Ben"], rules=rules | {"refill_when": "at-once"})
    table.record("Ann asks Ben for 2: 1")
    assert "Ben draws" in [move.text for move in table.legal()]


def test_a_lucky_book_earns_one_turn_which_a_refill_may_end():
    rules = {"book_size": 2, "deal": 1, "lucky_draw": "book", "refill": 3, "refill_when": "at-once"}
    moves = "Ann asks Ben for A: 0 / Ann draws A and shows it / Ann books A / Ann books A / Ben asks Ann for K: 0"
    assert report_of(moves, "go-fish", TWO, **rules, after_refill="pass").status == "clean"


@pytest.mark.parametrize(
    ("rules", "booked", "goes_on"),
    [
        ({"after_hit": "left"}, False, "Ben"),
        ({"after_hit": "left"}, True, "Ben"),
        ({"after_book": "left"}, False, "Ann"),
        ({"after_book": "left"}, True, "Ben"),
        ({"after_hit": "left", "after_book": "asker"}, False, "Ben"),
        ({"after_hit": "left", "after_book": "asker"}, True, "Ann"),
    ],
)
def test_who_goes_on_after_a_hit_and_after_a_book(rules, booked, goes_on):
    table = referee.Table.create(None, "go-fish", ["Ann", "Ben", "Cat"], dealer="Cat", rules=rules)
    table.record("Ann asks Cat for 7: 2")
    if booked:
        table.record("Ann books 7")
    assert {move.player for move in table.legal() if move.event == "ask"} == {goes_on}


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_dealt_game_in_which_a_hit_ends_the_turn_comes_to_an_end(players):
    table = {"rules": {"after_hit": "left"}, "deck": {"ranks": list("AKQJ")}}
    for seed in range(3):
        assert referee.audit(referee.simulate("authors", players, seed=seed, moves=300, **table).log).finished


def test_a_book_that_was_dealt_ends_no_turn():
    assert report_of("Ann books 7 / Ann asks Ben for 9: 0", "go-fish", TWO, after_book="left").status == "clean"


def test_a_book_that_is_laid_down_after_a_skip_does_not_take_the_turn_back():
    moves = "Ann asks Cat for 7: 1 / Ben skips / Ann books 7 / Cat asks Ann for 2: no"
    rules = {"after_hit": "left", "after_book": "asker", "show_books": "optional"}
    assert report_of(moves, "go-fish", "Ann, Ben, Cat", **rules).status == "clean"


def test_books_that_score_their_rank_decide_the_winner_and_are_shown():
    report = report_of("Ann books 2 / Ann books 3 / Ben books A", "go-fish", TWO, deck="ranks A 3 2", **BY_RANK)
    assert (report.scores, report.winners) == ({"Ann": 5, "Ben": 14}, ("Ben",))
    assert standings(report, None) == {"Books": {"Ann": 2, "Ben": 1}, "Points": {"Ann": 5, "Ben": 14}}


def test_the_ledger_shows_the_points_that_decided_a_game():
    by_rank = log_of("Ann books 2 / Ann books 3 / Ben books A", "go-fish", TWO, deck="ranks A 3 2", **BY_RANK)
    claims = "Ann claims high hearts: right / Ben claims low clubs: wrong"
    docked = literature(claims, kept="score", wrong_claim="minus-one", set_points="high-double")
    ledger = referee.ledger([by_rank, docked, literature(claims, kept="score")])
    teams = {"Ann & Cat & Eve": 2, "Ben & Dan & Fay": -1}
    assert [game.points for game in ledger.games] == [{"Ann": 5, "Ben": 14}, teams, {}]
    assert "Ann 5, Ben 14" in str(ledger)


def test_totals_of_books_decide_nothing_if_books_differ_in_points():
    report = report_of("result: books Ann 7, Ben 6", "go-fish", TWO, **BY_RANK)
    assert not report.winners and "books differ in points" in report.uncounted[0]


def test_books_that_are_not_recorded_count_for_no_more_than_the_ranks_that_are_left():
    table = {"deck": "ranks A 5 3 2", "book_points": "rank"}
    report = report_of("Ben books A / Ann books 2 / Ann wins", "authors", TWO, kept="score", **table)
    assert not report.winners and "the books do not allow it" in report.uncounted[0]
    moves = "Ben books A / Ann books 2 / ... / Ann books 5 / counts: Ann 0, Ben 0"
    assert report_of(moves, "authors", TWO, **table).winners == ("Ben",)


@pytest.mark.parametrize(
    ("header", "move", "cause"),
    [
        ({"deck": "color-pairs"}, "Ann books 7", 'Write "red 7" or "black 7"'),
        ({"deck": "colour-pairs"}, "Ann asks Ben for 7H: yes", '"ask: card"'),
        ({}, "Ann asks Ben for red 7: 1", '"deck: colour-pairs"'),
    ],
)
def test_a_card_that_does_not_fit_pairs_by_colour_says_what_would(header, move, cause):
    assert cause in error_of(text_of(move, "go-fish", TWO, **header)).cause


def test_pairs_by_colour():
    moves = "Ann holds 7H 7S 2C 3C 4C 5C 6C / Ann asks Ben for red sevens: 1 / Ann books red 7"
    assert report_of(moves, "go-fish", TWO, deck="colour-pairs").books["Ann"] == ("red 7",)
    (found,) = report_of(f"{moves} / Ann asks Ben for red 2: no", "go-fish", TWO, deck="colour-pairs").infractions
    assert found.accusation == "Ann asked Ben for red twos without holding any red two."


@pytest.mark.parametrize(("hand", "status"), [("3 4 5 6 7", "clean"), ("3", "clean"), ("3 4 5 6", "impossible")])
def test_a_first_hand_may_be_short_by_whole_pairs_that_left_by_themselves(hand, status):
    pairs = {"book_size": 2, "give": "one"}
    moves = f"Ann holds {hand} / Ann asks Ben for 3: no"
    assert report_of(moves, "go-fish", TWO, **pairs, show_books="automatic").status == status
    assert report_of(moves, "go-fish", TWO, **pairs).status == "impossible"


def test_a_book_that_left_by_itself_may_have_come_from_a_refill_that_is_not_written():
    rules = {"book_size": 2, "deal": 2, "refill": 3, "show_books": "automatic"}
    assert report_of("Ann books A / Ann books Q", "go-fish", TWO, dealer="Ben", **rules).status == "clean"


# Every game


@pytest.mark.parametrize("game", PRESETS)
def test_every_usual_number_of_players_can_be_seated(game):
    for players in PRESETS[game].player_counts:
        assert len(referee.simulate(game, players, moves=0).log.players) == players


def test_a_type_checker_knows_the_name_of_every_offence():
    tree = ast.parse(inspect.getsource(offence_kinds))
    (literal,) = (node for node in ast.walk(tree) if isinstance(node, ast.Subscript) and node.value.id == "Literal")
    assert set(ast.literal_eval(literal.slice)) == set(offence_kinds.OffenceKind)
