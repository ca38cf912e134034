"""A report, as `components/verdict.js` shows it. It has the terminal's sentences, with house rules by label."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from referee.events import Claim
from referee.family.reasons import Reason, citing
from referee.model.log import Log
from referee.model.presets import title_of
from referee.study.course.own_game import has_puzzles
from referee.verdict import words
from referee.verdict.deal_words import after_deal, shown_at
from referee.verdict.finding_words import findings
from referee.verdict.report import Report, Variant
from referee.web.page_words import for_a_page
from referee.web.rule_labels import rule_label, value_label


def verdict_data(report: Report, log: Log, *, checking: bool = False) -> dict[str, Any]:
    """Plain data, ready for JSON. It holds no card that the report does not, so a public report stays public.

    With `checking`, the notes may point to the controls of "Check a log".
    """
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
        "notes": [for_a_page(note, checking=checking) for note in _notes(report)],
        "has_puzzles": has_puzzles(log.game),
    }


def _notes(report: Report) -> list[str]:
    variants = report._origin.variants
    return [*report.notes[: len(report.notes) - len(variants)], *map(_as_on_the_form, variants)]


def _as_on_the_form(variant: Variant) -> str:
    """The game or the house rules go by the names that they have when a table is set up."""
    if game := dict(variant.settings).get("game"):
        return f"As a game of {title_of(game)}, {variant.effect}."
    rules = [f'"{rule_label(key)}" set to "{value_label(key, value)}"' for key, value in variant.settings]
    return f"With the house rule{'s' if len(rules) > 1 else ''} {' and '.join(rules)}, {variant.effect}."


def _wrong_claims(report: Report, log: Log) -> Iterator[Reason]:
    for event, _, line in log.entries:
        if isinstance(event, Claim) and not words.is_right(event):
            yield citing(log.numbering, line, " ".join(words.claim_made(event, report, log.game)))


def _deals(report: Report, log: Log) -> Iterator[dict[str, Any]]:
    lost, deck = Counter[str](), log.game.deck
    for number, deal in enumerate(report.deals, 1):
        lost.update(deal.lost)
        line = shown_at(deal, log)
        yield {
            "label": f"Deal {number}",
            "shown_at": line,
            "where": log.numbering.name(deal.line),
            "hands": [hand.to_dict() | {"cards": " ".join(map(deck.show, hand.cards))} for hand in deal.hands],
            "text": deal.explanation,
            "tie_break": deal.tie_break,
            "after": list(after_deal(deal, lost, log)),
        }
