"""Run it with `pytest examples/test_card_server.py`."""

from random import Random

import pytest
from card_server import RANKS, SUITS, Card, Server

import referee

PLAYERS = ("Ann", "Ben", "Cat", "Dan")
HEADER = referee.Header("authors", PLAYERS, dealer="Dan", deck={"ranks": list(RANKS.values())})


@pytest.mark.parametrize("seed", range(20))
def test_the_server_keeps_the_rules(seed):
    server, random = Server(PLAYERS, seed), Random(seed)
    while server.turn:
        hand = server.hands[server.turn]
        wanted = [Card(card.value, suit) for card in hand for suit in SUITS if Card(card.value, suit) not in hand]
        others = [player for player in PLAYERS if player != server.turn]
        server.ask(random.choice(others), random.choice(wanted))

    report = referee.audit(referee.Log(HEADER, server.events))
    report.raise_for_status()
    assert report.finished
