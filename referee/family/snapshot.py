"""One position, as one viewer knows it, in the same shape for every family of games."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from referee.engine.amounts import Number
from referee.family.reasons import Argument
from referee.model.log import Entry, Log

ReasonKey = Callable[[int, str, bool], Hashable]
"""For a seat, a card and whether it is held: a value that changes whenever an old reason may have become void."""


class ProvenHand(NamedTuple):
    """The cards that a seat is proven to hold, and how many more it has, if that is known."""

    cards: list[str]
    hidden: int | None

    @classmethod
    def of(cls, cards: list[str], size: Number | None) -> "ProvenHand":
        return cls(cards, max(size - len(cards), 0) if isinstance(size, int) else None)


class Snapshot(NamedTuple):
    chance: Callable[[int, str], float | None]
    """None where there is neither a proof nor a chance."""
    argument: Callable[[int, str, bool], Argument]
    reason_key: ReasonKey
    hands: list[ProvenHand]
    bits: float | None = None
    error: float | None = None
    likely: Sequence[list[tuple[str, int]]] = ()
    """For each seat, the cards that the coach expects it to hold besides, each with its percentage."""
    spare: ProvenHand | None = None


class Snapshots(NamedTuple):
    of_views: Callable[[Sequence[Any], Any], list[Snapshot]]
    """One for each of the family's views of a moment, given its teacher, who has come just as far."""
    with_hindsight: Callable[[Log, Sequence[Entry], int], Callable[[int], Snapshot]]
    """Given a log, its entries and a seed: the snapshot after so many of them. It must be asked in order, and raises
    `KnowledgeError` where there is none."""
