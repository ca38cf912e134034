"""The moves that a user's validator is given to judge, and the earlier ones that it may look back at."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar, overload

from referee.events import Event, name_of

T = TypeVar("T")


class NotRecorded(BaseException):
    """A validator has looked at play that the log does not have, so it cannot judge this move.

    It is no `Exception`, so that a validator which catches those cannot go on to a guess.
    """


class Earlier(Sequence[T]):
    """The moves before the one that is judged, oldest first. It reads like a tuple.

    Where play is missing, only the moves since then can be had, and only by counting back from the end. Anything
    else raises `NotRecorded`, since `earlier[-1]` or `len(earlier)` would otherwise accuse the innocent.
    """

    def __init__(self, places: Sequence[int], move_at: Callable[[int], T], *, is_whole: bool) -> None:
        """`places` are the indexes among the log's entries of the moves since the last that is missing."""
        self._places, self._move_at, self._is_whole = places, move_at, is_whole

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if not isinstance(index, slice):
            self._check_known(index)
            if not self._places:
                raise IndexError("there is no earlier move. A slice, such as earlier[-1:], is then just empty")
            return self._move_at(self._places[index])
        self._check_known(index.start or 0)
        if index.stop is not None:
            self._check_known(index.stop)
        elif index.step is not None and index.step < 0:
            self._check_whole()
        return tuple(map(self._move_at, self._places[index]))

    def _check_known(self, index: int) -> None:
        is_since_the_gap = -len(self._places) <= index < 0
        if not is_since_the_gap:
            self._check_whole()

    def _check_whole(self) -> None:
        if not self._is_whole:
            raise NotRecorded

    def __len__(self) -> int:
        self._check_whole()
        return len(self._places)

    def __bool__(self) -> bool:
        return bool(self._places) or len(self) > 0

    def __iter__(self) -> Iterator[T]:
        self._check_whole()
        return map(self._move_at, self._places)

    def __reversed__(self) -> Iterator[T]:
        yield from map(self._move_at, reversed(self._places))
        self._check_whole()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __repr__(self) -> str:
        return f"<{len(self._places)} earlier moves{'' if self._is_whole else ', after some that are missing'}>"


class EarlierAsk:
    """An ask that has been answered: `player` asked `target` for `wanted`, of this `rank`, and `got` so many cards."""

    def __init__(self, player: str, target: str, wanted: str | None, rank: str | None, got: int) -> None:
        self.player, self.target, self.got = player, target, got
        self._wanted, self._rank = wanted, rank

    @property
    def wanted(self) -> str:
        return _recorded(self._wanted)

    @property
    def rank(self) -> str:
        return _recorded(self._rank)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EarlierAsk) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"<{self.player} asked {self.target} for {self._wanted or '?'}, and got {self.got}>"


def _recorded(value: T | None) -> T:
    if value is None:
        raise NotRecorded
    return value


class _JudgedAsk:
    def __init__(
        self,
        player: str,
        target: str,
        wanted: str,
        rank: str,
        earlier: Earlier[EarlierAsk],
        seat: int,
        card: int | None,
    ) -> None:
        self.player, self.target, self.wanted, self.rank, self.earlier = player, target, wanted, rank, earlier
        self.seat, self.card = seat, card

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.player} asks {self.target} for {self.wanted}>"


class Asking(_JudgedAsk):
    """An ask, before its answer. A validator on it blames the asker.

    `player` asks `target` for `wanted`, which is a card such as `AS`, or in Go Fish a rank. `rank` is its rank, and
    `earlier` has the asks before it, as `EarlierAsk`. In numbers, `seat` is whoever is blamed, and `card` the card's
    place in its rank, or None.
    """


class Handed(Protocol):
    """Cards of one rank: so many in all, and the places in the rank of those that the log names."""

    @property
    def size(self) -> int: ...

    @property
    def named(self) -> tuple[int, ...]: ...


class Answering(_JudgedAsk):
    """The answer to an ask, before any card has moved. A validator on it blames the `target`.

    It has all that `Asking` has, and `player` is still the asker. `got` is how many cards are handed over. `lot` is
    those of the rank that was asked for: it has their `size`, and has `named` those that the log names.
    """

    got: int
    lot: Handed


class PublicMove:
    """A move of an exchange game, as the whole table saw it. A validator on it blames its `player`.

    It has the fields of its event, such as `give` and `take`, in which a card that the table did not see is None.
    `event` is the event's name, such as `knock`. `deal` counts the deals of the match from 1, and `round` the
    player's turns in this deal. `earlier` has the moves before it in this deal, as `PublicMove`.
    """

    def __init__(self, seen: Event, player: str, deal: int, round: int | None, earlier: Earlier[PublicMove]) -> None:
        self.event, self.player, self.deal, self.earlier = name_of(seen), player, deal, earlier
        self._seen, self._round = seen, round

    @property
    def round(self) -> int:
        return _recorded(self._round)

    def __getattr__(self, field: str) -> Any:
        return getattr(object.__getattribute__(self, "_seen"), field)

    def __repr__(self) -> str:
        return f"<PublicMove: {self._seen!r}, in round {self._round or '?'} of deal {self.deal}>"
