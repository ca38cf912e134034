"""Picks up a game from its file, as a crash or an editor left it."""

from typing import NamedTuple

from referee.errors import LogError, TableError
from referee.formats import sources
from referee.formats.decoding import split_lines
from referee.formats.draft import Context
from referee.formats.reading import only_game
from referee.live.journal import Journal
from referee.model.log import Log


class Recovered(NamedTuple):
    log: Log
    typed: bool
    lines: int
    notices: list[str]


def recover(journal: Journal) -> Recovered:
    """Read the game, and leave the file ending in a whole line. If it cannot be read, it is left alone."""
    content, path = journal.content, journal.path
    context = Context(source=str(path), folder=path.parent)
    whole = content[: max(content.rfind(b"\n"), content.rfind(b"\r")) + 1]
    tail, notices = content[len(whole) :], []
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
        return Recovered(log, form == "typed", len(lines) - 1, notices)
    if tail:
        journal.append(b"\n")
        if form == "typed":
            notices.append(f"The last line had no line end. Check that it is whole: {tail.decode().strip()}")
    return Recovered(log, form == "typed", len(split_lines(content.decode())) - (not tail), notices)
