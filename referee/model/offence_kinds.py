"""The names of the offences, as logs and reports spell them. Each family says when one happens."""

from enum import StrEnum


class OffenceKind(StrEnum):
    ASKED_HELD_CARD = "asked-held-card"
    ASKED_WITHOUT_RANK = "asked-without-rank"
    WITHHELD_CARD = "withheld-card"
    UNSHOWN_BOOK = "unshown-book"
    UNSHOWN_DRAW = "unshown-draw"
    ILLEGAL_EXCHANGE = "illegal-exchange"
    FALSE_CALL = "false-call"
    UNSHOWN_HAND = "unshown-hand"
    OUT_OF_TURN = "out-of-turn"
    WRONG_CARD = "wrong-card"
    WRONG_TARGET = "wrong-target"
    EXTRA_DRAW = "extra-draw"
    PLAYED_AFTER_END = "played-after-end"


PROCEDURE = (
    OffenceKind.OUT_OF_TURN,
    OffenceKind.WRONG_CARD,
    OffenceKind.WRONG_TARGET,
    OffenceKind.EXTRA_DRAW,
    OffenceKind.PLAYED_AFTER_END,
)
"""The offences that need no hidden card, and cost nothing unless `penalty` names them."""
