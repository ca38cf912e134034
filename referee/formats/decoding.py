"""Bytes to lines of text, however the file was saved."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, TypeAlias, cast

from referee import limits
from referee.errors import LogError

Peekable: TypeAlias = "io.BufferedReader[io.RawIOBase]"

UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 16_384


def unpacked(stream: IO[bytes]) -> Peekable:
    """The stream, with gzip undone."""
    buffered = io.BufferedReader(cast(io.RawIOBase, stream))
    if buffered.peek(2).startswith(b"\x1f\x8b"):
        return io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=buffered)))
    return buffered


def lines_of(stream: Peekable, notes: list[str]) -> Iterator[str]:
    """The stream's lines without their ends. An encoding that the bytes do not prove gets a sentence in `notes`."""
    ends, number, rest = io.IncrementalNewlineDecoder(None, translate=True), 1, ""
    try:
        for text in _decoded(stream, notes):
            *lines, rest = split_lines(rest + ends.decode(text))
            yield from lines
            number += len(lines)
            if len(rest) > limits.GAME_LENGTH:
                raise LogError(f"this line is over the limit of {limits.GAME_LENGTH:,} characters.", line=number)
    except UnicodeDecodeError as error:
        number += len(split_lines(ends.decode(error.object[: error.start].decode(error.encoding, "replace"), True))) - 1
        cause = "this is not a text file, or it is damaged, or it mixes encodings. Save it again as UTF-8."
        raise LogError(cause, line=number) from None
    if rest:
        yield rest


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them, which `str.splitlines` does not."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").split("\n")


def _decoded(stream: Peekable, notes: list[str]) -> Iterator[str]:
    """The text, a block at a time. The first block that is more than ASCII settles the encoding."""
    encoding, decoder = "", codecs.getincrementaldecoder("ascii")()
    while block := stream.read(_BLOCK) + stream.readline(limits.GAME_LENGTH):
        if encoding == "cp1252" and (line := _utf8_line(block)):
            raise UnicodeDecodeError(encoding, block, block.index(line), len(block), "UTF-8 follows")
        if not encoding and (_is_wide(block) or not block.isascii()):
            encoding = _encoding_of(block)
            decoder = codecs.getincrementaldecoder(encoding)()
            if encoding == "cp1252":
                notes.append("The file is not UTF-8, so it was read as Windows-1252.")
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)


def _encoding_of(block: bytes) -> str:
    """chardet is not asked about UTF-8, which it can take for binary data: say, with a terminal's backspaces."""
    if not _is_wide(block) and _utf8_line(block):
        return "utf-8"
    import chardet

    sample = block[:_BLOCK] if _is_wide(block) else block  # A line of bytes may end within a wide character.
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def _is_wide(block: bytes) -> bool:
    return b"\0" in block[:256]


def _utf8_line(block: bytes) -> bytes | None:
    """The first line that is valid UTF-8, and more than ASCII."""
    lines = (line for line in block.splitlines() if not line.isascii())
    return next((line for line in lines if line.decode("utf-8", "ignore").encode() == line), None)
