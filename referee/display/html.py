"""Lines and grids as HTML for a notebook.

Notebooks strip style sheets from output that they do not trust, so each element carries its own style. The colours
read on a light theme and on a dark one.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape

from referee.display.layout import Block, Grid, Line, Span
from referee.model.suits import RANKS, SUIT_SIGNS
from referee.user_text import printable

_STYLES = {
    "bold": "font-weight:bold",
    "dim": "opacity:.7",
    "red": "color:#dc3c3c",
    "green": "color:#258a45",
    "yellow": "color:#ad7100",
    "magenta": "color:#b84cc4",
    "cyan": "color:#15879c",
}
_CARD = "padding:0 .25em;border:1px solid #999;border-radius:.25em;background:#fff;font-weight:bold;white-space:nowrap"
_DARKEST_SHADE = 0.3
_RED_SUITS = SUIT_SIGNS["H"], SUIT_SIGNS["D"]
_SUITED_CARD = f"(?:{'|'.join(RANKS)})[{''.join(SUIT_SIGNS.values())}]"
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
"""Without these classes, Jupyter sets whatever lies between two dollar signs as mathematics."""


def as_html(blocks: Iterable[Block], titles: Sequence[str] = ()) -> str:
    """`titles` are the names of any cards that have no suit sign, such as `Tom Sawyer`."""
    writer = _Writer(titles)
    body = "".join(writer.line(block) if isinstance(block, Line) else writer.grid(block) for block in blocks)
    return f'<div class="referee {_NO_FORMULAS}" style="line-height:1.6">{body}</div>'


class _Writer:
    def __init__(self, titles: Sequence[str]) -> None:
        names = [_SUITED_CARD, *map(re.escape, sorted(titles, key=len, reverse=True))]
        self._card = re.compile(rf"(?<!\w)({'|'.join(names)})(?!\w)")

    def line(self, line: Line) -> str:
        if not any(span.text for span in line.spans):
            return '<div style="height:.6em"></div>'
        content = "".join(map(self._span, line.spans))
        if line.to_copy:
            content = f"<code>{content}</code>"
        return f'<div style="margin-left:{line.indent}ch;{_css(line.style)}">{content}</div>'

    def grid(self, grid: Grid) -> str:
        head = self._row("th", map(Span, grid.headings), grid) if any(grid.headings) else ""
        body = "".join(self._row("td", row, grid) for row in grid.rows)
        table = f'<table style="margin:0"><thead>{head}</thead><tbody>{body}</tbody></table>'
        return f'<div style="margin-left:{grid.indent}ch;max-height:36em;overflow:auto">{table}</div>'

    def _row(self, tag: str, cells: Iterable[Span], grid: Grid) -> str:
        written = []
        for column, cell in enumerate(cells):
            style = f"padding:.15em .6em;text-align:{'left' if column in grid.left else 'right'}"
            if cell.shade:
                style += f";background:rgba(46,125,180,{cell.shade * _DARKEST_SHADE:.2f})"
            written.append(f'<{tag} style="{style}">{self._span(cell)}</{tag}>')
        return f"<tr>{''.join(written)}</tr>"

    def _span(self, span: Span) -> str:
        # Splitting on a group puts the cards at the odd places, and the text around them at the even ones.
        pieces = self._card.split(printable(span.text))
        content = "".join(_card(piece) if place % 2 else escape(piece) for place, piece in enumerate(pieces))
        return f'<span style="{_css(span.style)}">{content}</span>' if span.style else content


def _card(name: str) -> str:
    ink = "#c01c28" if name.endswith(_RED_SUITS) else "#111"
    return f'<span class="referee-card" style="{_CARD};color:{ink}">{escape(name)}</span>'


def _css(style: str) -> str:
    return ";".join(_STYLES[word] for word in style.split())
