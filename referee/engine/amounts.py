"""Numbers of cards that may be unknown, as sums that the solver can read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from referee.engine.conditions import Condition, Term, all_of


class Amount(NamedTuple):
    """A number of cards: `fixed` plus some unknowns, and known to lie between `low` and `high`."""

    fixed: int
    unknowns: tuple[str, ...]
    low: int
    high: int

    @staticmethod
    def of(number: int) -> Amount:
        return Amount(number, (), number, number)

    def plus(self, other: Amount) -> Amount:
        return total((self, other))

    def minus(self, other: Amount) -> Amount:
        """What is left when `other` is taken out, which the caller must require to be possible."""
        unknowns = (*self.unknowns, *(f"(- {unknown})" for unknown in other.unknowns))
        return Amount(self.fixed - other.fixed, unknowns, max(self.low - other.high, 0), max(self.high - other.low, 0))

    def capped(self, high: int) -> Amount:
        return self if self.high <= high else self._replace(high=high)

    def at_least(self, number: int) -> Term:
        if self.low >= number or self.high < number:
            return self.low >= number
        return self._compared(">=", number)

    def at_most(self, number: int) -> Term:
        if self.high <= number or self.low > number:
            return self.high <= number
        return self._compared("<=", number)

    def exactly(self, number: int) -> Term:
        return all_of((self.at_least(number), self.at_most(number)))

    def covers(self, other: Amount) -> Term:
        """This amount is at least the other."""
        return self.at_least(other.fixed) if not other.unknowns else self.minus(other)._compared(">=", 0)

    def equals(self, other: Amount) -> Term:
        return all_of((self.covers(other), other.covers(self)))

    def _compared(self, operator: str, number: int) -> Term:
        if not self.unknowns:
            return self.fixed >= number if operator == ">=" else self.fixed <= number
        unknown = self.unknowns[0] if len(self.unknowns) == 1 else f"(+ {' '.join(self.unknowns)})"
        bound = number - self.fixed
        return Condition(f"({operator} {unknown} {bound})" if bound >= 0 else f"({operator} {unknown} (- {-bound}))")


ZERO = Amount.of(0)


def total(amounts: Iterable[Amount]) -> Amount:
    fixed = low = high = 0
    unknowns: tuple[str, ...] = ()
    for amount in amounts:
        fixed += amount.fixed
        unknowns += amount.unknowns
        low += amount.low
        high += amount.high
    return Amount(fixed, unknowns, low, high)
