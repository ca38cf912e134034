"""Rules of a user's own, before the judge."""

import json
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from random import Random

import pytest
from support.helpers import EXAMPLES, ROOT, log_of, offences, text_of
from support.repeated_rules import REPEATED, verdict_of

import referee
from referee.events import Ask, Confirm, Discard, Knock, Swap
from referee.validators import Answering, Asking, Validator, ValidatorError, load

SMALL = {"players": "Ann, Ben, Cat", "deck": "ranks A K Q"}
SAME_AGAIN = Validator(
    "same-again",
    Asking,
    lambda hands, ask: ask.earlier and (ask.earlier[-1].player, ask.earlier[-1].target) == (ask.player, ask.target),
    penalty=3,
    says="{player} asked {target} again, for {wanted}.",
)
TWICE = "Ann asks Ben for AS: yes / Ann asks Ben for KS: no"
EARLY_KNOCK = Validator("early-knock", Knock, lambda table, knock: knock.round == 1, penalty=2)


def judged(moves, *validators, **header):
    return referee.audit(log_of(moves, **SMALL | header), validators=validators)


# Against the built-in rules, and against a brute force


def some_cases():
    for name, step in (("audit-authors", 15), ("audit-family", 11), ("records", 7), ("rulings", 4)):
        lines = (ROOT / "tests/cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for case in map(json.loads, lines[::step]):
            if "audit" in case and not case.get("or_error"):
                yield pytest.param(case, id=case["name"])


@pytest.mark.parametrize("case", list(some_cases()))
def test_a_validator_that_repeats_a_built_in_rule_gives_the_built_in_verdict(case, no_suggestions):
    text = case.get("text") or "\n".join(map(json.dumps, case["log"]))
    log = referee.parse(text, **case.get("options", {"kept": "complete"}))
    assert verdict_of(log, REPEATED) == verdict_of(log)
    assert verdict_of(log, REPEATED, public=True) == verdict_of(log, public=True)


SETS = {"x": ["x1", "x2", "x3"], "y": ["y1", "y2", "y3"]}
PLAYERS = ("Ann", "Ben", "Cat")


def crowded(hands, ask):
    """It looks at all three hands, at a card that no line need name, and at an earlier ask."""
    (third,) = set(hands.players) - {ask.player, ask.target}
    follows_a_hit = bool(ask.earlier) and ask.earlier[-1].got > 0
    return hands.at_least(ask.target, 2) | (follows_a_hit & ~hands.holds(third, f"{ask.rank}3"))


def crowded_in(deal, asks):
    """The asks, as line and player, that break that rule in one deal. None if the asks cannot have happened."""
    holder, found, last_was_a_hit = dict(deal), set(), False
    for line, ask in enumerate(asks, 2):
        rank = ask.wanted[0]
        if ask.got and holder[ask.wanted] != ask.target:
            return None
        third_lacks_it = holder[rank + "3"] in (ask.player, ask.target)
        if [holder[card] for card in SETS[rank]].count(ask.target) > 1 or (last_was_a_hit and third_lacks_it):
            found.add((line, ask.player))
        if ask.got:
            holder[ask.wanted] = ask.player
        last_was_a_hit = bool(ask.got)
    return found


@pytest.mark.parametrize("seed", range(12))
def test_only_what_every_deal_has_is_charged(seed, no_suggestions):
    random, cards = Random(seed), [*SETS["x"], *SETS["y"]]
    deals = [dict(zip(cards, holders, strict=True)) for holders in sorted(set(permutations(PLAYERS * 2)))]
    holder, asks = dict(random.choice(deals)), []
    for _ in range(4):
        (player, target), card = random.sample(PLAYERS, 2), random.choice(cards)
        asks.append(Ask(player, target, card, int(holder[card] == target)))
        holder[card] = player if asks[-1].got else holder[card]
    worlds = [found for deal in deals if (found := crowded_in(deal, asks)) is not None]

    rules = {"penalty": 0, "ask_held": True, "ask_without_rank": True, "show_books": "optional"}
    log = referee.Log(referee.Header("authors", PLAYERS, deck={"sets": SETS}, rules=rules), asks)
    report = referee.audit(log, validators=[Validator("crowded", Asking, crowded, penalty=5)])
    assert {(o.line, o.player) for o in report.infractions if o.kind == "crowded"} == set.intersection(*worlds)
    least = {player: min(sum(who == player for _, who in found) for found in worlds) for player in PLAYERS}
    assert report.charged == {player: 5 * least[player] for player in PLAYERS}


# Price, wording and evidence


def test_it_has_its_own_price_and_words_and_cites_the_ask_that_it_looked_back_at():
    report = judged(TWICE, SAME_AGAIN)
    (found,) = report.infractions
    assert (found.kind, found.accusation, found.evidence) == ("same-again", "Ann asked Ben again, for K♠.", (2, 3))
    assert report.chips == {"Ann": -6, "Ben": 3, "Cat": 3}


@pytest.mark.parametrize(("penalty", "charged"), [(None, 4), (0, 0), (7, 7)])
def test_without_a_price_it_costs_the_games_usual_penalty(penalty, charged):
    rule = Validator("same-again", Asking, SAME_AGAIN.broken, penalty)
    report = judged(TWICE, rule, penalty=4)
    assert (report.charged["Ann"], len(report.infractions)) == (charged, 1)


def test_a_rule_on_the_answer_blames_the_target_and_names_the_asker_as_the_player():
    def gives_the_last(hands, answer):
        return answer.got and ~hands.at_least(answer.target, 2)

    rule = Validator("last", Answering, gives_the_last, says="{target} gave {player} a last {wanted}")
    moves = "Ann asks Ben for AS: yes"
    assert judged(moves, rule).status == "clean"
    (found,) = judged(f"Ben holds AS KS KH QS / {moves}", rule).infractions
    assert (found.player, found.accusation) == ("Ben", "Ben gave Ann a last A♠.")


def test_a_suit_that_the_log_does_not_show_is_not_guessed():
    rule = Validator("spade", Asking, lambda hands, ask: ask.rank == "A" and hands.holds(ask.player, "AS"))
    table = {"game": "go-fish", "players": "Ann, Ben", "deck": "ranks A K", "deal": 4}
    moves = "Ann holds {} K K / Ben holds {} K K / Ann asks Ben for A: 2"
    assert judged(moves.format("A A", "A A"), rule, **table).status == "clean"
    assert judged(moves.format("AS AH", "AD AC"), rule, **table).charged["Ann"] == 1


# Play that is missing


@pytest.mark.parametrize(
    "broken",
    [
        lambda hands, ask: ask.earlier and ask.earlier[-1].target == ask.target,
        lambda hands, ask: ask.wanted == "KS" and not ask.earlier,
        lambda hands, ask: ask.wanted == "KS" and len(ask.earlier) < 2,
        lambda hands, ask: ask.wanted == "KS" and all(earlier.got for earlier in ask.earlier),
        lambda hands, ask: ask.wanted == "KS" and all(earlier.got for earlier in reversed(ask.earlier)),
        lambda hands, ask: ask.wanted == "KS" and all(earlier.got for earlier in ask.earlier[-3:]),
    ],
)
def test_a_rule_that_looks_back_into_a_gap_fines_nobody(broken):
    report = judged(TWICE.replace(" / ", " / ... / "), Validator("back", Asking, broken))
    assert report.status == "clean"
    assert any(note.startswith('Line 4: the rule "back" is not applied') for note in report.notes)


def test_it_can_look_back_as_far_as_a_gap():
    assert offences(judged(f"... / {TWICE}", SAME_AGAIN)) == [(3, "Ann", "same-again")]


def test_a_vague_ask_is_judged_only_by_what_it_must_have_been():
    changes = Validator("change", Asking, lambda hands, ask: ask.earlier and ask.earlier[-1].wanted != ask.wanted)
    assert judged("Ann asks Ben for some ace: no / Ben asks Cat for AS: no", changes).status == "clean"
    assert judged("Ann asks Ben for AS: no / Ben asks Cat for some ace: yes", changes).status == "clean"
    assert judged("Ann asks Ben for AS: no / Ben asks Cat for some king: no", changes).charged["Ben"] == 1


# Logs kept by hand, and rulings


def test_by_hand_it_is_a_doubt_with_slips_that_would_clear_it_until_it_is_confirmed():
    log = log_of(TWICE, **SMALL, kept="by-hand")
    report = referee.audit(log, validators=[SAME_AGAIN])
    (doubt,) = report.doubts
    assert (report.status, report.chips["Ann"], report.if_confirmed["Ann"]) == ("doubtful", 0, -6)
    assert doubt.unless
    for slip in doubt.unless:
        mended = referee.parse(referee.dumps(log, "text") + slip.correct)
        assert referee.audit(mended, validators=[SAME_AGAIN]).status == "clean"
    assert referee.audit(log.extended(Confirm(2)), validators=[SAME_AGAIN]).chips["Ann"] == -6


def test_a_confirm_does_not_vouch_for_a_later_correction_of_an_earlier_ask():
    moves = f"{TWICE} / confirm move 2 / correct move 1: Ann asks Ben for AH: yes"
    assert judged(moves, SAME_AGAIN, kept="by-hand").status == "doubtful"


def test_a_ruling_can_name_an_own_kind_and_is_at_its_price():
    rule = Validator("asked-with-one", Asking, SAME_AGAIN.broken, penalty=3)
    header = {"validators": "asked-with-one"}
    assert judged(f"{TWICE} / waive move 2 for Ann (asked-with-one): new", rule, **header).charged["Ann"] == 0
    assert judged(f"{TWICE} / impose move 2 for Ann (asked-with-one): yes", rule, **header).charged["Ann"] == 3
    assert judged(f"{TWICE} / impose move 1 for Ann (asked-with-one): too", rule, **header).charged["Ann"] == 6
    with pytest.raises(referee.LogError, match='Did you mean "asked-with-one"'):
        judged(f"{TWICE} / waive move 2 for Ann (asked-whit-one): new", rule, **header)


# The header


@pytest.mark.parametrize("suffix", ["jsonl", "txt", "csv", "tsv", "xlsx"])
def test_every_form_keeps_the_names_and_a_log_without_its_rules_says_so(suffix, tmp_path):
    log = log_of(TWICE, **SMALL, validators="same-again, no aces")
    referee.write(log, path := tmp_path / f"game.{suffix}")
    assert referee.read(path).header.validators == ("same-again", "no aces")
    (note,) = referee.audit(referee.read(path), validators=[SAME_AGAIN]).notes
    assert 'kept under the table\'s own rule "no aces"' in note
    assert any("same-again" in note for note in referee.ledger([path]).notes)


@pytest.mark.parametrize("own", [{"validators": "rules.py"}, {"validators": ["Ann"]}, {"validation": 1}])
def test_a_stored_log_with_such_a_key_of_its_own_still_opens(own):
    typed = text_of("", **{key: str(value).strip("[']") for key, value in own.items()}) + "Ann asks Ben for AS: no"
    for text in (json.dumps({"game": "authors", "players": PLAYERS} | own), typed):
        log = referee.parse(text)
        assert log.header.validators is None and "was ignored" in log.notes[0]


@pytest.mark.parametrize(
    ("kind", "moves"),
    [
        ("asked-held-card", "Ann holds AS AH KS KH / Ann asks Ben for AS: no"),
        ("asked-without-rank", "Ann holds AS AH KS KH / Ann asks Ben for QS: no"),
        ("withheld-card", "Ann asks Ben for AS: no / Ben asks Cat for KS: no / Cat asks Ben for AS: yes"),
    ],
)
def test_a_built_in_rule_does_not_stand_in_for_the_missing_rule_that_replaced_it(kind, moves):
    assert [found.kind for found in judged(moves, validators="other").infractions] == [kind]
    report = judged(moves, validators=kind)
    assert report.status == "clean" and "Nor is any built-in rule" in report.notes[0]
    assert [found.kind for found in judged(moves, *REPEATED, validators=kind).infractions] == [kind]


def test_the_screen_leaves_out_a_game_under_such_rules():
    (unused,) = referee.screen([log_of(TWICE, **SMALL, validators="same-again")]).unused
    assert "rules of the table's own" in unused.reason


def test_a_mended_log_keeps_its_rules():
    mended = referee.mend(referee.read(EXAMPLES / "slip.txt"), validators=[SAME_AGAIN])
    assert mended.slips and mended.log.game.validators == (SAME_AGAIN,)


def test_a_rule_for_another_game_is_passed_over_with_a_note():
    assert 'no move in authors for the table\'s own rule "early-knock"' in judged(TWICE, EARLY_KNOCK).notes[0]


def test_odds_say_that_they_leave_such_rules_out():
    view = referee.knowledge(log_of(TWICE, **SMALL, validators="same-again"))
    assert view.to_dict()["ignored_rules"] == ["same-again"] and "same-again" in view.caption()


# Exchange games


def scat(moves, *validators, public=False):
    return referee.audit(log_of(moves, "scat", "Ann, Ben, Cat"), validators=validators, public=public)


def test_no_knock_in_the_first_round_of_any_deal():
    once_round = " / ".join(f"{player} draws / {player} discards {n}S" for n, player in enumerate(PLAYERS, 2))
    assert scat(f"{once_round} / Ann knocks", EARLY_KNOCK).status == "clean"
    report = scat(f"{once_round} / Ann knocks / Ben loses / next deal / Ben knocks", EARLY_KNOCK)
    assert [(found.move, found.accusation) for found in report.infractions] == [
        (10, 'Ben knocked, against the rule "early-knock".')
    ]
    assert report.charged["Ben"] == 2


def test_a_player_who_was_passed_over_is_not_fined_for_the_round_but_the_one_who_jumped_in_is():
    report = scat("Ben draws / Ben discards 2S / Cat draws / Cat discards 3S / Ann knocks", EARLY_KNOCK)
    assert [found.kind for found in report.infractions] == ["out-of-turn"]
    assert 'the rule "early-knock" is not applied' in " ".join(report.notes)
    assert scat("Ben knocks", EARLY_KNOCK).charged["Ben"] == 2
    assert scat("Ben draws / Ben discards 2S / Cat knocks", EARLY_KNOCK).charged["Cat"] == 2


def test_a_rule_on_exchanges_sees_no_hidden_card_and_no_half_turn_that_is_left_out():
    peeks = Validator("peek", Discard, lambda table, discard: discard.earlier[-1].card == discard.card)
    assert scat("Ann draws 2S / Ann discards 2S", peeks).status == "clean"
    no_draw = Validator("no-draw", Discard, lambda table, discard: not discard.earlier)
    report = scat("Ann discards 2S", no_draw)
    assert report.status == "clean" and 'the rule "no-draw" is not applied' in " ".join(report.notes)


def test_a_rule_on_swaps_repeats_the_built_in_one():
    log = referee.read(EXAMPLES / "games/schwimmen.txt")
    rule = Validator("too-many", Swap, lambda table, swap: len(swap.give) not in table.rules.exchange)
    found = referee.audit(log, validators=[rule]).infractions
    assert [(one.line, one.kind) for one in found] == [(9, "illegal-exchange"), (9, "too-many")]


# Validators that are badly written


def test_an_accusation_ends_in_one_full_stop():
    rule = Validator("mine", Asking, lambda hands, ask: ask.rank == "K", says="{player} wanted a king! ")
    assert judged(TWICE, rule).infractions[0].accusation == "Ann wanted a king."


def test_looking_back_from_the_first_ask_says_what_to_write():
    with pytest.raises(ValidatorError, match=r"no earlier move.*earlier\[-1:\]"):
        judged(TWICE, Validator("mine", Asking, lambda hands, ask: ask.earlier[-1].target == ask.target))


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"says": "{playr} erred"}, 'Did you mean "player"'),
        ({"says": "{player.__class__}"}, "cannot be filled in"),
        ({"says": "{} erred"}, "cannot be filled in"),
        ({"says": "{player erred"}, "braces do not match"),
        ({"says": "{player:d}"}, "nothing else in the braces"),
        ({"says": "two\nlines"}, "one line"),
        ({"on": Knock, "says": "{target}"}, "cannot be filled in"),
        ({"on": Ask}, "cannot be on Ask. It must be on Asking"),
        ({"penalty": -1}, "whole number"),
        ({"penalty": "{player} erred"}, "whole number"),
        ({"kind": "My Rule"}, "small letters"),
        ({"kind": "out-of-turn"}, "built-in offence"),
        ({"broken": True}, "needs a function"),
    ],
)
def test_a_fault_that_needs_no_game_is_refused_at_once(fields, told):
    with pytest.raises(ValidatorError, match=told):
        Validator(**{"kind": "mine", "on": Asking, "broken": print} | fields)


def remembers(seen):
    def broken(hands, ask):
        seen.append(ask.target)
        return seen.count(ask.target) > 1

    return broken


@pytest.mark.parametrize(
    ("broken", "told"),
    [
        (lambda hands, ask: 1 / 0, r"at line 2, when Ann asked Ben for A♠: ZeroDivision.*test_validators.py, line"),
        (lambda hands, ask: sys.exit(0), "SystemExit"),
        (lambda ask: True, "takes 1 positional argument"),
        (lambda hands, ask: None, "gave None"),
        (lambda hands, ask: "no", "where a condition or a bool belongs"),
        (lambda hands, ask: not hands.at_least(ask.player, 1), "use &"),
        (lambda hands, ask: hands.at_least(ask.player, 1) != hands.at_least(ask.target, 1), "cannot be compared"),
        (lambda hands, ask: ~(ask.target == "Ben") & hands.at_least(ask.target, 1), "~True"),
        (lambda hands, ask: hands.holds(ask.player, "QS"), "only the aces"),
        (lambda hands, ask: hands.at_least("Bob", 1), "no player called"),
        (lambda hands, ask: hands.at_least(ask.seat - 1, 1), "neither the name nor the seat"),
        (remembers([]), "must keep no state"),
    ],
)
def test_a_validator_that_fails_gives_an_error_and_no_verdict(broken, told):
    with pytest.raises(ValidatorError, match=f'the validator "mine" failed .*{told}'):
        judged(TWICE, Validator("mine", Asking, broken))


@pytest.mark.parametrize(
    ("given", "told"),
    [("rules.py", "validators.load"), ([print], "no Validator"), ([SAME_AGAIN] * 2, "two validators")],
)
def test_what_is_no_list_of_validators_is_refused_before_any_game_is_read(given, told):
    with pytest.raises(ValidatorError, match=told):
        referee.audit_many([], validators=given)


# Archives and files


def test_an_iterator_of_rules_serves_every_game():
    with ThreadPoolExecutor(1) as threads:
        games = referee.audit_many([log_of(TWICE, **SMALL)] * 2, threads, validators=iter([SAME_AGAIN]))
        assert [game.report.charged["Ann"] for game in games] == [3, 3]


def test_a_rule_that_cannot_be_sent_to_a_worker_says_why():
    lock = threading.Lock()
    with pytest.raises(ValidatorError, match=r'"mine" cannot be sent to another process.*lock'):
        pickle.dumps(Validator("mine", Asking, lambda hands, ask: lock.locked()))


IMPORTS = "from referee.validators import *\nrule = lambda kind: Validator(kind, Asking, print)\n"


@pytest.mark.parametrize(
    ("source", "kinds"),
    [("A = B = rule('a'); more = [A, rule('b')]", ["a", "b"]), ("A = rule('a'); VALIDATORS = [rule('b')]", ["b"])],
)
def test_a_file_gives_its_list_or_else_all_that_it_names(source, kinds, tmp_path):
    (path := tmp_path / "rules.py").write_text(IMPORTS + source)
    assert [rule.kind for rule in load(path)] == kinds


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("", "has no validator"),
        ("if", "line 3: this is not Python"),
        ("nonsense", "line 3: NameError"),
        ("raise SystemExit(1)", "line 3: SystemExit"),
        ("A = Validator('a', Asking, print, says='{who}')", 'line 3: the validator "a" says'),
    ],
)
def test_a_fault_in_a_file_is_told_with_its_line(source, told, tmp_path):
    (path := tmp_path / "rules.py").write_text(IMPORTS + source)
    with pytest.raises(ValidatorError, match=f"rules.py,? {told}"):
        load(path)
