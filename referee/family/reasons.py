"""The steps of a proof: each is a sentence, with the technique that it uses."""

from enum import StrEnum
from typing import NamedTuple

from referee.english import whose
from referee.model.values import Record


class Technique(StrEnum):
    """How a step of a proof is arrived at, from the easiest to the hardest."""

    RECORD = "record"
    """The log says so, or the viewer's own cards do."""
    RULE = "rule"
    """An ask, an answer or a draw shows it, if it was fair."""
    TRACING = "tracing"
    """A card is in one place at a time, and stays there until a move takes it away."""
    OTHER_HANDS = "other-hands"
    """Every other hand is ruled out."""
    OTHER_CARDS = "other-cards"
    """A player must hold a card of some rank, and its other cards are ruled out."""
    UNSHOWN_BOOK = "unshown-book"
    """Play went on with no book shown, so the player had none."""
    CHAIN = "chain"
    """Several such deductions about one rank build on each other."""
    COUNT = "count"
    """Some hands would need more cards than they have room for."""
    FEWEST_OFFENCES = "fewest-offences"
    """Anything else would need more offences than the log forces."""
    SEARCH = "search"
    """The solver found that no other deal fits, and no plainer argument was found."""


class Reason(Record, frozen=True):
    """One step of an argument. If it is about a line of the log, that is `line`, and `text` opens with it.

    In a long argument, reasons that belong together have the same `step`, which names them. The last of those says
    what follows from the rest. Every step of a proof has its `technique`; a sentence that proves nothing has None.
    """

    text: str
    line: int | None = None
    step: str | None = None
    technique: Technique | None = None


def inferred(technique: Technique, text: str) -> Reason:
    """A step that cites no line of its own."""
    return Reason(text, technique=technique)


class Argument(NamedTuple):
    """Why something is certain. Unless `says_it`, the conclusion has yet to be drawn."""

    reasons: list[Reason]
    says_it: bool = False


_LIMIT_REACHED = "No other deal fits the log, but the solver's limit was reached before the lines were found."
OUT_OF_WORK = Argument([inferred(Technique.SEARCH, _LIMIT_REACHED)], says_it=True)


def own_hand(player: str) -> Argument:
    return Argument([inferred(Technique.RECORD, f"It is {whose(player)} own hand.")], says_it=True)
