"""The log: a header and a list of events. It is the only state; all else is derived by replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, SupportsIndex, overload

from msgspec.structs import replace

from referee import limits
from referee.english import counted
from referee.errors import Faults, LogError
from referee.events import Confirm, Correct, Draw, Event, Header, Ruling
from referee.model import python_errors, slices
from referee.model.game import Game
from referee.model.luck import draws_acted_on
from referee.model.numbering import BY_LINE, Numbering
from referee.model.records import header_from, to_record
from referee.model.spelling import Speller
from referee.model.validator import Validator, checked_validators
from referee.model.values import read_only
from referee.shown import Shown

_DERIVED = ("entries", "taken_as_shown", "_corrected", "dealer")
_LONGEST_NAMES = 36
"""A repr with more characters of names than this only counts the players."""


class Entry(NamedTuple):
    """An event as it stands after corrections, with the move and the line by which it is cited."""

    event: Event
    move: int
    line: int


class Log(Shown):
    """One game's record, checked and immutable.

    Names and cards may be spelt loosely (`"ann"`, `"ace of spades"`); the log holds them in standard
    form. `lines` are the events' lines in the file named `source`. Without them, the log is numbered
    as its JSON Lines would be. `notes` say what a reader assumed or ignored.

    It is a sequence of its events as they were written, and a slice of it is a log with the same line numbers. It is
    true even if it has no events. Two logs are equal if their headers and events are. Raises `LogError`.

    >>> header = referee.Header("authors", ["Ann", "Ben", "Cat"])
    >>> log = referee.Log(header, [referee.events.Ask("ann", "ben", "ace of spades", got=True)])
    >>> len(log), log[0]
    (1, Ask(player='Ann', target='Ben', wanted='AS', got=('AS',)))
    """

    header: Header
    events: tuple[Event, ...]
    lines: tuple[int, ...]
    source: str | None
    notes: tuple[str, ...]
    game: Game
    _cited_by_move = False

    def __init__(
        self,
        header: Header,
        events: Iterable[Event] = (),
        *,
        lines: Sequence[int] | None = None,
        source: str | None = None,
        notes: Iterable[str] = (),
        header_lines: Mapping[str, int] | None = None,
    ) -> None:
        game = _game_of(header, source, header_lines)
        vars(self).update(header=game.header, game=game, source=source, notes=tuple(notes), events=(), lines=())
        self._take(tuple(events), lines)

    def extended(self, *events: Event, lines: Sequence[int] | None = None, notes: Iterable[str] = ()) -> Log:
        """A new log with more events at its end, by default on the lines that follow."""
        longer = self._changed(notes=(*self.notes, *notes))
        longer._take(events, lines)
        return longer

    def before(self, move: int) -> Log:
        """The log as it stood when this move was about to be written.

        :meta private:
        """
        return self._changed(events=self.events[: move - 1], lines=self.lines[: move - 1])

    def replaying(self, entries: Sequence[Entry]) -> Log:
        """A log that is replayed as these entries, which are not checked. It serves to try corrections out.

        :meta private:
        """
        return self._changed(_corrected=tuple(entries))

    def cited_by_move(self, by_move: bool = True) -> Log:
        """The same log, for people who never see its file: sentences about it say "move 8" and not "line 9".

        :meta private:
        """
        return self._changed(_cited_by_move=by_move)

    def under(self, validators: Iterable[Validator] | None) -> Log:
        """The same log, to be replayed under just these rules of a user's own. Its header stays as it is.

        :meta private:
        """
        game = self.game.under(checked_validators(validators))
        return self if game is self.game else self._changed(game=game)

    def starting_under(self, validators: Iterable[Validator] | None) -> Log:
        """The same for a game that has yet to begin, whose header then names the rules.

        :meta private:
        """
        given = checked_validators(validators)
        if not given:
            return self
        kinds = tuple(validator.kind for validator in self.game.under(given).validators)
        game = Game(replace(self.header, validators=kinds or None)).under(given)
        return self._changed(header=game.header, game=game)

    def _changed(self, **attributes: Any) -> Log:
        """A copy with other attributes, which are not checked, and with nothing yet derived from them."""
        twin = object.__new__(Log)
        vars(twin).update({name: value for name, value in vars(self).items() if name not in _DERIVED}, **attributes)
        return twin

    def _take(self, events: Sequence[Event], lines: Sequence[int] | None) -> None:
        is_from_python = lines is None
        if lines is None:
            lines = range(self.last_line + 1, self.last_line + 1 + len(events))
        if not events and not lines:
            return
        if len(lines) != len(events):
            raise LogError(f"there are {len(events)} events and {len(lines)} line numbers.", self.source)
        if (room := limits.EVENTS - len(self.events)) < len(events):
            raise LogError(f"the game is over the limit of {limits.EVENTS:,} events.", self.source, lines[room])
        speller, faults, checked = Speller(self.game), Faults(self.source), list(self.events)
        for event, line in zip(events, lines, strict=True):
            try:
                if not speller.is_plain(event):
                    event = speller.respelt(event)
                    _check_reference(event, len(checked))
            except LogError as error:
                faults.add(python_errors.in_event(error, event, len(checked) + 1) if is_from_python else error, line)
            checked.append(event)
        faults.raise_any()
        vars(self).update(events=tuple(checked), lines=(*self.lines, *lines))

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players

    @property
    def last_line(self) -> int:
        return self.lines[-1] if self.lines else 1

    @property
    def numbering(self) -> Numbering:
        """How sentences name its events.

        :meta private:
        """
        return Numbering(self.lines) if self._cited_by_move else BY_LINE

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """What is replayed: the events with every correction applied, rulings included.

        The latest correction of a move counts. A correction can itself be corrected, and so undone.
        In a log kept by hand, a lucky card is shown if its player goes on.
        """
        if not self.taken_as_shown:
            return self._corrected
        entries = list(self._corrected)
        for at in self.taken_as_shown:
            entries[at] = entries[at]._replace(event=replace(entries[at].event, shown=True))
        return tuple(entries)

    @cached_property
    def taken_as_shown(self) -> tuple[int, ...]:
        """The indexes of the entries that are draws, and are shown though the log does not say so.

        :meta private:
        """
        if self.header.kept != "by-hand" or Draw not in self.game.rules.events:
            return ()
        return tuple(draws_acted_on([entry.event for entry in self._corrected], self.game))

    @cached_property
    def _corrected(self) -> tuple[Entry, ...]:
        numbered = zip(self.events, range(1, len(self.events) + 1), self.lines, strict=True)
        entries: tuple[Entry, ...] = tuple(map(tuple.__new__, repeat(Entry), numbered))  # As `_make`, in half the time.
        if Correct not in set(map(type, self.events)):
            return entries
        replacements: dict[int, tuple[Event, ...]] = {}
        for event, move, _ in reversed(entries):
            if isinstance(event, Correct) and move not in replacements:
                replacements[move] = ()
                replacements.setdefault(event.move, event.to)
                if event.strike:
                    replacements.setdefault(event.strike, ())
        return tuple(
            Entry(standing, move, line)
            for event, move, line in entries
            for standing in replacements.get(move, (event,))
        )

    @cached_property
    def dealer(self) -> str:
        """The header's dealer; failing that, the seat from which the first asker starts, or the last."""
        if self.header.dealer is not None:
            return self.header.dealer
        for event, _, _ in self.entries:
            if player := self.game.rules.takes_turn(event):
                return self.players[self.game.seats[player] - self.game.rules.first_seat]
        return self.players[-1]

    def __len__(self) -> int:
        return len(self.events)

    def __bool__(self) -> bool:
        """A game that has not begun is still a game, so `if log:` tells a log from None."""
        return True

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Event: ...

    @overload
    def __getitem__(self, index: slice) -> Log: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Event | Log:
        if not isinstance(index, slice):
            return self.events[index]
        start, stop, step = index.indices(len(self))
        if step != 1:
            raise LogError("a slice of a log cannot skip or reverse moves. For that, slice log.events.")
        if start == 0 or start >= stop:
            part = slices.opening(self.events, self.lines, stop if start == 0 else 0)
        else:
            part = slices.excerpt(self.game, self._corrected, range(start + 1, stop + 1), self.lines[start - 1])
        header = self.header
        if not part.is_trusted and header.kept == "complete":
            header = replace(header, kept="by-hand")
        log = self._holding(part, header)
        if log.dealer != self.dealer:  # It was inferred from the first ask, which is cut off.
            log = self._holding(part, replace(header, dealer=self.dealer))
        return log

    def _holding(self, part: slices.Slice, header: Header) -> Log:
        """A log of events that are checked already."""
        game = self.game if header is self.header else Game(header).under(self.game.validators)
        events, lines, notes = tuple(part.events), tuple(part.lines), (*self.notes, *part.notes)
        return self._changed(header=game.header, game=game, events=events, lines=lines, notes=notes)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a Log cannot be changed; use extended(), or build another")

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, header=read_only(state["header"]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and (self.header, self.events) == (other.header, other.events)

    def __hash__(self) -> int:
        return hash((self.header.game, self.players, len(self.events)))

    def __repr__(self) -> str:
        names = ", ".join(self.players)
        if len(names) > _LONGEST_NAMES:
            names = counted(len(self.players), "player")
        return f"<Log of {self.header.game}: {names}; {counted(len(self), 'event')}>"


def require_log(value: object, taker: str) -> None:
    """For a public function, which a newcomer may hand a path, a game or a view."""
    if not isinstance(value, Log):
        instead = "give it the .log of that" if hasattr(value, "log") else "use referee.read or referee.parse first"
        raise TypeError(f"{taker} takes a Log, not {type(value).__name__}; {instead}")


def _game_of(header: Header, source: str | None, lines: Mapping[str, int] | None) -> Game:
    """`lines` has the line of each key, if the header was read from a file."""
    if not isinstance(header, Header | dict):
        raise TypeError(f"Log takes a Header first, not {type(header).__name__}; for a file, use referee.read")
    checked = None
    try:
        if lines is None and isinstance(header, Header):
            python_errors.check_header(header)
        checked = header_from(to_record(header), [])
        return Game(checked, lines)
    except LogError as error:
        line = error.line or (lines or {"game": 1}).get("game")
        # A reader has checked the types of its header, so a wrong one comes from a program.
        fault = python_errors.in_header(error, header) if lines is None or checked is None else error
        raise LogError(fault.cause, source, line, field=fault.field, place=fault.place) from None


def _check_reference(event: Event, moves: int) -> None:
    """An event may refer only to the moves before it, of which there are so many."""
    if isinstance(event, Correct):
        referred = max(event.moves)
    elif isinstance(event, Ruling | Confirm):
        referred = event.move or 0
    else:
        return
    if referred > moves:
        earlier = f"only moves 1 to {moves} come before it" if moves else "no move comes before it"
        field = "move" if referred == event.move else "strike"
        raise LogError(f"this refers to move {referred}, but {earlier}. Moves count events, not lines.", field=field)
    for inner in event.to if isinstance(event, Correct) else ():
        _check_reference(inner, moves)
