"""The typed notation: header lines such as `game: authors`, then the moves, as people note them down."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from referee import limits
from referee.errors import LogError
from referee.formats.draft import Context, Draft, Pending, games_in
from referee.formats.notes import Notes
from referee.formats.pasted import chat_heading, untimed, unwrapped
from referee.formats.sentences import A_MOVE, DOUBTFUL_COMMENT, without_comment
from referee.formats.typed_header import KEYS, SENTENCES_WITH_COLONS, as_key, header_line, known_line, take_header_line
from referee.model.log import Log
from referee.user_text import quoted

_COUNTS = re.compile(r"counts? ?:\s*\S+\s+\S", re.IGNORECASE)
_SENDER = re.compile(r"(?:<(?P<bracketed>[^>]{1,100})>|(?P<plain>[^:]{1,100}):)\s+(?P<message>.+)")
_SOFT_BREAK = re.compile("[\\v\\f\\x85\\u2028\\u2029]")
"""What word processors and notes show as a new line, and editors do not count as one."""


class Message(NamedTuple):
    """A line without any wrapping or comment, and who sent it, if it is copied from a chat that says so."""

    sender: str | None
    text: str


def looks_like_header(text: str) -> bool:
    return header_line(text) is not None and not _COUNTS.match(text)


def message_in(line: str) -> Message:
    whole = without_comment(unwrapped(line))
    text = untimed(whole)
    match = _SENDER.fullmatch(text) if text != whole and not _COUNTS.match(text) else None
    if match:
        sender = match["bracketed"] or match["plain"]
        starts_the_text = as_key(sender) in (*KEYS, *SENTENCES_WITH_COLONS)
        if not (starts_the_text or A_MOVE.search(sender) or re.search(r"(?i)\bmove \d|>|→", sender)):
            return Message(sender, match["message"])
    return Message(None, text)


def split(lines: Iterable[str], context: Context) -> Iterator[Pending]:
    seen: list[str] = []
    in_header, has_moves, since_move = True, False, 0

    def starts(line: str) -> int | None:
        """A second `format`, `game` or `players` starts a new game, with the header lines just before it."""
        nonlocal in_header, has_moves, since_move
        text = message_in(line).text
        key, _ = header_line(text) or ("", "")
        earlier = None
        # Notes may have their own list of players, below a header that was pasted on top.
        lists_them_again = key == "players" and seen[:1] == ["game"] and not has_moves
        if key in seen and (not in_header or {"game", "players"} <= set(seen)) and not lists_them_again:
            earlier, in_header, has_moves = 0 if in_header else since_move, True, False
            seen.clear()
        if key in ("format", "game", "players") and key not in seen:
            seen.append(key)
        has_moves = has_moves or A_MOVE.search(text) is not None
        since_move = since_move + 1 if key in KEYS or not text else 0
        in_header = in_header and not (seen and text and key not in KEYS)
        return earlier

    for first, game in games_in(lines, starts):
        yield partial(read, game, context, first)


def read(lines: Sequence[str], context: Context, first: int = 1) -> Log:
    draft = Draft(context, first, usually_kept="by-hand")
    messages = {number: message_in(line) for number, line in draft.numbered(lines)}
    header_lines = _read_header(draft, messages)
    notes = Notes(draft, header_lines, {number: message.text for number, message in messages.items() if message.text})
    try:
        _check_comments(draft, lines, messages)
        poster = None
        for line, (number, (sender, text)) in zip(lines, messages.items(), strict=True):
            heading = chat_heading(unwrapped(line).strip()) if text else None
            if heading and draft.game.find_player(heading):
                poster = heading
            elif text:
                notes.take(number, text, sender or poster)
        notes.finish()
        return draft.finish()
    except LogError as error:
        raise _with_lines_quoted(error, messages) from None


def _read_header(draft: Draft, messages: Mapping[int, Message]) -> list[int]:
    """Take each line with a known key, down to the first that is plainly a move. Returns their numbers."""
    texts = [(number, message.text) for number, message in messages.items() if message.text][: limits.LOOK_AHEAD]
    taken: list[int] = []
    others: dict[str, int] = {}
    for at, (number, text) in enumerate(texts):
        pair = header_line(text)
        if pair and pair[0] in KEYS:
            taken.append(number)
            with draft.faults.at(number):
                take_header_line(draft, *pair, number)
        elif A_MOVE.search(text):
            if not (taken or draft.context.game) and any(known_line(later) for _, later in texts[at:]):
                raise LogError("a move comes before the header. Put the header first.", draft.context.source, number)
            break
        elif pair:
            others.setdefault(pair[0], number)
    if draft.lacks:
        for key, number in others.items():
            draft.set_unknown_key(key, number)
        draft.play = [_with_sender(messages[number]) for number, _ in texts if number not in taken]
    return taken


def _with_sender(message: Message) -> str:
    return f"{message.sender}: {message.text}" if message.sender else message.text


def _check_comments(draft: Draft, lines: Sequence[str], numbers: Iterable[int]) -> None:
    hashed = tuple(f"{player} " for player in draft.game.players if player.startswith("#"))
    for line, number in zip(lines, numbers, strict=True):
        if "#" not in line:
            continue
        if line.lstrip().startswith(hashed):
            draft.faults.add(LogError("this could be a comment or a move. Put the player's name in quotes."), number)
        elif DOUBTFUL_COMMENT.match(line):
            draft.pass_over("taken for a comment, since it starts with #.", number)
        elif _SOFT_BREAK.search(line[len(without_comment(line)) :].strip()):
            draft.note("the comment runs on past a soft line break. Put any move there on a line of its own.", number)


def _with_lines_quoted(error: LogError, messages: Mapping[int, Message]) -> LogError:
    """Notes on a phone show no line numbers, so each fault also says which line it is."""
    faults = []
    for fault in (error, *error.others):
        cause = fault.cause
        message = messages.get(fault.line or 0)
        if message and message.text and not cause.startswith("cannot read"):
            cause = f"cannot read {quoted(message.text, limits.QUOTED_LINE)}: {cause}"
        faults.append(LogError(cause, fault.source, fault.line))
    return LogError(faults[0].cause, faults[0].source, faults[0].line, faults[1:])
