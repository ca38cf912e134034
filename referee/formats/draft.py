"""What every reader shares: its context, and a log under construction."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import msgspec

from referee import limits
from referee.english import capitalised, listed, some_lines_named
from referee.errors import Faults, LogError
from referee.events import Correct, Event, Header, Judgement, Kept
from referee.model.game import Game
from referee.model.log import Log
from referee.model.presets import HOUSE_RULES, PRESETS, preset_name
from referee.model.records import guarded, header_from, kept_as
from referee.user_text import nearest, quoted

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
        self.short_names: dict[str, str] = {}
        """The nicknames and starts of names that were read, each with its player."""
        self.play: Sequence[str] = ()
        """The first lines of play, as sentences, from which to draft a header if there is none."""
        self.faults = Faults(context.source)
        self._unknown_keys: list[tuple[str, int]] = []
        self._passed_over: list[int] = []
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

    def set_unknown_key(self, key: str, line: int) -> None:
        """A header line whose key is not known. Whether it is a near miss depends on the game, so that waits."""
        self._unknown_keys.append((key, line))

    def set_dealer(self, player: str, line: int) -> None:
        """Name the dealer, from a line that could be read only once the rest of the header was."""
        if self.empty_log.header.dealer not in (None, player):
            raise LogError(f"the header says that {self.empty_log.header.dealer} dealt. Keep the right one.")
        self.header["dealer"], self.header_lines["dealer"] = player, line
        del self.empty_log

    @property
    def lacks(self) -> list[str]:
        """The keys that every log needs, and that neither the header nor the caller has given."""
        supplied = {"game": self.context.game, "players": self.context.players}
        return [key for key, value in supplied.items() if key not in self.header and not value]

    def add(self, event: Event, line: int) -> None:
        if len(self.events) == limits.EVENTS:
            self.faults.add(LogError(f"the game is over the limit of {limits.EVENTS:,} events."), line)
            self.faults.raise_any()
        self.events.append(event)
        self.lines.append(line)

    def add_over_lines(self, event: Event, first: int, last: int) -> None:
        """An event that took several lines is cited by the first, unless another was added since that."""
        self.add(event, first if not self.lines or self.lines[-1] <= first else last)

    def renumber(self) -> None:
        """For a source without a line to each event, number them as JSON Lines would."""
        self.lines = list(range(2, len(self.events) + 2))
        self.notes.append("The source has no line for each event, so lines are those that it has once it is converted.")

    def note(self, clause: str, line: int) -> None:
        """Remark on a line, in words that follow "Line 3:". The same remark on many lines makes one note."""
        lines = self._noted.setdefault(clause, [])
        if line not in lines[-1:]:
            lines.append(line)

    def pass_over(self, clause: str, line: int) -> None:
        """The same, for a line of which nothing is read. If no move is read either, each such line is an error."""
        self.note(clause, line)
        self._passed_over.append(line)

    @contextmanager
    def ignoring_keys(self, line: int) -> Iterator[list[str]]:
        """A list for the unknown keys of a line's record. Each gets a note."""
        keys: list[str] = []
        yield keys
        self.ignore_keys(keys, line)

    def ignore_keys(self, keys: Iterable[str], line: int) -> None:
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
        self._judge_unknown_keys((*Header.__struct_fields__, *log.game.rules.house_rules))
        if not (events or self.faults):
            for line in self._passed_over:
                fix = "If it is a move, write it as one; if not, start it with # and a space."
                self.faults.add(LogError(f"no move could be read from the log, and this line is none. {fix}"), line)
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
        if self.short_names:
            by_word = {word.casefold(): f"{quoted(word)} as {player}" for word, player in self.short_names.items()}
            yield f"Nicknames and the starts of names were read: {listed(by_word.values())}."

    def _judge_unknown_keys(self, known: Sequence[str]) -> None:
        for key, line in self._unknown_keys:
            meant = nearest(key, guarded(known), cutoff=0.76)
            if meant:
                self.faults.add(LogError(f"the header has no key {quoted(key)}. Did you mean {quoted(meant)}?"), line)
            else:
                self.pass_over(f"the header key {quoted(key)} was ignored.", line)

    def _whole_header(self) -> dict[str, Any]:
        header, context = dict(self.header), self.context
        self._supply(header, "game", context.game)
        self._supply(header, "players", context.players and list(context.players))
        self._supply(header, "kept", context.kept)
        header["kept"] = self.kept
        if "game" in header:
            self._sort_out_rules(header)
        if context.rules and isinstance(rules := header.get("rules", {}), dict):
            header["rules"] = rules = dict(rules)
            for key, value in context.rules.items():
                self._supply(rules, key, value)
        if isinstance(deck := header.get("deck"), str) and deck.lower().endswith(".toml") and context.folder:
            from referee.formats.deck_file import read_deck

            header["deck"] = read_deck(context.folder / deck, self.notes)
        if self.lacks:
            self._judge_unknown_keys(self.lacks)
            self.faults.raise_any()  # A misspelt key is the better error.
            header_from({"game": "", "players": []} | header, [])
            raise self._no_header(header)
        return header

    def _no_header(self, header: Mapping[str, Any]) -> LogError:
        from referee.formats.header_guess import guessed_header

        guess = guessed_header(self.play, header.get("game"), header.get("players"))
        lacking = {key: guess[key] for key in self.lacks}
        if self._usually_kept == "complete" and not self.header:  # Typed lines on top make it a typed log.
            lacking["kept"] = "complete"
        options = listed(f"--{key}" for key in self.lacks)
        check = ", with the players in the order in which they sit" if "players" in lacking else ""
        fix = f"Pass {options}, or check this{check}, and put it in the header:"
        return LogError(f"the log does not name its {' or '.join(self.lacks)}. {fix}", header=lacking)

    def _sort_out_rules(self, header: dict[str, Any]) -> None:
        """A key that is only another game's rule is the log's own data. One that is near a rule of this game is not."""
        try:
            own_rules = PRESETS[preset_name(str(header["game"]))].house_rules
        except LogError:
            return
        for key in (key for key in header if key not in Header.__struct_fields__):
            meant = nearest(str(key), own_rules, cutoff=0.76)
            if meant and (meant == key or key not in HOUSE_RULES):
                raise LogError(
                    f'{quoted(key)} is no key of the header. Put the house rule {quoted(meant)} under "rules".'
                )
        for key, line in self._rule_lines.items():
            if key not in own_rules:
                header["rules"] = {other: value for other, value in header["rules"].items() if other != key}
                self.note(f'"{key}" was ignored, because this game has no such rule.', line)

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
