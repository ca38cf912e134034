"""What the network is told about one rank, in order to say who will get its book.

Seat 0 is the player who is to move. A *row* describes a rank, who moves next, and any ask just made in that rank.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import accumulate, zip_longest

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.asking.coach.appraisal import Asks
from referee.asking.coach.lots import Lots
from referee.asking.coach.outlook import Outlook
from referee.engine.arrays import Floats, Ints
from referee.model.asking_rules import AskingRules

Rows = NDArray[np.float32]


class Prospects:
    """Arrays are by position, then as far as they have them by seat, rank, and name or count."""

    def __init__(self, lots: Lots, rules: AskingRules, outlook: Outlook) -> None:
        self.lots, self.rules, self.outlook = lots, rules, outlook
        self.beliefs = beliefs = outlook.beliefs(lots)
        self.seats = seats = outlook.sizes.shape[1]
        self.side = rules.side_of(0, seats)
        self.rivals = [seat for seat in range(seats) if seat not in self.side]
        self.has: Floats = beliefs.lots @ lots.answers.astype(float)
        self.counts: Floats = beliefs.lots @ lots.with_count
        self.held: Ints = self.counts[:, 0].argmax(-1)
        self.all_missing = np.take_along_axis(self.counts, lots.size - self.held[:, None, :, None], -1)[..., 0]
        self.in_hands: Floats = (self.counts @ np.arange(lots.size + 1.0)).sum(1)
        self.live = outlook.live
        self.in_reach = self.live & (rules.teams | (self.held > 0) | (outlook.stock > 0)[:, None])
        """The ranks whose book the mover's side could still get."""
        self.placed: Floats = self.has[:, self.rivals].max(1)
        """For each name, the chance of the likeliest rival to have it; 1 for a card that the mover's side has."""
        if not lots.by_count:
            self.placed = np.maximum(self.placed, self.has[:, self.side].sum(1))
        self.could = outlook.could_have(lots)
        self.runs = self._runs()
        """The chance of gathering the whole rank without a miss, by a run that takes in this ask."""
        self.run: Floats = self.runs.max((1, 3))

    def _runs(self) -> Floats:
        """A run can follow just one placement of the missing cards, so it takes the likeliest."""
        lots, pull, elsewhere = self.lots, self.beliefs.pull.swapaxes(0, 1), self.outlook.elsewhere
        ours, rivals = reduce(lots.join, pull[self.side]), list(pull[self.rivals])
        every_way = (reduce(lots.join, rivals, ours) * elsewhere[..., ::-1]).sum(-1)
        before = accumulate(rivals[:-1], lots.best_join, initial=ours)
        after = list(accumulate(rivals[:0:-1], lots.best_join))[::-1]
        runs = np.zeros_like(self.has)
        for seat, first, last in zip_longest(self.rivals, before, after):
            others = first if last is None else lots.best_join(first, last)
            runs[:, seat] = ((pull[seat] * others[..., ::-1])[..., None] * lots.answers).max(-2)
        return runs * (elsewhere[..., 0] * (self.held > 0) / (every_way + 1e-300))[:, None, :, None]

    def chance(self, asks: Asks) -> Floats:
        return self.has[asks]

    def next_after_miss(self, asks: Asks) -> Ints:
        return asks.target if self.rules.after_miss == "asked" else np.ones_like(asks.target)

    def claims(self) -> tuple[Ints, Floats, Floats]:
        """By set: the likeliest holders in the team, the chance that they are right, and that the team has it all."""
        lots, pull, side = self.lots, self.beliefs.pull, self.side
        holders = self.has[:, side].argmax(1)
        shares = np.stack([(holders == mate) @ 2 ** np.arange(lots.size) for mate in range(len(side))], 1)
        team, others = pull[:, 0], pull[:, self.rivals[0]]
        for mate, rival in zip(side[1:], self.rivals[1:], strict=True):
            team, others = lots.join(team, pull[:, mate]), lots.join(others, pull[:, rival])
        scale = others[..., 0] / ((team * others[..., ::-1]).sum(-1) + 1e-300) * self.live
        right = np.take_along_axis(pull[:, side], shares[..., None], -1)[..., 0].prod(1)
        return np.array(side)[holders], right * scale, team[..., -1] * scale


class Describer:
    """Makes the rows for a batch of positions."""

    def __init__(self, prospects: Prospects) -> None:
        self._of = prospects
        outlook, size = prospects.outlook, prospects.lots.size
        self._hands = _columns(
            prospects.counts[..., 1:],
            prospects.all_missing[..., None],
            outlook.asked[..., None],
            outlook.least[..., None] / (size - 1),
            outlook.showing[..., None] / (size - 1),
            outlook.sizes[..., None, None] / 10,
        )
        self._ranks = _columns(*self._about_the_rank(), *self._about_the_others(), *self._about_the_game())

    def _about_the_rank(self) -> Sequence[ArrayLike]:
        of, mine = self._of, self._of.has[:, 0]
        exposed = of.has[:, of.side].sum(1) / np.maximum(of.could.sum(1), 1)
        return (
            self._hands[:, 0],
            np.sort(of.placed, -1),
            of.run[..., None],
            of.in_hands[..., None] / of.lots.size,
            exposed.sum(-1, keepdims=True) / 2,
            exposed.max(-1, keepdims=True),
            (exposed > 0.9).sum(-1, keepdims=True) / 2,
            ((1 - mine) * of.could[:, 0]).mean(-1, keepdims=True),
            *((chances[..., None] for chances in of.claims()[1:]) if of.rules.teams else ()),
        )

    def _about_the_others(self) -> Sequence[ArrayLike]:
        hands, of = self._hands, self._of
        near = hands[:, of.side[1:]].sum(1) / 2, hands[:, of.side[1:]].max(1, initial=0)
        if not of.rules.teams:
            near = hands[:, 1], hands[:, -1]
        return hands[:, of.rivals].sum(1) / 3, hands[:, of.rivals].max(1), *near

    def _about_the_game(self) -> Sequence[ArrayLike]:
        of, outlook = self._of, self._of.outlook
        styles = of.beliefs.styles[:, of.rivals, 0].sum(-1).mean(1)
        ranked = np.sort(of.run)
        numbers = of.live.sum(1) / 10, outlook.stock / 20, outlook.stock == 0, np.minimum(outlook.misses, 12) / 6
        return (
            np.minimum(of.run.sum(1, keepdims=True) - of.run, 3)[..., None] / 2,
            np.where(of.run < ranked[:, -1:], ranked[:, -1:], ranked[:, -2:][:, :1])[..., None],
            np.stack(numbers, -1)[:, None],
            styles[:, None],
            np.array([3 / of.seats, of.seats / 4, of.rules.after_miss == "asked"]),
        )

    def at_rest(self, position: Ints, rank: Ints, mover: Ints) -> Rows:
        """Ranks in which no ask was made."""
        rows = self._with_mover(position, rank, mover)
        return _columns(*rows, np.zeros(self._ask_width))

    def after(self, asks: Asks, tempo: Floats, *, hit: bool) -> Rows:
        """The ranks of the asks, once answered. `tempo` is what keeping the turn is worth in the other ranks."""
        mover = np.zeros_like(asks.target) if hit else self._of.next_after_miss(asks)
        return _columns(*self._with_mover(asks.position, asks.rank, mover), *self._about_the_ask(asks, tempo, hit))

    @cached_property
    def _ask_width(self) -> int:
        nothing = np.zeros(0, np.int64)
        return _columns(*self._about_the_ask(Asks(*[nothing] * 4), np.zeros(0), hit=True)).shape[-1]

    def _with_mover(self, position: Ints, rank: Ints, mover: Ints) -> Sequence[ArrayLike]:
        goes_on = (mover == 0)[..., None]
        hand = self._hands[position, mover, rank] * ~goes_on
        return self._ranks[position, rank], goes_on, mover[..., None] / self._of.seats, hand

    def _about_the_ask(self, asks: Asks, tempo: Floats, hit: bool) -> Sequence[ArrayLike]:
        of, lots, (position, target, rank, name), each = self._of, self._of.lots, asks, np.arange(len(asks.name))
        chance = of.chance(asks)
        answered = of.beliefs.lots[position, target, rank] * (lots.answers.T[name] == hit)
        counts = answered @ lots.with_count / (answered.sum(-1, keepdims=True) + 1e-12)
        holders, other_cards = of.has[position, :, rank, name], of.placed[position, rank]
        holders[each, target], holders[:, 0], other_cards[each, name] = 0, 0, 1
        could = of.could[position, :, rank, name]
        rest_of_run = np.minimum(of.runs[asks] / (chance + 1e-9), 1)
        numbers = (
            np.full(len(each), hit),
            np.full(len(each), not hit),
            chance,
            target / of.seats,
            counts[each, lots.size - of.held[position, rank]],
            np.minimum(holders.max(-1) / (1.001 - chance), 1) * (not hit),
            np.minimum(holders[:, of.side].sum(-1) / (1.001 - chance), 1) * (not hit),
            rest_of_run * hit,
            rest_of_run * (not hit),
            tempo * hit,
            tempo * hit * rest_of_run,
            tempo * (not hit),
            other_cards.min(-1),
            could[:, 0],
            1 / np.maximum(could.sum(-1), 1),
        )
        return np.stack(numbers, -1), counts[:, 1:], self._hands[position, target, rank]


def _columns(*parts: ArrayLike) -> Rows:
    """The arrays side by side along their last axis. The others are broadcast."""
    arrays = [np.asarray(part) for part in parts]
    shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    rows, start = np.empty((*shape, sum(array.shape[-1] for array in arrays)), np.float32), 0
    for array in arrays:
        rows[..., start : (start := start + array.shape[-1])] = array
    return rows
