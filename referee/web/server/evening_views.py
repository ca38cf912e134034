"""What a view of one game owes to the rest of the evening, and how its last deal ended."""

from msgspec.structs import replace

from referee.english import does, opening
from referee.model.log import Log
from referee.model.match_rules import MatchRules
from referee.verdict.deal_words import losses_in
from referee.verdict.report import Report
from referee.web.server.dealt_sitting import DealtSitting
from referee.web.server.messages import DealEnded, Role, TableView
from referee.web.server.sitting import Sitting


def within_the_evening(view: TableView, role: Role, sitting: Sitting) -> TableView:
    """Only the game in hand has a rematch. An earlier one can be put right, but its dealt cards are played no more."""
    may = [*view.may, "settle"] if role == "host" else list(view.may)
    if not sitting.is_earlier:
        return replace(view, may=may)
    may = [what for what in may if what not in ("rematch", "hint")]
    if view.finished or not isinstance(sitting, DealtSitting):
        return replace(view, may=may)
    if role != "onlooker":
        may += ["review", "log"] if role == "host" else ["review"]
    return replace(
        view,
        may=may,
        headline="This game was given up.",
        players=[replace(player, to_act=False) for player in view.players],
        forms=view.forms if role == "host" else (),
    )


def last_deal(report: Report, log: Log) -> DealEnded | None:
    rules = log.game.rules
    if report.conflict or not report.deals or not isinstance(rules, MatchRules):
        return None
    deal = report.deals[-1]
    if deal.losers:
        outcome = opening(f"{', and '.join(losses_in(deal, rules).values())}.")
    elif deal.winners:
        outcome = opening(f"{does(deal.winners, 'wins')}.")
    else:
        outcome = deal.explanation
    reasons = [sentence for sentence in (deal.explanation, deal.tie_break) if sentence and sentence != outcome]
    return DealEnded(len(report.deals), outcome, " ".join(reasons))
