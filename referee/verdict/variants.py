"""Which variant was meant: the changes to the header under which a troubled log has no findings, or far fewer.

None is ever applied. Each change is first judged by a replay, which is quick and shows the trouble that is in plain
sight. Only those that lessen it go to the solver, and only the best of them are tried with a second change.

A hidden offence shows in no replay. So the rule that would allow one is tried if the offence is a *habit* of the table:
several players commit it, and often. A lone cheat is never offered an excuse.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.english import counted
from referee.errors import LogError
from referee.events import Book, Counts, Deal, Hand, Header, Judgement, Reveal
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
_SILENT_PAIRS = ("book_size", 2), _SILENT_BOOKS
"""The way in which most programs play. It counts as one change, since neither half helps without the other."""
_NUMBERS_OF_CARDS = "deal", "book_size", "refill"
_LONGEST = 1_000
"""The most entries in a log for which other rules are tried."""
_MOST_PAIRED = 2
"""How many of the most helpful changes are tried with a second."""
_IMPOSSIBLE = 3
"""As how many findings it counts that a log is impossible."""
_HABIT = 3
"""The fewest findings of one kind that make a habit."""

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
    """House rules come first. There are none unless the log is impossible, or has a breach in sight or a habit."""
    excuses = _excuses_for_habits(log, findings)
    if not (has_trouble_in_sight(findings) or excuses) or len(log.entries) > _LONGEST:
        return ()
    return tuple(_Search(log, findings, excuses).variants())


def has_trouble_in_sight(findings: Findings) -> bool:
    """Whether the log is impossible, or has an offence that needs no hidden card."""
    return bool(findings.conflict or findings.case.replay.outcome.breaches)


def _excuses_for_habits(log: Log, findings: Findings) -> list[Change]:
    """There are none if most of the findings would still be left."""
    seats: dict[str, list[int]] = defaultdict(list)
    for offence in findings.proven:
        seats[offence.kind].append(offence.seat)
    allowing = log.game.rules.rules_that_allow()
    habits = [kind for kind in seats if kind in allowing and len(seats[kind]) >= _HABIT and len(set(seats[kind])) > 1]
    if not habits:
        return []
    hidden = [*((offence,) for offence in findings.proven), *findings.disputes]
    left = [group for group in hidden if not any(offence.kind in habits for offence in group)]
    return [(allowing[kind],) for kind in habits] if 2 * len(left) < len(findings.proofs()) else []


class _Search:
    def __init__(self, log: Log, findings: Findings, excuses: list[Change]) -> None:
        self._excuses = excuses
        self._leave_only_hidden: set[Change] = set()
        """The changes under which the log is known to be possible, with no trouble in sight."""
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
        singles = self._trials(self._changes())
        best_singles = self._best(singles, below=self._half)
        yield from (self._variant(change, trouble) for change, trouble in best_singles)
        below = min([self._limit_for_pairs(), *(trouble.weight for _, trouble in best_singles)])
        if below > 0:
            yield from (self._variant(change, trouble) for change, trouble in self._best_pairs(singles, below))

    def _best_pairs(self, singles: Sequence[_Trial], below: int) -> list[tuple[Change, _Trouble]]:
        """A rule's worth may show only beside another. So those of the best pair get a round of their own."""
        firsts = self._most_helpful([trial for trial in singles if trial.change in self._house_rules])
        pairs = self._pairs(firsts)
        best = self._best(self._lightest_first(pairs), below)
        if not best or not best[0][1].weight:
            return best
        change, trouble = best[0]
        further = [pair for pair in self._pairs([(setting,) for setting in change]) if pair not in pairs]
        return self._best(self._lightest_first(further), trouble.weight) or best

    def _lightest_first(self, changes: Iterable[Change]) -> list[_Trial]:
        return sorted(self._trials(changes), key=lambda trial: _in_sight(trial.outcome).weight)

    @property
    def _half(self) -> int:
        return (self._before.weight + 1) // 2

    def _limit_for_pairs(self) -> int:
        """Two loose rules will excuse almost any one slip, so in an impossible log a pair must do much more."""
        if not self._before.impossible:
            return self._half
        return max(self._half - _IMPOSSIBLE, 1 if self._written.flaw else 0)

    # What to try

    def _changes(self) -> list[Change]:
        """Each other house rule by itself, and then each other game."""
        if not (self._before.impossible or self._written.breaches):
            return self._excuses
        rules = self._log.game.rules
        changes: list[Change] = [((key, value),) for key, values in rules.variants().items() for value in values]
        if self._case.is_dear and not (self._written.flaw or self._written.breaches):
            # Each change would need the solver, which can afford only a few.
            return [change for change in changes if change[0][0] in _NUMBERS_OF_CARDS]
        if not self._books_may_be_silent():
            changes = [change for change in changes if change != (_SILENT_BOOKS,)]
        elif all((setting,) in changes for setting in _SILENT_PAIRS) and self._is_news(_SILENT_PAIRS):
            changes.append(_SILENT_PAIRS)
        games = [name for name, preset in PRESETS.items() if preset.family == rules.family]
        return changes + [(("game", name),) for name in games if name != self._log.game.name]

    def _is_news(self, change: Change) -> bool:
        return all(getattr(self._log.game.rules, key) != value for key, value in change)

    def _books_may_be_silent(self) -> bool:
        """That would excuse much, so it needs a sign: a hand that could lack them, or refills with no book before."""
        flaw, entries = self._written.flaw, self._case.replay.entries
        has_an_odd_deal = flaw is not None and isinstance(entries[flaw.at].event, Deal)
        shows_hands = any(isinstance(event, Hand | Reveal | Counts) for event in self._events)
        refills = any(breach.kind == OffenceKind.EXTRA_DRAW for breach in self._written.breaches)
        has_books = any(isinstance(event, Book) for event in self._events)
        return has_an_odd_deal or shows_hands or (refills and not has_books)

    @cached_property
    def _house_rules(self) -> list[Change]:
        return [change for change in self._changes() if "game" not in dict(change)]

    def _pairs(self, firsts: Iterable[Change]) -> list[Change]:
        """Each of these with every house rule that could help further; and the excuses, two at a time."""
        allowing: list[Change] = [(setting,) for setting in self._log.game.rules.rules_that_allow().values()]
        pairs = list(combinations(self._excuses, 2))
        for first in firsts:
            seconds = allowing if first in self._leave_only_hidden else self._house_rules
            pairs += [(first, second) for second in seconds]
        in_order = (sorted(pair, key=self._place_of) for pair in pairs)
        changes = (first + second for first, second in in_order if dict(first).keys().isdisjoint(dict(second)))
        return list(dict.fromkeys(changes))

    def _place_of(self, change: Change) -> int:
        return self._log.game.rules.house_rules.index(change[0][0])

    def _most_helpful(self, singles: Sequence[_Trial]) -> list[Change]:
        """Those that leave least in sight, and those that get furthest before a flaw."""
        lighter = [trial for trial in singles if _in_sight(trial.outcome).weight < _in_sight(self._written).weight]
        further = [trial for trial in singles if _progress(trial.outcome) > _progress(self._written)]
        lighter.sort(key=lambda trial: _in_sight(trial.outcome).weight)
        further.sort(key=lambda trial: _progress(trial.outcome), reverse=True)
        best = [*lighter[:_MOST_PAIRED], *further[:_MOST_PAIRED]]
        return list(dict.fromkeys(trial.change for trial in best))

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
                is_an_excuse = all((setting,) in self._excuses for setting in change)
                outcome = self._replay(log).apply_all(log.entries).outcome if is_an_excuse else self._if_hopeful(log)
                if outcome:
                    trials.append(_Trial(change, log, outcome))
        return trials

    def _replay(self, log: Log) -> Replay:
        return family_of(log.game).replay(log, self._case.replay.sight)

    def _if_hopeful(self, log: Log) -> Scoresheet | None:
        """Most changes are soon seen to be no better, and are given up there."""
        replay = self._replay(log)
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
        """Those that leave the least trouble, if it weighs less than `below`. More rules must do better than fewer."""
        best: list[tuple[Change, _Trouble]] = []
        for change, log, outcome in trials:
            most = best[0][1].weight if best else below - 1
            if best and len(change) > len(best[0][0]):
                most -= 1
            if _in_sight(outcome).weight > most:
                continue
            with suppress(OutOfWork):
                trouble = self._trouble(family_of(log.game).case(log, self._case.replay.sight), most)
                if trouble.weight <= most:
                    if not (trouble.impossible or outcome.breaches):
                        self._leave_only_hidden.add(change)
                    best = [(other, left) for other, left in best if left.weight == trouble.weight]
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
        if self._work.left <= 0:
            raise OutOfWork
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


def _in_sight(outcome: Scoresheet) -> _Trouble:
    """The trouble that a replay shows. The solver can only add to it."""
    return _Trouble(len(outcome.breaches), impossible=bool(outcome.flaw))


def _progress(outcome: Scoresheet) -> tuple[float, int]:
    """More is better: a later flaw or none, and then fewer breaches."""
    return outcome.flaw.at if outcome.flaw else float("inf"), -len(outcome.breaches)
