"""Which technique a contradiction within one rank uses. That can be told from its premises, as none is to spare."""

from collections.abc import Collection, Iterable

from referee.engine.worlds import Offence
from referee.family.reasons import Technique
from referee.model.offence_kinds import OffenceKind

_DENIALS = OffenceKind.ASKED_HELD_CARD, OffenceKind.WITHHELD_CARD, OffenceKind.UNSHOWN_DRAW


def technique_of_line(fair: Iterable[Offence]) -> Technique:
    """For the step which says that a line had none of these offences."""
    if any(offence.kind == OffenceKind.UNSHOWN_BOOK for offence in fair):
        return Technique.UNSHOWN_BOOK
    return Technique.RULE


def technique_within_rank(
    fair: Collection[Offence],
    seats: int,
    *,
    lacking: Iterable[int] = (),
    having: Iterable[int] = (),
    own: Iterable[int] = (),
) -> Technique:
    """For the step that draws the conclusion from some lines, of which it takes these offences not to have happened.

    A fair line says that a seat has a card of the rank, or that it lacks one. So may a supposition, for the seats
    `having` and `lacking`. The `own` seats are those whose private cards are among the premises.
    """
    askers = [*having, *(offence.seat for offence in fair if offence.kind == OffenceKind.ASKED_WITHOUT_RANK)]
    deniers = {*lacking, *(offence.seat for offence in fair if offence.kind in _DENIALS)}
    if any(offence.kind not in (*_DENIALS, OffenceKind.ASKED_WITHOUT_RANK) for offence in fair):
        return Technique.CHAIN
    if not askers and len(deniers.union(own)) == seats:
        return Technique.OTHER_HANDS
    if not askers and len(deniers) <= 1:
        return Technique.TRACING
    if len(askers) == 1 and deniers <= set(askers):
        return Technique.OTHER_CARDS
    return Technique.CHAIN
