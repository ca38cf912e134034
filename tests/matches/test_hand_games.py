"""The exchange and the passing games."""

from collections import Counter
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.helpers import keys_of, log_of, offences, report_of

import referee
from referee import events
from referee.testing import games

THREE = "Ann, Ben, Cat"
TABLES = [
    ("thirty-one", {}),
    ("thirty-one", {"show_31": True, "stakes": "worst-pays"}),
    ("commerce", {}),
    ("commerce-trade", {}),
    ("whisky-poker", {"exchange": [1, 2, 5]}),
    ("stop-the-bus", {}),
    ("schwimmen", {"lives": 1, "exchange": [1, 3]}),
    ("kemps", {}),
    ("my-ship-sails", {"tie": "high-card"}),
    ("donkey", {}),
    ("pig", {}),
]
every_game = pytest.mark.parametrize(("name", "rules"), TABLES)
few = settings(max_examples=max(settings().max_examples // 12, 1))


def follow_the_cards(log):
    """Move the recorded cards by plain means. Yield the hands after each event, with None for a card not seen."""
    hands = {}
    for event in log.events:
        seats = list(hands)
        left = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        match event:
            case events.Round():
                hands = {}
            case events.Deal() | events.Hand():
                hands[event.player] = Counter(event.cards)
            case events.Reveal():
                assert hands[event.player] == Counter(event.cards)
            case events.Swap() | events.Buy() | events.Barter():
                hands[event.player].update(event.take or [None] * len(event.give))
                hands[event.player].subtract(event.give)
                if isinstance(event, events.Barter):
                    hands[left[event.player]].update(event.give)
                    hands[left[event.player]].subtract(event.take)
            case events.PassCards():
                for player, card in event.cards.items():
                    hands[player][card] -= 1
                    hands[left[player]][card] += 1
        yield hands


@every_game
@few
@given(data=st.data())
def test_honest_matches_are_clean_and_conserve_cards_and_chips(name, rules, data):
    game = data.draw(games(name, rules=rules))
    for hands in follow_the_cards(game.recorded):
        assert all(hand.total() == game.log.game.rules.hand_size and min(hand.values()) >= 0 for hand in hands.values())
        assert all(copies <= 1 for card, copies in sum(hands.values(), Counter()).items() if card)
    seen, blind = referee.audit(game.recorded), referee.audit(game.log)
    assert (seen.status, seen.finished, sum(seen.chips.values())) == ("clean", True, 0) and seen.winners
    assert (blind.status, blind.chips, blind.winners, blind.lost) == ("clean", seen.chips, seen.winners, seen.lost)
    assert referee.audit(game.recorded, public=True).chips == seen.chips


@every_game
@few
@given(data=st.data())
def test_no_innocent_player_is_charged_whatever_is_left_out(name, rules, data):
    game, random = data.draw(games(name, 4, rules=rules, cheating=0.1, finished=False)), data.draw(st.randoms())
    assert keys_of(referee.audit(game.log).infractions) <= keys_of(game.offences)
    first_deal = next((at for at, event in enumerate(game.recorded.events) if isinstance(event, events.Round)), 40)
    thinned = [
        events.PassCards({p: c for p, c in event.cards.items() if random.random() < 0.7})
        if isinstance(event, events.PassCards)
        else event
        for event in game.recorded.events[: min(first_deal, 16)]
        if not isinstance(event, events.Deal | events.Reveal) or random.random() < 0.6
    ]
    report, guilty = referee.audit(referee.Log(game.log.header, thinned)), Counter(o.player for o in game.offences)
    assert report.status != "impossible"
    assert all(charged <= guilty[player] for player, charged in report.charged.items())


@every_game
@few
@given(data=st.data())
def test_a_planted_offence_is_found_when_the_hands_are_recorded(name, rules, data):
    log = data.draw(games(name, 4, rules=rules, hands=True)).log
    deals = list(log.events[:4])
    first = log.players[(log.players.index(log.dealer) + 1) % 4]
    hand = next(deal.cards for deal in deals if deal.player == first)
    free = [card for card in log.game.deck.cards if not any(card in deal.cards for deal in deals)]
    if name in ("my-ship-sails", "donkey", "pig"):
        alike = len({card[-1] if name == "my-ship-sails" else card[:-1] for card in hand}) == 1
        planted = [events.Call(first, name) if name == "my-ship-sails" else events.Signal(first)]
        expected = [] if alike else [(5, first, "false-call")]
    elif name == "commerce-trade":
        planted, expected = [events.Pass(first)], [(5, first, "illegal-exchange")]
    else:
        spare = tuple(free[: len(hand)])
        planted, expected = (
            [events.Spare(spare), events.Swap(first, hand[:1], spare[:2])],
            [(6, first, "illegal-exchange")],
        )
    found = offences(referee.audit(referee.Log(log.header, deals + planted)))
    assert [offence for offence in found if offence[2] != "unshown-hand"] == expected


def test_a_31_that_was_sat_on_is_proven_backwards_from_the_showdown():
    moves = """
        spare: JS 9H 7C / Ann swaps 2D for JS / Ben swaps 4H for 9H / Cat knocks / Ann passes / Ben passes
        Ann reveals AS KS JS
    """
    assert report_of(moves, "thirty-one", THREE).status == "clean"
    (found,) = report_of(moves, "thirty-one", THREE, show_31=True).infractions
    assert (found.move, found.player, found.kind, found.evidence) == (3, "Ann", "unshown-hand", (3, 4, 8))


def test_a_card_in_two_places_is_impossible():
    report = report_of("spare: JS 9H 7C / Ann knocks / Ben reveals JS 2H 3H", "thirty-one", THREE)
    assert report.conflict.lines == (2, 4) and "J♠" in report.conflict.explanation


def test_tied_hands_share_the_pool_and_the_odd_chip_goes_left_of_the_dealer():
    moves = "Ann knocks / Ann reveals 2S 3H 4D / Ben reveals KH QH 2C / Cat reveals KS QS 2D"
    assert report_of(moves, "thirty-one", THREE).chips == {"Ann": -1, "Ben": 1, "Cat": 0}
    assert report_of(moves, "thirty-one", THREE, stakes="worst-pays").chips == {"Ann": -2, "Ben": 1, "Cat": 1}


def test_a_deal_waits_for_the_hands_that_decide_it():
    report = report_of("Ann knocks / Ben passes / Cat passes / Ann reveals 2S 3H 4D", "thirty-one", THREE)
    assert not report.finished and "Ben's and Cat's hands are not known" in report.notes[-1]


def test_buying_pays_the_dealer_and_a_neighbour_may_knock():
    report = report_of("Ann buys / Ben barters / Cat buys / Ben knocks", "commerce-trade", THREE)
    assert (report.status, report.chips) == ("clean", {"Ann": -1, "Ben": 0, "Cat": 1})


def test_a_card_put_under_the_stock_comes_back_only_when_its_turn_comes():
    def buys(between):
        turns = [f"{player} buys" for player in ["Ben", "Ann"] * 3][:between]
        last = f"{['Ben', 'Ann'][between % 2]} buys AS"
        return report_of(" / ".join(["Ann buys for AS", *turns, last]), "commerce-trade", "Ann, Ben", deck="ranks A K")

    assert [buys(between).status for between in (0, 1, 2)] == ["impossible", "clean", "impossible"]
    assert report_of("Ann buys for AS / Ben buys AS", "commerce-trade", THREE).status == "impossible"


def test_swimming_dropping_out_and_the_last_one_in():
    def deal(*hands):
        return " / ".join(f"{player} reveals {cards}" for player, cards in hands) + " / next deal / "

    ann_loses = deal(("Ann", "7S 8H 9D"), ("Ben", "KH QH 7C"), ("Cat", "KS QS 7D"))
    tie = deal(("Ben", "KH 7H 8C"), ("Cat", "9H 8H 7S"))
    cat_loses = deal(("Ben", "KH QH 7C"), ("Cat", "7S 8H 9D"))
    report = report_of(ann_loses * 2 + tie * 2, "schwimmen", THREE, lives=1)
    assert (report.lost, report.finished) == ({"Ann": 2, "Ben": 1, "Cat": 1}, False)
    report = report_of((ann_loses * 2 + tie + cat_loses).removesuffix(" / next deal / "), "schwimmen", THREE, lives=1)
    assert (report.status, report.winners) == ("clean", ("Ben",))


def test_a_rank_leaves_with_the_player_who_is_out():
    deal = "Ann signals / Ben signals / Cat signals / next deal / "
    assert report_of(deal * 3 + "Ann shows KS", "pig", THREE).status == "clean"
    assert report_of(deal * 3 + "Ann shows QS", "pig", THREE).status == "impossible"


def test_a_false_signal_is_proven_through_a_pass_that_nobody_saw():
    moves = "Ann holds AS AH KS QS / cards pass / {}Ann signals / Ben signals"
    report = report_of(moves.format(""), "donkey", THREE)
    assert offences(report) == [(3, "Ann", "false-call")] and report.lost == {"Ann": 1, "Ben": 0, "Cat": 0}
    report = report_of(moves.format("cards pass / "), "donkey", THREE)
    assert report.status == "clean" and report.lost == {"Ann": 0, "Ben": 0, "Cat": 1}


def test_of_two_ships_the_first_call_or_the_high_card_wins():
    moves = """
        Ann calls my ship sails / Ben calls my ship sails
        Ann reveals 2H 3H 4H 5H 6H 7H AH / Ben reveals 2S 3S 4S 5S 6S 8S AS
    """
    assert report_of(moves, "my-ship-sails").winners == ("Ann",)
    assert report_of(moves, "my-ship-sails", tie="high-card").winners == ("Ben",)


def test_a_swap_teaches_what_the_table_now_knows():
    moves = "spare: 9S 9H 7C / Ann swaps 2D for 9H / Ben swaps 3D for 7C / Ann swaps 4D for 9S"
    log = log_of(moves, "thirty-one", "Ann, Ben")
    assert "So Ann has two nines at least." in referee.lessons(log)[-1].text.splitlines()
    view = referee.knowledge(log)
    assert view.exact and (view.chance("Ann", "9H"), view.chance("Ben", "2D")) == (1, 0)
    assert (view.chance("Ann", "AS"), view.chance("Ben", "AS")) == pytest.approx((1 / 46, 2 / 46))
    assert view.why("Ben", "9H")[0] == "Line 3: Ann swaps 2♦ for 9♥."


def test_sampled_odds_after_unseen_passes_agree_with_playing_out_every_choice():
    moves = "Ann holds AS AH KS QS / cards pass: Ann QS, Cat KH / cards pass: Ann KS, Cat AD"
    view = referee.knowledge(log_of(moves, "pig", THREE), viewer="Ann")
    rest, counts = ["AD", "AC", "KH", "KD", "KC", "QH", "QD", "QC"], Counter()
    for bens in {frozenset(order[:4]) for order in permutations(rest)}:
        for first, second in product(bens, bens | {"QS"}):
            cats = set(rest) - bens
            if "KH" in cats and second != first and "AD" in (cats - {"KH"}) | {first}:
                counts.update([*(bens | {"QS", "KS"}) - {first, second}, "worlds"])
    assert not view.exact
    for card in [*rest, "QS", "KS"]:
        truth = counts[card] / counts["worlds"]
        assert view.chance("Ben", card) == (truth if truth in (0, 1) else pytest.approx(truth, abs=0.04))


def test_a_31_that_was_not_shown_counts_as_evidence():
    log = log_of("spare: 7C 8D 9H / Ann knocks / Ben shows AS KS", "schwimmen", THREE)
    view = referee.knowledge(log)
    assert view.chance("Ben", "QS") == 0 < view.chance("Ben", "9S")


def test_nothing_is_judged_once_it_is_not_known_who_is_in():
    deals = "Ann signals / Ben signals / Cat signals / next deal / " * 2 + "Ann signals / next deal / "
    report = report_of(deals + "Ann was dealt AH AD AC KS / cards pass: Ann KS, Ben QS, Cat AS / Ann signals", "pig")
    assert (report.status, report.complete, report.infractions) == ("undecided", False, ())
    assert "nothing from here on is judged" in report.notes[-1]


@pytest.mark.parametrize(
    ("game", "players", "moves"),
    [
        ("kemps", "Ann, Ben, Cat, Dan", "Ann swaps 2D for JS / spare: 3C 4C 5C 6C"),
        ("schwimmen", "Ann, Ben", "Ann swaps 7D for JS / Ben passes / Ann passes / spare: 8C 9C 10C"),
        ("schwimmen", "Ann, Ben", "spare: 7H 8H QS / Ann passes / Ben passes / Ann knocks / Ben swaps 7C for AS"),
    ],
)
def test_a_spare_may_be_left_out_of_the_log(game, players, moves):
    assert report_of(moves, game, players).status == "clean"


def test_all_show_when_the_stock_cannot_replace_the_spare():
    moves = "spare: AS KH QD / Ann passes / Ben passes / spare: KS QH AD / Ann passes / Ben passes / Ann passes"
    assert offences(report_of(moves, "schwimmen", "Ann, Ben", deck="ranks A K Q")) == [(7, "Ann", "played-after-end")]


def test_a_call_that_is_shown_to_be_right_only_later_still_wins():
    moves = """
        Ann calls my ship sails / cards pass: Ann AS, Dan 2H / Ann reveals KS QS JS 10S 9S 8S 2H
        Ben calls my ship sails / Ben reveals AS 2S 3S 4S 5S 6S 7S
    """
    assert report_of(moves, "my-ship-sails").winners == ("Ann",)


def test_a_hand_that_only_the_solver_can_work_out_decides_the_deal():
    moves = """
        Ann holds AS AH 2C / Ben holds 2D 5H 9S / Cat holds 3C 4C 9H
        Ann barters / Ben knocks / Ann reveals AS AH 9S
    """
    assert report_of(moves, "commerce-trade", THREE).winners == ("Ann",)


def test_the_table_saw_who_took_a_letter_even_if_not_why():
    log = log_of(
        "Ann was dealt AS AH AD KS / Ann signals / Ben signals / next deal / " * 3 + "Ben signals", "pig", THREE
    )
    assert referee.audit(log, public=True).lost == referee.audit(log).lost == {"Ann": 3, "Ben": 0, "Cat": 1}


def test_an_imposed_penalty_goes_to_those_who_were_in_at_the_time():
    moves = "Ann holds AS AH AD KS / Ann signals / next deal / " + "Ann signals / Ben signals / next deal / " * 3
    assert report_of(moves + "impose move 2 on Ann: seen", "pig", THREE).chips == {"Ann": -2, "Ben": 1, "Cat": 1}
