"""The coach at a seat of its own."""

from collections.abc import Callable, Collection

import numpy as np

from referee.asking.coach.coach import Coach, Known, Weighing, odds_array
from referee.asking.replay import AskingReplay
from referee.events import Claim, Event
from referee.family.offers import OpenMove, move_for
from referee.family.sight import PUBLIC
from referee.model.log import Log


class Seat:
    def __init__(self, log: Log, seat: int) -> None:
        self._seat, self.public = seat, AskingReplay(log, PUBLIC)
        self.coach = Coach(self.public)

    def observe(self, event: Event) -> None:
        self.public.apply(self.public.next_entry(event))

    def weigh(self, hand: Collection[str], exact_odds: Callable[[int, str], float]) -> tuple[list[OpenMove], Weighing]:
        """The exact odds are used only where the coach does not read asks."""
        public, seat, deck = self.public, self._seat, self.public.deck
        own = {*hand, *map(deck.rank_of, hand)}

        def own_cards_only(other: int, name: str) -> float:
            return name in own if other == seat else 0.5

        odds = odds_array(public, own_cards_only if self.coach.reads else exact_odds)
        held = np.bincount([deck.places[card][0] for card in hand], minlength=len(deck.ranks))
        asks = public.asks_open(seat, hand)
        return asks, self.coach.weigh(public, Known(odds, seat, held), asks)

    def best_move(self, asks: list[OpenMove], weighing: Weighing) -> OpenMove:
        public, seat, deck = self.public, self._seat, self.public.deck
        appraisal, of_asks, of_claims, _ = weighing
        if appraisal.claims is None or of_asks.max(initial=-np.inf) >= of_claims.max():
            return asks[of_asks.argmax()]
        best = of_claims.argmax()
        rank = deck.ranks[best]
        holders = public.names(((appraisal.claims.holders[0, best] + seat) % len(public.players)).tolist())
        claim = Claim(public.players[seat], rank, dict(zip(deck.sets[rank], holders, strict=False)))
        return move_for(claim, public.game)
