"""A phrase book: a TOML file that says how another program words its game."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.formats.deck_file import read_toml
from referee.formats.pasted import untimed, unwrapped
from referee.model.presets import HOUSE_RULES, PRESETS, preset_name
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
    "refused": (),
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
ANSWERS = ("hit", "miss", "fish")
MOVES = (
    *("ask", "hit", "miss", "fish", "draw", "lucky", "book", "skip", "pass", "winner", "end"),
    *("claim", "right", "wrong", "misplaced", "wins", "loses", "round"),
)
"""The meanings that can be repeated. The others say how things stand, and can be printed again as they are."""

NAME_FIELDS = ("player", "target", "team")
_MAY_BE_EMPTY = ".*?"
_FIELDS = {
    **dict.fromkeys((*NAME_FIELDS, "for", "card", "rank", "suit"), ".{1,100}?"),
    **dict.fromkeys(("cards", "holders", "actual", "got", "any"), _MAY_BE_EMPTY),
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
    is_echoed: bool = False
    """The book has the same pattern as a repeat too, since the program prints such a line twice."""


class Match(NamedTuple):
    actions: tuple[str, ...]
    fields: dict[str, str]
    lines: int = 1
    phrase: str = ""
    """As the book has it."""
    is_echoed: bool = False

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
    def read(cls, path: Path, game: str | None = None, players: Sequence[str] | None = None) -> PhraseBook:
        """`game` and `players` stand in place of the book's own."""
        notes: list[str] = []
        content = read_toml(path, notes)
        try:
            _refuse_unknown(content, _File.__struct_fields__, "a phrase book has no key")
            _check_place_of_settings(content)
            settings = convert(content, _File, "a phrase book")
            header_from({"game": settings.game, "players": [], "kept": settings.kept or "complete"}, [])
            PRESETS[preset_name(game or settings.game)].with_house_rules(settings.rules)
            phrases = _one_to_a_pattern(_phrases(settings, [*(players or settings.players or ()), *settings.names]))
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
                return Match(phrase.actions, phrase.fixed | fields, phrase.lines, phrase.text, phrase.is_echoed)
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


def _refuse_unknown(words: Iterable[str], known: Collection[str], objection: str) -> None:
    unknown = [word for word in words if word not in known]
    if unknown:
        raise LogError(f"{objection} {quoted(unknown[0])}. {hint(unknown[0], known)}")


def _check_place_of_settings(content: Mapping[str, Any]) -> None:
    """In TOML, a line that is added at the end of a file falls into its last table."""
    for table in ("phrases", "rules"):
        keys = content[table] if isinstance(content.get(table), dict) else ()
        for key in keys:
            if key in _File.__struct_fields__ and (table, key) != ("phrases", IGNORE):
                raise LogError(f"{quoted(key)} is under [{table}]. Move it to the top, above the first line in [ ].")
            if table == "phrases" and key in HOUSE_RULES and not set(key.split("_")) <= ACTIONS.keys():
                raise LogError(f"{quoted(key)} is a house rule. Put it under a line that says [rules].")


def _one_to_a_pattern(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Of two phrases with one pattern, the second would never match. Only a move and its own repeat may share one."""
    by_pattern: dict[str, Phrase] = {}
    for phrase in phrases:
        pattern = phrase.pattern.pattern.casefold()
        other = by_pattern.setdefault(pattern, phrase)
        if (other.actions, other.fixed) == (phrase.actions, phrase.fixed):
            continue
        move, repeat = sorted((other, phrase), key=lambda one: "repeat" in one.actions)
        if {*move.actions, "repeat"} != set(repeat.actions):
            meanings = listed(quoted("-".join(one.actions) or IGNORE) for one in (other, phrase))
            raise LogError(f"the phrase {quoted(phrase.text)} is there twice, as {meanings}. Keep the right one.")
        by_pattern[pattern] = move._replace(is_echoed=True)
    return list(by_pattern.values())


def _phrases(settings: _File, players: Collection[str]) -> Iterator[Phrase]:
    for meaning, entries in settings.phrases.items():
        actions = tuple(word for word in re.split("[-_+ ]+", meaning) if not word.isdigit() and word != IGNORE)
        if UNLABELLED in actions or meaning.isdigit():
            raise LogError(f"the phrase {quoted(meaning)} has no meaning yet. Name one in its key, or else ignore.")
        _refuse_unknown(actions, ACTIONS, "a phrase cannot mean")
        _check_passed_over(meaning, actions)
        for entry in entries if isinstance(entries, list) else [entries]:
            fixed = {"text": entry} if isinstance(entry, str) else dict(entry)
            if "text" not in fixed:
                raise LogError(f'a phrase for {meaning} needs its pattern, as in {{text = "...", player = "Ann"}}.')
            yield _phrase(fixed.pop("text"), actions, fixed, players)
    for text in settings.ignore:
        yield _phrase(text, (), {}, players)


def _check_passed_over(meaning: str, actions: tuple[str, ...]) -> None:
    """A line that is noted, refuses or repeats adds nothing, so its key must not seem to add a move."""
    alone = [action for action in actions if action in ("note", "refused")]
    if alone and len(actions) > 1:
        raise LogError(f"{quoted(meaning)} cannot be: a line under {quoted(alone[0])} means nothing else.")
    if "repeat" not in actions:
        return
    repeated = [action for action in actions if action != "repeat"]
    if not repeated:
        raise LogError(f"{quoted(meaning)} must say what it repeats, so that it can be checked: repeat-ask, say.")
    for action in repeated:
        if action not in MOVES:
            raise LogError(f"{quoted(meaning)} cannot be: only a move can be repeated. Call it just {quoted(action)}.")


def _phrase(text: str, actions: tuple[str, ...], fixed: dict[str, str], players: Collection[str] = ()) -> Phrase:
    lines = [plain(line) for line in text.strip().split("\n")]
    if len(lines) > _MOST_LINES:
        raise LogError(f"the phrase {quoted(text)} is over the limit of {_MOST_LINES} lines.")
    pieces = re.split(r"\{(\w*)\}", "\n".join(lines))
    literals, fields = pieces[::2], pieces[1::2]
    _refuse_unknown([*fields, *fixed], _FIELDS, f"the phrase {quoted(text)} has the field")
    given = {*fields, *fixed} | ({"for"} if {"card", "rank"} & {*fields, *fixed} else set())
    needs = [] if "repeat" in actions else [need for action in actions for need in ACTIONS[action]]
    if missing := [f"{{{need}}}" for need in needs if need not in given]:
        raise LogError(f"the phrase {quoted(text)} needs {listed(missing)}.")
    if len(fields) > MOST_FIELDS:
        raise LogError(f"the phrase {quoted(text)} is over the limit of {MOST_FIELDS} fields.")
    return Phrase(_pattern(literals, fields, players), actions, fixed, sum(map(len, literals)), len(lines), text)


def _pattern(literals: Sequence[str], fields: Sequence[str], players: Collection[str]) -> re.Pattern[str]:
    """There is literal text, perhaps empty, before and after each field. A field takes as little as it can."""
    texts = [re.escape(literal) for literal in literals]
    for number, field in enumerate(fields):
        if number and not literals[number]:  # Two fields that touch must not cut `Two` into a ten and the rest.
            texts[number] = r"(?!\d)" if field == "suit" else r"(?!(?<=\w)\w)"
        elif literals[number].endswith(" ") and _FIELDS[field] == _MAY_BE_EMPTY:
            # An empty field takes the space before it along, unless that is all that ends the field before.
            is_only_a_space = number and literals[number] == " "
            texts[number] = r"(?: |(?=[.,:;!)\]]|$))" if is_only_a_space else f"{texts[number]}?"
    known_names = "".join(f"{re.escape(name)}(?!\\w)|" for name in sorted(players, key=len, reverse=True))
    pattern = texts[0]
    for number, field in enumerate(fields):
        if field in ("any", "number"):
            part = _FIELDS[field]
        elif field in fields[:number]:
            part = f"(?P={field})"
        else:
            part = f"(?P<{field}>{known_names if field in NAME_FIELDS else ''}{_FIELDS[field]})"
        # Once a field has found the text that follows it, it keeps to that, so no line can take long to match.
        part += texts[number + 1]
        pattern += part if number == len(fields) - 1 else f"(?>{part})"
    return re.compile(pattern, re.IGNORECASE)
