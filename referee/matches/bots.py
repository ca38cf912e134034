"""Bots for the exchange and passing games. They look only at their hands and the spare."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from itertools import combinations
from random import Random
from typing import TypeVar

from referee.events import Cards, Event
from referee.family.dealer import Turn
from referee.family.offers import OpenMove
from referee.matches.rankings import RANKINGS
from referee.model.game import Game
from referee.model.match_rules import ExchangeRules, MatchRules

T = TypeVar("T")
_LIKING = {"swap": 2, "pass": 7, "knock": 3, "buy": 12, "barter": 10, "draw": 15}
"""How a bot chooses among moves that do not plainly improve its hand."""


class Matter(StrEnum):
    """What a player has to decide."""

    TURN = auto()
    LAST_TURN = auto()
    GAMBLE = auto()
    """Whether to take the spare unseen, or to knock after an exchange."""
    DISCARD = auto()
    PARTING = auto()
    """Which card to pass, or to put under the stock."""
    BARTER = auto()
    """What to give a neighbour who offers to barter."""
    RACE = auto()
    """What to do with a chance at the spare, in a game without turns."""


class MatchBot:
    """It is greedy: it takes whatever improves its hand at once."""

    def __init__(self, game: Game, random: Random) -> None:
        rules = game.rules
        assert isinstance(rules, MatchRules)
        self.random = random
        self._scale = RANKINGS.get(rules.ranking) if isinstance(rules, ExchangeRules) else None
        self._form_of = {
            card: number for number, form in enumerate(rules.goal.forms) for cards, _ in form for card in cards
        }
        self._takes: set[tuple[frozenset[str], Cards]] = set()
        """Each hand and the card that it took, for as long as the bot has done nothing but take from the pile."""

    def observe(self, event: Event) -> None:
        """It takes no notice of what the others do."""

    def choose(self, turn: Turn) -> OpenMove:
        hand, moves, by_card = turn.hand, turn.moves, partings(turn)
        match turn.matter:
            case Matter.GAMBLE:
                return self._any_of(moves)
            case Matter.DISCARD:
                return by_card[self.least_missed(hand, tuple(by_card))]
            case Matter.PARTING:
                return by_card[self._spared(hand)]
            case Matter.BARTER:
                return by_card[self.random.choice(hand)]
            case Matter.RACE:
                idle = next((move for move in moves if move.event == "pass"), moves[0])
                return turn.invited or self.better_swap(hand, moves) or idle
        if better := self.better_swap(hand, moves) or self._tempting_take(hand, moves):
            return better
        self._takes.clear()
        needless = ("swap", "take", "knock") if turn.matter == Matter.LAST_TURN else ("swap", "take")
        one_of_each_kind = {move.event: move for move in moves if move.event not in needless}
        if not one_of_each_kind:  # A user's own rules have left nothing else.
            return self.random.choice(moves)
        move = self._any_of(list(one_of_each_kind.values()))
        return by_card[self.random.choice(hand)] if move.event == "barter" else move

    def better_swap(self, hand: Cards, moves: Iterable[OpenMove]) -> OpenMove | None:
        """The swap that improves the hand most, if any does. Taking an unseen spare is not among them."""
        swaps = shuffled([move for move in moves if move.event == "swap" and move.take], self.random)
        worths = [self._worth(hand_after(swap, hand)) for swap in swaps]
        return swaps[worths.index(max(worths))] if worths and max(worths) > self._worth(hand) else None

    def better_take(self, hand: Cards, moves: Iterable[OpenMove]) -> OpenMove | None:
        """Taking the top of the pile, if the hand is better for it once another card has been discarded."""
        for move in moves:
            if move.event == "take":
                best = max(self._worth(kept + move.take) for kept in combinations(hand, len(hand) - 1))
                return move if best > self._worth(hand) else None
        return None

    def _tempting_take(self, hand: Cards, moves: Iterable[OpenMove]) -> OpenMove | None:
        """Taking a card that adds to the hand, with no thought for the discard. Seeded games depend on that.

        Two bots with one suit would hand its low cards round for ever, so the same take is not made twice in a run.
        """
        for move in moves:
            if move.event == "take" and self._worth(hand + move.take) > self._worth(hand):
                position = frozenset(hand), move.take
                if position not in self._takes:
                    self._takes.add(position)
                    return move
        return None

    def least_missed(self, hand: Cards, among: Cards = ()) -> str:
        return max(shuffled(among or hand, self.random), key=lambda card: self._worth([c for c in hand if c != card]))

    def best_to_barter(self, hand: Cards, deck: Iterable[str]) -> str:
        """The card that most others would improve on."""
        now, others = self._worth(hand), [card for card in deck if card not in hand]
        return max(hand, key=lambda card: sum(self._worth([*set(hand) - {card}, new]) > now for new in others))

    def _spared(self, hand: Cards) -> str:
        """The card least missed; but not always, as two who chase the same cards would never finish."""
        return self.random.choice(hand) if self.random.random() < 0.07 else self.least_missed(hand)

    def _any_of(self, moves: Sequence[OpenMove]) -> OpenMove:
        return self.random.choices(moves, [_LIKING[move.event] for move in moves])[0]

    def _worth(self, hand: Sequence[str]) -> tuple[float, ...]:
        """What the hand would show down as, or else how near it is to the goal."""
        if self._scale:
            return self._scale.worth(hand).key
        forms = [self._form_of[card] for card in hand]
        return tuple(sorted(map(forms.count, set(forms)), reverse=True))


class RandomBot(MatchBot):
    def choose(self, turn: Turn) -> OpenMove:
        return self.random.choice(turn.moves)


def partings(turn: Turn) -> dict[str, OpenMove]:
    """By card, the moves that do nothing but part with one."""
    return {move.give[0]: move for move in turn.moves if move.give and move.event != "swap"}


def hand_after(swap: OpenMove, hand: Cards) -> Cards:
    return *(card for card in hand if card not in swap.give), *swap.take


def shuffled(items: Sequence[T], random: Random) -> list[T]:
    return random.sample(items, len(items))
