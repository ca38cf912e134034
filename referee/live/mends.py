"""The ways out that a scorekeeper is offered: the likeliest slips put right, a gap, or a book put in its place.

They come from what the table saw. Those that a private card rules out are offered too, since to leave one out would
give that card away.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from referee.events import Ask, Book, Correct, Deal, Event, Gap, Hand, Judgement
from referee.family.replay import is_unseen
from referee.family.slips import SlipKind
from referee.live.edits import put_before
from referee.live.news import News
from referee.live.table import ClashError, Table
from referee.model.log import Entry
from referee.verdict.findings import Group
from referee.verdict.report import Doubt, Suggestion

_CHOICES_FOR_A_DOUBT = 8
"""Enough for each other suit in each of two moves, and for slips of other kinds besides."""


class Mend(NamedTuple):
    """`events` are to be recorded together. They may have private cards, and `text` has none.

    `missing` is what it puts in, if it changes no move that was written.
    """

    text: str
    events: tuple[Event, ...]
    missing: Event | None = None


class LateBook(NamedTuple):
    """A book that may belong before the ask at `move`, or with None the ask in hand. Then record `in_order`."""

    book: Book
    move: int | None
    in_order: tuple[Event, ...]


def mends_for_clash(table: Table, event: Event, clash: ClashError) -> list[Mend]:
    """What would let in an event that clashes. Each mend has that event, or what it should have been."""
    move, mends = len(table.log.events) + 1, []
    for slips in clash.mends:
        if mend := _mend_of(slips):
            mends.append(mend._replace(events=_with_waiting_event(mend.events, event, move)))
    if table.log.game.counts(Gap) and not isinstance(event, Correct) and table.allows(Gap(), event):
        mends.append(Mend("Some play was missed, and nobody knows what: write a gap first.", (Gap(), event), Gap()))
    return mends


def _with_waiting_event(corrections: Sequence[Event], waiting: Event, move: int) -> tuple[Event, ...]:
    """The corrections were made as if the waiting event were recorded, as this move. It need not be, if it is wrong."""
    if isinstance(waiting, Correct):
        return waiting, *corrections
    earlier: list[Event] = []
    last: Sequence[Event] = [waiting]
    for correction in corrections:
        assert isinstance(correction, Correct)
        if correction.move == move:
            last = correction.to
        elif correction.strike == move:
            earlier.append(replace(correction, strike=None))
            last = []
        else:
            earlier.append(correction)
    return *earlier, *last


def mends_for_doubt(table: Table, doubt: Doubt) -> list[Mend]:
    """The likeliest slips that would clear the doubt, and last a gap."""
    verdict = table.verdict
    group = _groups(table)[verdict.plain.doubts.index(doubt)]
    proof = verdict.confirmations.doubts[group]
    with verdict.mender() as mender:
        versions = mender.single_slips_that_clear(group, proof, _CHOICES_FOR_A_DOUBT)
        if not versions:
            versions += filter(None, [mender.several_slips_that_clear(group)])
        mends = list(filter(None, (_mend_of(mender.suggestions(version)) for version in versions)))
    if table.log.game.counts(Gap):
        text = f"Nobody knows what: write a gap before move {table.log.entries[proof.at].move}."
        mends.append(Mend(text, (put_before(table.log, proof.at, Gap()),), Gap()))
    return mends


def _groups(table: Table) -> list[Group]:
    """The offences of each doubt, in the report's order."""
    return list(table.verdict.confirmations.doubts)


def evidence_at(table: Table, lines: Container[int]) -> dict[int, Entry]:
    """What the table saw of these lines, by the places of their entries."""
    return {at: entry for at, entry in enumerate(table.seen) if entry.line in lines and not is_unseen(entry.event)}


def evidence_for(table: Table, doubt: Doubt) -> dict[int, Entry]:
    """The entries that a doubt rests on. A move that is wrong in plain sight may be so by the one before it."""
    evidence = evidence_at(table, doubt.evidence)
    if doubt.reasons:
        return evidence
    first, takes_turn = min(evidence), table.log.game.rules.takes_turn
    play = [at for at in range(first) if not isinstance(table.seen[at].event, Judgement | Deal | Hand)]
    turns = [at for at in play if takes_turn(table.seen[at].event)]
    return {at: table.seen[at] for at in (turns or play)[-1:]} | evidence


def late_book(table: Table, news: News) -> LateBook | None:
    """The book that an ask just typed would show to be kept back, or that would itself show that by coming now."""
    event, unshown = news.event, [suspect for suspect in news.suspects if suspect.kind == "unshown-book"]
    for suspect in sorted(unshown, key=lambda suspect: -suspect.move):
        book = Book(suspect.player, suspect.rank or "")
        if isinstance(event, Ask) and suspect.move == news.move:
            return LateBook(book, None, (book, event))
        if isinstance(event, Book) and (event.player, event.rank) == (book.player, book.rank):
            entries = enumerate(table.log.entries)
            place = max(at for at, entry in entries if entry.move == suspect.move and isinstance(entry.event, Ask))
            return LateBook(event, suspect.move, (put_before(table.log, place, event),))
    return None


def _mend_of(slips: Sequence[Suggestion]) -> Mend | None:
    """None if a correction would have to repeat a private card."""
    corrections = tuple(slip.correction for slip in slips if slip.correction)
    if len(corrections) < len(slips):
        return None
    only_adds = all(slip.kind is SlipKind.MISSING for slip in slips)
    return Mend(" ".join(slip.text for slip in slips), corrections, slips[0].insert if only_adds else None)
