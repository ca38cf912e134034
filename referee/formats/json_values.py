"""JSON, read strictly: no key twice, no NaN, no nesting beyond the limit."""

import json
import re
from typing import Any, NoReturn

from referee import limits
from referee.errors import LogError
from referee.user_text import CONTROLS, quoted

_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_LIKELY_CAUSES = {
    "'": "JSON needs double quotes, not single ones",
    "“": "it has typographic quotes where JSON needs plain ones",
    "”": "it has typographic quotes where JSON needs plain ones",
    "": "it stops short, as if cut off",
}


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise LogError(f"this names {quoted(key)} twice. Keep the right one.")
        record[key] = value
    return record


def _no_constants(name: str) -> NoReturn:
    raise LogError(f"{name} is not a JSON value. Write null, or a number.")


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, parse_constant=_no_constants)


def check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") <= limits.NESTING:
        return
    depth = 0
    for token in _STRINGS_AND_BRACKETS.finditer(text):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth > limits.NESTING:
            raise LogError(f"lists and objects are nested deeper than the limit of {limits.NESTING}.")


def value_at(text: str, start: int, first_line: int | None = None) -> tuple[Any, int]:
    """The value that starts at an offset, and the offset after it. Call `check_nesting` first."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cause = _LIKELY_CAUSES.get(text[error.pos : error.pos + 1], error.msg.lower().removesuffix(" at"))
        line = None if first_line is None else first_line + error.lineno - 1
        raise LogError(f"this is not valid JSON at column {error.colno}: {cause}.", line=line) from None
    except LogError:
        raise
    except ValueError:
        raise LogError("this holds a number too long to read.") from None


def value_of(text: str) -> Any:
    """The one value that the text holds."""
    check_nesting(text := text.strip())
    value, end = value_at(text, 0)
    if rest := text[end:].strip():
        raise LogError(f"{quoted(rest)} follows the JSON value. Put one record on each line, with nothing after it.")
    return value


def as_json(value: Any) -> str:
    """One line of JSON, with its letters as they are and every control character escaped."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", json.dumps(value, ensure_ascii=False))
