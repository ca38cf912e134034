"""Calling a user's validator, which may be badly written. Its faults become errors, and never verdicts."""

from collections.abc import Callable
from pathlib import PurePath
from traceback import extract_tb

from referee.engine.conditions import Term
from referee.english import opening
from referee.model.judged_moves import Earlier
from referee.model.validator import Validator, ValidatorError
from referee.user_text import printable, quoted


class Misuse(TypeError):
    """A validator has done what it may not, with its arguments or its result."""


def truth_of(answer: object) -> bool:
    """What a validator has returned, as a bool. `ask.earlier and …` gives an empty sequence, which means no."""
    if isinstance(answer, bool):
        return answer
    if isinstance(answer, Earlier | tuple | list | int) and not answer:
        return False
    if answer is None:
        raise Misuse("it gave None. Return a condition or a bool on every path")
    raise Misuse(f"it gave {answer!r} where a condition or a bool belongs")


def consult(
    validator: Validator, hands: object, move: object, as_term: Callable[[object], Term], where: Callable[[], str]
) -> Term:
    """The condition under which the move breaks the rule. Raises `ValidatorError`, and passes `NotRecorded` on.

    Moves are judged out of order, many times over, and some that were never made. So a validator that keeps notes
    between calls would accuse the innocent. Asking it twice catches the usual ways of doing that.
    """
    try:
        condition = as_term(validator.broken(hands, move))
        if as_term(validator.broken(hands, move)) != condition:
            raise Misuse('it gave two answers about one move. It must keep no state; look back with "earlier"')
    except Exception as error:
        raise ValidatorError(f"the validator {quoted(validator.kind)} failed {where()}: {_cause(error)}") from error
    return condition


def not_allowed(accusation: str) -> str:
    """Why a dealer refuses a move."""
    return f"a rule of this table's own forbids that. It would say: {opening(accusation)}."


def not_applied(validator: Validator) -> str:
    """The note for a move at which it raised `NotRecorded`."""
    return f"the rule {validator.kind} is not applied, since it looks back at play that the log does not record."


def _cause(error: Exception) -> str:
    what = str(error) if isinstance(error, Misuse) else f"{type(error).__name__}: {error}"
    # The first frame is that of `consult`. The second, if there is one, is the validator's own.
    frames = [frame for frame in extract_tb(error.__traceback__)[1:2] if frame.filename != __file__]
    place = "".join(f" ({PurePath(frame.filename).name}, line {frame.lineno})" for frame in frames)
    return printable(f"{what.removesuffix('.')}{place}.")
