"""A brute force for one deal of an exchange or passing game, and random logs small enough for it.

It shares no code with the package: it reads plain records, and has the rules written in its own way.
The last player deals. The log opens with a partial `reveal` by each player, which keeps the deals few.
"""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

SIZES = {"pig": 4, "my-ship-sails": 7}
POINTS = {"A": 11, "K": 10, "Q": 10, "J": 10}


class World(NamedTuple):
    hands: tuple
    stock: frozenset
    spare: frozenset = frozenset()  # empty until it is first seen or taken
    under: tuple = ()  # the cards put under the stock, the first on top
    excused: frozenset = frozenset()  # the seats that need not show a 31 now
    offences: frozenset = frozenset()  # (line, player, kind)


def deals(stock, shown, size):
    if not shown:
        yield (), stock
        return
    for more in combinations(sorted(stock), size - len(shown[0])):
        for hands, rest in deals(stock - set(more), shown[1:], size):
            yield (frozenset({*shown[0], *more}), *hands), rest


def cards_of(header):
    return [rank + suit for rank in header["deck"]["ranks"] for suit in "SHDC"]


class MatchBrute:
    """`viewer` is a player, None for the public, or "all"."""

    def __init__(self, records, viewer="all"):
        self.header, self.events, self.viewer = records[0], records[1:], viewer
        self.game, self.players = self.header["game"], self.header["players"]
        self.size = SIZES.get(self.game, 3)

    def worlds(self):
        """Yield each line after the opening, with how many ways lead to each world that is left."""
        shown = [event["cards"] for event in self.events[: len(self.players)]]
        stock = frozenset(cards_of(self.header)).difference(*shown)
        worlds = Counter(World(hands, rest) for hands, rest in deals(stock, shown, self.size))
        for line, event in enumerate(self.events[len(shown) :], len(shown) + 2):
            before, worlds = worlds, Counter()
            for world, ways in before.items():
                for after in self.step(world, event, line):
                    worlds[after] += ways
            yield line, worlds

    def sees(self, *seats):
        return self.viewer in ("all", *(self.players[seat % len(self.players)] for seat in seats))

    def step(self, world, event, line):
        kind, hands, count = event["event"], world.hands, len(self.players)
        seat = self.players.index(event.get("player", self.players[0]))
        if kind in ("hand", "reveal"):
            if set(event["cards"]) <= hands[seat] or (kind == "hand" and not self.sees(seat)):
                yield world
        elif kind == "spare" and set(event["cards"]) <= world.stock:
            yield world._replace(spare=frozenset(event["cards"]), stock=world.stock - set(event["cards"]))
        elif kind == "swap":
            yield from self.swap(world, event, seat, line)
        elif kind == "draw":
            for card in among(world.stock, self.sees(seat) and event.get("card") and [event["card"]]):
                yield world._replace(hands=changed(hands, seat, hands[seat] | {card}), stock=world.stock - {card})
        elif kind == "take" and event["card"] in world.spare:
            yield world._replace(hands=changed(hands, seat, hands[seat] | world.spare), spare=frozenset())
        elif kind == "discard" and event["card"] in hands[seat]:
            top = frozenset({event["card"]})
            yield world._replace(hands=changed(hands, seat, hands[seat] - top), spare=top)
        elif kind == "buy":
            yield from self.buy(world, event if self.sees(seat) else {}, seat)
        elif kind == "barter":
            left, known = (seat + 1) % count, event if self.sees(seat, seat + 1) else {}
            yield from moved(world, [(seat, left, known.get("give")), (left, seat, known.get("take"))])
        elif kind == "pass-cards":
            known = {s: [event["cards"][p]] for s, p in enumerate(self.players) if p in event["cards"]}
            yield from moved(world, [(s, (s + 1) % count, self.sees(s, s + 1) and known.get(s)) for s in range(count)])
        elif kind in ("signal", "call"):
            alike = len({card[:-1] if kind == "signal" else card[-1] for card in hands[seat]}) == 1
            yield world if alike else world._replace(offences=world.offences | {(line, event["player"], "false-call")})

    def swap(self, world, event, seat, line):
        give = frozenset(event["give"])
        if world.spare or self.game != "schwimmen":
            world = self.turn_taken(world, line)
        if not give <= world.hands[seat]:
            return
        if world.spare:
            takes = [event["take"]] if set(event["take"]) <= world.spare else []
        else:
            takes = [t for t in combinations(world.stock, 3) if not self.sees(seat) or set(t) == set(event["take"])]
        for take in map(frozenset, takes):
            hands = tuple(hand - give | take if other == seat else hand for other, hand in enumerate(world.hands))
            excused = world.excused | {seat} if self.game == "schwimmen" else world.excused
            yield world._replace(
                hands=hands, spare=world.spare - take | give, stock=world.stock - take, excused=excused
            )

    def turn_taken(self, world, line):
        if self.game != "schwimmen" and not self.header["rules"].get("show_31"):
            return world
        holders = frozenset(seat for seat, hand in enumerate(world.hands) if self.is_top(hand))
        sat_on = {(line, self.players[seat], "unshown-hand") for seat in holders - world.excused}
        excused = frozenset(range(len(self.players))) if self.game == "schwimmen" else holders
        return world._replace(excused=excused, offences=world.offences | sat_on)

    def is_top(self, hand):
        points = sum(POINTS[card[:-1]] for card in hand)
        return (points == 31 and len({card[-1] for card in hand}) == 1) or (points == 33 and self.game == "schwimmen")

    def buy(self, world, known, seat):
        for top in among(world.stock or world.under[:1], known.get("take")):
            for spared in among(world.hands[seat] | {top}, known.get("give")):
                hands = tuple((hand | {top}) - {spared} if s == seat else hand for s, hand in enumerate(world.hands))
                under = (*(card for card in world.under if card != top), spared)
                yield world._replace(hands=hands, stock=world.stock - {top}, under=under)


def changed(hands, seat, hand):
    return (*hands[:seat], hand, *hands[seat + 1 :])


def among(cards, named):
    return [card for card in cards if not named or card in named]


def moved(world, passages):
    for cards in product(*(among(world.hands[giver], named) for giver, _, named in passages)):
        hands = [hand.difference(cards) for hand in world.hands]
        for card, (_, taker, _) in zip(cards, passages, strict=True):
            hands[taker] |= {card}
        yield world._replace(hands=tuple(hands))


def random_records(random, game, players, ranks, shown, moves, **rules):
    """A deal that is played in turn and at random, in which all that Ann sees is written down."""
    header = {"game": game, "players": players, "dealer": players[-1], "deck": {"ranks": ranks}, "rules": rules}
    size, stock = SIZES.get(game, 3), cards_of(header)
    # Hardly shuffled, so that hands are often near to a 31 or a call.
    stock.sort(key=lambda card: card[:-1] if game == "pig" else card[-1])
    for _ in range(random.randint(1, 4)):
        stock.insert(random.randrange(len(stock)), stock.pop(random.randrange(len(stock))))
    hands = {player: [stock.pop() for _ in range(size)] for player in players}
    left, records = dict(zip(players, players[1:] + players[:1], strict=True)), [header]

    def write(event, player, **fields):
        records.append({"event": event, "player": player} | fields)

    def noted(*seers):
        return "Ann" in seers or random.random() < 0.4

    def trade(one, give, other, take):
        one[:], other[:] = [c for c in one if c not in give] + take, [c for c in other if c not in take] + give

    for player in players:
        write("reveal", player, cards=random.sample(hands[player], shown), partial=True)
    write("hand", "Ann", cards=list(hands["Ann"]))
    spare, face_down = stock[-3:], game == "stop-the-bus" or (game == "schwimmen" and random.random() < 0.5)
    if face_down:
        player = players[-1 if game == "schwimmen" else 0]
        write("swap", player, give=list(hands[player]), take=spare)
        hands[player], spare = list(spare), hands[player]
    elif game in ("thirty-one", "schwimmen"):
        records.append({"event": "spare", "cards": list(spare)})
    elif game == "scat":
        records.append({"event": "spare", "cards": [top := stock.pop()]})
    for turn in range(random.randint(1, moves)):
        player = players[(turn + (game == "stop-the-bus")) % len(players)]
        hand, give = hands[player], [random.choice(hands[player])]
        if game in SIZES:
            if game != "pig" and random.random() < 0.5:
                write("call", player, call=game)
            passed = {giver: random.choice(hands[giver]) for giver in players}
            for giver, card in passed.items():
                hands[giver].remove(card)
                hands[left[giver]].append(card)
            records.append({"event": "pass-cards", "cards": {p: c for p, c in passed.items() if noted(p, left[p])}})
        elif game == "scat":
            if random.random() < 0.4:
                write("take", player, card=(new := top))
            else:
                write("draw", player, **({"card": stock[-1]} if noted(player) else {}))
                give, new = [random.choice([*hand, stock[-1]])], stock.pop()
            write("discard", player, card=(top := give[0]))
            hand[:] = [card for card in (*hand, new) if card != top]
        elif game != "commerce-trade":
            write("swap", player, give=give, take=(take := [random.choice(spare)]))
            trade(hand, give, spare, take)
        elif random.random() < 0.6:
            write("buy", player, **({"give": give, "take": stock[-1:]} if noted(player) else {}))
            hand[hand.index(give[0])], stock = stock[-1], give + stock[:-1]
        else:
            take = [random.choice(hands[left[player]])]
            write("barter", player, **({"give": give, "take": take} if noted(player, left[player]) else {}))
            trade(hand, give, hands[left[player]], take)
    if game == "pig":
        write("signal", random.choice(players))
    elif game in SIZES:
        records += [{"event": "call", "player": player, "call": game} for player in players if random.random() < 0.7]
    for player in random.sample(players, random.randint(0, 2)):
        cards = hands[player] if random.random() < 0.85 else cards_of(header)  # Now and then, a slip.
        write("reveal", player, cards=random.sample(cards, random.randint(1, size)), partial=True)
    return records
