"""The course as a terminal shows it: the list of steps, a step's idea, and its worked example."""

from collections.abc import Iterator

from referee.display.layout import Block, Blocks, Grid, Line, Span
from referee.display.puzzles import move_line
from referee.english import counted
from referee.model.log import Log
from referee.study.course.progress import Progress
from referee.study.course.steps import Course, Marks, Step
from referee.study.puzzles import shown_moves

_MARKS = {True: Span("yes", "bold green"), False: Span("no", "red"), None: Span("?", "dim")}


def stars(won: int, of: int) -> Span:
    won = min(won, of)
    return Span("★" * won + "☆" * (of - won), "yellow")


def step_list_lines(progress: Progress) -> Blocks:
    course = progress.course
    grid = Grid("", "", "", "", left=(1, 2, 3), indent=1)
    for number, step in enumerate(course.steps, 1):
        record = progress.records[step.name]
        won = course.in_a_row if record.passed else record.streak
        tried = counted(record.asked, "puzzle") if record.asked else ""
        grid.add_row(f"{number}.", step.title, stars(won, course.in_a_row), Span(tried, "dim"))
    yield grid


def step_title(course: Course, step: Step) -> Line:
    return Line(f"Step {course.number_of(step)} of {len(course.steps)}: {step.title}", style="bold cyan")


def idea_lines(step: Step) -> Blocks:
    if step.rules:
        yield Line(step.rules)
    yield Line(step.idea, style="bold")


def example_parts(step: Step) -> Iterator[list[Block]]:
    """What to print for each remark of the worked example. The last has the notepad too."""
    log = step.example_log()
    moves, moments = shown_moves(log, step.example.viewer), list(step.moments())
    told = 0
    for moment in moments:
        part: list[Block] = [*map(move_line, moves[told : moment.moves]), Line(moment.say, style="cyan", indent=5)]
        if moment is moments[-1]:
            part += [Line(), _notepad(log, step.example.notepad, moment.marks)]
        told = moment.moves
        yield part


def _notepad(log: Log, names: tuple[str, ...], marks: Marks) -> Grid:
    grid = Grid("Who has", *map(log.game.deck.show, names), left=range(len(names) + 1), indent=5)
    for player in log.players:
        grid.add_row(player, *(_MARKS[marks.get(player, {}).get(name)] for name in names))
    return grid
