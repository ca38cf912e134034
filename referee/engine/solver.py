"""All that touches z3, which has no type stubs.

Constraints go in as SMT-LIB text, which z3 reads many times faster than its Python API builds them.
"""

import threading
from collections.abc import Sequence
from typing import Any

from referee import limits
from referee.errors import RefereeError

_per_thread = threading.local()

# z3 does not count the cost of handing it a question, which is most of the cost for a very long log.
_STEPS_PER_CHARACTER = 3
_STEPS_PER_ASSUMPTION = 30


class OutOfWork(RefereeError):
    """The solver used up its allowance of steps."""


class Work:
    """An allowance of solver steps, shared by all the questions of one verdict."""

    def __init__(self, steps: int = limits.SOLVER_WORK) -> None:
        self.left = steps


class Solver:
    """One z3 solver. Assumptions are the names of Boolean constants."""

    def __init__(self, work: Work) -> None:
        import z3

        if not hasattr(_per_thread, "context"):  # A context is costly, and not safe to share.
            _per_thread.context = z3.Context()
        self._z3: Any = z3
        self._context = _per_thread.context
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("arith.solver", 2)  # The simpler simplex is quicker on sums this small.
        self._work = work
        self._constants: dict[str, Any] = {}
        self._names: dict[int, str] = {}
        self._limit = 0

    def add(self, text: str) -> None:
        self._work.left -= _STEPS_PER_CHARACTER * len(text)
        self._solver.from_string(text)

    def check(self, assumptions: Sequence[str]) -> bool:
        """Whether the constraints and these assumptions can all hold. Raises `OutOfWork`."""
        z3, work = self._z3, self._work
        if work.left <= 0:
            raise OutOfWork
        if not self._limit or self._limit > 2 * work.left:  # Setting it is slow, so not for every check.
            self._limit = min(work.left, 2**32 - 1)
            self._solver.set("rlimit", self._limit)
        array = (z3.Ast * len(assumptions))(*[self._constant(name).ast for name in assumptions])
        before = self._steps()
        result = z3.Z3_solver_check_assumptions(self._context.ref(), self._solver.solver, len(array), array)
        work.left -= (self._steps() - before) % 2**32 + _STEPS_PER_ASSUMPTION * len(assumptions)
        if result == z3.Z3_L_UNDEF:
            if self._solver.reason_unknown().startswith("interrupted"):
                raise KeyboardInterrupt
            work.left = 0
            raise OutOfWork
        return bool(result == z3.Z3_L_TRUE)

    def core(self) -> set[str]:
        """Assumptions that suffice for the last check's failure. They need not be minimal."""
        z3, context, core = self._z3, self._context.ref(), self._solver.unsat_core()
        return {self._names[z3.Z3_ast_vector_get(context, core.vector, i).value] for i in range(len(core))}

    def true_among(self, names: Sequence[str]) -> set[str]:
        """Those of the Boolean constants that are true in the last check's model."""
        z3, context, model = self._z3, self._context.ref(), self._solver.model()
        value, found = (z3.Ast * 1)(), set()
        for name in names:
            z3.Z3_model_eval(context, model.model, self._constant(name).ast, True, value)
            if z3.Z3_get_bool_value(context, value[0]) == z3.Z3_L_TRUE:
                found.add(name)
        return found

    def values_of(self, names: Sequence[str]) -> list[int]:
        """The values of integer constants in the last check's model."""
        model = self._solver.model()
        return [model.eval(self._z3.Int(name, self._context), model_completion=True).as_long() for name in names]

    def _constant(self, name: str) -> Any:
        if name not in self._constants:
            self._constants[name] = constant = self._z3.Bool(name, self._context)
            self._names[constant.ast.value] = name
        return self._constants[name]

    def _steps(self) -> int:
        """The steps that this thread's context has taken so far."""
        z3, context, statistics = self._z3, self._context.ref(), self._solver.statistics()
        for i in reversed(range(len(statistics))):
            if z3.Z3_stats_get_key(context, statistics.stats, i) == "rlimit count":
                if z3.Z3_stats_is_uint(context, statistics.stats, i):
                    return int(z3.Z3_stats_get_uint_value(context, statistics.stats, i))
                return int(z3.Z3_stats_get_double_value(context, statistics.stats, i))
        return 0
