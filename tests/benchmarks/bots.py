"""How much exact odds are worth at the table."""

import statistics
from random import Random

from measuring import Figure

import referee
from referee.asking.bots import CountingBot, RememberingBot
from referee.asking.dealer import Dealer

GAMES = 1000
PLAYERS = ("Ann", "Ben", "Cat", "Dan")


def share_of_win(number):
    """One game, with the counting bot in the next seat round. Those who tie share the win."""
    log, random, seat = referee.Log(referee.Header("authors", PLAYERS)), Random(number), number % len(PLAYERS)
    levels = [CountingBot if other == seat else RememberingBot for other in range(len(PLAYERS))]
    dealer = Dealer(log, random, {name: bot(log, name, random) for name, bot in zip(PLAYERS, levels, strict=True)})
    while (turn := dealer.next_seat()) is not None:
        dealer.play_bot(turn)
    winners = dealer.replay.outcome.winners
    return (seat in winners) / len(winners)


def bots():
    shares = [share_of_win(number) for number in range(GAMES)]
    mean, half = statistics.mean(shares), 1.96 * statistics.stdev(shares) / GAMES**0.5
    detail = f"[95% interval {mean - half:.3f} to {mean + half:.3f}; an even share is 0.25]"
    yield Figure("the exact bot's share of wins against three that remember", mean, detail=detail)


ALL = [bots]
