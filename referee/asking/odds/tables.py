"""Keeps each rank's table of ways up with a story, without working any out twice.

A table is a fold over the rank's script. With all cards dealt, the script only grows, so the table goes on from where
it was. With a stock, the script is first shortened by `packets`, and a new draw can change its earlier steps. Those
tables are memoised by script instead, for the whole process.

Rows with offences multiply fast, so a table allows as few as will leave it a row, as in iterative deepening.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec.structs import replace

from referee.asking.odds.packets import Packet, in_packets
from referee.asking.odds.ways import Ways, WayTable
from referee.asking.offences import in_force
from referee.asking.replay import AskingReplay
from referee.asking.steps import Arrive, Handover, Seen, Show, Step, named_in
from referee.model.asking_rules import AskingRules

_ROWS_KEPT = 150_000
"""With a stock, the tables that were used last are kept for the whole process, up to about this many rows."""
_ROWS_PER_STEP = 10
"""The script that is a table's key takes room too. Each step of it is counted as so many rows."""
_ANY_NUMBER = 30_000
"""More offences than any log has, and few enough for the int16 in which a table counts them."""


class Rank(NamedTuple):
    """A rank's ways, and the packets that their shares take from."""

    ways: Ways
    packets: Sequence[Packet]


class Checkpoint:
    """A table that has followed a script of so many `steps`.

    `fewest` is the fewest offences of any row, or None if no row is left. `ways(excess)` sums up the rows that have at
    most `excess` more than that.
    """

    def __init__(self, table: WayTable, steps: int, seats: int) -> None:
        self.table, self.steps, self.fewest = table, steps, table.fewest_offences()
        self.ways = cache(lambda excess: table.ways(excess, seats))


class RankTable(NamedTuple):
    checkpoint: Checkpoint
    packets: Sequence[Packet]


class Tables:
    """The tables of `story`, which may grow, or give way to another story of the same game."""

    def __init__(self, replay: AskingReplay) -> None:
        self.story = replay.story
        # The rules are part of a cache's key. The penalties do not bear on a table, and may be a dict.
        self._rules = replace(replay.rules, penalty=0)
        self._latest: dict[int, tuple[list[Step], RankTable]] = {}
        """By rank, the last table made, and the script as it was then."""

    def of(self, rank: int, excess: int = 0, apart: Mapping[int, Hashable] | None = None) -> RankTable:
        """The rank's table, with at least the rows that have `excess` more offences than its fewest.

        `apart` is as for `in_packets`.
        """
        allowed = self._latest[rank][1].checkpoint.table.most_offences if rank in self._latest else 0
        for offences in (allowed, allowed + 1, allowed + 2, _ANY_NUMBER):
            latest = self._allowing(rank, offences)
            fewest = latest.checkpoint.fewest
            if fewest is None:
                continue
            if apart:
                return self._with_stock(rank, fewest + excess, apart)
            if fewest + excess <= offences < _ANY_NUMBER:
                return latest
            return self._allowing(rank, fewest + excess)
        # No number of offences explains the script. The empty table is not kept, or the next would start from it.
        del self._latest[rank]
        return latest

    def _allowing(self, rank: int, offences: int) -> RankTable:
        """The table of the rows with at most so many offences."""
        script = self.story.scripts[rank]
        done, latest = self._latest.get(rank, ([], None))
        if latest and (latest.checkpoint.table.most_offences != offences or done != script[: len(done)]):
            latest = None
        if latest and len(done) == len(script):
            return latest
        latest = self._all_dealt(rank, offences, latest) if self.story.all_dealt else self._with_stock(rank, offences)
        self._latest[rank] = list(script), latest
        return latest

    def _all_dealt(self, rank: int, offences: int, earlier: RankTable | None) -> RankTable:
        """The packets are the hands, so a table can go on from where it was."""
        story, script = self.story, self.story.scripts[rank]
        suits_matter = _suits_matter(script, self._rules)
        if earlier and earlier.checkpoint.table.suits_matter == suits_matter:
            table, done, packets = earlier.checkpoint.table, earlier.checkpoint.steps, earlier.packets
        else:
            packets, done = [Packet((seat,), story.slots[seat].size) for seat in story.seats], 0
            size, rooms = story.deck.set_sizes[rank], [packet.room for packet in packets]
            table = WayTable(size, self._rules, rooms, offences, all_dealt=True, suits_matter=suits_matter)
        table.follow(script[done:], in_force(self._rules))
        return RankTable(Checkpoint(table, len(script), len(story.seats)), packets)

    def _with_stock(self, rank: int, offences: int, apart: Mapping[int, Hashable] | None = None) -> RankTable:
        script, packets = in_packets(self.story, rank, apart)
        size = self.story.deck.set_sizes[rank]
        alike = tuple(sorted(set(range(size)) - named_in(script)))
        setting = _Setting(
            size, alike, len(self.story.seats), self._rules, offences, _suits_matter(script, self._rules)
        )
        return RankTable(_table_for(setting, script, tuple([min(packet.room, size) for packet in packets])), packets)


class _Setting(NamedTuple):
    """All that a table depends on, besides its script and the sizes of its packets."""

    size: int
    alike: Sequence[int]
    seats: int
    rules: AskingRules
    offences: int
    suits_matter: bool


def _size_in_cache(checkpoint: Checkpoint) -> int:
    return len(checkpoint.table) + _ROWS_PER_STEP * checkpoint.steps


@cached(LRUCache(_ROWS_KEPT, _size_in_cache), lock=Lock())
def _table_for(setting: _Setting, script: Sequence[Step], rooms: Sequence[int]) -> Checkpoint:
    """It goes on from the table of a prefix, which is cut as in a Fenwick tree: by clearing the length's lowest bit.

    So 13 steps build on the first 12, and those on the first 8. Scripts that begin alike are cut at the same places,
    whatever their lengths, and find each other's tables in the cache.
    """
    size, alike, seats, rules, offences, suits_matter = setting
    done = len(script) & (len(script) - 1)
    if done:
        arrived = sum(type(step) is Arrive for step in script[:done])
        table = _table_for(setting, script[:done], rooms[:arrived]).table.copy()
        table.rooms = rooms
    else:
        table = WayTable(size, rules, rooms, offences, all_dealt=False, suits_matter=suits_matter, alike=alike)
    table.follow(script[done:], in_force(rules))
    return Checkpoint(table, len(script), seats)


def _suits_matter(script: Sequence[Step], rules: AskingRules) -> bool:
    return not rules.bare_ranks or any(isinstance(step, Seen | Show | Handover) and step.lot.named for step in script)
