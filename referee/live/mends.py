"""The ways out that a scorekeeper is offered: a missing line, a changed one, a gap, or a book put in its place."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from referee.events import Ask, Book, Correct, Event, Gap
from referee.formats.sentences import Sentences
from referee.live.news import News
from referee.live.table import Table
from referee.model.cards import Deck
from referee.model.log import Entry
from referee.model.narration import tell
from referee.model.offence_kinds import PROCEDURE, OffenceKind
from referee.model.records import words_in
from referee.model.vague import ANYTHING, SOME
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
    cited = _cited(table.seen, _lines_of(doubts))
    mends = _distinct(_mend(table, found, None, cited) for doubt in doubts for found in doubt.unless)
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
    cited = _cited(table.seen, {*conflict.lines, *_lines_of(table.report().doubts)}) | set(words_in(event))
    return _distinct(_mend(table, found, event, cited) for found in conflict.suggestions)


def _mend(table: Table, found: Suggestion, waiting: Event | None, cited: set[str]) -> Mend:
    """`waiting` is the event that is not yet recorded, if any. The suggestion may be about that one."""
    game, reader = table.log.game, Sentences(table.log.game)
    correct = reader.spell(reader.read(found.correct, []))
    assert isinstance(correct, Correct)
    is_recorded = correct.move <= len(table.log.events)
    place = f"line {found.line}" if is_recorded else "this entry"
    if found.insert:
        missing = _no_surer_than(reader.spell(found.insert), cited, game.deck)
        at = max(at for at, event in enumerate(correct.to[:-1]) if event == reader.spell(found.insert))
        correct = replace(correct, to=(*correct.to[:at], missing, *correct.to[at + 1 :]))
        text = f"Missing before {place}: {tell(missing, game.deck)}."
    else:
        old, new = (game.deck.show(name) if name in game.deck.cards else name for name in (found.old, found.new))
        text = f"In {place}, {old} should be {new}."
    return Mend(text, (correct, *filter(None, [waiting])) if is_recorded else correct.to, found.insert)


def _no_surer_than(event: Event, cited: set[str], deck: Deck) -> Event:
    """A card that the lines at issue do not name is just one of many that fit, and must not go into the log."""
    if not isinstance(event, Ask) or event.wanted in cited or event.wanted not in deck.places:
        return event
    rank = deck.rank_of(event.wanted)
    if cited.isdisjoint((rank, *deck.sets[rank])):
        return replace(event, wanted=ANYTHING, got=len(event.handed))
    return event if event.wanted == rank else replace(event, wanted=SOME + rank, got=len(event.handed))


def _lines_of(doubts: Iterable[Doubt]) -> set[int]:
    return {doubt.line for doubt in doubts if doubt.kind not in PROCEDURE}


def _cited(entries: Iterable[Entry], lines: set[int]) -> set[str]:
    return set(chain.from_iterable(words_in(entry.event) for entry in entries if entry.line in lines))


def _distinct(mends: Iterable[Mend]) -> list[Mend]:
    return list({mend.text: mend for mend in mends}.values())
