"""Keeps each rank's table of ways up with a story, without working any out twice."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from referee.asking.odds.pooling import Pool, pooled
from referee.asking.odds.ways import Ways, WayTable
from referee.asking.offences import in_force
from referee.asking.replay import AskingReplay
from referee.asking.steps import Arrive, Handover, Seen, Show, Step, named_in
from referee.model.asking_rules import AskingRules

_ROWS_KEPT = 150_000
"""With a stock, the tables that were used last are kept for the whole process, up to about this many rows."""
_ROWS_PER_STEP = 10
_ANY_NUMBER = 30_000


class Rank(NamedTuple):
    """A rank's ways, and the pools that their shares take from."""

    ways: Ways
    pools: Sequence[Pool]


class Digest:
    """A table as it stands: the fewest offences of any row, and its `ways` with so many more than that."""

    def __init__(self, table: WayTable, steps: int, seats: int) -> None:
        self.table, self.steps, self.fewest = table, steps, table.fewest_offences()
        self.ways = cache(lambda excess: table.ways(excess, seats))


class Latest(NamedTuple):
    digest: Digest
    pools: Sequence[Pool]


class Tables:
    """The tables of `story`, which may grow, or give way to another story of the same game."""

    def __init__(self, replay: AskingReplay) -> None:
        self.story, self._rules = replay.story, replay.rules
        self._latest: dict[int, tuple[list[Step], Latest]] = {}

    def of(self, rank: int, excess: int = 0, apart: Mapping[int, Hashable] | None = None) -> Latest:
        """The rank's table, with at least the rows that have `excess` more offences than its fewest.

        `apart` is as for `pooled`.
        """
        allowed = self._latest[rank][1].digest.table.most_offences if rank in self._latest else 0
        for offences in (allowed, allowed + 1, allowed + 2, _ANY_NUMBER):
            if (fewest := (latest := self._allowing(rank, offences)).digest.fewest) is not None:
                if apart:
                    return self._with_stock(rank, fewest + excess, apart)
                enough = fewest + excess <= offences < _ANY_NUMBER
                return latest if enough else self._allowing(rank, fewest + excess)
        del self._latest[rank]
        return latest

    def _allowing(self, rank: int, offences: int) -> Latest:
        script = self.story.scripts[rank]
        done, latest = self._latest.get(rank, ([], None))
        if latest and (latest.digest.table.most_offences != offences or done != script[: len(done)]):
            latest = None
        if latest and len(done) == len(script):
            return latest
        latest = self._all_dealt(rank, offences, latest) if self.story.all_dealt else self._with_stock(rank, offences)
        self._latest[rank] = list(script), latest
        return latest

    def _all_dealt(self, rank: int, offences: int, earlier: Latest | None) -> Latest:
        """The pools are the hands, so a table can go on from where it was."""
        story, script = self.story, self.story.scripts[rank]
        suits_matter = _suits_matter(script, self._rules)
        if earlier and earlier.digest.table.suits_matter == suits_matter:
            table, done, pools = earlier.digest.table, earlier.digest.steps, earlier.pools
        else:
            pools, done = [Pool((seat,), story.slots[seat].size) for seat in story.seats], 0
            size, rooms = story.deck.set_sizes[rank], [pool.room for pool in pools]
            table = WayTable(size, self._rules, rooms, offences, all_dealt=True, suits_matter=suits_matter)
        table.follow(script[done:], in_force(self._rules))
        return Latest(Digest(table, len(script), len(story.seats)), pools)

    def _with_stock(self, rank: int, offences: int, apart: Mapping[int, Hashable] | None = None) -> Latest:
        (script, pools), size = pooled(self.story, rank, apart), self.story.deck.set_sizes[rank]
        alike = tuple(sorted(set(range(size)) - named_in(script)))
        kind = _Kind(size, alike, len(self.story.seats), self._rules, offences, _suits_matter(script, self._rules))
        return Latest(_digest(kind, script, tuple([min(pool.room, size) for pool in pools])), pools)


class _Kind(NamedTuple):
    size: int
    alike: Sequence[int]
    seats: int
    rules: AskingRules
    offences: int
    suits_matter: bool


def _bulk(digest: Digest) -> int:
    return len(digest.table) + _ROWS_PER_STEP * digest.steps


@cached(LRUCache(_ROWS_KEPT, _bulk), lock=Lock())
def _digest(kind: _Kind, script: Sequence[Step], rooms: Sequence[int]) -> Digest:
    """It goes on from the table of a start of the script, cut where similar scripts will be cut too."""
    size, alike, seats, rules, offences, suits_matter = kind
    if done := len(script) & (len(script) - 1):  # The length without its lowest bit.
        arrived = sum(type(step) is Arrive for step in script[:done])
        table = _digest(kind, script[:done], rooms[:arrived]).table.copy()
        table.rooms = rooms
    else:
        table = WayTable(size, rules, rooms, offences, all_dealt=False, suits_matter=suits_matter, alike=alike)
    table.follow(script[done:], in_force(rules))
    return Digest(table, len(script), seats)


def _suits_matter(script: Sequence[Step], rules: AskingRules) -> bool:
    return not rules.bare_ranks or any(isinstance(step, Seen | Show | Handover) and step.lot.named for step in script)
