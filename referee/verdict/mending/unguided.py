"""Slips in a log that has no survey: a game of another family, a score, or a deck with very large sets.

Every slip in the lines of the evidence is tried, from the likeliest.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from referee.events import Ask, Event
from referee.family import slips
from referee.family.slips import OFFENCE, Slip
from referee.family.survey import Lead
from referee.model.game import Game
from referee.model.offence_kinds import OffenceKind
from referee.verdict.findings import Findings
from referee.verdict.mending.costs import Appraiser
from referee.verdict.mending.versions import Version

_MOST_TRIED = 240
_MOST_SLIPS = 12


def leads_at(appraiser: Appraiser, base: Version, evidence: Sequence[int]) -> Iterator[Lead]:
    """The slips that leave the log not plainly impossible. Raises `OutOfWork`."""
    for slip, version in _versions(appraiser, base, evidence):
        case = appraiser.case_of(version)
        outcome = case.replay.outcome
        nobody_meant_that = any(
            breach.kind == OffenceKind.WRONG_TARGET and slip.at <= breach.at < slip.end for breach in outcome.breaches
        )
        if not (outcome.flaw or nobody_meant_that or case.plainly_impossible()):
            yield Lead(slip.cost + OFFENCE * len(outcome.breaches), slip.cost, slip)


def mend_greedily(appraiser: Appraiser, version: Version) -> Version | None:
    """Again and again, make the slip after which the log stays possible for longest. Raises `OutOfWork`."""
    for _ in range(_MOST_SLIPS):
        conflict = Findings(appraiser.case_of(version), appraiser.work).conflict
        if conflict is None:
            return None
        following = [following for _, following in _versions(appraiser, version, conflict.evidence)]
        fewest_left, best = len(version.log.entries) - conflict.at, None
        for candidate in following:
            left = _entries_from_the_clash(appraiser, candidate)
            if left == 0:
                return candidate
            if left < fewest_left:
                fewest_left, best = left, candidate
        if best is None:
            return None
        version = best
    return None


def _entries_from_the_clash(appraiser: Appraiser, version: Version) -> int:
    worlds = appraiser.case_of(version).worlds(appraiser.work)
    if worlds.allow(worlds.up_to()):
        return 0
    return len(version.log.entries) - worlds.first_failure([])


def _versions(appraiser: Appraiser, base: Version, evidence: Sequence[int]) -> Iterator[tuple[Slip, Version]]:
    replay = appraiser.case.replay
    events = [entry.event for entry in base.log.entries]
    in_sight = [at for at in sorted(evidence, reverse=True) if replay.seen(events[at], replay.sight) == events[at]]
    found = sorted(_slips_at(events, in_sight, replay.game), key=lambda slip: slip.cost)
    for slip in islice(found, _MOST_TRIED):
        if version := base.plus([slip]):
            yield slip, version


def _slips_at(events: Sequence[Event], evidence: Iterable[int], game: Game) -> Iterator[Slip]:
    for at in evidence:
        yield from slips.doubled(events, at)
        yield from slips.out_of_order(events, at)
        yield from slips.out_of_order(events, at - 1) if at else ()
        yield from slips.within_rank(events[at], at, game)
        yield from sorted(slips.across_ranks(events[at], at, game), key=_changes_the_suit_too)
        yield from _missing_hits(events, at, game)


def _changes_the_suit_too(slip: Slip) -> bool:
    return (slip.old or " ")[-1] != (slip.new or " ")[-1]


def _missing_hits(events: Sequence[Event], at: int, game: Game) -> Iterator[Slip]:
    """What this ask got may first have come to the player who was asked, on that player's last turn."""
    ask = events[at]
    if not (isinstance(ask, Ask) and ask.got):
        return
    turns = [place for place in range(at) if game.rules.takes_turn(events[place]) == ask.target]
    for giver in game.players:
        if turns and slips.may_ask(ask.target, giver, game):
            yield slips.missing(turns[-1], Ask(ask.target, giver, ask.wanted, ask.got))
