"""The audit: from a log to its report."""

from collections.abc import Iterable, Iterator

from referee import limits
from referee.asking.own_rules import Validator
from referee.engine.solver import Work
from referee.engine.worlds import Offence
from referee.english import capitalised, does, lines_named, opening
from referee.events import Correct
from referee.families import family_of
from referee.family.case import Case, Proof
from referee.family.reasons import Reason
from referee.family.sight import EVERYTHING, PUBLIC
from referee.model.log import Log
from referee.verdict.doubts import LenientFindings, allowing_for_a_lapse
from referee.verdict.findings import Findings, Group
from referee.verdict.ledger import net_chips, settle
from referee.verdict.mending import suggestions
from referee.verdict.payments import consequence, payments
from referee.verdict.penalties import Penalties
from referee.verdict.report import DISPUTED, Conflict, Dispute, Infraction, Report, Status, Suggestion, Suspect
from referee.verdict.variants import variants_that_fit


def audit(
    log: Log, *, public: bool = False, validators: Iterable[Validator] = (), work: int = limits.SOLVER_WORK
) -> Report:
    """Find who broke a rule, prove it, and settle the chips.

    With `public`, only what the whole table saw is used, so the report gives no hand away. `validators`
    are rules of your own (provisional). `work` limits the solver's steps; whatever that leaves open is
    not charged, and the report says that it is not `complete`.

    >>> report = referee.audit(referee.read("examples/first.txt"))
    >>> report.infractions[0].accusation
    'Ben kept A♠ back when Ann asked for it.'
    >>> report.chips
    {'Ann': 1, 'Ben': -3, 'Cat': 1, 'Dan': 1}
    """
    if not isinstance(log, Log):
        raise TypeError(f"audit takes a Log, not {type(log).__name__}; use referee.read or referee.parse first")
    sight = PUBLIC if public else EVERYTHING
    case = family_of(log.game.rules).case(log, sight)
    if own_rules := tuple(validators):
        case.add_validators(own_rules)
    return report_on(log, Findings(case, Work(work)))


def report_on(log: Log, findings: Findings) -> Report:
    mends: tuple[Suggestion, ...] = ()
    if findings.conflict and findings.complete:
        mends = suggestions(log, findings.case, findings.conflict.evidence, findings.work)
    variants = tuple(variants_that_fit(log, findings))
    findings = allowing_for_a_lapse(log, findings)
    case, players = findings.case, log.players
    outcome, penalties = findings.outcome(), Penalties(findings)
    paid = payments(outcome.stakes, penalties.fines, log.game) if findings.possible else []
    chips = net_chips(players, paid)
    doubts = list(findings.doubts(log)) if isinstance(findings, LenientFindings) else []
    return Report(
        id=log.header.id,
        date=log.header.date,
        game=log.game.name,
        players=players,
        status=_status(findings),
        complete=findings.complete and outcome.whole,
        infractions=_infractions(findings, penalties),
        disputes=tuple(_dispute(case, group, proof, penalties) for group, proof in sorted(findings.disputes.items())),
        doubts=tuple(sorted(doubts, key=lambda doubt: doubt.line)),
        rulings=penalties.decisions(),
        charged=penalties.charged(),
        fewest_offences=findings.fewest,
        impossible_at=case.line(findings.conflict.at) if findings.conflict else None,
        conflict=_conflict(case, findings.conflict, mends) if findings.conflict else None,
        finished=outcome.finished,
        ending=outcome.ending,
        winners=tuple(players[seat] for seat in outcome.winners),
        books={player: tuple(books) for player, books in zip(players, outcome.books, strict=True)},
        scores=outcome.scores,
        lost=None if outcome.lost is None else dict(zip(players, outcome.lost, strict=True)),
        deals=tuple(outcome.deals),
        chips=chips,
        payments=tuple(paid),
        settlement=settle(chips),
        notes=(*log.notes, *log.game.notes, *_assumptions(log, findings), *outcome.notes, *penalties.notes, *variants),
    )


def _status(findings: Findings) -> Status:
    if not findings.possible:
        return "undecided" if findings.possible is None else "impossible"
    outcome = findings.case.replay.outcome
    if findings.is_unfair or outcome.breaches:
        return "infractions"
    return "clean" if outcome.whole else "undecided"


def _suspect(case: Case, offence: Offence) -> tuple[int, int, str, str, str | None]:
    _, move, line = case.replay.entries[offence.at]
    return line, move, case.replay.players[offence.seat], str(offence.kind), offence.rank


def _lines(case: Case, proof: Proof) -> tuple[int, ...]:
    return tuple(sorted(set(map(case.line, proof.evidence))))


def _explanation(headline: str, *steps: str | Reason) -> str:
    return "\n".join([headline, *(step if isinstance(step, str) else step.text for step in steps)])


def _infractions(findings: Findings, penalties: Penalties) -> tuple[Infraction, ...]:
    case = findings.case
    breaches = case.replay.outcome.breaches if findings.possible else {}
    found = {offence: (Proof(offence.at, [offence.at], []), deed) for offence, deed in breaches.items()}
    found |= {offence: (proof, case.accusation(offence)) for offence, proof in findings.proven.items()}
    return tuple(
        Infraction(
            *_suspect(case, offence),
            proven_at=case.line(proof.at),
            evidence=_lines(case, proof),
            explanation=_explanation(f"{opening(deed)}.", *proof.reasons),
            accusation=f"{opening(deed)}.",
            reasons=tuple(proof.reasons),
            consequence=consequence(penalties, offence),
        )
        for offence, (proof, deed) in sorted(found.items(), key=lambda item: item[0][:3])
    )


def _dispute(case: Case, group: Group, proof: Proof, penalties: Penalties) -> Dispute:
    accusations = tuple(f"at line {case.line(offence.at)}, {case.accusation(offence)}" for offence in group)
    return Dispute(
        suspects=tuple(Suspect(*_suspect(case, offence)) for offence in group),
        proven_at=case.line(proof.at),
        evidence=_lines(case, proof),
        explanation=_explanation(capitalised(DISPUTED), *(f"- {deed}" for deed in accusations), *proof.reasons),
        accusations=accusations,
        reasons=tuple(proof.reasons),
        decided=any(penalties.rulings.on(offence) for offence in group),
    )


def _conflict(case: Case, proof: Proof, mends: tuple[Suggestion, ...]) -> Conflict:
    lines = _lines(case, proof)
    cannot = {1: "cannot", 2: "cannot both"}.get(len(lines), "cannot all")
    headline = f"{capitalised(lines_named(lines))} {cannot} be true."
    explanation = _explanation(headline, *proof.reasons, *(mend.text for mend in mends))
    return Conflict(lines, explanation, headline, tuple(proof.reasons), mends)


def _assumptions(log: Log, findings: Findings) -> Iterator[str]:
    if not log.events:
        yield "The log has no moves."
    elif log.header.dealer is None and log.header.kept != "score":
        yield f"The log names no dealer, so {does(log.dealer, 'is')} taken to have dealt."
    if Correct in set(map(type, log.events)):
        lines = [line for event, line in zip(log.events, log.lines, strict=True) if isinstance(event, Correct)]
        yield f"Corrections at {lines_named(lines)} are applied in place, and cited by the lines that they correct."
    if not findings.complete:
        yield "The solver's limit was reached. Whatever that left open is not charged."
