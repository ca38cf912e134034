"""What the network is told about one rank, in order to say who will get its book.

`Prospects` works out chances from the beliefs, and `Features` lays them out as the network's input. A *row* of that
describes a rank, who moves next, and any ask just made in that rank. The fitted weights depend on the order and the
scale of its columns, so any change to those needs `make fit`.

Seat 0 is the player who is to move. A *run* is a series of hits that gathers a whole rank. A *name* is what an ask can
name within a rank: each card, or just the rank itself.
"""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

from referee.asking.coach.appraisal import Asks
from referee.asking.coach.lots import Lots, all_but_each
from referee.asking.coach.outlook import Outlook
from referee.engine.arrays import Floats, Ints
from referee.model.asking_rules import AskingRules

Rows = NDArray[np.float32]


class Prospects:
    """Each array has a first axis of positions, and then those named."""

    def __init__(self, lots: Lots, rules: AskingRules, outlook: Outlook) -> None:
        self.lots, self.rules, self.outlook = lots, rules, outlook
        self.beliefs = beliefs = outlook.beliefs(lots)
        self.seats = seats = outlook.sizes.shape[1]
        self.side = rules.side_of(0, seats)
        self.rivals = [seat for seat in range(seats) if seat not in self.side]
        self.has: Floats = beliefs.lots @ lots.answers.astype(float)
        """[seat, rank, name]: the chance that an ask for it would hit."""
        self.counts: Floats = beliefs.lots @ lots.with_count
        """[seat, rank, count]: the chance of holding just so many."""
        self.held: Ints = self.counts[:, 0].argmax(-1)
        """[rank]: how many the mover holds."""
        self.all_missing = np.take_along_axis(self.counts, lots.size - self.held[:, None, :, None], -1)[..., 0]
        """[seat, rank]: the chance of holding all that the mover lacks."""
        self.in_hands: Floats = (self.counts @ np.arange(lots.size + 1.0)).sum(1)
        """[rank]: how many of its cards are expected to be in the hands."""
        self.live = outlook.live
        self.in_reach = self.live & (rules.teams | (self.held > 0) | (outlook.stock > 0)[:, None])
        """[rank]: those whose book the mover's side could still get."""
        self.placed: Floats = self.has[:, self.rivals].max(1)
        """[rank, name]: the chance of the likeliest rival to have it; 1 for a card that the mover's side has."""
        if not lots.by_count:
            self.placed = np.maximum(self.placed, self.has[:, self.side].sum(1))
        self.could = outlook.could_have(lots)
        self.runs = self._runs()
        """[seat, rank, name]: the chance of a run that takes in this ask."""
        self.run: Floats = self.runs.max((1, 3))
        """[rank]: the chance of its best run."""

    def _runs(self) -> Floats:
        """A run succeeds for just one placement of the missing cards among the rivals, so it plays for the likeliest.

        That is a max-product over the rivals' lots, where `beliefs` has a sum-product. For each ask it finds the
        heaviest placement in which the target has the card and none is outside the hands, and divides by the weight of
        all placements.
        """
        # Reversing an axis of lots gives their complements.
        lots, local, elsewhere = self.lots, self.beliefs.local.swapaxes(0, 1), self.outlook.elsewhere
        ours, rivals = reduce(lots.join, local[self.side]), list(local[self.rivals])
        every_way = (reduce(lots.join, rivals, ours) * elsewhere[..., ::-1]).sum(-1)
        runs = np.zeros_like(self.has)
        for seat, others in zip(self.rivals, all_but_each(lots.best_join, ours, rivals), strict=True):
            runs[:, seat] = ((local[seat] * others[..., ::-1])[..., None] * lots.answers).max(-2)
        return runs * (elsewhere[..., 0] * (self.held > 0) / (every_way + 1e-300))[:, None, :, None]

    def next_after_miss(self, asks: Asks) -> Ints:
        return np.ones_like(asks.target) if self.rules.after_miss == "left" else asks.target

    def claims(self) -> tuple[Ints, Floats, Floats]:
        """By set: the likeliest holders in the team, the chance that they are right, and that the team has it all."""
        lots, local, side = self.lots, self.beliefs.local, self.side
        holders = self.has[:, side].argmax(1)
        # [position, mate, rank]: the number of the lot that the claim gives to each.
        shares = np.stack([(holders == mate) @ 2 ** np.arange(lots.size) for mate in range(len(side))], 1)
        team, others = local[:, 0], local[:, self.rivals[0]]
        for mate, rival in zip(side[1:], self.rivals[1:], strict=True):
            team, others = lots.join(team, local[:, mate]), lots.join(others, local[:, rival])
        # The rivals must hold the empty lot, and the divisor is the weight of every placement.
        scale = others[..., 0] / ((team * others[..., ::-1]).sum(-1) + 1e-300) * self.live
        right = np.take_along_axis(local[:, side], shares[..., None], -1)[..., 0].prod(1)
        return np.array(side)[holders], right * scale, team[..., -1] * scale


class Features:
    """Makes the rows for a batch of positions. The divisors only bring each column near the range from 0 to 1.

    `_hands` is [position, seat, rank, column], and `_ranks` is [position, rank, column].
    """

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
        # For each card of the mover's side, the chance that a rival who guesses among its possible holders finds it.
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
        if of.rules.teams:
            near = hands[:, of.side[1:]].sum(1) / 2, hands[:, of.side[1:]].max(1, initial=0)
        else:
            near = hands[:, 1], hands[:, -1]  # The mover's two neighbours.
        return hands[:, of.rivals].sum(1) / 3, hands[:, of.rivals].max(1), *near

    def _about_the_game(self) -> Sequence[ArrayLike]:
        of, outlook = self._of, self._of.outlook
        styles = of.beliefs.styles[:, of.rivals, 0].sum(-1).mean(1)
        ranked = np.sort(of.run)
        numbers = of.live.sum(1) / 10, outlook.stock / 20, outlook.stock == 0, np.minimum(outlook.misses, 12) / 6
        return (
            # The runs in the other ranks: their sum, and the best of them.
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
        of, lots = self._of, self._of.lots
        position, target, rank, name = asks
        each, chance = np.arange(len(name)), of.has[asks]
        # The target's lots, and from them its counts, given the answer.
        answered = of.beliefs.lots[position, target, rank] * (lots.answers.T[name] == hit)
        counts = answered @ lots.with_count / (answered.sum(-1, keepdims=True) + 1e-12)
        holders, other_cards = of.has[position, :, rank, name], of.placed[position, rank]
        holders[each, target] = holders[:, 0] = 0  # Who else might have it.
        other_cards[each, name] = 1
        could = of.could[position, :, rank, name]
        rest_of_run = np.minimum(of.runs[asks] / (chance + 1e-9), 1)
        # A column that is multiplied by `hit` or by `not hit` is 0 for the other answer.
        numbers = (
            np.full(len(each), hit),
            np.full(len(each), not hit),
            chance,
            target / of.seats,
            counts[each, lots.size - of.held[position, rank]],  # The target had all that the mover lacked.
            np.minimum(holders.max(-1) / (1.001 - chance), 1) * (not hit),  # The likeliest other seat has it.
            np.minimum(holders[:, of.side].sum(-1) / (1.001 - chance), 1) * (not hit),  # A partner has it.
            rest_of_run * hit,
            rest_of_run * (not hit),
            tempo * hit,
            tempo * hit * rest_of_run,
            tempo * (not hit),
            other_cards.min(-1),  # The hardest card left to find.
            could[:, 0],  # The table did not know that the mover lacked it.
            1 / np.maximum(could.sum(-1), 1),
        )
        return np.stack(numbers, -1), counts[:, 1:], self._hands[position, target, rank]


def _columns(*parts: ArrayLike) -> Rows:
    """The arrays side by side along their last axis. The others are broadcast."""
    arrays = [np.asarray(part) for part in parts]
    shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    rows, start = np.empty((*shape, sum(array.shape[-1] for array in arrays)), np.float32), 0
    for array in arrays:
        rows[..., start : start + array.shape[-1]] = array
        start += array.shape[-1]
    return rows
