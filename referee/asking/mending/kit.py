"""What all the versions of one log share: each rank's states, and the edges of every move worked out so far."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from referee.asking.mending.script import Steps, Translator
from referee.asking.mending.states import MOST_STATES, RankStates, states_of
from referee.asking.replay import AskingReplay
from referee.engine.trellis import Branch, Costs, Edges, Section, joined
from referee.events import Ask
from referee.family.slips import SlipKind, answered, cost_of, may_ask
from referee.model.log import Log


class PossibleHit(NamedTuple):
    """An ask that gets so many `cards`. It names a `card` by its number in the rank, or with None the rank."""

    seat: int
    target: int
    card: int | None
    cards: int


class Hits(NamedTuple):
    """Every hit that one seat could make in a rank. The edges of each begin at one of the `starts`."""

    hits: Sequence[PossibleHit]
    edges: Edges
    starts: Sequence[int]

    def hit_of(self, edge: int) -> PossibleHit:
        return self.hits[bisect_right(self.starts, edge) - 1]

    def costs(self, before: Costs, after: Costs) -> Costs:
        """For each hit, the cheapest path that has it."""
        return np.minimum.reduceat(self.edges.through(before, after), self.starts)


class Shape(NamedTuple):
    """Ranks of one shape have the same states. Unless a rank `has_suits`, its cards are only counted."""

    size: int
    has_suits: bool


class Kit:
    """Suits are followed only in the `suited` ranks. To count the others takes far fewer states, and adds worlds."""

    def __init__(self, log: Log, replay: AskingReplay, suited: Container[int]) -> None:
        self.game, self.sight = log.game, replay.sight
        self.has_stock = not replay.story.all_dealt
        self.shapes = [Shape(size, rank in suited) for rank, size in enumerate(log.game.deck.set_sizes)]
        self.translator = Translator(log)
        self._states_of_shape = cache(self._make_states)
        self._hits = cache(self._make_hits)
        self._section = cache(self._make_section)
        self._missing_hits = cache(self._make_missing_hits)

    @property
    def is_too_large(self) -> bool:
        seats = len(self.game.players)
        counts = (states_of(size, seats, has_stock=self.has_stock, has_suits=suits) for size, suits in self.shapes)
        return max(counts) > MOST_STATES

    def states(self, rank: int) -> RankStates:
        return self._states_of_shape(self.shapes[rank])

    def edges(self, rank: int, series: Sequence[Steps]) -> Edges:
        """Those of any one of these series of steps."""
        return joined([self.states(rank).edges(steps) for steps in series])

    def section(self, shape: Shape, steps: Steps, *, idempotent: bool = False) -> Section:
        """A section with just one branch. The same steps give the very same section."""
        return self._section(shape, steps, idempotent)

    def hits(self, rank: int, seat: int) -> Hits | None:
        return self._hits(self.shapes[rank], seat)

    def missing_hits(self, rank: int, seats: Sequence[int], unlikeliness: int) -> Section:
        """A section at which one of these seats may have made a hit that the log lacks."""
        return self._missing_hits(self.shapes[rank], tuple(seats), cost_of(SlipKind.MISSING) + unlikeliness)

    def ask_for(self, rank: int, hit: PossibleHit) -> Ask:
        deck, players = self.game.deck, self.game.players
        wanted = deck.ranks[rank] if hit.card is None else deck.card_at(rank, hit.card)
        return answered(Ask(players[hit.seat], players[hit.target], wanted, 0), hit.cards, self.game)

    def _make_states(self, shape: Shape) -> RankStates:
        seats, rules = len(self.game.players), self.game.asking_rules
        return RankStates(shape.size, seats, rules, has_stock=self.has_stock, has_suits=shape.has_suits)

    def _make_section(self, shape: Shape, steps: Steps, idempotent: bool) -> Section:
        return Section([Branch(self._states_of_shape(shape).edges(steps))], idempotent=idempotent)

    def _make_hits(self, shape: Shape, seat: int) -> Hits | None:
        rules, players, rank = self.game.asking_rules, self.game.players, self.shapes.index(shape)
        size = shape.size
        cards: Sequence[int | None] = [None] if rules.bare_ranks else range(size)
        found = {}
        for target in (other for other, name in enumerate(players) if may_ask(players[seat], name, self.game)):
            for hit in (
                PossibleHit(seat, target, card, n + 1) for card in cards for n in range(rules.most_handed(size))
            ):
                ask = self.ask_for(rank, hit)
                (steps,) = self.translator.effects(ask)[rank]
                edges = self.states(rank).edges(self.translator.pause(ask) + steps)
                if len(edges.cost):
                    found[hit] = edges
        if not found:
            return None
        ends = list(accumulate(len(edges.cost) for edges in found.values()))
        return Hits(list(found), joined(list(found.values())), [0, *ends[:-1]])

    def _make_missing_hits(self, shape: Shape, seats: tuple[int, ...], cost: int) -> Section:
        every = filter(None, (self._hits(shape, seat) for seat in seats))
        return Section([Branch(hits.edges, cost, hits) for hits in every], optional=True)
