"""A lesson, and the coach's moves, as people read them: plain, unless the numbers are asked for."""

from collections.abc import Collection, Sequence

from referee.display.layout import Blocks, Line, Span
from referee.english import whom
from referee.family.advice import NO_DIFFERENCE
from referee.family.lesson import Lesson, Move


def lesson_lines(lesson: Lesson, reader: str | None = None, *, label: str | None = None, indent: int = 0) -> Blocks:
    """Without a `reader`, the label says who "you" is. The defaults give `str(lesson)`, as `teach --all` has it."""
    if label is None:
        label = f"Line {lesson.line}: " if reader else f"Line {lesson.line}, to {whom(lesson.player)}: "
    first, *rest = lesson.plain_for(reader)
    own_mistake = lesson.is_mistake and reader in (None, lesson.player)
    yield Line(Span(label, "bold"), Span(first, "yellow" if own_mistake else ""), indent=indent)
    for text in rest:
        yield Line(text, indent=indent + 2)


def numbers_lines(
    lesson: Lesson, *, label: str | None = None, without: Collection[str] = (), indent: int = 0
) -> Blocks:
    """The lesson with its figures. `without` are the topics to leave out."""
    first, *rest = (remark for remark in lesson.remarks if remark.topic not in without)
    judgement = "".join(f" {remark.text}" for remark in rest if remark.topic == "judgement")
    yield Line(Span(f"Line {lesson.line}: " if label is None else label, "bold"), first.text, judgement, indent=indent)
    for remark in rest:
        if remark.topic in ("mistake", "grade"):
            yield Line(remark.text, style="yellow", indent=indent + 2)
        elif remark.topic != "judgement":
            yield Line(remark.text, indent=indent + 2)


def hint_lines(moves: Sequence[Move], *, numbers: bool) -> Blocks:
    for place, move in enumerate(moves, 1):
        yield from _move_lines(move, f"{place}. ", numbers=numbers)


def beside_best_lines(move: Move, best: Move, *, numbers: bool) -> Blocks:
    yield from _move_lines(move, "", numbers=numbers)
    # The simple rule's losses only order the moves, so none of them is too small to matter.
    if move.loss < NO_DIFFERENCE if move.fitted else not move.loss:
        yield Line("The coach sees no better move.")
        return
    fine = move.fitted and not move.grade
    yield Line("That is no mistake, but the coach slightly prefers this:" if fine else "The coach prefers this:")
    yield from _move_lines(best, "", numbers=numbers)


def _move_lines(move: Move, label: str, *, numbers: bool) -> Blocks:
    yield Line(Span(label, "bold"), move.plain)
    if numbers:
        yield Line(move.numbers, indent=3)
