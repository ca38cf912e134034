"""Bytes to lines of text, however the file was saved."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, TypeAlias, cast

from referee import limits
from referee.errors import LogError

Peekable: TypeAlias = "io.BufferedReader[io.RawIOBase]"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COLOURS = re.compile("\x1b\\[[0-9;]*m")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")


def unpacked(stream: IO[bytes]) -> Peekable:
    """The stream, with gzip undone."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    if buffered.peek(2).startswith(b"\x1f\x8b"):
        return io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=buffered)))
    return buffered


UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)


def lines_of(stream: Peekable) -> Iterator[str]:
    """The stream's lines without their ends. Bytes that are not UTF-8 are left for `from_windows`."""
    encoding = _encoding(stream.peek(64)[:64])
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    text = io.TextIOWrapper(stream, encoding=encoding, errors=errors, newline=None)
    number = 1
    try:
        while line := text.readline(limits.GAME_LENGTH + 1):
            if len(line) > limits.GAME_LENGTH:
                raise LogError(f"this line is over the limit of {limits.GAME_LENGTH:,} characters.", line=number)
            yield line.rstrip("\n").lstrip("\ufeff")
            number += 1
    except UnicodeError:
        raise LogError(f"the file starts as {encoding.upper()} but is damaged. Save it again as UTF-8.") from None


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them, which `str.splitlines` does not."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").split("\n")


def from_windows(line: str) -> str:
    """The line with any bytes that were not UTF-8 read as Windows-1252."""
    return _STRAY_BYTES.sub(lambda run: run[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"), line)


def uncoloured(line: str) -> str:
    """A line of a terminal's output, without its colour codes."""
    return _COLOURS.sub("", line)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside every ASCII letter.
    if len(start) > 3 and start[1::2].count(0) > len(start) // 4 and not start[::2].count(0):
        return "utf-16-le"
    if len(start) > 3 and start[::2].count(0) > len(start) // 4 and not start[1::2].count(0):
        return "utf-16-be"
    return "utf-8"
