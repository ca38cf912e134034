"""Bytes to lines of text, however the file was saved."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, TypeAlias, cast

from referee import limits
from referee.errors import LogError

Peekable: TypeAlias = "io.BufferedReader[io.RawIOBase]"

UNPACKING_ERRORS = (EOFError, zlib.error, gzip.BadGzipFile)
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_BLOCK = 16_384
_GARBLED_MARK = codecs.BOM_UTF8.decode("cp1252")
_DAMAGED = "this is not a text file, or it is damaged, or it mixes encodings. Save it again as UTF-8."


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
            if number == 1 and lines and lines[0].startswith(_GARBLED_MARK):
                raise LogError(_DAMAGED, line=1)
            yield from lines
            number += len(lines)
            if len(rest) > limits.GAME_LENGTH:
                raise LogError(f"this line is over the limit of {limits.GAME_LENGTH:,} characters.", line=number)
    except UnicodeDecodeError as error:
        number += len(split_lines(ends.decode(error.object[: error.start].decode(error.encoding, "replace"), True))) - 1
        raise LogError(_DAMAGED, line=number) from None
    if rest:
        yield rest


def split_lines(text: str) -> list[str]:
    """Lines as an editor counts them, which `str.splitlines` does not."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").split("\n")


def _decoded(stream: Peekable, notes: list[str]) -> Iterator[str]:
    """The text, a block at a time. Plain ASCII says nothing of the encoding, so chardet waits for what does."""
    while (block := stream.read(_BLOCK)).isascii() and b"\0" not in block:
        if not block:
            return
        yield block.decode("ascii")
    block += stream.read(_BLOCK)  # The first character that tells may straddle two blocks.
    if (encoding := _encoding_of(block)) == "cp1252":
        notes.append("The file is not UTF-8, so it was read as Windows-1252.")
    yield from codecs.iterdecode(chain([block], iter(lambda: stream.read(_BLOCK), b"")), encoding)


def _encoding_of(sample: bytes) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"  # It names none for a text that starts like a binary file, say with "BM".
