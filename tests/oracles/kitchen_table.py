"""Games as people play and record them: with cheats, cards handed over late, and draws that nobody wrote down.

It shares no code with the package. It plays with real cards, and writes plain records.
"""

from typing import NamedTuple


class Played(NamedTuple):
    header: dict
    events: list
    """Every event, with every card. Under `truth` each has the offences at it, and the hands' sizes after it."""


def random_header(random, ranks="AKQJ", most_players=4, largest_deal=4):
    """Go Fish under random house rules, with a stock."""
    pick, players = random.choice, ["Ann", "Ben", "Cat", "Dan"][: random.randint(2, most_players)]
    rules = {
        "ask": pick(["card", "rank"]),
        "deal": random.randint(1, min(largest_deal, (4 * len(ranks) - 1) // len(players))),
        "book_size": pick([2, 4]),
        "after_miss": pick(["left", "asked"]),
        "show_books": pick(["at-once", "optional"]),
        "lucky_draw": pick(["none", "any", "any", "book"]),
        "ends": pick(["all-books"] * 3 + ["first-out", "first-out-or-stock", "first-out-by-book"]),
    }
    rules |= {"ask_held": pick([False, True])} if rules["ask"] == "card" else {"give": pick(["all", "one"])}
    rules["refill"] = pick([0, 1, 1, 2, 3]) if rules["ends"] in ("all-books", "first-out-by-book") else 0
    rules["after_refill"] = pick(["ask", "pass"]) if rules["refill"] else "ask"
    rules["refill_when"] = pick(["own-turn", "own-turn", "at-once"]) if rules["refill"] else "own-turn"
    rules["ask_without_rank"] = random.random() < 0.15
    rules["after_hit"] = pick(["asker", "asker", "left"])
    may_end_turn = rules["lucky_draw"] != "book" and (rules["refill_when"], rules["after_refill"]) != (
        "at-once",
        "pass",
    )
    rules["after_book"] = pick(["unchanged", "asker"] + ["left"] * may_end_turn)
    return {
        "game": "go-fish",
        "players": players,
        "dealer": players[-1],
        "deck": {"ranks": list(ranks)},
        "rules": rules,
    }


class KitchenTable:
    def __init__(self, header, random, cheating):
        self.header, self.rules, self.random, self.cheating = header, header["rules"], random, cheating
        self.players = header["players"]
        self.cards = [rank + suit for rank in header["deck"]["ranks"] for suit in "SHDC"]
        self.stock, count = random.sample(self.cards, len(self.cards)), len(self.players)
        dealt = len(self.cards) if self.rules["deal"] == "all" else count * self.rules["deal"]
        self.hands = [self.stock[:dealt][seat::count] for seat in range(count)]
        self.stock = self.stock[dealt:]
        self.emptied, self.asker, self.has_hit = [], None, False
        self.events, self.turn, self.over, self.kept_back, self.overdue = [], 0, False, [], set()

    def play(self, asks):
        for seat, hand in enumerate(self.hands):
            self.write("deal", seat, cards=list(hand))
        for seat in range(len(self.players)):
            self.show_books(seat)
        while asks and not self.over:
            self.refill_at_once()
            self.own_up(0.25)
            self.refill_at_once()
            if self.over:
                break
            if self.hands[self.turn]:
                self.ask(self.turn)
                asks -= 1
            else:
                self.refill(self.turn)
        return Played(self.header, self.events)

    def write(self, event, seat, offences=(), **fields):
        offences = [(self.players[who], kind, rank) for who, kind, rank in offences]
        truth = {"offences": offences, "sizes": list(map(len, self.hands))}
        self.events.append({"event": event, "player": self.players[seat], **fields, "truth": truth})

    def cheats(self):
        return self.random.random() < self.cheating

    def of_rank(self, seat, rank):
        return [card for card in self.hands[seat] if card[0] == rank]

    def has_book(self, seat, rank):
        return len(self.of_rank(seat, rank)) >= self.rules["book_size"]

    def left_of(self, seat):
        return (seat + 1) % len(self.players)

    def ask(self, seat):
        rules, hand = self.rules, self.hands[seat]
        target = self.random.choice([other for other in range(len(self.players)) if other != seat])
        fair = [card for card in self.cards if self.of_rank(seat, card[0]) or rules.get("ask_without_rank")]
        fair = [card for card in fair if rules.get("ask_held", rules["ask"] == "rank") or card not in hand]
        card = self.random.choice(self.cards if self.cheats() or not fair else fair)
        wanted, rank = card if rules["ask"] == "card" else card[0], card[0]
        books = {(who, card[0]) for who, held in enumerate(self.hands) for card in held if self.has_book(who, card[0])}
        offences = [(who, "unshown-book", r) for who, r in books - self.overdue if rules["show_books"] == "at-once"]
        self.overdue = books
        if not (self.of_rank(seat, rank) or rules.get("ask_without_rank")):
            offences.append((seat, "asked-without-rank", rank))
        if wanted in hand and not rules.get("ask_held"):
            offences.append((seat, "asked-held-card", rank))
        due = [card for card in self.hands[target] if card.startswith(wanted)][: 1 if rules.get("give") == "one" else 4]
        if due and (self.cheats() or self.cheats()):
            offences.append((target, "withheld-card", rank))
            self.kept_back.append((target, seat, due))
            due = []
        self.move(target, seat, due)
        self.write("ask", seat, offences, target=self.players[target], got=due, **{"for": wanted})
        self.asker, self.has_hit = seat, bool(due)
        if not due:
            self.miss(seat, target, wanted)
        elif rules.get("after_hit") == "left":
            self.turn = self.left_of(seat)
        self.check_end()
        self.show_books(seat, even_at_the_end=True)
        self.has_hit = False

    def miss(self, seat, target, wanted):
        self.turn = target if self.rules["after_miss"] == "asked" else self.left_of(seat)
        put_right = self.kept_back[-1:] and self.kept_back[-1][1] == seat and self.own_up(0.4)
        if not self.stock or self.over or (put_right and self.random.random() < 0.6):
            return
        self.hands[seat].append(card := self.stock.pop())
        earned = {"none": False, "any": True, "book": self.has_book(seat, card[0])}[self.rules["lucky_draw"]]
        lucky = earned and card.startswith(wanted)
        hidden = lucky and self.cheats()
        self.write("draw", seat, [(seat, "unshown-draw", card[0])] * hidden, card=card, shown=lucky and not hidden)
        if lucky and not hidden:
            self.turn = seat
            self.check_end()
            self.show_books(seat, even_at_the_end=True, surely=True)

    def refill(self, seat):
        drawn = min(self.rules["refill"], len(self.stock))
        self.asker = None if drawn else self.asker
        for _ in range(drawn):
            self.hands[seat].append(card := self.stock.pop())
            self.write("draw", seat, card=card, shown=False)
        if not drawn or self.rules["after_refill"] == "pass":
            self.turn = self.left_of(seat)
        self.show_books(seat)

    def refill_at_once(self):
        while self.emptied and not self.over and self.rules.get("refill_when") == "at-once":
            seat = self.emptied.pop(0)
            drawn = 0 if self.hands[seat] else min(self.rules["refill"], len(self.stock))
            for _ in range(drawn):
                self.hands[seat].append(card := self.stock.pop())
                self.write("draw", seat, card=card, shown=False)
            if drawn and self.turn == seat and self.rules["after_refill"] == "pass":
                self.turn = self.left_of(seat)
            self.show_books(seat)

    def own_up(self, chance):
        """Perhaps the last player to keep cards back hands them over after all."""
        if not self.kept_back or self.random.random() >= chance:
            return False
        giver, taker, cards = self.kept_back.pop()
        if not set(cards) <= set(self.hands[giver]):
            return False
        self.move(giver, taker, cards)
        self.write("give", giver, to=self.players[taker], cards=cards)
        self.turn = self.random.choice([self.turn, taker])
        self.check_end()
        if self.rules["show_books"] == "automatic":
            self.show_books(taker)
        return True

    def move(self, giver, taker, cards):
        self.hands[giver] = [card for card in self.hands[giver] if card not in cards]
        self.overdue = {(seat, rank) for seat, rank in self.overdue if self.has_book(seat, rank)}
        self.emptied += [giver] * (bool(cards) and not self.hands[giver])
        if taker is not None:
            self.hands[taker] += cards

    def show_books(self, seat, even_at_the_end=False, surely=False):
        if self.rules["show_books"] == "automatic":
            even_at_the_end = surely = True
        for rank in self.header["deck"]["ranks"]:
            while self.has_book(seat, rank) and (even_at_the_end or not self.over) and (surely or not self.cheats()):
                self.move(seat, None, cards := self.of_rank(seat, rank)[: self.rules["book_size"]])
                self.overdue.discard((seat, rank))
                self.write("book", seat, rank=rank, cards=cards)
                if seat == self.asker and self.rules.get("after_book") == "left" and self.turn == seat:
                    self.turn = self.left_of(seat)
                elif seat == self.asker and self.rules.get("after_book") == "asker" and self.has_hit:
                    self.turn = seat
                self.check_end(booked_out=not self.hands[seat])

    def check_end(self, booked_out=False):
        ends = self.rules["ends"]
        self.over |= not any(self.hands) and not (self.stock and self.rules["refill"])
        self.over |= ends in ("first-out", "first-out-or-stock") and not all(self.hands)
        self.over |= (ends == "first-out-or-stock" and not self.stock) or (ends == "first-out-by-book" and booked_out)


def as_recorded(played, random):
    """The events that someone might have written down: perhaps not the deals, the draws, or the cards drawn."""
    draws, private = random.choice([0, 0, 0.5, 1]), random.choice([0, 0, 0.5, 1])
    kept = []
    for event in played.events:
        if event["event"] == "draw":
            if random.random() < draws:
                secret = not event["shown"] and random.random() >= private
                kept.append({key: value for key, value in event.items() if key != "card" or not secret})
        elif event["event"] != "deal" or random.random() < private:
            kept.append(event)
    return kept


def plain(events):
    return [{key: value for key, value in event.items() if key != "truth"} for event in events]


def wrong_with(report, events):
    """What is wrong with the verdict on a true log, if anything."""
    true = {(line, *offence) for line, event in enumerate(events, 2) for offence in event["truth"]["offences"]}

    def happened(suspect):
        return (suspect.line, suspect.player, suspect.kind, suspect.rank) in true

    if report.status == "impossible":
        return "it is called impossible"
    if not all(map(happened, report.infractions)) or not all(any(map(happened, d.suspects)) for d in report.disputes):
        return "an offence that did not happen is called certain"
    if any(charged > sum(offence[1] == player for offence in true) for player, charged in report.charged.items()):
        return "someone is charged too much"
    return None


def counts_after(played, event, random):
    """A true count of some hands, to follow an event."""
    sizes = dict(zip(played.header["players"], event["truth"]["sizes"], strict=True))
    cards = {player: sizes[player] for player in random.sample(sorted(sizes), random.randint(1, len(sizes)))}
    return {"event": "counts", "cards": cards, "truth": {"offences": []}}


def with_holes(played, hole, random):
    """The header and the events of a true record with one kind of hole, and perhaps a count of the cards."""
    header, events = played.header, as_recorded(played, random)
    moves = [at for at, event in enumerate(events) if event["event"] != "deal"]
    automatic = header["rules"]["show_books"] == "automatic"
    lawful = [at for at in moves if not events[at]["truth"]["offences"] and events[at]["event"] in ("ask", "book")]
    if hole == "lapse":
        header = header | {"kept": "by-hand"}
        if lawful and random.random() < 0.7:
            del events[random.choice(lawful)]
    elif hole == "gap" and moves:
        start = end = random.choice(moves)
        while end < len(events) and not events[end]["truth"]["offences"] and random.random() < 0.8:
            end += 1
        events[start:end] = [{"event": "gap", "truth": {"offences": []}}]
    elif hole == "vague":
        asks = [at for at in moves if events[at]["event"] == "ask"]
        for at in random.sample(asks, min(len(asks), random.randint(1, 2))):
            wanted = random.choice(["?", f"some {events[at]['for'][0]}"])
            events[at] = events[at] | {"for": wanted, "got": len(events[at]["got"])}
    elif hole == "automatic":
        events = [event for event in events if event["event"] != "book"]
    settled = [at for at, event in enumerate(events) if event["event"] in ("ask", "book", "draw") and not automatic]
    if settled and random.random() < 0.5:
        at = random.choice(settled)
        events.insert(at + 1, counts_after(played, events[at], random))
    return header, events
