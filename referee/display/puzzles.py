"""A puzzle, its replies and its solution, as people read them."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase as LETTERS

from referee.display.layout import Blocks, Grid, Line, Span
from referee.family.puzzle import ExampleDeal, Puzzle, ShownMove
from referee.family.reasons import Reason
from referee.model.cards import Deck


def puzzle_lines(puzzles: Sequence[Puzzle], *, answers: bool) -> Blocks:
    """The rules that they use, the questions, and after them all any `answers`."""
    yield Line("Remember", style="bold")
    for rule in dict.fromkeys(rule for puzzle in puzzles for rule in puzzle.rules):
        yield Line(rule, indent=2)
    for number, puzzle in enumerate(puzzles, 1):
        yield Line()
        yield Line(Span(f"Puzzle {number}", "bold"), Span(f" ({puzzle.caption})", "dim"))
        yield from question_lines(puzzle)
    for number, puzzle in enumerate(puzzles if answers else (), 1):
        yield Line()
        yield Line(f"Answer {number}", style="bold")
        yield from solution_lines(puzzle)


def question_lines(puzzle: Puzzle) -> Blocks:
    """The table, the moves, the question, and the choices by letter."""
    yield Line(" ".join(puzzle.setting))
    yield from map(move_line, puzzle.moves)
    yield Line(" ".join(puzzle.now))
    yield Line(puzzle.question, style="bold")
    for letter, option in zip(LETTERS, puzzle.options, strict=False):
        yield Line(Span(f"{letter}. ", "bold"), option.label, indent=2)


def move_line(move: ShownMove) -> Line:
    return Line(Span(f"{move.move:>2}. ", "dim"), move.text, indent=1)


def reply_lines(puzzle: Puzzle, choice: int) -> Blocks:
    """To the option with this index. The right one gets the solution."""
    option = puzzle.options[choice]
    if option.right:
        yield from solution_lines(puzzle)
        return
    yield Line(option.reply, style="yellow")
    yield from _step_lines(option.steps)
    yield from _deal_lines(option.deals, puzzle.log.game.deck)


def solution_lines(puzzle: Puzzle) -> Blocks:
    right = puzzle.choices.index(puzzle.answer)
    yield Line(Span(f"{LETTERS[right]}. ", "bold"), puzzle.options[right].reply, style="green")
    yield from _step_lines(puzzle.steps)
    yield from _deal_lines(puzzle.deals, puzzle.log.game.deck)


def _step_lines(steps: Iterable[Reason]) -> Blocks:
    """Steps that belong together go under their name."""
    name = None
    for step in steps:
        if step.step and step.step != name:
            yield Line(f"{step.step}:", indent=2)
        name = step.step
        yield Line(step.text, indent=4 if name else 2)


def _deal_lines(deals: Iterable[ExampleDeal], deck: Deck) -> Blocks:
    between = " " if deck.suited else ", "
    for deal in deals:
        yield Line(deal.caption, indent=2)
        grid = Grid("", "At the start", "Now", left=(0, 1, 2), indent=4)
        for player, dealt in deal.dealt.items():
            hands = dealt, deal.hands[player]
            grid.add_row(player, *(between.join(map(deck.show, hand)) or "no cards" for hand in hands))
        yield grid
