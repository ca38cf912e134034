"""A small server for Authors, with a card class of its own. Only `name_of` and `self.events` are there for referee."""

from dataclasses import dataclass
from random import Random

from referee.events import Ask, Book, Deal

RANKS = {1: "A", 11: "J", 12: "Q", 13: "K"}
SUITS = "spades", "hearts", "diamonds", "clubs"


@dataclass(frozen=True)
class Card:
    value: int
    suit: str


def name_of(card):
    """As referee names it: `AS` for Card(1, "spades")."""
    return RANKS[card.value] + card.suit[0].upper()


class Server:
    """Clients say for themselves whether they have a card, so they can lie."""

    def __init__(self, players, seed):
        deck = [Card(value, suit) for value in RANKS for suit in SUITS]
        Random(seed).shuffle(deck)
        self.players, self.turn = players, players[0]
        self.hands = {player: deck[seat :: len(players)] for seat, player in enumerate(players)}
        self.events = [Deal(player, tuple(map(name_of, hand))) for player, hand in self.hands.items()]
        for player in players:
            self._lay_down_books(player)

    def ask(self, target, card, *, lie=False):
        """The player whose turn it is asks for a card. Returns the events that this makes."""
        player, before = self.turn, len(self.events)
        handed = card in self.hands[target] and not lie
        self.events.append(Ask(player, target, name_of(card), got=int(handed)))
        if handed:
            self.hands[target].remove(card)
            self.hands[player].append(card)
            self._lay_down_books(player)
        if not (handed and self.hands[player]):
            seat = self.players.index(player) + 1
            self.turn = next((other for other in self.players[seat:] + self.players if self.hands[other]), None)
        return self.events[before:]

    def _lay_down_books(self, player):
        for value, rank in RANKS.items():
            if sum(card.value == value for card in self.hands[player]) == len(SUITS):
                self.hands[player] = [card for card in self.hands[player] if card.value != value]
                self.events.append(Book(player, rank))
