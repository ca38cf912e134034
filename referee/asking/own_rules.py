"""A user's own rules, and the guarded view of the cards that they are given."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from referee.asking.holdings import Holdings
from referee.asking.offences import Charge, HiddenOffence
from referee.asking.steps import Answering, Asking, Step
from referee.engine import conditions as terms
from referee.engine.conditions import Condition, Term, as_condition, as_term


class Validator(NamedTuple):
    """A rule. At each step of type `on`, `broken(hands, step)` is the condition under which the step's
    seat commits an offence of this `kind`."""

    kind: str
    on: type[Step]
    broken: Callable[[Hands, Any], Term]


class Hands:
    """Where the cards of one rank are. Every answer is a `Condition`, whether or not the hands are known."""

    def __init__(self, holdings: Holdings[Term]) -> None:
        self._holdings = holdings
        self.rank, self.size, self.rules = holdings.rank, holdings.size, holdings.rules
        self.book_size = holdings.book_size

    def __class_getitem__(cls, _: object) -> type[Hands]:
        """`Hands[Any]` is `Hands`."""
        return cls

    def holds(self, seat: int, card: int) -> Condition:
        """The seat holds this card of the rank."""
        return as_condition(self._holdings.holds(seat, card))

    def at_least(self, seat: int, number: int) -> Condition:
        """The seat holds this many cards of the rank, or more."""
        return as_condition(self._holdings.at_least(seat, number))

    def drew(self, slot: int, card: int | None) -> Condition:
        """A deal or a draw, by its number, had this card, or for None any of the rank."""
        return as_condition(self._holdings.drew(slot, card))

    def all_of(self, *conditions: Term) -> Condition:
        return as_condition(terms.all_of(map(as_term, conditions)))

    def any_of(self, *conditions: Term) -> Condition:
        return as_condition(terms.any_of(map(as_term, conditions)))

    def not_(self, condition: Term) -> Condition:
        return ~as_condition(condition)


class OwnOffence(HiddenOffence):
    def __init__(self, validator: Validator) -> None:
        if validator.on not in (Asking, Answering):
            raise ValueError(f"the validator for {validator.kind} must be on Asking or Answering")
        self.kind, self.on, self._broken = validator

    def broken(self, hands: Holdings[Term], step: Step) -> Term:
        condition = self._broken(Hands(hands), step)
        if not isinstance(condition, bool | Condition):
            raise TypeError(f"the validator for {self.kind} must return a condition or a bool, not {condition!r}")
        return as_term(condition)

    def accusation(self, charge: Charge) -> str:
        return f"{charge.who} broke the rule {self.kind} when {charge.asking}"

    def innocence(self, charge: Charge) -> str:
        return f"{charge.who} kept the rule {self.kind}"

    def guilt(self, charge: Charge) -> str:
        return f"{charge.who} broke the rule however the other cards lay"
