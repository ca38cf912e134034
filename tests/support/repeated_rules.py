"""Three built-in offences, written again as a user would. Each takes the place of the one that it repeats."""

import referee
from referee.validators import Answering, Asking, Validator


def asks_for_a_held_card(hands, ask):
    return hands.rules.ask == "card" and not hands.rules.ask_held and hands.holds(ask.player, ask.wanted)


def asks_without_the_rank(hands, ask):
    return not hands.rules.ask_without_rank and ~hands.at_least(ask.player, 1)


def keeps_a_card_back(hands, answer):
    if answer.wanted != answer.rank:
        return answer.card not in answer.lot.named and hands.holds(answer.target, answer.wanted)
    owes_all = hands.rules.give == "all" or not answer.lot.size
    return owes_all and hands.at_least(answer.target, answer.lot.size + 1)


REPEATED = [
    Validator("asked-held-card", Asking, asks_for_a_held_card),
    Validator("asked-without-rank", Asking, asks_without_the_rank),
    Validator("withheld-card", Answering, keeps_a_card_back),
]


def verdict_of(log, validators=(), *, public=False):
    """All of a report but its wording, and its choice among evidence or disputes that would do equally well."""
    report = referee.audit(log, validators=validators, public=public)
    proven = [(found.line, found.player, found.kind, found.rank, found.proven_at) for found in report.infractions]
    doubts = [(doubt.line, doubt.player, doubt.kind, doubt.proven_at) for doubt in report.doubts if not doubt.suspects]
    fields = "status", "complete", "charged", "fewest_offences", "impossible_at", "chips", "if_confirmed", "winners"
    return proven, doubts, bool(report.disputes), {field: getattr(report, field) for field in fields}
