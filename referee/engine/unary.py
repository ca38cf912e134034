"""Numbers as rows of Booleans: the order encoding (Tamura and others, 2009).

A number from 0 to 3 has three *digits*, which say that it is at least 1, at least 2 and at least 3. A sum is a new such
number, tied to its two parts by a totalizer's clauses (Bailleux and Boufkhad, 2003). So every running total has
Booleans of its own, about which the solver can learn clauses, and no simplex is needed.

That suits a formula of many small steps, each of which hangs on the one before. What it cannot see is that a table adds
up to the same by rows as by columns, so an encoder must say so wherever that matters.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from functools import partial

from msgspec.structs import replace

from referee.engine.amounts import Amount, Number
from referee.engine.conditions import Condition, Term, as_condition, as_term, not_

_DIGIT = re.compile(r"d\d+_-?\d+")
"""`d7_2` says that a circuit's number 7 is at least 2."""

Definition = Callable[[int, str], str]
"""From a value, and the name of the digit that says a number is at least that, to the digit's clauses in SMT-LIB."""


class Circuit:
    """Numbers in unary, each defined by earlier ones.

    A digit is only a name until a formula mentions it. Most never are: of a count of a hundred draws that must not
    pass four, just the first five digits matter.
    """

    def __init__(self) -> None:
        self._definitions: list[Definition] = []

    def unknown(self, high: int) -> Unary:
        """A new number from 0 to `high`."""
        return self.define(0, high, partial(_in_order, len(self._definitions)))

    def in_unary(self, amount: Amount) -> Unary:
        if isinstance(amount, Unary):
            return amount
        return self.define(amount.low, amount.high, partial(_same_as, amount))

    def define(self, low: int, high: int, definition: Definition) -> Unary:
        self._definitions.append(definition)
        return Unary(low, high, self, len(self._definitions) - 1)

    def digits_behind(self, formula: str, known: Container[str]) -> Iterator[tuple[str, str]]:
        """Each digit that the formula depends on, however indirectly, with its clauses. Those `known` are left out."""
        found = set()
        unread = [formula]
        while unread:
            for digit in _DIGIT.findall(unread.pop()):
                if digit not in found and digit not in known:
                    found.add(digit)
                    number, value = digit[1:].split("_")
                    clauses = self._definitions[int(number)](int(value), digit)
                    unread.append(clauses)
                    yield digit, clauses


class Unary(Amount, frozen=True, gc=True):
    """`fixed` plus some `times` one of a circuit's numbers. So to add or multiply by an int takes no new digits.

    A value beyond `low` or `high` counts as that bound.
    """

    circuit: Circuit
    number: int
    fixed: int = 0
    times: int = 1

    def __add__(self, other: Number) -> Amount:
        other = Amount.of(other)
        if other.low == other.high:
            return self._shifted(other.low)
        wide, narrow = self, self.circuit.in_unary(other)
        if wide.low == wide.high:
            return narrow._shifted(wide.low)
        if wide._steps < narrow._steps:
            wide, narrow = narrow, wide
        clauses = _stepped if narrow._has_two_values else _added
        return self.circuit.define(wide.low + narrow.low, wide.high + narrow.high, partial(clauses, wide, narrow))

    def __mul__(self, times: int) -> Amount:
        low, high = sorted((self.low * times, self.high * times))
        return Unary(low, high, self.circuit, self.number, self.fixed * times, self.times * times)

    def __neg__(self) -> Amount:
        return self * -1

    def digit(self, value: int) -> str:
        """As `at_least`, but always as text, which is quicker where thousands of clauses are written."""
        if value <= self.low:
            return "true"
        if value > self.high:
            return "false"
        if self.times > 0:
            rounded_up = -((self.fixed - value) // self.times)
            return f"d{self.number}_{rounded_up}"
        return f"(not d{self.number}_{(value - self.fixed) // self.times + 1})"

    def digits(self) -> list[str]:
        """It is `low`, plus one for each of these that holds."""
        return [self.digit(value) for value in range(self.low + 1, self.high + 1)]

    def values_around(self, first: int, last: int) -> list[int]:
        """Those that it can take from `first` to `last`; and the nearest beyond either, if it cannot take that."""
        step = abs(self.times)
        start = max(first, self.low)
        stop = min(last, self.high)
        start -= (start - self.fixed) % step
        stop += (self.fixed - stop) % step
        return [min(max(value, self.low), self.high) for value in range(start, stop + 1, step)]

    @property
    def _steps(self) -> float:
        return (self.high - self.low) / abs(self.times)

    @property
    def _has_two_values(self) -> bool:
        return self.digit(self.low + 1) == self.digit(self.high)

    def _shifted(self, by: int) -> Unary:
        return replace(self, low=self.low + by, high=self.high + by, fixed=self.fixed + by)

    def _reaches(self, number: int) -> Term:
        return as_term(Condition(self.digit(number)))

    def _stays_within(self, number: int) -> Term:
        return not_(self._reaches(number + 1))

    def _chosen(self, condition: Condition, then: Amount, otherwise: Amount) -> Amount:
        low, high = min(then.low, otherwise.low), max(then.high, otherwise.high)
        return self.circuit.define(low, high, partial(_either, condition, then, otherwise))


# Definitions


def _in_order(number: int, value: int, digit: str) -> str:
    return f"(assert (=> {digit} d{number}_{value - 1}))" if value > 1 else ""


def _same_as(amount: Amount, value: int, digit: str) -> str:
    return f"(assert (= {digit} {as_condition(amount.at_least(value))}))"


def _either(condition: Condition, then: Amount, otherwise: Amount, value: int, digit: str) -> str:
    one, other = as_condition(then.at_least(value)), as_condition(otherwise.at_least(value))
    return f"(assert (= {digit} (ite {condition} {one} {other})))"


def _added(wide: Unary, narrow: Unary, value: int, digit: str) -> str:
    """For each value of the part that has fewer, the other decides whether the sum is reached."""
    clauses = []
    for part in narrow.values_around(value - wide.high - 1, value - wide.low):
        rest = wide.digit(value - part)
        if rest != "false":
            clauses.append(f"(assert (or {digit} (not {narrow.digit(part)}) (not {rest})))")
        if rest != "true":
            clauses.append(f"(assert (or (not {digit}) {narrow.digit(part + 1)} {rest}))")
    return "".join(clauses)


def _stepped(wide: Unary, step: Unary, value: int, digit: str) -> str:
    """The same clauses where one part has only two values, as in a sequential counter. That is most sums."""
    is_taken, anyway, with_it = step.digit(step.high), wide.digit(value - step.low), wide.digit(value - step.high)
    return (
        f"(assert (=> {anyway} {digit}))(assert (or {digit} (not {is_taken}) (not {with_it})))"
        f"(assert (=> {digit} {with_it}))(assert (or (not {digit}) {is_taken} {anyway}))"
    )
