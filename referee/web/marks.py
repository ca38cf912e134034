"""Where a verdict falls among the steps of the review page. Step 0 is the deal, and step n follows the nth entry."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from referee.english import counted
from referee.events import Judgement
from referee.model.log import Log
from referee.verdict import words
from referee.verdict.audit import audit
from referee.verdict.finding_words import Remedy
from referee.verdict.report import Payment, Suspect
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
        """`verdict_data`, in which each finding has its `steps`; and the `tallies`, at each step that changes them."""
        verdict, tallies = verdict_data(self.report, self._log), dict[int, list[list[str]]]()
        for found, steps in zip(verdict["findings"], self._marks(), strict=True):
            found["steps"] = steps
            if found["kind"] == "impossible":  # Unlike the server's pages, this one has no button that mends.
                found["remedies"] = [*found["remedies"], Remedy(words.how_to_mend(None)).to_dict()]
        last = None
        for step, tally in enumerate(self._tallies()):
            if tally != last:
                tallies[step] = last = tally
        return verdict | {"tallies": tallies}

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
        due: dict[int, list[Payment]] = {}
        for payment in report.payments:
            due.setdefault(self._step_of(payment.line) if payment.line else last, []).append(payment)
        ended = {self._step_of(deal.line): deal for deal in report.deals}
        for step in range(last + 1):
            for payment in due.get(step, ()):
                chips.update({payment.payee: payment.chips, payment.payer: -payment.chips})
            if deal := ended.get(step):
                lost.update(deal.lost)
            tally = [[_in_chips(chips[player])] for player in report.players]
            if report.lost is not None:
                title, left = words.losses({p: lost[p] for p in report.players}, self._log.game.rules, "none")
                tally = [[f"{title}: {cell}", *net] for cell, net in zip(left.values(), tally, strict=True)]
            yield tally


def _in_chips(net: int) -> str:
    sign = "+" if net > 0 else "−"
    return f"{sign if net else ''}{counted(abs(net), 'chip')}"
