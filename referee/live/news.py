"""What one event changes at a table."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from referee.model.narration import tell
from referee.verdict.finding_words import Finding, findings
from referee.verdict.report import Doubt, Infraction, Payment, Report, Suspect
from referee.verdict.verdict import Verdict

F = TypeVar("F", Infraction, Doubt)


class News(list[Infraction]):
    """What one event changes. The list itself holds the infractions that it newly proves.

    `event`, `move` and `line` place it in the log, and `disputes` are those that it raises. `chips` is the
    change for each player whose chips move, and `payments` the new ones among the causes. `deals` are those
    that it scores, `fined` the players who owe more in penalties, and `notes` say if a confirm covers nothing.
    `told` is the event as the table's sight saw it, in words. In a log kept by hand, `settled` has the doubts that it
    ends, by confirming them or otherwise.

    Where several events were recorded together, it tells what they all change, and `event` is the last.
    """

    def __init__(self, earlier: Verdict, later: Verdict) -> None:
        log, before, after, replay = later.log, earlier.plain, later.plain, earlier.findings.case.replay
        self._verdict = later
        self.event, self.move, self.line = log.events[-1], len(log.events), log.last_line
        self.told_by_move = {
            move: tell(replay.seen(log.events[move - 1], replay.sight), log.game.deck)
            for move in range(len(earlier.log.events) + 1, self.move + 1)
        }
        self.told = tell(replay.seen(self.event, replay.sight), log.game.deck)
        super().__init__(all_but(after.infractions, before.infractions))
        self.plain_doubts = all_but(after.doubts, before.doubts)
        self.settled = all_but(before.doubts, after.doubts)
        disputed = {dispute.suspects for dispute in before.disputes}
        self.disputes = [dispute for dispute in after.disputes if dispute.suspects not in disputed]
        self.chips = {p: chips - before.chips[p] for p, chips in after.chips.items() if chips != before.chips[p]}
        moved = Counter(after.payments) - Counter(before.payments) if self.chips else Counter[Payment]()
        self.payments = list(moved.elements())
        self.deals = [deal for deal in after.deals if deal not in before.deals]
        self.fined = [player for player, owed in after.charged.items() if owed > before.charged[player]]
        self.notes = [note for note in later.confirmations.notes if note not in before.notes]
        self.ends_game = after.finished and not before.finished

    @property
    def infractions(self) -> list[Infraction]:
        return list(self)

    @property
    def report(self) -> Report:
        """The whole verdict afterwards."""
        return self._verdict.report

    @property
    def plain_report(self) -> Report:
        """The same without its suggestions, and so at no cost. `plain_doubts` are from this.

        :meta private:
        """
        return self._verdict.plain

    @property
    def doubts(self) -> list[Doubt]:
        """In a log kept by hand, those that it raises."""
        if not self.plain_doubts:
            return []
        raised = set(map(_identity, self.plain_doubts))
        return [doubt for doubt in self.report.doubts if _identity(doubt) in raised]

    def findings(self) -> list[Finding]:
        """The infractions that it proves and the disputes that it raises, in words.

        :meta private:
        """
        new = replace(self.plain_report, infractions=tuple(self), disputes=tuple(self.disputes), doubts=())
        return findings(new, self._verdict.log.numbering, self._verdict.log.game)

    @property
    def accuses(self) -> bool:
        """Whether it proves an offence, pinned down or not. A doubt does not count."""
        return bool(self or self.disputes)

    @property
    def suspects(self) -> list[Suspect]:
        """Every offence that it newly proves, disputes or doubts."""
        disputed = [suspect for dispute in self.disputes for suspect in dispute.suspects]
        return [*self, *disputed, *(suspect for doubt in self.plain_doubts for suspect in doubt.offences)]

    @property
    def cleared(self) -> list[Doubt]:
        """The settled doubts that have not turned into accusations, or into other doubts."""
        accused = set(map(_identity_of_offence, self.suspects))
        return [doubt for doubt in self.settled if accused.isdisjoint(_identity(doubt))]


def all_but(findings: Iterable[F], others: Iterable[F]) -> list[F]:
    """Findings of two reports on one game are the same if their offences are, whatever their proofs."""
    known = set(map(_identity, others))
    return [found for found in findings if _identity(found) not in known]


def _identity(found: Infraction | Doubt) -> tuple[object, ...]:
    return tuple(map(_identity_of_offence, found.offences if isinstance(found, Doubt) else [found]))


def _identity_of_offence(suspect: Suspect) -> tuple[object, ...]:
    return suspect.move, suspect.player, suspect.kind, suspect.rank
