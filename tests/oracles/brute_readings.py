"""Every lawful way to put back the draws that a log leaves out, in the brute force's own terms."""

from itertools import product
from typing import NamedTuple

from oracles.brute import Brute


class State(NamedTuple):
    sizes: tuple
    stock: int
    turn: int = 0
    owed: tuple = ()
    """Each draw that is due: the seat, and what it missed or None."""
    over: bool = False
    asker: int | None = None
    may_go_on: tuple | None = None
    """The seat and the rank of a shown draw that is lucky if it is booked."""
    events: tuple = ()
    gained: tuple = ()
    """The seats from whose hands a book may have to leave by itself."""
    since_ask: str = "refill"
    """What has come of the last ask: a `hit`, a `book` or a `miss`; or the turn has gone on to a `refill`."""


class Readings:
    def __init__(self, header):
        self.header, self.players, self.rules = header, header["players"], header["rules"]
        brute = Brute([header])
        self.start = State(tuple(brute.sizes), len(brute.cards) - sum(brute.sizes))
        self.ranks, self.automatic = list(brute.sets), self.rules["show_books"] == "automatic"
        self.start = self.start._replace(gained=tuple(range(len(self.players))) * self.automatic)

    def of(self, events):
        """Each lawful reading, as a list of events that have their `line`."""
        states = [self.start]
        for line, event in enumerate(events, 2):
            event = {"line": line} | event
            states = [after for state in states for before in self.waits(state) for after in self.play(before, event)]
            states = list({repr(state): state for state in states}.values())
        return [state.events for state in states]

    def left_of(self, seat):
        return (seat + 1) % len(self.players)

    def waits(self, state):
        """The state, and each that follows from it with no line written."""
        if state.gained:
            player, rest = self.players[state.gained[0]], state.gained[1:]
            yield from self.waits(
                state._replace(gained=rest, events=(*state.events, {"event": "no_book", "player": player}))
            )
            for rank in self.ranks if state.sizes[state.gained[0]] >= self.rules["book_size"] else ():
                booked = state._replace(events=(*state.events, {"event": "book", "player": player, "rank": rank}))
                yield from self.waits(self.booked(booked, state.gained[0]))
            return
        yield state
        if state.owed and state.stock:
            seat, missed = state.owed[0]
            after = self.drawn(state, {"event": "draw", "player": self.players[seat], "omitted": True, "line": None})
            for turn in {after.turn, seat if missed and self.rules["lucky_draw"] != "none" else after.turn}:
                yield from self.waits(after._replace(turn=turn))
        elif not state.over and not state.sizes[state.turn] and (any(state.sizes) or state.stock):
            owed = ((state.turn, None),) * min(self.rules["refill"], state.stock)
            stays = owed and self.rules["after_refill"] == "ask"
            if owed or any(state.sizes):
                turn, since = state.turn if stays else self.left_of(state.turn), "refill" if owed else state.since_ask
                yield from self.waits(state._replace(owed=owed, turn=turn, since_ask=since))

    def booked(self, state, seat):
        rule = self.rules.get("after_book")
        if seat == state.asker and state.since_ask != "refill":
            if rule == "left" and state.turn == seat:
                state = state._replace(turn=self.left_of(seat))
            elif rule == "asker" and state.since_ask == "hit":
                state = state._replace(turn=seat)
            state = state._replace(since_ask="book")
        return self.moved(state, seat, None, self.rules["book_size"])

    def drawn(self, state, event):
        state = state._replace(stock=state.stock - 1, owed=state.owed[1:], events=(*state.events, event))
        return self.moved(state, None, self.players.index(event["player"]), 1)

    def moved(self, state, giver, taker, cards):
        sizes = tuple(size + cards * ((seat == taker) - (seat == giver)) for seat, size in enumerate(state.sizes))
        ends, owing = self.rules["ends"], [seat for seat, _ in state.owed if state.stock]
        out = any(not size and seat not in owing for seat, size in enumerate(sizes))
        over = (ends in ("first-out", "first-out-or-stock") and out) or (
            ends == "first-out-or-stock" and not state.stock
        )
        over |= ends == "first-out-by-book" and taker is None and giver is not None and not sizes[giver]
        if giver is not None and not sizes[giver] and giver not in owing and not (over or state.over):
            state = self.refilled(state, giver) if self.rules.get("refill_when") == "at-once" else state
        return state._replace(
            sizes=sizes,
            over=state.over or over,
            gained=state.gained + (taker,) * (self.automatic and taker is not None),
        )

    def refilled(self, state, seat):
        owed = ((seat, None),) * min(self.rules["refill"], state.stock - len(state.owed))
        passes = owed and state.turn == seat and self.rules["after_refill"] == "pass"
        return state._replace(owed=state.owed + owed, turn=self.left_of(seat) if passes else state.turn)

    def play(self, state, event):
        kind, seat, rules = event["event"], self.players.index(event.get("player", self.players[0])), self.rules
        written = state._replace(events=(*state.events, event))
        if kind == "deal":
            yield from [written] * all(earlier["event"] not in ("ask", "draw") for earlier in state.events)
        elif kind == "counts":
            yield from [written] * all(
                state.sizes[self.players.index(p)] == cards for p, cards in event["cards"].items()
            )
        elif kind == "book" and (not state.over or state.asker in (None, seat)):
            turn = seat if state.may_go_on == (seat, event["rank"]) else state.turn
            if not any(owing == seat for owing, _ in state.owed) or not state.stock:
                yield self.booked(written._replace(turn=turn), seat)
        elif state.over:
            return
        elif kind == "gap":
            cards = sum(state.sizes) + state.stock
            for *sizes, stock in product(*[range(cards + 1)] * len(self.players), range(state.stock + 1)):
                if (lost := cards - sum(sizes) - stock) >= 0 and lost % rules["book_size"] == 0:
                    events = (*state.events, event | {"sizes": sizes, "stock": stock})
                    owing = [(), *(((seat, None),) * cards for seat in range(len(sizes)) for cards in (1, 2))]
                    for turn, owed in product(range(len(sizes)), owing):
                        yield self.moved(State(tuple(sizes), stock, turn, owed, events=events), None, None, 0)
        elif kind == "draw" and state.stock and state.owed and state.owed[0][0] == seat:
            missed, after = state.owed[0][1], self.drawn(state, event)
            lucky = event.get("shown") and missed and event["card"].startswith(missed)
            if not lucky or rules["lucky_draw"] != "any":
                yield after._replace(may_go_on=(seat, missed[0]) if lucky and rules["lucky_draw"] == "book" else None)
            if lucky and (
                rules["lucky_draw"] == "any" or (rules["lucky_draw"], rules["show_books"]) == ("book", "optional")
            ):
                yield after._replace(turn=seat)
        elif kind == "give":
            taker = self.players.index(event["to"])
            excused = tuple((owing, missed) for owing, missed in state.owed if owing != taker or not missed)
            for owed in {state.owed, excused}:
                ends_turn = "left" in (rules.get("after_hit"), rules.get("after_book"))
                for turn in {state.turn, taker, self.left_of(taker) if ends_turn else taker}:
                    yield self.moved(written._replace(turn=turn, owed=owed), seat, taker, len(event["cards"]))
        elif kind == "ask" and seat == state.turn and state.sizes[seat] and not (state.owed and state.stock):
            target = self.players.index(event["target"])
            written = written._replace(asker=seat, may_go_on=None, owed=())
            if event["got"]:
                turn = self.left_of(seat) if rules.get("after_hit") == "left" else seat
                yield self.moved(written._replace(turn=turn, since_ask="hit"), target, seat, len(event["got"]))
            else:
                turn = target if rules["after_miss"] == "asked" else self.left_of(seat)
                yield written._replace(turn=turn, owed=((seat, event["for"]),), since_ask="miss")


def offences_by_world(header, readings):
    """The sets of offences of all the worlds of these readings."""
    found = set()
    for events in {repr(events): events for events in readings}.values():
        *_, (_, worlds) = Brute([header, *events]).worlds()
        found |= {world.offences for world in worlds}
    return found
