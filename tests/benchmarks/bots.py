"""Games between bots, and how much exact odds are worth at the table."""

import statistics
from random import Random

from measuring import Figure

from referee.asking.bots import CountingBot, RememberingBot
from referee.asking.dealer import Dealer
from referee.study.simulation import empty_log


def deal(game, players, ours, theirs, number):
    """One game, with our side in the next seat round. The coach was fitted on deals from other seeds."""
    random, seat = Random(number), number % players
    log = empty_log(game, players, random, None, None)
    side = log.game.asking_rules.side_of(seat, players)
    bots = {name: (ours if at in side else theirs)(log, name, random) for at, name in enumerate(log.players)}
    return Dealer(log, random, bots), seat


def play_out(dealer):
    while (turn := dealer.next_seat()) is not None:
        dealer.play_bot(turn)
    return dealer.replay.outcome


def mean_and_margin(values):
    return statistics.mean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5


def share_of_wins(what, game, players, ours, theirs, games, at_least=None):
    """Those who tie share the win."""
    shares = []
    for number in range(games):
        dealer, seat = deal(game, players, ours, theirs, number)
        winners = play_out(dealer).winners
        shares.append(sum(mate in winners for mate in dealer.replay.side_of(seat)) / len(winners))
    mean, margin = mean_and_margin(shares)
    return Figure(what, mean, at_least, detail=f"[± {margin:.3f} at 95%, {games:,} games]")


def bots():
    what = "the exact bot's share of wins against three that remember"
    yield share_of_wins(what, "authors", 4, CountingBot, RememberingBot, 500)


ALL = [bots]
