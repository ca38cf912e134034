"""Choosing a few single slips to suggest: the cheapest of each kind, and then the cheapest of the rest."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from referee.engine.solver import OutOfWork, Work
from referee.family.slips import SlipKind
from referee.family.survey import Lead
from referee.verdict.mending.versions import Version

_TRIES_OF_ONE_KIND = 40
_PATIENCE = 1_000_000
"""The work that goes on further slips once one is in hand."""

Weigh = Callable[[Version], float]
"""What a version's offences cost, or infinity if it will not do. Raises `OutOfWork`."""


class _Weighed(NamedTuple):
    cost: float
    number: int
    version: Version


def likeliest(base: Version, leads: Iterable[Lead], weigh: Weigh, work: Work, most: int) -> list[Version]:
    """Versions that each add one of the leads to `base`, from the cheapest."""
    by_kind: dict[SlipKind, list[Lead]] = defaultdict(list)
    for lead in _in_order_to_try(leads):
        by_kind[lead.slip.kind].append(lead)
    scales = _Scales(base, weigh, work)
    kinds = [scales.in_order(of_one_kind) for of_one_kind in by_kind.values()]
    chosen = sorted(weighed for kind in kinds for weighed in islice(kind, 1))[:most]
    chosen += islice(heapq.merge(*kinds), most - len(chosen))
    return [weighed.version for weighed in sorted(chosen)]


def _in_order_to_try(leads: Iterable[Lead]) -> list[Lead]:
    """By their guesses. Among equals the lines take turns, from the last, so that a few choices are not all on one."""
    seen = Counter[tuple[float, int]]()
    keyed = []
    for lead in leads:
        seen[lead.guess, lead.slip.at] += 1
        keyed.append(((lead.guess, seen[lead.guess, lead.slip.at], -lead.slip.at), lead))
    return [lead for _, lead in sorted(keyed, key=lambda pair: pair[0])]


class _Scales:
    def __init__(self, base: Version, weigh: Weigh, work: Work) -> None:
        self._base, self._weigh, self._work = base, weigh, work
        self._tried: set[str] = set()
        self._stop_at = 0

    def in_order(self, leads: Sequence[Lead]) -> Iterator[_Weighed]:
        """Leads are weighed only as far as their guesses are below the cost of what is in hand."""
        in_hand: list[_Weighed] = []
        for number, lead in enumerate(leads[:_TRIES_OF_ONE_KIND]):
            while in_hand and in_hand[0].cost <= self._base.cost + lead.guess:
                yield heapq.heappop(in_hand)
            if self._work.left <= (self._stop_at if number else 0):  # Each kind gets at least one try.
                break
            if weighed := self._weighed(lead):
                heapq.heappush(in_hand, weighed)
        yield from sorted(in_hand)

    def _weighed(self, lead: Lead) -> _Weighed | None:
        version = self._base.plus([lead.slip])
        if version is None or version.key in self._tried:
            return None
        self._tried.add(version.key)
        try:
            cost = version.cost + self._weigh(version)
        except OutOfWork:
            return None
        if cost == inf:
            return None
        self._stop_at = self._stop_at or max(self._work.left - _PATIENCE, 1)
        return _Weighed(cost, len(self._tried), version)
