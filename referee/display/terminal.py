"""Lines and grids on a terminal, or as the plain text that a pipe would get."""

import io
from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from referee.display.layout import Block, Grid, Line, Span
from referee.user_text import printable

UNWRAPPED = 10_000
"""The width for a pipe or a string. Whoever reads those wants each sentence on one line."""


def write(blocks: Iterable[Block], console: Console) -> None:
    for block in blocks:
        if isinstance(block, Line):
            _write_line(block, console)
        else:
            _write_grid(block, console)


def as_text(blocks: Iterable[Block]) -> str:
    """What `write` sends down a pipe, less the last newline, which `print` adds."""
    text = io.StringIO()
    # Left to itself, rich would draw straight into a notebook, and take colours from the environment.
    write(blocks, Console(file=text, width=UNWRAPPED, color_system=None, force_jupyter=False, force_terminal=False))
    return text.getvalue().removesuffix("\n")


def _text(span: Span) -> Text:
    return Text(printable(span.text), span.style)


def _write_line(line: Line, console: Console) -> None:
    whole = Text(style=line.style)
    for span in line.spans:
        whole.append_text(_text(span))
    pieces = [] if line.to_copy else list(whole.wrap(console, console.width - line.indent))
    for piece in pieces or [whole]:
        piece.rstrip()
        console.print(Text(" " * line.indent) + piece if piece else piece, soft_wrap=True)


def _write_grid(grid: Grid, console: Console) -> None:
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold", show_header=any(grid.headings))
    for column, heading in enumerate(grid.headings):
        table.add_column(
            _text(Span(heading)),
            justify="left" if column in grid.left else "right",
            overflow="fold",
            no_wrap=column in grid.unbroken,
        )
    for row in grid.rows:
        table.add_row(*map(_text, row))
    with console.capture() as captured:
        console.print(Padding(table, (0, 0, 0, grid.indent), expand=False))
    # rich pads each row with spaces to the table's width.
    print("\n".join(row.rstrip() for row in captured.get().splitlines()), file=console.file)
