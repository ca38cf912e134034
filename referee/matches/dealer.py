"""Plays matches of the exchange and passing games, with greedy players, and writes down every card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from referee import events
from referee.events import Cards, Event
from referee.matches.case import match_replay
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.rankings import RANKINGS
from referee.matches.replay import MatchReplay
from referee.model import shapes
from referee.model.log import Entry, Log

_DEALS_FOR_CHIPS = 3
_LONGEST_DEAL = 300


def play_match(log: Log, random: Random, cheating: float, moves: int) -> list[Event]:
    """A whole match, or three deals of a game that has no end of its own."""
    replay, played = match_replay(log), list[Event]()
    for event in _match(replay, random, cheating):
        if len(played) >= moves:
            break
        played.append(event)
        replay.apply(Entry(event, len(played), len(played) + 1))
    return played


def _match(replay: MatchReplay, random: Random, cheating: float) -> Iterator[Event]:
    while True:
        table = _Table(replay, random, cheating)
        yield from (events.Deal(replay.players[seat], table.cards(seat)) for seat in replay.in_play)
        if isinstance(replay, PassingReplay):
            yield from _passing(table, replay)
        elif isinstance(replay, ExchangeReplay):
            yield from _racing(table, replay) if replay.rules.partners else _exchanging(table, replay)
        outcome = replay.conclude()
        if outcome.finished and (outcome.lost is not None or len(outcome.deals) >= _DEALS_FOR_CHIPS):
            return
        yield events.Round()


class _Table:
    """The real cards of one deal."""

    def __init__(self, replay: MatchReplay, random: Random, cheating: float) -> None:
        self.replay, self.random, self.cheating = replay, random, cheating
        self.stock = random.sample(replay.scene.cards, len(replay.scene.cards))
        self.hands = {seat: self.deal() for seat in replay.in_play}
        self.spare: list[str] = []

    def deal(self) -> list[str]:
        return [self.stock.pop() for _ in range(self.replay.rules.hand_size)]

    def cards(self, seat: int) -> Cards:
        return tuple(self.replay.deck.in_order(self.hands[seat]))

    def cheats(self) -> bool:
        return self.random.random() < self.cheating

    def has(self, seat: int, shape: shapes.Shape | None) -> bool:
        return bool(shape and shape.met(lambda cards, n: len(cards.intersection(self.hands[seat])) >= n, all, any))

    def reveal(self, seats: Sequence[int]) -> Iterator[Event]:
        return (events.Reveal(self.replay.players[seat], self.cards(seat)) for seat in seats)

    def new_spare(self) -> Event:
        self.spare = self.deal()
        return events.Spare(tuple(self.spare))

    def swap(self, seat: int, give: Cards, take: Cards) -> events.Swap:
        self.hands[seat] = [card for card in self.hands[seat] if card not in give] + list(take)
        self.spare = [card for card in self.spare if card not in take] + list(give)
        return events.Swap(self.replay.players[seat], give, take)

    def worth(self, cards: Sequence[str]) -> tuple[float, ...]:
        if ranking := self.replay.rules.ranking:
            return RANKINGS[ranking](cards).key
        return tuple(sorted(Counter(card[:-1] for card in cards).values(), reverse=True))

    def best_swap(self, seat: int, sizes: Sequence[int]) -> tuple[bool, Cards, Cards]:
        """Whether the best swap improves the hand, and what it gives and takes."""
        hand = self.hands[seat]
        swaps = [
            (give, take)
            for size in sizes
            for give in combinations(hand, size)
            for take in combinations(self.spare, size)
        ]
        self.random.shuffle(swaps)
        worths = [self.worth([*(card for card in hand if card not in give), *take]) for give, take in swaps]
        return max(worths) > self.worth(hand), *swaps[worths.index(max(worths))]


def _exchanging(table: _Table, replay: ExchangeReplay) -> Iterator[Event]:
    rules, random, players = replay.rules, table.random, replay.players
    yield from _opening(table, replay)
    sitting_on: set[int] = set()
    while replay.ended_at is None:
        for seat in replay.in_play:
            if seat not in sitting_on and table.has(seat, rules.top_hand):
                if not (table.cheating and random.random() < max(table.cheating, 0.5)):
                    yield from table.reveal([seat, *(other for other in replay.in_play if other != seat)])
                    return
                sitting_on.add(seat)
        seat = replay.turn
        if rules.spare == "none":
            yield _trade(table, seat)
            continue
        forbidden = [size for size in range(1, rules.hand_size + 1) if size not in rules.exchange]
        cheats = bool(forbidden) and table.cheats()
        better, give, take = table.best_swap(seat, forbidden[:1] if cheats else rules.exchange)
        if better or cheats:
            yield table.swap(seat, give, take)
        elif replay.last_turns is not None or (rules.may_pass and random.random() < 0.7):
            yield events.Pass(players[seat])
            if replay.all_passed and replay.ended_at is None:
                yield table.new_spare()
        else:
            yield events.Knock(players[seat])
    yield from table.reveal(replay.in_play)


def _opening(table: _Table, replay: ExchangeReplay) -> Iterator[Event]:
    if replay.rules.spare == "none":
        return
    faced = table.new_spare()
    offered_to = {"face-up": 0, "dealer": 1, "offered": len(replay.in_play)}[replay.rules.spare]
    for _ in range(offered_to):
        seat = replay.dealer if replay.rules.spare == "dealer" else replay.turn
        if table.random.random() < 0.25:
            swap = table.swap(seat, table.cards(seat), tuple(table.spare))
            yield events.Swap(swap.player, swap.give)
            yield events.Hand(swap.player, table.cards(seat))
            return
        if replay.rules.spare == "offered":
            yield events.Pass(replay.players[seat])
    yield faced


def _trade(table: _Table, seat: int) -> Event:
    def discard(cards: list[str]) -> str:
        suits = Counter(card[-1] for card in cards)
        cards.remove(card := min(cards, key=lambda card: suits[card[-1]]))
        return card

    player, hand, luck = table.replay.players[seat], table.hands[seat], table.random.random()
    if luck < 0.12:
        return events.Knock(player)
    if luck < 0.6:
        hand.append(take := table.stock.pop())
        table.stock.insert(0, give := discard(hand))
        return events.Buy(player, (give,), (take,))
    neighbour = table.hands[table.replay.left_of(seat)]
    give, take = discard(hand), discard(neighbour)
    hand.append(take)
    neighbour.append(give)
    return events.Barter(player, (give,), (take,))


def _racing(table: _Table, replay: ExchangeReplay) -> Iterator[Event]:
    random, players = table.random, replay.players
    while len(table.stock) >= replay.rules.hand_size:
        yield table.new_spare()
        for seat in random.sample(replay.in_play, len(replay.in_play)) * 2:
            better, give, take = table.best_swap(seat, replay.rules.exchange)
            if better:
                yield table.swap(seat, give, take)
            if table.has(seat, shapes.FOUR_OF_A_KIND) or random.random() < 0.005:
                side = replay.side_of(seat)
                if random.random() < 0.7:
                    yield events.Call(players[sum(side) - seat], "kemps")
                else:
                    yield events.Call(players[random.choice(replay.opponents_of(seat))], "stop-kemps", players[seat])
                yield from table.reveal(side)
                return


def _passing(table: _Table, replay: PassingReplay) -> Iterator[Event]:
    random, players, seats = table.random, replay.players, replay.in_play
    group = slice(None, -1) if replay.rules.word else slice(-1, None)
    for _ in range(_LONGEST_DEAL):
        for seat in random.sample(seats, len(seats)):
            if not ((right := table.has(seat, replay.rules.goal)) or (table.cheats() and random.random() < 0.2)):
                continue
            if replay.rules.word:
                followers = random.sample([other for other in seats if other != seat], len(seats) - 1)
                yield from (events.Signal(players[other]) for other in [seat, *followers])
            else:
                yield events.Call(players[seat], "my-ship-sails")
            yield from table.reveal([seat])
            if right or replay.rules.word:
                return
        passed = {}
        for seat in seats:
            counts = Counter(card[group] for card in table.hands[seat])
            stubborn = random.random() < 0.93  # Two who always chase the same cards would never finish.
            passed[seat] = min(
                random.sample(table.hands[seat], len(table.hands[seat])),
                key=lambda card: stubborn and counts[card[group]],
            )
        for seat, card in passed.items():
            table.hands[seat].remove(card)
            table.hands[replay.left_of(seat)].append(card)
        yield events.PassCards({players[seat]: card for seat, card in passed.items()})
