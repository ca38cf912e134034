"""Suggestions: the one card or name to change, or the one entry to put in, so that a log makes sense."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from referee.engine.conditions import Condition
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Worlds
from referee.errors import LogError
from referee.events import Correct, Event
from referee.families import family_of
from referee.family.case import Case, CaseWithALapse
from referee.formats.sentences import Sentences
from referee.formats.typed_writer import line_for, sentence
from referee.model.game import Game
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind
from referee.model.records import event_from, to_record, words_in
from referee.verdict.report import Suggestion

_TRIED = 160
_SHOWN = 3
_LONGEST = 600
"""The most entries in a log in which a missing one is sought."""
Flaws = tuple[int, bool]
"""What is still wrong after a mend: how many offences are plain, and whether any is hidden."""
FAIR: Flaws = 0, False
_Change = tuple[int, str, str]
"""In an entry, one word in place of another."""


class _Mended(NamedTuple):
    change: _Change
    mend: Correct
    case: Case


def suggestions(log: Log, case: Case, clashing: Sequence[int], work: Work) -> tuple[Suggestion, ...]:
    """The likeliest mends of an impossible log: those after which play is most nearly honest."""
    by_hand = log.header.kept == "by-hand"
    changed: list[tuple[Flaws, Suggestion]] = []
    missing: list[tuple[Flaws, Suggestion]] = []
    with suppress(OutOfWork):
        share = Work(work.left if by_hand else work.left // 8)
        missing += _guessed_entries(log, case, share)
        if all(flaws != FAIR for flaws, _ in missing):
            missing += _missing_entries(log, case, max(clashing), share)
    with suppress(OutOfWork):
        best = min((flaws for flaws, _ in missing), default=None)
        well_explained = by_hand and best == FAIR
        changed += _changes(log, case, clashing, _TRIED // 8 if well_explained else _TRIED, best, work)
    best = min((flaws for flaws, _ in changed + missing), default=None)
    # Who keeps a log by hand more often leaves a line out, and a program more often gets one wrong.
    kinds = (missing, changed) if by_hand else (changed, missing)
    in_turn = zip_longest(*([mend for flaws, mend in kind if flaws == best] for kind in kinds))
    return tuple(filter(None, chain(*in_turn)))[:_SHOWN]


def insertions(
    log: Log, case: CaseWithALapse, worlds: Worlds, given: Sequence[Condition], effect: str
) -> Iterator[Suggestion]:
    """The likeliest missing entries under these assumptions: those that leave the fewest other offences."""
    for at, event in _likeliest_entries(case, worlds, given):
        yield _insertion(log, case, at, event, effect)


def fair_with_a_turn_more(log: Log, case: Case, work: Work, effect: str) -> Iterator[tuple[Log, Suggestion]]:
    """The likeliest turns that moved no card and would leave no offence at all, each with the log that has it."""
    for at, event in islice(case.missing_turns(), _SHOWN):
        mend = _in_place_of(log, at, event, log.entries[at].event)
        if flaws_of(_after(log, mend, case), work) == FAIR:
            yield log.extended(mend), _insertion(log, case, at, event, effect)


def _likeliest_entries(case: CaseWithALapse, worlds: Worlds, given: Sequence[Condition]) -> Iterator[tuple[int, Event]]:
    fair = list(worlds.innocence.values())
    while clash := worlds.clash(given, fair):
        fair.remove(clash[-1])
    return islice(case.missing_entries(worlds, [*given, *fair]), _SHOWN)


def _insertion(log: Log, case: Case, at: int, event: Event, effect: str) -> Suggestion:
    line = log.entries[at].line
    correct = _sentence(log, case, _in_place_of(log, at, event, log.entries[at].event))
    if at and not correct:
        correct = _sentence(log, case, _in_place_of(log, at - 1, log.entries[at - 1].event, event))
    text = f'If "{sentence(event, log.game)}" is missing before line {line}, {effect}.'
    return Suggestion(line, None, None, text, event, correct)


def _sentence(log: Log, case: Case, mend: Correct) -> str:
    """A correction repeats the lines that it keeps. If that would give a private card away, there is none."""
    return line_for(mend, Sentences(log.game)) if case.replay.seen(mend, case.replay.sight) == mend else ""


def _guessed_entries(log: Log, case: Case, work: Work) -> Iterator[tuple[Flaws, Suggestion]]:
    """Once a guess leaves no offence at all, only those between other players are tried."""
    settled: set[tuple[str, ...]] = set()
    tries = _SHOWN * len(log.players)
    for at, event in islice(case.missing_hits(), _TRIED):
        if not tries or (players := tuple(word for word in words_in(event) if word in log.game.seats)) in settled:
            continue
        mended = _after(log, _in_place_of(log, at, event, log.entries[at].event), case)
        if not (mended.replay.outcome.breaches or mended.plainly_impossible()):
            tries -= 1
            if flaws := flaws_of(mended, work):
                settled |= {players} if flaws == FAIR else set()
                yield flaws, _insertion(log, case, at, event, _effect(flaws))


def _missing_entries(log: Log, case: Case, last: int, work: Work) -> Iterator[tuple[Flaws, Suggestion]]:
    if len(log.entries) > _LONGEST or (lapse := case.with_a_lapse(last)) is None or lapse.replay.outcome.flaw:
        return
    worlds = lapse.worlds(work)
    for at, event in _likeliest_entries(lapse, worlds, worlds.up_to()) if worlds.allow(worlds.up_to()) else ():
        if flaws := flaws_of(_after(log, _in_place_of(log, at, event, log.entries[at].event), case), work):
            yield flaws, _insertion(log, case, at, event, _effect(flaws))


def _changes(
    log: Log, case: Case, clashing: Sequence[int], most: int, best: Flaws | None, work: Work
) -> Iterator[tuple[Flaws, Suggestion]]:
    """Changes of one word that leave no more flaws than the `best` mend so far."""
    changes = [
        (distance, -at, at, old, new)
        for at in clashing
        for old in words_in(log.entries[at].event)
        if old in log.game.seats or old in log.game.deck.places
        for distance, new in _alternatives(old, log.game)
    ]
    mends = _mended(log, case, [change[2:] for change in sorted(changes)[:most]])
    alike = 0
    for (at, old, new), mend, mended in _fewest_breaches_first(mends):
        breaches = len(mended.replay.outcome.breaches)
        if best and (best < (breaches, False) or (alike == _SHOWN and best == (breaches, False))):
            return
        if (flaws := flaws_of(mended, work)) and not (best and best < flaws):
            best, alike = flaws, alike + 1 if flaws == best else 1
            show = log.game.deck.show if old not in log.players and not log.game.deck.is_rank(old) else str
            text = f"If line {(line := case.line(at))} had {show(new)} in place of {show(old)}, {_effect(flaws)}."
            yield flaws, Suggestion(line, old, new, text, None, _sentence(log, case, mend))


def _mended(log: Log, case: Case, changes: Iterable[_Change]) -> Iterator[_Mended]:
    for at, old, new in changes:
        with suppress(LogError):
            mend = _in_place_of(log, at, event_from(_swapped(to_record(log.entries[at].event), old, new), []))
            mended = _after(log, mend, case)
            new_breaches = mended.replay.outcome.breaches.keys() - case.replay.outcome.breaches.keys()
            if not any(breach.kind == OffenceKind.WRONG_TARGET for breach in new_breaches):  # Nobody meant that.
                yield _Mended((at, old, new), mend, mended)


def _fewest_breaches_first(mends: Iterable[_Mended]) -> Iterator[_Mended]:
    """Those with none come as they are found, as they often make the rest needless."""
    later = []
    for mend in mends:
        if mend.case.replay.outcome.breaches:
            later.append(mend)
        else:
            yield mend
    yield from sorted(later, key=lambda mend: len(mend.case.replay.outcome.breaches))


def _effect(flaws: Flaws) -> str:
    return f"the log would be possible{' and fair' if flaws == FAIR else ''}"


def _in_place_of(log: Log, at: int, *events: Event) -> Correct:
    """The correction that puts these events in place of one entry, and keeps any others of the same move."""
    move = log.entries[at].move
    same_move = [events if i == at else (entry.event,) for i, entry in enumerate(log.entries) if entry.move == move]
    return Correct(move, tuple(chain(*same_move)))


def _after(log: Log, mend: Correct, before: Case) -> Case:
    return family_of(log.game.rules).case(log.extended(mend), before.replay.sight)


def flaws_of(case: Case, work: Work) -> Flaws | None:
    """None if the log is still impossible."""
    outcome = case.replay.outcome
    if outcome.flaw or case.plainly_impossible():
        return None
    if (known := case.known_offences()) is not None:
        return len(outcome.breaches), bool(known)
    worlds = case.worlds(work)
    if worlds.allow([*worlds.up_to(), *worlds.innocence.values()]):
        return len(outcome.breaches), False
    return (len(outcome.breaches), True) if worlds.allow(worlds.up_to()) else None


def _alternatives(old: str, game: Game) -> Iterator[tuple[int, str]]:
    """What might have been meant, each with how unlikely the slip is."""
    deck = game.deck
    if old in game.seats:
        yield from ((0, player) for player in game.players if player != old)
    elif deck.is_rank(old):
        yield from ((1, rank) for rank in deck.ranks if rank != old)
    else:
        for card in deck.cards:
            if deck.rank_of(card) != deck.rank_of(old):
                yield 1 if card[-1] == old[-1] else 2, card
            elif card != old:
                yield 0, card


def _swapped(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {
            _swapped(key, old, new): item if key in ("event", "meta") else _swapped(item, old, new)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_swapped(item, old, new) for item in value]
    return new if value == old else value
