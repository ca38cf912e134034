"""From a log to text, or to a file."""

import os
from pathlib import Path
from typing import Literal

from referee.formats import jsonl
from referee.model.log import Log

Form = Literal["jsonl", "text", "csv", "tsv", "xlsx"]


FORMS_BY_SUFFIX: dict[str, Form] = {".jsonl": "jsonl", ".txt": "text", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}


def dumps(log: Log, form: Literal["jsonl", "text", "csv", "tsv"] = "jsonl") -> str:
    """The log as JSON Lines, in the typed notation or as a table. `parse` gives the same log back."""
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
    and anything else is JSON Lines."""
    form = form or FORMS_BY_SUFFIX.get(Path(path).suffix.lower(), "jsonl")
    if form == "xlsx":
        from referee.formats import sheet_writer

        sheet_writer.write_workbook([log], Path(path))
    else:
        Path(path).write_bytes(dumps(log, form).encode())
