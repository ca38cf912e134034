"""The offences of procedure that any game can have. Each function is one offence, and gives its breach if any."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.english import listed, subject, whom
from referee.model.offence_kinds import OffenceKind


class Breach(NamedTuple):
    """An offence that anyone at the table could see, and what the player did, as a clause."""

    kind: OffenceKind
    accusation: str


def out_of_turn(player: str, deed: str, due: Sequence[str]) -> Breach | None:
    if player in due or not due:
        return None
    turn = listed(map(whom, due), "or")
    return Breach(OffenceKind.OUT_OF_TURN, f"{subject(player)} {deed} when the turn was with {turn}")


def played_after_end(player: str, deed: str, ended: int | None) -> Breach | None:
    if ended is None:
        return None
    return Breach(OffenceKind.PLAYED_AFTER_END, f"{subject(player)} {deed} after play had ended at line {ended}")
