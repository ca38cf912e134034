"""What the screen for peeking found, as people read it."""

from referee.display.layout import Blocks, Grid, Line, Span
from referee.verdict import screen_words as words
from referee.verdict.archive import Naming, game_name
from referee.verdict.career import Screened
from referee.verdict.screen import Screening

_NAMED = 5


def screening_lines(screening: Screening, *, everything: bool = False, name: Naming = game_name) -> Blocks:
    """With `everything`, it goes into every player, and names every game that is left out."""
    if words.small_print(screening):
        yield Line(words.WHAT_A_FLAG_IS)
        yield Line()
    yield Line(words.headline(screening), style="bold")
    if screening.used:
        yield Line()
        yield _figures(screening)
    for result in screening.values():
        if result.asks and (everything or words.is_notable(result)):
            yield Line()
            yield from _account(result, name)
    for heading, names in words.left_out(screening, name):
        yield Line()
        yield Line(f"{heading}:")
        for game in names if everything else names[:_NAMED]:
            yield Line(game, indent=2)
        if len(names) > _NAMED and not everything:
            yield Line(f"and {len(names) - _NAMED:,} more, which --all names", style="dim", indent=2)
    if remedy := words.remedy(screening):
        yield Line(remedy)
    if small_print := words.small_print(screening):
        yield Line()
        yield Line(" ".join(small_print), style="dim")


def _figures(screening: Screening) -> Grid:
    grid = Grid("", *words.COLUMNS, "", left=(0, len(words.COLUMNS) + 1))
    for player, result in screening.items():
        reading = Span(words.reading(result), "bold yellow" if result.flagged else "")
        grid.add_row(player, *words.figures(result), reading)
    return grid


def _account(result: Screened, name: Naming) -> Blocks:
    yield Line(f"{result.player}: {words.reading(result)}", style="bold")
    for sentence in words.account(result):
        yield Line(sentence, indent=2)
    if result.weightiest:
        yield Line("The asks that weigh most:", indent=2)
    for hit in result.weightiest:
        yield Line(words.cited(hit, name), indent=4)
