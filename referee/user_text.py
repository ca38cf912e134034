"""Text that users wrote: how it is compared, matched despite slips, and shown safely."""

import re
import unicodedata
from collections.abc import Iterable

from referee.english import listed

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
INVISIBLE = "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<![^\0-\x7f])[\u200c\u200d]"
"""The marks that come unseen with copied text. A joiner is one only where it joins no script or emoji."""

_TYPOGRAPHY = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-"})


def has_controls(text: str) -> bool:
    return CONTROLS.search(text) is not None


def printable(text: str) -> str:
    """The text with its control characters written as escapes, so that it cannot steer a terminal."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def quoted(value: object, longest: int = 60) -> str:
    """A user's value as an error message shows it: in quotes, and cut short if long."""
    text = printable(str(value))
    return f'"{text if len(text) <= longest else text[: longest - 3] + "..."}"'


def straightened(text: str) -> str:
    """The text with plain quotes and hyphens in place of a word processor's."""
    return text.translate(_TYPOGRAPHY)


def folded(text: str) -> str:
    """The form in which names are compared: case, spacing, typography and invisible marks do not matter."""
    if not text.isascii():
        text = straightened(unicodedata.normalize("NFKC", re.sub(INVISIBLE, "", text)))
    return " ".join(text.casefold().split())


def unaccented(text: str) -> str:
    if text.isascii():
        return text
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
