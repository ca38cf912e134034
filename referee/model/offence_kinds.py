"""The names of the offences, as logs and reports spell them. Each family says when one happens."""

from enum import StrEnum
from typing import TYPE_CHECKING, Literal, cast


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


# The `kind` of a finding. A type checker knows only the built-in names, so that it can catch a misspelt one. When
# the program runs it is any text, because a validator has a name of its own.
if TYPE_CHECKING:
    KindName = Literal[
        "asked-held-card", "asked-without-rank", "withheld-card", "unshown-book", "unshown-draw", "illegal-exchange",
        "false-call", "unshown-hand", "out-of-turn", "wrong-card", "wrong-target", "extra-draw", "played-after-end",
    ]  # fmt: skip
else:
    KindName = str

PROCEDURE = (
    OffenceKind.OUT_OF_TURN,
    OffenceKind.WRONG_CARD,
    OffenceKind.WRONG_TARGET,
    OffenceKind.EXTRA_DRAW,
    OffenceKind.PLAYED_AFTER_END,
)
"""The offences that need no hidden card, and cost nothing unless `penalty` names them."""


def kind_name(kind: str) -> KindName:
    """A built-in kind or a validator's, as a report holds it."""
    return cast(KindName, str(kind))


_IN_WORDS: dict[str, str] = {
    OffenceKind.ASKED_HELD_CARD: "asking for a card already held",
    OffenceKind.ASKED_WITHOUT_RANK: "asking without a card of that kind",
    OffenceKind.WITHHELD_CARD: "keeping a card back",
    OffenceKind.UNSHOWN_BOOK: "not showing a book",
    OffenceKind.UNSHOWN_DRAW: "not showing a lucky draw",
    OffenceKind.ILLEGAL_EXCHANGE: "an exchange against the rules",
    OffenceKind.FALSE_CALL: "a false call",
    OffenceKind.UNSHOWN_HAND: "not showing a winning hand",
    OffenceKind.OUT_OF_TURN: "playing out of turn",
    OffenceKind.WRONG_CARD: "handing over the wrong card",
    OffenceKind.WRONG_TARGET: "asking the wrong player",
    OffenceKind.EXTRA_DRAW: "drawing a card that was not due",
    OffenceKind.PLAYED_AFTER_END: "playing on after the end",
}


def offence_in_words(kind: str) -> str:
    """For a reader, to follow "a fine for". A kind of the user's own is spelt with spaces."""
    return _IN_WORDS.get(kind) or kind.replace("-", " ").replace("_", " ")
