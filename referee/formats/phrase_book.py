"""A phrase book: a TOML file that says how another program words its game."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.deck_file import read_toml
from referee.formats.pasted import untimed, unwrapped
from referee.formats.phrase_repeats import REPEATABLE
from referee.model.presets import PRESETS, preset_name
from referee.model.records import convert, header_from
from referee.user_text import hint, quoted, straightened

ACTIONS: dict[str, tuple[str, ...]] = {
    "start": (),
    "turn": ("player",),
    "hand": ("cards",),
    "reveal": ("cards",),
    "empty": (),
    "ask": ("for",),
    "hit": (),
    "miss": (),
    "fish": (),
    "draw": (),
    "lucky": (),
    "book": (),
    "booked": (),
    "skip": (),
    "pass": ("target",),
    "winner": (),
    "end": (),
    "gap": (),
    "count": ("got",),
    "books": ("got",),
    **dict.fromkeys(("claim", "right", "wrong", "misplaced"), ()),
    **dict.fromkeys(("wins", "loses", "round"), ()),
    "repeat": (),
    "note": (),
}
"""What a phrase can mean, each with the fields that it needs."""

_FIELDS = {
    **dict.fromkeys(("player", "target", "team", "for", "card", "rank", "suit"), ".{1,100}?"),
    **dict.fromkeys(("cards", "holders", "actual", "got", "any"), ".*?"),
    "number": "[0-9]+",
}
MOST_FIELDS = 6
_MOST_LINES = 3
IGNORE = "ignore"
UNLABELLED = "todo"
"""What a draft has in place of a meaning."""


class Phrase(NamedTuple):
    """So many `lines` that match `pattern` mean these actions, in order. `fixed` has fields that are not printed."""

    pattern: re.Pattern[str]
    actions: tuple[str, ...]
    fixed: dict[str, str]
    length: int
    lines: int
    text: str


class Match(NamedTuple):
    actions: tuple[str, ...]
    fields: dict[str, str]
    lines: int = 1
    phrase: str = ""
    """As the book has it."""

    @property
    def is_play(self) -> bool:
        """Whether the line adds to the game, and is not passed over in one way or another."""
        return bool(self.actions) and "note" not in self.actions and "repeat" not in self.actions


class _File(msgspec.Struct, forbid_unknown_fields=True):
    phrases: dict[str, str | dict[str, str] | list[str | dict[str, str]]]
    game: str = "go-fish"
    players: list[str] | None = None
    rules: dict[str, Any] = {}
    deck: str | dict[str, Any] | None = None
    kept: str | None = None
    ignore: list[str] = []
    unmatched: Literal["error", "note"] = "error"
    unanswered: Literal["error", "miss"] = "error"
    prefix: str = ""
    names: dict[str, str] = {}
    cards: dict[str, str] = {}


class PhraseBook(NamedTuple):
    settings: _File
    phrases: list[Phrase]
    """With the most lines first, and then the most literal text, so that the more specific of two wins."""
    notes: list[str]
    prefix: Phrase | None = None

    @classmethod
    def read(cls, path: Path, game: str | None = None) -> PhraseBook:
        """`game` stands in place of the book's own."""
        notes: list[str] = []
        content = read_toml(path, notes)
        try:
            for key in content.keys() - set(_File.__struct_fields__):
                raise LogError(f"a phrase book has no key {quoted(key)}. {hint(key, _File.__struct_fields__)}")
            settings = convert(content, _File, "a phrase book")
            header_from({"game": settings.game, "players": [], "kept": settings.kept or "complete"}, [])
            PRESETS[preset_name(game or settings.game)].with_house_rules(settings.rules)
            phrases = [*_phrases(settings), *(_phrase(text, (), {}) for text in settings.ignore)]
            prefix = _phrase(settings.prefix, (), {}) if settings.prefix else None
        except LogError as error:
            raise LogError(error.cause, str(path)) from None
        return cls(settings, sorted(phrases, key=lambda phrase: (-phrase.lines, -phrase.length)), notes, prefix)

    def match(self, line: str, following: Sequence[str] = ()) -> Match | None:
        """What a line means, perhaps with some that follow. A line to ignore means nothing; None is no match at all."""
        texts = self._readings(line)
        later = [self._readings(other)[0] for other in following[: self.most_lines - 1]]
        for phrase, text in product(self.phrases, texts):
            whole = "\n".join([text, *later[: phrase.lines - 1]])
            if len(whole) <= limits.PHRASE_LENGTH and (match := phrase.pattern.fullmatch(whole)):
                fields = {key: value.strip() for key, value in match.groupdict().items()}
                return Match(phrase.actions, phrase.fixed | fields, phrase.lines, phrase.text)
        return None if texts[0] else Match((), {})

    @property
    def most_lines(self) -> int:
        return self.phrases[0].lines if self.phrases else 1

    def _readings(self, line: str) -> list[str]:
        """A field would take in a wrapping, so the line is tried without it first. But a phrase may spell one out."""
        if self.prefix and (prefix := self.prefix.pattern.match(plain(line)[: limits.PHRASE_LENGTH])):
            line = plain(line)[prefix.end() :]
        bare = unwrapped(line).strip()
        return list(map(plain, dict.fromkeys([untimed(bare), bare, line])))


def plain(text: str) -> str:
    """A line as it is compared: with straight quotes and single spaces."""
    return " ".join(straightened(text).split())


def _phrases(settings: _File) -> Iterator[Phrase]:
    for meaning, entries in settings.phrases.items():
        actions = tuple(word for word in re.split("[-_+ ]+", meaning) if not word.isdigit() and word != IGNORE)
        if UNLABELLED in actions or meaning.isdigit():
            raise LogError(f"the phrase {quoted(meaning)} has no meaning yet. Name one in its key, or else ignore.")
        for action in set(actions) - ACTIONS.keys():
            raise LogError(f"a phrase cannot mean {quoted(action)}. {hint(action, ACTIONS)}")
        _check_passed_over(meaning, actions)
        for entry in entries if isinstance(entries, list) else [entries]:
            fixed = {"text": entry} if isinstance(entry, str) else dict(entry)
            if "text" not in fixed:
                raise LogError(f'a phrase for {meaning} needs its pattern, as in {{text = "...", player = "Ann"}}.')
            yield _phrase(fixed.pop("text"), actions, fixed)


def _check_passed_over(meaning: str, actions: tuple[str, ...]) -> None:
    """A line that is noted or repeats adds nothing, so its key must not seem to add a move."""
    if "note" in actions and len(actions) > 1:
        raise LogError(f'{quoted(meaning)} cannot be: a line under "note" is passed over, and means nothing else.')
    if "repeat" not in actions:
        return
    repeated = [action for action in actions if action != "repeat"]
    if not repeated:
        raise LogError(f"{quoted(meaning)} must say what it repeats, so that it can be checked: repeat-ask, say.")
    for action in repeated:
        if action not in REPEATABLE:
            raise LogError(f"{quoted(meaning)} cannot be: only a move can be repeated. Call it just {quoted(action)}.")


def _phrase(text: str, actions: tuple[str, ...], fixed: dict[str, str]) -> Phrase:
    lines = [plain(line) for line in text.strip().split("\n")]
    if len(lines) > _MOST_LINES:
        raise LogError(f"the phrase {quoted(text)} is over the limit of {_MOST_LINES} lines.")
    pieces = re.split(r"\{(\w*)\}", "\n".join(lines))
    literals, fields = pieces[::2], pieces[1::2]
    for field in {*fields, *fixed} - _FIELDS.keys():
        raise LogError(f"the phrase {quoted(text)} has the field {quoted(field)}. {hint(field, _FIELDS)}")
    given = {*fields, *fixed} | ({"for"} if {"card", "rank"} & {*fields} else set())
    needs = [] if "repeat" in actions else [need for action in actions for need in ACTIONS[action]]
    if missing := [f"{{{need}}}" for need in needs if need not in given]:
        raise LogError(f"the phrase {quoted(text)} needs {listed(missing)}.")
    if len(fields) > MOST_FIELDS:
        raise LogError(f"the phrase {quoted(text)} is over the limit of {MOST_FIELDS} fields.")
    # A field that may be empty takes the space before it along.
    pattern, *afters = (
        re.escape(literal) + "?" * (literal.endswith(" ") and _FIELDS.get(field) == ".*?")
        for literal, field in zip(literals, [*fields, ""], strict=True)
    )
    for number, (field, after) in enumerate(zip(fields, afters, strict=True)):
        if field in ("any", "number") or field in fields[:number]:
            part = _FIELDS[field] if field in ("any", "number") else f"(?P={field})"
        else:
            part = f"(?P<{field}>{_FIELDS[field]})"
        # Once a field has found the text that follows it, it keeps to that, so no line can take long to match.
        part += after
        pattern += part if number == len(fields) - 1 else f"(?>{part})"
    return Phrase(re.compile(pattern, re.IGNORECASE), actions, fixed, sum(map(len, literals)), len(lines), text)
