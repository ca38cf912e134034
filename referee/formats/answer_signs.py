"""Answers that are written as `+` and `-`.

A dash at the end of a line is more often an answer that was left out, so it is a miss only where hits have a plus.
"""

import re
from collections.abc import Iterable

NOTE = '"+" is read as yes, and "-" as no.'

_PLUS = re.compile(r"(?<=\s)\+(?=$|[,;])")
_MINUS = re.compile(r"(?<=\s)[-−–](?=$|[,;])")


def are_used_in(lines: Iterable[str]) -> bool:
    return any(map(_PLUS.search, lines))


def in_words(text: str) -> str:
    return _MINUS.sub("no", _PLUS.sub("yes", text))
