"""The header lines of a typed log or a table: `game: authors`, `after_miss: asked`."""

import re
from typing import Any

from referee.english import from_words
from referee.errors import LogError
from referee.events import Header
from referee.formats.draft import Draft
from referee.formats.json_values import value_of
from referee.formats.sentences import A_MOVE, AN_AMENDMENT
from referee.model.presets import HOUSE_RULES
from referee.model.records import header_from
from referee.user_text import folded, quoted, straightened

KEYS = (*Header.__struct_fields__, *HOUSE_RULES)
SENTENCES_WITH_COLONS = ("spare", "the_spare", "result", "cards_pass")

_HEADER_LINE = re.compile(r"(?P<key>[^\W\d][\w-]{0,30}(?: [\w-]{1,30}){0,3})\s{0,20}[:=](?P<value>.*)")
_MARKDOWN_KEY = re.compile(r"^(?:[-*+•] )?(?:\*\*([\w -]{1,60})(:?)\*\*)?")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def header_line(text: str) -> tuple[str, str] | None:
    """The key and the value, if the text has the shape of a header's line. So has `Ann: Ben, any sevens? No`."""
    if text.startswith(("-", "*", "+", "•")):
        text = _MARKDOWN_KEY.sub(r"\1\2", text)
    match = _HEADER_LINE.fullmatch(text)
    if not match or A_MOVE.search(match["key"]) or AN_AMENDMENT.match(text):
        return None
    key = as_key(match["key"])
    return None if key in SENTENCES_WITH_COLONS else (key, match["value"].strip())


def known_line(text: str) -> tuple[str, str] | None:
    """The same, if the key is that of a header or a house rule."""
    pair = header_line(text)
    return pair if pair and pair[0] in KEYS else None


def as_key(words: str) -> str:
    return re.sub("[ -]", "_", folded(words))


def take_header_line(draft: Draft, key: str, text: str, line: int) -> None:
    if key in HOUSE_RULES:
        draft.set_rule(key, rule_value(text), line)
    elif key in Header.__struct_fields__:
        record = {key: _header_value(key, text)}
        if key != "kept":  # Checked alone, so that an error is cited at its own line.
            header_from({"game": "", "players": []} | record, [])
        draft.set_header(record, line)
    else:
        draft.set_unknown_key(key, line)


def names_in(text: str) -> list[str]:
    """`Ann, Ben and Cat`, with commas, semicolons or tabs between the names."""
    *names, last = re.split(r"[,;\t]", text.rstrip(",;. ") if text.endswith((",", ";")) else text)
    names += re.split(r"(?:^|\s)(?:and|&)\s", last, maxsplit=1, flags=re.IGNORECASE)
    return [" ".join(name.split()).strip('"“”') for name in names if name.strip()]


def rule_value(text: str) -> Any:
    """A house rule's value as typed: `asked`, `2`, `yes`, `1, 3`, `withheld-card=2`, or any JSON."""
    text = straightened(text).strip()
    if text.startswith(("[", "{", '"')):
        return value_of(text)
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    if parts and all("=" in part for part in parts):
        return {key.strip(): rule_value(value) for key, _, value in (part.rpartition("=") for part in parts)}
    if len(parts) > 1:
        return [rule_value(part) for part in parts]
    number = from_words(text) if text.isdigit() else None
    return _SWITCHES.get(text.lower(), text if number is None else number)


def _nicknames_in(text: str) -> dict[str, str]:
    """`Tom = Thomas, Nan = Grandma`."""
    nicknames: dict[str, str] = {}
    for part in filter(str.strip, re.split(r"[,;\t]", text)):
        nickname, equals, player = (piece.strip(' "“”') for piece in part.partition("="))
        if not (nickname and equals and player):
            raise LogError(f'{quoted(part.strip())} is no nickname. Write them like "Tom = Thomas, Nan = Grandma".')
        if nicknames.setdefault(nickname, player) != player:
            raise LogError(f"the nickname {quoted(nickname)} is given twice. Keep the right one.")
    return nicknames


def _header_value(key: str, text: str) -> Any:
    if key == "kept":
        return text
    if key in ("format", "hand_sizes", "rules"):
        return rule_value(text)
    if key == "validators" and not text.startswith("["):
        return [kind.strip() for kind in text.split(",") if kind.strip()]
    if text.startswith(("[", "{")) or (text.startswith('"') and key not in ("players", "nicknames")):
        return value_of(text)
    if key == "players":
        return names_in(text)
    if key == "nicknames":
        return _nicknames_in(text)
    if key == "deck" and (ranks := re.fullmatch(r"ranks:?\s+(.+)", text, re.IGNORECASE)):
        return {"ranks": ranks[1].replace(",", " ").split()}
    if key == "id" and re.fullmatch(r"0|[1-9][0-9]{0,17}", text):
        return int(text)
    return text
