"""Games between bots, some of which look at other hands or have a habit."""

from random import Random

from referee.asking.bots import RememberingBot
from referee.asking.dealer import Dealer, in_the_open
from referee.events import Deal
from referee.family.offers import ask_move
from referee.study.simulation import empty_log


def peeker(often, at=None):
    """A bot that remembers. At this share of its asks it sees every hand, or those named, and takes a sure card."""

    class Peeker(RememberingBot):
        def move(self):
            move = super().move()
            if move.event != "ask" or self.random.random() >= often:
                return move
            hands = {name: self.dealer.hands[seat] for seat, name in enumerate(self.players) if not at or name in at}
            seen = {name: {*hand, *map(self.deck.rank_of, hand)} for name, hand in hands.items()}
            sure = [
                ask for ask in self.replay.asks_open(self.seat, self.hand) if ask.wanted in seen.get(ask.target, ())
            ]
            return self.random.choice(sure) if sure else move

    return Peeker


def in_order(direction):
    """An honest bot for games that ask by rank. Among equal asks, it takes the highest rank (1) or the lowest (-1)."""

    class InOrder(RememberingBot):
        def _merit(self, chance, target, rank, held):
            stuck = self._misses > 2 * len(self.players) and not self.replay.turns.stock
            return chance, 0 if stuck else -direction * self.deck.places[rank][0]

    return InOrder


class SuitsInOrder(RememberingBot):
    """An honest bot that asks for the first card of the rank that it has not seen denied, and so gives suits away."""

    def move(self):
        move = super().move()
        if move.event != "ask":
            return move
        target = self.replay.seats[move.target]
        cards = [card for card in self.deck.sets[self.deck.rank_of(move.wanted)] if card not in self.hand]
        return ask_move(self.player, move.target, max(cards, key=lambda card: self.belief(target, card)))


def play(kinds, seed, game="authors", *, hands=False, cheating=0.0, rules=None, deck=None):
    """One game, with a kind of bot for each name. Without `hands`, the deal is left out."""
    random = Random(seed)
    log = empty_log(game, list(kinds), random, rules, deck)
    bots = {name: kind(in_the_open(log), name, random) for name, kind in kinds.items()}
    dealer = Dealer(log, random, bots, cheating)
    for bot in bots.values():
        bot.dealer = dealer
    while (seat := dealer.next_seat()) is not None:
        dealer.play_bot(seat)
    return log.extended(*(event for event in dealer.events if hands or not isinstance(event, Deal)))
