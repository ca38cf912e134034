"""Small pieces of wording and of name matching that every layer shares."""

import re
import unicodedata
from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_TYPOGRAPHY = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-"})


def listed(items: Iterable[object], word: str = "and") -> str:
    """`Ann, Ben and Cat`."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 chip`, `3 chips`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def in_words(number: int) -> str:
    """`no`, `one` and so on up to `ten`, then digits."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def from_words(word: str) -> int | None:
    """The small number that digits or a word such as `two` stand for."""
    word = word.casefold()
    if word.isascii() and word.isdigit() and len(word) < 8:
        return int(word)
    return _NUMBERS.index(word) if word in _NUMBERS else None


def lines_named(lines: Iterable[int]) -> str:
    """`line 5`, `lines 5 and 7`."""
    numbers = sorted(set(lines))
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def has_controls(text: str) -> bool:
    return _CONTROLS.search(text) is not None


def printable(text: str) -> str:
    """The text with its control characters written as escapes, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def quoted(value: object) -> str:
    """A user's value as an error message shows it: in quotes, and cut short if long."""
    text = printable(str(value))
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def straightened(text: str) -> str:
    """The text with plain quotes and hyphens in place of a word processor's."""
    return text.translate(_TYPOGRAPHY)


def folded(text: str) -> str:
    """The form in which names are compared: case, spacing and typography do not matter."""
    return " ".join(straightened(unicodedata.normalize("NFKC", text)).casefold().split())


def unaccented(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    spellings = {unaccented(folded(choice)): choice for choice in choices}
    matches = get_close_matches(unaccented(folded(word[:200])), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def hint(word: str, choices: Iterable[str]) -> str:
    """The end of an error message: the likely fix, or else the choices."""
    choices = list(choices)
    if match := nearest(word, choices):
        return f"Did you mean {quoted(match)}?"
    return f"Choose from {listed(choices, 'or')}."
