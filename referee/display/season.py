"""A season, as people read it."""

from collections.abc import Sequence

from referee.display.layout import Blocks, Grid, Line
from referee.display.ledger import total_lines
from referee.display.screening import screening_lines
from referee.english import counted
from referee.study import progress_words
from referee.study.progress import Progress
from referee.study.season import Season
from referee.verdict.archive import game_title

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST = 24


def season_lines(season: Season, *, everything: bool = False) -> Blocks:
    """`everything` is for the screen."""
    ledger = season.ledger
    if not ledger.games:
        return
    yield Line(f"Standings, after {counted(len(ledger.games), 'game')}", style="bold")
    yield from total_lines(ledger.standings, ledger)
    if season.progress is not None:
        yield Line()
        for game, players in season.progress_by_game().items():
            yield Line(progress_words.heading(game), style="bold")
            yield Line(progress_words.who_is_improving(players))
            for progress in players:
                yield Line(progress_words.account(progress), indent=2)
            yield Line()
            yield _progress(players)
            yield Line()
        yield Line(season.about_progress(), style="dim")
    yield Line()
    yield Line("The screen for peeking", style="bold")
    yield from screening_lines(season.screening, everything=everything, name=game_title)


def _progress(players: Sequence[Progress]) -> Grid:
    runs = [progress.averaged(_WIDEST) for progress in players]
    highest = max(map(max, runs)) or 1
    grid = Grid("", "Games", "Lost a game", "First half", "Second half", "First to last", left=(0, 5))
    for progress, losses in zip(players, runs, strict=True):
        halves = [f"{mean:.1f}" for mean in progress.halves] if progress.halves else ["", ""]
        bars = "".join(_BARS[round(lost / highest * (len(_BARS) - 1))] for lost in losses)
        grid.add_row(progress.player, len(progress.games), f"{progress.mean:.1f}", *halves, bars)
    return grid
