"""A report, as `components/verdict.js` shows it. The sentences are those of the terminal."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from referee.english import counted, does, opening
from referee.events import Claim, Round
from referee.family.outcome import DealResult
from referee.family.reasons import Reason, citing
from referee.model.log import Log
from referee.model.match_rules import MatchRules
from referee.verdict import words
from referee.verdict.finding_words import findings
from referee.verdict.report import Report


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
        "findings": [found.to_dict() for found in findings(report, numbering, log.game)],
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


def _wrong_claims(report: Report, log: Log) -> Iterator[Reason]:
    for event, _, line in log.entries:
        if isinstance(event, Claim) and not words.is_right(event):
            yield citing(log.numbering, line, " ".join(words.claim_made(event, report, log.game)))


def _deals(report: Report, log: Log) -> Iterator[dict[str, Any]]:
    starts = [entry.line for entry in log.entries if entry is log.entries[0] or isinstance(entry.event, Round)]
    lost = Counter[str]()
    for number, deal in enumerate(report.deals, 1):
        lost.update(deal.lost)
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
    for lives in sorted(set(deal.lost.values())):
        losers = [player for player in deal.losers if deal.lost[player] == lives]
        loss = counted(lives, "letter") if rules.word else counted(lives, "life", "lives")
        yield opening(f"{does(losers, 'takes' if rules.word else 'loses')} {loss}.")
    title, left = words.losses({player: lost[player] for player in log.players}, rules, "none")
    yield f"{title}: {'; '.join(f'{player} {cell}' for player, cell in left.items())}."
