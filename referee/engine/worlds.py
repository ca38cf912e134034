"""The worlds that fit a log, as a formula that can be questioned.

A *world* is one way in which all the hidden cards could have lain: a model of the formula. Solving is incremental,
under assumptions, so the formula is built once and each question only switches parts of it on.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import count, pairwise
from math import inf
from typing import NamedTuple

from referee.engine.amounts import ZERO, Amount, Sum, same
from referee.engine.conditions import Condition, Term, any_of, as_condition, not_
from referee.engine.solver import Solver, Tuning, Work
from referee.engine.unary import Circuit

_WORLDS_KEPT = 64


class Offence(NamedTuple):
    """One breach of a rule. `at` is the index of its event in `Log.entries`."""

    at: int
    seat: int
    kind: str
    rank: str | None = None


class Worlds:
    """An encoder states facts and offences here; a question is a list of named assumptions.

    The facts of each event are implied by that event's *guard*, a selector literal. Normally a guard implies the one
    before, so assuming one guard asks about a prefix of the log, and an encoder may build on earlier facts. With
    `covering`, guards are independent: an event whose guard is not assumed is *covered*, as if by a hand over its line.
    """

    def __init__(self, work: Work, *, covering: bool = False, tuning: Tuning = Tuning.USUAL) -> None:
        self.work, self.covering = work, covering
        self.innocence: dict[Offence, Condition] = {}
        """For each offence that some world might have, the assumption that it did not happen. To leave one out
        claims nothing: were it to claim the offence, z3 would set out to find a world in which everyone cheats."""
        self.guards: dict[int, Condition] = {}
        self._solver = Solver(work, tuning)
        self._text: list[str] = []
        self._numbers = count()
        self._circuit: Circuit | None = None
        self._digits: set[str] = set()
        """Those of the circuit's that the solver has been given."""
        self._implied_at: Callable[[int], Term] = lambda at: True
        self._prefixes: set[int] = set()
        """Those for which it has been stated."""
        self._chained = covering
        self._allowed: list[frozenset[Condition]] = []
        """Sets of assumptions that some world fits, found since the formula last grew."""

    # For encoders

    def count_in(self, circuit: Circuit) -> None:
        """From here on, unknown numbers are in unary."""
        self._circuit = circuit
        self._solver.give_up_sooner()

    def unknown(self, high: int) -> Amount:
        """A new number from 0 to `high`."""
        if high <= 0:
            return ZERO
        if self._circuit:
            return self._circuit.unknown(high)
        name = f"n{next(self._numbers)}"
        self._text.append(f"(declare-const {name} Int)(assert (>= {name} 0))(assert (<= {name} {high}))")
        return Sum.named(name, 0, high)

    def declare(self, text: str) -> None:
        """Take in constants that were named elsewhere, as SMT-LIB text."""
        self._text.append(text)

    def flag(self) -> Condition:
        """A new Boolean."""
        name = Condition(f"b{next(self._numbers)}")
        self._text.append(f"(declare-const {name} Bool)")
        return name

    def name(self, condition: Term) -> Condition:
        """A Boolean that is true just when the condition is, to assume or to read from a model."""
        name = self.flag()
        self._text.append(f"(assert (= {name} {as_condition(condition)}))")
        return name

    def name_amount(self, amount: Amount) -> Amount:
        """A single unknown that equals the amount, to read from a model."""
        if self._circuit:
            unknown = self._circuit.unknown(amount.high - amount.low) + amount.low
            self.always(same(unknown, amount))
            return unknown
        name = f"n{next(self._numbers)}"
        self._text.append(f"(declare-const {name} Int)(assert (= {name} {amount}))")
        return Sum.named(name, amount.low, amount.high)

    def always(self, condition: Term) -> None:
        if condition is not True:
            self._text.append(f"(assert {as_condition(condition)})")

    def fact(self, at: int, condition: Term) -> None:
        """The event at `at` says that the condition holds. What is so before any event has `at` -1."""
        if at < 0:
            self.always(condition)
        elif condition is not True:
            if at not in self.guards:
                self.guards[at] = self.flag()
            self._text.append(f"(assert (=> {self.guards[at]} {as_condition(condition)}))")

    def given(self, at: int, condition: Term) -> None:
        """Like `fact`, for what stays known when the event is covered."""
        self.fact(-1 if self.covering else at, condition)

    def implied_by_prefix(self, condition_at: Callable[[int], Term]) -> None:
        """The log up to any event implies this condition for that event, which helps the solver.

        It is stated only for the prefixes that are asked about.
        """
        self._implied_at = condition_at

    def blame(self, offence: Offence, condition: Term) -> None:
        """The offence is committed where the condition holds, or where an earlier condition for it does."""
        if offence in self.innocence:
            condition = any_of((condition, not_(self.innocence[offence])))
        if condition is not False:
            self.innocence[offence] = innocent = self.flag()
            self._text.append(f"(assert (not (and {innocent} {as_condition(condition)})))")

    # For questions

    def up_to(self, at: int | None = None) -> list[Condition]:
        """The assumptions that put the log in force as far as this event, by default all of it."""
        times = sorted(time for time in self.guards if at is None or time <= at)
        if self.covering or not times:
            return [self.guards[time] for time in times]
        last = times[-1]
        if last not in self._prefixes:
            self._prefixes.add(last)
            self.fact(last, self._implied_at(last))
        return [self.guards[last]]

    def allow(self, assumptions: Sequence[Condition]) -> bool:
        """Whether some world fits these assumptions."""
        if not self._chained:
            chain = [self.guards[time] for time in sorted(self.guards)]
            self._text += [f"(assert (=> {later} {earlier}))" for earlier, later in pairwise(chain)]
            self._chained = True
        if self._text:
            self._solver.add(self._with_digits("".join(self._text)))
            self._text, self._allowed = [], []
        fits = self._solver.check(assumptions)
        if fits:
            self._allowed = [*self._allowed[-_WORLDS_KEPT:], frozenset(assumptions)]
        return fits

    def _with_digits(self, formula: str) -> str:
        """Adds the definitions of the digits that are new in the formula."""
        if not self._circuit:
            return formula
        new, length = {}, 0
        for digit, clauses in self._circuit.digits_behind(formula, self._digits):
            new[digit] = clauses
            length += len(clauses)
            self.work.afford(length)
        self._digits.update(new)
        return "".join([*(f"(declare-const {digit} Bool)" for digit in new), formula, *new.values()])

    def _can_hold(self, assumptions: Sequence[Condition]) -> bool:
        """As `allow`, for a caller that reads no world. One that was found for more assumptions then serves again."""
        is_known = not self._text and any(allowed.issuperset(assumptions) for allowed in self._allowed)
        return is_known or self.allow(assumptions)

    def true_among(self, names: Iterable[Condition]) -> set[Condition]:
        """Which of these Booleans are true in the world that `allow` has just found."""
        return set(map(Condition, self._solver.true_among(list(names))))

    def values_of(self, unknowns: Iterable[Amount]) -> list[int]:
        """The values of these single unknowns in the world that `allow` has just found."""
        if not self._circuit:
            return self._solver.values_of(list(map(str, unknowns)))
        numbers = list(map(self._circuit.in_unary, unknowns))
        true = self._solver.true_among([digit for number in numbers for digit in number.digits()])
        return [number.low + len(true.intersection(number.digits())) for number in numbers]

    def clash(
        self, fixed: Sequence[Condition], optional: Sequence[Condition], tries: float = inf
    ) -> list[Condition] | None:
        """A minimal unsatisfiable subset (MUS) of `optional`; or None, if some world fits all the assumptions.

        `fixed` are assumed throughout. No world fits the subset, and some world does once any member is left out.

        The method is deletion: each member is left out in turn, and is needed if the rest can then hold. They are tried
        in the order given, so the result does not depend on z3's unsatisfiable core, which only saves the check for a
        member outside it. After `tries` checks the rest of the core is kept, so the subset may not be minimal.
        """
        if self._can_hold([*fixed, *optional]):
            return None
        core = self._solver.core()
        needed: list[Condition] = []
        for i, name in enumerate(optional):
            if name not in core:
                continue
            tries -= 1
            if tries < 0 or self._can_hold([*fixed, *needed, *optional[i + 1 :]]):
                needed.append(name)
            else:
                core = self._solver.core()
        return needed

    def first_failure(self, assumptions: Sequence[Condition], earliest: int = 0, likely: int | None = None) -> int:
        """The first event, from `earliest` on, at which no world fits; the whole log must have none.

        A longer prefix has fewer worlds, so this is a binary search. It looks first at the `likely` event, which is by
        default the last, and then at the earliest.
        """
        times = [earliest, *sorted(time for time in self.guards if time > earliest)]

        def fails(time: int) -> bool:
            return not self._can_hold([*self.up_to(time), *assumptions])

        low, high = 0, len(times) - 1
        guess = high if likely is None else bisect_right(times, likely) - 1
        for place in (guess - 1, guess, 0):
            if not low <= place < high:
                continue
            if fails(times[place]):
                high = place
            else:
                low = place + 1
        return times[bisect_left(times, True, low, high, key=fails)]
