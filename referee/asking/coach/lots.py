"""Every lot that one hand could hold of a rank, numbered, so that what is believed about it is a vector."""

from functools import cache, reduce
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
    """Where asks name a card, a lot's number has a bit for each card. Where they name a rank, it is the count.

    Either way, two lots that fit together make the one that has the sum of their numbers.
    """

    def __init__(self, size: int, *, by_count: bool) -> None:
        self.size, self.by_count = size, by_count
        numbers = np.arange(size + 1 if by_count else 2**size)
        self.answers: Mask = (numbers[:, None] > 0) if by_count else (numbers[:, None] >> np.arange(size) & 1) > 0
        """Whether each lot would answer each ask: for each card, or the one ask for the rank."""
        self.counts = numbers if by_count else self.answers.sum(1)
        self.with_count: Floats = np.equal.outer(self.counts, np.arange(size + 1)).astype(float)
        fit = np.add.outer(numbers, numbers) <= size if by_count else np.bitwise_and.outer(numbers, numbers) == 0
        self._first, self._second = np.array(sorted(np.argwhere(fit).tolist(), key=sum)).T.copy()
        self._starts = np.searchsorted(self._first + self._second, numbers)
        self.empty: Floats = (numbers == 0).astype(float)
        # The cards of a large set are joined in two halves, which takes far fewer sums.
        self._parts = [self] if by_count or size <= 4 else [lots_of(n, False) for n in (size - size // 2, size // 2)]
        self._together: Floats = np.equal.outer(self._first + self._second, numbers).astype(float)
        self._pairs = np.zeros((2, 1), np.int64)
        for part in self._parts:
            pairs = np.array([part._first, part._second])
            self._pairs = (self._pairs[:, :, None] * len(part.counts) + pairs[:, None]).reshape(2, -1)

    def join(self, first: Floats, second: Floats) -> Floats:
        """The weights for what two places hold between them. Lots are the last axis."""
        one, other = (weights.reshape(-1, len(self.counts)).T for weights in (first, second))
        pairs = one.take(self._pairs[0], 0) * other.take(self._pairs[1], 0)
        for part in self._parts:
            pairs = pairs.reshape(len(part._together), -1).T @ part._together
        return pairs.reshape(first.shape)

    def best_join(self, first: Floats, second: Floats) -> Floats:
        """The same for the likeliest way to share each lot between them, and not for all the ways."""
        return np.maximum.reduceat(first.take(self._first, -1) * second.take(self._second, -1), self._starts, -1)

    def like(self, lot: Lot, *, whole: bool = True) -> Mask:
        """Which lots are as described; or, if not `whole`, have those cards among others."""
        enough = self.counts == lot.size if whole else self.counts >= lot.size
        return enough if self.by_count else enough & self.answers[:, list(lot.named)].all(1)

    def dealt(self, cards: int) -> Floats:
        """The weight of each lot among so many unseen cards."""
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
    return lots.adding(lots.like(lot))


@cache
def drawing(lots: Lots, cards: int) -> Floats:
    return lots.adding(lots.dealt(cards))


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
