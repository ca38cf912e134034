"""Audits of a growing log, each building on the last."""

from collections.abc import Sequence
from itertools import chain, product, zip_longest
from math import prod

from referee.engine.solver import Work
from referee.engine.worlds import Offence
from referee.events import Ruling
from referee.families import family_of
from referee.family.case import Case
from referee.family.sight import Sight
from referee.model.log import Log
from referee.verdict.findings import Findings, Group
from referee.verdict.verdict import Verdict

_MOST_CHOICES = 4
"""With more worlds than this to find, the solver is the quicker."""


class Judge:
    """Gives just the report that `audit` would, and sooner.

    A proof depends only on the log up to its last line, so it is kept. And if a quick search still finds
    the worlds that the last verdict rested on, nothing new can be proven, and the solver is not needed.
    """

    def __init__(self, sight: Sight, work: int) -> None:
        self._sight, self._work = sight, work
        self._last: Verdict | None = None
        self._beyond_search: list[Group] | None = None
        """Disputes that stood although the quick search failed. It would most likely fail again while they stand."""

    def verdict(self, log: Log, last: Verdict | None = None) -> Verdict:
        """It builds on `last`, which by default is the last verdict that it gave."""
        case, last = family_of(log.game).case(log, self._sight), last or self._last
        if last and not _continues(log, last.log):
            last = None
        self._last = Verdict(log, self._findings(case, last.findings if last else None), last)
        return self._last

    def _findings(self, case: Case, earlier: Findings | None) -> Findings:
        work = Work(self._work)
        if earlier is None or list(earlier.disputes) == self._beyond_search:
            return Findings(case, work, earlier)
        if _proves_nothing_new(case, earlier):
            return Findings(case, work, earlier, unchanged=True)
        findings = Findings(case, work, earlier)
        if findings.disputes and findings.proofs().keys() == earlier.proofs().keys():
            self._beyond_search = list(findings.disputes)
        return findings


def _proves_nothing_new(case: Case, earlier: Findings) -> bool:
    """Whether the quick search finds all the worlds that it takes to show that the findings and the charges stand.

    Each choice of one suspect from each dispute must make a world, with no other offence but the proven. Disputes that
    are self-contained are left out of those choices: their first suspects are tried together, then their second, and
    so on.
    """
    disputes = earlier.disputes
    if not (earlier.possible and earlier.complete):
        return False
    # So a world with the fewest offences has just the proven, and one suspect from each dispute.
    are_disjoint = len(set(chain(*disputes))) == sum(map(len, disputes))
    if disputes and not (are_disjoint and earlier.fewest == len(earlier.proven) + len(disputes)):
        return False
    apart = [dispute for dispute in disputes if _is_self_contained(dispute, case, earlier)]
    linked = [dispute for dispute in disputes if dispute not in apart]
    if prod(map(len, linked)) + max(map(len, apart), default=0) > _MOST_CHOICES:
        return False
    innocent = (set(chain(*linked)).difference(guilty) for guilty in product(*linked))
    if not all(case.plainly_has_world(earlier.fewest, earlier.case, others) for others in innocent):
        return False
    return all(_are_still_suspects(list(filter(None, suspects)), case, earlier) for suspects in zip_longest(*apart))


def _are_still_suspects(suspects: Sequence[Offence], case: Case, earlier: Findings) -> bool:
    """Whether `search.certainties` would keep each of these in its dispute, which is self-contained.

    It would if some world has none of the dispute's other suspects, and no *earlier* offence in its rank but the
    proven. That world may need more offences elsewhere: whoever kept a card back once may have had to do so again.
    """
    by_rank = {suspect.rank: suspect for suspect in suspects}
    others = {other for other in chain(*earlier.disputes) if other.rank in by_rank}.difference(suspects)
    if case.plainly_has_world(earlier.fewest, earlier.case, others):
        return True
    proven = [offence for offence in earlier.proven if offence.rank in by_rank]
    known = {(offence.rank, offence.at, offence.seat) for offence in chain(proven, others)}

    def is_judged(rank: str, at: int, seat: int) -> bool:
        return rank in by_rank and ((at, seat) <= (by_rank[rank].at, by_rank[rank].seat) or (rank, at, seat) in known)

    return case.plainly_has_world(len(proven) + len(suspects), earlier.case, others, is_judged)


def _is_self_contained(dispute: Group, case: Case, earlier: Findings) -> bool:
    """Whether it is the only dispute in its rank, and one seat pays the same whichever of its suspects is guilty."""
    rank = dispute[0].rank
    if rank is None or {suspect for suspect in chain(*earlier.disputes) if suspect.rank == rank} != set(dispute):
        return False
    if case.proof_limit is not None or any(type(entry.event) is Ruling for entry in case.replay.entries):
        return False
    charges = {(suspect.seat, case.replay.game.price(suspect.kind)) for suspect in dispute}
    return len(charges) == 1 and all(case.same_concealment(suspect) == suspect for suspect in dispute)


def _continues(log: Log, earlier: Log) -> bool:
    return log.dealer == earlier.dealer and log.entries[: len(earlier.entries)] == earlier.entries
