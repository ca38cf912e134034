"""The misses that must be missing for each ask to come in turn. Turns do not depend on hidden cards."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from referee.asking.turns import Turns
from referee.events import Ask, Book, Claim, Counts, Draw, Event, Hand, Reveal
from referee.family.slips import OFFENCE, Slip, SlipKind, cost_of, may_ask
from referee.model.game import Game

Miss = tuple[int, list[int]]
"""Who asked, and each player whom that ask may have been put to."""
_MISSING_MISS = cost_of(SlipKind.MISSING)


class TurnOrder:
    """`positions` has the turns as they stood before each event. Play had ended after the event `last`.

    With `any_start`, the header names no dealer, so whoever asks first is in turn.
    """

    def __init__(
        self, game: Game, events: Sequence[Event], positions: Sequence[Turns], last: int, *, any_start: bool
    ) -> None:
        self._game, self._events, self._positions, self._last = game, events, positions, last
        self._movers = [game.rules.takes_turn(event) for event in events]
        self._first = next((at for at, mover in enumerate(self._movers) if mover), 0) if any_start else -1
        self._due: dict[int, frozenset[int]] = {}
        self._going_on: dict[tuple[int, frozenset[int]], frozenset[int]] = {}
        self._costs: dict[tuple[int, frozenset[int], int], float] = {}

    def due(self, at: int) -> frozenset[int]:
        """The seats whose turn it may be before this event."""
        if isinstance(self._events[at], Claim) and self._first < at <= self._last:
            return frozenset(self._positions[at].to_claim())
        return self._due_to_ask(at)

    def _due_to_ask(self, at: int) -> frozenset[int]:
        if at not in self._due:
            turns = self._positions[at]
            if at <= self._first or at > self._last:
                self._due[at] = frozenset(range(len(turns.sizes)))
            else:
                self._due[at] = frozenset(turns.to_act()) if turns.debts else self._going_on_from(turns.open_to, at)
        return self._due[at]

    def holders(self, at: int) -> list[int]:
        """Who could have made a hit just before this event, at no cost to the turns.

        That is whoever is due, and anyone whom the turn must pass on its way to the next player who moves.
        """
        if at > self._last:
            return []
        holders, following = set(self._due_to_ask(at)), self._next_turn(at)
        if following is not None:
            mover = self._game.seats[self._movers[following] or ""]
            if mover not in self.due(at) and (misses := self._misses(at, self.due(at), mover)):
                holders.update([mover, *(seat for seat, _ in misses)])
            elif following == at and isinstance(self._events[at], Ask):
                holders.add(mover)
        return sorted(holders)

    def empty_hands(self, at: int) -> int:
        return sum((size <= 0) is True for size in self._positions[at].sizes)

    def misses_before(self, at: int) -> list[Miss] | None:
        """The fewest misses that bring the turn to the player who moves at this event. None if no misses would."""
        mover = self._movers[at]
        return self._misses(at, self.due(at), self._game.seats[mover]) if mover else None

    def cost_before(self, at: int) -> float:
        """What it costs that this event is out of turn."""
        return _cost_of(self.misses_before(at))

    @cached_property
    def cost(self) -> float:
        """What all the turns cost, as they are written."""
        turns = ((at, self._game.seats[mover]) for at, mover in enumerate(self._movers) if mover)
        return sum(self._cost(at, self.due(at), seat) for at, seat in turns)

    def change(self, slip: Slip) -> float:
        """How much more the turns would cost with this slip, if it left every hand as empty or not as it was."""
        if slip.at > self._last:
            return 0
        return self._cost_of_playing(slip.events, slip) - self._cost_of_playing(self._events[slip.at : slip.end], slip)

    def without_double_savings(self, slips: Iterable[Slip]) -> Iterator[Slip]:
        """Two slips can each put the same move back in turn, and then only the first is needed for that."""
        put_right: set[int] = set()
        for slip in sorted(slips, key=lambda slip: slip.at):
            if self.change(slip) < 0:
                places = {slip.at, self._next_turn(slip.end) or slip.at}
                out_of_turn = {at for at in places if self._movers[at] and self.cost_before(at)}
                if out_of_turn and out_of_turn <= put_right:
                    continue
                put_right |= out_of_turn
            yield slip

    def _cost_of_playing(self, events: Iterable[Event], place: Slip) -> float:
        """The cost of the turns from the place of a slip up to the next ask, if these events stand there."""
        seats, due, cost = self._game.seats, self.due(place.at), 0.0
        following = self._next_turn(place.end)
        then = place.at if following is None else following
        for event in events:
            if mover := self._game.rules.takes_turn(event):
                cost += self._cost(place.at, due, seats[mover])
                due = self._going_on_from(self._after(event, seats[mover], place.at), then)
        if following is not None:
            cost += self._cost(following, self._going_on_from(due, following), seats[self._movers[following] or ""])
        return cost

    def _next_turn(self, start: int) -> int | None:
        """The next event that takes a turn, unless something comes first that can pass the turn in another way."""
        for at in range(start, min(self._last + 1, len(self._events))):
            event = self._events[at]
            if isinstance(event, Ask | Claim):
                return at if self._movers[at] else None
            is_plain_draw = isinstance(event, Draw) and not event.shown
            if not (is_plain_draw or isinstance(event, Book | Counts | Hand | Reveal)):
                break
        return None

    def _after(self, event: Event, seat: int, at: int) -> list[int]:
        turns = self._positions[at]
        if not isinstance(event, Ask):
            return [seat]
        if event.got:
            return [self._after_hit(event, seat, at)]
        seats = turns.after_miss(seat, self._game.seats[event.target])
        may_be_lucky = turns.rules.has_luck and (turns.stock > 0) is not False
        return [*seats, seat] if may_be_lucky else seats

    def _after_hit(self, hit: Ask, seat: int, at: int) -> int:
        """A hit that stands at this event, or just before it, may be followed by the asker's book."""
        turns, rule = self._positions[at], self._positions[at].rules.after_book
        nearby = self._events[at : at + 2] if rule != "unchanged" else ()
        if any(isinstance(event, Book) and event.player == hit.player for event in nearby):
            return seat if rule == "asker" else turns.left_of(seat)
        return turns.after_hit(seat)

    def _going_on_from(self, seats: Iterable[int], at: int) -> frozenset[int]:
        """Who asks next if the turn lies with one of these seats, whose hands may be empty."""
        turns, seats = self._positions[at], frozenset(seats)
        if all((turns.sizes[seat] > 0) is True for seat in seats):
            return seats
        if (at, seats) not in self._going_on:
            self._going_on[at, seats] = frozenset(turns.lying_with(seats).to_act())
        return self._going_on[at, seats]

    def _cost(self, at: int, due: frozenset[int], seat: int) -> float:
        if seat in due or not due:
            return 0
        if (at, due, seat) not in self._costs:
            self._costs[at, due, seat] = _cost_of(self._misses(at, due, seat))
        return self._costs[at, due, seat]

    def _misses(self, at: int, due: frozenset[int], seat: int) -> list[Miss] | None:
        """A breadth-first search over who holds the turn."""
        reached: dict[int, list[Miss]] = {asker: [] for asker in sorted(due)}
        waiting = list(reached)
        for asker in waiting:
            if asker == seat:
                return reached[asker]
            for following, targets in self._after_a_miss_by(asker, at).items():
                if following not in reached:
                    reached[following] = [*reached[asker], (asker, targets)]
                    waiting.append(following)
        return None

    def _after_a_miss_by(self, asker: int, at: int) -> dict[int, list[int]]:
        """Each seat that could ask next, with whom the asker must have asked for that."""
        turns, players, following = self._positions[at], self._game.players, dict[int, list[int]]()
        for target, name in enumerate(players):
            is_out = turns.rules.teams and (turns.sizes[target] <= 0) is True
            if may_ask(players[asker], name, self._game) and not is_out:
                for seat in sorted(self._going_on_from(turns.after_miss(asker, target), at)):
                    following.setdefault(seat, []).append(target)
        return following


def _cost_of(misses: Sequence[Miss] | None) -> float:
    """A move out of turn that no misses would explain is an offence like any other."""
    return OFFENCE if misses is None else len(misses) * _MISSING_MISS
