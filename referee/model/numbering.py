"""The number by which a sentence names an event: its line in a file, or at a table its move."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from referee.english import capitalised, lines_named, some_lines_named


class Numbering:
    """Puts lines into words. Given the line of each move in turn, it names the moves in their place."""

    def __init__(self, lines_of_moves: Sequence[int] | None = None) -> None:
        self._lines_of_moves = lines_of_moves
        self.unit = "line" if lines_of_moves is None else "move"

    def number(self, line: int) -> int:
        if self._lines_of_moves is None:
            return line
        return bisect_left(self._lines_of_moves, line) + 1

    def name(self, line: int) -> str:
        """`line 9`, or `move 8`."""
        return f"{self.unit} {self.number(line)}"

    def label(self, line: int) -> str:
        """The same, to open a sentence."""
        return capitalised(self.name(line))

    def names(self, lines: Iterable[int]) -> str:
        """`lines 5 and 9`."""
        return lines_named(map(self.number, lines), self.unit)

    def some_names(self, lines: Iterable[int]) -> str:
        """The first few of any number of lines, and how many more there are."""
        return some_lines_named(map(self.number, lines), self.unit)


BY_LINE = Numbering()
