"""The steps of an argument, once they are put into words."""

from typing import NamedTuple

from referee.english import whose
from referee.model.values import Record


class Reason(Record, frozen=True):
    """One step of an argument. If it is about a line of the log, that is `line`, and `text` opens with it.

    In a long argument, reasons that belong together have the same `step`, which names them. The last of those says
    what follows from the rest.
    """

    text: str
    line: int | None = None
    step: str | None = None


class Argument(NamedTuple):
    """Why something is certain. Unless `says_it`, the conclusion has yet to be drawn."""

    reasons: list[Reason]
    says_it: bool = False


OUT_OF_WORK = Argument(
    [Reason("No other deal fits the log, but the solver's limit was reached before the lines were found.")], True
)


def own_hand(player: str) -> Argument:
    return Argument([Reason(f"It is {whose(player)} own hand.")], says_it=True)
