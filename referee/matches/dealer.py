"""Plays matches of the exchange and passing games, with greedy bots, and writes down every card."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, TypeVar

from referee.events import Barter, Buy, Cards, Deal, Event, Hand, Knock, Pass, PassCards, Reveal, Round, Spare, Swap
from referee.matches.exchange import ExchangeMove, ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.rankings import RANKINGS
from referee.matches.replay import MatchReplay
from referee.matches.scene import SPARE
from referee.matches.scoring import called_on

T = TypeVar("T")
Appraisal = Callable[[Sequence[str]], tuple[Any, ...]]
_DEALS_FOR_CHIPS = 3
_LONGEST_DEAL = 300
_LIKING = {Swap: 2, Pass: 7, Knock: 3, Buy: 12, Barter: 10}
"""How a bot chooses among moves that do not plainly improve its hand."""


class MatchDealer:
    """The replay holds the hands and says what is lawful. A card is chosen only when it leaves the stock."""

    def __init__(self, replay: MatchReplay, random: Random, cheating: float) -> None:
        self._replay, self._random, self._cheating = replay, random, cheating

    def play(self, moves: int) -> list[Event]:
        """A whole match, or three deals of a game that has no end of its own."""
        self._replay.apply_all(map(self._replay.next_entry, islice(self._match(), max(moves, 0))))
        return [entry.event for entry in self._replay.entries]

    def _match(self) -> Iterator[Event]:
        replay = self._replay
        while True:
            yield from (Deal(replay.players[seat], self._draw()) for seat in replay.in_play)
            if isinstance(replay, PassingReplay):
                yield from self._passing(replay)
            elif isinstance(replay, ExchangeReplay):
                yield from self._taking_turns(replay) if replay.rules.turns else self._racing(replay)
            outcome = replay.standing()
            if outcome.finished and (outcome.lost or len(outcome.deals) >= _DEALS_FOR_CHIPS):
                return
            yield Round()

    def _taking_turns(self, replay: ExchangeReplay) -> Iterator[Event]:
        sits_on_it = self._cheating and self._random.random() < max(self._cheating, 0.5)
        while replay.ended_at is None:
            holders = [seat for seat in replay.in_play if replay.holds(seat, replay.rules.top_hand)]
            if holders and not sits_on_it:
                yield from self._reveal([holders[0], *replay.opponents_of(holders[0])])
                return
            if (offered := replay.offered_to()) is not None:
                yield (move := self._any_of(replay.moves_of(offered)))
                if isinstance(move, Swap):
                    yield Hand(move.player, self._draw())
            elif replay.sweep_due or replay.scene.unknown(SPARE):
                yield Spare(self._draw())
            else:
                yield self._turn(replay, replay.turn)
        yield from self._reveal(replay.in_play)

    def _turn(self, replay: ExchangeReplay, seat: int) -> Event:
        hand, worth = replay.scene.known(seat), RANKINGS[replay.rules.ranking].worth
        forbidden = [size for size in range(1, len(hand) + 1) if size not in replay.rules.exchange]
        if self._random.random() < self._cheating and forbidden and (swaps := replay.swaps(seat, forbidden[0])):
            return self._random.choice(swaps)
        moves = replay.moves_of(seat)
        if swap := self._better_swap(hand, moves, worth):
            return swap
        needless = (Swap, Knock) if replay.last_turns else Swap
        move = self._any_of([move for move in moves if not isinstance(move, needless)])
        if isinstance(move, Buy):
            take = replay.scene.known(replay.top_of_stock()) or self._draw(1)
            return Buy(move.player, (self._spared(hand + take, worth),), take)
        if isinstance(move, Barter):
            give, back = (self._random.choice(replay.scene.known(side)) for side in (seat, replay.left_of(seat)))
            return Barter(move.player, (give,), (back,))
        return move

    def _racing(self, replay: ExchangeReplay) -> Iterator[Event]:
        while not replay.scene.known(SPARE) or replay.scene.stock >= replay.rules.hand_size:
            yield Spare(self._draw())
            for seat in self._shuffled(replay.in_play) * 2:
                if swap := self._better_swap(replay.scene.known(seat), replay.moves_of(seat), self._nearness):
                    yield swap
                if replay.holds(seat, replay.rules.goal) or self._random.random() < 0.005:
                    calls = [call for caller in replay.in_play for call in replay.calls_of(caller)]
                    yield self._random.choice([call for call in calls if seat in called_on(replay, call)])
                    yield from self._reveal(replay.side_of(seat))
                    return

    def _passing(self, replay: PassingReplay) -> Iterator[Event]:
        for _ in range(_LONGEST_DEAL):
            for seat in self._shuffled(replay.in_play):
                if replay.holds(seat, replay.rules.goal) or self._random.random() < self._cheating / 5:
                    followers = () if replay.rules.calls else self._shuffled(replay.opponents_of(seat))
                    yield from (replay.claims_of(caller)[0] for caller in (seat, *followers))
                    yield from self._reveal([seat])
                    if not replay.may_pass():
                        return
            hands = {replay.players[seat]: replay.scene.known(seat) for seat in replay.in_play}
            yield PassCards({player: self._spared(hand, self._nearness) for player, hand in hands.items()})

    def _better_swap(self, hand: Cards, moves: Iterable[Event], worth: Appraisal) -> Swap | None:
        swaps = self._shuffled([move for move in moves if isinstance(move, Swap)])
        worths = [
            worth([*(card for card in hand if card not in (swap.give or hand)), *(swap.take or ())]) for swap in swaps
        ]
        return swaps[worths.index(max(worths))] if worths and max(worths) > worth(hand) else None

    def _spared(self, hand: Cards, worth: Appraisal) -> str:
        """The card least missed; but not always, as two who chase the same cards would never finish."""
        if self._random.random() < 0.07:
            return self._random.choice(hand)
        return max(self._shuffled(hand), key=lambda card: worth([other for other in hand if other != card]))

    def _nearness(self, hand: Sequence[str]) -> tuple[int, ...]:
        forms = [self._form_of[card] for card in hand]
        return tuple(sorted(map(forms.count, set(forms)), reverse=True))

    @cached_property
    def _form_of(self) -> dict[str, int]:
        """For each card, which form of the goal it counts towards."""
        forms = enumerate(self._replay.rules.goal.forms)
        return {card: number for number, form in forms for cards, _ in form for card in cards}

    def _any_of(self, moves: Sequence[ExchangeMove]) -> ExchangeMove:
        return self._random.choices(moves, [_LIKING[type(move)] for move in moves])[0]

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return self._random.sample(items, len(items))

    def _draw(self, number: int | None = None) -> Cards:
        cards = self._random.sample(self._replay.scene.unseen(), number or self._replay.rules.hand_size)
        return tuple(self._replay.deck.in_order(cards))

    def _reveal(self, seats: Iterable[int]) -> list[Reveal]:
        replay = self._replay
        return [Reveal(replay.players[seat], tuple(replay.deck.in_order(replay.scene.known(seat)))) for seat in seats]
