"""What is certain about a case: the proven offences and the disputes, each with its proof."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, product

from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Offence, Worlds
from referee.family.case import Case, Proof
from referee.family.outcome import Scoresheet
from referee.family.reasons import Technique, inferred
from referee.model.offence_kinds import PROCEDURE

Group = tuple[Offence, ...]


class Findings:
    """Questions a case, within an allowance of work. What a limit leaves open is left out.

    It assumes that every offence did not happen, and takes out minimal unsatisfiable subsets of those assumptions until
    the rest hold. A subset of one is a proven offence, and a larger one a dispute.

    `earlier` are findings on the start of the same log, whose proofs still stand. With `unchanged`, the
    caller knows that these findings stand, and that for each seat some world costs no more than its cheapest choice of
    one suspect from each dispute.
    """

    def __init__(self, case: Case, work: Work, earlier: Findings | None = None, *, unchanged: bool = False) -> None:
        self.case, self.work = case, work
        self.complete = True
        self.possible: bool | None = None
        """Whether any world fits the log; None if that is not known."""
        self.conflict: Proof | None = None
        self.proven: dict[Offence, Proof] = {}
        self.disputes: dict[Group, Proof] = {}
        self.fewest = 0
        self.is_unfair = False
        """Whether it is known that every world has an offence."""
        self._fair_outcome: Scoresheet | None = None
        self._flaw = case.replay.outcome.flaw
        self._proofs: dict[Group, Proof] = dict(earlier._proofs) if earlier and earlier.complete else {}
        self._certain_before: list[Group] | None = None
        if earlier and earlier.complete:
            self._certain_before = [*((offence,) for offence in earlier.proven), *earlier.disputes]
        self._unchanged = bool(earlier and unchanged)
        if earlier and unchanged:
            self.possible, self.proven, self.fewest = True, earlier.proven, earlier.fewest
            self.is_unfair, self.disputes = earlier.is_unfair, dict(earlier.disputes)
            return
        try:
            self._investigate()
        except OutOfWork:
            self.complete = False
            self.possible = False if self._flaw else self.possible
            self.conflict = self.conflict or self._proof_of_flaw()

    @cached_property
    def worlds(self) -> Worlds:
        return self.case.worlds(self.work)

    @property
    def breaches(self) -> Mapping[Offence, str]:
        """The offences that need no hidden card, each with what was done."""
        return self.case.replay.outcome.breaches if self.possible else {}

    def proofs(self) -> dict[Group, Proof]:
        """Every finding, in the order of the log. A group of one is a proven offence, and a larger one a dispute."""
        found: dict[Group, Proof] = {(offence,): Proof(offence.at, [offence.at], []) for offence in self.breaches}
        found |= {(offence,): proof for offence, proof in self.proven.items()}
        found |= self.disputes
        return dict(sorted(found.items(), key=lambda item: [offence[:3] for offence in item[0]]))

    def outcome(self) -> Scoresheet:
        if self._fair_outcome:
            return self._fair_outcome
        with self._as_far_as_possible():
            return self.case.conclude(lambda: self.worlds)
        return self.case.replay.conclude()

    def release_solver(self) -> None:
        """Free the solver in the thread that made it: z3's objects must not cross threads."""
        vars(self).pop("worlds", None)
        self.work.release()

    def _investigate(self) -> None:
        known = None if self._flaw else self.case.known_offences()
        if known is not None:
            self.possible, self.is_unfair = True, bool(known)
            groups: list[Group] | None = [(offence,) for offence in known]
        elif fair_outcome := self._shortcut_to_fair_outcome():
            self.possible, self._fair_outcome, groups = True, fair_outcome(), []
        else:
            groups = self._certainties()
        if groups is None:
            self._find_conflict()
            return
        self.fewest = sum(all(offence.kind not in PROCEDURE for offence in group) for group in groups)
        for group in sorted(groups):
            self._establish(group)
        if self.disputes:
            self.fewest = max(self.fewest, self._fewest_offences())

    def _shortcut_to_fair_outcome(self) -> Callable[[], Scoresheet] | None:
        """Some of the work is kept back for the full formula, in case no fair world turns up."""
        with self.work.within(self.work.left * 4 // 5):
            return self.case.fair_outcome(self.work)

    def _fewest_offences(self) -> int:
        return self.least({(offence,): 1 for offence in self.candidates() if offence.kind not in PROCEDURE})

    def _certainties(self) -> list[Group] | None:
        """None if no world fits the log."""
        known = self.case.plain_certainties() if self._certain_before is None else self._certain_before
        if all(len(group) == 1 for group in known) and self._plainly_has_no_other(set(chain(*known))):
            self.possible, self.is_unfair = True, bool(known)
            return known
        worlds = self.worlds
        known = [group for group in known if all(offence in worlds.innocence for offence in group)]
        groups: list[Group] = [group for group in known if len(group) == 1]
        others = [offence for offence in worlds.innocence if (offence,) not in groups]
        # The more that z3 may assume, the sooner it finds a world. And that world answers many of the later questions.
        suspects = set(chain(*known))
        if worlds.allow([*worlds.up_to(), *(worlds.innocence[one] for one in others if one not in suspects)]):
            if len(groups) == len(known):
                self.possible, self.is_unfair = True, bool(groups)
                return groups
        elif not worlds.allow(worlds.up_to()):
            return None
        self.possible = self.is_unfair = True
        with self._as_far_as_possible():
            groups.extend(map(tuple, search.certainties(worlds, others)))
        return groups

    def _plainly_has_no_other(self, offences: Collection[Offence]) -> bool:
        last = len(self.case.replay.entries) - 1
        return self.case.plainly_allows(last, lambda offence: offence not in offences, self.work)

    def _first_certain(self, group: Group) -> int:
        """The first event at which one of the group is certain."""
        earliest, at = group[-1].at, self.case.plainly_certain_by(group)
        if at is not None and (at == earliest or self.case.plainly_allows(at - 1, group.__contains__, self.work)):
            return at
        return self.worlds.first_failure([self.worlds.innocence[offence] for offence in group], earliest, at)

    def _find_conflict(self) -> None:
        """Each proof replaces a weaker one, which stands if the work runs out on the way."""
        self.possible = False
        self.conflict = self._proof_of_flaw() or self._unexplained(len(self.case.replay.entries) - 1)
        at = self.worlds.first_failure([])
        if not (self._flaw and self._flaw.at == at):
            self.conflict = self._unexplained(at)
            self.conflict = self.case.prove([], at, self.work)

    def _proof_of_flaw(self) -> Proof | None:
        if not (flaw := self._flaw):
            return None
        return Proof(flaw.at, [flaw.at], [self.case.replay.cite(flaw.at), inferred(Technique.RECORD, flaw.explanation)])

    def _establish(self, group: Group) -> None:
        """Record that one of the group is certain, with the best proof that the work left allows.

        Each proof replaces a weaker one, which stands if the work runs out on the way.
        """
        if group not in self._proofs:
            self._proofs[group] = self._unexplained(len(self.case.replay.entries) - 1)
            with self._as_far_as_possible():
                at = self._first_certain(group)
                self._proofs[group] = self._unexplained(at)
                self._proofs[group] = self.case.prove(group, at, self.work)
        if len(group) == 1:
            self.proven[group[0]] = self._proofs[group]
        else:
            self.disputes[group] = self._proofs[group]

    def _unexplained(self, at: int) -> Proof:
        reason = "This is certain, but the solver's limit was reached before the evidence was narrowed down."
        return Proof(at, list(range(at + 1)), [inferred(Technique.SEARCH, reason)])

    def least(self, costs: Mapping[Group, int]) -> int:
        """The least that any world costs; or, at a limit, an amount that every world is known to cost."""
        certain = sum(cost for group, cost in costs.items() if any(offence in self.proven for offence in group))
        open_costs = {group: cost for group, cost in costs.items() if self.proven.keys().isdisjoint(group)}
        bound = 0
        if self._unchanged:
            choices = map(set, product(*self.disputes))
            bound = min(sum(cost for group, cost in open_costs.items() if chosen & set(group)) for chosen in choices)
        elif set(chain(*self.disputes)) & set(chain(*open_costs)):
            # Some world has no offence outside the disputes, so with none of these in dispute the least is 0.
            with self._as_far_as_possible():
                for lower_bound in search.least(self.worlds, dict(sorted(open_costs.items()))):
                    bound = lower_bound  # If the work runs out, the last one stands.
        return certain + bound

    def was_charged_by(self, offence: Offence, at: int) -> bool:
        """Whether, as far as this event, it was certain that the player had committed this offence or another."""
        worlds = self.worlds
        others = [
            innocent
            for other, innocent in worlds.innocence.items()
            if other.seat == offence.seat and other.at <= at and other != offence
            if not (other in self.proven and self.proven[other].at <= at)
        ]
        with self._as_far_as_possible():
            otherwise_fair = [*worlds.up_to(at), *others]
            return worlds.allow(otherwise_fair) and not worlds.allow([*otherwise_fair, worlds.innocence[offence]])
        return False

    def candidates(self) -> list[Offence]:
        """The offences that could affect a charge: without a dispute, some world has only the proven."""
        if self.disputes and not self._unchanged:
            return sorted(self.worlds.innocence)
        return sorted(chain(self.proven, *self.disputes))

    def explain_charge(self, offences: Sequence[Offence]) -> list[Group]:
        """The disputes that lie wholly among one player's unproven offences, found if need be."""
        groups = [group for group in self.disputes if set(group) <= set(offences)]
        rest = set(offences) - self.proven.keys() - {offence for group in groups for offence in group}
        if self._unchanged:
            return sorted(groups)
        with self._as_far_as_possible():
            for group in map(tuple, search.certainties(self.worlds, rest)):
                self._establish(group)
                groups.append(group)
        return sorted(groups)

    @contextmanager
    def _as_far_as_possible(self) -> Iterator[None]:
        try:
            yield
        except OutOfWork:
            self.complete = False
