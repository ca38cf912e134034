"""The odds, as people read them."""

from referee.display.layout import Blocks, Grid, Line, Span
from referee.family.chances import cell, percent
from referee.family.knowledge import Knowledge
from referee.model.narration import asked_for

Hands = dict[str, dict[str, float]]
_PROOF_STYLES = {1.0: "bold green", 0.0: "dim"}


def odds_lines(view: Knowledge, likely: Hands | None = None) -> Blocks:
    """`likely` are the coach's estimates, to go beside the chances."""
    yield Line(view.caption(), style="bold")
    rows = view.rows()
    if not rows:
        yield Line("No cards are left in anyone's hand. Choose an earlier line with --at.")
        return
    players, keys = view.game.players, {asked_for(key, view.game.deck): key for key in view.keys}
    grid = Grid("", *(heading for player in players for heading in ((player, "read") if likely else (player,))))
    for label, chances in rows:
        cells = []
        for player, chance in zip(players, chances, strict=True):
            cells.append(Span(cell(chance), _PROOF_STYLES.get(chance, ""), shade=chance))
            if likely:
                cells.append(Span(percent(likely[player][keys[label]]) if 0 < chance < 1 else "", "cyan"))
        grid.add_row(label, *cells)
    yield grid
    yield Line('"yes" and "·" are proofs that a player does and does not hold it.', style="dim")
