"""The offences of procedure that any game can have. Each function is one offence, and gives its breach if any."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.engine.conditions import Term
from referee.english import listed, subject, whom, whose
from referee.model.offence_kinds import OffenceKind


class Breach(NamedTuple):
    """An offence that anyone at the table could see: what the player did, and what was so if it did not happen.

    Where the log leaves the play open, `when` is the condition under which it happened.
    """

    kind: str
    accusation: str
    innocence: str = ""
    when: Term = True


def out_of_turn(player: str, deed: str, due: Sequence[str]) -> Breach | None:
    if player in due or not due:
        return None
    turn = listed(map(whom, due), "or")
    return Breach(
        OffenceKind.OUT_OF_TURN,
        f"{subject(player)} {deed} when the turn was with {turn}",
        f"it was {whose(player)} turn",
    )


def played_after_end(player: str, deed: str, ended: str | None, perhaps: Term) -> Breach:
    """`ended` names the line at which play ended. Where that is not known, `perhaps` is the condition that it had."""
    deed = f"{subject(player)} {deed} after play had ended{f' at {ended}' if ended else ''}"
    return Breach(OffenceKind.PLAYED_AFTER_END, deed, "the game was not over", ended is not None or perhaps)
