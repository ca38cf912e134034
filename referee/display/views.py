"""A player's turn in a dealt game, as people read it."""

from collections.abc import Mapping

from referee.display.layout import Blocks, Line, Span


def turn_lines(cards: Mapping[str, str], cue: str) -> Blocks:
    """The rows of `cards` that a player has to go on, each by its label, and the `cue` for what is to be decided."""
    for label, row in cards.items():
        yield Line(Span(f"{label}: ", "bold"), row)
    if cue:
        yield Line(cue)
