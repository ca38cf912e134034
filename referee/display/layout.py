"""What a result is laid out as: lines of text, and grids.

All text in here is plain, and may be a user's. Whatever renders it escapes it. A style is some of the words `bold`,
`dim`, `red`, `green`, `yellow`, `magenta` and `cyan`.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple


class Span(NamedTuple):
    """Some text in one style. Where there can be a background, `shade` says how strong it is, from 0 to 1."""

    text: str
    style: str = ""
    shade: float = 0.0


class Line:
    """A sentence or a few, or with no parts a blank line. One that is `to_copy` is never wrapped."""

    def __init__(self, *parts: str | Span, style: str = "", indent: int = 0, to_copy: bool = False) -> None:
        self.spans = [_as_span(part) for part in parts]
        self.style, self.indent, self.to_copy = style, indent, to_copy


class Grid:
    """A table without rules. The columns whose indexes are in `left` hold text, and the others numbers.

    On a narrow screen, the cells of any but the `unbroken` columns may be wrapped.
    """

    def __init__(
        self, *headings: str, left: Container[int] = (0,), unbroken: Container[int] = (), indent: int = 0
    ) -> None:
        self.headings, self.left, self.unbroken, self.indent = headings, left, unbroken, indent
        self.rows: list[list[Span]] = []

    def add_row(self, *cells: str | int | Span) -> None:
        self.rows.append([_as_span(cell) for cell in cells])


Block = Line | Grid
Blocks = Iterator[Block]


def signed(chips: int) -> Span:
    """`+3` in green, `-3` in red."""
    if not chips:
        return Span("0", "dim")
    return Span(f"{chips:+}", "green" if chips > 0 else "red")


def _as_span(value: str | int | Span) -> Span:
    return value if isinstance(value, Span) else Span(str(value))
