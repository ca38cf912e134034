"""The audit: from a log to its report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from referee import limits
from referee.asking.holdings import Validator
from referee.engine.solver import Work
from referee.english import capitalised, lines_named
from referee.events import Correct
from referee.family.case import Case, Proof, open_case
from referee.family.outcome import Offence
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.model.log import Log
from referee.model.narration import tell
from referee.verdict.findings import Findings, Group
from referee.verdict.ledger import net_chips, settle
from referee.verdict.penalties import Penalties
from referee.verdict.report import Conflict, Dispute, Infraction, Report, Status, Suggestion, Suspect


def audit(
    log: Log, *, public: bool = False, validators: Iterable[Validator] = (), work: int = limits.SOLVER_WORK
) -> Report:
    """Find who broke a rule, prove it, and settle the chips.

    With `public`, only what the whole table saw is used, so the report gives no hand away. `validators`
    are rules of your own (provisional). `work` limits the solver's steps; whatever that leaves open is
    not charged, and the report says that it is not `complete`.
    """
    if not isinstance(log, Log):
        raise TypeError(f"audit takes a Log, not {type(log).__name__}; use referee.read or referee.parse first")
    sight = PUBLIC if public else EVERYTHING
    return report_on(log, sight, Findings(open_case(log, sight, validators), Work(work)))


def report_on(log: Log, sight: Sight, findings: Findings) -> Report:
    mends: tuple[Suggestion, ...] = ()
    if findings.conflict and findings.complete:
        from referee.verdict.mending import suggestions

        mends = suggestions(log, sight, findings.conflict.evidence, findings.work)
    case, players = findings.case, log.players
    outcome, penalties = case.replay.conclude(), Penalties(findings)
    payments = [*outcome.payments, *penalties.payments()] if findings.possible else []
    payments.sort(key=lambda payment: payment.line or 0)
    chips = net_chips(players, payments)
    return Report(
        id=log.header.id,
        game=log.game.name,
        players=players,
        status=_status(findings),
        complete=findings.complete and outcome.whole,
        infractions=_infractions(findings),
        disputes=tuple(_dispute(case, group, proof, penalties) for group, proof in sorted(findings.disputes.items())),
        rulings=penalties.decisions(),
        charged=penalties.charged(),
        fewest_offences=findings.fewest,
        impossible_at=case.line(findings.conflict.at) if findings.conflict else None,
        conflict=_conflict(findings, findings.conflict, mends) if findings.conflict else None,
        finished=outcome.finished,
        winners=tuple(players[seat] for seat in outcome.winners),
        books={player: tuple(books) for player, books in zip(players, outcome.books, strict=True)},
        scores=outcome.scores,
        lost=None if outcome.lost is None else dict(zip(players, outcome.lost, strict=True)),
        deals=tuple(outcome.deals),
        chips=chips,
        payments=tuple(payments),
        settlement=settle(chips),
        notes=(*log.notes, *log.game.notes, *_assumptions(log, findings), *outcome.notes, *penalties.notes),
    )


def _status(findings: Findings) -> Status:
    if not findings.possible:
        return "undecided" if findings.possible is None else "impossible"
    outcome = findings.case.replay.outcome
    # A limit is reached in a possible log only once it is known that no world is free of offences.
    if findings.fewest or outcome.breaches or not findings.complete:
        return "infractions"
    return "clean" if outcome.whole else "undecided"


def _suspect(case: Case, offence: Offence) -> tuple[int, int, str, str, str | None]:
    _, move, line = case.replay.entries[offence.at]
    return line, move, case.replay.players[offence.seat], offence.kind, offence.rank


def _lines(case: Case, proof: Proof) -> tuple[int, ...]:
    return tuple(sorted(set(map(case.line, proof.evidence))))


def _infractions(findings: Findings) -> tuple[Infraction, ...]:
    case = findings.case
    breaches = case.replay.outcome.breaches if findings.possible else {}
    found = {offence: (Proof(offence.at, [offence.at], []), text) for offence, text in breaches.items()}
    found |= {offence: (proof, case.accusation(offence) + ".") for offence, proof in findings.proven.items()}
    return tuple(
        Infraction(
            *_suspect(case, offence), case.line(proof.at), _lines(case, proof), "\n".join([text, *proof.reasons])
        )
        for offence, (proof, text) in sorted(found.items(), key=lambda item: item[0][:3])
    )


def _dispute(case: Case, group: Group, proof: Proof, penalties: Penalties) -> Dispute:
    charges = [f"- at line {case.line(offence.at)}, {case.accusation(offence)}" for offence in group]
    opening = "At least one of these happened, though the log does not show which:"
    return Dispute(
        suspects=tuple(Suspect(*_suspect(case, offence)) for offence in group),
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation="\n".join([opening, *charges, *proof.reasons]),
        decided=any(penalties.ruling_on(offence) for offence in group),
    )


def _conflict(findings: Findings, proof: Proof, mends: tuple[Suggestion, ...]) -> Conflict:
    case, reasons = findings.case, proof.reasons
    lines = _lines(case, proof)
    if (flaw := case.replay.outcome.flaw) and flaw.at == proof.at:
        told = [
            f"Line {case.line(at)}: {tell(case.replay.entries[at].event, case.replay.game)}." for at in proof.evidence
        ]
        reasons = told + reasons
    cannot = "be true" if len(lines) == 1 else "both be true" if len(lines) == 2 else "all be true"
    opening = f"{capitalised(lines_named(lines))} cannot {cannot}."
    return Conflict(lines, "\n".join([opening, *reasons, *(mend.text for mend in mends)]), mends)


def _assumptions(log: Log, findings: Findings) -> Iterator[str]:
    if not log.events:
        yield "The log has no moves."
    elif log.header.dealer is None:
        yield f"The log names no dealer, so {log.dealer} is taken to have dealt."
    if Correct in set(map(type, log.events)):
        lines = [line for event, line in zip(log.events, log.lines, strict=True) if isinstance(event, Correct)]
        yield f"Corrections at {lines_named(lines)} are applied in place, and cited by the lines that they correct."
    if not findings.complete:
        yield "The solver's limit was reached. Whatever that left open is not charged."
