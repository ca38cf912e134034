"""From a log to text, or to a file."""

import gzip
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Literal, cast

from referee import disk
from referee.errors import LogError
from referee.formats import jsonl
from referee.model.log import Log

Form = Literal["jsonl", "text", "csv", "tsv", "xlsx"]
FORMS_BY_SUFFIX: dict[str, Form] = {".jsonl": "jsonl", ".txt": "text", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}


def dumps(log: Log, form: Literal["jsonl", "text", "csv", "tsv"] = "jsonl") -> str:
    """The log as JSON Lines, in the typed notation or as a table. `parse` gives the same log back.

    >>> referee.dumps(referee.read("examples/first.txt"), "csv").splitlines()[-1]
    'Cat,Ben,AS,yes,'
    """
    if form == "jsonl":
        return jsonl.dumps(log)
    if form == "text":
        from referee.formats import typed_writer

        return typed_writer.dumps(log)
    if form in ("csv", "tsv"):
        from referee.formats import sheet_writer

        return sheet_writer.dumps(log, "," if form == "csv" else "\t")
    raise ValueError(f"form must be jsonl, text, csv or tsv, not {form!r}")


def write(log: Log, path: str | os.PathLike[str], form: Form | None = None) -> None:
    """Save the log. Unless `form` says, .txt is the typed notation, .csv, .tsv and .xlsx are tables,
    and anything else is JSON Lines. A further .gz packs it. A failure leaves an old file as it was.

    >>> log = referee.read("examples/first.txt")
    >>> referee.write(log, "first.csv.gz")
    >>> referee.read("first.csv.gz") == log
    True
    """
    write_all([log], Path(path), form)


def write_all(logs: Iterable[Log], path: Path, form: Form | None = None) -> None:
    form = form or FORMS_BY_SUFFIX.get(Path(path.name.lower().removesuffix(".gz")).suffix, "jsonl")
    with saving(path) as file:
        if form == "xlsx":
            from referee.formats import sheet_writer

            file.write(sheet_writer.workbook_of(logs))
        else:
            file.writelines(dumps(log, form).encode() for log in logs)


def check_not_an_input(output: Path, inputs: Iterable[str]) -> None:
    if output.exists() and any(Path(file).is_file() and output.samefile(file) for file in inputs):
        raise LogError(f"{output} is the log being read, and would be lost. Choose another name for the output.")


@contextmanager
def saving(path: Path) -> Iterator[IO[bytes]]:
    """A file to write that appears only once it is whole, gzipped if its name ends in .gz."""
    try:
        with _atomic(path) as file:
            packer = gzip.GzipFile(path.name, "wb", fileobj=file) if path.suffix.lower() == ".gz" else nullcontext(file)
            with packer as out:
                yield cast(IO[bytes], out)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def _atomic(path: Path) -> Iterator[IO[bytes]]:
    """A link is followed and an old file's mode is kept. What cannot be replaced, such as a pipe, is just opened."""
    real = Path(os.path.realpath(path))
    if path.exists() and not (real.is_file() and os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)):
        with path.open("wb") as file:
            yield file
        return
    partial = real.with_name(f".referee-{os.urandom(6).hex()}")
    try:
        with partial.open("xb") as file:
            if real.exists():
                shutil.copymode(real, partial)
            yield file
            file.flush()
            disk.sync(file.fileno())
        partial.replace(real)
    finally:
        partial.unlink(missing_ok=True)
