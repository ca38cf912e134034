"""What whoever runs a table may decide, in any game."""

from referee.english import does, opening, whose
from referee.events import End, Ruling
from referee.live.pad.forms import Blank, Form, Tap, form, named
from referee.live.table import Table
from referee.verdict.report import Infraction, Report

_CONDUCT = "conduct"


def rulings(table: Table) -> list[Form]:
    forms, players = [], table.log.players
    if move := len(table.log.events):
        who, why = named("Who is fined?", "player", players), _why("signalling", "looking at another hand")
        forms.append(form("Fine a player", Ruling, who, why, move=move, decision="impose", kind=_CONDUCT))
    if not table.report().finished:
        ways = [Tap("Stop, with no winner"), *(Tap(opening(does(player, "forfeits")), player) for player in players)]
        forms.append(form("Stop the game", End, Blank("How does it end?", ("forfeit",), ways)))
    return forms


def waiver(found: Infraction, report: Report) -> Form | None:
    """The ruling that lets the player off, unless that is done, or the player has nothing to pay."""
    matter = {"move": found.move, "player": found.player, "kind": found.kind, "rank": found.rank}
    waived = (ruling.to_dict() for ruling in report.rulings if ruling.stands and ruling.decision == "waive")
    if not report.charged[found.player] or any(all(r[key] in (None, matter[key]) for key in matter) for r in waived):
        return None
    why = _why("an honest mistake", "misheard", "still learning")
    entry = {"event": "ruling", "decision": "waive", **matter}
    return Form(f"Waive {whose(found.player)} fine", entry, [why], "more")


def _why(*reasons: str) -> Blank:
    return Blank("Why?", ("reason",), [Tap(reason, reason) for reason in reasons], typed="text")
