"""The notation in which the grammar is written, and a matcher that finds every way in which a pattern fits.

    asks            that word, after any punctuation and remarks
    (a | b c)       one of these
    [a | b]         one of these, or nothing
    (a | b)+        one of these, once or more
    <name>          a rule of `wording`
    {name}          a slot, which `slots` fills from the line: a player, say, or a card. Those of `guards` take no word
    @name           takes no word, and tags the match

It is a recursive-descent matcher that carries a set of states, as in Thompson's simulation of an automaton. So it never
commits to one alternative, and the order in which they are written means nothing.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from referee import limits
from referee.errors import LogError
from referee.formats.grammar.line import Line

Found = tuple[tuple[str, Hashable], ...]
"""The slots and tags of a match, in order, each with its value."""
Fill = Callable[[str, Line, int], Iterable[tuple[int, Hashable]]]
"""Given a slot's name and a position, each position at which the slot can end, and its value there."""

_PIECE = re.compile(r"<[^<>]+>|\{[^{}]+\}|\)\+|[()\[\]|]|[^\s()\[\]|]+")


class State(NamedTuple):
    at: int
    found: Found = ()


class LineSearch:
    """The matching of one line. It remembers how far any pattern got, and which slots were tried there."""

    def __init__(self, line: Line, fill: Fill) -> None:
        self.line, self.words = line, frozenset(line.words)
        self.furthest = line.next_word(0)
        self.last_stop = 0
        """Where the last whole clause ends."""
        self._fill = fill
        self._filled: dict[tuple[str, int], list[tuple[int, Hashable]]] = {}
        self._steps = 0

    def fill(self, slot: str, at: int) -> list[tuple[int, Hashable]]:
        if (slot, at) not in self._filled:
            self.spend(len(self.line.reach(at)))
            self._filled[slot, at] = list(self._fill(slot, self.line, at))
        return self._filled[slot, at]

    def expected(self) -> set[str]:
        """The slots that were tried where the matching stopped."""
        return {slot for slot, at in self._filled if self.line.next_word(at) == self.furthest}

    def reached(self, at: int) -> None:
        self.furthest = max(self.furthest, self.line.next_word(at))

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.SENTENCE_WORK:
            raise LogError("this line is over the limit of what can be read as one. Write one move to a line.")


class Pattern(Protocol):
    needs: frozenset[str]
    """A line with none of these words cannot match. If there are none, any line may."""

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        """Every state that can follow one of these."""


class _Words:
    def __init__(self, words: Iterable[str]) -> None:
        self.needs = frozenset(words)

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        line, after = search.line, []
        for at, found in states:
            reach = line.reach(at)
            search.spend(len(reach))
            for start in reach:
                if line.words[start] in self.needs:
                    search.reached(start + 1)
                    after.append(State(start + 1, found))
        return after


class _Slot:
    def __init__(self, name: str) -> None:
        self.needs, self._name = frozenset[str](), name

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        after = []
        for at, found in states:
            for end, value in search.fill(self._name, at):
                search.reached(end)
                after.append(State(end, (*found, (self._name, value))))
        search.spend(len(after))
        return after


class _Tag:
    def __init__(self, name: str) -> None:
        self.needs, self._tag = frozenset[str](), (name, True)

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        return [state if self._tag in state.found else State(state.at, (*state.found, self._tag)) for state in states]


class _Series:
    def __init__(self, parts: Sequence[Pattern]) -> None:
        self.needs = next((part.needs for part in parts if part.needs), frozenset[str]())
        self._parts = parts

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        for part in self._parts:
            states = part.match(search, states)
            if not states:
                break
        return states


class _Choice:
    def __init__(self, options: Sequence[Pattern]) -> None:
        needs = [option.needs for option in options]
        self.needs = frozenset[str]().union(*needs) if all(needs) else frozenset[str]()
        self._options = options

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        after = []
        for option in self._options:
            if may_match(option, search):
                after += option.match(search, states)
        return list(dict.fromkeys(after)) if len(after) > 1 else after


class _Repeat:
    def __init__(self, part: Pattern) -> None:
        self.needs, self._part = part.needs, part

    def match(self, search: LineSearch, states: list[State]) -> list[State]:
        seen: dict[State, None] = {}
        while states:
            states = [state for state in self._part.match(search, states) if state not in seen]
            seen.update(dict.fromkeys(states))
        return list(seen)


def may_match(pattern: Pattern, search: LineSearch) -> bool:
    return not pattern.needs or not pattern.needs.isdisjoint(search.words)


def words_of(notation: str) -> set[str]:
    """The plain words in a pattern."""
    return {piece for piece in _PIECE.findall(notation) if piece[0] not in "<{@()[]|"}


class Compiler:
    """Turns the notation into patterns. A rule is compiled when it is first used, and none may refer to itself."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = rules
        self._compiled: dict[str, Pattern] = {}

    def compile(self, notation: str) -> Pattern:
        if notation not in self._compiled:
            pieces = _PIECE.findall(notation)[::-1]
            self._compiled[notation] = self._choice(pieces)
            assert not pieces, f"a bracket is not opened in {notation}"
        return self._compiled[notation]

    def _choice(self, pieces: list[str]) -> Pattern:
        """This and the next two take what they read off the end of `pieces`, which is in reverse."""
        options = [self._series(pieces)]
        while pieces and pieces[-1] == "|":
            pieces.pop()
            options.append(self._series(pieces))
        single_words = [word for option in options if isinstance(option, _Words) for word in option.needs]
        options = [option for option in options if not isinstance(option, _Words)]
        if single_words:
            options.append(_Words(single_words))
        return options[0] if len(options) == 1 else _Choice(options)

    def _series(self, pieces: list[str]) -> Pattern:
        parts = []
        while pieces and pieces[-1] not in ("|", ")", ")+", "]"):
            parts.append(self._part(pieces))
        return parts[0] if len(parts) == 1 else _Series(parts)

    def _part(self, pieces: list[str]) -> Pattern:
        piece = pieces.pop()
        if piece in ("(", "["):
            inner, closing = self._choice(pieces), pieces.pop()
            if closing == "]":
                return _Choice([inner, _Series([])])
            return _Repeat(inner) if closing == ")+" else inner
        if piece.startswith("<"):
            return self.compile(self._rules[piece[1:-1]])
        if piece.startswith("{"):
            return _Slot(piece[1:-1])
        if piece.startswith("@"):
            return _Tag(piece[1:])
        return _Words([piece])
