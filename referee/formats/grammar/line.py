"""A line cut into words and marks, which are what a pattern matches."""

import re
from collections.abc import Container
from functools import lru_cache

from referee.formats.grammar.remarks import LONGEST_REMARK
from referee.user_text import folded, unaccented

DOTS = "..."
MARKS = frozenset(",.;:!-=\"'()[]|/*_>→➔➜➡⇒⟶•·&@") | {""}
"""Punctuation, which a pattern passes over unless it asks for it. `?` and `...` say something, and so are words."""

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    rf"""
      \.(?:\ ?\.)+ | …+                          # dots
    | \?[?!]*                                    # a question mark, however excited
    | (?<!\S)[->]\d+ | \d+(?:[-/.]\d+)+(?!\w)    # -1, >1, 2-3 or 1.5, no part of which may be taken for a number
    | (?<![\w/])[nN]/[aA]\b                      # n/a, which is no "n" and no ace
    | ['’][sS]\b                                 # the ending of "Ann's" and "7's"
    | {_LETTERS}(?:['’](?![sS]\b){_LETTERS})*    # a word, such as "didn't"
    | \S
    """,
    re.VERBOSE,
)
_EMOJI_STYLE = re.compile("[\ufe0e\ufe0f\u200d\u2640\u2642\U0001f3fb-\U0001f3ff]")
_DRAWN_OUT = re.compile(r"([^\W\d])\1+")


@lru_cache(maxsize=4096)
def _key(token: str) -> str:
    """The form in which a word is compared: `Didn’t` is `didnt`."""
    key = unaccented(folded(_EMOJI_STYLE.sub("", token)))
    if key.startswith("?"):
        return "?"
    if key.startswith(".") and key != ".":
        return DOTS
    return key if key in ("'", "'s") else key.replace("'", "")


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(map(_key, _TOKEN.findall(text)))


def shortened(key: str) -> str:
    """`nooo` is `no`, and `yesss` is `yes`."""
    return _DRAWN_OUT.sub(r"\1", key)


class Line:
    """A position is an index in `keys`. `remarks`, such as `please` or `well done`, count for as little as marks.

    `words` are the keys as the grammar spells them, where one of its `vocabulary` is drawn out.
    """

    def __init__(self, text: str, remarks: Container[tuple[str, ...]], vocabulary: Container[str]) -> None:
        self.text = text
        self._tokens = list(_TOKEN.finditer(text))
        self.keys = [_key(token[0]) for token in self._tokens]
        self.words = [_in_vocabulary(key, vocabulary) for key in self.keys]
        self.is_grammar = [word in vocabulary for word in self.words]
        self.end = len(self.keys)
        self._passed_over = [self._length_passed_over(at, remarks) for at in range(self.end)]
        self._next_word = [self.end] * (self.end + 1)
        for at in reversed(range(self.end)):
            length = self._passed_over[at]
            self._next_word[at] = self._next_word[at + length] if length else at

    def _length_passed_over(self, at: int, remarks: Container[tuple[str, ...]]) -> int:
        """The length of the mark, or of the longest remark, that starts here."""
        if self.words[at] in MARKS:
            return 1
        lengths = range(min(LONGEST_REMARK, self.end - at), 0, -1)
        return next((length for length in lengths if tuple(self.words[at : at + length]) in remarks), 0)

    def next_word(self, at: int) -> int:
        """The first position from here on that cannot be passed over."""
        return self._next_word[at]

    def reach(self, at: int) -> list[int]:
        """The positions at which the next part of a pattern may start. None is inside a remark."""
        starts = []
        while at < self.end:
            starts.append(at)
            if not self._passed_over[at]:
                break
            at += self._passed_over[at]
        return starts

    def is_over(self, at: int) -> bool:
        return self._next_word[at] == self.end

    def source(self, start: int, end: int) -> str:
        """These words as they were typed."""
        return self.text[self._tokens[start].start() : self._tokens[end - 1].end()]

    def marks_before(self, at: int) -> str:
        """The punctuation between this word and the one before it."""
        start = at
        while start and self.keys[start - 1] in MARKS | {"?", DOTS}:
            start -= 1
        return "".join(self.keys[start:at])


def _in_vocabulary(key: str, vocabulary: Container[str]) -> str:
    if key in vocabulary or len(key) < 4:
        return key
    short = shortened(key)
    return short if len(short) > 1 and short in vocabulary else key
