"""Which variant was meant: the changes to the header under which a troubled log has no findings, or far fewer.

None is ever applied. Each change is first judged by a replay, which is quick and shows the trouble that is in plain
sight. Only those that lessen it go to the solver, and only the best of them are tried with a second change.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.english import counted
from referee.errors import LogError
from referee.events import Book, Counts, Hand, Header, Judgement, Reveal
from referee.families import family_of
from referee.family.case import Case
from referee.family.outcome import Scoresheet
from referee.family.replay import Replay, is_unseen
from referee.model.log import Log
from referee.model.offence_kinds import OffenceKind
from referee.model.presets import PRESETS
from referee.model.rules import as_typed
from referee.model.spelling import Speller
from referee.verdict.findings import Findings
from referee.verdict.report import Variant

_SILENT_BOOKS = "show_books", "automatic"
_LONGEST = 1_000
"""The most entries in a log for which other rules are tried."""
_MOST_PAIRED = 2
"""How many of the most helpful changes are tried with a second."""
_IMPOSSIBLE = 3
"""As how many findings it counts that a log is impossible."""

Change = tuple[tuple[str, Any], ...]
"""House rules with their values; or `game`, with a preset's name."""


class _Trouble(NamedTuple):
    """An impossible log has no hidden findings, so its `findings` are those in plain sight."""

    findings: int
    impossible: bool

    @property
    def weight(self) -> int:
        return self.findings + _IMPOSSIBLE * self.impossible


class _Trial(NamedTuple):
    """A change, with the log under it and what its replay shows."""

    change: Change
    log: Log
    outcome: Scoresheet


def variants_that_fit(log: Log, findings: Findings) -> tuple[Variant, ...]:
    """House rules come first. There are none unless the log is impossible, or broke a rule in plain sight."""
    if not (findings.conflict or findings.case.replay.outcome.breaches) or len(log.entries) > _LONGEST:
        return ()
    return tuple(_Search(log, findings).variants())


class _Search:
    def __init__(self, log: Log, findings: Findings) -> None:
        self._log, self._case, self._work = log, findings.case, Work(findings.work.allowance // 8)
        self._written = self._case.replay.outcome
        entries = self._case.replay.entries
        self._events = [event for event, _, _ in entries if not (is_unseen(event) or isinstance(event, Judgement))]
        if findings.conflict:
            self._before = _Trouble(len(self._written.breaches), impossible=True)
        else:
            self._before = _Trouble(len(findings.proofs()), impossible=False)

    def variants(self) -> Iterator[Variant]:
        """A pair is named only if it does better than any one change."""
        singles = self._trials((setting,) for setting in self._settings())
        best_singles = self._best(singles, below=self._half)
        yield from (self._variant(change, trouble) for change, trouble in best_singles)
        below = min([self._limit_for_pairs(), *(trouble.weight for _, trouble in best_singles)])
        if below > 0:
            best_pairs = self._best(self._trials(self._pairs(singles)), below)
            yield from (self._variant(change, trouble) for change, trouble in best_pairs)

    @property
    def _half(self) -> int:
        return (self._before.weight + 1) // 2

    def _limit_for_pairs(self) -> int:
        """Two loose rules will excuse almost any one slip, so in an impossible log a pair must do much more."""
        if not self._before.impossible:
            return self._half
        return max(self._half - _IMPOSSIBLE, 1 if self._written.flaw else 0)

    # What to try

    def _settings(self) -> Iterator[tuple[str, Any]]:
        rules = self._log.game.rules
        for key, values in rules.variants().items():
            for value in values:
                if (key, value) != _SILENT_BOOKS or self._books_may_be_silent():
                    yield key, value
        for name, preset in PRESETS.items():
            if preset.family == rules.family and name != self._log.game.name:
                yield "game", name

    def _books_may_be_silent(self) -> bool:
        """That would excuse much, so it needs a sign: a hand that could lack them, or refills with no book before."""
        shows_hands = any(isinstance(event, Hand | Reveal | Counts) for event in self._events)
        refills = any(breach.kind == OffenceKind.EXTRA_DRAW for breach in self._written.breaches)
        has_books = any(isinstance(event, Book) for event in self._events)
        return shows_hands or (refills and not has_books)

    def _pairs(self, singles: Iterable[_Trial]) -> list[Change]:
        """The house rules that help most by themselves, each with every other house rule."""
        helpful = [trial for trial in singles if _in_sight(trial.outcome) < _in_sight(self._written)]
        helpful.sort(key=lambda trial: _in_sight(trial.outcome))
        settings = [setting for setting in self._settings() if setting[0] != "game"]
        firsts = [trial.change[0] for trial in helpful if trial.change[0] in settings][:_MOST_PAIRED]
        pairs = {}
        for first in firsts:
            for second in settings:
                if second[0] != first[0]:
                    pairs[frozenset((first, second))] = tuple(sorted((first, second), key=settings.index))
        return list(pairs.values())

    # What the replay shows

    def _trials(self, changes: Iterable[Change]) -> list[_Trial]:
        """Those that make sense, change the rules, and may lessen the trouble."""
        trials = []
        for change in changes:
            with suppress(LogError):
                empty = Log(_changed(self._log.header, change)).under(self._case.replay.game.validators)
                if empty.game.rules == self._log.game.rules:
                    continue
                # Unlike a log, a speller stops at its first fault.
                log = empty.extended(*map(Speller(empty.game), self._events))
                if outcome := self._outcome_if_hopeful(log):
                    trials.append(_Trial(change, log, outcome))
        return trials

    def _outcome_if_hopeful(self, log: Log) -> Scoresheet | None:
        """Most changes are soon seen to be no better, and are given up there."""
        replay = family_of(log.game).replay(log, self._case.replay.sight)
        for entry in log.entries:
            replay.apply(entry)
            if self._is_hopeless(replay.outcome):
                return None
        written = self._case.replay
        no_fewer_breaches = len(replay.outcome.breaches) >= len(written.outcome.breaches) > 0
        if no_fewer_breaches and replay.outcome.flaw == written.outcome.flaw and _hands(replay) == _hands(written):
            return None
        return replay.outcome if replay.outcome.whole else None

    def _is_hopeless(self, so_far: Scoresheet) -> bool:
        written = self._written
        if so_far.flaw and (written.flaw is None or so_far.flaw.at < written.flaw.at):
            return True
        if written.flaw and (so_far.flaw is None or so_far.flaw.at > written.flaw.at):
            return False
        if self._before.impossible and not written.flaw:  # Only the solver can tell whether that has changed.
            return len(so_far.breaches) > len(written.breaches)
        return len(so_far.breaches) >= len(written.breaches)

    # What the solver shows

    def _best(self, trials: Iterable[_Trial], below: int) -> list[tuple[Change, _Trouble]]:
        """Those that leave the least trouble, if it weighs less than `below`."""
        best: list[tuple[Change, _Trouble]] = []
        for change, log, outcome in trials:
            most = best[0][1].weight if best else below - 1
            if _Trouble(len(outcome.breaches), bool(outcome.flaw)).weight > most:
                continue
            with suppress(OutOfWork):
                trouble = self._trouble(family_of(log.game).case(log, self._case.replay.sight), most)
                if trouble.weight < most or not best:
                    best = []
                if trouble.weight <= most:
                    best.append((change, trouble))
        return best

    def _trouble(self, case: Case, most: int) -> _Trouble:
        """The count of findings stops once it is over `most`. Raises `OutOfWork`."""
        found = len(case.replay.outcome.breaches)
        if case.replay.outcome.flaw or case.plainly_impossible():
            return _Trouble(found, impossible=True)
        known = case.known_offences()
        if known is not None:
            return _Trouble(found + len(known), impossible=False)
        if case.fair_outcome(self._work):
            return _Trouble(found, impossible=False)
        worlds = case.worlds(self._work)
        if worlds.allow([*worlds.up_to(), *worlds.innocence.values()]):
            return _Trouble(found, impossible=False)
        if found == most:
            return _Trouble(found + 1, impossible=False)
        if not worlds.allow(worlds.up_to()):
            return _Trouble(found, impossible=True)
        for _ in search.certainties(worlds, worlds.innocence):
            found += 1
            if found > most:
                break
        return _Trouble(found, impossible=False)

    def _variant(self, change: Change, after: _Trouble) -> Variant:
        return Variant(tuple((key, as_typed(value)) for key, value in change), self._effect(after))

    def _effect(self, after: _Trouble) -> str:
        before = self._before
        if not after.weight:
            return "this log is clean"
        if after.impossible:
            faults = f"{counted(after.findings, 'move')} would be out of order instead of {before.findings}"
            return f"this log is still impossible, but {faults}"
        if before.impossible:
            return f"this log is possible, and has {counted(after.findings, 'finding')}"
        return f"this log has {counted(after.findings, 'finding')} instead of {before.findings}"


def _changed(header: Header, change: Change) -> Header:
    rules = dict(change)
    return replace(header, game=rules.pop("game", header.game), rules=header.rules | rules)


def _hands(replay: Replay) -> list[int | None]:
    """A change that leaves the hands' sizes as they were has not moved a card, and so mends no impossible log."""
    return [replay.cards_held(seat) for seat in range(len(replay.players))]


def _in_sight(outcome: Scoresheet) -> tuple[float, int]:
    """The trouble that a replay shows. Less is better: a later flaw or none, and then fewer breaches."""
    return -outcome.flaw.at if outcome.flaw else float("-inf"), len(outcome.breaches)
