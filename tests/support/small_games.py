"""Strategies for games that are small enough for the brute force."""

from itertools import zip_longest

from hypothesis import assume
from hypothesis import strategies as st
from msgspec.structs import replace

import referee
from referee.events import Ask, Book, Deal, Draw, Hand, Reveal
from referee.testing import house_rules

AUTHORS = {"ask": "card", "deal": "all", "show_books": "at-once", "lucky_draw": "none"}
THREE_SETS = {"sets": {name: [f"{name}{number}" for number in (1, 2, 3)] for name in "xyz"}}


@st.composite
def tables(draw):
    """A game's name, its number of players, its rules and its deck, under random house rules."""
    rules = draw(house_rules(largest_deal=3))
    players = draw(st.integers(2, 3))
    deck = {"ranks": ["A", "K"]}
    if rules["book_size"] == 4 and draw(st.booleans()):
        deck, rules = THREE_SETS, rules | {"book_size": 3}
    if rules["deal"] != "all":  # A stock of more than four has too many orders.
        rules["deal"] = 3 if players == 2 else 2
    return "go-fish", players, rules, deck


def authors_tables():
    sizes = st.sampled_from([(2, "AKQ"), (3, "AK"), (4, "AK")])
    return sizes.map(lambda size: ("authors", size[0], AUTHORS, {"ranks": list(size[1])}))


@st.composite
def small_logs(draw, tables, *, slips=False, sightings=True, viewer=None):
    """A game with some cheating, of which a random part of the private cards and the suits is recorded."""
    game, players, rules, deck = draw(tables)
    random = draw(st.randoms(use_true_random=False))
    recorded = referee.simulate(
        game,
        players,
        seed=draw(st.integers(0, 10**6)),
        cheating=draw(st.sampled_from([0, 0.1, 0.3])),
        moves=draw(st.integers(1, 9)),
        rules=rules,
        deck=deck,
    ).recorded
    kept, suits = random.choice([0, 0, 0.4, 1]), random.choice([0, 0.5, 1]) if rules["ask"] == "rank" else 1

    def blur(cards):
        return tuple(card if random.random() < suits else recorded.game.deck.rank_of(card) for card in cards)

    events, hands = [], {}
    for event, following in zip_longest(recorded.events, recorded.events[1:]):
        _follow(hands, event, recorded.game.deck)
        secret = event.player != viewer and random.random() >= kept
        if isinstance(event, Deal):
            events += [] if secret else [replace(event, cards=blur(event.cards))]
        elif isinstance(event, Draw):
            events.append(replace(event, card=None if secret and not event.shown else blur([event.card])[0]))
        elif isinstance(event, Ask):
            events.append(replace(event, got=blur(event.got) if suits else len(event.got)))
        else:
            events.append(replace(event, cards=event.cards and blur(event.cards) if random.random() < 0.6 else None))
        # Cards that are shown while a draw is due may include the one drawn, which the brute force does not allow for.
        may_look = len(hands) == players and not isinstance(event, Deal | Draw) and not isinstance(following, Draw)
        if sightings and may_look and random.random() < 0.08:
            player = random.choice(recorded.players)
            cards = blur(sorted(hands[player]))
            events.append(random.choice([Hand(player, cards), Reveal(player, cards), Reveal(player, cards[:1], True)]))
    assume(events)
    if slips and random.random() < 0.3:
        at = random.randrange(len(events))
        if isinstance(ask := events[at], Ask) and ask.got:
            others = [player for player in recorded.players if player != ask.player]
            wanted = random.choice(recorded.game.deck.ranks if rules["ask"] == "rank" else recorded.game.deck.cards)
            events[at] = replace(ask, target=random.choice(others), wanted=wanted, got=(wanted,))
            events = events[: at + 3]
    log = referee.Log(recorded.header, events)
    assume(not any("leaves out" in note for note in referee.audit(log).notes))
    return log


def _follow(hands, event, deck):
    if isinstance(event, Deal):
        hands[event.player] = set(event.cards)
    elif isinstance(event, Draw):
        hands[event.player].add(event.card)
    elif isinstance(event, Ask):
        hands[event.target] -= set(event.got)
        hands[event.player] |= set(event.got)
    elif isinstance(event, Book):
        hands[event.player] -= set(event.cards or deck.sets[event.rank])
