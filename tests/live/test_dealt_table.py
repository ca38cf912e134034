"""A dealt game at a table: a seat's forms, its recap, and calling out a cheat."""

import re
from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest
from support.forms import filled_in
from support.helpers import log_of

import referee
from referee import events
from referee.families import family_of
from referee.family.sight import Sight
from referee.live.dealt import DealtGame
from referee.live.dealt_table import DealtTable
from referee.live.recap import Teller
from referee.model.presets import PRESETS
from referee.model.records import event_from

ASKING = [name for name, rules in PRESETS.items() if events.Ask in rules.events]
MATCHES = [name for name in PRESETS if name not in ASKING]


def dealt_game(log, bots=(), cheating=0.0, seed=0):
    header = {"dealer": log.dealer, "deck": log.header.deck, "rules": log.header.rules}
    table = referee.Table.create(None, log.game.name, log.players, public=True, cite_moves=True, **header)
    if log.events:
        table.record(*log.events)
    return DealtTable(table, dict.fromkeys(bots, "remembering"), Random(seed), cheating)


def go_on(dealt, random):
    """A bot moves, or Ann taps at random."""
    if dealt.game.bot_is_due:
        return dealt.play_bot()
    entry = filled_in(random.choice(list(dealt.dealing.forms(dealt.game.turn_of("Ann")))), random)
    rest = {"ask": {"player": "Ann", "got": 0}, "pass-cards": {}}.get(entry["event"], {"player": "Ann"})
    return dealt.play(event_from(entry | rest, []), "Ann")


def recap_of(dealt, player="Ann"):
    table = dealt.table
    teller = Teller(dealt.seen_by(player), player, table.verdict.plain, table.replay, dealt.dealing.choices)
    return teller.recap(on_turn=dealt.game.turn == player)


def told(dealt, player="Ann"):
    return [happening.text for happening in recap_of(dealt, player).happenings]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *((game, {}) for game in ASKING),
        ("literature", {"challenge": True, "claim": "any-time", "wrong_claim": "minus-one"}),
        ("authors", {"ask_without_rank": True}),
    ],
)
def test_a_person_who_taps_at_random_finishes_an_asking_game_without_an_offence(game, rules):
    sets = {"sets": {name: [f"{name}{number}" for number in "1234"] for name in "wxyz"}}
    log = log_of("", game, "Ann, Ben, Cat, Dan" if game.startswith("lit") else "Ann, Ben", deck=sets, rules=rules)
    dealt, random = dealt_game(log, log.players[1:]), Random(0)
    while dealt.game.turn:
        go_on(dealt, random)
        assert told(dealt)
    report = referee.audit(dealt.table.log)
    assert (report.status, report.finished) == ("clean", True)


@pytest.mark.parametrize("game", MATCHES)
def test_a_match_can_be_tapped_and_taken_up_at_any_move_and_a_seat_sees_just_its_own(game):
    log = log_of("", game, "Ann, Ben, Cat, Dan")
    dealt, random = dealt_game(log, log.players[1:], cheating=0.3 * (game == "my-ship-sails")), Random(0)
    for _ in range(16):
        if dealt.game.turn:
            go_on(dealt, random)
            taken_up = DealtGame(dealt.table.log, Random(0), dict.fromkeys(log.players[1:], "random"))
            assert taken_up.log == dealt.table.log
    played = dealt.table.log
    assert not [found for found in referee.audit(played).infractions if found.player == "Ann"]
    for seat, player in enumerate(played.players):
        replay = family_of(played.game).replay(played, Sight(seat)).apply_all(played.entries)
        assert dealt.seen_by(player) == replay.entries


@pytest.mark.parametrize("game", ["stop-the-bus", "whisky-poker", "commerce-trade", "kemps", "my-ship-sails", "pig"])
def test_a_match_whose_log_was_cut_after_any_kind_of_line_is_taken_up_and_played_on(game):
    log = log_of("", game, "Ann, Ben, Cat, Dan")
    bots = dict.fromkeys(log.players[1:], "remembering")
    played = DealtGame(log, Random(0), bots | {"Ann": "remembering"})
    while played.turn and len(played.dealer.events) < 150:
        played.play_bot()
    written = played.log.events
    kinds = list(map(type, written))
    cuts = {tuple(kinds[cut - 1 : cut + 1]): cut for cut in range(1, len(written) + 1)}
    for cut in cuts.values():
        taken_up = DealtGame(log.extended(*written[:cut]), Random(cut), bots)
        report = referee.audit(taken_up.log, public=True)
        assert report.status == "clean" and not [note for note in report.notes if "not scored" in note]
        assert report.finished if taken_up.over else taken_up.turn_of(taken_up.turn).moves
        assert DealtGame(taken_up.log, Random(0), bots).log == taken_up.log


SITS_ON_ACES = "Ann holds AS AH AD KS / Ben holds AC KH KD KC / Ann asks Ben for AC: yes"


@pytest.mark.parametrize(
    ("rules", "cheating"),
    [({}, 0.1), ({"show_books": "optional"}, 0), ({"show_books": "optional", "ends": "first-out"}, 0)],
)
def test_a_bot_that_sits_on_a_book_does_not_lay_it_down_because_the_game_is_opened(rules, cheating):
    takes_all = " / ".join(f"Ann asks Ben for {card}: yes" for card in ("KH", "KD", "KC"))
    for moves in SITS_ON_ACES, f"{SITS_ON_ACES} / {takes_all}":
        log = log_of(moves, players="Ann, Ben", deck="ranks A K", rules=rules)
        for seed in range(4):
            assert dealt_game(log, ["Ann"], cheating, seed).table.log.events == log.events


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("scat", "Ann holds AS KS QS / Ben holds 2H 3D 4C / the spare is 5C"),
        ("pig", "Ann holds AS AH KS KH / Ben holds AD AC KD KC / Cat holds QS QH QD JS / Dan holds QC JH JD JC"),
        (
            "kemps",
            "Ann holds AS 2S 3S 4S / Ben holds AH 2H 3H 4H / Cat holds AD 2D 3D 4D / Dan holds AC 2C 3C 4C / "
            "the spare is 5S 6S 7S 8S",
        ),
    ],
)
def test_a_match_between_cheating_bots_gains_no_line_by_being_opened(game, moves):
    log = log_of(moves, game, "Ann, Ben" if game == "scat" else "Ann, Ben, Cat, Dan")
    bots = dict.fromkeys(log.players, "random")
    for seed, cheating in product(range(4), (0.5, 1.0)):
        assert DealtGame(log, Random(seed), bots, cheating).log.events == log.events


@pytest.mark.parametrize(("bots", "cheating"), [(["Ann"], 0), (["Ben"], 0.5)])
def test_a_book_that_only_a_crash_kept_out_of_the_log_is_laid_down(bots, cheating):
    dealt = dealt_game(log_of(SITS_ON_ACES, players="Ann, Ben", deck="ranks A K"), bots, cheating)
    assert dealt.table.log.events[-1] == events.Book("Ann", "A")


@pytest.mark.parametrize("bots", [[], ["Ann", "Ben"]])
def test_two_who_can_only_trade_the_last_rank_are_stopped_after_forty_hits(bots):
    log = log_of("Ann holds AS AH / Ben holds AD AC", players="Ann, Ben", deck="ranks A", rules={"after_hit": "left"})
    game = DealtGame(log, Random(0), dict.fromkeys(bots, "remembering"))
    for _ in range(40):
        if bots:
            game.play_bot()
        else:
            game.play(game.view(game.turn).moves[0])
    assert (game.over, len(game.log.events), game.report().ending) == (True, 43, "stopped")
    game.undo()
    assert (game.over, len(game.log.events)) == (False, 41)


ONE_SUIT = "Ann holds AS KS 3S / Ben holds QS JS 4S / the spare is 2S"


def test_two_bots_with_one_suit_do_not_hand_its_low_cards_round_for_ever():
    game = DealtGame(log_of(ONE_SUIT, "scat", "Ann, Ben"), Random(0), dict.fromkeys(["Ann", "Ben"], "remembering"))
    for _ in range(20):
        game.play_bot()
    assert {type(event) for event in game.log.events[3:]} > {events.Take, events.Discard}


def test_a_hint_does_not_advise_a_discard_that_would_cost_a_better_card():
    dealt = dealt_game(log_of(ONE_SUIT, "scat", "Ann, Ben"))
    assert "2♠ would not make your hand better" in dealt.dealing.rule_of_thumb(dealt.game.turn_of("Ann")).text


def test_a_hand_that_was_taken_face_down_just_before_a_crash_gets_its_cards():
    hands = "Ann holds 2S 3H 4D 5C 7S / Ben holds AS KS 9S 9H 2D / Ann swaps 2S 3H 4D 5C 7S for the spare"
    dealt = dealt_game(log_of(hands, "whisky-poker", "Ann, Ben", dealer="Ben"))
    assert type(dealt.table.log.events[-1]) is events.Hand
    assert (len(dealt.game.turn_of("Ann").hand), dealt.game.turn) == (5, "Ben")


@pytest.mark.parametrize("game", ["go-fish", "literature", "thirty-one", "scat", "commerce-trade", "kemps", "pig"])
def test_the_cards_that_are_shown_to_pass_are_those_by_which_the_hand_changes(game):
    log = log_of("", game, "Ann, Ben, Cat, Dan")
    dealt, random, passed = dealt_game(log, log.players[1:]), Random(1), 0
    hand = Counter(dealt.game.turn_of("Ann").hand)
    for _ in range(14):
        moves = len(dealt.table.log.events)
        go_on(dealt, random)
        new = dealt.table.log.events[moves:]
        if not new:  # A move is half made.
            continue
        for happening in recap_of(dealt).happenings:
            for passage in happening.passages if happening.move > moves else ():
                hand.update(passage.cards if passage.to == 0 else ())
                hand.subtract(passage.cards if passage.source == 0 else ())
                passed += 0 in (passage.source, passage.to)
        now = Counter(dealt.game.turn_of("Ann").hand)
        laid_aside = any(isinstance(event, events.Book | events.Claim | events.Round) for event in new)
        assert laid_aside or hand == now
        hand = now
    assert passed


ROUND = (
    "Ann holds AS AH KS QS / Ben holds AD KH KD QH / Cat holds AC KC QD QC / Ann asks Cat for AD: no / "
    "Ben asks Ann for AS: yes / Ben asks Ann for KS: yes / Ben asks Cat for QS: no / Cat asks Ann for QS: yes"
)


def test_a_recap_runs_from_the_last_turn_through_this_one_and_lists_what_was_taken():
    log = log_of(f"{ROUND} / Cat asks Ann for KH: no", players="Ann, Ben, Cat", deck="ranks A K Q")
    dealt = dealt_game(log)
    dealt.play(events.Ask("Ann", "Ben", "AS", 0), "Ann")
    recap = recap_of(dealt)
    assert [(happening.text, happening.tone) for happening in recap.happenings] == [
        ("You ask Cat for A♦, and miss.", ""),
        ("Ben asks you for A♠, and gets it.", "loss"),
        ("Ben asks you for K♠, and gets it.", "loss"),
        ("Ben asks Cat for Q♠, and misses.", ""),
        ("Cat asks you for Q♠, and gets it.", "loss"),
        ("Cat asks you for K♥, and misses.", ""),
        ("You ask Ben for A♠, and get it.", ""),
    ]
    assert [(passage.to, *passage.cards) for passage in recap.taken] == [(1, "AS"), (1, "KS"), (2, "QS")]
    dealt.play(events.Ask("Ann", "Ben", "AC", 0), "Ann")
    assert (told(dealt), recap_of(dealt).taken) == (["You ask Ben for A♣, and miss."], [])


@pytest.mark.parametrize("seat", [0, 3])
def test_nothing_that_a_seat_is_sent_in_a_match_names_a_card_that_it_has_not_seen(seat):
    for game in ("scat", "commerce-trade", "whisky-poker", "my-ship-sails"):
        log = log_of("", game, "Ann, Ben, Cat, Dan")
        dealt, random, player = dealt_game(log, log.players[1:]), Random(2), log.players[seat]
        for _ in range(6):
            go_on(dealt, random)
            played = dealt.table.log
            replay = family_of(played.game).replay(played, Sight(seat)).apply_all(played.entries)
            known = {*cards_in([entry.event for entry in replay.entries]), *dealt.game.turn_of(player).hand}
            assert set() < cards_in([recap_of(dealt, player), dealt.game.dealer.middle, dealt.forms(player)]) <= known


def cards_in(data):
    text = msgspec.json.encode(data).decode().translate(str.maketrans("♠♥♦♣", "SHDC"))
    return set(re.findall(r"\b(?:10|[2-9AKQJ])[SHDC]\b", text))


def test_the_end_of_a_deal_is_told_before_the_next_is_dealt():
    hands = "Ann holds 2S 3H 4D / Ben holds AS KS 9S / the spare is 5C / Ann knocks"
    dealt = dealt_game(log_of(hands, "scat", "Ann, Ben"))
    dealt.play(events.Pass("Ben"), "Ben")
    lines = told(dealt)
    (result,) = [line for line in lines if line.startswith("Deal 1: You lose 2 lives. Ann is worst")]
    assert lines[lines.index(result) + 1] == "The cards are dealt again."


HANDS = "Ann holds AS KS QS QH / Ben holds AH AD KH QD / Cat holds AC KD KC QC"


def with_a_cheat(moves, **rules):
    log = log_of(f"{HANDS} / {moves}", players="Ann, Ben, Cat", deck="ranks A K Q", rules=rules)
    return dealt_game(log, ["Ben", "Cat"], cheating=0.1)


def call_out(dealt, accused):
    """The chips that move, and what Ann is told."""
    before = dealt.table.report().chips
    dealt.call_out("Ann", accused)
    return [chips - before[player] for player, chips in dealt.table.report().chips.items()], told(dealt)[-1]


def test_a_call_out_fines_the_cheat_once_and_otherwise_the_caller_and_says_why():
    dealt = with_a_cheat("Ann asks Ben for AH: no", penalty=2)
    terms = dealt.forms("Ann")[-1].blanks[0].note
    assert "it pays every other player 2 chips. If not, you pay every other player 2 chips." in terms
    assert call_out(dealt, "Ben") == (
        [2, -4, 2],
        "The referee: Ann was right to call out Ben: Ben kept A♥ back when Ann asked for it. "
        "Ben pays 2 chips each to you and Cat.",
    )
    chips, said = call_out(dealt, "Ben")
    assert chips == [-4, 2, 2] and "Ben had been fined already" in said
    assert said.endswith("You pay 2 chips each to Ben and Cat.")
    chips, said = call_out(dealt, "Cat")
    assert chips == [-4, 2, 2] and "wrong to call out Cat: Cat has got away with nothing." in said
    assert referee.audit(dealt.table.log).charged == dealt.table.report().charged == {"Ann": 4, "Ben": 2, "Cat": 0}
    with pytest.raises(referee.LogError, match="only a bot"):
        dealt.call_out("Ann", "Ann")


def test_a_bot_that_has_paid_for_one_offence_or_another_is_not_said_to_pay_again():
    """Ben denies each ace but Ann's, and then asks for that: he kept one back, or he asks without an ace."""
    dealt = with_a_cheat(
        "Ann asks Ben for AC: no / Ben asks Cat for KS: no / Cat asks Ann for KH: no / "
        "Ann asks Cat for AC: yes / Ann asks Ben for AH: yes / Ann asks Ben for AD: no / Ben asks Cat for AS: no"
    )
    report = dealt.table.report()
    assert (report.infractions, report.charged["Ben"]) == ((), 1)
    chips, said = call_out(dealt, "Ben")
    assert chips == [-2, 1, 1] and "Ben had been fined already" in said
