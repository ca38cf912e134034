"""A learner's answers, as JSON Lines: a header, and then a line for each answer. The page saves and loads the same.

    {"referee": "progress", "format": 1, "learner": "Ann"}
    {"step": "ask", "result": "right"}

The file only grows, so whatever is wrong with it, nothing in it is lost. A line that cannot be read is left where it
is, and reported. A file that does not open with this header is not written to at all.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import msgspec

from referee.errors import LogError, TableError
from referee.formats.decoding import split_lines
from referee.formats.json_values import as_json, value_of
from referee.live.journal import Journal
from referee.model.values import Record
from referee.study.course.progress import Answer, Progress
from referee.study.course.steps import Course
from referee.user_text import quoted

FORMAT = 1
_UNTOUCHED = "The file is left as it is."


class Header(Record, frozen=True):
    referee: Literal["progress"]
    format: int
    learner: str


class ProgressFile:
    """`faults` has an error for each line that was passed over."""

    def __init__(self, journal: Journal, course: Course, learner: str) -> None:
        self._journal = journal
        self._source = str(journal.path)
        self.progress = Progress(course)
        self.faults: list[LogError] = []
        lines = self._lines()
        if not lines:
            self.learner = learner
            self._append(Header("progress", FORMAT, learner))
            return
        self.learner = self._header(*lines[0]).learner
        for number, line in lines[1:]:
            try:
                self.progress.add(self._answer(line))
            except LogError as error:
                self.faults.append(LogError(error.cause, self._source, number))

    def record(self, answer: Answer) -> None:
        """It is on the disk before it counts."""
        self._append(answer)
        self.progress.add(answer)

    def _lines(self) -> list[tuple[int, str]]:
        """Those that are not blank, with their numbers. A damaged byte spoils only its own line."""
        lines = split_lines(self._journal.content.decode(errors="replace"))
        return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]

    def _header(self, number: int, line: str) -> Header:
        try:
            header = msgspec.convert(value_of(line), Header)
        except (LogError, msgspec.ValidationError):
            example = as_json(Header("progress", FORMAT, "Ann").to_dict())
            cause = (
                f"a learner's progress is in UTF-8, and opens like {example}. This is another kind of file, or it is "
                f"damaged. {_UNTOUCHED} Mend it, or name another with --progress."
            )
            raise LogError(cause, self._source, number) from None
        if header.format != FORMAT:
            cause = f"this is progress of format {header.format}, and this release reads format {FORMAT}."
            raise LogError(f"{cause} {_UNTOUCHED} Upgrade referee to go on with it.", self._source, number)
        return header

    def _answer(self, line: str) -> Answer:
        try:
            answer = msgspec.convert(value_of(line), Answer)
        except msgspec.ValidationError:
            raise LogError('an answer has a "step", and a "result" that is "right", "hinted" or "wrong".') from None
        if answer.step not in self.progress.records:
            raise LogError(f"the course has no step called {quoted(answer.step)}.")
        return answer

    def _append(self, record: Record) -> None:
        line = as_json(record.to_dict()) + "\n"
        content = self._journal.content
        if content and not content.endswith((b"\n", b"\r")):
            line = "\n" + line
        self._journal.append(line.encode())


@contextmanager
def open_progress(path: Path, course: Course, learner: str) -> Iterator[ProgressFile]:
    """The file, locked. If it is new, it is started for this learner."""
    try:
        journal = Journal(path, create=True)
    except TableError as error:
        raise TableError(f"{path} cannot be locked. Is another `referee learn` using it?") from error
    with closing(journal):
        yield ProgressFile(journal, course, learner)
