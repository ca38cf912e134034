"""One version of a log, replayed: its steps, its turns, and what is wrong with it in plain sight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from referee.asking.mending.kit import Kit
from referee.asking.mending.script import Script
from referee.asking.mending.turns import TurnOrder
from referee.asking.replay import AskingReplay
from referee.engine.amounts import Number, lowest
from referee.events import Ask, Book, Claim, Counts, Draw, Event, Give
from referee.family.replay import is_unseen
from referee.family.slips import OFFENCE, SLIP, Slip
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind
from referee.model.records import is_whole_hand

_SMALL_HAND = 3


class Miscount(NamedTuple):
    """The entry at `at` gives each seat that it counts so many cards more than the play before it does."""

    at: int
    surplus: Counter[int]


class Replayed:
    """`turn_cost` is for the moves out of turn, and `breaches` has the cost of each entry's other open offences."""

    def __init__(self, kit: Kit, log: Log) -> None:
        self.game = log.game
        self.replay = replay = AskingReplay(log, kit.sight)
        self.positions = []
        self.miscounts: list[Miscount] = []
        for entry in log.entries:
            self.positions.append(replay.turns.copy(replay.unknowns))
            replay.apply(entry)
            surplus = self._surplus(replay.entries[-1].event)
            if any(surplus.values()):
                self.miscounts.append(Miscount(replay.at, surplus))
        self.script = Script(replay, kit.translator)
        self.events = self.script.events
        self.is_hidden = [seen != entry.event for seen, entry in zip(self.events, log.entries, strict=True)]
        self._any_start = log.header.dealer is None
        last = len(self.events) - 1 if replay.ended_at is None else replay.ended_at
        self.turns = TurnOrder(log.game, self.events, self.positions, last, any_start=self._any_start)
        self.out_of_turn: list[int] = []
        self.breaches = Counter[int]()
        for offence in replay.outcome.breaches:
            if offence.kind == OffenceKind.OUT_OF_TURN and isinstance(self.events[offence.at], Ask | Claim):
                self.out_of_turn.append(offence.at)
            else:
                self.breaches[offence.at] += OFFENCE
        self.turn_cost = sum(map(self.turns.cost_before, self.out_of_turn))

    def _surplus(self, event: Event) -> Counter[int]:
        if isinstance(event, Counts):
            stated = event.cards
        elif is_whole_hand(event) and not is_unseen(event):
            stated = {event.player: len(event.cards)}
        else:
            return Counter()
        surplus = Counter[int]()
        for player, cards in stated.items():
            size = self.replay.turns.sizes[seat := self.game.seats[player]]
            if isinstance(size, int):
                surplus[seat] = cards - size
        return surplus

    @cached_property
    def likely_turns(self) -> TurnOrder:
        """The turns as they may be once other slips are put right, which can change who has run out of cards.

        With no stock left, whoever shows a card later has cards now, and a small hand that never does may be empty.
        """
        positions, active = list(self.positions), set[int]()
        for at in reversed(range(len(self.events))):
            active.update(self._shown_to_have_cards(self.events[at]))
            if self.has_stock_at(at):
                break
            sizes = [_likely_size(size, seat in active) for seat, size in enumerate(positions[at].sizes)]
            if sizes != positions[at].sizes:
                positions[at] = positions[at].copy(self.replay.unknowns)
                positions[at].sizes = sizes
        return TurnOrder(self.game, self.events, positions, len(self.events) - 1, any_start=self._any_start)

    def _shown_to_have_cards(self, event: Event) -> list[int]:
        match event:
            case Ask(player, target):
                players = [player, target] if event.got else [player]
            case Book(player) | Give(player):
                players = [player]
            case Claim():
                players = list(event.true_holders.values())
            case _:
                players = []
        return [self.game.seats[player] for player in players]

    def room(self) -> list[int]:
        """The most cards that each seat's deal and draws can hold, and the most that can stay in the stock."""
        story, gap = self.replay.story, min(self.script.gaps, default=len(self.events))
        slots = [slot for slot in story.slots if slot.at < gap]
        room = [sum(slot.size for slot in slots if slot.seat == seat) for seat in story.seats]
        return [*room, max(len(story.deck.cards) - sum(lowest(slot.cards) for slot in slots), 0)]

    def has_stock_at(self, at: int) -> bool:
        return (self.positions[at].stock > 0) is not False

    def changes_draws(self, slip: Slip) -> bool:
        """Whether the slip makes a draw more or less for anyone, and so shifts the whole of the stock."""
        return self.has_stock_at(slip.at) and _misses(slip.events) != _misses(self.events[slip.at : slip.end])

    def saves_a_draw(self, slip: Slip) -> bool:
        """Whether the slip leaves one more card in the stock."""
        before, after = self.events[max(slip.at - 1, 0) : slip.at], self.events[slip.end : slip.end + 1]
        written = self.events[slip.at : slip.end]
        return _draws([*before, *slip.events, *after]) < _draws([*before, *written, *after])

    def changes_refills(self, slip: Slip) -> bool:
        """Whether the slip changes a hand that later runs out, or then would, while there is a stock to fill it."""
        change = self._gains(slip.events)
        change.subtract(self._gains(self.events[slip.at : slip.end]))
        if self.saves_a_draw(slip):
            change.subtract(self.game.seats[player] for player in _misses(self.events[slip.at : slip.end]))
        smallest = self._smallest_hands[slip.end]
        return any(cards and smallest[seat] + min(cards, 0) <= 0 for seat, cards in change.items())

    @cached_property
    def _smallest_hands(self) -> list[list[float]]:
        """For each entry and seat, the fewest cards that it holds from there on while the stock lasts."""
        smallest = [[inf] * len(self.game.players)]
        for at in reversed(range(len(self.events))):
            if self.has_stock_at(at):
                sizes = map(lowest, self.positions[at].sizes)
                smallest.append([min(size, later) for size, later in zip(sizes, smallest[-1], strict=True)])
            else:
                smallest.append(smallest[-1])
        return smallest[::-1]

    def miscounted(self, slip: Slip | None = None) -> float:
        """What it must cost to make the counts agree with the play, after this slip. One slip mends two hands."""
        hands = 0
        for at, surplus in self.miscounts:
            left = Counter(surplus)
            if slip and slip.at <= at:
                left.subtract(self._gains(slip.events))
                left.update(self._gains(self.events[slip.at : slip.end]))
            if slip and slip.at <= at < slip.end and not self._miscounts_still(slip, at):
                continue
            hands = max(hands, sum(left[seat] != 0 for seat in surplus))
        return SLIP * ((hands + 1) // 2)

    def _miscounts_still(self, slip: Slip, at: int) -> bool:
        """Whether a count that the slip itself changes, or moves, can be seen to be wrong all the same."""
        counts, written = slip.events[0] if slip.events else None, self.events[at]
        if not (isinstance(counts, Counts) and isinstance(written, Counts)) or counts == written:
            return False
        surplus = next(miscount.surplus for miscount in self.miscounts if miscount.at == at)
        seats = self.game.seats
        return any(written.cards[player] - cards != surplus[seats[player]] for player, cards in counts.cards.items())

    def _gains(self, events: Iterable[Event]) -> Counter[int]:
        """The cards that these events add to each hand, draws apart."""
        seats, gains = self.game.seats, Counter[int]()
        for event in events:
            match event:
                case Ask(player, target):
                    gains[seats[player]] += len(event.handed)
                    gains[seats[target]] -= len(event.handed)
                case Give(player, taker, cards):
                    gains[seats[taker]] += len(cards)
                    gains[seats[player]] -= len(cards)
                case Book(player, rank):
                    gains[seats[player]] -= self.replay.book_size(rank)
                case Claim():
                    gains.subtract(seats[holder] for holder in event.true_holders.values())
        return gains


def _likely_size(size: Number, shows_cards_later: bool) -> Number:
    if not isinstance(size, int):
        return size
    if shows_cards_later:
        return max(size, 1)
    return 0 if size <= _SMALL_HAND else size


def _draws(events: Sequence[Event]) -> int:
    """The cards that these events take from the stock. A miss takes one, whether or not the next line says so."""
    draws, is_due = 0, False
    for event in events:
        draws += isinstance(event, Draw) and not is_due
        is_due = isinstance(event, Ask) and not event.got
        draws += is_due
    return draws


def _misses(events: Sequence[Event]) -> list[str]:
    """Who misses among these events."""
    return sorted(event.player for event in events if isinstance(event, Ask) and not event.got)
