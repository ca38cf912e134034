"""Bytes to lines of text, however the file was saved."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, TypeAlias, cast

from referee import limits
from referee.errors import LogError

Peekable: TypeAlias = "io.BufferedReader[io.RawIOBase]"

UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 16_384
_END_OF_FILE = re.compile(r"^\x1a+|(?<!\x1a)\x1a++(?=\s*(?:#|$))")
_CONTROLS_AS_SPACES = bytes.maketrans(b"\a\b\x0e\x0f\x1a\x1b", b" " * 6)
"""Terminals and DOS leave these in text, but chardet takes a file for binary if one byte in a hundred is one."""
_GARBLED_MARK = codecs.BOM_UTF8.decode("cp1252")
_DAMAGED = "this is not a text file, or it is damaged, or it mixes encodings. Save it again as UTF-8."


class _UpToItsEnd(io.RawIOBase):
    """The caller's stream, which is left open, and is not read again once it has ended.

    A terminal ends once for each Ctrl-D, and waits for more typing if it is read again. A buffered `read` uses up that
    end without a sign of it, so this reads with `read1` where there is one.
    """

    def __init__(self, stream: IO[bytes]) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self._has_ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """It fills the buffer, so that a `peek` sees the whole of a file's signature however slowly that comes."""
        filled = 0
        while filled < len(buffer) and not self._has_ended:
            data = self._read(len(buffer) - filled)
            buffer[filled : filled + len(data)] = data
            filled += len(data)
            self._has_ended = not data
        return filled


def unpacked(stream: IO[bytes]) -> Peekable:
    """The stream, with gzip undone."""
    buffered: Peekable = io.BufferedReader(_UpToItsEnd(stream))
    if buffered.peek(2).startswith(b"\x1f\x8b"):
        return io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=buffered)))
    return buffered


def lines_of(stream: Peekable, notes: list[str]) -> Iterator[str]:
    """The stream's lines without their ends. An encoding that the bytes do not prove gets a sentence in `notes`."""
    ends, number, rest = io.IncrementalNewlineDecoder(None, translate=True), 1, ""
    try:
        for text in _decoded(stream, notes):
            *lines, rest = split_lines(rest + ends.decode(text))
            if number == 1 and lines and lines[0].startswith(_GARBLED_MARK):
                raise LogError(_DAMAGED, line=1)
            yield from map(_without_ctrl_z, lines)
            number += len(lines)
            if len(rest) > limits.GAME_LENGTH:
                raise LogError(f"this line is over the limit of {limits.GAME_LENGTH:,} characters.", line=number)
    except UnicodeDecodeError as error:
        number += len(split_lines(ends.decode(error.object[: error.start].decode(error.encoding, "replace"), True))) - 1
        raise LogError(_DAMAGED, line=number) from None
    if rest:
        yield _without_ctrl_z(rest)


def _without_ctrl_z(line: str) -> str:
    """DOS ends a file with Ctrl-Z. Lines or a comment may have been appended since, so reading does not stop there."""
    if "\x1a" not in line:
        return line
    return _END_OF_FILE.sub("", line)


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them, which `str.splitlines` does not."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").split("\n")


def _decoded(stream: Peekable, notes: list[str]) -> Iterator[str]:
    """The text, a block at a time. Only the sample that tells its encoding is held at once."""
    sample, blocks = _sampled(stream)
    encoding = _encoding_of(sample)
    if encoding == "cp1252":
        notes.append("The file is not UTF-8, so it was read as Windows-1252.")
    return codecs.iterdecode(blocks, encoding)


def _sampled(stream: Peekable) -> tuple[bytes, Iterator[bytes]]:
    """The top of the stream, and then all its blocks from the first."""
    unread = iter(partial(stream.read, _BLOCK), b"")
    top: list[bytes] = []
    damage = None
    try:
        for block in unread:
            top.append(block)
            if len(top) * _BLOCK >= limits.ENCODING_SAMPLE:
                top.append(stream.readline(_BLOCK))  # Half a character of UTF-8 would pass for Windows-1252.
                break
    except UNPACKING_ERRORS as error:
        damage = error  # It waits its turn, so that the games before it are still read.

    def blocks() -> Iterator[bytes]:
        yield from top
        if damage:
            raise damage
        yield from unread

    return b"".join(top), blocks()


def _encoding_of(sample: bytes) -> str:
    import chardet

    found = chardet.detect(
        sample.translate(_CONTROLS_AS_SPACES),
        max_bytes=limits.ENCODING_SAMPLE + 2 * _BLOCK,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise LogError(_DAMAGED, line=1)
    if found["encoding"] == "ascii":
        return "utf-8"  # It includes ASCII, and the file may go on beyond the sample.
    return found["encoding"]
