"""A log, as people read it."""

from referee.display.layout import Blocks, Grid, Line, Span
from referee.english import listed
from referee.model.log import Log
from referee.model.narration import tell


def heading(log: Log) -> Line:
    title = f"{log.header.title}, " if log.header.title else ""
    return Line(Span(f"{title}{log.game.name}: ", "bold"), f"{listed(log.players)}.")


def log_lines(log: Log) -> Blocks:
    """Each event as it was written, with both of the numbers by which it is cited."""
    yield heading(log)
    rules = [f"{key}: {value}" for key, value in log.header.rules.items()]
    if log.header.validators:
        rules.append(f"validators: {', '.join(log.header.validators)}")
    yield Line("; ".join([f"dealer: {log.dealer}", f"kept: {log.header.kept}", *rules]), style="dim")
    if log.events:
        grid = Grid("Line", "Move", "", left=(2,))
        for move, (event, line) in enumerate(zip(log.events, log.lines, strict=True), 1):
            grid.add_row(line, move, f"{tell(event, log.game.deck)}.")
        yield grid
    for note in log.notes:
        yield Line(f"Note: {note}", style="dim")
