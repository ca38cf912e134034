"""That the screen's bets are fair, by playing out every deal of small decks."""

from collections import defaultdict
from itertools import combinations, permutations
from math import prod
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee.asking.dealer import Dealer
from referee.asking.screen.examination import examine
from referee.events import Ask, Deal
from referee.family.sight import Sight
from referee.verdict.evidence import STAKES, Evidence, factor

NAMES = ("Ann", "Ben", "Cat", "Dan")


class Stacked(Random):
    """Its first shuffle gives this order."""

    def __init__(self, seed, order):
        super().__init__(seed)
        self.order = order

    def sample(self, population, k):
        order, self.order = self.order, None
        return list(reversed(order)) if order else super().sample(population, k)


def sets_of(names, size):
    return {"sets": {name: [f"{name}{number}" for number in range(1, size + 1)] for name in names}}


def deals(cards, sizes):
    """Every way to fill hands of these sizes, with every order of the rest."""
    if not sizes:
        yield from permutations(cards)
        return
    for hand in combinations(cards, sizes[0]):
        yield from ((*hand, *rest) for rest in deals([card for card in cards if card not in hand], sizes[1:]))


def first_suit(dealer, seat, asks, seed):
    """The rank and target follow from all that is public and the shape of the hand. The suit gives others away."""
    shape = sorted(map(dealer.deck.rank_of, dealer.hands[seat]))
    random = Random(repr((seed, shape, [event for event in dealer.events if isinstance(event, Ask)])))
    rank, target = random.choice(sorted({(dealer.deck.rank_of(ask.wanted), ask.target) for ask in asks}))
    return next(ask for ask in asks if (dealer.deck.rank_of(ask.wanted), ask.target) == (rank, target))


def as_dealt(dealer, seat, asks, seed):
    return next(ask for ask in asks if dealer.deck.answers(dealer.hands[seat][0], ask.wanted))


def highest_rank(dealer, seat, asks, seed):
    return asks[0]


def played(empty, order, others, seed, cheating):
    """Ann does anything at all with what she has seen. Gives the log, and by line what she had seen at each ask."""
    onlookers = dict.fromkeys(empty.players, SimpleNamespace(observe=lambda event: None))
    dealer, views = Dealer(empty, Stacked(seed, order), onlookers, cheating), {}
    while len(views) < 3 and len(dealer.events) < 14 and (seat := dealer.next_seat()) is not None:
        if not (asks := dealer.replay.asks_open(seat, dealer.hands[seat])):
            break
        if seat == 0:
            views[len(dealer.events) + 2] = view = repr([dealer.replay.seen(e, Sight(0)) for e in dealer.events])
            dealer.play(seat, Random(f"{seed}{view}").choice(asks))
        else:
            dealer.play(seat, others(dealer, seat, asks, seed))
    return empty.extended(*dealer.events), views


def gain(trial, stake):
    return factor(stake, trial.hit, trial.held / trial.alike) if trial and trial.held else 1


@pytest.mark.parametrize(
    ("game", "players", "deck", "rules", "hand", "others", "cheating"),
    [
        ("authors", 3, sets_of("xyz", 5), {}, "x1 x2 y1 z3 z5", first_suit, 0),
        ("happy-families", 3, sets_of("xyz", 4), {}, "x1 y1 y2 z3", first_suit, 0.4),
        ("literature", 4, sets_of("xy", 5), {}, "x2 y1 y4", first_suit, 0),
        ("go-fish-parlett", 2, sets_of("xy", 4), {"deal": 2, "lucky_draw": "any"}, "x2 y3", first_suit, 0),
        ("go-fish", 2, sets_of("vwxyz", 2), {"deal": 3, "book_size": 2}, "x1 y1 z1", as_dealt, 0),
        ("go-fish", 2, sets_of("vwxyz", 2), {"deal": 3, "book_size": 2}, "w1 y1 z1", highest_rank, 0),
    ],
)
def test_each_step_has_an_expected_factor_of_one(game, players, deck, rules, hand, others, cheating):
    """Given all that the asker has seen, and how every earlier test came out."""
    dealer = "Ann" if others is highest_rank else NAMES[players - 1]
    empty = referee.Log(referee.Header(game, NAMES[:players], dealer=dealer, deck=deck, rules=rules))
    sizes, cards = empty.game.hand_sizes(empty.game.seats[dealer]), empty.game.deck
    hand = hand.split()[: sizes[0]]
    orders = deals([card for card in cards.cards if card not in hand], [] if others is as_dealt else sizes[1:])
    if others is as_dealt:  # Suits do not matter, so one order stands for all that differ only in them.
        orders = {tuple(map(cards.rank_of, order)): order for order in orders}.values()
    steps = defaultdict(list)
    for order in orders:
        log, views = played(empty, (*hand, *order), others, 1, cheating)
        found = examine(log)
        assert found.reason is None
        own = {t.line: t for t in (found.wary_trials if others is highest_rank else found.trials) if t.seat == 0}
        for line, view in views.items():
            earlier = tuple(trial for trial in own.values() if trial.line < line)
            steps[view, earlier].append(own.get(line))
    assert sum(any(gain(trial, 0.5) != 1 for trial in trials) for trials in steps.values()) >= 2
    for trials in steps.values():
        assert [fmean(gain(trial, stake) for trial in trials) for stake in STAKES] == pytest.approx([1] * len(STAKES))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 25), st.sampled_from(["authors", "literature"]), st.booleans())
def test_a_log_without_hands_never_gives_more_than_the_hands_would(seed, moves, game, cheats):
    deck = "piquet" if game == "authors" else sets_of("xyz", 6)
    public, recorded, _ = referee.simulate(game, seed=seed, moves=moves, deck=deck, cheating=0.1 * cheats)
    assert not any(isinstance(event, Deal) for event in public.events)
    least, true = examine(public).trials, examine(recorded).trials
    for seat in range(4):
        for stake in STAKES:
            low, high = (prod(gain(t, stake) for t in trials if t.seat == seat) for trials in (least, true))
            assert low <= high * (1 + 1e-9)


@given(st.lists(st.tuples(st.sampled_from("abcdefg"), st.booleans(), st.floats(0.1, 0.9)), min_size=1, max_size=12))
def test_the_search_among_opponents_is_paid_for(asks):
    def after(bets):
        evidence = Evidence()
        for target, hit, chance in bets:
            evidence.meet([target])
            evidence.bet([target], hit, chance)
        return evidence.value

    *earlier, (target, _, chance) = asks
    hit, miss = (after([*earlier, (target, outcome, chance)]) for outcome in (True, False))
    assert chance * hit + (1 - chance) * miss == pytest.approx(after(earlier))
    assert hit > after(earlier) > miss and after([]) == 1
