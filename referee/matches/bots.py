"""The one kind of bot for the exchange and passing games. It is greedy, and looks only at its hand and the spare."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from referee.events import Barter, Buy, Cards, Draw, Event, Knock, Pass, Swap, Take
from referee.matches.exchange import ExchangeMove
from referee.matches.rankings import RANKINGS
from referee.model.match_rules import ExchangeRules, MatchRules

T = TypeVar("T")
_LIKING = {Swap: 2, Pass: 7, Knock: 3, Buy: 12, Barter: 10, Draw: 15}
"""How a bot chooses among moves that do not plainly improve its hand."""


class MatchBot:
    def __init__(self, rules: MatchRules, random: Random) -> None:
        self._random = random
        self._scale = RANKINGS.get(rules.ranking) if isinstance(rules, ExchangeRules) else None
        self._form_of = {
            card: number for number, form in enumerate(rules.goal.forms) for cards, _ in form for card in cards
        }

    def better_swap(self, hand: Cards, moves: Iterable[Event]) -> Swap | None:
        """The swap that improves the hand most, if any does. Taking an unseen spare is not among them."""
        swaps = shuffled([move for move in moves if isinstance(move, Swap) and move.take], self._random)
        worths = [self._worth(hand_after(swap, hand)) for swap in swaps]
        return swaps[worths.index(max(worths))] if worths and max(worths) > self._worth(hand) else None

    def better_take(self, hand: Cards, moves: Iterable[Event]) -> Take | None:
        """Taking the top of the pile, if that improves the hand."""
        takes = (move for move in moves if isinstance(move, Take))
        return next((take for take in takes if self._worth([*hand, take.card]) > self._worth(hand)), None)

    def least_missed(self, hand: Cards, among: Cards = ()) -> str:
        return max(shuffled(among or hand, self._random), key=lambda card: self._worth([c for c in hand if c != card]))

    def best_to_barter(self, hand: Cards, deck: Iterable[str]) -> str:
        """The card that most others would improve on."""
        now, others = self._worth(hand), [card for card in deck if card not in hand]
        return max(hand, key=lambda card: sum(self._worth([*set(hand) - {card}, new]) > now for new in others))

    def spared(self, hand: Cards) -> str:
        """The card least missed; but not always, as two who chase the same cards would never finish."""
        return self._random.choice(hand) if self._random.random() < 0.07 else self.least_missed(hand)

    def any_of(self, moves: Sequence[ExchangeMove]) -> ExchangeMove:
        return self._random.choices(moves, [_LIKING[type(move)] for move in moves])[0]

    def _worth(self, hand: Sequence[str]) -> tuple[float, ...]:
        """What the hand would show down as, or else how near it is to the goal."""
        if self._scale:
            return self._scale.worth(hand).key
        forms = [self._form_of[card] for card in hand]
        return tuple(sorted(map(forms.count, set(forms)), reverse=True))


def hand_after(swap: Swap, hand: Cards) -> Cards:
    return *(card for card in hand if card not in (swap.give or hand)), *(swap.take or ())


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    return random.sample(items, len(items))
