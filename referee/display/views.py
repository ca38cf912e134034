"""One seat's view of a dealt game, as people read it."""

from collections.abc import Mapping

from referee.display.layout import Blocks, Line, Span
from referee.display.tables import LAST_MOVES, move_line
from referee.events import Deal
from referee.live.view import View
from referee.model.narration import tell


def turn_lines(cards: Mapping[str, str], cue: str) -> Blocks:
    """The rows of `cards` that a player has to go on, each by its label, and the `cue` for what is to be decided."""
    for label, row in cards.items():
        yield Line(Span(f"{label}: ", "bold"), row)
    if cue:
        yield Line(cue)


def seen_lines(view: View) -> Blocks:
    """The last moves, as the player saw them."""
    play = [entry for entry in view.log.entries if not isinstance(entry.event, Deal)]
    for event, move, _ in play[-LAST_MOVES:]:
        yield move_line(tell(event, view.log.game.deck), move)
