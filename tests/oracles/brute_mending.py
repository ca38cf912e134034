"""A brute force for the cheapest account of a log of Authors with a small deck. It shares no code with the package.

It keeps every whole position with the least that it has cost so far, and takes each through every line in turn.
A line is `("ask", player, target, card, hit)` or `("book", player, rank)`, with seats for players. A card's first
letter is its rank. An ask may be for `?`, or for `some x`.
"""

from itertools import permutations
from math import inf
from typing import NamedTuple

SLIP, DOUBLED, OFFENCE = 100, 90, 95
GONE = -1


class Position(NamedTuple):
    owners: tuple  # for each card, the seat that holds it
    turn: int
    overdue: frozenset  # the ranks of the books that were already held at the last ask


class BruteMender:
    def __init__(self, cards, seats):
        self.cards, self.seats = cards, seats
        self.ranks = {rank: [at for at, card in enumerate(cards) if card[0] == rank] for rank, _ in cards}
        self.dealt = set(permutations([at % seats for at in range(len(cards))]))
        asks = [(p, t, card, hit) for p, t in permutations(range(seats), 2) for card in cards for hit in (True, False)]
        books = [("book", seat, rank) for seat in range(seats) for rank in self.ranks]
        self.every_line = [("ask", *ask) for ask in asks] + books

    def cheapest(self, lines, *, slips, below=inf):
        """The least cost of any account, or infinity if there is none `below` that cost."""
        reached = [{} for _ in range(len(lines) + 1)]
        reached[0] = {Position(owners, 0, frozenset()): 0 for owners in self.dealt}
        for at, line in enumerate(lines):
            here = self.with_missing_lines(reached[at], below) if slips else reached[at]
            self.advance(here, [line], 0, reached[at + 1], below)
            if not slips:
                continue
            for other in self.every_line:
                if other[0] == line[0] and sum(a != b for a, b in zip(line, other, strict=True)) == 1:
                    self.advance(here, [other], SLIP, reached[at + 1], below)
            if at and line == lines[at - 1]:
                self.advance(here, [], DOUBLED, reached[at + 1], below)
            if at + 1 < len(lines):
                self.advance(here, [lines[at + 1], line], SLIP, reached[at + 2], below)
        return min(reached[-1].values(), default=inf)

    def with_missing_lines(self, costs, below):
        costs, newest = dict(costs), costs
        while newest:
            further = {}
            for line in self.every_line:
                self.advance(newest, [line], SLIP, further, below)
            newest = {position: cost for position, cost in further.items() if cost < costs.get(position, inf)}
            costs |= newest
        return costs

    def advance(self, costs, lines, extra, into, below):
        for start, cost in costs.items():
            ways = [(start, cost + extra)] if cost + extra < below else []
            for line in lines:
                ways = [(after, paid + more) for position, paid in ways for after, more in self.play(position, line)]
            for position, paid in ways:
                if paid < min(below, into.get(position, inf)):
                    into[position] = paid

    def play(self, position, line):
        if line[0] == "book":
            return self.book(position, *line[1:])
        _, player, target, wanted, hit = line
        cards = [at for at, card in enumerate(self.cards) if wanted in (card, f"some {card[0]}", "?")]
        return [way for card in cards for way in self.ask(position, player, target, card, hit)]

    def book(self, position, player, rank):
        if any(position.owners[card] != player for card in self.ranks[rank]):
            return []
        owners = tuple(GONE if card in self.ranks[rank] else owner for card, owner in enumerate(position.owners))
        return [(Position(owners, position.turn, position.overdue - {rank}), 0)]

    def ask(self, position, player, target, card, hit):
        owners, rank = position.owners, self.cards[card][0]
        if hit and owners[card] != target:
            return []
        books = {r for r, cards in self.ranks.items() if {owners[c] for c in cards} in ({s} for s in range(self.seats))}
        offences = len(books - position.overdue)
        offences += all(owners[other] != player for other in self.ranks[rank])
        offences += owners[card] == player
        offences += owners[card] == target and not hit
        cost = offences * OFFENCE + self.cost_of_turn(position, player)
        if not hit:
            return [(Position(owners, (player + 1) % self.seats, frozenset(books)), cost)]
        owners = (*owners[:card], player, *owners[card + 1 :])
        return [(Position(owners, player, frozenset(books - {rank})), cost)]

    def cost_of_turn(self, position, player):
        """A miss is missing for each player with cards who comes first. With no cards, no misses would help."""
        if player not in position.owners:
            return OFFENCE
        passed = ((position.turn + step) % self.seats for step in range((player - position.turn) % self.seats))
        return SLIP * sum(seat in position.owners for seat in passed)
