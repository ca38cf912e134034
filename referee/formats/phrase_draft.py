"""A first draft of a phrase book: a program's lines grouped by shape, for a person to label."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from textwrap import wrap
from typing import NamedTuple

from referee import limits
from referee.english import counted, listed
from referee.errors import LogError
from referee.formats.card_lists import cards_in
from referee.formats.pasted import as_shown, untimed, unwrapped
from referee.formats.phrase_book import ACTIONS, IGNORE, MOST_FIELDS, UNLABELLED, plain
from referee.formats.phrase_players import guess_players
from referee.model.cards import Deck
from referee.user_text import printable, quoted

_WORD = re.compile(r"[^\W_]+[♠♥♦♣♤♡♢♧]?(?:(?<=[\dAJQK])'s\b)?|[♠♥♦♣♤♡♢♧]\w*")
_BETWEEN_CARDS = re.compile(r"""[\s,;|'"()\[\]]*(?:and )?""")
_EVERYDAY_WORDS = ("a", "as", "ah", "ad", "t")
_RUN = re.compile(r"(?![a-z]+$)(?i:(?:10|[2-9atjqk])[shdc♠♥♦♣]){2,}")
_ARTICLE = re.compile(r"(?:an?|any|the|your) (?!of )", re.IGNORECASE)
_LONGEST_CARD = 7
_SAMPLES = 5
_LONGEST_COMMENT = 150
_LINES_FOR_NAMES = 2_000
_A_NAME, _A_VALUE = _MARKS = "\nname", "\nvalue"


class _Line(NamedTuple):
    number: int
    text: str
    slots: list[str]
    """What stands in each field of its shape."""


def draft_phrases(
    lines: Iterable[str], header: Mapping[str, str | None], deck: Deck, players: Sequence[str], notes: list[str]
) -> str:
    """The text of a phrase book in which no phrase has a meaning yet.

    It reads no more lines than one game can have. Without `players`, it guesses them, and says so; or, if it
    is unsure, raises `LogError`.
    """
    numbered = enumerate(islice(lines, limits.EVENTS), 1)
    texts = {n: text for n, line in numbered if (text := plain(untimed(unwrapped(as_shown(line)).strip())))}
    if long := [number for number, text in texts.items() if len(text) > limits.PHRASE_LENGTH]:
        raise LogError(
            f"this line is over the limit of {limits.PHRASE_LENGTH:,} characters for a phrase.", line=long[0]
        )
    if not texts:
        raise LogError("there are no lines to draft phrases from.")
    names = list(players) or _guessed(texts.values(), deck)
    shapes: dict[tuple[str, ...], list[_Line]] = defaultdict(list)
    for number, text in texts.items():
        shape, slots = _shape(text, names, deck)
        shapes[shape].append(_Line(number, text, slots))
    printed = {slot for alike in shapes.values() for line in alike for slot in line.slots}
    if unseen := [quoted(name) for name in names if name not in printed]:
        notes.append(
            f"No line has {listed(unseen, 'or')}. Give --players as the program prints them, capitals and all."
        )
    phrases = (_entry(number, shape, alike, deck) for number, (shape, alike) in enumerate(shapes.items(), 1))
    return "\n".join([*_top(header, names, guessed=not players), *phrases])


def _guessed(texts: Iterable[str], deck: Deck) -> list[str]:
    """A wrong name would spoil every pattern that it is in, so there is no draft on a doubtful guess."""
    players, is_sure = guess_players(islice(texts, _LINES_FOR_NAMES), deck)
    if is_sure:
        return players
    fix = "Give their names as it prints them, clockwise"
    if len(players) < 2:
        raise LogError(f'it is not clear who plays. {fix}, like --players "Ann, Ben".')
    raise LogError(f'it is not clear who plays. {fix}. Perhaps: --players "{", ".join(players)}"')


def _top(header: Mapping[str, str | None], names: Sequence[str], *, guessed: bool) -> Iterator[str]:
    yield f'# A draft. In each key, put the meaning in place of "{UNLABELLED}": ask-1, hit-book-2, repeat-ask-3.'
    yield from (f"# {line}" for line in wrap(f"The meanings are {listed([*ACTIONS, IGNORE])}.", 110))
    yield "# Check the fields too. The first name is {player} and the second {target}, whatever the line says of them."
    yield from (f"{key} = {_string(value)}" for key, value in header.items() if value)
    if guessed:
        yield "# The players are a guess. List them clockwise; if they are wrong, draft again with --players."
    yield f"players = [{', '.join(map(_string, names))}]\n\n[phrases]"


def _entry(number: int, shape: Sequence[str], lines: Sequence[_Line], deck: Deck) -> str:
    fields: dict[str, Sequence[str]] = {}
    pattern, columns = "", zip(*(line.slots for line in lines), strict=True)
    for piece in shape:
        if piece not in _MARKS:
            pattern += re.sub(r"\{\w*\}", "{any}", piece)
            continue
        column = next(columns)
        if pattern.count("{") == MOST_FIELDS - 1 and len(lines[0].slots) > MOST_FIELDS:
            pattern += "{any}"
            break
        choices = ("player", "target") if piece == _A_NAME else _fields_for(column, deck)
        same_name = [name for name in choices if piece == _A_NAME and fields.get(name) == column]
        field = next((name for name in (*same_name, *choices) if name in same_name or name not in fields), "any")
        fields[field] = (*fields.get(field, ()), *column) if field == "any" else column
        pattern += f"{{{field}}}"
    seen = "; ".join(f"{name}: {', '.join(list(dict.fromkeys(column))[:_SAMPLES])}" for name, column in fields.items())
    comments = [f"{counted(len(lines), 'line')}, first at line {lines[0].number}: {lines[0].text}", seen]
    described = "".join(f"# {printable(comment)[:_LONGEST_COMMENT]}\n" for comment in comments if comment)
    return f"{described}{UNLABELLED}-{number} = {_string(pattern)}\n"


def _fields_for(values: Sequence[str], deck: Deck) -> tuple[str, ...]:
    """The fields that could hold all of these, likeliest first."""
    ranks = all(map(deck.names.find_rank, values))
    if all(map(str.isdigit, values)) and not (ranks and max(map(int, values)) > max(deck.set_sizes)):
        return "got", "number"
    if ranks:
        return ("rank",)
    return ("card",) if all(map(deck.names.find, values)) else ("cards",)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


# The shape of a line


def _shape(text: str, names: Sequence[str], deck: Deck) -> tuple[tuple[str, ...], list[str]]:
    """The line's words, with a mark for each name and for each run of cards or number; and what stood there."""
    a_name = "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True))
    shape, slots = [], []
    for number, part in enumerate(re.split(f"({a_name})", text) if names else [text]):
        done = 0
        for start, end in [(0, len(part))] if number % 2 else _values_in(part, deck):
            shape += [part[done:start], _A_NAME if number % 2 else _A_VALUE]
            slots.append(part[start : (done := end)])
        shape.append(part[done:])
    return tuple(filter(None, shape)), slots


def _values_in(text: str, deck: Deck) -> list[tuple[int, int]]:
    words, runs, at = list(_WORD.finditer(text)), list[tuple[int, int]](), 0
    while at < len(words):
        start, ahead = words[at].start(), words[at : at + _LONGEST_CARD]
        length = next((n for n in range(len(ahead), 0, -1) if _is_value(text[start : ahead[n - 1].end()], deck)), 0)
        if length and runs and _BETWEEN_CARDS.fullmatch(text, runs[-1][1], start):
            runs[-1] = runs[-1][0], ahead[length - 1].end()
        elif length:
            runs.append((start, ahead[length - 1].end()))
        at += length or 1
    return runs


def _is_value(text: str, deck: Deck) -> bool:
    if text in _EVERYDAY_WORDS or (deck.suited and _ARTICLE.match(text)):
        return False
    with suppress(LogError):
        return bool(text.isdigit() or deck.names.find(text) or (_RUN.fullmatch(text) and cards_in(text, deck)))
    return False
