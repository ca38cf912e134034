"""Guesses which field belongs in each slot of a program's lines, and where its players sit.

The words of a line say little, so this goes by what stands in a slot across all lines of one shape. A name that is
always that of whoever was just asked is a `target`, and a number that only ever grows counts no cards.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.english import from_words
from referee.formats.phrase_players import ASKS, in_alternate_seats
from referee.formats.phrase_shapes import Kind, Line, Shape
from referee.model.cards import Deck

_AN_ASK = re.compile(rf"\b(?:{'|'.join(ASKS)})\b", re.IGNORECASE)
_COUNTED = re.compile(r" ?(?:x\b|cards?\b|books?\b|pairs?\b|points?\b|sets?\b|left\b)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:\b(?:turn|round|move|game|step)\b\W*|#)$", re.IGNORECASE)
_A_TOTAL = re.compile(r"\b(?:cards|books|pairs|points|sets|score) ?[:=] ?$", re.IGNORECASE)

_BEFORE_A_RANK = re.compile(r"\b(?:for|an?|any|no|of|books|booked) $", re.IGNORECASE)


class _Asked(NamedTuple):
    """What a line that looks like an ask is about."""

    player: str
    target: str | None
    wanted: str


class Roles:
    def __init__(self, lines: Sequence[Line], deck: Deck) -> None:
        self._lines, self._deck = lines, deck
        self.by_shape: dict[Shape, list[Line]] = defaultdict(list)
        for line in lines:
            self.by_shape[line.shape].append(line)
        self._asks = {line.number: asked for line in lines if (asked := self._as_an_ask(line))}
        self._before = {line.number: before for before, line in pairwise(lines)}
        self._open_shapes = self._asks_that_wait_for_an_answer()

    # Asks, and the lines that answer them

    def _as_an_ask(self, line: Line) -> _Asked | None:
        if not (_AN_ASK.search(line.text) or "?" in line.text or "->" in line.text[1:]):
            return None
        names = line.of_kind(Kind.NAME)
        if not names:
            return None
        after_the_name = line.slots.index(names[0]) + 1
        wanted = next(filter(self._deck.names.find, line.slots[after_the_name:]), None)
        return _Asked(names[0], next(iter(names[1:]), None), wanted) if wanted else None

    def _asks_that_wait_for_an_answer(self) -> set[Shape]:
        """One that has its answer on the same line is often followed by the next ask."""
        answered = Counter[Shape]()
        for line, after in pairwise(self._lines):
            asked = self._asks.get(line.number)
            if asked and self._asks.get(after.number, asked) == asked:
                answered[line.shape] += 1
        return {shape for shape, lines in answered.items() if lines >= len(self.by_shape[shape]) - 1}

    def _asks_answered_by(self, shape: Shape) -> list[_Asked]:
        """The ask before each line of the shape, if all of them follow one. Otherwise nothing."""
        lines = self.by_shape[shape]
        befores = [self._before.get(line.number) for line in lines]
        asks = [self._asks.get(b.number) if b and b.shape in self._open_shapes else None for b in befores]
        if None in asks or any(_AN_ASK.search(line.text) for line in lines):
            return []
        return list(filter(None, asks))

    def is_printed_twice(self, shape: Shape) -> bool:
        lines = self.by_shape[shape]
        pairs = list(zip(lines[::2], lines[1::2], strict=False))
        in_pairs = all(self._before[echo.number] == line and echo.text == line.text for line, echo in pairs)
        return len(lines) % 2 == 0 and len(pairs) > 1 and in_pairs

    def in_order_of_play(self, players: Sequence[str]) -> list[str]:
        """By their first asks. That is clockwise if the turn goes left; and if it does not, seats hardly matter."""
        return list(dict.fromkeys([*(ask.player for ask in self._asks.values()), *players]))

    def in_two_teams(self, players: Sequence[str]) -> list[str] | None:
        return in_alternate_seats(players, [(ask.player, ask.target) for ask in self._asks.values() if ask.target])

    # Fields

    def fields(self, shape: Shape) -> list[tuple[str, ...]]:
        """For each slot, its field; or two, for a number and a rank. `any` and `number` are for text to pass over."""
        columns = list(zip(*(line.slots for line in self.by_shape[shape]), strict=True))
        answered = self._asks_answered_by(shape)
        chosen: list[tuple[str, ...]] = []
        taken: dict[str, Sequence[str]] = {}
        for at, column in enumerate(columns):
            if shape.kinds[at] is Kind.VALUE and self._counts_what_was_asked(column, answered):
                chosen.append(("got", "for"))
                taken |= {"got": column, "for": column}
                continue
            choices = self._choices(shape, at, column, answered)
            # A name that is printed twice can have the same field twice.
            again = [field for field in choices if shape.kinds[at] is Kind.NAME and taken.get(field) == column]
            field = next((field for field in (*again, *choices) if field in again or field not in taken), "any")
            if field not in ("any", "number"):
                taken[field] = column
            chosen.append((field,))
        return chosen

    def _choices(self, shape: Shape, at: int, column: Sequence[str], answered: Sequence[_Asked]) -> tuple[str, ...]:
        """The fields that could hold all that stands in a slot, likeliest first."""
        if shape.kinds[at] is Kind.HOLDERS:
            return "holders", "actual"
        if shape.kinds[at] is Kind.NAME:
            was_asked = (name != ask.player and ask.target in (name, None) for name, ask in _beside(column, answered))
            return ("target", "player") if answered and all(was_asked) else ("player", "target")
        if as_numbers := self._as_numbers(column, *shape.words[at : at + 2]):
            return as_numbers
        names = self._deck.names
        if all(map(names.find_rank, column)):
            is_an_echo = answered and all(self._is_wanted(rank, ask) for rank, ask in _beside(column, answered))
            return ("for", "rank") if is_an_echo else ("rank",)
        return ("card",) if all(map(names.find, column)) else ("cards",)

    def _as_numbers(self, column: Sequence[str], before: str, after: str) -> tuple[str, ...]:
        """Nothing, unless all are numbers, and are not more likely ranks."""
        if not all(map(str.isdecimal, column)):
            return ()
        numbers = list(map(int, column))
        only_grow = len(numbers) > 5 and all(first < second for first, second in pairwise(numbers))
        if _NUMBERED.search(before) or only_grow or max(numbers) > len(self._deck.cards):
            return ("number",)
        are_ranks = all(self._deck.names.find_rank(str(number)) for number in numbers)
        is_a_count = _COUNTED.match(after) or _A_TOTAL.search(before)
        is_plainly_a_rank = _AN_ASK.search(before) or _BEFORE_A_RANK.search(before)
        if are_ranks and not is_a_count and (is_plainly_a_rank or max(numbers) > max(self._deck.set_sizes)):
            return ()
        return "got", "number"

    def _counts_what_was_asked(self, column: Sequence[str], answered: Sequence[_Asked]) -> bool:
        """`2 Kings`, `1 7`."""
        for value, ask in _beside(column, answered):
            count, _, rank = value.partition(" ")
            if from_words(count) is None or not rank or not self._is_wanted(rank, ask):
                return False
        return bool(answered)

    def _is_wanted(self, rank: str, ask: _Asked) -> bool:
        find_rank = self._deck.names.find_rank
        return find_rank(rank) is not None and find_rank(rank) == find_rank(ask.wanted)


def _beside(column: Sequence[str], answered: Sequence[_Asked]) -> Iterator[tuple[str, _Asked]]:
    """Each value with the ask that its line answers; or nothing, if the lines are no answers."""
    return zip(column, answered, strict=False)
