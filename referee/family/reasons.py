"""The steps of a proof: each is a sentence, with the technique that it uses."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from referee.english import whose
from referee.model.numbering import Numbering
from referee.model.values import Record

MOST_STEPS = 8
"""A proof with more steps than this is folded."""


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
    """One step of an argument. If it is about a line of the log, that is `line`, and `text` opens with its `label`.

    In a long argument, reasons that belong together have the same `step`, which names them. The last of those says
    what follows from the rest. Every step of a proof has its `technique`; a sentence that proves nothing has None.

    In a proof of more than eight steps, one has a `gist`: a sentence that gives the argument up to and including that
    step, and that is shown in its place until the reader asks for more.
    """

    text: str
    line: int | None = None
    step: str | None = None
    technique: Technique | None = None
    label: str | None = None
    gist: str | None = None


def citing(
    numbering: Numbering, line: int, text: str, technique: Technique | None = None, *, joint: str = ": "
) -> Reason:
    """`Line 5: ` and the text."""
    label = numbering.label(line)
    return Reason(f"{label}{joint}{text}", line, technique=technique, label=label)


def inferred(technique: Technique, text: str) -> Reason:
    """A step that cites no line of its own."""
    return Reason(text, technique=technique)


def folded_if_long(reasons: Sequence[Reason], gist: str, *, to_come: int = 0) -> list[Reason]:
    """The reasons, with the gist on the last if they and the steps still `to_come` are too many to show at once."""
    if len(reasons) + to_come <= MOST_STEPS:
        return list(reasons)
    return [*reasons[:-1], replace(reasons[-1], gist=gist)]


def in_brief(reasons: Sequence[Reason], numbering: Numbering) -> list[Reason]:
    """For plain text, in which nothing unfolds: the gist and its lines stand in for the steps that it folds."""
    for last, reason in enumerate(reasons):
        if reason.gist:
            lines = sorted({step.line for step in reasons[:last] if step.line})
            source = f", from {numbering.names(lines)}" if lines else ""
            return [Reason(reason.gist), Reason(f"That takes {last + 1} steps{source}."), *reasons[last + 1 :]]
    return list(reasons)


class Argument(NamedTuple):
    """Why something is certain. Unless `says_it`, the conclusion has yet to be drawn."""

    reasons: list[Reason]
    says_it: bool = False


_LIMIT_REACHED = "No other deal fits the log, but the solver's limit was reached before the lines were found."
OUT_OF_WORK = Argument([inferred(Technique.SEARCH, _LIMIT_REACHED)], says_it=True)


def own_hand(player: str) -> Argument:
    return Argument([inferred(Technique.RECORD, f"It is {whose(player)} own hand.")], says_it=True)
