"""All that touches z3, which has no type stubs.

Constraints go in as SMT-LIB text, which z3 reads many times faster than its Python API builds them. Work is measured in
z3's own deterministic steps (`rlimit`) and not in seconds, so a limit gives the same verdict on every machine.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any

from referee import limits
from referee.engine.ctrl_c import interruptible, stopped_by_ctrl_c, with_safe_destructor
from referee.errors import RefereeError

# z3 does not count the cost of handing it a question, which is most of the cost for a very long log.
_STEPS_PER_CHARACTER = 3
_STEPS_PER_ASSUMPTION = 30
_MOST_STEPS = 2**32 - 1
_HARD_CHECKS = 20
"""Where one check has a limit of its own, that is this part of the allowance."""

_SETTINGS = {
    "ctrl_c": False,  # z3's own handler loses Ctrl-C, and is unsafe in threads.
    "arith.solver": 2,  # The simpler simplex is quicker on sums this small.
    "arith.propagate_eqs": False,  # There is no other theory to tell.
    "relevancy": 0,  # Nearly every atom matters, so it does not pay to track which do.
}


class Tuning(Enum):
    """What suits a kind of formula, on top of the settings for all. It changes the time, and never the answer."""

    USUAL = ()
    PLAIN = (("phase_selection", 2), ("arith.propagation_mode", 0))
    """Only the hidden cards are open, and each question is easy and much like the last. So the search starts from the
    last world found, and sums are checked without passing their bounds on."""
    LARGE = (("arith.solver", 6), ("relevancy", 2))
    """Many times the size of its log. Most of its atoms do not matter in any one world."""


class OutOfWork(RefereeError):
    """The solver used up its allowance of steps."""


class Work:
    """An allowance of solver steps, shared by all the questions of one verdict.

    They share a z3 context too, and with no other verdict: what a context has seen changes the steps that a
    question takes, and so what fits within the allowance.
    """

    def __init__(self, steps: int = limits.SOLVER_WORK) -> None:
        self.allowance = self.left = steps
        self._context: Any = None
        self._counted = 0

    def context(self) -> Any:
        import z3

        if self._context is None:
            self._context, self._counted = with_safe_destructor(z3.Context)(), 0
        return self._context

    def count_to(self, steps: int) -> None:
        """Spend what the context has done since the last count. z3's counter wraps round."""
        self.left -= (steps - self._counted) % 2**32
        self._counted = steps

    @contextmanager
    def within(self, steps: int) -> Iterator[None]:
        """The block may take only so much of the work that is left."""
        rest = max(self.left - steps, 0)
        self.left -= rest
        try:
            yield
        finally:
            self.left += rest

    @contextmanager
    def stretched(self, times: int) -> Iterator["Work"]:
        """An allowance so many times what is left, of which each step costs this one that much less."""
        larger = Work(max(self.left, 0) * times)
        try:
            yield larger
        finally:
            self.left -= (larger.allowance - larger.left) // times
            larger.release()

    def spend(self, steps: int) -> None:
        """Pay for work that is done in z3's place. Raises `OutOfWork`."""
        self.left -= steps
        if self.left <= 0:
            raise OutOfWork

    def afford(self, characters: int) -> None:
        """Raises `OutOfWork` if a formula of this length would use up all that is left."""
        if _STEPS_PER_CHARACTER * characters >= self.left:
            self.spend(self.left)

    def release(self) -> None:
        """Let go of the context, which takes megabytes."""
        self._context = None


class Solver:
    """One z3 solver. Assumptions are the names of Boolean constants."""

    @interruptible
    def __init__(self, work: Work, tuning: Tuning = Tuning.USUAL) -> None:
        import z3

        self._z3: Any = z3
        self._settings = _SETTINGS | dict(tuning.value)
        self._work, self._context = work, work.context()
        self._ref = self._context.ref()
        self._solver = with_safe_destructor(z3.Solver)(z3.Z3_mk_simple_solver(self._ref), self._context)
        # z3 frees a term that nothing refers to, and the bare pointers in `_constants` do not count.
        self._kept = with_safe_destructor(z3.AstVector)(ctx=self._context)
        self._boolean = z3.Z3_mk_bool_sort(self._ref)
        self._constants: dict[str, Any] = {}
        self._names: dict[int, str] = {}
        self._most_for_one_check = _MOST_STEPS
        self._set_limit()

    def give_up_sooner(self) -> None:
        """For a formula of Booleans alone, whose steps get far slower once a check has learned many clauses."""
        self._most_for_one_check = min(max(self._work.allowance, limits.SOLVER_WORK) // _HARD_CHECKS, _MOST_STEPS)

    @interruptible
    def add(self, text: str) -> None:
        self._work.left -= _STEPS_PER_CHARACTER * len(text)
        self._solver.from_string(text)

    @interruptible
    def check(self, assumptions: Sequence[str]) -> bool:
        """Whether the constraints and these assumptions can all hold. Raises `OutOfWork`."""
        z3, work = self._z3, self._work
        if work.left <= 0:
            raise OutOfWork
        # Setting the limit is slow, so it is left as long as it is near enough.
        wanted = min(work.left, self._most_for_one_check)
        if not wanted <= self._limit <= 2 * wanted:
            self._set_limit()
        array = (z3.Ast * len(assumptions))(*map(self._constant, assumptions))
        with stopped_by_ctrl_c(self._context.interrupt):
            result = z3.Z3_solver_check_assumptions(self._ref, self._solver.solver, len(array), array)
        work.count_to(self._steps())
        work.left -= _STEPS_PER_ASSUMPTION * len(assumptions)
        if result == z3.Z3_L_UNDEF:
            # If the check's own limit was reached, other questions go on. Its steps were slow, so they count twice.
            work.left = max(work.left - self._limit, 0)
            raise OutOfWork
        return bool(result == z3.Z3_L_TRUE)

    @interruptible
    def core(self) -> set[str]:
        """An unsatisfiable core: assumptions that suffice for the last check's failure. It need not be minimal."""
        z3, core = self._z3, self._fetch(self._z3.AstVector, self._z3.Z3_solver_get_unsat_core)
        return {self._names[z3.Z3_ast_vector_get(self._ref, core.vector, i).value] for i in range(len(core))}

    @interruptible
    def true_among(self, names: Sequence[str]) -> set[str]:
        """Those of the Boolean constants that are true in the last check's model."""
        values = zip(names, self._evaluate(names, self._boolean), strict=True)
        return {name for name, value in values if self._z3.Z3_get_bool_value(self._ref, value) == self._z3.Z3_L_TRUE}

    @interruptible
    def values_of(self, names: Sequence[str]) -> list[int]:
        """The values of integer constants in the last check's model."""
        values = self._evaluate(names, self._z3.Z3_mk_int_sort(self._ref))
        return [int(self._z3.Z3_get_numeral_string(self._ref, value)) for value in values]

    def _evaluate(self, names: Sequence[str], sort: Any) -> Iterator[Any]:
        """Each value must be read before the next is asked for, since z3 may then free it."""
        model = self._fetch(self._z3.ModelRef, self._z3.Z3_solver_get_model)
        result = (self._z3.Ast * 1)()
        for name in names:
            self._z3.Z3_model_eval(self._ref, model.model, self._constant(name, sort), True, result)
            yield result[0]

    def _set_limit(self) -> None:
        self._limit = min(max(self._work.left, 1), self._most_for_one_check)
        self._solver.set(rlimit=self._limit, **self._settings)

    def _fetch(self, kind: type, getter: Callable[[Any, Any], Any]) -> Any:
        return with_safe_destructor(kind)(getter(self._ref, self._solver.solver), self._context)

    def _constant(self, name: str, sort: Any = None) -> Any:
        if name not in self._constants:
            z3 = self._z3
            constant = z3.Z3_mk_const(self._ref, z3.Z3_mk_string_symbol(self._ref, name), sort or self._boolean)
            z3.Z3_ast_vector_push(self._ref, self._kept.vector, constant)
            self._constants[name], self._names[constant.value] = constant, name
        return self._constants[name]

    def _steps(self) -> int:
        """The steps that the context has taken so far."""
        z3, statistics = self._z3, self._fetch(self._z3.Statistics, self._z3.Z3_solver_get_statistics)
        for i in reversed(range(len(statistics))):
            if z3.Z3_stats_get_key(self._ref, statistics.stats, i) == "rlimit count":
                if z3.Z3_stats_is_uint(self._ref, statistics.stats, i):
                    return int(z3.Z3_stats_get_uint_value(self._ref, statistics.stats, i))
                return int(z3.Z3_stats_get_double_value(self._ref, statistics.stats, i))
        return 0
