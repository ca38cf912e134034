"""From a log's findings to its report."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from referee import limits
from referee.english import does
from referee.events import Correct, Deal, SettleUp
from referee.family.outcome import Scoresheet
from referee.model.log import Log
from referee.verdict import accusations, words
from referee.verdict.confirmation import Confirmations
from referee.verdict.findings import Findings
from referee.verdict.ledger import net_chips, settle
from referee.verdict.mending.mender import Mender
from referee.verdict.payments import payments, stakes_won
from referee.verdict.penalties import Penalties
from referee.verdict.report import Conflict, Report, Status, Suggestion, Transfer
from referee.verdict.variants import has_trouble_in_sight, variants_that_fit

_SUGGESTIONS = 3


class Verdict:
    """`report` is the whole verdict. `plain` lacks only what takes a search, and so comes when wanted: its suggestions,
    and a house rule that would excuse hidden offences.

    `earlier` is a verdict on the start of the same log, some of whose work may serve again.
    """

    def __init__(self, log: Log, findings: Findings, earlier: Verdict | None = None) -> None:
        self.log, self.findings = log, findings
        self._variants = variants_that_fit(log, findings) if has_trouble_in_sight(findings) else ()
        outcome = findings.outcome()
        past = earlier.confirmations.past if earlier else {}
        self.confirmations: Confirmations = Confirmations(log, Penalties(findings), past)
        self.plain = self._plain_report(outcome)._from(log, self._variants)
        self.confirmations.release_solvers()

    @cached_property
    def report(self) -> Report:
        report = self._report_with_slips()
        if not has_trouble_in_sight(self.findings) and (excuses := variants_that_fit(self.log, self.findings)):
            return replace(report, notes=(*report.notes, *(one.note for one in excuses)))._from(self.log, excuses)
        return report._from(self.log, self._variants)

    def _report_with_slips(self) -> Report:
        if not (self.plain.conflict or self.plain.doubts) or not self.findings.complete:
            return self.plain
        if self.plain.conflict:
            warnings = [words.GUESS_COULD_FINE] if self.mends and self.log.header.kept == "complete" else []
            conflict = self._with_suggestions(self.plain.conflict)
            return replace(self.plain, conflict=conflict, notes=(*warnings, *self.plain.notes))
        with self.mender() as mender:
            doubts = []
            for doubt, (group, proof) in zip(self.plain.doubts, self.confirmations.doubts.items(), strict=True):
                versions = mender.single_slips_that_clear(group, proof, _SUGGESTIONS)
                doubts.append(replace(doubt, unless=tuple(mender.suggestions(version)[0] for version in versions)))
            return replace(self.plain, doubts=tuple(doubts))

    def mender(self) -> Mender:
        return Mender(self.log, self.findings.case, min(self.findings.work.allowance, limits.MENDING_WORK))

    @cached_property
    def mends(self) -> list[list[Suggestion]]:
        """The likeliest ways to make an impossible log possible, each with all of its slips."""
        if not (self.findings.conflict and self.findings.complete):
            return []
        with self.mender() as mender:
            return [mender.suggestions(version) for version in mender.mends(self.findings.conflict, _SUGGESTIONS)]

    def _with_suggestions(self, conflict: Conflict) -> Conflict:
        if not self.mends:
            return conflict
        suggestions = tuple(slips[0] for slips in self.mends)
        return accusations.explained(replace(conflict, suggestions=suggestions, slips=len(self.mends[0])))

    def _plain_report(self, outcome: Scoresheet) -> Report:
        log, findings, confirmations = self.log, self.findings, self.confirmations
        case, players = findings.case, log.players
        penalties, as_written, doubts = confirmations.penalties, confirmations.as_written, confirmations.doubts
        stakes = stakes_won(outcome, case.replay) if findings.possible else []
        paid = payments(stakes, penalties.fines, case.replay)
        chips = net_chips(players, paid)
        confirmed = sorted(confirmations.confirmed.items(), key=lambda item: [offence[:3] for offence in item[0]])
        variants = [variant.note for variant in self._variants]
        return Report(
            id=log.header.id,
            date=log.header.date,
            game=log.game.name,
            players=players,
            status=self._status(),
            infractions=tuple(
                accusations.infraction(case, group[0], proof, penalties)
                for group, proof in confirmed
                if len(group) == 1
            ),
            disputes=tuple(
                accusations.dispute(case, group, proof, as_written) for group, proof in confirmed if len(group) > 1
            ),
            doubts=tuple(accusations.doubt(case, group, proof, as_written, doubts) for group, proof in doubts.items()),
            complete=findings.complete and outcome.whole,
            rulings=as_written.decisions(),
            charged=penalties.charged(),
            fewest_offences=penalties.findings.fewest,
            impossible_at=case.line(findings.conflict.at) if findings.conflict else None,
            conflict=accusations.conflict(case, findings.conflict) if findings.conflict else None,
            finished=outcome.finished,
            ending=outcome.ending,
            winners=tuple(players[seat] for seat in outcome.winners),
            books={player: tuple(books) for player, books in zip(players, outcome.books, strict=True)},
            scores=outcome.scores,
            lost=None if outcome.lost is None else dict(zip(players, outcome.lost, strict=True)),
            deals=tuple(outcome.deals),
            chips=chips,
            if_confirmed=net_chips(players, payments(stakes, as_written.fines, case.replay) if doubts else paid),
            payments=tuple(paid),
            settlement=settle(chips),
            settled=tuple(Transfer(one.player, one.to, one.chips) for one in self._settled_up.values()),
            notes=(*self._assumptions(), *outcome.notes, *as_written.notes, *confirmations.notes, *variants),
            uncounted=(*log.game.missing_rules, *outcome.uncounted),
        )

    @cached_property
    def _settled_up(self) -> dict[int, SettleUp]:
        """By their places among the entries."""
        return {at: event for at, (event, _, _) in enumerate(self.log.entries) if type(event) is SettleUp}

    def _status(self) -> Status:
        findings = self.findings
        if not findings.possible:
            return "undecided" if findings.possible is None else "impossible"
        if self.confirmations.confirmed:
            return "infractions"
        if self.confirmations.doubts:
            return "doubtful"
        if findings.is_unfair and not findings.proofs():  # The limit came before the offence was found.
            return "undecided" if self.log.header.kept == "by-hand" else "infractions"
        return "clean" if findings.case.replay.outcome.whole else "undecided"

    def _assumptions(self) -> Iterator[str]:
        log, numbering = self.log, self.log.numbering
        yield from (*log.notes, *log.game.notes, *log.game.missing_rules, *log.game.idle_rules)
        if not log.events:
            yield "The log has no moves."
        elif log.header.dealer is None and log.game.counts(Deal):
            yield f"The log names no dealer, so {does(log.dealer, 'is')} taken to have dealt."
        if log.taken_as_shown:
            draws = numbering.some_names(log.entries[at].line for at in log.taken_as_shown)
            yield f"The card drawn at {draws} is the one asked for, and its player goes on, so it is taken as shown."
        if Correct in set(map(type, log.events)):
            lines = [line for event, line in zip(log.events, log.lines, strict=True) if isinstance(event, Correct)]
            cited = f"cited by the {numbering.unit}s that they correct"
            yield f"Corrections at {numbering.names(lines)} are applied in place, and {cited}."
        if self._settled_up:
            paid = numbering.some_names(log.entries[at].line for at in self._settled_up)
            yield f"What is paid at {paid} settles up, perhaps for other games too. This game's chips leave it out."
        if not self.findings.complete:
            yield "The solver's limit was reached. Whatever that left open is not charged."
