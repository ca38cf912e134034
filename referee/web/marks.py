"""Where a verdict falls among the steps of the review page. Step 0 is the deal, and step n follows the nth entry."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from referee.english import counted
from referee.events import Confirm, Judgement
from referee.family.outcome import Purpose
from referee.model.log import Log
from referee.verdict import words
from referee.verdict.audit import audit
from referee.verdict.deal_words import shown_at
from referee.verdict.finding_words import Remedy
from referee.verdict.report import Infraction, Payment, Suspect
from referee.web.verdict_data import verdict_data


class MarkedVerdict:
    def __init__(self, log: Log, *, public: bool) -> None:
        self.report, self._log = audit(log, public=public, validators=log.game.validators), log
        self._lines = [entry.line for entry in log.entries]
        self._steps: dict[tuple[object, ...], list[int]] = {}
        self.impossible_step = self.report.impossible_at and self._step_of(self.report.impossible_at)
        if len(set(self._lines)) < len(self._lines) and self.report.status != "clean":
            self._tell_apart(public)

    def _tell_apart(self, public: bool) -> None:
        """A correction can put several entries on one line. An audit with a line to each shows which is meant."""
        events = {step: entry.event for step, entry in enumerate(self._log.entries, 1)}
        events = {step: event for step, event in events.items() if not isinstance(event, Judgement)}
        header = self._log.header
        if header.kept == "by-hand":  # Doubts and confirmed findings are marked alike.
            header = replace(header, kept="complete")
        apart = Log(header, events.values(), lines=list(events))
        report = audit(apart, public=public, validators=self._log.game.validators)
        for found in (*report.infractions, *(suspect for dispute in report.disputes for suspect in dispute.suspects)):
            key = self._lines[found.line - 1], found.player, found.kind, found.rank
            self._steps.setdefault(key, []).append(found.line)
        self.impossible_step = report.impossible_at

    def to_dict(self) -> dict[str, Any]:
        """`verdict_data`, with the steps of its parts.

        Each finding has the `steps` of its offences, and the step from which it is `known`. What is `paid`, and the
        `tallies` that change, are given by the step at which the table could know of them.
        """
        verdict, tallies = verdict_data(self.report, self._log), dict[int, list[list[str]]]()
        for found, steps, known in zip(verdict["findings"], self._marks(), self._proofs(), strict=True):
            found |= {"steps": steps, "known": known}
            if found["kind"] == "impossible":  # Unlike the server's pages, this one has no button that mends.
                found["remedies"] = [*found["remedies"], Remedy(words.how_to_mend(None)).to_dict()]
        last = None
        for step, tally in enumerate(self._tallies()):
            if tally != last:
                tallies[step] = last = tally
        paid = {step: list(map(_paid, words.payment_rows(some))) for step, some in self._due.items()}
        return verdict | {"tallies": tallies, "paid": paid}

    def _proofs(self) -> Iterator[int]:
        report = self.report
        for some in (report.infractions, report.disputes, report.doubts):
            yield from (self._step_of(found.proven_at) for found in some)
        if report.conflict:
            yield self.impossible_step or 0

    @cached_property
    def _due(self) -> dict[int, list[Payment]]:
        due: dict[int, list[Payment]] = {}
        for payment in self.report.payments:
            line = self._known_at(payment)
            due.setdefault(len(self._lines) if line is None else self._step_of(line), []).append(payment)
        return due

    def _known_at(self, payment: Payment) -> int | None:
        """A payment cites its cause. But a fine waits for its proof, and a deal's stakes for the showing of hands."""
        if payment.purpose is Purpose.OFFENCE:
            cause = payment.line, payment.payer, payment.reason
            proven = [found for found in self.report.infractions if (found.line, found.player, found.kind) == cause]
            return min(map(self._charged_at, proven), default=payment.line)
        if payment.purpose in (Purpose.POOL, Purpose.WORST_HAND, Purpose.STAKE):
            ended = [shown_at(deal, self._log) for deal in self.report.deals if deal.line == payment.line]
            return max(ended, default=payment.line)
        return payment.line

    def _charged_at(self, found: Infraction) -> int:
        """In a log kept by hand, a proof charges nothing until it is confirmed."""
        for event, _, line in self._log.entries if self._log.header.kept == "by-hand" else ():
            is_for_it = isinstance(event, Confirm) and event.move in (None, found.move)
            if is_for_it and line >= found.proven_at:
                return line
        return found.proven_at

    def _marks(self) -> Iterator[list[int]]:
        report = self.report
        yield from map(self._steps_of, report.infractions)
        for offences in (
            *(dispute.suspects for dispute in report.disputes),
            *(doubt.offences for doubt in report.doubts),
        ):
            yield sorted({step for suspect in offences for step in self._steps_of(suspect)})
        if report.conflict:
            yield [self.impossible_step or 0]

    def _steps_of(self, found: Suspect) -> list[int]:
        return self._steps.get((found.line, found.player, found.kind, found.rank)) or [self._step_of(found.line)]

    def _step_of(self, line: int) -> int:
        return bisect_right(self._lines, line)

    def _tallies(self) -> Iterator[list[list[str]]]:
        """After each step, each player's chips, and lives or letters."""
        report, last = self.report, len(self._lines)
        chips, lost = Counter[str](), Counter[str]()
        ended = {self._step_of(shown_at(deal, self._log)): deal for deal in report.deals}
        for step in range(last + 1):
            for payment in self._due.get(step, ()):
                chips.update({payment.payee: payment.chips, payment.payer: -payment.chips})
            if deal := ended.get(step):
                lost.update(deal.lost)
            tally = [[_in_chips(chips[player])] for player in report.players]
            if report.lost is not None:
                title, left = words.losses({p: lost[p] for p in report.players}, self._log.game.rules, "none")
                tally = [[f"{title}: {cell}", *net] for cell, net in zip(left.values(), tally, strict=True)]
            yield tally


def _paid(row: words.PaymentRow) -> str:
    return f"Chips ({row.reason}): {row.chips} from {row.payers} to {row.payees}."


def _in_chips(net: int) -> str:
    sign = "+" if net > 0 else "−"
    return f"{sign if net else ''}{counted(abs(net), 'chip')}"
