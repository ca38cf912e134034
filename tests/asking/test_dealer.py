"""The dealer of the asking games: taking up a game from its log, and keeping people to the rules."""

from contextlib import nullcontext
from itertools import cycle
from random import Random

import pytest
from support.helpers import log_of

import referee
from referee.asking.bots import RememberingBot
from referee.asking.dealer import Dealer, in_the_open
from referee.events import Claim
from referee.family.offers import ask_move, move_for

TWO_RANKS = {"players": "Ann, Ben", "deck": "ranks A K"}
HANDS = "Ann holds AS AH KS KH / Ben holds AD AC KD KC"


def dealer_of(log, cheating=0.0, people=()):
    random = Random(1)
    bots = {name: RememberingBot(in_the_open(log), name, random) for name in log.players if name not in people}
    return Dealer(log, random, bots, cheating)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("authors", {}),
        ("go-fish", {}),
        ("go-fish", {"book_size": 2, "refill": 3}),
        ("go-fish", {"show_books": "automatic"}),
        ("go-fish-parlett", {}),
        ("literature", {}),
    ],
)
def test_a_game_that_is_cut_off_anywhere_is_taken_up_and_finished_honestly(game, rules):
    deck = None if game == "literature" else {"ranks": list("AKQJ98")}
    whole = referee.simulate(game, 4, seed=2, hands=True, rules=rules, deck=deck).log
    for length in range(1, len(whole.events) + 1, 25 if game == "literature" else 1):
        dealer = dealer_of(referee.Log(whole.header, whole.events[:length]))
        while (seat := dealer.next_seat()) is not None:
            dealer.play_bot(seat)
        log = referee.Log(whole.header, dealer.events)
        report = referee.audit(log)
        assert log.events[:length] == whole.events[:length]
        assert (report.status, report.finished) == ("clean", True)
        assert not any("leaves out" in note for note in report.notes)


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("Ann holds AS AH KS KH / Ann asks Ben for AD: yes", 2),
        (f"{HANDS} / Ann asks Ben for AD: yes / Ann asks Ben for AD: yes", 5),
        (f"{HANDS} / gap", 4),
        (f"{HANDS} / Ann asks Ben for some ace: yes", 4),
        (f"{HANDS} / Ann asks Ben for AD: yes / strike move 3", 5),
    ],
)
def test_a_log_that_does_not_fix_every_card_is_not_taken_up(moves, line):
    with pytest.raises(referee.LogError, match="taken up") as caught:
        dealer_of(log_of(moves, **TWO_RANKS))
    assert caught.value.line == line


def test_nobody_cheats_on_behalf_of_a_person():
    empty = log_of("", "go-fish", deck="ranks A K Q J 9 8")
    dealer = dealer_of(empty, cheating=0.5, people=["Ann"])
    while (seat := dealer.next_seat()) is not None:
        if seat:
            dealer.play_bot(seat)
        else:
            dealer.play(0, dealer.random.choice(dealer.replay.asks_open(0, dealer.hands[0])))
    assert {found.player for found in referee.audit(empty.extended(*dealer.events)).infractions} == {
        "Ben",
        "Cat",
        "Dan",
    }


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (ask_move("Ben", "Ann", "AS"), "the turn is with Ann"),
        (ask_move("Ann", "Ben", "AS"), "A♠ is in your hand"),
        (ask_move("Ann", "Ann", "AD"), "must ask someone else"),
        (ask_move("Ann", "Ben", "?"), "say just what"),
    ],
)
def test_a_persons_unlawful_ask_is_refused(move, cause):
    with pytest.raises(referee.LogError, match=cause):
        dealer_of(log_of(HANDS, **TWO_RANKS), people=["Ann", "Ben"]).checked(move)


def test_a_claim_keeps_to_the_team():
    dealer = dealer_of(log_of("", "literature"), people=["Dan"])
    cards = dealer.deck.sets["low clubs"]
    dealer.checked(move_for(Claim("Dan", "low clubs", dict.fromkeys(cards, "Ben")), dealer.game))
    with pytest.raises(referee.LogError, match="your own team"):
        dealer.checked(move_for(Claim("Dan", "low clubs", dict.fromkeys(cards, "Ann")), dealer.game))


@pytest.mark.parametrize(("named", "is_taken"), [("Ann Cat", True), ("Ben Dan", True), ("Ann Ben", False)])
def test_a_challenge_names_only_opponents(named, is_taken):
    dealer = dealer_of(log_of("", "literature", rules={"challenge": True}), people=["Dan"])
    holders = dict(zip(dealer.deck.sets["low clubs"], cycle(named.split())))
    with nullcontext() if is_taken else pytest.raises(referee.LogError, match="a challenge who of the other"):
        dealer.checked(move_for(Claim("Dan", "low clubs", holders), dealer.game))


def test_a_team_that_is_given_the_turn_puts_forward_whoever_has_most_cards():
    sets = {"sets": {name: [f"{name}{number}" for number in "123456"] for name in "xy"}}
    hands = "Ann holds x1 x2 x3 / Ben holds x4 x5 x6 / Cat holds y1 y2 y3 / Dan holds y4 y5 y6"
    takes_all = " / ".join(f"Ann asks Ben for x{number}: yes" for number in "456")
    for moves in "Ann asks Ben for x4: yes / Ann asks Dan for x5: no", f"{takes_all} / Ann asks Dan for y1: no":
        log = log_of(f"{hands} / {moves}", "literature", "Ann, Ben, Cat, Dan", deck=sets, rules={"after_miss": "team"})
        dealer = dealer_of(log, people=log.players)
        assert (dealer.next_seat(), dealer.turn_of(3).matter) == (3, "ask")
