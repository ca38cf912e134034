"""What each player is charged: the least that the log proves, as rulings and house rules adjust it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.engine.worlds import Offence
from referee.english import counted
from referee.events import Ask, Ruling
from referee.family.replay import Replay
from referee.verdict.findings import Findings, Group
from referee.verdict.report import Decision


class Unpinned(NamedTuple):
    """One offence or another, at these lines, is certain."""

    lines: Sequence[int]


class Fine(NamedTuple):
    """Chips that a seat pays to each of `payees`. `line` cites it."""

    seat: int
    chips: int
    payees: Sequence[int]
    cause: Offence | Ruling | Unpinned
    line: int


class Waived(NamedTuple):
    """A ruling, at this line, lifts the penalty."""

    line: int


class TooLate(NamedTuple):
    """The proof came more than this many asks after the offence."""

    asks: int


class Rulings:
    """The rulings of a log, each with the index of its event. Those that are `standing` have not been replaced."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.all = [(entry.event, at) for at, entry in enumerate(replay.entries) if type(entry.event) is Ruling]
        self.standing = [
            (ruling, at)
            for number, (ruling, at) in enumerate(self.all)
            if not any(_same_matter(ruling, later) for later, _ in self.all[number + 1 :])
        ]

    def on(self, offence: Offence) -> Ruling | None:
        """The latest ruling that speaks of this offence."""
        return next((ruling for ruling, _ in reversed(self.standing) if self.speaks_of(ruling, offence)), None)

    def speaks_of(self, ruling: Ruling, offence: Offence) -> bool:
        return (
            ruling.move == self._replay.entries[offence.at].move
            and ruling.player == self._replay.players[offence.seat]
            and ruling.kind in (None, offence.kind)
            and ruling.rank in (None, offence.rank)
        )


class Penalties:
    """The `fines` for some findings: those that rulings impose, and then what is proven against each seat.

    A seat owes the least that it would in any world. What that exceeds its proven offences by is one `Unpinned` fine.
    """

    def __init__(self, findings: Findings) -> None:
        self.findings, self.case, self.replay = findings, findings.case, findings.case.replay
        self._price = self.replay.game.price
        self.notes: list[str] = []
        self._certain = [*findings.proven, *findings.breaches]
        self.rulings = Rulings(self.replay)
        self._proof_limit = self.case.proof_limit
        self._beyond_rulings: set[Offence] = set()
        """Offences that a ruling speaks of but does not stand for, as it imposes one penalty for several."""
        self.fines: list[Fine] = []
        if findings.possible:
            self.fines += self._imposed()
        if findings.possible and (self._certain or findings.disputes):
            for seat in range(len(self.replay.players)):
                self.fines += self._proven_against(seat)

    def charged(self) -> dict[str, int]:
        charged = dict.fromkeys(self.replay.players, 0)
        for fine in self.fines:
            charged[self.replay.players[fine.seat]] += fine.chips
        return charged

    def ruling_on(self, offence: Offence) -> Ruling | None:
        """The ruling that decides this offence, if any."""
        return None if offence in self._beyond_rulings else self.rulings.on(offence)

    def answer_to(self, offence: Offence) -> Fine | Waived | TooLate | None:
        """The fine that pays for a proven offence, or why none does. None if its kind is free."""
        ruling = self.ruling_on(offence)
        if ruling and ruling.decision == "waive":
            return Waived(next(self.case.line(at) for other, at in self.rulings.standing if other is ruling))
        for fine in self.fines:
            if fine.cause is ruling:
                return fine
        if not self._in_time(offence):
            return TooLate(self._proof_limit or 0)
        return next((fine for fine in self.fines if self._pays_for(fine, offence)), None)

    def _pays_for(self, fine: Fine, offence: Offence) -> bool:
        """Whether the fine is for this offence, or for another that conceals the same card."""
        if isinstance(fine.cause, Ruling):
            causes = [other for other in self.findings.candidates() if self.rulings.speaks_of(fine.cause, other)]
            causes = [other for other in causes if other not in self._beyond_rulings]
        else:
            causes = [fine.cause] if isinstance(fine.cause, Offence) else []
        same = self.case.same_concealment
        return fine.seat == offence.seat and same(offence) in map(same, causes)

    def _fine(self, seat: int, chips: int, cause: Offence | Ruling | Unpinned, at: int, line: int = 0) -> Fine:
        """It is paid to those who were in the game at the event `at`."""
        payees = [other for other in self.replay.seats_in_play(at) if other != seat]
        return Fine(seat, chips, payees, cause, line or self.case.line(at))

    def decisions(self) -> tuple[Decision, ...]:
        decisions = []
        for ruling, at in self.rulings.all:
            matter = ruling.move, ruling.player, ruling.decision, ruling.reason, ruling.kind, ruling.rank
            decisions.append(Decision(self.case.line(at), *matter, stands=(ruling, at) in self.rulings.standing))
        return tuple(decisions)

    def _imposed(self) -> Iterator[Fine]:
        for ruling, at in self.rulings.standing:
            certain = [offence for offence in self._certain if self.rulings.speaks_of(ruling, offence)]
            if ruling.decision == "impose":
                kind = ruling.kind or (certain[0].kind if certain else "")
                chips = self.replay.game.imposed_price(kind)
                then = next(i for i, entry in enumerate(self.replay.entries) if entry.move >= ruling.move)
                yield self._fine(self.replay.seats[ruling.player], chips, ruling, then, self.case.line(at))
                # It stands for one offence: any other that is proven at that move is still paid for.
                self._beyond_rulings.update(certain[1:])
            elif not certain and not any(self.rulings.speaks_of(ruling, o) for g in self.findings.disputes for o in g):
                label = self.replay.numbering.label(self.case.line(at))
                self.notes.append(f"{label} waives a penalty that nothing has proven so far.")

    def _cost(self, offence: Offence) -> int:
        if self.ruling_on(offence):
            return 0
        return self._price(offence.kind) if self._in_time(offence) else 0

    def _in_time(self, offence: Offence) -> bool:
        """Whether the offence became certain, alone or in a dispute, within the limit on late proofs."""
        if self._proof_limit is None or offence in self.replay.outcome.breaches:
            return True
        asks = [at for at, entry in enumerate(self.replay.entries) if at > offence.at and type(entry.event) is Ask]
        if len(asks) <= self._proof_limit:
            return True
        deadline = asks[self._proof_limit] - 1
        if proof := self.findings.proven.get(offence):
            return proof.at <= deadline or self.findings.was_charged_by(offence, deadline)
        return any(offence in group and proof.at <= deadline for group, proof in self.findings.disputes.items())

    def _proven_against(self, seat: int) -> Iterator[Fine]:
        for offence in self.findings.breaches:
            if offence.seat == seat and (chips := self._cost(offence)):
                yield self._fine(seat, chips, offence, offence.at)
        own = [offence for offence in self.findings.candidates() if offence.seat == seat]
        if self._proof_limit is not None and self.findings.disputes:
            self.findings.explain_charge(own)
        costs = self._costs(own)
        paid = 0
        for group, chips in costs.items():
            if proven := [offence for offence in group if offence in self.findings.proven]:
                paid += chips
                yield self._fine(seat, chips, proven[0], proven[0].at)
        if unpinned := self.findings.least(costs) - paid:
            disputes = self.findings.explain_charge([offence for group in costs for offence in group])
            lines = [self.case.line(offence.at) for group in disputes for offence in group]
            at = max((self.findings.disputes[group].at for group in disputes), default=len(self.replay.entries) - 1)
            yield self._fine(seat, unpinned, Unpinned(lines), at)

    def _costs(self, offences: list[Offence]) -> dict[Group, int]:
        """The offences that cost anything, in groups that are paid for once."""
        groups: dict[object, list[Offence]] = {}
        imposed = [o for o in offences if (ruling := self.rulings.on(o)) and ruling.decision == "impose"]
        paid_for = {self.case.same_concealment(offence) for offence in imposed if offence not in self._beyond_rulings}
        for offence in offences:
            if self.case.same_concealment(offence) in paid_for:
                continue
            if self._cost(offence):
                groups.setdefault(self.case.same_concealment(offence), []).append(offence)
            elif offence in self.findings.proven and not self._in_time(offence):
                self.notes.append(
                    f"The offence at {self.replay.numbering.name(self.case.line(offence.at))} was proven more than "
                    f"{counted(self._proof_limit or 0, 'ask')} later, so it is not charged."
                )
        return {tuple(group): self._cost(group[0]) for group in groups.values()}


def _same_matter(ruling: Ruling, later: Ruling) -> bool:
    """Whether the later ruling takes the place of the earlier."""
    return (
        (ruling.move, ruling.player) == (later.move, later.player)
        and (None in (ruling.kind, later.kind) or ruling.kind == later.kind)
        and (None in (ruling.rank, later.rank) or ruling.rank == later.rank)
    )
