"""A log as it would stand with some slips put right, and the corrections that make it so."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from referee.events import Correct, Event, Judgement
from referee.family.slips import Slip, SlipKind
from referee.model.log import Entry, Log


class _Origin(NamedTuple):
    """Where an entry of a version comes from: the place in the written play, and the slip that put it there."""

    at: int
    slip: int | None


class Version:
    """The play of a log, which is its entries less rulings and confirmations, with these `slips` put right.

    Each slip is placed by the written play, and they stand in the order of the log. A line has at most one.
    """

    def __init__(self, written: Log, slips: Sequence[Slip] = (), play: Sequence[Entry] | None = None) -> None:
        self.written, self.slips = written, tuple(slips)
        self.play = play or [entry for entry in written.entries if not isinstance(entry.event, Judgement)]
        self.cost = sum(slip.cost for slip in slips)

    @cached_property
    def key(self) -> str:
        """The same for two versions that have the same slips."""
        return repr([(slip.at, slip.end, slip.events) for slip in self.slips])

    @cached_property
    def _entries(self) -> list[tuple[Entry, _Origin]]:
        found, done = [], 0
        for number, slip in enumerate(self.slips):
            found += [(self.play[at], _Origin(at, None)) for at in range(done, slip.at)]
            sources = [slip.at + 1, slip.at] if slip.kind is SlipKind.OUT_OF_ORDER else [slip.at] * len(slip.events)
            for event, source in zip(slip.events, sources, strict=True):
                found.append((self.play[source]._replace(event=event), _Origin(slip.at, number)))
            done = slip.end
        return found + [(self.play[at], _Origin(at, None)) for at in range(done, len(self.play))]

    @cached_property
    def log(self) -> Log:
        """It can be replayed, and is good for nothing else."""
        return self.written.replaying([entry for entry, _ in self._entries])

    def place_of(self, slip: int) -> int:
        """The index in this version of the first entry that one of its slips puts in."""
        return next(at for at, (_, origin) in enumerate(self._entries) if origin.slip == slip)

    def place_of_written(self, at: int) -> int:
        """The index in this version of an entry of the written play. A doubled line is the one that it repeats."""
        place = at
        for slip in self.slips:
            if slip.end <= at or (slip.at == at and slip.kind is SlipKind.DOUBLED):
                place += len(slip.events) - (slip.end - slip.at)
            elif slip.at <= at and slip.kind is SlipKind.OUT_OF_ORDER:
                place += 1 if at == slip.at else -1
        return place

    def with_slips(self, slips: Sequence[Slip]) -> Version:
        """Another version of the same written log."""
        return Version(self.written, slips, self.play)

    def plus(self, more: Iterable[Slip]) -> Version | None:
        """With further slips, which are placed by this version. None if that changes nothing that may be changed."""
        starts = {origin.slip: at for at, (_, origin) in reversed(list(enumerate(self._entries)))}
        placed = [(slip, starts.get(number, 0), True) for number, slip in enumerate(self.slips)]
        for slip in more:
            if self._may_take(slip):
                placed.append((slip._replace(at=self._entries[slip.at][1].at), slip.at, False))
        if len(placed) == len(self.slips):
            return None
        placed.sort(key=lambda item: (item[0].at, item[0].kind is not SlipKind.MISSING, *item[1:]))
        return self.with_slips([slip for slip, _, _ in placed])

    def _may_take(self, slip: Slip) -> bool:
        origins = [origin for _, origin in self._entries[slip.at : slip.end]]
        if slip.kind is SlipKind.MISSING:  # It cannot come between two lines that have changed places.
            return not slip.at or self._entries[slip.at - 1][1] != self._entries[slip.at][1]
        if slip.kind is SlipKind.DOUBLED and self._entries[slip.at - 1][1] != (origins[0].at - 1, None):
            return False
        if slip.kind is SlipKind.OUT_OF_ORDER and not self._can_change_places(origins[0].at):
            return False
        return origins == [(origins[0].at + offset, None) for offset in range(len(origins))]

    def _can_change_places(self, at: int) -> bool:
        """One correction must be able to say it, so the second entry must be the whole of its move, or the same."""
        first, *rest = self.play[at : at + 2]
        if not rest:
            return False
        return first.move == rest[0].move or sum(entry.move == rest[0].move for entry in self.written.entries) == 1

    def without(self, slip: int) -> Version:
        return self.with_slips([*self.slips[:slip], *self.slips[slip + 1 :]])

    def corrections(self) -> list[Correct]:
        """One for each slip, to be added in order. Each repeats what earlier ones did to the same move."""
        places = [at for at, entry in enumerate(self.written.entries) if not isinstance(entry.event, Judgement)]
        before: list[list[Event]] = [[] for _ in self.written.entries]
        standing: list[Sequence[Event]] = [[entry.event] for entry in self.written.entries]
        corrections = []
        for slip in self.slips:
            first, last = places[slip.at], places[max(slip.end - 1, slip.at)]
            if slip.kind is SlipKind.MISSING:
                before[first] += slip.events
            else:
                standing[last] = ()
                standing[first] = slip.events
            move, other = self.written.entries[first].move, self.written.entries[last].move
            same_move = (at for at, entry in enumerate(self.written.entries) if entry.move == move)
            events = tuple(event for at in same_move for event in (*before[at], *standing[at]))
            corrections.append(Correct(move, events, None if other == move else other))
        return corrections
