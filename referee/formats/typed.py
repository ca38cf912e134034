"""The typed notation: header lines such as `game: authors`, then one sentence to a line."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any

from referee import limits
from referee.english import from_words, listed
from referee.errors import LogError
from referee.events import Deal, Header
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.json_values import value_of
from referee.formats.pasted import chat_heading, untimed, unwrapped
from referee.formats.remembered import COUNTS
from referee.formats.sentences import A_MOVE, AN_AMENDMENT, DOUBTFUL_COMMENT, VERBS, Sentences, without_comment
from referee.model.log import Log
from referee.model.presets import HOUSE_RULES, PRESETS
from referee.model.records import NEWER_KEYS, header_from
from referee.model.rules import as_typed
from referee.user_text import folded, nearest, quoted, straightened

_HEADER_LINE = re.compile(r"([^\W\d][\w-]{0,30}(?: [\w-]{1,30})?)\s{0,20}[:=](.*)")
_MARKDOWN_KEY = re.compile(r"^(?:[-*+•] )?(?:\*\*([\w -]{1,60})(:?)\*\*)?")
KEYS = (*Header.__struct_fields__, *HOUSE_RULES)
_SENTENCES_WITH_COLONS = ("spare", "the_spare", "result", "cards_pass")
_SPEAKER = re.compile(r"(?:<([^>]{1,100})>|([^:]{1,100}):)\s+(.+)")
_SOFT_BREAK = re.compile("[\\v\\f\\x85\\u2028\\u2029]")
"""What word processors and notes show as a new line, and editors do not count as one."""
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def header_line(text: str) -> tuple[str, str] | None:
    """The key and the value, if the text is a line of a header."""
    if text.startswith(("-", "*", "+", "•")):
        text = _MARKDOWN_KEY.sub(r"\1\2", text)
    if not (match := _HEADER_LINE.fullmatch(text)) or A_MOVE.search(match[1]) or AN_AMENDMENT.match(text):
        return None
    key = re.sub("[ -]", "_", folded(match[1]))
    return None if key in _SENTENCES_WITH_COLONS else (key, match[2].strip())


def _is_counts(text: str) -> bool:
    """Whether the text has the shape of `counts: Ann 11`. A header may have a key of its own by that name."""
    return re.fullmatch(COUNTS, text, re.IGNORECASE) is not None and re.search(r":\s*\S+\s+\S", text) is not None


def looks_like_header(text: str) -> bool:
    return header_line(text) is not None and not _is_counts(text)


def message_in(line: str) -> tuple[str | None, str]:
    """Who posted the line, if it is copied from a chat that says so, and its text without any wrapping or comment."""
    whole = without_comment(unwrapped(line))
    text = untimed(whole)
    if text != whole and not _is_counts(text) and (match := _SPEAKER.fullmatch(text)):
        speaker, message = match[1] or match[2], match[3]
        starts_the_text = re.sub("[ -]", "_", folded(speaker)) in (*KEYS, *_SENTENCES_WITH_COLONS)
        if not (starts_the_text or A_MOVE.search(speaker) or re.search(r"(?i)\bmove \d", speaker)):
            return (None, f"{speaker} {message}") if message.split()[0].lower() in VERBS else (speaker, message)
    return None, text


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    seen: set[str] = set()
    in_header, since_move = True, 0

    def starts(line: str) -> int | None:
        """A second `format`, `game` or `players` starts a new game, with the header lines just before it."""
        nonlocal in_header, since_move
        _, text = message_in(line)
        key, _ = header_line(text) or ("", "")
        earlier = None
        if key in seen and (not in_header or {"game", "players"} <= seen):
            earlier, in_header = 0 if in_header else since_move, True
            seen.clear()
        if key in ("format", "game", "players"):
            seen.add(key)
        since_move = since_move + 1 if looks_like_header(text) or not text else 0
        in_header = in_header and not (seen and text and not key)
        return earlier

    for first, game in games_in(lines, starts):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first, usually_kept="by-hand")
    messages = {number: message_in(line) for number, line in draft.numbered(lines)}
    body = [(number, text) for number, (_, text) in messages.items() if text]
    moves = body[read_header(draft, body) :]
    sentences, before_play = Sentences(draft.game), True
    for number, text in body[: len(body) - len(moves)]:
        name = re.split("[:=]", text)[0]
        if (pair := header_line(text)) and pair[0] not in KEYS and (player := draft.game.find_player(name)):
            fix = f'Write it like "{player} asks Ben for AS: no" or "{player} holds AS KH".'
            draft.faults.add(LogError(f"{quoted(text)} starts with a player's name, and is no sentence. {fix}"), number)
    _check_what_was_left_out(draft, lines, messages)
    for number, text in moves:
        if (poster := chat_heading(unwrapped(lines[number - first]).strip())) and draft.game.find_player(poster):
            continue
        with draft.faults.at(number), draft.ignoring_keys(number) as ignored:
            if (pair := header_line(text)) and pair[0] in KEYS:
                raise LogError(f"{quoted(pair[0])} belongs in the header. Move it above the first move.")
            event = sentences.read(text, ignored, before_play=before_play)
            before_play = before_play and isinstance(event, Deal)
            draft.add(event, number)
    return draft.finish()


def _check_what_was_left_out(
    draft: Draft, lines: Sequence[str], messages: Mapping[int, tuple[str | None, str]]
) -> None:
    hashed = tuple(f"{player} " for player in draft.game.players if player.startswith("#"))
    for line, (number, (speaker, _)) in zip(lines, messages.items(), strict=True):
        if speaker and not draft.game.find_player(speaker):
            draft.note(f"{quoted(speaker)} was taken for the sender of a message, and ignored.", number)
        if line.lstrip().startswith(hashed):
            draft.faults.add(LogError("this could be a comment or a move. Put the player's name in quotes."), number)
        elif DOUBTFUL_COMMENT.match(line):
            draft.note("taken for a comment, since it starts with #.", number)
        elif "#" in line and _SOFT_BREAK.search(line[len(without_comment(line)) :].strip()):
            draft.note("the comment runs on past a soft line break. Put any move there on a line of its own.", number)


def read_header(draft: Draft, body: Sequence[tuple[int, str]]) -> int:
    """Take the header, and any title above it, from the top of a game. Returns how many lines that is."""
    pairs = [header_line(text) for _, text in body[: limits.LOOK_AHEAD]]
    start = next((i for i, pair in enumerate(pairs) if pair and not _is_counts(body[i][1])), 0)
    if any(A_MOVE.search(text) for _, text in body[:start]):
        raise LogError("a move comes before the header. Put the header first.", draft.context.source, body[0][0])
    for number, _ in body[:start]:
        draft.note("taken for a title, and ignored.", number)
    end = start
    while end < len(pairs) and (pair := pairs[end]):
        if A_MOVE.search(f"{pair[0]} {pair[1]}") and pair[0] not in KEYS and draft.header:
            break
        if _is_counts(body[end][1]) and _starts_play(draft, body, end):
            break
        with draft.faults.at(body[end][0]):
            take_header_line(draft, *pair, body[end][0])
        end += 1
    return end


def _starts_play(draft: Draft, body: Sequence[tuple[int, str]], at: int) -> bool:
    """Whether all that is left of what looks like the header reads as counts, and is not laid out as part of it."""
    rest = list(takewhile(header_line, (text for _, text in body[at : at + limits.LOOK_AHEAD])))
    apart_above, apart_below = (0 < i < len(body) and body[i][0] > body[i - 1][0] + 1 for i in (at, at + len(rest)))
    if all(map(_is_counts, rest)) and (apart_above or not apart_below):
        sentences = Sentences(draft.game)
        with suppress(LogError):
            return all(sentences.read(text, []) for text in rest)
    return False


def take_header_line(draft: Draft, key: str, text: str, line: int) -> None:
    if key in HOUSE_RULES and key in NEWER_KEYS:
        _take_newer_rule(draft, key, text, line)
    elif key in HOUSE_RULES:
        draft.set_rule(key, rule_value(text), line)
    elif key in Header.__struct_fields__:
        record = {key: _header_value(key, text)}
        if key not in NEWER_KEYS:  # Checked alone, so that an error is cited at its own line.
            header_from({"game": "", "players": []} | record, [])
        draft.set_header(record, line)
    elif meant := nearest(key, (known for known in KEYS if known not in NEWER_KEYS), cutoff=0.76):
        raise LogError(f"the header has no key {quoted(key)}. Did you mean {quoted(meant)}?")
    else:
        draft.note(f"the header key {quoted(key)} was ignored.", line)


def _take_newer_rule(draft: Draft, key: str, text: str, line: int) -> None:
    choices = [
        as_typed(value) for rules in PRESETS.values() if key in rules.house_rules for value in rules.choices(key)
    ]
    value = _SWITCHES.get(folded(text), folded(text).strip('"'))
    if as_typed(value) in choices:
        draft.set_rule(key, value, line)
    else:
        draft.note(f'"{key}" was ignored, because {quoted(text)} is not {listed(dict.fromkeys(choices), "or")}.', line)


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
    if key in NEWER_KEYS:
        return text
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
