"""A brute force for the asking games, which plays a log out in every deal of a small deck.

It shares no code with the package: it reads plain records, and has the rules written in its own way.
Every draw must be in the log, if need be marked `omitted`. The header must state its deck and its rules.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

GONE = -1


class World(NamedTuple):
    history: tuple  # the deal, then each card drawn
    hands: tuple
    stock: frozenset
    overdue: frozenset = frozenset()  # (seat, rank): the book was held at the last ask, and ever since
    offences: frozenset = frozenset()  # (line, player, kind, rank)


def deals(cards, sizes):
    if not sizes:
        yield (), frozenset(cards)
        return
    for hand in combinations(cards, sizes[0]):
        for rest, stock in deals([card for card in cards if card not in hand], sizes[1:]):
            yield (frozenset(hand), *rest), stock


class Brute:
    def __init__(self, records):
        self.header, self.events = records[0], records[1:]
        self.players, self.rules, deck = self.header["players"], self.header["rules"], self.header["deck"]
        self.sets = deck.get("sets") or {rank: [rank + suit for suit in "SHDC"] for rank in deck["ranks"]}
        self.rank_of = {card: rank for rank, cards in self.sets.items() for card in (rank, *cards)}
        self.cards = [card for cards in self.sets.values() for card in cards]
        count, first = len(self.players), self.players.index(self.header["dealer"]) + 1
        self.sizes = [self.rules["deal"]] * count
        if self.rules["deal"] == "all":
            self.sizes = [sum((first + i) % count == seat for i in range(len(self.cards))) for seat in range(count)]

    def worlds(self, viewer="all"):
        """Yield each line with the worlds that are left after it."""
        worlds = {World((hands,), hands, stock) for hands, stock in deals(self.cards, self.sizes)}
        missed = {}
        for line, event in enumerate(self.events, 2):
            line, seat, kind = (
                event.get("line", line),
                self.players.index(player := event.get("player", self.players[0])),
                event["event"],
            )
            if viewer not in ("all", player) and not event.get("shown"):
                kind = "unseen" if kind in ("deal", "hand") else kind
                event = {key: value for key, value in event.items() if key != "card"}
            kind = "unseen" if kind == "pass-turn" else kind
            wanted = missed.pop(seat, None) if kind == "draw" else None
            if kind == "gap":  # Of where the cards lay, only which are still in play matters.
                worlds = {w._replace(history=(), hands=(), stock=w.stock.union(*w.hands)) for w in worlds}
            worlds = {new for world in worlds for new in getattr(self, kind)(world, line, seat, event, wanted)}
            if kind in ("ask", "gap"):
                missed = {} if kind == "gap" or event["got"] else {seat: event["for"]}
            yield line, worlds

    def ways_to_hold(self, hand, names):
        """Each set of cards in the hand that these names, which may be bare ranks, could stand for."""
        choices = [[card for card in hand if name in (card, self.rank_of[card])] for name in names]
        return {frozenset(cards) for cards in product(*choices) if len(set(cards)) == len(names)}

    def has_book(self, hand, rank):
        return len(hand & set(self.sets[rank])) >= self.rules.get("book_size", len(self.sets[rank]))

    def moved(self, world, giver, taker, names):
        for cards in self.ways_to_hold(world.hands[giver], names):
            hands = [hand - cards for hand in world.hands]
            if taker != GONE:
                hands[taker] |= cards
            overdue = {(seat, rank) for seat, rank in world.overdue if self.has_book(hands[seat], rank)}
            if taker == GONE:
                overdue.discard((giver, self.rank_of[names[0]]))
            yield world._replace(hands=tuple(hands), overdue=frozenset(overdue))

    def unseen(self, world, *_):
        yield world

    def counts(self, world, line, seat, event, _):
        if all(len(world.hands[self.players.index(player)]) == cards for player, cards in event["cards"].items()):
            yield world

    def no_book(self, world, line, seat, event, _):
        if not any(self.has_book(world.hands[seat], rank) for rank in self.sets):
            yield world

    def gap(self, world, line, seat, event, _):
        """The reading says how large the hands and the stock are afterwards."""
        in_play = sorted(world.stock.union(*world.hands))
        for kept in combinations(in_play, sum(event["sizes"]) + event["stock"]):
            lost = Counter(self.rank_of[card] for card in in_play if card not in kept)
            if all(cards % self.rules["book_size"] == 0 for cards in lost.values()):
                for hands, stock in deals(kept, event["sizes"]):
                    overdue = frozenset(held for held in world.overdue if self.has_book(hands[held[0]], held[1]))
                    yield World((hands,), hands, stock, overdue, world.offences)

    def deal(self, world, line, seat, event, _):
        hand = world.history[0][seat]
        if hand in self.ways_to_hold(hand, event["cards"]):
            yield world

    def hand(self, world, line, seat, event, _):
        ways = self.ways_to_hold(world.hands[seat], event["cards"])
        if ways if event.get("partial") else world.hands[seat] in ways:
            yield world

    reveal = hand

    def give(self, world, line, seat, event, _):
        return self.moved(world, seat, self.players.index(event["to"]), event["cards"])

    def book(self, world, line, seat, event, _):
        size = self.rules.get("book_size", len(self.sets[event["rank"]]))
        return self.moved(world, seat, GONE, event.get("cards") or [event["rank"]] * size)

    def claim(self, world, line, seat, event, _):
        holders = event.get("actual") or event["holders"]
        if all(card in world.hands[self.players.index(player)] for card, player in holders.items()):
            yield world._replace(hands=tuple(hand.difference(holders) for hand in world.hands))

    def draw(self, world, line, seat, event, wanted):
        for card in world.stock:
            if event.get("card", card) not in (card, self.rank_of[card]):
                continue
            hands = tuple(hand | {card} if other == seat else hand for other, hand in enumerate(world.hands))
            rank, offences = self.rank_of[card], set(world.offences)
            earned = {"none": False, "any": True, "book": self.has_book(hands[seat], rank)}[self.rules["lucky_draw"]]
            if earned and wanted in (card, rank) and not (event.get("shown") or event.get("omitted")):
                offences.add((line, event["player"], "unshown-draw", rank))
            yield World((*world.history, card), hands, world.stock - {card}, world.overdue, frozenset(offences))

    def ask(self, world, line, seat, event, _):
        target, wanted, rank = self.players.index(event["target"]), event["for"], self.rank_of[event["for"]]
        got = [wanted] * event["got"] if isinstance(event["got"], int) else event["got"]
        own, theirs = ({card for card in world.hands[who] if self.rank_of[card] == rank} for who in (seat, target))
        found, books = [], set()
        if event.get("missing"):  # Any book that is overdue is cited at the next ask that the log has.
            books = world.overdue
        elif self.rules["show_books"] == "at-once":
            books = {(s, r) for s, hand in enumerate(world.hands) for r in self.sets if self.has_book(hand, r)}
            if self.header["game"] == "literature":  # A whole set is due only at its holder's own ask.
                books = {(s, r) for s, r in books if s == seat or (s, r) in world.overdue}
            found += [(self.players[s], "unshown-book", r) for s, r in books - world.overdue]
        if not (own or self.rules.get("ask_without_rank")):
            found.append((event["player"], "asked-without-rank", rank))
        if wanted in own and not self.rules.get("ask_held"):
            found.append((event["player"], "asked-held-card", rank))
        due = [card for card in theirs if wanted in (card, rank)][: 1 if self.rules.get("give") == "one" else None]
        if sum(wanted in (name, self.rank_of[name]) for name in got) < len(due):
            found.append((event["target"], "withheld-card", rank))
        if found and event.get("missing"):
            return ()
        offences = world.offences | {(line, *offence) for offence in found}
        return self.moved(world._replace(overdue=frozenset(books), offences=offences), target, seat, got)

    def verdict(self):
        """What a report must say; and, as `worlds`, the sets of offences that are possible."""
        proven, worlds = {}, [frozenset()]
        for line, left in self.worlds():
            if not left:
                return {"impossible_at": line}
            worlds = {world.offences for world in left}
            for offence in frozenset.intersection(*worlds):
                proven.setdefault(offence, line)
        return {
            "impossible_at": None,
            "proven": proven,
            "fewest": min(map(len, worlds)),
            "charged": {p: min(sum(o[1] == p for o in world) for world in worlds) for p in self.players},
            "worlds": worlds,
        }

    def odds(self, viewer):
        """After the last line: the chance for each player and card or rank, and the number of deals."""
        *_, (_, worlds) = self.worlds(viewer)
        fewest, by_history = min(len(world.offences) for world in worlds), defaultdict(list)
        for world in worlds:
            if len(world.offences) == fewest:
                by_history[world.history].append(world)
        odds = defaultdict(Fraction)
        for alike in by_history.values():
            for world in alike:
                for player, hand in zip(self.players, world.hands, strict=True):
                    for name in hand | {self.rank_of[card] for card in hand}:
                        odds[player, name] += Fraction(1, len(alike) * len(by_history))
        return odds, len(by_history)

    def follows_from(self, evidence, line, player, kind, rank):
        """Whether an offence is certain with all other lines covered. For asks that name a card, and no stock."""
        seats, seat = range(len(self.players)), self.players.index(player)
        states = {
            (tuple(next(s for s in seats if card in hands[s]) for card in self.cards), False)
            for hands, _ in deals(self.cards, self.sizes)
        }
        for number, event in enumerate(self.events[: max(evidence) - 1], 2):
            actor, states_after = self.players.index(event["player"]), set()
            cards = event.get("cards") or event.get("got") or self.sets.get(event.get("rank"), [])
            giver, taker = (self.players.index(event["target"]), actor) if "target" in event else (actor, GONE)
            for owners, had_book in states:
                owner = dict(zip(self.cards, owners, strict=True))
                held = [card for card in self.sets[rank] if owner[card] == seat]
                if event["event"] == "ask":
                    has_book = len(held) == len(self.sets[rank])
                    guilty = {"asked-without-rank": not held, "unshown-book": has_book and not had_book}
                    if number == line and guilty.get(kind, event["for"] in held):
                        continue
                    had_book = has_book
                if number in evidence and any(owner[card] != giver for card in cards):
                    continue
                places = [taker] if number in evidence else [*seats, GONE]
                for new in [()] if event["event"] == "deal" else product(places, repeat=len(cards)):
                    after = owner | dict(zip(cards, new, strict=False))
                    still = had_book and all(after[card] == seat for card in self.sets[rank])
                    states_after.add((tuple(after.values()), still))
            states = states_after
        return not states
