"""Lines of a typed log that may have been cut short, as `7H 7S` is to `7H`, and still read as a move.

A file saved by hand may end so too, and so the line is kept. Comments carry the doubt from one opening to the next.
"""

from collections.abc import Sequence

from referee.events import Ask, Book, Correct
from referee.formats.sentences import without_comment
from referee.model.log import Log

MARK = "  # unconfirmed: may be cut short"
CONFIRMATION = "# confirmed: the lines above are whole"


def unconfirmed_lines(log: Log, lines: Sequence[str]) -> list[int]:
    """Those of the file's lines that are in doubt. The last of `lines` is what follows its last line end."""
    since = max((number for number, text in enumerate(lines, 1) if text.strip() == CONFIRMATION), default=0)
    marked = [line for line in log.lines if line > since and lines[line - 1].rstrip().endswith(MARK.strip())]
    unended = [len(lines)] if log.events and log.last_line == len(lines) and _could_go_on(log, lines[-1]) else []
    return still_standing(marked + unended, log)


def still_standing(lines: Sequence[int], log: Log) -> list[int]:
    """To strike or correct a line is to settle it."""
    corrections = (event for event in log.events if isinstance(event, Correct))
    corrected = {log.lines[move - 1] for correction in corrections for move in correction.moves}
    return [line for line in lines if line not in corrected]


def _could_go_on(log: Log, text: str) -> bool:
    """Whether the last move may be the start of another. Only the commonest endings are known not to be."""
    event = log.events[-1]
    if without_comment(text) != text.strip():
        return False
    if isinstance(event, Book) and not event.cards:
        return sum(rank.startswith(event.rank) for rank in log.game.deck.ranks) > 1
    return not (isinstance(event, Ask) and text.rstrip(". ").lower().endswith((": yes", ": no", ": go fish")))
