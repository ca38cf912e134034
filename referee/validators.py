"""Rules of your own for the asking games. Provisional: this module may change between releases.

A `Validator` names a kind of offence, the step that it judges (`Asking` blames the asker, and `Answering`
the player asked), and a function from one rank's `Hands` and that step to the condition for the offence.
"""

from referee.asking.own_rules import Hands, Validator
from referee.asking.steps import Answering, Asking
from referee.engine.conditions import Condition

__all__ = ["Answering", "Asking", "Condition", "Hands", "Validator"]
