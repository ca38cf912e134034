"""Calling a user's validator, which may be badly written. Its faults become errors, and never verdicts."""

import os
from collections.abc import Callable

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
    except (Exception, SystemExit) as error:  # An exit code of its own would pass for a verdict.
        raise ValidatorError(f"the validator {quoted(validator.kind)} failed {where()}: {_cause(error)}") from error
    return condition


def not_allowed(accusation: str) -> str:
    """Why a dealer refuses a move."""
    return f"a rule of this table's own forbids that. It would say: {opening(accusation)}."


def not_applied(validator: Validator) -> str:
    """The note for a move at which it raised `NotRecorded`."""
    return f"the rule {quoted(validator.kind)} is not applied, since it looks back at play that is not recorded."


def _cause(error: BaseException) -> str:
    what = str(error) if isinstance(error, Misuse) else f"{type(error).__name__}: {error}"
    # The first frame is that of `consult`. The second, if there is one, is the validator's own.
    own = error.__traceback__ and error.__traceback__.tb_next
    place = ""
    if own and not own.tb_frame.f_globals.get("__name__", "").startswith("referee."):
        place = f" ({os.path.basename(own.tb_frame.f_code.co_filename)}, line {own.tb_lineno})"
    return printable(f"{what.removesuffix('.')}{place}.")
