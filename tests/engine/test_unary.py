"""Numbers in unary behave as ints do, and cost nothing until a formula needs them."""

from itertools import product
from random import Random

import pytest

from referee import limits
from referee.engine.amounts import capped, either, floored, same, smaller
from referee.engine.search import least_values
from referee.engine.solver import OutOfWork, Work
from referee.engine.unary import Circuit
from referee.engine.worlds import Worlds

# Each takes two numbers and an int. The second of a pair is what it must come to on plain ints.
OPERATIONS = [
    (lambda a, b, n: a + b,) * 2,
    (lambda a, b, n: n + a,) * 2,
    (lambda a, b, n: a * n + b,) * 2,
    (lambda a, b, n: capped(a * 2, n) + b, lambda a, b, n: min(a * 2, n) + b),
    (lambda a, b, n: a - b * n, lambda a, b, n: max(a - b * n, 0)),
    (lambda a, b, n: n - a, lambda a, b, n: max(n - a, 0)),
    (lambda a, b, n: floored(a, n), lambda a, b, n: max(a, n)),
    (lambda a, b, n: smaller(a, b), lambda a, b, n: min(a, b)),
    (lambda a, b, n: either(a > b, n, b) + a, lambda a, b, n: (n if a > b else b) + a),
    (lambda a, b, n: b + either(a <= n, 2), lambda a, b, n: b + (2 if a <= n else 0)),
]
HIGHS = 1, 2, 3


def unary_worlds(work=None):
    worlds = Worlds(work or Work())
    worlds.count_in(Circuit())
    return worlds


def calculate(numbers, steps, *, on_ints):
    numbers = list(numbers)
    for operation, first, second, constant in steps:
        numbers.append(operation[on_ints](numbers[first], numbers[second], constant))
    return numbers


@pytest.mark.parametrize("seed", range(6))
def test_any_calculation_has_just_the_value_that_it_has_on_ints(seed):
    random, worlds = Random(seed), unary_worlds()
    operations = random.sample(OPERATIONS, len(OPERATIONS))
    steps = [(op, *random.sample(range(3 + done), 2), random.randint(1, 3)) for done, op in enumerate(operations)]
    unknowns = list(map(worlds.unknown, HIGHS))
    results = calculate(unknowns, steps, on_ints=False)
    for values in product(*(range(high + 1) for high in HIGHS)):
        given = [worlds.name(same(unknown, value)) for unknown, value in zip(unknowns, values, strict=True)]
        wanted = dict(enumerate(calculate(values, steps, on_ints=True)))
        assert least_values(worlds, given, dict(enumerate(results))) == wanted
        assert not any(worlds.allow([*given, worlds.name(results[i] > value)]) for i, value in wanted.items())


def test_only_the_digits_that_a_formula_depends_on_are_written_out():
    circuit = Circuit()
    count = sum(circuit.unknown(1) for _ in range(2000))
    assert len(list(circuit.digits_behind(count.at_least(2), known=()))) <= 3 * 2000


def test_a_formula_too_long_for_the_work_is_given_up_and_can_be_asked_again():
    work = Work()
    worlds = unary_worlds(work)
    count = sum(worlds.unknown(1) for _ in range(30))
    many, few = worlds.name(count >= 15), worlds.name(count <= 14)
    with pytest.raises(OutOfWork), work.within(1000):
        worlds.allow([many])
    assert worlds.allow([many]) and not worlds.allow([many, few])


def test_one_check_that_is_too_hard_leaves_work_for_other_questions(monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_WORK", 2_000_000)
    worlds = unary_worlds(Work(2_000_000))
    table = [[worlds.unknown(1) for _ in range(12)] for _ in range(13)]
    fits = [*(sum(row) >= 1 for row in table), *(sum(column) <= 1 for column in zip(*table, strict=True))]
    thirteen_in_twelve = list(map(worlds.name, fits))
    with pytest.raises(OutOfWork):
        worlds.allow(thirteen_in_twelve)
    assert worlds.allow(thirteen_in_twelve[1:])


def test_the_solver_gets_its_steps_back_after_a_block_that_had_few():
    work = Work()
    worlds = unary_worlds(work)
    with work.within(300):
        assert worlds.allow([])
    count = sum(worlds.unknown(3) for _ in range(20))
    assert worlds.allow([worlds.name(same(count, 30))])
