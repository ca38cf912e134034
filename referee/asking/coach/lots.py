"""Every lot that one hand could hold of a rank, numbered, so that what is believed about it is a vector.

A *lot* is some cards of one rank. Where asks name a card, it is a subset, and its number has a bit for each card: 5 is
cards 0 and 2. Where asks name a rank, only the count matters, and that is its number.

Either way, two lots that fit together make the one that has the sum of their numbers. So the weights for what two
places hold between them are a convolution (of subsets, a *subset convolution*), and a change to a hand is a matrix.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import accumulate
from math import factorial

import numpy as np

from referee.asking.holdings import Holdings
from referee.asking.offences import in_force
from referee.asking.steps import Answering, Asking, Drawing, Lot, Pause
from referee.engine.arrays import Floats, Mask
from referee.model.asking_rules import AskingRules

LARGEST_SET = 7
UNLIKELY = 1e-9
"""The weight of a lot that would have been an offence. It is not 0, so that a cheat leaves something to believe."""


class Lots:
    """The lots of a rank of `size` cards.

    `counts` is the number of cards in each lot, and `with_count` the same as a one-hot matrix, [lot, count]. `empty` is
    the weights of a hand that surely has none.
    """

    def __init__(self, size: int, *, by_count: bool) -> None:
        self.size, self.by_count = size, by_count
        numbers = np.arange(size + 1 if by_count else 2**size)
        self.answers: Mask
        """[lot, name]: whether it would answer an ask for each card, or the one ask for the rank."""
        if by_count:
            self.answers, self.counts = numbers[:, None] > 0, numbers
            fit = np.add.outer(numbers, numbers) <= size
        else:
            self.answers = ((numbers[:, None] >> np.arange(size)) & 1) > 0
            self.counts = self.answers.sum(1)
            fit = np.bitwise_and.outer(numbers, numbers) == 0
        self.with_count: Floats = np.equal.outer(self.counts, np.arange(size + 1)).astype(float)
        # Every pair of lots that fit together, in the order of the lot that they make; and where each such run starts.
        self._first, self._second = np.array(sorted(np.argwhere(fit).tolist(), key=sum)).T.copy()
        self._starts = np.searchsorted(self._first + self._second, numbers)
        self.empty: Floats = (numbers == 0).astype(float)
        # The cards of a large set are joined in two halves, which takes far fewer sums.
        self._parts = [self] if by_count or size <= 4 else [lots_of(n, False) for n in (size - size // 2, size // 2)]
        # [pair, lot]: 1 where the pair makes the lot.
        self._together: Floats = np.equal.outer(self._first + self._second, numbers).astype(float)
        # The same pairs, ordered so that they make an array with an axis for each half's own pairs.
        self._pairs = np.zeros((2, 1), np.int64)
        for part in self._parts:
            pairs = np.array([part._first, part._second])
            self._pairs = (self._pairs[:, :, None] * len(part.counts) + pairs[:, None]).reshape(2, -1)

    def join(self, first: Floats, second: Floats) -> Floats:
        """The weights for what two places hold between them. Lots are the last axis.

        The weight of a lot is the sum, over each way to split it in two, of `first[one part] * second[the other]`.
        """
        one, other = (weights.reshape(-1, len(self.counts)).T for weights in (first, second))
        pairs = one.take(self._pairs[0], 0) * other.take(self._pairs[1], 0)
        for part in self._parts:
            pairs = pairs.reshape(len(part._together), -1).T @ part._together
        return pairs.reshape(first.shape)

    def best_join(self, first: Floats, second: Floats) -> Floats:
        """Like `join`, with the maximum for the sum: the weight of the likeliest way to split each lot."""
        return np.maximum.reduceat(first.take(self._first, -1) * second.take(self._second, -1), self._starts, -1)

    def like(self, lot: Lot, *, whole: bool = True) -> Mask:
        """Which lots are as described; or, if not `whole`, have those cards among others."""
        enough = self.counts == lot.size if whole else self.counts >= lot.size
        return enough if self.by_count else enough & self.answers[:, list(lot.named)].all(1)

    def dealt(self, cards: int) -> Floats:
        """The weight of each lot among so many unseen cards.

        Each card of the lot could be any of them, so a lot of k has about `cards ** k` ways. Counted without their
        names, the k! orders are one.
        """
        orders = [factorial(count) if self.by_count else 1 for count in self.counts]
        return float(cards) ** self.counts / orders * (self.counts <= cards)

    def adding(self, weights: Floats | Mask) -> Floats:
        """The matrix that adds a lot with these weights to a hand. Its transpose takes one away."""
        matrix = np.zeros((len(self.counts),) * 2)
        matrix[self._first, self._first + self._second] = weights[self._second]
        return matrix


@cache
def lots_of(size: int, by_count: bool) -> Lots:
    return Lots(size, by_count=by_count)


@cache
def gaining(lots: Lots, lot: Lot) -> Floats:
    """The matrix that adds this lot to a hand."""
    return lots.adding(lots.like(lot))


@cache
def drawing(lots: Lots, cards: int) -> Floats:
    """The matrix that adds to a hand whatever so many unseen cards may have of the rank."""
    return lots.adding(lots.dealt(cards))


def all_but_each(join: Callable[[Floats, Floats], Floats], always: Floats, hands: Sequence[Floats]) -> list[Floats]:
    """For each of the hands, the join of `always` and all the other hands.

    Joining those before each one and those after it takes two passes, where leaving each out in turn would take one
    for each hand.
    """
    before = list(accumulate(hands[:-1], join, initial=always))
    after = list(accumulate(hands[:0:-1], join))[::-1]
    return [*map(join, before, after), before[-1]]


def within_reason(weights: Floats) -> Mask:
    """The lots that need no more offences than the others of their hand. Only the rules may have weighed them."""
    return weights > 100 * UNLIKELY * weights.max(-1, keepdims=True)


def innocence(lots: Lots, size: int, rules: AskingRules, step: Asking | Answering | Pause | Drawing) -> Floats:
    """The weight of each lot, in a rank of this size, for the player whom the step judges.

    For a `Drawing`, it supposes that the card asked for was drawn.
    """
    hand, weights = _AnyHand(lots, size, rules), np.ones(len(lots.counts))
    for rule in in_force(rules)[type(step)]:
        weights *= np.where(rule.broken(hand, step), UNLIKELY, 1)
    return weights


class _AnyHand(Holdings[Mask]):
    """Conditions are masks over the lots of one hand. It only judges steps, and follows no script."""

    def __init__(self, lots: Lots, size: int, rules: AskingRules) -> None:
        super().__init__("", size, rules)
        self._lots = lots

    def holds(self, seat: int, card: int) -> Mask:
        return self._lots.like(Lot((card,)), whole=False)

    def at_least(self, seat: int, number: int) -> Mask:
        return self._lots.counts >= number

    def drew(self, slot: int, card: int | None) -> Mask:
        return self.at_least(0, 1)

    def all_of(self, *conditions: Mask) -> Mask:
        return reduce(np.logical_and, conditions)

    def not_(self, condition: Mask) -> Mask:
        return np.logical_not(condition)

    def _never(self, *_: object) -> None:
        raise NotImplementedError

    arrive = see = show = move = blame = _never  # type: ignore[assignment]
