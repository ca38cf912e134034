"""Estimated counts of worlds, by sequential importance sampling, for when the exact count would be too costly.

The problem. A world is a series of *picks*, and each pick is taken by exactly one of several *chains*. A chain is a
small state machine, which moves on as it takes a pick or lets it pass. A world's weight is the product of the values of
the states in which the chains end, and the sum of those weights is wanted. In an asking game, a pick is a position in a
hand, a chain is a rank, and its state says how many cards it has put where. In a match, a pick is a card moved face
down, a chain is a card, and its state is where it lies.

The proposal. Picks given out blindly would nearly always end at a value of 0, so the sampler looks ahead. It drops the
rule of one chain to a pick, and has a chain's weight multiplied by a *price* for each pick that it takes. The chains
are then independent, and one backward pass gives the value of every state:

    value before a pick = value after letting it pass + price * value after taking it

A chain's *bid* is its value after taking the pick over its value after letting it pass, and the pick goes to a chain in
proportion to the bids. So a chain that cannot do without a pick gets it, and one that it would ruin does not. The
pick's own price is no part of a bid: prices only stand in for the rule at the picks that are still to come.

The weights. Each sample is weighted by its true weight over the chance of drawing it. So bad prices add variance but no
bias, and since samples are independent, `engine.tally` can tell the error.

For example, the aces and the kings share two picks, and each must end with one. Their bids for the first are equal, so
either takes it with the chance 1/2. The second must go to the other. Every sample has the weight 1 / (1/2) = 2, which
is the number of worlds.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from referee.engine.arrays import Floats, Ints

_SWEEPS = 8
_DEFENSIVE = 0.25
"""Well-tuned prices can all but shut out a whole family of worlds. So this share of the samples follows prices from a
single sweep, and every sample is weighed against the mixture of the two. That is defensive importance sampling."""
_T = TypeVar("_T", np.int64, np.float64)


class Pick(NamedTuple):
    """By state, the next state if its chain takes the pick, and if not. With no `stay`, it then stays as it is."""

    take: Ints
    stay: Ints | None = None

    def passed(self, values: NDArray[_T]) -> NDArray[_T]:
        """For each state, the value of the one that it leads to if it lets the pick pass."""
        return values if self.stay is None else values[self.stay]


class Sampler:
    """The states of all the chains are numbered in one series, which ends with a dead state that they share.

    `starts` has each chain's first state, where it begins, and lastly the dead state. `values` is each state's value at
    the end. `prices` is [pick, chain]; if there are none, belief propagation finds them. Prices must be positive
    wherever a chain could take a pick, or worlds would be missed.

    A move that is not allowed leads to the dead state, which has the value 0 and is never left.
    """

    def __init__(self, starts: Ints, picks: Sequence[Pick], values: Floats, prices: Floats | None = None) -> None:
        self._firsts, self._picks, self._final_values = starts[:-1], picks, values
        # The dead state is put with chain 0 here, and with the last by `reduceat`. At a value of 0, it affects neither.
        self._chain_of = np.append(np.repeat(np.arange(len(starts) - 1), np.diff(starts)), 0)
        proposals = self._tuned_proposals() if prices is None else [self._backward_pass(prices)]
        bids = np.array([list(map(_bids, picks, proposal)) for proposal in proposals])
        bids = bids.reshape(len(proposals), len(picks), len(values))  # There may be no picks at all.
        self._bidders = [highest.nonzero()[0] for highest in np.maximum.reduceat(bids.max(0), self._firsts, 1)]
        """For each pick, the chains that might take it."""
        self._bids = bids.clip(1e-30, 1e30).astype(np.float32).swapaxes(0, 1)
        """[pick, proposal, state]. No bid is 0, so even a doomed sample has some chain to give the pick to."""

    def _tuned_proposals(self) -> list[list[Floats]]:
        """The backward passes after one sweep of belief propagation, and after the last."""
        prices = np.full((len(self._picks), len(self._firsts)), 1 / len(self._firsts))
        latest, proposals = self._backward_pass(prices), []
        for sweep in range(1, _SWEEPS + 1):
            self._tune(prices, latest)
            latest = self._backward_pass(prices)
            if sweep in (1, _SWEEPS):
                proposals.append(latest)
        return proposals

    def _backward_pass(self, prices: Floats) -> list[Floats]:
        """For each pick, the value of each state once that pick has been made."""
        values = [self._final_values]
        # From the last pick to the second: no bid needs the values before the first.
        for pick, price in zip(self._picks[:0:-1], prices[:0:-1], strict=True):
            after = values[-1]
            values.append(self._scaled(pick.passed(after) + price[self._chain_of] * after[pick.take]))
        return values[::-1] if self._picks else []

    def _tune(self, prices: Floats, values: list[Floats]) -> None:
        """One forward sweep of belief propagation, which changes `prices` in place.

        A chain's message to a pick is the odds that it takes it, leaving that pick's own price aside. Exactly one chain
        takes it, so the message back to a chain, which is its price, is 1 over the sum of the other chains' odds.
        """
        firsts, size = self._firsts, len(self._final_values)
        # Summing the others afresh, and not as the total less one's own, keeps small odds beside a huge one.
        others = 1 - np.eye(len(firsts))
        reach: Floats = np.zeros(size)  # The weight of the ways to each state, before the current pick.
        reach[firsts] = 1
        for pick, price, after in zip(self._picks, prices, values, strict=True):
            taking = np.add.reduceat(reach * after[pick.take], firsts)
            passing = np.add.reduceat(reach * pick.passed(after), firsts)
            odds = np.minimum(taking / (passing + 1e-200), 1e12)
            price[:] = (1 / (others @ odds + 1e-12)).clip(1e-6, 1e6)
            staying = reach if pick.stay is None else np.bincount(pick.stay, reach, size)
            reach = np.add(staying, np.bincount(pick.take, reach * price[self._chain_of], size))
            reach[-1] = 0
            reach = self._scaled(reach)

    def _scaled(self, values: Floats) -> Floats:
        """Relative to each chain's largest. Only ratios within a chain matter, and long products would overflow."""
        return values / (np.maximum.reduceat(values, self._firsts) + 1e-300)[self._chain_of]  # type: ignore[no-any-return]

    def batch(
        self, random: np.random.Generator, samples: int, watch: Callable[[int, Ints], None] | None = None
    ) -> tuple[Ints, Floats]:
        """The last states, as [chain, sample], and the logarithm of each sample's weight.

        After each pick, `watch` is shown its number and the states.
        """
        # All indices are in range. `mode="wrap"` is there only because it spares numpy a check and a copy.
        states, each = np.repeat(self._firsts[:, None], samples, 1), np.arange(samples)
        proposals = self._bids.shape[1]
        defensive = int(_DEFENSIVE * samples) if proposals > 1 else 0
        log_chances = np.zeros((proposals, samples), np.float32)  # Of each sample so far, under each proposal.
        running = np.empty((len(states), proposals, samples), np.float32)  # Cumulative sums of the bids.
        for number, (pick, bidders, bids) in enumerate(zip(self._picks, self._bidders, self._bids, strict=True)):
            if len(bidders) > 1:
                for row, chain in enumerate(bidders):
                    bids.take(states[chain], axis=1, out=running[row], mode="wrap")
                    if row:
                        running[row] += running[row - 1]
                # A chance is the winner's bid over the total. The total goes in first, as `followed` overwrites it.
                log_chances -= np.log(running[len(bidders) - 1])
                # The first samples follow the defensive proposal, and the rest the tuned one.
                followed = running[: len(bidders), -1]
                followed[:, :defensive] = running[: len(bidders), 0, :defensive]
                # Inverse transform sampling: the winner's row is the number of sums that a uniform draw exceeds.
                # That number is summed in a byte, so a pick can have at most 256 bidders.
                exceeded = followed[:-1] <= random.random(samples, np.float32) * followed[-1]
                winners = (bidders * samples).take(exceeded.view(np.uint8).sum(0, np.uint8), mode="wrap") + each
                taking = states.take(winners, mode="wrap")  # `winners` are indices in the flattened states.
                log_chances += np.log(bids).take(taking, axis=1, mode="wrap")
            else:
                # A lone bidder wins for certain. With none, the pick goes to chain 0, and the sample's weight is 0.
                winners = (bidders[0] if len(bidders) else 0) * samples + each
                taking = states.take(winners)
            if pick.stay is not None:
                states = pick.stay.take(states)
            states.ravel()[winners] = pick.take.take(taking, mode="wrap")
            if watch:
                watch(number, states)
        # The chance of a sample is the mean of its chances under the proposals, weighted by their shares of the batch.
        if defensive:
            log_shares = np.log([[defensive / samples], [1 - defensive / samples]])
            log_mixture = np.logaddexp.reduce(log_chances + log_shares)
        else:
            log_mixture = log_chances[-1].astype(float)
        with np.errstate(divide="ignore"):
            log_values = np.log(self._final_values).take(states).sum(0)
            return states, log_values - log_mixture


def _bids(pick: Pick, values: Floats) -> Floats:
    """For each state, the factor by which its chain's value is higher if it takes the pick."""
    return values[pick.take] / (pick.passed(values) + 1e-100)
