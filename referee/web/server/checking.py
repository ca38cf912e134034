"""What "Check a log" has the pool's processes do, besides judging it."""

from contextlib import suppress

from referee import limits
from referee.errors import LogError
from referee.formats import jsonl, typed_writer
from referee.formats.plain_text import plain_text
from referee.formats.reading import Options, parse
from referee.formats.sentences import Sentences
from referee.formats.writing import dumps
from referee.live.given import event_for
from referee.web.server.messages import LogText


def text_of(data: bytes) -> LogText:
    return LogText(*plain_text(data, limits.LOG_BYTES))


def amended(data: bytes, supplied: Options, entry: str) -> str:
    """The log's own text with one more line, if its format can take one. Otherwise it is written anew, typed."""
    log = parse(data, **supplied)
    reader = Sentences(log.game)
    longer = log.extended(event_for(entry, log, reader))
    text, editable = plain_text(data, limits.LOG_BYTES)
    lines = [typed_writer.line_for(longer.events[-1], reader), jsonl.line_for(longer.events[-1])] if editable else []
    for line in lines:
        with suppress(LogError):
            if parse(f"{text}\n{line}\n", **supplied) == longer:
                return f"{text}\n{line}\n"
    return dumps(longer, "text")
