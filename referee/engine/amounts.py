"""Numbers of cards that may be unknown, in a form that the solver can read, with interval arithmetic beside them.

If n is from 0 to 2, then `n + 3` is from 3 to 5. So `n + 3 >= 2` is plain `True`, and only `n + 3 >= 4` becomes a
condition for the solver. For a linear `Sum` that is `(>= n 1)`. `engine.unary` has the other form.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.conditions import Condition, Term, all_of


class Amount(Struct, frozen=True, gc=False):
    """A number of cards that is known to lie between `low` and `high`.

    It adds, subtracts and compares as an int does, so code that is written for a `Number` serves both.
    """

    low: int
    high: int

    @staticmethod
    def of(number: Number) -> Amount:
        return number if isinstance(number, Amount) else Sum(number, number, number, ())

    # What each form supplies

    def __add__(self, other: Number) -> Amount:
        raise NotImplementedError

    def __mul__(self, times: int) -> Amount:
        raise NotImplementedError

    def __neg__(self) -> Amount:
        raise NotImplementedError

    def _reaches(self, number: int) -> Term:
        """The condition that it is at least this number, where the bounds may leave that open."""
        raise NotImplementedError

    def _stays_within(self, number: int) -> Term:
        """The same for at most."""
        raise NotImplementedError

    def _chosen(self, condition: Condition, then: Amount, otherwise: Amount) -> Amount:
        """As `either`, in the form of this amount."""
        raise NotImplementedError

    # What follows from those

    def __radd__(self, other: int) -> Amount:
        return self + other

    def __sub__(self, other: Number) -> Amount:
        """What is left when `other` is taken out, which the caller must require to be possible."""
        return (self + -other).floored(0)

    def __rsub__(self, other: int) -> Amount:
        return Amount.of(other) - self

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

    def capped(self, high: int) -> Self:
        """The same number, which the caller knows to be at most `high`. Nothing is said to the solver."""
        return self if self.high <= high else replace(self, low=min(self.low, high), high=high)

    def floored(self, low: int) -> Self:
        """The same number, which the caller knows to be at least `low`. Nothing is said to the solver."""
        return self if self.low >= low else replace(self, low=low, high=max(self.high, low))

    def at_least(self, number: int) -> Term:
        if self.low >= number or self.high < number:
            return self.low >= number
        return self._reaches(number)

    def at_most(self, number: int) -> Term:
        if self.high <= number or self.low > number:
            return self.high <= number
        return self._stays_within(number)

    def exactly(self, number: int) -> Term:
        return all_of((self.at_least(number), self.at_most(number)))

    def covers(self, other: Amount) -> Term:
        """This amount is at least the other."""
        if _is_known(other):
            return self.at_least(other.low)
        return (self + -other)._reaches(0)

    def equals(self, other: Amount) -> Term:
        return all_of((self.covers(other), other.covers(self)))


class Sum(Amount, frozen=True, gc=False):
    """`fixed` plus some integer terms, for the solver's simplex."""

    fixed: int
    unknowns: tuple[str, ...]

    @staticmethod
    def named(name: str, low: int, high: int) -> Sum:
        return Sum(low, high, 0, (name,))

    def __add__(self, other: Number) -> Amount:
        if isinstance(other, int):
            return Sum(self.low + other, self.high + other, self.fixed + other, self.unknowns)
        if not isinstance(other, Sum):
            return other + self
        fixed, unknowns = self.fixed + other.fixed, self.unknowns + other.unknowns
        return Sum(self.low + other.low, self.high + other.high, fixed, unknowns)

    def __mul__(self, times: int) -> Amount:
        return total([self] * times)

    def __neg__(self) -> Amount:
        return Sum(-self.high, -self.low, -self.fixed, tuple(f"(- {unknown})" for unknown in self.unknowns))

    def __str__(self) -> str:
        terms = [*self.unknowns, _numeral(self.fixed)] if self.fixed or not self.unknowns else self.unknowns
        return terms[0] if len(terms) == 1 else f"(+ {' '.join(terms)})"

    def _reaches(self, number: int) -> Term:
        return self._compared(">=", number) if self.unknowns else self.fixed >= number

    def _stays_within(self, number: int) -> Term:
        return self._compared("<=", number) if self.unknowns else self.fixed <= number

    def _compared(self, operator: str, number: int) -> Condition:
        unknown = self.unknowns[0] if len(self.unknowns) == 1 else f"(+ {' '.join(self.unknowns)})"
        return Condition(f"({operator} {unknown} {_numeral(number - self.fixed)})")

    def _chosen(self, condition: Condition, then: Amount, otherwise: Amount) -> Amount:
        choice = f"(ite {condition} {then} {otherwise})"
        return Sum(min(then.low, otherwise.low), max(then.high, otherwise.high), 0, (choice,))


Number = int | Amount
"""An amount, or a plain int where it is known."""
ZERO = Amount.of(0)


def _is_known(amount: Amount) -> bool:
    return isinstance(amount, Sum) and not amount.unknowns


def _numeral(number: int) -> str:
    return str(number) if number >= 0 else f"(- {-number})"


def lowest(number: Number) -> int:
    return number.low if isinstance(number, Amount) else number


def highest(number: Number) -> int:
    return number.high if isinstance(number, Amount) else number


def capped(number: Number, high: int) -> Number:
    """As `Amount.capped`, for any number."""
    return number.capped(high) if isinstance(number, Amount) else number


def floored(number: Number, low: int) -> Number:
    """As `Amount.floored`, for any number."""
    return number.floored(low) if isinstance(number, Amount) else number


def same(one: Number, other: Number) -> Term:
    return all_of((one >= other, one <= other))


def either(condition: Term, then: Number, otherwise: Number = 0) -> Number:
    """The first number where the condition holds, and elsewhere the second."""
    if isinstance(condition, bool) or then == otherwise:
        return then if condition is True else otherwise
    then, otherwise = Amount.of(then), Amount.of(otherwise)
    form = otherwise if isinstance(then, Sum) else then
    return form._chosen(condition, then, otherwise)


def smaller(one: Number, other: Number) -> Number:
    return capped(either(one <= other, one, other), min(highest(one), highest(other)))


def total(amounts: Iterable[Amount]) -> Amount:
    """As `sum`, but quicker for linear sums, which it adds up in one go."""
    fixed = low = high = 0
    unknowns: tuple[str, ...] = ()
    others = []
    for amount in amounts:
        if isinstance(amount, Sum):
            fixed += amount.fixed
            unknowns += amount.unknowns
            low += amount.low
            high += amount.high
        else:
            others.append(amount)
    return sum(others, Sum(low, high, fixed, unknowns))
