"""What whoever runs a table may decide, in any game."""

from referee.english import does, opening, whose
from referee.events import Correct, End, Ruling
from referee.family.forms import Blank, Form, Tap, form, named
from referee.live.table import Table
from referee.model.log import Log
from referee.verdict.report import Decision, Report, Suspect

_CONDUCT = "conduct"


def rulings(table: Table) -> list[Form]:
    forms, players = [], table.log.players
    if move := len(table.log.events):
        who, why = named("Who is fined?", "player", players), _why("signalling", "looking at another hand")
        forms.append(form("Fine a player", Ruling, who, why, move=move, decision="impose", kind=_CONDUCT))
    if not table.verdict.plain.finished:
        ways = [Tap("Stop, with no winner"), *(Tap(opening(does(player, "forfeits")), player) for player in players)]
        forms.append(form("Stop the game", End, Blank("How does it end?", ("forfeit",), ways)))
    return forms


def waivers(report: Report) -> list[Form | None]:
    """For each infraction and then each dispute, the ruling that lets the player off, if there is anything to pay."""
    fined: list[Suspect | None] = list(report.infractions)
    for dispute in report.disputes:
        by_one_player = len({suspect.player for suspect in dispute.suspects}) == 1
        fined.append(dispute.suspects[0] if by_one_player and not dispute.decided else None)
    return [
        _waiver(found) if found and report.charged[found.player] and not _is_waived(found, report) else None
        for found in fined
    ]


def reversals(report: Report, log: Log) -> list[Form | None]:
    """For each ruling that stands, what undoes it.

    A waiver is struck, and not answered by a penalty: that would stand even if the move were corrected later. What
    was waived before anyone confirmed it is then a doubt again, and is asked about.
    """
    forms: list[Form | None] = []
    for ruling in report.rulings:
        if not ruling.stands:
            forms.append(None)
        elif ruling.decision == "impose":
            forms.append(_waiver(ruling))
        else:
            label = f"Restore {whose(ruling.player)} fine"
            forms.append(form(label, Correct, move=log.lines.index(ruling.line) + 1, to=[]))
    return forms


def _is_waived(found: Suspect, report: Report) -> bool:
    return any(ruling.stands and ruling.decision == "waive" and ruling.speaks_of(found) for ruling in report.rulings)


def _waiver(found: Suspect | Decision) -> Form:
    matter = {"move": found.move, "player": found.player, "kind": found.kind, "rank": found.rank}
    why = _why("an honest mistake", "misheard", "still learning")
    return Form(f"Waive {whose(found.player)} fine", {"event": "ruling", "decision": "waive", **matter}, [why], "more")


def _why(*reasons: str) -> Blank:
    return Blank("Why?", ("reason",), [Tap(reason, reason) for reason in reasons], typed="text")
