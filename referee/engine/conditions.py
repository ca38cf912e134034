"""Conditions as SMT-LIB text, with constant folding.

`all_of([True, a, b])` is the text `(and a b)`, and `all_of([False, a])` is plain `False`. So code that is written once
for conditions costs next to nothing where all is known, and never reaches the solver.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn


class Condition(str):
    """Something that may hold in some deals and not in others. Combine conditions with `&`, `|` and `~`.

    It has no truth value, so Python's own `and`, `or`, `not` and `if` raise `TypeError`.
    """

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("a condition may hold in one deal and not in another; use &, | and ~, not and, or, not or if")

    def __and__(self, other: Term) -> Condition:
        return as_condition(all_of(map(as_term, (self, other))))

    def __or__(self, other: Term) -> Condition:
        return as_condition(any_of(map(as_term, (self, other))))

    def __invert__(self) -> Condition:
        return as_condition(not_(as_term(self)))

    __rand__, __ror__ = __and__, __or__


Term = bool | Condition
"""A condition, or a plain bool where it is already known."""

_KNOWN = {True: Condition("true"), False: Condition("false")}
_TRUTH: dict[Term, Term] = {text: truth for truth, text in _KNOWN.items()}


def as_condition(condition: Term) -> Condition:
    """The same as a `Condition`, even if it is known."""
    return condition if isinstance(condition, Condition) else _KNOWN[condition]


def as_term(condition: Term) -> Term:
    """The same as a bool, if it is known."""
    return _TRUTH.get(condition, condition)


def not_(condition: Term) -> Term:
    return Condition(f"(not {condition})") if isinstance(condition, Condition) else not condition


def all_of(conditions: Iterable[Term]) -> Term:
    return _joined("and", conditions, decisive=False)


def any_of(conditions: Iterable[Term]) -> Term:
    return _joined("or", conditions, decisive=True)


def _joined(operator: str, conditions: Iterable[Term], *, decisive: bool) -> Term:
    """`decisive` is the value of which one is enough to settle the whole: False for "and", and True for "or"."""
    open_ones = []
    for condition in conditions:
        if condition is decisive:
            return decisive
        if isinstance(condition, Condition):
            open_ones.append(condition)
    if len(open_ones) > 1:
        return Condition(f"({operator} {' '.join(open_ones)})")
    return open_ones[0] if open_ones else not decisive


def at_least_of(conditions: Iterable[Term], number: int) -> Term:
    """At least this many of the conditions hold."""
    conditions = list(conditions)
    open_ones = [condition for condition in conditions if isinstance(condition, Condition)]
    number -= conditions.count(True)
    if number <= 0 or number > len(open_ones):
        return number <= 0
    if number == 1:
        return any_of(open_ones)
    if number == len(open_ones):
        return all_of(open_ones)
    return Condition(f"((_ at-least {number}) {' '.join(open_ones)})")


def exactly_of(conditions: Iterable[Term], number: int) -> Term:
    conditions = list(conditions)
    return all_of((at_least_of(conditions, number), not_(at_least_of(conditions, number + 1))))


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of((not_(premise), conclusion))


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    return any_of((all_of((condition, then)), all_of((not_(condition), otherwise))))
