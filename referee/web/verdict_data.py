"""A report, as `components/verdict.js` shows it. The sentences are those of the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from referee.english import capitalised, counted, does, listed, opening
from referee.events import Claim, Round
from referee.family.outcome import DealResult
from referee.family.reasons import Reason
from referee.model.log import Log
from referee.model.match_rules import MatchRules
from referee.model.values import Record
from referee.verdict import words
from referee.verdict.report import DISPUTED, Conflict, Dispute, Doubt, Infraction, Report, Suggestion


class Finding(Record, frozen=True, kw_only=True):
    """An infraction, a dispute, a doubt or a clash, in one shape. `label` names its kind, and `where` its moves."""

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


def verdict_data(report: Report, log: Log) -> dict[str, Any]:
    """Plain data, ready for JSON. It holds no card that the report does not, so a public report stays public."""
    columns, scored = words.standings(report, log.game.rules), not report.conflict
    rows = [
        {"player": player, "cells": [column[player] for column in columns.values()], "chips": report.chips[player]}
        for player in report.players
    ]
    return {
        "status": report.status,
        "summary": report.summary(),
        "findings": [found.to_dict() for found in findings(report, log)],
        "rulings": [words.ruling_made(ruling, report).to_dict() for ruling in report.rulings],
        "claims": [claim.to_dict() for claim in _wrong_claims(report, log) if scored],
        "deals": list(_deals(report, log)) if scored else [],
        "payments": [row.to_dict() for row in words.payment_rows(report.payments)],
        "standings": {"columns": list(columns), "rows": rows if scored else []},
        "unpinned": list(words.unpinned(report)),
        "teams": list(words.team_scores(report)) if scored else [],
        "result": words.result(report) if scored else "Nobody pays until the log is mended.",
        "settlement": words.settling(report.settlement),
        "notes": list(report.notes),
    }


def findings(report: Report, log: Log) -> list[Finding]:
    """The infractions, then the disputes, the doubts and any clash, each in the report's order."""
    return [
        *map(_infraction, report.infractions),
        *(_dispute(dispute, report, log) for dispute in report.disputes),
        *map(_doubt, report.doubts),
        *([_clash(report.conflict)] if report.conflict else []),
    ]


def _infraction(found: Infraction) -> Finding:
    return Finding(
        kind="infraction",
        label="Infraction",
        where=f"move {found.move}",
        heading=Reason(f"Line {found.line}: {found.accusation}{words.when_proven(found)}", found.line),
        reasons=found.reasons,
        consequences=[found.consequence],
        evidence=found.evidence,
        proven_at=found.proven_at,
    )


def _dispute(dispute: Dispute, report: Report, log: Log) -> Finding:
    moves = sorted({suspect.move for suspect in dispute.suspects})
    deeds = zip(dispute.accusations, dispute.suspects, strict=True)
    return Finding(
        kind="dispute",
        label="Dispute",
        where=f"move {listed(moves, 'or')}",
        heading=Reason(capitalised(DISPUTED)),
        suspects=[Reason(f"{capitalised(deed)}.", suspect.line) for deed, suspect in deeds],
        reasons=dispute.reasons,
        consequences=[words.standing(dispute), *words.paid_for(dispute, report)],
        remedies=list(words.rulings_that_decide(dispute, log.game)),
        evidence=dispute.evidence,
    )


def _doubt(doubt: Doubt) -> Finding:
    return Finding(
        kind="doubt",
        label="Doubt",
        where=f"move {doubt.move}",
        heading=Reason(f"Line {doubt.line}: {doubt.accusation}", doubt.line),
        consequences=[words.NOT_CHARGED],
        remedies=[*_mends(doubt.unless), words.Remedy(doubt.to_settle)],
    )


def _clash(conflict: Conflict) -> Finding:
    return Finding(
        kind="impossible",
        label="Impossible",
        heading=Reason(conflict.headline),
        reasons=conflict.reasons,
        consequences=[words.NOBODY_CHARGED],
        remedies=_mends(conflict.suggestions),
        evidence=conflict.lines,
    )


def _mends(suggestions: Iterable[Suggestion]) -> list[words.Remedy]:
    return [words.Remedy(mend.text, mend.correct) for mend in suggestions]


def _wrong_claims(report: Report, log: Log) -> Iterator[Reason]:
    for event, _, line in log.entries:
        if isinstance(event, Claim) and not words.is_right(event):
            yield Reason(f"Line {line}: {' '.join(words.claim_made(event, report, log.game))}", line)


def _deals(report: Report, log: Log) -> Iterator[dict[str, Any]]:
    starts = [entry.line for entry in log.entries if entry is log.entries[0] or isinstance(entry.event, Round)]
    lost = Counter[str]()
    for number, deal in enumerate(report.deals, 1):
        lost.update(dict.fromkeys(deal.losers, deal.lives))
        yield {
            "label": f"Deal {number}",
            "start": max(line for line in starts if line == starts[0] or line < deal.line),
            "line": deal.line,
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
