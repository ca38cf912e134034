"""The odds of an asking game as its replay goes on.

Every world with the fewest offences is equally likely, so a chance is a ratio of two counts of worlds.

1. `tables` gives each rank's ways, and the fewest offences that the rank forces alone.
2. The ranks may not fit the hands together with so few. What more it takes is the *excess*, which the ranks share as
   if it were one more hand. It is raised from 0 until there is a world, and the solver is asked only if that fails.
3. `engine.counting` weighs each rank's shares exactly if that is cheap enough, and otherwise `sampling` does.
4. The chance that a seat holds a card is the mean, by those weights, of its chance within each share.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np

from referee.asking.odds import certainty
from referee.asking.odds.packets import Packet
from referee.asking.odds.sampling import estimate, finds_a_world
from referee.asking.odds.tables import Rank, Tables
from referee.asking.odds.ways import Shares, Ways
from referee.asking.replay import AskingReplay
from referee.asking.steps import Answering, Asking, Drawing, Pause, Seen, Step
from referee.engine.arrays import Floats, Mask
from referee.engine.counting import Factor, Product
from referee.engine.tally import MOST_SAMPLES, chances
from referee.engine.worlds import Offence
from referee.errors import KnowledgeError
from referee.family.case import IsJudged

MOST_CELLS = 4_000_000
"""Without a stock, the largest grid that is counted exactly."""
CHEAP = 1_500_000
"""With a stock, the most pairs of a state and a share that are counted exactly."""
_TRIES = 3
"""How many numbers of offences are tried before the solver is asked for the fewest."""
Suspects = Callable[[], set[Offence] | None]
"""Gives all the offences that some world with the fewest may have, or None if it takes the solver."""


class Odds(NamedTuple):
    """What the worlds with the fewest offences have in common, and in what proportions.

    `of_rank(rank)[place, card]` is the chance that a seat, or after the seats the stock, holds that card
    of the rank. Card -1 is "at least one".
    """

    of_rank: Callable[[int], Floats]
    worlds: float
    offences: int
    exact: bool = True
    error: float = 0.0
    suspects: Suspects = lambda: None
    together: Callable[[int, Mapping[int, int]], float] | None = None
    """For a rank, the chance that some of its cards are all with these seats, where the count gives that."""
    passed_over: tuple[int, ...] = ()
    """The lines of the misses for `?` that were taken only to pass the turn."""


class Tracker:
    """Follows a replay. Each call of `odds` takes in whatever the replay has done since the last."""

    def __init__(self, replay: AskingReplay, seed: int = 0) -> None:
        self.seed = seed
        self._tables = Tables(replay)
        self.follow(replay)
        self._offences = 0
        """The number of offences that worlds are taken to have. It is a lower bound until one is found."""
        self._counted: tuple[list[Shares], float, Callable[[], list[Floats]]] | None = None
        """The last exact count: each rank's shares, the number of worlds, and what gives the shares' weights."""

    def follow(self, replay: AskingReplay) -> None:
        """Turn to another replay of the same game. Work on the ranks whose scripts it continues is kept."""
        self.replay, self.story = replay, replay.story
        self._tables.story = replay.story
        self._latest: tuple[list[Step], Odds] | None = None

    def odds(self) -> Odds:
        """Raises `KnowledgeError` if no world is left."""
        steps, flaw = [script[-1] for script in self.story.scripts], self.replay.outcome.flaw
        if self._latest and self._latest[0] == steps and not flaw:
            return self._latest[1]
        odds = None if flaw else self._without_solver()
        if odds is None:
            self._offences = certainty.fewest_offences(self.replay)
            odds = self._count_or_sample(patient=True)
        if odds is None or not odds.worlds:
            raise KnowledgeError(f"no deal that fits the log was found in {MOST_SAMPLES:,} samples.")
        self._latest = steps, odds
        return odds

    def chance(self, place: int, name: str) -> float:
        """The chance that a seat, or after the seats the stock, now holds a card or any of a rank."""
        rank, card = self.story.deck.places[name]
        return float(self.odds().of_rank(rank)[place, -1 if card is None else card])

    def has_world(self, offences: int, innocent_of: Collection[Offence] = ()) -> bool:
        """Whether a quick search finds a world with just this many offences, and in a plain story none of those."""
        if self.replay.outcome.flaw or (self.story.all_dealt and len(self.story.seats) > 6):
            return False
        self._offences = offences
        try:
            found = self._ranks()
        except KnowledgeError:  # A rank has too many ways for a table, which is no bar to the solver.
            return False
        if not found or self._offences > offences:
            return False
        ranks, excess = found
        if self.story.all_dealt and not innocent_of:
            counted = self._count(ranks, excess, None)
            return bool(counted and counted.worlds)
        allowed = [
            rank.ways.innocent_of([offence[:3] for offence in innocent_of if offence.rank == name])
            for rank, name in zip(ranks, self.story.deck.ranks, strict=True)
        ]
        return finds_a_world(ranks, self.story, excess, allowed)

    def judging(self, is_judged: IsJudged) -> "Tracker":
        """A tracker for `has_world` that counts offences only where they are judged.

        It errs towards counting: a pause is judged for all its seats or none, and a book that goes unshown where that
        is not judged counts at the next pause that is.
        """

        def is_kept(step: Step, name: str) -> bool:
            if isinstance(step, Pause):
                return any(is_judged(name, step.at, seat) for seat in step.seats)
            return not isinstance(step, Asking | Answering | Drawing) or is_judged(name, step.at, step.seat)

        replay = self.replay.copy()
        for name, script in zip(replay.deck.ranks, replay.story.scripts, strict=True):
            script[:] = [step for step in script if is_kept(step, name)]
        return Tracker(replay)

    def _without_solver(self) -> Odds | None:
        """The odds, if the tables show how few offences a world can have."""
        for _ in range(_TRIES):
            odds = self._count_or_sample(patient=False)
            if odds is None or odds.worlds:
                return odds
            self._offences += 1
        return None

    def _count_or_sample(self, *, patient: bool) -> Odds | None:
        """The odds over the worlds that have `_offences`.

        They have no `worlds` if it is proven that there are none, and are None if merely none was found.
        """
        found = self._ranks()
        if not found:
            return None
        odds = None
        if self.story.all_dealt:
            odds = self._count(*found, None)
        elif packets := self._common_packets():
            refined = self._ranks(packets)
            odds = self._count(*refined, packets) if refined else None
        return odds or self._sample(*found, patient=patient)

    def _common_packets(self) -> list[Packet] | None:
        """With a stock, packets that all the ranks can use; or None if an exact count over them would be costly.

        Each rank merges the slots in its own way. This is the common refinement of those partitions: two slots are
        together only if they are for every rank.
        """
        story = self.story
        lookups = [
            {slot: packet for packet in self._tables.of(rank).packets for slot in packet.slots}
            for rank in range(len(story.scripts))
        ]
        members: dict[Hashable, list[int]] = {}
        for slot in range(len(story.slots)):
            members.setdefault(tuple([lookup.get(slot) for lookup in lookups]), []).append(slot)
        packets = [Packet(tuple(slots), sum(story.slots[slot].size for slot in slots)) for slots in members.values()]
        seen = {step.slot for step in story.scripts[0] if type(step) is Seen}
        rooms = sorted([story.stock, *(packet.room for packet in packets if packet.slots[0] not in seen)])
        size = max(story.deck.set_sizes)
        # As in `Product`, the largest takes what the others leave, and needs no axis.
        states = prod(room + 1 for room in rooms[:-1])
        cells = prod(room + 1 + min(room, size) for room in rooms[:-1])
        shares = comb(len(rooms) + size - 1, size)  # Stars and bars.
        return None if states * shares > CHEAP or cells > MOST_CELLS else packets

    def _ranks(self, common: Sequence[Packet] | None = None) -> tuple[list[Rank], int] | None:
        """Each rank's ways, over the `common` packets if there are any, and the excess; None if a rank has no way.

        `_offences` rises to at least the sum of those that the ranks force.
        """
        numbers = range(len(self.story.scripts))
        tables = list(map(self._tables.of, numbers))
        forced = [table.fewest for table, _ in tables if table.fewest is not None]
        if len(forced) < len(tables):
            return None
        self._offences = max(self._offences, sum(forced))
        excess = self._offences - sum(forced)
        if excess or common:
            apart = {slot: number for number, packet in enumerate(common or ()) for slot in packet.slots}
            tables = [self._tables.of(rank, excess, apart) for rank in numbers]
        return [Rank(table.ways(excess), packets) for table, packets in tables], excess

    def _count(self, ranks: list[Rank], excess: int, packets: list[Packet] | None) -> Odds | None:
        """The exact odds, unless the grid is too large. With a stock, `packets` are the common ones."""
        shares = [rank.ways.shares for rank in ranks]
        # Many events tell nothing new about the deal, and leave the last count as it was.
        if not (self.story.all_dealt and self._counted and self._counted[0] == shares):
            if packets is None:
                factors = [Factor(rank.usage, rank.weights) for rank in shares]
                product, orderings = Product(factors, [*(packet.room for packet in ranks[0].packets), excess]), 1
            else:
                room = [*(packet.room for packet in packets), self.story.stock, excess]
                product = Product([_in_common_packets(rank, packets) for rank in ranks], room)
                # The product counts what each packet holds. A world also says how that is split among its slots.
                orderings = prod(factorial(packet.room) for packet in packets)
                orderings //= prod(factorial(slot.size) for slot in self.story.slots)
            if product.cells > MOST_CELLS:
                return None
            self._counted = shares, product.count() * orderings, cache(product.share_weights)
        _, worlds, weights = self._counted
        of_rank = cache(lambda rank: _chances(ranks[rank].ways, weights()[rank]))
        suspects = self._suspects(ranks, lambda: [some > 0 for some in weights()])

        def together(rank: int, holders: Mapping[int, int]) -> float:
            return float(chances(weights()[rank], ranks[rank].ways.all_with(holders)))

        return Odds(of_rank, worlds, self._offences, suspects=suspects, together=None if packets else together)

    def _suspects(self, ranks: Sequence[Rank], possible: Callable[[], Sequence[Mask]]) -> Suspects:
        """The offences in the shares that are `possible`, which gives a mask for each rank."""
        names, is_plain = self.story.deck.ranks, self.story.is_plain

        def suspects() -> set[Offence] | None:
            each = zip(names, ranks, possible(), strict=True)
            found = {Offence(*blame, name) for name, rank, chosen in each for blame in rank.ways.blames(chosen)}
            return found if is_plain and all(offence.at >= 0 for offence in found) else None

        return suspects

    def _sample(self, ranks: list[Rank], excess: int, *, patient: bool) -> Odds | None:
        if not (found := estimate(ranks, self.story, excess, self.seed, patient=patient)):
            return None
        by_rank = [_chances(rank.ways, weights) for rank, weights in zip(ranks, found.share_weights, strict=True)]
        possible = [rank.ways.holding[fitting] for rank, fitting in zip(ranks, found.fitting, strict=True)]
        certainty.keep_only_proofs(self.replay, self._offences, possible, by_rank, found.margin)
        suspects = self._suspects(ranks, lambda: found.fitting)
        return Odds(
            by_rank.__getitem__, found.worlds, self._offences, exact=False, error=found.error, suspects=suspects
        )


def _in_common_packets(rank: Rank, packets: Sequence[Packet]) -> Factor:
    """The rank as a factor, with a column for each packet, then the stock, then the excess."""
    shares = rank.ways.shares
    usage = np.zeros((len(shares.weights), len(packets) + 2), np.int64)
    usage[:, [*map(packets.index, rank.packets), -1]] = shares.usage
    usage[:, -2] = shares.size - shares.usage[:, :-1].sum(1)
    return Factor(usage, shares.weights)


def _chances(ways: Ways, weights: Floats) -> Floats:
    """[place, card], as `Odds.of_rank` gives it, from the weight of each share."""
    if len(weights) == 1:
        return np.array(ways.holding[0])
    return chances(weights, ways.holding.reshape(len(weights), -1)).reshape(ways.holding.shape[1:])
