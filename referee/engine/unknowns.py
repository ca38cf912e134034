"""What a log leaves open about the play itself, such as whether a draw was made."""

import copy
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from referee.engine.amounts import Amount, Number, Sum, same
from referee.engine.conditions import Condition, Term, all_of, any_of, implies, not_
from referee.engine.unary import Circuit
from referee.engine.worlds import Offence, Worlds

K = TypeVar("K", bound=Hashable)
_SHORT = 40
"""A term of fewer characters is repeated as it is, and a longer one gets a name."""


class Question(NamedTuple):
    """One thing that the event at `at` leaves open. Its answer is a number, and for a yes or no 1 or 0."""

    at: int
    about: Hashable


Reading = Mapping[Question, int]
"""One way to take a log: answers to some or all of its questions."""


class Unknowns:
    """The questions that a replay has met, and the facts and offences that hang on their answers.

    What the `reading` answers is a plain number. So with a full reading, or a log that leaves nothing open, every
    condition is a plain bool and nothing is recorded here. The other answers are integers for the solver; or, with a
    `circuit`, numbers in unary.
    """

    def __init__(self, reading: Reading, circuit: Circuit | None = None) -> None:
        self.reading, self._circuit = reading, circuit
        self.questions: dict[Question, Amount] = {}
        self.facts: list[tuple[int, Term]] = []
        self.offences: list[tuple[Offence, Term]] = []
        self._declarations: list[str] = []

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.questions, twin.facts, twin.offences = dict(self.questions), list(self.facts), list(self.offences)
        twin._declarations = list(self._declarations)
        return twin  # The circuit is shared, since a formula takes only what it needs of it.

    @property
    def are_unary(self) -> bool:
        return bool(self._circuit and self.questions)

    def number(self, question: Question, high: int) -> Number:
        """The answer, from 0 to `high`."""
        if high <= 0 or question in self.reading:
            return self.reading.get(question, 0)
        assert question not in self.questions
        self.questions[question] = self._bounded(high)
        return self.questions[question]

    def flag(self, question: Question, only_if: Term = True) -> Term:
        """The answer to a yes or no. It is no unless `only_if` holds, so that no two readings mean the same."""
        may_be_yes = only_if is not False
        answer = self.number(question, high=int(may_be_yes)) > 0
        self.require(-1, implies(answer, only_if))
        return all_of((answer, may_be_yes))

    def one_of(self, question: Question, options: Mapping[K, Term]) -> dict[K, Term]:
        """For each option, the condition that it is the one taken. One is, of those whose own condition holds.

        The choice is a series of yes-or-no questions. An option is open if its condition holds and none before it was
        taken. It is then taken if its answer is yes, or if no later option could be.
        """
        taken: dict[K, Term] = {}
        left = {option: is_open for option, is_open in options.items() if is_open is not False}
        for option in list(left):
            is_open = self.named_condition(all_of((left.pop(option), *map(not_, taken.values()))))
            others = any_of(left.values())
            chosen = self.flag(Question(question.at, (question.about, option)), all_of((is_open, others)))
            taken[option] = self.named_condition(any_of((chosen, all_of((is_open, not_(others))))))
        return {option: condition for option, condition in taken.items() if condition is not False}

    def one_if(self, condition: Term) -> Number:
        """1 if the condition holds, and otherwise 0."""
        if isinstance(condition, bool):
            return int(condition)
        amount = self._bounded(1)
        self._declarations.append(f"(assert (= {condition} {amount > 0}))")
        return amount

    def _bounded(self, high: int) -> Amount:
        if self._circuit:
            return self._circuit.unknown(high)
        name = f"u{len(self._declarations)}"
        self._declarations.append(f"(declare-const {name} Int)(assert (<= 0 {name} {high}))")
        return Sum.named(name, 0, high)

    def named(self, number: Number) -> Number:
        """The same number under a short name, as in Tseitin's encoding, so that terms do not grow with the log."""
        if not isinstance(number, Sum):
            return number
        if self._circuit:
            return self._circuit.in_unary(number)
        if sum(map(len, number.unknowns)) < _SHORT:
            return number
        return Sum.named(self._define("Int", number), number.low, number.high)

    def named_condition(self, condition: Term) -> Term:
        if isinstance(condition, bool) or len(condition) < _SHORT:
            return condition
        return Condition(self._define("Bool", condition))

    def _define(self, sort: str, value: Amount | Condition) -> str:
        name = f"u{len(self._declarations)}"
        self._declarations.append(f"(declare-const {name} {sort})(assert (= {name} {value}))")
        return name

    def require(self, at: int, condition: Term) -> None:
        """The event at `at` says that the condition holds."""
        if condition is not True:
            self.facts.append((at, condition))

    def state(self, worlds: Worlds, last: int | None = None) -> None:
        """Put all this to the solver, as far as the event `last`."""
        if self._circuit and self.questions:
            worlds.count_in(self._circuit)
        worlds.declare("".join(self._declarations))
        for at, condition in self.facts:
            if last is None or at <= last:
                worlds.fact(at, condition)
        for offence, condition in self.offences:
            if last is None or offence.at <= last:
                worlds.blame(offence, condition)


def answers(worlds: Worlds, questions: Mapping[K, Amount]) -> dict[K, int]:
    """The answers in the world that `allow` has just found."""
    return dict(zip(questions, worlds.values_of(questions.values()), strict=True))


def readings(worlds: Worlds, assumptions: Sequence[Condition], questions: Mapping[K, Amount]) -> Iterator[dict[K, int]]:
    """Each way to answer the questions that some world has: an enumeration of models, by blocking clauses."""
    blocking: list[Condition] = []
    while worlds.allow([*assumptions, *blocking]):
        reading = answers(worlds, questions)
        yield reading
        blocking.append(worlds.name(_differs_from(reading, questions)))


def _differs_from(reading: Mapping[K, int], questions: Mapping[K, Amount]) -> Term:
    return not_(all_of(same(questions[key], answer) for key, answer in reading.items()))


def settled(
    worlds: Worlds, assumptions: Sequence[Condition], questions: Mapping[K, Amount], tries: int
) -> dict[K, int]:
    """The answers that are the same in every world, which are the formula's backbone; or none, if `tries` checks fail.

    It starts with one world's answers. Each check asks for a world that differs in any, and drops those that do.
    """
    found = answers(worlds, questions) if worlds.allow(assumptions) else {}
    for _ in range(tries):
        if not worlds.allow([*assumptions, worlds.name(_differs_from(found, questions))]):
            return found
        other = answers(worlds, {key: questions[key] for key in found})
        found = {key: answer for key, answer in found.items() if other[key] == answer}
    return {}
