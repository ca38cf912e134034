"""What one event changes at a table."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from referee.live.judge import Verdict
from referee.model.narration import tell
from referee.verdict.report import Doubt, Infraction, Payment, Suspect

S = TypeVar("S", bound=Suspect)


class News(list[Infraction]):
    """What one event changes. The list itself holds the infractions that it newly proves.

    `event`, `move` and `line` place it in the log, and `disputes` are those that it raises. `chips` is the
    change for each player whose chips move, and `payments` the new ones among the causes. `deals` are those
    that it scores, `fined` the players who owe more in penalties, and `report` is the whole verdict afterwards.
    `told` is the event as the table's sight saw it, in words. In a log kept by hand, `doubts` are those that it
    raises, and `settled` those that it ends, by a proof or otherwise.
    """

    def __init__(self, earlier: Verdict, after: Verdict) -> None:
        log, before, self.report, replay = after.log, earlier.report, after.report, earlier.findings.case.replay
        self.told = tell(replay.seen(log.events[-1], replay.sight), log.game.deck)
        self.event, self.move, self.line = log.events[-1], len(log.events), log.last_line
        super().__init__(all_but(self.report.infractions, before.infractions))
        self.doubts = all_but(self.report.doubts, before.doubts)
        self.settled = all_but(before.doubts, self.report.doubts)
        disputed = {dispute.suspects for dispute in before.disputes}
        self.disputes = [dispute for dispute in self.report.disputes if dispute.suspects not in disputed]
        self.chips = {p: chips - before.chips[p] for p, chips in self.report.chips.items() if chips != before.chips[p]}
        moved = Counter(self.report.payments) - Counter(before.payments) if self.chips else Counter[Payment]()
        self.payments = list(moved.elements())
        self.deals = [deal for deal in self.report.deals if deal not in before.deals]
        self.fined = [player for player, owed in self.report.charged.items() if owed > before.charged[player]]
        self.ends_game = self.report.finished and not before.finished

    @property
    def infractions(self) -> list[Infraction]:
        return list(self)

    @property
    def accuses(self) -> bool:
        """Whether it proves an offence, pinned down or not."""
        return bool(self or self.disputes)

    @property
    def suspects(self) -> list[Suspect]:
        """Every offence that it newly proves, disputes or doubts."""
        return [*self, *(suspect for dispute in self.disputes for suspect in dispute.suspects), *self.doubts]

    @property
    def cleared(self) -> list[Doubt]:
        """The settled doubts that have not turned into accusations."""
        return all_but(self.settled, self.suspects)


def all_but(suspects: Iterable[S], others: Iterable[Suspect]) -> list[S]:
    known = {(other.move, other.player, other.kind, other.rank) for other in others}
    return [s for s in suspects if (s.move, s.player, s.kind, s.rank) not in known]
