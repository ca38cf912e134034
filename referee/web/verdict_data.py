"""A report, as `components/verdict.js` shows it. The sentences are those of the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from referee.english import capitalised, counted, does, listed, opening
from referee.events import Claim, Round
from referee.family.outcome import DealResult
from referee.family.reasons import Reason
from referee.model.log import Log
from referee.model.match_rules import MatchRules
from referee.model.numbering import Numbering
from referee.model.values import Record
from referee.verdict import words
from referee.verdict.report import DISPUTED, Conflict, Dispute, Doubt, Infraction, Report, Suspect


class Finding(Record, frozen=True, kw_only=True):
    """An infraction, a dispute, a doubt or a clash, in one shape. `label` names its kind, and `where` its moves.

    `evidence` and `proven_at` are in the `unit` by which the log is cited: lines, or at a table moves.
    """

    kind: Literal["infraction", "dispute", "doubt", "impossible"]
    label: str
    where: str = ""
    heading: Reason
    suspects: Sequence[Reason] = ()
    reasons: Sequence[Reason] = ()
    consequences: Sequence[str] = ()
    remedies: Sequence[words.Remedy] = ()
    evidence: Sequence[int] = ()
    proven_at: int | None = None
    unit: str


def verdict_data(report: Report, log: Log) -> dict[str, Any]:
    """Plain data, ready for JSON. It holds no card that the report does not, so a public report stays public."""
    columns, scored = words.standings(report, log.game.rules), not report.conflict
    numbering = log.numbering
    rows = [
        {
            "player": player,
            "cells": [column[player] for column in columns.values()],
            "chips": report.chips[player],
            "if_confirmed": report.if_confirmed[player],
        }
        for player in report.players
    ]
    return {
        "status": report.status,
        "summary": report.summary(),
        "findings": [found.to_dict() for found in findings(report, log)],
        "rulings": [words.ruling_made(ruling, report, numbering).to_dict() for ruling in report.rulings],
        "claims": [claim.to_dict() for claim in _wrong_claims(report, log) if scored],
        "deals": list(_deals(report, log)) if scored else [],
        "unit": numbering.unit,
        "payments": [
            row.to_dict() | {"line": row.line and numbering.number(row.line)}
            for row in words.payment_rows(report.payments)
        ],
        "standings": {"columns": list(columns), "rows": rows if scored else []},
        "unpinned": list(words.unpinned(report)),
        "waiting": words.WHY_IN_DOUBT if report.doubts else "",
        "teams": list(words.team_scores(report)) if scored else [],
        "result": words.result(report) if scored else "Nobody pays until the log is mended.",
        "impossible": not scored,
        "settlement": words.settling(report.settlement),
        "notes": list(report.notes),
    }


def findings(report: Report, log: Log) -> list[Finding]:
    """The infractions, then the disputes, the doubts and any clash, each in the report's order."""
    numbering = log.numbering
    return [
        *(_infraction(found, numbering) for found in report.infractions),
        *(_dispute(dispute, report, log) for dispute in report.disputes),
        *(doubt_finding(doubt, numbering) for doubt in report.doubts),
        *([_clash(report.conflict, numbering)] if report.conflict else []),
    ]


def _infraction(found: Infraction, numbering: Numbering) -> Finding:
    return Finding(
        kind="infraction",
        label="Infraction",
        where=_where([found]),
        heading=_heading(found, numbering),
        reasons=found.reasons,
        consequences=[found.consequence],
        evidence=list(map(numbering.number, found.evidence)),
        proven_at=numbering.number(found.proven_at),
        unit=numbering.unit,
    )


def _dispute(dispute: Dispute, report: Report, log: Log) -> Finding:
    return Finding(
        kind="dispute",
        label="Dispute",
        where=_where(dispute.suspects),
        heading=Reason(capitalised(DISPUTED)),
        suspects=_suspects(dispute),
        reasons=dispute.reasons,
        consequences=[words.standing(dispute), *words.paid_for(dispute, report)],
        remedies=list(words.rulings_that_decide(dispute, log.game, log.numbering)),
        evidence=list(map(log.numbering.number, dispute.evidence)),
        unit=log.numbering.unit,
    )


def doubt_finding(doubt: Doubt, numbering: Numbering) -> Finding:
    return Finding(
        kind="doubt",
        label="Doubt",
        where=_where(doubt.offences),
        heading=Reason(doubt.accusation) if doubt.suspects else _heading(doubt, numbering),
        suspects=_suspects(doubt),
        reasons=doubt.reasons,
        consequences=[doubt.consequence],
        remedies=[*words.slips_that_clear(doubt), words.confirming(doubt)],
        evidence=list(map(numbering.number, doubt.evidence)),
        proven_at=numbering.number(doubt.proven_at),
        unit=numbering.unit,
    )


def _clash(conflict: Conflict, numbering: Numbering) -> Finding:
    return Finding(
        kind="impossible",
        label="Impossible",
        heading=Reason(conflict.headline),
        reasons=conflict.reasons,
        consequences=[words.NOBODY_CHARGED],
        remedies=[
            words.Remedy(words.slips_that_mend(conflict)),
            *(words.correcting(slip, slip.text) for slip in conflict.suggestions),
        ],
        evidence=list(map(numbering.number, conflict.lines)),
        unit=numbering.unit,
    )


def _where(offences: Sequence[Suspect]) -> str:
    return f"move {listed(sorted({offence.move for offence in offences}), 'or')}"


def _heading(found: Infraction | Doubt, numbering: Numbering) -> Reason:
    assert found.line
    return Reason(f"{numbering.label(found.line)}: {found.accusation}{words.when_proven(found, numbering)}", found.line)


def _suspects(found: Dispute | Doubt) -> list[Reason]:
    deeds = zip(found.accusations, found.suspects, strict=True)
    return [Reason(f"{capitalised(deed)}.", suspect.line) for deed, suspect in deeds]


def _wrong_claims(report: Report, log: Log) -> Iterator[Reason]:
    for event, _, line in log.entries:
        if isinstance(event, Claim) and not words.is_right(event):
            yield Reason(f"{log.numbering.label(line)}: {' '.join(words.claim_made(event, report, log.game))}", line)


def _deals(report: Report, log: Log) -> Iterator[dict[str, Any]]:
    starts = [entry.line for entry in log.entries if entry is log.entries[0] or isinstance(entry.event, Round)]
    lost = Counter[str]()
    for number, deal in enumerate(report.deals, 1):
        lost.update(dict.fromkeys(deal.losers, deal.lives))
        yield {
            "label": f"Deal {number}",
            "start": max(line for line in starts if line == starts[0] or line < deal.line),
            "line": log.numbering.number(deal.line),
            "text": deal.explanation,
            "after": list(_after(deal, lost, log)),
        }


def _after(deal: DealResult, lost: Counter[str], log: Log) -> Iterator[str]:
    rules = log.game.rules
    if not isinstance(rules, MatchRules) or rules.losses_allowed is None:
        return
    if deal.losers:
        loss = counted(deal.lives, "letter") if rules.word else counted(deal.lives, "life", "lives")
        yield opening(f"{does(deal.losers, 'takes' if rules.word else 'loses')} {loss}.")
    title, left = words.losses({player: lost[player] for player in log.players}, rules, "none")
    yield f"{title}: {'; '.join(f'{player} {cell}' for player, cell in left.items())}."
