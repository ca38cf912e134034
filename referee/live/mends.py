"""The ways out that a scorekeeper is offered: a missing line, a changed one, a gap, or a book put in its place."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.events import Ask, Book, Correct, Event, Gap
from referee.formats.sentences import Sentences
from referee.live.news import News
from referee.live.table import Table
from referee.model.narration import tell
from referee.model.offence_kinds import OffenceKind
from referee.verdict.report import Conflict, Doubt, Suggestion


class Mend(NamedTuple):
    """`events` are to be recorded in turn. They may have private cards, and `text` has none."""

    text: str
    events: tuple[Event, ...]
    missing: Event | None = None


class LateBook(NamedTuple):
    """A book that may belong before the ask at `line`, or with None the ask in hand. Then record `in_order`."""

    book: Book
    line: int | None
    in_order: tuple[Event, ...]


def mends_for_clash(table: Table, event: Event, conflict: Conflict | None) -> list[Mend]:
    """What would let in an event that clashes. Each mend ends with that event."""
    mends = _suggested(table, event, conflict) if conflict and not isinstance(event, Correct) else []
    if Gap in table.log.game.rules.events and table.log.header.kept != "score":
        mends.append(Mend("More is missing, or nobody knows what: write a gap before it.", (Gap(), event), Gap()))
    return [mend for mend in mends if table.allows(*mend.events)]


def mends_for_doubts(table: Table, doubts: Sequence[Doubt]) -> list[Mend]:
    """The missing lines that would clear the doubts."""
    mends = _distinct(_mend(table, found, None) for doubt in doubts for found in doubt.unless if found.correct)
    return [mend for mend in mends if table.allows(*mend.events)]


def late_book(table: Table, news: News) -> LateBook | None:
    """The book that an ask just typed would show to be kept back, or that would itself show that by coming now."""
    event, unshown = news.event, [suspect for suspect in news.suspects if suspect.kind == OffenceKind.UNSHOWN_BOOK]
    for suspect in sorted(unshown, key=lambda suspect: -suspect.move):
        book = Book(suspect.player, suspect.rank or "")
        if isinstance(event, Ask) and suspect.move == news.move:
            return LateBook(book, None, (book, event))
        if isinstance(event, Book) and (event.player, event.rank) == (book.player, book.rank):
            events = [entry.event for entry in table.log.entries if entry.move == suspect.move]
            at = max(at for at, standing in enumerate(events) if isinstance(standing, Ask))
            return LateBook(event, suspect.line, (Correct(suspect.move, (*events[:at], event, *events[at:])),))
    return None


def _suggested(table: Table, event: Event, conflict: Conflict) -> list[Mend]:
    return _distinct(_mend(table, found, event) for found in conflict.suggestions if found.correct)


def _mend(table: Table, found: Suggestion, waiting: Event | None) -> Mend:
    """`waiting` is the event that is not yet recorded, if any. The suggestion may be about that one."""
    game, reader = table.log.game, Sentences(table.log.game)
    correct = reader.spell(reader.read(found.correct, []))
    assert isinstance(correct, Correct)
    is_recorded = correct.move <= len(table.log.events)
    place = f"line {found.line}" if is_recorded else "this entry"
    if found.insert:
        text = f"Missing before {place}: {tell(found.insert, game.deck)}."
    else:
        old, new = (game.deck.show(name) if name in game.deck.cards else name for name in (found.old, found.new))
        text = f"In {place}, {old} should be {new}."
    return Mend(text, (correct, *filter(None, [waiting])) if is_recorded else correct.to, found.insert)


def _distinct(mends: Iterable[Mend]) -> list[Mend]:
    return list({mend.text: mend for mend in mends}.values())
