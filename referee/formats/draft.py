"""What every reader shares: its context, and a log under construction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from referee import limits
from referee.english import capitalised, listed, some_lines_named
from referee.errors import Faults, LogError
from referee.events import Correct, Event, Judgement, Kept
from referee.model.game import Game
from referee.model.log import Log
from referee.model.presets import HOUSE_RULES, PRESETS, preset_name
from referee.model.records import NEWER_KEYS, header_from, kept_as
from referee.user_text import quoted

if TYPE_CHECKING:
    from referee.formats.phrase_book import PhraseBook

Pending = Callable[[], Log]
"""One game cut out of a file but not yet read. It can be pickled, and so read in another process."""


class Context(msgspec.Struct, frozen=True):
    """Where a text comes from, and what the caller supplies for it."""

    source: str | None = None
    folder: Path | None = None
    """Where to look for a deck that the header names by file."""
    game: str | None = None
    players: Sequence[str] | None = None
    rules: Mapping[str, Any] = {}
    phrases: PhraseBook | None = None
    kept: Kept | None = None
    encoding_notes: Sequence[str] = ()


class Draft:
    """A log being read. Faults gather in `faults`, and `finish` raises them all together.

    `usually_kept` is how a log in this form is kept, unless its header or the caller says.
    """

    def __init__(self, context: Context, first_line: int = 1, usually_kept: Kept = "complete") -> None:
        self._usually_kept = usually_kept
        self.context = context
        self.first_line = first_line
        self.header: dict[str, Any] = {}
        self.header_lines: dict[str, int] = {}
        self.events: list[Event] = []
        self.lines: list[int] = []
        self.notes: list[str] = []
        self.faults = Faults(context.source)
        self._rule_lines: dict[str, int] = {}
        self._noted: dict[str, list[int]] = {}

    def numbered(self, lines: Sequence[str], longest: int = limits.LINE_LENGTH) -> Iterable[tuple[int, str]]:
        """A game's lines with their numbers, held to the limit."""
        if max(map(len, lines), default=0) > longest:
            line = self.first_line + [len(line) > longest for line in lines].index(True)
            raise LogError(f"this line is over the limit of {longest:,} characters.", self.context.source, line)
        self.note_encoding(lines)
        return enumerate(lines, self.first_line)

    def note_encoding(self, texts: Iterable[str]) -> None:
        """Pass on what was assumed of the file's encoding, if that touches this game."""
        if self.context.encoding_notes and not all(map(str.isascii, texts)):
            self.notes += self.context.encoding_notes

    def set_header(self, record: Mapping[str, Any], line: int) -> None:
        for key, value in record.items():
            if key in self.header:
                raise LogError(f"the header gives {quoted(key)} twice. Keep the right one.")
            self.header[key] = self._vouched_for(value, line) if key == "kept" else value
            self.header_lines[key] = line

    def _vouched_for(self, value: object, line: int) -> Kept:
        """A value of `kept` that is not known vouches for nothing."""
        if kept := kept_as(value):
            return kept
        known = listed(get_args(Kept), "or")
        self.note(f'"kept" is {quoted(value)}, and not {known}, so the log is taken as kept by hand.', line)
        return "by-hand"

    @property
    def kept(self) -> Kept:
        """Every log of format 1 was complete unless it said otherwise."""
        assumed: Kept = "complete" if self.header.get("format") == 1 else self._usually_kept
        return self.header.get("kept") or self.context.kept or assumed

    def set_rule(self, key: str, value: Any, line: int) -> None:
        rules = self.header.setdefault("rules", {})
        if not isinstance(rules, dict) or key in rules:
            raise LogError(f"the header gives the rule {quoted(key)} twice. Keep the right one.")
        rules[key] = value
        self.header_lines[key] = self._rule_lines[key] = line

    def add(self, event: Event, line: int) -> None:
        if len(self.events) == limits.EVENTS:
            self.faults.add(LogError(f"the game is over the limit of {limits.EVENTS:,} events."), line)
            self.faults.raise_any()
        self.events.append(event)
        self.lines.append(line)

    def renumber(self) -> None:
        """For a source without a line to each event, number them as JSON Lines would."""
        self.lines = list(range(2, len(self.events) + 2))
        self.notes.append("The source has no line for each event, so lines are those of `referee convert`.")

    def note(self, clause: str, line: int) -> None:
        """Remark on a line, in words that follow "Line 3:". The same remark on many lines makes one note."""
        self._noted.setdefault(clause, []).append(line)

    @contextmanager
    def ignoring_keys(self, line: int) -> Iterator[list[str]]:
        """A list for the unknown keys of a line's record. Each gets a note."""
        keys: list[str] = []
        yield keys
        for key in keys:
            self.note(f'the key {quoted(key)} was ignored; your own data is kept if it is under "meta".', line)

    @cached_property
    def empty_log(self) -> Log:
        """The log of the header alone. Use it only once the header is whole."""
        line = self.header_lines.get("game", min(self.header_lines.values(), default=self.first_line))
        with self.faults.at(line), self.ignoring_keys(line) as ignored:
            header = header_from(self._whole_header(), ignored)
            return Log(header, source=self.context.source, header_lines={"game": line} | self.header_lines)
        self.faults.raise_any()
        raise AssertionError("unreachable")

    @property
    def game(self) -> Game:
        return self.empty_log.game

    def finish(self) -> Log:
        log, events, lines = self.empty_log, self.events, self.lines
        if self.faults:
            # With events missing, moves are misnumbered, and references to them cannot be judged.
            kept = [i for i, event in enumerate(events) if not isinstance(event, Correct | Judgement)]
            events, lines = [events[i] for i in kept], [lines[i] for i in kept]
        try:
            log = log.extended(*events, lines=lines, notes=[*self.notes, *self._remarks()])
        except LogError as error:
            self.faults.add(error)
        self.faults.raise_any()
        return log

    def _remarks(self) -> Iterator[str]:
        for clause, numbers in self._noted.items():
            yield f"{capitalised(some_lines_named(numbers))}: {clause}"

    def _whole_header(self) -> dict[str, Any]:
        header, context = dict(self.header), self.context
        for key in sorted(header.keys() & HOUSE_RULES - set(NEWER_KEYS)):
            raise LogError(f'{quoted(key)} is a house rule. Put it under "rules".')
        self._supply(header, "game", context.game)
        self._supply(header, "players", context.players and list(context.players))
        self._supply(header, "kept", context.kept)
        header["kept"] = self.kept
        self._drop_foreign_rules(header)
        if context.rules and isinstance(rules := header.get("rules", {}), dict):
            header["rules"] = rules = dict(rules)
            for key, value in context.rules.items():
                self._supply(rules, key, value)
        if isinstance(deck := header.get("deck"), str) and deck.lower().endswith(".toml") and context.folder:
            from referee.formats.deck_file import read_deck

            header["deck"] = read_deck(context.folder / deck, self.notes)
        for key, example in (("game", "authors"), ("players", "Ann, Ben, Cat")):
            if key not in header:
                self.faults.raise_any()  # A misspelt key is the better error.
                header_from({"game": "", "players": []} | header, [])
                raise LogError(
                    f'the log does not name its {key}. Add a header such as "{key}: {example}", '
                    f'or pass --{key} "{example}".'
                )
        return header

    def _drop_foreign_rules(self, header: dict[str, Any]) -> None:
        """A header line such as `challenge: yes` is the log's own data, in a game that has no such rule."""
        for key in (key for key in NEWER_KEYS if key in HOUSE_RULES and key in self._rule_lines):
            with suppress(LogError):
                if key not in PRESETS[preset_name(str(header.get("game")))].house_rules:
                    header["rules"] = {other: value for other, value in header["rules"].items() if other != key}
                    self.note(f'"{key}" was ignored, because this game has no such rule.', self._rule_lines[key])

    def _supply(self, record: dict[str, Any], key: str, value: Any) -> None:
        if value is not None and record.setdefault(key, value) != value:
            self.notes.append(f'The log gives its own "{key}", so the value supplied for it was not used.')


def games_in(lines: Iterable[str], starts: Callable[[str], int | None]) -> Iterator[tuple[int, list[str]]]:
    """Cut a stream of lines into games, each with the number of its first line.

    `starts` sees each line in turn. Where a new game is found, it says how many lines earlier that began.
    """
    first, length = 1, 0
    game: list[str] = []
    for line in lines:
        if (earlier := starts(line)) is not None:
            cut = len(game) - earlier
            yield first, game[:cut]
            first, game, length = first + cut, game[cut:], 0
        game.append(line)
        length += len(line) + 10
        if length > limits.GAME_LENGTH:
            raise LogError(f"the game is over the limit of {limits.GAME_LENGTH:,} characters.", line=first)
    yield first, game
