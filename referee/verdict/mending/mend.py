"""`mend`: from an impossible log to a possible one."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from referee import limits
from referee.engine.solver import OutOfWork
from referee.families import family_of
from referee.family.sight import EVERYTHING
from referee.model.log import Log, require_log
from referee.model.validator import Validator
from referee.model.values import Record
from referee.verdict.mending.mender import Mender
from referee.verdict.mending.versions import Version
from referee.verdict.report import Suggestion


class Mended(Record, frozen=True):
    """A log's likeliest `slips`, and the `log` with their corrections added. That is None if no mend was found."""

    slips: tuple[Suggestion, ...]
    log: Log | None


def mend(log: Log, *, validators: Iterable[Validator] = (), work: int = limits.MENDING_WORK) -> Mended:
    """Find the likeliest slips, however many, that make an impossible log possible.

    They are a guess, so the mended log counts as kept by hand, and fines nobody until a person confirms. A log that is
    possible comes back as it is, with no slips. `work` limits the search, in the solver's steps. An offence
    against one of the `validators` weighs as much as any other.

    >>> mended = referee.mend(referee.read("examples/slip.txt"))
    >>> [(slip.line, slip.old) for slip in mended.slips]
    [(6, 'AS')]
    >>> referee.audit(mended.log).status
    'clean'
    """
    require_log(log, "mend")
    return mend_with(log.under(validators), work)


def mend_with(log: Log, work: int, choose: Callable[[Version, Mender], Version] | None = None) -> Mended:
    """Like `mend`. `choose` may put another mend in place of the one that was found."""
    with Mender(log, family_of(log.game).case(log, EVERYTHING), work) as mender:
        try:
            if mender.is_possible():
                return Mended((), log)
        except OutOfWork:
            return Mended((), None)
        version = mender.cheapest_mend()
        if version is None:
            return Mended((), None)
        if choose:
            version = choose(version, mender)
        return Mended(tuple(mender.suggestions(version)), _not_vouched_for(log).extended(*version.corrections()))


def is_possible(log: Log) -> bool:
    """False only if it is certain that no deal fits the log."""
    with Mender(log, family_of(log.game).case(log, EVERYTHING), limits.MENDING_WORK) as mender:
        try:
            return mender.is_possible()
        except OutOfWork:
            return True


def _not_vouched_for(log: Log) -> Log:
    if log.header.kept != "complete":
        return log
    header = replace(log.header, kept="by-hand")
    return Log(header, log.events, lines=log.lines, source=log.source, notes=log.notes).under(log.game.validators)
