"""The luck of one ask, worked out as GNU Backgammon works out that of a roll.

The luck of a chance event is the worth of the way that it came out, less the average worth of all the ways. So it
averages zero whatever errors the worths have, as far as the chances are right. An ask has up to two such events:

    whether it hits;
    then how many cards a hit brings, or which rank is drawn after a miss.

Worth is in the books that the mover's side can expect. Seat 0 is the mover.
"""

from typing import NamedTuple

import numpy as np

from referee.asking.coach.appraisal import Asks
from referee.asking.coach.models import Model
from referee.asking.coach.outlook import Outlook, stacked
from referee.asking.coach.prospects import Features, Prospects
from referee.asking.coach.values import Values
from referee.engine.arrays import Floats


class AskLuck(NamedTuple):
    """`values` are those of one position, and `made` picks the ask that was made."""

    model: Model
    values: Values
    made: int

    def of_answer(self, got: int, chance: float) -> float:
        """`chance` is that of a hit by the rules alone, of which only a proof is heeded."""
        values, made = self.values, self.made
        if 0 < chance < 1:
            chance = float(self.model.calibration(values.prospects.has[values.asks])[made])
        swing = values.hit.chances[made].sum() - values.miss.chances[made].sum()
        luck = float((bool(got) - chance) * swing)
        return luck + self._of_number(got) if got and values.prospects.lots.by_count else luck

    def of_draw(self, drawn: int) -> float:
        """Of a card of this rank, drawn after a miss. Only games whose asks name a rank are fitted with a stock."""
        of, (_, target, asked, _) = self.values.prospects, self._ask()
        ranks, size = np.arange(of.held.shape[1]), of.lots.size
        # A position for each rank that might be drawn, and a last one for the moment before the draw.
        draws = np.eye(len(ranks) + 1, len(ranks), dtype=np.int64)
        held, after = np.minimum(of.held + draws, size), stacked([of.outlook] * len(draws))
        after.weights[:, 0] = 1
        after.possible[:, 0] = held[..., None] == of.lots.counts
        after.possible[:, target, asked] = of.lots.counts == 0
        after.sizes[:-1, 0] += of.outlook.sizes[0, 0] >= 0
        after.stock[:-1] -= 1
        after.asked[:, 0, asked] = 1
        after.least[:, 0, asked] = np.maximum(after.least[:, 0, asked], 1)
        prospects = self._prospects(after)

        mover = np.full(len(draws), self.values.mover[self.made])
        if of.rules.has_luck:
            mover[asked] = 0
        position, rank = prospects.in_reach.nonzero()
        books = np.zeros(held.shape)
        books[position, rank] = self.model.network(Features(prospects).at_rest(position, rank, mover[position]))[0]
        worths = np.where(held == size, 1, books).sum(1)[:-1]
        in_stock = np.maximum(size - prospects.in_hands[-1], 0) * of.live[0]
        return _above_average(worths, in_stock, drawn)

    def _of_number(self, got: int) -> float:
        """Of getting just so many cards, given a hit."""
        of, (_, target, rank, _) = self.values.prospects, self._ask()
        numbers = np.arange(1, of.lots.size - of.held[0, rank] + 1)
        if len(numbers) < 2 or got not in numbers:
            return 0.0
        supposed = stacked([of.outlook] * len(numbers))
        supposed.possible[:, target, rank] = numbers[:, None] == of.lots.counts
        asks = self.values.asks.only(np.full(len(numbers), self.made))._replace(position=np.arange(len(numbers)))
        worths = Values(self.model.network, self._prospects(supposed), asks).hit.chances.sum(1)
        return _above_average(worths, of.counts[0, target, rank, numbers], got - 1)

    def _ask(self) -> Asks:
        return Asks(*(indices[self.made] for indices in self.values.asks))

    def _prospects(self, outlook: Outlook) -> Prospects:
        return Prospects(self.values.prospects.lots, self.values.prospects.rules, outlook)


def _above_average(worths: Floats, weights: Floats, outcome: int) -> float:
    if not weights.sum() > 0:  # Only an offence can bring that about.
        return 0.0
    return float(worths[outcome] - np.average(worths, weights=weights))
