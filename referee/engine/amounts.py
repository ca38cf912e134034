"""Numbers of cards that may be unknown: linear sums that the solver can read, with interval arithmetic beside them.

If n is from 0 to 2, then `n + 3` is from 3 to 5. So `n + 3 >= 2` is plain `True`, and only `n + 3 >= 4` becomes a
condition for the solver, `(>= n 1)`.
"""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from referee.engine.conditions import Condition, Term, all_of


class Amount(Struct, frozen=True, gc=False):
    """A number of cards: `fixed` plus some unknowns, and known to lie between `low` and `high`.

    It adds, subtracts and compares as an int does, so code that is written for a `Number` serves both.
    """

    fixed: int
    unknowns: tuple[str, ...]
    low: int
    high: int

    @staticmethod
    def of(number: Number) -> Amount:
        return number if isinstance(number, Amount) else Amount(number, (), number, number)

    def __add__(self, other: Number) -> Amount:
        return total((self, Amount.of(other)))

    __radd__ = __add__

    def __sub__(self, other: Number) -> Amount:
        return self.minus(Amount.of(other))

    def __rsub__(self, other: int) -> Amount:
        return Amount.of(other).minus(self)

    def __mul__(self, times: int) -> Amount:
        return total([self] * times)

    def __ge__(self, other: Number) -> Term:
        if self.low >= highest(other) or self.high < lowest(other):
            return self.low >= highest(other)
        return self.covers(Amount.of(other))

    def __le__(self, other: Number) -> Term:
        return Amount.of(other) >= self

    def __gt__(self, other: Number) -> Term:
        return self >= other + 1

    def __lt__(self, other: Number) -> Term:
        return Amount.of(other) > self

    def __str__(self) -> str:
        terms = [*self.unknowns, _numeral(self.fixed)] if self.fixed or not self.unknowns else self.unknowns
        return terms[0] if len(terms) == 1 else f"(+ {' '.join(terms)})"

    def minus(self, other: Amount) -> Amount:
        """What is left when `other` is taken out, which the caller must require to be possible."""
        unknowns = (*self.unknowns, *(f"(- {unknown})" for unknown in other.unknowns))
        return Amount(self.fixed - other.fixed, unknowns, max(self.low - other.high, 0), max(self.high - other.low, 0))

    def capped(self, high: int) -> Amount:
        """The same sum, which the caller knows to be at most `high`. Nothing is said to the solver."""
        return self if self.high <= high else Amount(self.fixed, self.unknowns, min(self.low, high), high)

    def floored(self, low: int) -> Amount:
        """The same sum, which the caller knows to be at least `low`. Nothing is said to the solver."""
        return self if self.low >= low else Amount(self.fixed, self.unknowns, low, max(self.high, low))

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
        return Condition(f"({operator} {unknown} {_numeral(number - self.fixed)})")


Number = int | Amount
"""An amount, or a plain int where it is known."""
ZERO = Amount.of(0)


def _numeral(number: int) -> str:
    return str(number) if number >= 0 else f"(- {-number})"


def lowest(number: Number) -> int:
    return number.low if isinstance(number, Amount) else number


def highest(number: Number) -> int:
    return number.high if isinstance(number, Amount) else number


def same(one: Number, other: Number) -> Term:
    return all_of((one >= other, one <= other))


def either(condition: Term, then: Number, otherwise: Number = 0) -> Number:
    """The first number where the condition holds, and elsewhere the second."""
    if isinstance(condition, bool) or then == otherwise:
        return then if condition is True else otherwise
    choice = f"(ite {condition} {Amount.of(then)} {Amount.of(otherwise)})"
    return Amount(0, (choice,), min(lowest(then), lowest(otherwise)), max(highest(then), highest(otherwise)))


def smaller(one: Number, other: Number) -> Number:
    number = either(one <= other, one, other)
    return number.capped(min(highest(one), highest(other))) if isinstance(number, Amount) else number


def total(amounts: Iterable[Amount]) -> Amount:
    fixed = low = high = 0
    unknowns: tuple[str, ...] = ()
    for amount in amounts:
        fixed += amount.fixed
        unknowns += amount.unknowns
        low += amount.low
        high += amount.high
    return Amount(fixed, unknowns, low, high)
