"""Which variant was meant: the one change of the header under which a troubled log is clean. None is ever applied."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.engine.solver import OutOfWork, Work
from referee.errors import LogError
from referee.events import Book, Counts, Event, Hand, Header, Judgement, Reveal
from referee.families import family_of
from referee.family.case import Case
from referee.family.replay import is_unseen
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind
from referee.model.presets import PRESETS
from referee.model.rules import as_typed
from referee.model.spelling import Speller
from referee.verdict.findings import Findings

_SILENT_BOOKS = "show_books", "automatic"
_LONGEST = 1_000
"""The most entries in a log for which other rules are tried."""


class _Fit(Enum):
    CLEAN = auto()
    POSSIBLE = auto()


class _Variant(NamedTuple):
    key: str
    value: Any
    header: Header


def variants_that_fit(log: Log, findings: Findings) -> Iterator[str]:
    """Notes, house rules first. There are none unless the log is impossible, or broke a rule in plain sight."""
    case = findings.case
    if not (findings.conflict or case.replay.outcome.breaches) or len(log.entries) > _LONGEST:
        return
    work = Work(findings.work.allowance // 8)
    seen = [event for event, _, _ in case.replay.entries if not (is_unseen(event) or isinstance(event, Judgement))]
    for key, value, header in _variants(log, _books_may_be_silent(log, findings)):
        fit = _fit_under(header, seen, case, work)
        if fit is _Fit.CLEAN:
            yield f"With `{key}: {as_typed(value)}` this log is clean."
        elif fit is _Fit.POSSIBLE and findings.conflict and (key, value) == _SILENT_BOOKS and _shows_hands(log):
            yield f"Books seem to leave the hands unrecorded. With `{key}: {value}` this log is possible."


def _books_may_be_silent(log: Log, findings: Findings) -> bool:
    """That is slow to judge, so it needs a sign: a hand that could lack them, or refills with no book before."""
    refills = any(breach.kind == OffenceKind.EXTRA_DRAW for breach in findings.case.replay.outcome.breaches)
    has_books = any(isinstance(event, Book) for event, _, _ in log.entries)
    return _shows_hands(log) or (refills and not has_books)


def _variants(log: Log, could_be_silent: bool) -> Iterator[_Variant]:
    header, rules = log.header, log.game.rules
    for key, values in rules.variants().items():
        for value in values:
            if could_be_silent or (key, value) != _SILENT_BOOKS:
                yield _Variant(key, value, replace(header, rules=header.rules | {key: value}))
    for name, preset in PRESETS.items():
        if preset.family == rules.family and name != log.game.name:
            yield _Variant("game", name, replace(header, game=name))


def _shows_hands(log: Log) -> bool:
    return any(isinstance(event, Hand | Reveal | Counts) for event, _, _ in log.entries)


def _fit_under(header: Header, events: Sequence[Event], case: Case, work: Work) -> _Fit | None:
    """None if the log then is impossible, makes no sense, or has the same rules as before."""
    with suppress(LogError, OutOfWork):
        empty = Log(header).under(case.replay.game.validators)
        if empty.game.rules != case.replay.game.rules:
            log = empty.extended(*map(Speller(empty.game), events))  # Unlike a log, a speller stops at its first fault.
            if _starts_well(log, case):
                return _fit_of(family_of(log.game).case(log, case.replay.sight), work)
    return None


def _fit_of(case: Case, work: Work) -> _Fit | None:
    outcome = case.replay.outcome
    if outcome.flaw or case.plainly_impossible():
        return None
    known = case.known_offences()
    if known is not None:
        return _Fit.POSSIBLE if known or outcome.breaches else _Fit.CLEAN
    worlds = case.worlds(work)
    if not outcome.breaches and worlds.allow([*worlds.up_to(), *worlds.innocence.values()]):
        return _Fit.CLEAN
    return _Fit.POSSIBLE if worlds.allow(worlds.up_to()) else None


def _starts_well(log: Log, case: Case) -> bool:
    """Most variants fail within a few moves, and are given up there."""
    replay = family_of(log.game).replay(log, case.replay.sight)
    for entry in log.entries:
        replay.apply(entry)
        if replay.outcome.breaches or replay.outcome.flaw:
            return False
    return replay.outcome.whole
