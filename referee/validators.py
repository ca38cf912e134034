"""Rules of your own.

A `Validator` names a kind of offence, the moves that it judges, and a function that says when one breaks the rule.
For an ask, that function gets the `Hands` and an `Asking` or an `Answering`. For a move of an exchange game, it gets
the `Seating` and a `PublicMove`.
"""

from referee.asking.hands import Condition, Hands
from referee.formats.validator_file import load
from referee.matches.own_rules import Seating
from referee.model.judged_moves import Answering, Asking, EarlierAsk, PublicMove
from referee.model.validator import Validator, ValidatorError

__all__ = [
    "Answering", "Asking", "Condition", "EarlierAsk", "Hands", "PublicMove", "Seating", "Validator", "ValidatorError",
    "load",
]  # fmt: skip
