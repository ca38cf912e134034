"""Picks up a game from its file, as a crash or an editor left it."""

from typing import NamedTuple

from referee.errors import LogError, TableError
from referee.events import Kept
from referee.formats import sources
from referee.formats.decoding import split_lines
from referee.formats.draft import Context
from referee.formats.reading import checked_kept, only_game
from referee.formats.sentences import without_comment
from referee.live.journal import Journal
from referee.live.unconfirmed import unconfirmed_lines
from referee.model.log import Log


class Recovered(NamedTuple):
    log: Log
    typed: bool
    lines: int
    notices: list[str]
    unconfirmed: list[int]


def recover(journal: Journal, kept: Kept | None) -> Recovered:
    """Read the game, and set aside a last line that is torn. If the rest cannot be read, the file is left alone."""
    content, path = journal.content, journal.path
    context = Context(source=str(path), folder=path.parent, kept=checked_kept(kept))
    whole = content[: max(content.rfind(b"\n"), content.rfind(b"\r")) + 1]
    tail, notices = content[len(whole) :], list[str]()
    try:
        lines = split_lines((whole or content).decode())
        form = sources.format_of(lines, context)
    except (UnicodeError, LogError):
        form = "unknown" if content.strip() else "jsonl"
    if form not in ("jsonl", "typed"):
        raise TableError(f"a table needs JSON Lines or the typed notation, in UTF-8. Use `referee convert` on {path}.")
    try:
        log = only_game(sources.split_bytes(content, context), context.source)
        tail.decode()
    except (LogError, UnicodeError):
        if not (tail and whole):
            raise
        log = only_game(sources.split_bytes(whole, context), context.source)
        aside = journal.set_aside(tail)
        notices.append(
            f"Line {len(lines)} was cut off while being written, and was never confirmed. It is set aside in {aside}."
        )
    lines = split_lines(journal.content.decode())
    unconfirmed = unconfirmed_lines(log, lines) if form == "typed" else []
    for line in unconfirmed:
        move, text = log.lines.index(line) + 1, without_comment(lines[line - 1])
        notices.append(f"Line {line} (move {move}) had no line end, so it may have been cut short: {text}")
    if unconfirmed:
        notices.append('No penalty is charged from there on until you "confirm" that, or correct or undo it.')
    elif lines[-1] and form == "typed":
        notices.append(f"The last line had no line end. Check that it is whole: {lines[-1].strip()}")
    return Recovered(log, form == "typed", len(lines) - (not lines[-1]), notices, unconfirmed)
