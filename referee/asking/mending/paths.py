"""The cheapest account of each rank's cards, and of all the ranks together.

One rank's trellis has three sections for each entry: the draws left out before it, a hit that may be missing there,
and the entry itself. As written, the second is empty and the third has one branch. With slips allowed, the third also
has each way in which the line could be miswritten or doubled.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import inf

import numpy as np

from referee.asking.mending.kit import Hits, Kit, Shape
from referee.asking.mending.script import Script, Steps
from referee.asking.mending.turns import TurnOrder
from referee.engine import trellis
from referee.engine.sharing import Group, Sharing, steps_to_share
from referee.engine.trellis import NO_SECTION, Branch, Costs, Section
from referee.events import Ask, Book, Claim, Counts, Draw, Event, Hand, Reveal
from referee.family.slips import SLIP, TIE, Slip, missing

_ARRIVALS, _MISSING, _ENTRY = range(3)
_SECTIONS = 3
_MOST_STEPS_TO_SHARE = 500_000_000
_COSTS_KEPT = 16_000_000
"""The passes over the ranks used last are kept, up to about so many numbers."""

Alternatives = Callable[[int], Sequence[tuple[Slip, float]]]
"""For an entry, the slips that a path may choose there, each with its cost."""
Hitters = Callable[[int], Sequence[int]]
"""For an entry, the seats that may have made a hit just before it. As a rule they are those who hold the turn."""


class Paths:
    """`local` has each rank's least cost by itself, and `total` is that of all, in hands with so much `room`.

    Without `alternatives`, no slip is allowed. A missing hit is made by one of the `hitters` of its place. Unless it
    `is_shared`, the room was too large a matter to allow for.
    """

    def __init__(
        self,
        kit: Kit,
        script: Script,
        turns: TurnOrder,
        room: Sequence[int],
        alternatives: Alternatives | None = None,
        hitters: Hitters | None = None,
    ) -> None:
        self._kit, self._script, self.turns, self._room, self._alternatives = kit, script, turns, room, alternatives
        self._hitters = hitters or turns.holders
        self.effort = 0
        self._ranks = range(len(kit.game.deck.ranks))
        self._own: list[list[int]] = [[] for _ in self._ranks]
        """For each rank, the entries that bear on it."""
        for at, effects in enumerate(script.effects):
            for rank in effects:
                self._own[rank].append(at)
        self._common = {shape: self._common_sections(shape) for shape in set(kit.shapes)}
        self._sections = [self._sections_of(rank) for rank in self._ranks]
        numbers = max(self._numbers_in_a_pass(rank) for rank in self._ranks)
        self._onward = lru_cache(max(_COSTS_KEPT // numbers, 1))(self._backward)
        self._so_far = lru_cache(max(_COSTS_KEPT // numbers, 2))(self._forward)
        self._by_share = [kit.states(rank).by_share(self._onward(rank)[0]) for rank in self._ranks]
        self.local = [float(costs.min()) for costs in self._by_share]
        self._sharing = self._share() if sum(self.local) < inf else None
        self.is_shared = self._sharing is not None or sum(self.local) == inf
        self.total = self._sharing.cheapest if self._sharing else sum(self.local)

    # The trellises

    def _common_sections(self, shape: Shape) -> list[Section]:
        """Those of a rank that no entry bears on."""
        sections = []
        for arrivals, event in zip(self._script.arrivals, self._script.events, strict=True):
            pause = self._kit.translator.pause(event)
            sections.append(self._kit.section(shape, arrivals) if arrivals else NO_SECTION)
            sections.append(NO_SECTION)
            sections.append(self._kit.section(shape, pause, idempotent=True) if pause else NO_SECTION)
        return sections

    def _sections_of(self, rank: int) -> list[Section]:
        kit, states = self._kit, self._kit.states(rank)
        sections = list(self._common[kit.shapes[rank]])
        for at in self._own[rank]:
            branches = [Branch(kit.edges(rank, self._series_at(at, rank)))]
            for slip, cost in self._alternatives(at) if self._alternatives else ():
                branches.append(Branch(kit.edges(rank, self.series_with(slip, rank)), cost, slip))
            sections[at * _SECTIONS + _ENTRY] = Section(branches)
        for at, gap in self._script.gaps.items():
            sections[at * _SECTIONS + _ARRIVALS] = Section([Branch(states.gathering())])
            sections[at * _SECTIONS + _ENTRY] = Section([Branch(states.scattering(gap[rank].gone))])
        for at in self.places_for_hits(rank) if self._alternatives else ():
            # The turns take a hand to be empty that may be so only after this hit. So a tie goes to an earlier place.
            unlikeliness = self.turns.empty_hands(at)
            sections[at * _SECTIONS + _MISSING] = kit.missing_hits(rank, self._hitters(at), unlikeliness)
        return sections

    def _series_at(self, at: int, rank: int) -> list[Steps]:
        pause = self._kit.translator.pause(self._script.events[at])
        return [pause + steps for steps in self._script.effects[at].get(rank, [()])]

    def series_with(self, slip: Slip, rank: int) -> list[Steps]:
        """What the rank goes through in place of the entries that the slip replaces."""
        translator = self._kit.translator
        series: list[Steps] = [self._script.arrivals[slip.at + 1] if slip.end > slip.at + 1 else ()]
        for event in slip.events:
            pause, options = translator.pause(event), translator.effects(event).get(rank, [()])
            series = [start + pause + steps for start in series for steps in options]
        return series

    @cached_property
    def _turn_starts(self) -> set[int]:
        places = [at for at, event in enumerate(self._script.events) if _may_follow_a_hit(event)]
        holders = [self.turns.holders(at) for at in places]
        changes = {at for at, now, before in zip(places, holders, [None, *holders], strict=False) if now != before}
        return changes | {at for at in places if isinstance(self._script.events[at], Counts | Hand | Reveal)}

    def entries_of(self, rank: int) -> Sequence[int]:
        return self._own[rank]

    def places_for_hits(self, rank: int) -> list[int]:
        """Within one turn, it matters only which of the rank's own lines a missing hit comes between."""
        events = self._script.events
        own = [at for at in self._own[rank] if not isinstance(events[at], Draw)]
        places = self._turn_starts.union(own, (at + 1 for at in own))
        leaves_whole = self._kit.game.asking_rules.book_size in (None, self._kit.states(rank).size)
        last = own[-1] if own and leaves_whole and isinstance(events[own[-1]], Book | Claim) else len(events) - 1
        return [at for at in sorted(places) if at <= last and _may_follow_a_hit(events[at])]

    def _backward(self, rank: int) -> list[Costs]:
        self._count_pass(rank)
        return trellis.backward(self._sections[rank], np.zeros(self._kit.states(rank).count, np.float32))

    def _forward(self, rank: int, shared: bool) -> list[Costs]:
        self._count_pass(rank)
        others = self._others_given(rank) if shared else 0
        return trellis.forward(self._sections[rank], self._kit.states(rank).at_the_deal(others))

    def _numbers_in_a_pass(self, rank: int) -> int:
        sections = sum(section is not NO_SECTION for section in self._sections[rank])
        return int(self._kit.states(rank).count) * (sections + 1)

    def _count_pass(self, rank: int) -> None:
        edges = [len(branch.edges.cost) for section in self._sections[rank] for branch in section.branches]
        self.effort += 15 * len(edges) + sum(edges) // 60

    # The ranks together

    def _groups(self, slack: float) -> list[Group]:
        """Each rank's shares that cost at most so much more than its cheapest."""
        return [
            Group(self._kit.states(rank).shares, np.where(costs <= least + slack, costs, np.float32(inf)))
            for rank, costs, least in zip(self._ranks, self._by_share, self.local, strict=True)
        ]

    def _share(self) -> Sharing | None:
        """A share that costs more than the hands' sizes add to the whole cannot be in the cheapest account."""
        for slack in (2 * SLIP + TIE, inf):
            groups = self._groups(slack)
            if (steps := steps_to_share(groups, self._room)) > _MOST_STEPS_TO_SHARE:
                return None
            self.effort += steps // 300
            sharing = Sharing(groups, self._room)
            if sharing.cheapest <= sum(self.local) + slack:
                break
        return sharing

    def _others_given(self, rank: int) -> Costs | float:
        """For each of the rank's shares, the least that the other ranks cost beside it."""
        others = self.local_without([rank])
        if others < inf and (sharing := self._sharing or self._sharing_beside_a_clash):
            return sharing.others_given(rank)
        return others

    @cached_property
    def _sharing_beside_a_clash(self) -> Sharing | None:
        """If one rank has no path at all, what the others cost is still of use for mending it."""
        groups = self._groups(inf)
        return Sharing(groups, self._room) if steps_to_share(groups, self._room) <= _MOST_STEPS_TO_SHARE else None

    def local_without(self, ranks: Sequence[int]) -> float:
        return sum(cost for rank, cost in enumerate(self.local) if rank not in ranks)

    def slips(self) -> Iterator[Slip]:
        """Those of the cheapest account."""
        shares = self._sharing.chosen() if self._sharing else (int(np.argmin(costs)) for costs in self._by_share)
        for rank, share in enumerate(shares):
            if not self._by_share[rank][share] and not self._has_free_slips(rank):
                continue
            states, onward = self._kit.states(rank), self._onward(rank)
            starts = states.dealt[states.share_of == share]
            start = int(starts[np.argmin(onward[0][starts])])
            for section, branch, edge in trellis.cheapest_path(self._sections[rank], onward, start):
                if isinstance(branch.label, Hits):
                    yield missing(section // _SECTIONS, self._kit.ask_for(rank, branch.label.hit_of(edge)))
                elif branch.label:
                    yield branch.label

    def _has_free_slips(self, rank: int) -> bool:
        """A slip can save the turns as much as it costs."""
        sections = (self._sections[rank][at * _SECTIONS + _ENTRY] for at in self._own[rank])
        return any(branch.label and branch.extra <= 0 for section in sections for branch in section.branches)

    # One slip more

    def cost_with(self, slip: Slip, rank: int, *, shared: bool) -> float:
        """What the rank costs with this slip, apart from the slip; and if `shared`, the other ranks too."""
        edges = self._kit.edges(rank, self.series_with(slip, rank))
        self.effort += 60 + len(edges.cost) // 60
        before, after = self._around(rank, slip.at, slip.end, shared)
        return float(edges.through(before, after).min(initial=inf))

    def cost_without(self, at: int, rank: int) -> float:
        """What the rank costs by itself if the entry does not bear on it."""
        before, after = self._around(rank, at, at + 1, False)
        return float((before + after).min())

    def costs_with_hits(self, hits: Hits, at: int, rank: int, *, shared: bool) -> Costs:
        self.effort += 60 + len(hits.edges.cost) // 60
        return hits.costs(*self._around(rank, at, at, shared))

    def _around(self, rank: int, at: int, end: int, shared: bool) -> tuple[Costs, Costs]:
        """The passes on either side of these entries."""
        boundary = at * _SECTIONS + _ENTRY
        after = boundary if end == at else end * _SECTIONS
        return self._so_far(rank, shared)[boundary], self._onward(rank)[after]


def _may_follow_a_hit(event: Event) -> bool:
    return isinstance(event, Ask | Book | Claim | Counts | Hand | Reveal)
