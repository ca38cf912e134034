"""Questions about offences that take more than one check: what is certain, and what is the least.

A *clash* is an unsatisfiable subset of assumptions, as `Worlds.clash` finds it.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from referee.engine.amounts import Amount, Number
from referee.engine.conditions import Condition, Term, all_of, any_of, at_least_of, implies, not_
from referee.engine.solver import OutOfWork
from referee.engine.unknowns import answers
from referee.engine.worlds import Offence, Worlds
from referee.errors import ImpossibleLogError, KnowledgeError

K = TypeVar("K", bound=Hashable)


def certainties(worlds: Worlds, offences: Collection[Offence]) -> Iterator[list[Offence]]:
    """Groups of these offences, of which at least one happened in every world, and none can be dropped.

    These are disjoint minimal unsatisfiable subsets of the assumptions of innocence: each is taken out as it is found,
    until the rest can all hold. So some world has none of the offences that are in no group, and the groups of one are
    just the offences that are proven. Groups within a rank come first, as they make the plainest arguments.
    """
    log = worlds.up_to()
    # A clash drops the first assumptions that it can. With the late lines first, it keeps the early ones.
    left = {worlds.innocence[offence]: offence for offence in sorted(offences, reverse=True)}
    cleared: set[str | None] = set()
    # Finding a world costs far more than finding a clash, so only the ranks of a clash are tried alone.
    while core := worlds.clash(log, [name for name in left if left[name].rank not in cleared], tries=0):
        rank = left[core[-1]].rank
        if names := worlds.clash(log, [name for name in left if left[name].rank == rank]):
            yield sorted(left.pop(name) for name in names)
        else:
            cleared.add(rank)
    # What is left spans several ranks. With no rank cleared, the last check above has shown that nothing is left.
    while cleared and (names := worlds.clash(log, list(left))):
        yield sorted(left.pop(name) for name in names)


def least(worlds: Worlds, costs: Mapping[tuple[Offence, ...], int]) -> Iterator[int]:
    """Rising lower bounds on the least cost of any world. The last is exact.

    A world pays the cost of a group in `costs` once if it has any offence of the group. This is weighted MaxSAT, solved
    by the core-guided method MaxRes (Narodytska and Bacchus, 2014). Some member of a clash must fail, so its cheapest
    cost is added to the bound and taken off each member. New assumptions, at that cost, charge for every further member
    that fails. For a clash of a, b and c they are `b or a` and `c or (b and a)`: if one of the three fails, both
    hold; if two fail, one holds; and if all fail, neither does.
    """
    log, bound = worlds.up_to(), 0
    weights = {_innocent_of(worlds, group): cost for group, cost in costs.items() if cost}
    yield bound
    while clash := worlds.clash(log, list(weights), tries=0):
        cheapest = min(weights[name] for name in clash)
        bound += cheapest
        yield bound
        for name in clash:
            weights[name] -= cheapest
        earlier = clash[0]
        for name in clash[1:]:
            weights[worlds.name(any_of((name, earlier)))] = cheapest
            earlier = worlds.name(all_of((name, earlier)))
        weights = {name: weight for name, weight in weights.items() if weight}


def least_values(worlds: Worlds, assumptions: Sequence[Condition], numbers: Mapping[K, Number]) -> dict[K, int]:
    """The least that each number is in any world that fits the assumptions, of which there must be one.

    It starts from one world's values. Each check asks for a world in which any is lower, and lowers those that are.
    """
    known = {key: number for key, number in numbers.items() if isinstance(number, int)}
    names = {key: worlds.name_amount(number) for key, number in numbers.items() if isinstance(number, Amount)}
    least = {key: name.high for key, name in names.items()}
    any_lower: Term = bool(names)
    while any_lower is not False and worlds.allow([*assumptions, worlds.name(any_lower)]):
        least = {key: min(value, least[key]) for key, value in answers(worlds, names).items()}
        any_lower = any_of(name < least[key] for key, name in names.items())
    return known | least


def fewest_offences(worlds: Worlds) -> int:
    """The fewest in any world, of which there must be one. Raises `OutOfWork`."""
    return max(least(worlds, {(offence,): 1 for offence in sorted(worlds.innocence)}))


def fewest_in_possible_log(worlds: Worlds, lines: Sequence[int]) -> int:
    """The fewest offences in any world, for working out odds. Raises `KnowledgeError` if there is none.

    `lines` has the line of each event, for that error.
    """
    try:
        if not worlds.allow(worlds.up_to()):
            raise ImpossibleLogError(lines[worlds.first_failure([])] if lines else 1)
        return fewest_offences(worlds)
    except OutOfWork:
        raise KnowledgeError("the solver's limit was reached before the fewest offences were known.") from None


def at_most(worlds: Worlds, offences: int, seat: int | None = None) -> list[Condition]:
    """The assumptions that a world has no more than this many offences: in all, or by one seat."""
    innocence = [name for offence, name in worlds.innocence.items() if seat in (None, offence.seat)]
    if not offences:
        return innocence
    few = worlds.flag()
    # As a sum of integers, this takes z3 thirty times as long.
    worlds.always(implies(few, not_(at_least_of(map(not_, innocence), offences + 1))))
    return [few]


def possible_among(worlds: Worlds, assumptions: Sequence[Condition], names: Iterable[Condition]) -> set[Condition]:
    """Those of the named conditions that hold in some world; at a limit, all that might.

    Each check asks for a world with any condition not yet found, as in computing a backbone. So one world settles many.
    """
    left, found = list(names), set[Condition]()
    try:
        while left and worlds.allow([*assumptions, worlds.name(any_of(left))]):
            found |= worlds.true_among(left)
            left = [name for name in left if name not in found]
    except OutOfWork:
        found.update(left)
    return found


def _innocent_of(worlds: Worlds, group: Sequence[Offence]) -> Condition:
    names = [worlds.innocence[offence] for offence in group]
    return names[0] if len(names) == 1 else worlds.name(all_of(names))


def suspects(worlds: Worlds, fewest: int) -> set[Offence]:
    """The offences that some world with only this many has."""
    guilty = {worlds.name(not_(innocent)): offence for offence, innocent in worlds.innocence.items()}
    return {guilty[name] for name in possible_among(worlds, [*worlds.up_to(), *at_most(worlds, fewest)], guilty)}
