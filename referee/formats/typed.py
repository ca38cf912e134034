"""The typed notation: header lines such as `game: authors`, then one sentence to a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from referee import limits
from referee.english import from_words
from referee.errors import LogError
from referee.events import Deal, Header
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.json_values import value_of
from referee.formats.sentences import VERBS, Sentences, without_comment
from referee.model.log import Log
from referee.model.presets import HOUSE_RULES
from referee.user_text import folded, nearest, quoted, straightened

_HEADER_LINE = re.compile(r"([^\W\d][\w-]{0,30}(?: [\w-]{1,30})?)\s{0,20}[:=](.*)")
KEYS = (*Header.__struct_fields__, *HOUSE_RULES)
_SENTENCES_WITH_COLONS = ("spare", "the_spare", "result", "cards_pass")
_A_MOVE = re.compile(rf"\S\s+(?:{'|'.join(VERBS)}|asked|is dealt|was dealt)\b|^\{{", re.IGNORECASE)
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def header_line(text: str) -> tuple[str, str] | None:
    """The key and the value, if the text is a line of a header."""
    if not (match := _HEADER_LINE.fullmatch(text)) or _A_MOVE.search(match[1]):
        return None
    key = re.sub("[ -]", "_", folded(match[1]))
    return None if key in _SENTENCES_WITH_COLONS else (key, match[2].strip())


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    seen: set[str] = set()
    in_header, since_move = True, 0

    def starts(line: str) -> int | None:
        """A second `format`, `game` or `players` starts a new game, with the header lines just before it."""
        nonlocal in_header, since_move
        text = without_comment(line)
        key, _ = header_line(text) or ("", "")
        earlier = None
        if key in seen and (not in_header or {"game", "players"} <= seen):
            earlier, in_header = 0 if in_header else since_move, True
            seen.clear()
        if key in ("format", "game", "players"):
            seen.add(key)
        since_move = since_move + 1 if key or not text else 0
        in_header = in_header and not (seen and text and not key)
        return earlier

    for first, game in games_in(lines, starts):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first)
    body = [(number, text) for number, line in draft.numbered(lines) if (text := without_comment(line))]
    moves = body[read_header(draft, body) :]
    sentences, before_play = Sentences(draft.game), True
    for number, text in body[: len(body) - len(moves)]:
        name = re.split("[:=]", text)[0]
        if (pair := header_line(text)) and pair[0] not in KEYS and (player := draft.game.find_player(name)):
            fix = f'Write it like "{player} asks Ben for AS: no" or "{player} holds AS KH".'
            draft.faults.add(LogError(f"{quoted(text)} starts with a player's name, and is no sentence. {fix}"), number)
    for number, text in moves:
        with draft.faults.at(number), draft.ignoring_keys(number) as ignored:
            if (pair := header_line(text)) and pair[0] in KEYS:
                raise LogError(f"{quoted(pair[0])} belongs in the header. Move it above the first move.")
            event = sentences.read(text, ignored, before_play=before_play)
            before_play = before_play and isinstance(event, Deal)
            draft.add(event, number)
    return draft.finish()


def read_header(draft: Draft, body: Sequence[tuple[int, str]]) -> int:
    """Take the header, and any title above it, from the top of a game. Returns how many lines that is."""
    pairs = [header_line(text) for _, text in body[: limits.LOOK_AHEAD]]
    start = next((i for i, pair in enumerate(pairs) if pair), 0)
    if any(_A_MOVE.search(text) for _, text in body[:start]):
        raise LogError("a move comes before the header. Put the header first.", draft.context.source, body[0][0])
    for number, _ in body[:start]:
        draft.note("taken for a title, and ignored.", number)
    end = start
    while end < len(pairs) and (pair := pairs[end]):
        if _A_MOVE.search(f"{pair[0]} {pair[1]}") and pair[0] not in KEYS and draft.header:
            break
        with draft.faults.at(body[end][0]):
            take_header_line(draft, *pair, body[end][0])
        end += 1
    return end


def take_header_line(draft: Draft, key: str, text: str, line: int) -> None:
    if key in HOUSE_RULES:
        draft.set_rule(key, rule_value(text), line)
    elif key in Header.__struct_fields__:
        draft.set_header({key: _header_value(key, text)}, line)
    elif meant := nearest(key, KEYS, cutoff=0.76):
        raise LogError(f"the header has no key {quoted(key)}. Did you mean {quoted(meant)}?")
    else:
        draft.note(f"the header key {quoted(key)} was ignored.", line)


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
    return _SWITCHES.get(text.lower(), from_words(text) if text.isdigit() else text)


def _header_value(key: str, text: str) -> Any:
    if key in ("format", "hand_sizes", "rules"):
        return rule_value(text)
    if text.startswith(("[", "{")) or (text.startswith('"') and key != "players"):
        return value_of(text)
    if key == "players":
        return names_in(text)
    if key == "deck" and (ranks := re.fullmatch(r"ranks:?\s+(.+)", text, re.IGNORECASE)):
        return {"ranks": ranks[1].replace(",", " ").split()}
    if key == "id" and re.fullmatch(r"0|[1-9][0-9]{0,17}", text):
        return int(text)
    return text
