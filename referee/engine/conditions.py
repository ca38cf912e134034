"""Conditions and amounts as SMT-LIB text, with whatever is already known folded in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

Term = bool | str


def text_of(condition: Term) -> str:
    return condition if isinstance(condition, str) else "true" if condition else "false"


def not_(condition: Term) -> Term:
    return f"(not {condition})" if isinstance(condition, str) else not condition


def all_of(conditions: Iterable[Term]) -> Term:
    return _joined("and", conditions, decisive=False)


def any_of(conditions: Iterable[Term]) -> Term:
    return _joined("or", conditions, decisive=True)


def _joined(operator: str, conditions: Iterable[Term], *, decisive: bool) -> Term:
    open_ones = []
    for condition in conditions:
        if condition is decisive:
            return decisive
        if isinstance(condition, str):
            open_ones.append(condition)
    if len(open_ones) > 1:
        return f"({operator} {' '.join(open_ones)})"
    return open_ones[0] if open_ones else not decisive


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
        return f"({operator} {unknown} {bound if bound >= 0 else f'(- {-bound})'})"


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


def at_least_of(conditions: Iterable[Term], number: int) -> Term:
    """At least this many of the conditions hold."""
    conditions = list(conditions)
    open_ones, number = [c for c in conditions if isinstance(c, str)], number - conditions.count(True)
    if number <= 0 or number > len(open_ones):
        return number <= 0
    if number in (1, len(open_ones)):
        return any_of(open_ones) if number == 1 else all_of(open_ones)
    return f"((_ at-least {number}) {' '.join(open_ones)})"


def exactly_of(conditions: Iterable[Term], number: int) -> Term:
    conditions = list(conditions)
    return all_of((at_least_of(conditions, number), not_(at_least_of(conditions, number + 1))))
