"""One rank's cards, as validators see them, and the walk that takes them through a script."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from referee.asking.story import BOOKED, Arrive, Move, Pause, Seen, Show, Step
from referee.model.asking_rules import AskingRules

C = TypeVar("C")
"""A condition: a bool when the hands are known, a numpy mask over a table of ways, or a z3 term."""


class Validator(NamedTuple):
    """A rule. At each step of type `on`, `broken(hands, step)` is the condition under which the step's
    seat commits an offence of this `kind`."""

    kind: str
    on: type[Step]
    broken: Callable[[Hands[Any], Any], Any]


class Hands(ABC, Generic[C]):
    """Where the cards of one rank are.

    A validator builds its condition from `holds`, `at_least`, `drew`, `all_of`, `any_of` and `not_`,
    and never from Python's own `and`, `or` and `not`. That is what lets one validator serve known and
    unknown hands alike.
    """

    def __init__(self, rank: str, size: int, rules: AskingRules) -> None:
        self.rank = rank
        self.size = size
        self.rules = rules
        self.book_size = rules.book_size or size
        self.overdue: dict[int, C] = {}
        """Per seat: it held the book at the last ask, and has ever since."""

    @abstractmethod
    def holds(self, seat: int, card: int) -> C:
        """The seat holds this card of the rank."""

    @abstractmethod
    def at_least(self, seat: int, number: int) -> C:
        """The seat holds this many cards of the rank, or more."""

    @abstractmethod
    def drew(self, slot: int, card: int | None) -> C:
        """The slot held this card, or, for None, any of the rank."""

    @abstractmethod
    def all_of(self, *conditions: C) -> C: ...

    @abstractmethod
    def any_of(self, *conditions: C) -> C: ...

    @abstractmethod
    def not_(self, condition: C) -> C: ...

    # What a back end does with the facts of a script

    @abstractmethod
    def arrive(self, step: Arrive) -> None: ...

    @abstractmethod
    def see(self, step: Seen) -> None: ...

    @abstractmethod
    def show(self, step: Show) -> None: ...

    @abstractmethod
    def move(self, step: Move) -> None: ...

    @abstractmethod
    def blame(self, at: int, seat: int, kind: str, condition: C) -> None:
        """Take note that an offence happened if the condition holds, which is not plainly False."""

    def follow(self, script: Iterable[Step], validators: dict[type[Step], Sequence[Validator]]) -> None:
        """Take the cards through a script, judging each step on the way."""
        for step in script:
            if type(step) is Move:
                self.move(step)
                if (overdue := self.overdue.pop(step.seat, None)) is not None and step.taker != BOOKED:
                    self.overdue[step.seat] = self.all_of(overdue, self.at_least(step.seat, self.book_size))
            elif type(step) is Pause:
                self._pause(step, validators[Pause])
            elif type(step) is Arrive:
                self.arrive(step)
            elif type(step) is Seen:
                self.see(step)
            elif type(step) is Show:
                self.show(step)
            else:
                for kind, _, broken in validators[type(step)]:
                    if (condition := broken(self, step)) is not False:
                        self.blame(step.at, step.seat, kind, condition)  # type: ignore[union-attr]

    def _pause(self, step: Pause, validators: Sequence[Validator]) -> None:
        for seat in step.seats if validators else ():
            if (held := self.at_least(seat, self.book_size)) is False:
                continue
            for kind, _, broken in validators:
                self.blame(step.at, seat, kind, broken(self, Pause(step.at, (seat,))))
            self.overdue[seat] = held
