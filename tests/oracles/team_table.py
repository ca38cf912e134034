"""Literature on a small deck, under random house rules, with cheats. It shares no code with the package."""

PLAYERS = ["Ann", "Ben", "Cat", "Dan"]


def random_header(random, sets=("low x", "high y", "high z")):
    pick = random.choice
    rules = {
        "claim": pick(["own-turn", "any-time"]),
        "misplaced": pick(["cancelled", "opponents"]),
        "ends": pick(["all-books", "majority"]),
        "set_points": pick(["equal", "high-double"]),
        "after_claim": pick(["claimant", "team"]),
        "challenge": pick([False, True]),
        "show_books": pick(["optional", "at-once"]),
        "after_miss": pick(["asked", "team"]),
        "wrong_claim": pick(["opponents", "minus-one"]),
    }
    deck = {"sets": {name: [f"{name[-1]}{number}" for number in (1, 2, 3, 4)] for name in sets}}
    return {"game": "literature", "players": PLAYERS, "dealer": "Ann", "deck": deck, "rules": rules}


class TeamTable:
    """Each event has under `truth` the offences at it."""

    def __init__(self, header, random, cheating):
        self.rules, self.sets, self.random, self.cheating = header["rules"], header["deck"]["sets"], random, cheating
        self.set_of = {card: name for name, cards in self.sets.items() for card in cards}
        cards = random.sample(list(self.set_of), len(self.set_of))
        self.holder = {card: number % 4 for number, card in enumerate(cards)}
        self.events, self.turn, self.scores, self.overdue = [], 0, [0, 0], set()

    def play(self, moves):
        for seat in range(4):
            self.write("deal", seat, cards=self.hand(seat))
        while moves and not self.is_over():
            if not self.hand(self.turn):
                self.hand_on()
            if not (self.random.random() < 0.85 and self.ask(self.turn)):
                self.claim(self.random.randrange(4) if self.rules["claim"] == "any-time" else self.turn)
            moves -= 1
        return self.events

    def write(self, event, seat, offences=(), **fields):
        truth = {"offences": [(PLAYERS[who], kind, name) for who, kind, name in offences]}
        self.events.append({"event": event, "player": PLAYERS[seat], **fields, "truth": truth})

    def hand(self, seat):
        return [card for card, holder in self.holder.items() if holder == seat]

    def with_cards(self, team):
        return [seat for seat in range(team % 2, 4, 2) if self.hand(seat)]

    def worth(self, name):
        return 2 if self.rules["set_points"] == "high-double" and name.startswith("high") else 1

    def in_play(self):
        return [name for name, cards in self.sets.items() if cards[0] in self.holder]

    def is_over(self):
        decided = abs(self.scores[0] - self.scores[1]) > sum(map(self.worth, self.in_play()))
        return not self.holder or (decided and self.rules["ends"] == "majority")

    def hand_on(self):
        to = self.random.choice(self.with_cards(self.turn) or self.with_cards(self.turn + 1))
        if self.random.random() < 0.6:
            self.write("pass-turn", self.turn, to=PLAYERS[to])
        self.turn = to

    def ask(self, seat):
        hand, cheats = self.hand(seat), self.random.random() < self.cheating
        whole = {(seat, name) for name, cards in self.sets.items() if set(cards) <= set(hand)}
        unclaimed = whole - self.overdue if self.rules["show_books"] == "at-once" else set()
        fair = [card for card in self.holder if card not in hand and self.set_of[card] in map(self.set_of.get, hand)]
        if not self.with_cards(seat + 1) or not (cheats or (fair and not unclaimed)):
            return False
        card, target = (
            self.random.choice(list(self.holder) if cheats else fair),
            self.random.choice(self.with_cards(seat + 1)),
        )
        name, offences = self.set_of[card], [(seat, "unshown-book", name) for _, name in unclaimed]
        offences += [(seat, "asked-held-card", name)] * (card in hand)
        offences += [(seat, "asked-without-rank", name)] * (name not in map(self.set_of.get, hand))
        got = [card] * (self.holder[card] == target and self.random.random() >= self.cheating)
        offences += [(target, "withheld-card", name)] * (self.holder[card] == target and not got)
        self.write("ask", seat, offences, target=PLAYERS[target], got=got, **{"for": card})
        self.holder |= dict.fromkeys(got, seat)
        self.overdue = {
            (who, held) for who, held in self.overdue | whole if {self.holder.get(c) for c in self.sets[held]} == {who}
        }
        self.turn = seat if got else target
        if not got and self.rules["after_miss"] == "team":
            self.turn = self.random.choice(self.with_cards(target))
        return True

    def claim(self, seat):
        name = self.random.choice(self.in_play())
        actual = {card: self.holder.pop(card) for card in self.sets[name]}
        side = seat + (self.rules["challenge"] and self.random.random() < 0.4)
        team = range(side % 2, 4, 2)
        named = {
            card: h if h in team and self.random.random() < 0.9 else self.random.choice(team)
            for card, h in actual.items()
        }
        lost = side != seat or self.rules["misplaced"] == "opponents" or not set(actual.values()) <= set(team)
        outcome = "right" if named == actual else "wrong" if lost else "misplaced"
        if outcome == "wrong" and self.rules["wrong_claim"] == "minus-one":
            self.scores[seat % 2] -= 1
        elif outcome != "misplaced":
            self.scores[(seat + (outcome == "wrong")) % 2] += self.worth(name)
        holders, actual = ({card: PLAYERS[holder] for card, holder in some.items()} for some in (named, actual))
        self.write("claim", seat, set=name, holders=holders, **({} if outcome == "right" else {"actual": actual}))
        self.events[-1]["truth"]["outcome"] = outcome
        if outcome == "right":
            mates = self.with_cards(seat) * (self.rules["after_claim"] == "team")
            self.turn = self.random.choice([self.turn, seat, *mates])


def without_holders(event):
    if event["event"] != "claim":
        return event
    return {key: event[key] for key in ("event", "player", "set", "truth")} | {"outcome": event["truth"]["outcome"]}
