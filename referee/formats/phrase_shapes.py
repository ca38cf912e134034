"""A program's line as its fixed words, and the slots between them in which names, cards and numbers stand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from referee.errors import LogError
from referee.formats.card_lists import cards_in
from referee.model.cards import Deck

_WORD = re.compile(r"[^\W_]+[♠♥♦♣♤♡♢♧]?(?:(?<=[\dAJQK])'s\b)?|[♠♥♦♣♤♡♢♧]\w*")
_BETWEEN_CARDS = re.compile(r"""[\s,;|'"()\[\]]*(?:and )?""")
_BETWEEN_HOLDERS = re.compile(r"\W*(?:(?:has|had|holds|held|with|and)\W+)?")
_EVERYDAY_WORDS = ("a", "as", "ah", "ad", "t")
_RUN_TOGETHER = re.compile(r"(?![a-z]+$)(?i:(?:10|[2-9atjqk])[shdc♠♥♦♣]){2,}")
_ARTICLE = re.compile(r"(?:an?|any|the|your) (?!of )", re.IGNORECASE)
_LONGEST_CARD = 7
"""In words."""


class Kind(Enum):
    NAME = auto()
    VALUE = auto()
    """A number, a rank, or one or more cards."""
    HOLDERS = auto()
    """The names and cards of a claim."""


class Shape(NamedTuple):
    """There are `words`, perhaps empty, before and after each slot."""

    words: tuple[str, ...]
    kinds: tuple[Kind, ...]


class Line(NamedTuple):
    number: int
    text: str
    shape: Shape
    slots: tuple[str, ...]

    def of_kind(self, kind: Kind) -> list[str]:
        return [slot for slot, its_kind in zip(self.slots, self.shape.kinds, strict=True) if its_kind is kind]


class _Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def shaped(text: str, names: Sequence[str], deck: Deck, *, has_claims: bool) -> tuple[Shape, tuple[str, ...]]:
    """The line's shape, and what stands in its slots."""
    spans = list(_spans(text, names, deck))
    if has_claims:
        spans = _with_holders(spans, text, deck)
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    return Shape(tuple(pieces[::2]), tuple(span.kind for span in spans)), tuple(pieces[1::2])


def _spans(text: str, names: Sequence[str], deck: Deck) -> Iterator[_Span]:
    a_name = "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True))
    done = 0
    for name in re.finditer(a_name, text):
        yield from _values(text, done, name.start(), deck)
        yield _Span(name.start(), name.end(), Kind.NAME)
        done = name.end()
    yield from _values(text, done, len(text), deck)


def _values(text: str, start: int, end: int, deck: Deck) -> list[_Span]:
    """Each is the longest that its first word can begin, and cards in a row make one."""
    words = list(_WORD.finditer(text, start, end))
    spans: list[_Span] = []
    while words:
        first = words[0].start()
        lengths = range(min(_LONGEST_CARD, len(words)), 0, -1)
        length = next((n for n in lengths if _is_value(text[first : words[n - 1].end()], deck)), 0)
        if length:
            if spans and _BETWEEN_CARDS.fullmatch(text, spans[-1].end, first):
                first = spans.pop().start
            spans.append(_Span(first, words[length - 1].end(), Kind.VALUE))
        del words[: length or 1]
    return spans


def _is_value(text: str, deck: Deck) -> bool:
    if text in _EVERYDAY_WORDS or (deck.suited and _ARTICLE.match(text)):
        return False
    if text.isdigit() or deck.names.find(text):
        return True
    return bool(_RUN_TOGETHER.fullmatch(text) and _cards_in(text, deck))


def _cards_in(text: str, deck: Deck) -> list[str]:
    """Nothing, unless the text is a list of whole cards."""
    with suppress(LogError):
        cards = cards_in(text, deck)
        if not any(map(deck.is_rank, cards)):
            return list(cards)
    return []


def _with_holders(spans: Sequence[_Span], text: str, deck: Deck) -> list[_Span]:
    """The same, with one span in place of any row of names and cards that has a whole set in it."""
    rows: list[list[_Span]] = []
    for span in spans:
        goes_on = rows and _is_holder_or_cards(rows[-1][-1], text, deck) and _is_holder_or_cards(span, text, deck)
        if goes_on and _BETWEEN_HOLDERS.fullmatch(text, rows[-1][-1].end, span.start):
            rows[-1].append(span)
        else:
            rows.append([span])
    merged = []
    for row in rows:
        cards = [card for start, end, kind in row if kind is Kind.VALUE for card in _cards_in(text[start:end], deck)]
        is_whole_set = cards and sorted(cards) == sorted(deck.sets[deck.rank_of(cards[0])])
        if is_whole_set and any(span.kind is Kind.NAME for span in row):
            merged.append(_Span(row[0].start, row[-1].end, Kind.HOLDERS))
        else:
            merged += row
    return merged


def _is_holder_or_cards(span: _Span, text: str, deck: Deck) -> bool:
    return span.kind is Kind.NAME or bool(_cards_in(text[span.start : span.end], deck))
