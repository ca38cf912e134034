"""One rank's cards, as the rules see them, and the walk that takes them through a script."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from referee.asking.steps import BOOKED, Arrive, Handover, Maybe, Pause, Scatter, Seen, Shed, Show, Step
from referee.model.asking_rules import AskingRules

C = TypeVar("C")
"""A condition: a bool when the hands are known, a numpy mask over a table of ways, or a term for the solver."""
_OPEN_STEPS = Maybe, Shed, Scatter


class Rule(Protocol):
    kind: str
    names_cards: bool

    def broken(self, hands: Holdings[Any], step: Any) -> Any: ...


RuleBook = Mapping[type[Step], Sequence[Rule]]
"""The rules in force, by the step that they judge."""


class Holdings(ABC, Generic[C]):
    """Where the cards of one rank are. A rule that is built from these methods serves every back end."""

    def __init__(self, rank: str, size: int, rules: AskingRules) -> None:
        self.rank = rank
        self.size = size
        self.rules = rules
        self.book_size = rules.cards_in_book(size)
        self.overdue: dict[int, C] = {}
        """Per seat: it held the book at the last ask, and has ever since."""

    @abstractmethod
    def holds(self, seat: int, card: int) -> C: ...

    @abstractmethod
    def at_least(self, seat: int, number: int) -> C: ...

    @abstractmethod
    def drew(self, slot: int, card: int | None) -> C: ...

    @abstractmethod
    def all_of(self, *conditions: C) -> C: ...

    @abstractmethod
    def not_(self, condition: C) -> C: ...

    def has_book(self, seat: int) -> C:
        return self.at_least(seat, self.book_size)

    # What a back end does with the facts of a script

    @abstractmethod
    def arrive(self, step: Arrive) -> None: ...

    @abstractmethod
    def see(self, step: Seen) -> None: ...

    @abstractmethod
    def show(self, step: Show) -> None: ...

    @abstractmethod
    def move(self, step: Handover) -> None: ...

    def open_step(self, step: Maybe | Shed | Scatter, rule_book: RuleBook) -> None:
        """A step that leaves the play itself open. A back end that follows one known deal never meets one."""
        raise NotImplementedError

    @abstractmethod
    def blame(self, at: int, seat: int, kind: str, condition: C) -> None:
        """Take note that an offence happened if the condition holds, which is not plainly False."""

    def follow(self, script: Iterable[Step], rule_book: RuleBook) -> None:
        """Take the cards through a script, judging each step on the way."""
        for step in script:
            if type(step) is Handover:
                self.move(step)
                if self.overdue and (overdue := self.overdue.pop(step.seat, None)) is not None and step.taker != BOOKED:
                    self.overdue[step.seat] = self.all_of(overdue, self.has_book(step.seat))
            elif type(step) is Pause:
                self._pause(step, rule_book[Pause])
            elif (rules := rule_book.get(type(step))) is not None:
                for rule in rules:
                    if (condition := rule.broken(self, step)) is not False:
                        self.blame(step.at, step.seat, rule.kind, condition)  # type: ignore[union-attr]
            elif type(step) is Arrive:
                self.arrive(step)
            elif type(step) is Seen:
                self.see(step)
            elif type(step) is Show:
                self.show(step)
            elif isinstance(step, _OPEN_STEPS):
                self.open_step(step, rule_book)

    def _pause(self, step: Pause, rules: Sequence[Rule]) -> None:
        for seat in step.seats if rules else ():
            if (held := self.at_least(seat, self.book_size)) is False:
                continue
            for rule in rules:
                self.blame(step.at, seat, rule.kind, rule.broken(self, Pause(step.at, (seat,))))
            self.overdue[seat] = held
