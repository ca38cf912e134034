"""A file's text, for people to look at. Its lines are those that errors and verdicts cite."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from referee.errors import LogError
from referee.formats import sources
from referee.formats.decoding import lines_of, unpacked


class PlainText(NamedTuple):
    """Unless it is `editable`, the text is only a picture of the file, and might not read as the same log."""

    text: str
    editable: bool


def plain_text(data: bytes, most: int) -> PlainText:
    """However it was saved or packed. Raises `LogError` if it is no text, or has more than `most` characters."""
    with sources.blaming(None):
        content = unpacked(io.BytesIO(data))
        if sources.is_workbook(content):
            from referee.formats import workbook

            return PlainText(_joined(workbook.lines_in(content), most), editable=False)
        return PlainText(_joined(lines_of(content, []), most), editable=True)


def _joined(lines: Iterator[str], most: int) -> str:
    taken, length = [], 0
    for line in lines:
        length += len(line) + 1
        if length > most + 1:
            raise LogError(f"unpacked, the file is over the limit of {most:,} characters.")
        taken.append(line)
    return "\n".join(taken)
