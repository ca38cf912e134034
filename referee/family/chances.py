"""Chances as people read them: one by one, and as a table in text or in HTML."""

from collections.abc import Sequence
from html import escape

Rows = Sequence[tuple[str, Sequence[float]]]


def percent(chance: float) -> str:
    """`31%`. Only a proof is shown as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def roughly(chance: float) -> str:
    """`about 31%`, for an estimate. It never sounds certain."""
    if 0.01 <= chance <= 0.99:
        return f"about {chance:.0%}"
    return "under 1%" if chance < 0.5 else "over 99%"


def cell(chance: float) -> str:
    """A chance as the tables show it: proofs are words, so they stand apart without colour."""
    return {1.0: "yes", 0.0: "·"}.get(chance) or percent(chance)


def as_text(caption: str, players: Sequence[str], rows: Rows) -> str:
    table = [["", *players], *([label, *map(cell, chances)] for label, chances in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table]
    return "\n".join([caption, *lines])


def as_html(caption: str, players: Sequence[str], rows: Rows) -> str:
    def shaded(chance: float) -> str:
        style = f"background:rgba(46,125,180,{chance / 2:.2f});font-weight:{'bold' if chance == 1 else 'normal'}"
        return f'<td style="{style}">{escape(cell(chance))}</td>'

    head = "".join(f"<th>{escape(player)}</th>" for player in players)
    body = "".join(f"<tr><th>{escape(label)}</th>{''.join(map(shaded, row))}</tr>" for label, row in rows)
    return f"<table><caption>{escape(caption)}</caption><tr><th></th>{head}</tr>{body}</table>"
