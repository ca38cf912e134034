"""A phrase book: a TOML file that says how another program words its game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.deck_file import read_toml
from referee.formats.pasted import untimed, unwrapped
from referee.model.presets import PRESETS, preset_name
from referee.model.records import convert, header_from
from referee.user_text import hint, quoted, straightened

ACTIONS: dict[str, tuple[str, ...]] = {
    "start": (),
    "turn": ("player",),
    "hand": ("cards",),
    "reveal": ("cards",),
    "ask": ("for",),
    "hit": (),
    "miss": (),
    "draw": (),
    "lucky": (),
    "book": (),
    "skip": (),
    "winner": ("player",),
    "end": (),
    "gap": (),
    "count": ("got",),
    "books": ("got",),
    **dict.fromkeys(("right", "wrong", "misplaced"), ("rank",)),
    **dict.fromkeys(("wins", "loses", "round"), ()),
}
"""What a phrase can mean, each with the fields that it needs."""

_FIELDS = {
    **dict.fromkeys(("player", "target", "for", "card", "rank"), ".{1,100}?"),
    **dict.fromkeys(("cards", "got", "any"), ".*?"),
    "number": "[0-9]+",
}
_MOST_FIELDS = 6


class Phrase(NamedTuple):
    """A line that matches `pattern` means these actions, in order. `fixed` has fields that it does not print."""

    pattern: re.Pattern[str]
    actions: tuple[str, ...]
    fixed: dict[str, str]
    length: int


class _File(msgspec.Struct, forbid_unknown_fields=True):
    phrases: dict[str, str | dict[str, str] | list[str | dict[str, str]]]
    game: str = "go-fish"
    players: list[str] | None = None
    rules: dict[str, Any] = {}
    deck: str | dict[str, Any] | None = None
    kept: str = "complete"
    ignore: list[str] = []
    unmatched: Literal["error", "note"] = "error"
    names: dict[str, str] = {}
    cards: dict[str, str] = {}


class PhraseBook(NamedTuple):
    settings: _File
    phrases: list[Phrase]
    """With the most literal text first, so that the more specific of two wins."""
    notes: list[str]

    @classmethod
    def read(cls, path: Path, game: str | None = None) -> PhraseBook:
        """`game` stands in place of the book's own."""
        notes: list[str] = []
        content = read_toml(path, notes)
        try:
            for key in content.keys() - set(_File.__struct_fields__):
                raise LogError(f"a phrase book has no key {quoted(key)}. {hint(key, _File.__struct_fields__)}")
            settings = convert(content, _File, "a phrase book")
            header_from({"game": settings.game, "players": [], "kept": settings.kept}, [])
            PRESETS[preset_name(game or settings.game)].with_house_rules(settings.rules)
            phrases = [*_phrases(settings), *(_phrase(text, (), {}) for text in settings.ignore)]
        except LogError as error:
            raise LogError(error.cause, str(path)) from None
        return cls(settings, sorted(phrases, key=lambda phrase: -phrase.length), notes)

    def match(self, line: str) -> tuple[tuple[str, ...], dict[str, str]] | None:
        """What a line means, and its fields. A line to ignore means nothing; None is no match at all."""
        bare = unwrapped(line).strip()
        # A field would take in a wrapping, so the line is tried without it first. But a phrase may spell one out.
        texts = [" ".join(straightened(text).split()) for text in dict.fromkeys([untimed(bare), bare, line])]
        for phrase, text in product(self.phrases, texts):
            if len(text) <= limits.PHRASE_LENGTH and (match := phrase.pattern.fullmatch(text)):
                return phrase.actions, phrase.fixed | {key: value.strip() for key, value in match.groupdict().items()}
        return None if bare else ((), {})


def _phrases(settings: _File) -> Iterator[Phrase]:
    for meaning, entries in settings.phrases.items():
        actions = tuple(re.split("[-_+ ]+", meaning))
        for action in set(actions) - ACTIONS.keys():
            raise LogError(f"a phrase cannot mean {quoted(action)}. {hint(action, ACTIONS)}")
        for entry in entries if isinstance(entries, list) else [entries]:
            fixed = {"text": entry} if isinstance(entry, str) else dict(entry)
            if "text" not in fixed:
                raise LogError(f'a phrase for {meaning} needs its pattern, as in {{text = "...", player = "Ann"}}.')
            yield _phrase(fixed.pop("text"), actions, fixed)


def _phrase(text: str, actions: tuple[str, ...], fixed: dict[str, str]) -> Phrase:
    pieces = re.split(r"\{(\w*)\}", " ".join(straightened(text).split()))
    literals, fields = pieces[::2], pieces[1::2]
    for field in {*fields, *fixed} - _FIELDS.keys():
        raise LogError(f"the phrase {quoted(text)} has the field {quoted(field)}. {hint(field, _FIELDS)}")
    if missing := [f"{{{need}}}" for action in actions for need in ACTIONS[action] if need not in (*fields, *fixed)]:
        raise LogError(f"the phrase {quoted(text)} needs {listed(missing)}.")
    if len(fields) > _MOST_FIELDS:
        raise LogError(f"the phrase {quoted(text)} is over the limit of {_MOST_FIELDS} fields.")
    pattern = re.escape(literals[0])
    for number, (field, literal) in enumerate(zip(fields, literals[1:], strict=True)):
        if _FIELDS[field] == ".*?" and pattern.endswith(" "):  # It may be empty, and then the space is gone.
            pattern += "?"
        if field in ("any", "number") or field in fields[:number]:
            part = _FIELDS[field] if field in ("any", "number") else f"(?P={field})"
        else:
            part = f"(?P<{field}>{_FIELDS[field]})"
        # Once a field has found the text that follows it, it keeps to that, so no line can take long to match.
        part += re.escape(literal)
        pattern += part if number == len(fields) - 1 else f"(?>{part})"
    return Phrase(re.compile(pattern, re.IGNORECASE), actions, fixed, sum(map(len, literals)))
