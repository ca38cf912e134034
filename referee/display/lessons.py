"""A lesson, as people read it."""

from collections.abc import Collection

from referee.display.layout import Blocks, Line, Span
from referee.family.lesson import Lesson


def lesson_lines(lesson: Lesson, label: str | None = None, *, without: Collection[str] = (), indent: int = 0) -> Blocks:
    """`without` are the topics to leave out. The defaults give `str(lesson)`, and what `teach --all` prints."""
    first, *rest = (remark for remark in lesson.remarks if remark.topic not in without)
    judgement = "".join(f" {remark.text}" for remark in rest if remark.topic == "judgement")
    yield Line(Span(f"Line {lesson.line}: " if label is None else label, "bold"), first.text, judgement, indent=indent)
    for remark in rest:
        if remark.topic in ("mistake", "grade"):
            yield Line(remark.text, style="yellow", indent=indent + 2)
        elif remark.topic != "judgement":
            yield Line(remark.text, indent=indent + 2)
