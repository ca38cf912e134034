"""A brute force for made puzzles. It plays a log out in every deal at once, as the rows of an array.

`brute` takes seconds for the 369,600 deals of twelve cards to four players, and a test needs hundreds of puzzles. This
one shares no code with it or with the package. It knows only the usual rules of Authors, Go Fish and Literature.
"""

import json
from functools import cache
from itertools import combinations

import numpy as np

GONE = -1


@cache
def every_deal(sizes):
    """[deal, card]: the place of each card, where the places hold so many."""
    if len(sizes) == 1:
        return np.zeros((1, sizes[0]), np.int8)
    rest, cards, blocks = every_deal(sizes[1:]) + 1, sum(sizes), []
    for first in combinations(range(cards), sizes[0]):
        block = np.zeros((len(rest), cards), np.int8)
        block[:, [card for card in range(cards) if card not in first]] = rest
        blocks.append(block)
    return np.concatenate(blocks)


class EveryDeal:
    """`dealt` and `now` have each card's place in each world, and `cheats` has a bit for each seat that broke a rule.

    The stock is the place after the seats. Only the first so many `events` are played. With `only_rank`, every other
    rank is left out, and with it the sizes of the hands.
    """

    def __init__(self, jsonl, events=None, *, only_rank=None):
        header, *records = map(json.loads, jsonl.splitlines())
        self.game, self.players, deck = header["game"], header["players"], header["deck"]
        self.sets = deck.get("sets") or {rank: [rank + suit for suit in "SHDC"] for rank in deck["ranks"]}
        self.rank_of = {card: rank for rank, cards in self.sets.items() for card in (rank, *cards)}
        total, seats = len(self.rank_of) - len(self.sets), len(self.players)
        first = self.players.index(header["dealer"]) + 1
        sizes = [sum((first + n) % seats == seat for n in range(total)) for seat in range(seats)]
        if self.game == "go-fish":
            sizes = [header["rules"]["deal"]] * seats
        sizes = header.get("hand_sizes", sizes)
        self.stock, self.only_rank = seats, only_rank
        sizes.append(total - sum(sizes))
        if only_rank:
            self.sets = {only_rank: self.sets[only_rank]}
        self.cards = [card for cards in self.sets.values() for card in cards]
        self.dealt = self.first_worlds(sizes, records[0])
        self.now, self.cheats, self.missed = self.dealt.copy(), np.zeros(len(self.dealt), np.int8), None
        for record in records[:events]:
            getattr(self, record["event"])(self.players.index(record["player"]), record)

    def first_worlds(self, sizes, first):
        if self.only_rank:
            places = len(sizes) if sizes[-1] else len(sizes) - 1
            return np.indices([places] * len(self.cards), np.int8).reshape(len(self.cards), -1).T.copy()
        if first["event"] != "deal":
            return every_deal(tuple(sizes))
        seat = self.players.index(first["player"])
        others = every_deal(tuple(0 if place == seat else size for place, size in enumerate(sizes)))
        worlds = np.full((len(others), len(self.cards)), seat, np.int8)
        worlds[:, [card not in first["cards"] for card in self.cards]] = others
        return worlds

    def columns(self, name):
        return [self.cards.index(card) for card in self.sets.get(name, [name]) if card in self.cards]

    def held(self, seat, name):
        """In each world, how many cards the seat has of a rank, or whether it has a card."""
        return (self.now[:, self.columns(name)] == seat).sum(1)

    def keep(self, rows):
        self.dealt, self.now, self.cheats = self.dealt[rows], self.now[rows], self.cheats[rows]

    def blame(self, seat, where):
        self.cheats[where] |= 1 << seat

    def move(self, cards, giver, taker):
        columns = [column for card in cards for column in self.columns(card)]
        self.keep((self.now[:, columns] == giver).all(1))
        self.now[:, columns] = taker

    def deal(self, seat, record):
        self.keep(((self.dealt == seat) == [card in record["cards"] for card in self.cards]).all(1))

    def book(self, seat, record):
        self.move([record["rank"]], seat, GONE)

    def ask(self, seat, record):
        target, wanted = self.players.index(record["target"]), record["for"]
        self.missed = wanted
        for rank, cards in self.sets.items() if self.game != "literature" else ():
            for anyone in range(self.stock):
                self.blame(anyone, self.held(anyone, rank) == len(cards))
        if self.rank_of[wanted] not in self.sets:
            return
        self.blame(seat, self.held(seat, self.rank_of[wanted]) == 0)
        if wanted not in self.sets:
            self.blame(seat, self.held(seat, wanted) > 0)
        self.move(record["got"], target, seat)
        self.blame(target, self.held(target, wanted) > 0)
        self.missed = None if record["got"] else wanted

    def draw(self, seat, record):
        missed, self.missed = self.missed, None
        rows, drawn = np.nonzero(self.now == self.stock)
        if "card" in record:
            named = np.isin(drawn, self.columns(record["card"]))
            rows, drawn = rows[named], drawn[named]
        # With only one rank, the card may be of another, and then nothing happens.
        others = np.arange(len(self.now) if self.only_rank and record.get("card") not in self.cards else 0)
        self.keep(np.concatenate([rows, others]))
        self.now[np.arange(len(rows)), drawn] = seat
        if missed and not record.get("shown"):
            self.blame(seat, np.nonzero(np.isin(drawn, self.columns(missed)))[0])

    # What follows

    def has(self, player, name):
        """In each world in which all played fair, whether the player has the card, or a card of the rank."""
        return self.held(self.players.index(player), name)[self.cheats == 0] > 0

    def is_so(self, fact):
        return self.has(fact["player"], fact.get("card") or fact["rank"]) == fact["holds"]

    def cheated(self, player):
        """In each world, fair or not."""
        return self.cheats & 1 << self.players.index(player) > 0

    def worlds_like(self, example):
        """Which worlds have the hands of an example deal, at the start and now."""
        alike = np.ones(len(self.now), bool)
        for places, hands in ((self.dealt, example["dealt"]), (self.now, example["hands"])):
            for seat, player in enumerate(self.players):
                alike &= ((places == seat) == [card in hands[player] for card in self.cards]).all(1)
        return alike
