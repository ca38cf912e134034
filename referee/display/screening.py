"""What the screen for peeking found, as people read it."""

from referee.display.layout import Blocks, Grid, Line, Span
from referee.verdict import screen_words as words
from referee.verdict.career import Screened
from referee.verdict.screen import Screening

_NAMED = 5


def screening_lines(screening: Screening, *, everything: bool = False) -> Blocks:
    """With `everything`, it goes into every player, and names every game that is left out."""
    yield Line(words.headline(screening), style="bold")
    if screening.used:
        yield Line()
        yield _figures(screening)
    for result in screening.values():
        if result.asks and (everything or words.is_notable(result)):
            yield Line()
            yield from _account(result)
    for heading, names in words.left_out(screening):
        yield Line()
        yield Line(f"{heading}:")
        for name in names if everything else names[:_NAMED]:
            yield Line(name, indent=2)
        if len(names) > _NAMED and not everything:
            yield Line(f"and {len(names) - _NAMED:,} more, which --all names", style="dim", indent=2)
    if remedy := words.remedy(screening):
        yield Line(remedy)
    if meaning := words.meaning(screening):
        yield Line()
        yield Line(" ".join(meaning), style="dim")


def _figures(screening: Screening) -> Grid:
    grid = Grid("", *words.COLUMNS, "", left=(0, len(words.COLUMNS) + 1))
    for player, result in screening.items():
        reading = Span(words.reading(result), "bold yellow" if result.flagged else "")
        grid.add_row(player, *words.figures(result), reading)
    return grid


def _account(result: Screened) -> Blocks:
    yield Line(f"{result.player}: {words.reading(result)}", style="bold")
    for sentence in words.account(result):
        yield Line(sentence, indent=2)
    if result.weightiest:
        yield Line("The asks that weigh most:", indent=2)
    for hit in result.weightiest:
        yield Line(words.cited(hit), indent=4)
