"""An entry as a form: a few taps fill it in."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from referee.events import Ask, Event, name_of
from referee.model.log import Entry
from referee.model.values import Record

Place = Literal["open", "beside", "more"]
Spot = Literal["hand", "seat", "spare", "stock"]


class Tap(Record, frozen=True, omit_defaults=True):
    """One choice, shown as its `label` or as a `card`. It gives its `value`, unless that is null, and `then` follow.

    Choices of one `group` stand together. A `faint` one is unusual. One with `edit` opens the form that edits the
    entry at that place; its `value`, if it has one, is the first choice there.

    Where the cards are dealt, a choice may be `at` a spot on the table, and is then made by tapping the thing itself:
    its card, or the cards of its rank, in the hand or the spare; the seat of the player that is its value; the stock.
    """

    label: str = ""
    value: Any = None
    card: str | None = None
    group: str = ""
    faint: bool = False
    then: Sequence[Blank] = ()
    edit: int | None = None
    at: Spot | None = None


class Blank(Record, frozen=True, omit_defaults=True):
    """A question whose answer goes into the entry, under the keys of `path`.

    It is one of the `taps`; or, with `most`, a list of `least` to `most` of them. Or it may be `typed`. A `note` says
    what to know before answering. If the question is who holds a card, `card` is that card. A `settled` blank has only
    one tap, which can be made without asking.
    """

    prompt: str
    path: tuple[str, ...]
    taps: Sequence[Tap] = ()
    least: int = 1
    most: int | None = None
    typed: Literal["number", "text"] | None = None
    note: str = ""
    card: str | None = None
    settled: bool = False


class Form(Record, frozen=True):
    """An entry that is whole once its `blanks` are filled in.

    Its `place` is `open` if it is expected next, `beside` if it is common, and otherwise `more`.
    """

    label: str
    entry: dict[str, Any]
    blanks: Sequence[Blank]
    place: Place


def form(label: str, kind: type[Event], /, *blanks: Blank, place: Place = "more", **known: Any) -> Form:
    return Form(label, {"event": name_of(kind), **known}, blanks, place)


def named(prompt: str, key: str, names: Iterable[str], most: int | None = None) -> Blank:
    """A choice of players, or of other things that are shown by their names."""
    return Blank(prompt, (key,), [Tap(name, name) for name in names], most=most)


def faces(names: Iterable[str]) -> list[Tap]:
    """Cards or ranks."""
    return [Tap(value=name, card=name) for name in names]


def seats(prompt: str, key: str, players: Iterable[str]) -> Blank:
    """A choice of players, by their seats at a table of dealt cards."""
    return Blank(prompt, (key,), [Tap(player, player, at="seat") for player in players])


def usual_mover(players: Sequence[str], entries: Sequence[Entry]) -> str | None:
    """Which of the players who may move is likely to. After a miss, the turn stays with the asker only by luck."""
    last = entries[-1].event if entries else None
    others = [player for player in players if not (isinstance(last, Ask) and player == last.player)] or players
    return others[0] if len(others) == 1 else None
