"""The coach of one game: it listens to the table, and weighs the moves of a seat by what that seat knows.

listener    weighs each lot that each hand could hold, from the public moves
outlook     adds what the seat knows, and turns the table so that it is seat 0
beliefs     makes chances of those weights
prospects   describes each rank from the chances
values      has the fitted network value each ask; or `simple` does, where nothing was fitted
appraisal   sets the asks beside the claims
luck        says afterwards how much better or worse than expected an ask came out
"""

import copy
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from referee.asking.coach import simple
from referee.asking.coach.appraisal import SURE, Appraisal, Asks
from referee.asking.coach.listener import Listener
from referee.asking.coach.lots import LARGEST_SET
from referee.asking.coach.luck import AskLuck
from referee.asking.coach.models import SETS, model_for
from referee.asking.coach.outlook import Outlook, outlook, stacked
from referee.asking.coach.prospects import Prospects
from referee.asking.coach.signs import Signs
from referee.asking.coach.values import Values
from referee.asking.position import Position
from referee.engine.amounts import highest
from referee.engine.arrays import Floats, Ints
from referee.family.offers import OpenMove

_DOUBT = 0.2
"""The share of the rules' own chance in one that is shown. It allows for a player who is like no bot."""


class Known(NamedTuple):
    """What a viewer knows by the rules alone. Only 0 and 1 are heeded, unless the coach does not read asks."""

    odds: Floats
    """By seat, rank and name."""
    seat: int | None = None
    held: Ints | None = None
    """How many cards of each rank the viewer holds."""


def odds_array(position: Position, chance_at: Callable[[int, str], float]) -> Floats:
    """[seat, rank, name], from a function of a seat and of a card or a rank."""
    deck = position.deck
    names = [(rank,) if position.rules.bare_ranks else cards for rank, cards in deck.sets.items()]
    odds = np.zeros((len(position.players), len(names), max(map(len, names))))
    for rank, some in enumerate(names):
        odds[:, rank, : len(some)] = [[chance_at(seat, name) for name in some] for seat in position.story.seats]
    return odds


class Weighing(NamedTuple):
    """One seat's moves. In the appraisal, seats are counted from that one."""

    appraisal: Appraisal
    of_asks: Floats
    of_claims: Floats
    """By set. It is minus infinity for a claim that is not open."""
    values: Values | None = None
    """What the network made of the asks, if the coach was fitted for the game."""


class Coach:
    """Its methods take the position as the *public* sees it, at any moment of the game."""

    def __init__(self, position: Position) -> None:
        self._model, self.fitted = model_for(position.game)
        can_follow = max(position.deck.set_sizes) <= LARGEST_SET
        self._listener = Listener(position, self._model.habits) if can_follow else None
        # With few ranks a player has little choice, so the habits of a full deck would mislead.
        self.reads = can_follow and len(position.deck.ranks) >= SETS.start

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._listener = self._listener and self._listener.copy()
        return twin

    def signs(self, public: Position) -> Signs | None:
        if not self._listener:
            return None
        self._listener.catch_up(public.story)
        return self._listener.signs

    def likely(self, public: Position, known: Known) -> Floats:
        """The odds, allowing for why people ask."""
        return self.likely_to_each(public, [known])[0]

    def likely_to_each(self, public: Position, viewers: Sequence[Known]) -> Floats:
        """The same for several viewers, at little more than the cost of one."""
        odds = np.array([known.odds for known in viewers])
        if not (self.reads and (listener := self._listener)):
            return odds
        seen = stacked([self._outlook(listener, public, 0, known) for known in viewers])
        return np.where((odds == 0) | (odds == 1), odds, seen.beliefs(listener.lots).lots @ listener.lots.answers)

    def chances_of_several(self, public: Position, seat: int, rank: int) -> tuple[float, float] | None:
        """The public's chance that the seat holds two or more of a rank: by the rules alone, and as read."""
        if not (self.fitted and self._listener):
            return None
        lots, unknown = self._listener.lots, np.full((len(public.players), len(public.deck.ranks), 1), 0.5)
        seen = self._outlook(self._listener, public, 0, Known(unknown.repeat(lots.answers.shape[1], -1)))
        several = lots.counts >= 2
        plain, read = (seen.beliefs(lots, read=read).lots[0, seat, rank] @ several for read in (False, True))
        return float(plain), float(self.as_shown(np.array(read), np.array(plain)))

    def weigh(self, public: Position, known: Known, open_asks: Sequence[OpenMove]) -> Weighing:
        seat, deck, seats = known.seat or 0, public.deck, len(public.players)
        indices = []
        for ask in open_asks:
            rank, card = deck.places[ask.wanted or ""]
            indices.append((0, (public.seats[ask.target or ""] - seat) % seats, rank, card or 0))
        asks, signs = Asks(*np.array(indices, np.int64).reshape(-1, 4).T), self.signs(public)
        # While there is a stock, misses draw it down, so the game cannot stall.
        misses = np.array([signs.misses if signs and not highest(public.turns.stock) else 0])
        if not (self.fitted and self._listener):
            appraisal = self._by_simple_rule(public, known, asks)
            of_asks, of_claims = appraisal.worths(misses)
            return Weighing(appraisal, of_asks, of_claims[0])
        prospects = Prospects(self._listener.lots, public.rules, self._outlook(self._listener, public, seat, known))
        values = Values(self._model.network, prospects, asks)
        appraisal = values.appraisal(self._model.book_rule)
        of_asks, of_claims = appraisal.worths(misses)
        # A sure book keeps the turn, and every other ask is still open after it.
        sure = prospects.runs[asks] > SURE
        return Weighing(appraisal, np.where(sure, of_asks.max(initial=0) + 1e-7, of_asks), of_claims[0], values)

    def as_shown(self, beliefs: Floats, odds: Floats) -> Floats:
        """The chances that people are given. Only a proof is 0 or 1. Where nothing was fitted, just the odds."""
        if not self.fitted:
            return odds
        calibration = self._model.calibration
        read = np.minimum((1 - _DOUBT) * calibration(beliefs) + _DOUBT * odds, calibration.ceiling)
        return np.where((odds == 0) | (odds == 1), odds, read)

    def luck(self, values: Values, ask: int) -> AskLuck:
        return AskLuck(self._model, values, ask)

    def _by_simple_rule(self, public: Position, known: Known, asks: Asks) -> Appraisal:
        assert known.seat is not None and known.held is not None
        deck, has = public.deck, np.roll(self.likely(public, known), -known.seat, 0)
        live = np.array([cards[0] not in public.out_of_play or not public.rules.teams for cards in deck.sets.values()])
        if not public.rules.bare_ranks:
            has[0] += np.arange(has.shape[-1]) >= np.array(deck.set_sizes)[:, None]  # A short set lacks nothing.
        needed = np.maximum(np.array([public.book_size(rank) for rank in deck.ranks]) - known.held, 1)
        points = np.array([public.rules.points_for(rank) for rank in deck.ranks])
        return simple.appraise(public.rules, asks, has[None], needed[None], live[None], points)

    def _outlook(self, listener: Listener, public: Position, seat: int, known: Known) -> Outlook:
        listener.catch_up(public.story)
        answers = listener.lots.answers.T
        # A lot is out if it has a card that is proven not to be there, or lacks one that is proven to be.
        possible = ~((known.odds == 0) @ answers | (known.odds == 1) @ ~answers)
        if known.held is not None and listener.lots.by_count:
            possible[known.seat] = listener.lots.counts == known.held[:, None]
        seen = outlook(listener, public, seat, possible)
        seen.weights[:, :, 0, 1] *= self._model.trust  # A style's weight is a product over ranks, so one will do.
        return seen
