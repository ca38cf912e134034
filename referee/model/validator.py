"""A rule of a user's own, checked as far as it can be before it meets a game."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from string import Formatter
from typing import Any, TypeGuard

import msgspec

from referee import events, limits
from referee.english import listed
from referee.errors import RefereeError
from referee.model.judged_moves import Answering, Asking
from referee.model.offence_kinds import OffenceKind
from referee.user_text import folded, has_controls, hint, quoted

ON_ASKS = Asking, Answering
ON_EXCHANGES = (
    events.Pass, events.Knock, events.Swap, events.Buy, events.Barter,
    events.Draw, events.Take, events.Discard, events.Call,
)  # fmt: skip
_REPLACEABLE: dict[str, type] = {
    OffenceKind.ASKED_HELD_CARD: Asking,
    OffenceKind.ASKED_WITHOUT_RANK: Asking,
    OffenceKind.WITHHELD_CARD: Answering,
}
"""The built-in offences whose place a validator may take, each with what it is on."""
_KIND = re.compile(r"\w[\w -]{0,59}")
_ENDINGS = ".!? "


class ValidatorError(RefereeError, TypeError, ValueError):
    """A validator is badly written, has failed, or cannot be loaded. No verdict is given, and nothing is recorded."""


class Validator(msgspec.Struct, frozen=True):
    """A rule of your own, whose offence is called `kind`.

    It is judged at each move that it is `on`: `Asking`, `Answering`, or an event of an exchange game, such as
    `referee.events.Knock`. There `broken(hands, move)` gives the condition under which the offence happened.

    The offender pays `penalty` chips to each other player, by default the game's usual penalty. `says` is the
    accusation, in which `{player}` is filled in, and for an ask `{target}` and `{wanted}`. Raises `ValidatorError`.
    """

    kind: str
    on: type
    broken: Callable[[Any, Any], object]
    penalty: int | None = None
    says: str | None = None

    def __post_init__(self) -> None:
        if not is_kind(self.kind):
            raise ValidatorError(
                f'a validator\'s kind is a short name in small letters, like "early-knock", and not {self.kind!r}.'
            )
        if fault := self._fault_in_on() or self._fault_in_broken() or self._fault_in_penalty() or self._fault_in_says():
            raise ValidatorError(f"the validator {quoted(self.kind)} {fault}")

    def _fault_in_on(self) -> str | None:
        if self.on not in (*ON_ASKS, *ON_EXCHANGES):
            exchanges = listed((event.__name__ for event in ON_EXCHANGES), "or")
            return (
                f"cannot be on {getattr(self.on, '__name__', None) or repr(self.on)}. It must be on Asking or "
                f"Answering, from referee.validators, or for an exchange game on {exchanges}, from referee.events."
            )
        if self.kind in list(OffenceKind) and _REPLACEABLE.get(self.kind) is not self.on:
            return "has the name of a built-in offence, whose place it cannot take. Choose another."
        return None

    def _fault_in_broken(self) -> str | None:
        if callable(self.broken):
            return None
        return f"needs a function of the hands and the move, and has {self.broken!r}."

    def _fault_in_penalty(self) -> str | None:
        if self.penalty is None or (type(self.penalty) is int and 0 <= self.penalty <= limits.CHIPS):
            return None
        return f"cannot have the penalty {self.penalty!r}. It is a whole number from 0 to {limits.CHIPS:,}."

    def _fault_in_says(self) -> str | None:
        if self.says is None:
            return None
        if not (isinstance(self.says, str) and self.says.strip(_ENDINGS)) or has_controls(self.says):
            return f"cannot say {self.says!r}. An accusation is one line of text."
        try:
            parts = list(Formatter().parse(self.says))
        except ValueError:
            return f"says {quoted(self.says)}, whose braces do not match."
        blanks = ("player", "target", "wanted") if self.on in ON_ASKS else ("player",)
        for _, blank, form, conversion in parts:
            if blank is not None and blank not in blanks:
                return f"says {quoted(f'{{{blank}}}')}, which cannot be filled in. {hint(blank, blanks)}"
            if form or conversion:
                return f"says {quoted(self.says)}. Write {{{blank}}} with nothing else in the braces."
        return None

    def accusation(self, **blanks: str) -> str | None:
        """What it `says`, as a clause without its closing punctuation.

        :meta private:
        """
        return self.says and self.says.strip().rstrip(_ENDINGS).format(**blanks)

    def __reduce__(self) -> tuple[Any, ...]:
        """Python pickles a function by its name, which a worker process cannot look up for a lambda, or for a
        function from a notebook or a file of rules. cloudpickle sends the code of those.
        """
        import cloudpickle

        try:
            return _unpickled, (self.kind, self.on, cloudpickle.dumps(self.broken), self.penalty, self.says)
        except ValidatorError:  # The function refers to a validator, which has said why it cannot be sent.
            raise
        except Exception as error:
            raise ValidatorError(
                f"the validator {quoted(self.kind)} cannot be sent to another process: {error}. "
                "Keep locks, files and connections out of its function, or use no worker processes."
            ) from error


def _unpickled(kind: str, on: type, broken: bytes, penalty: int | None, says: str | None) -> Validator:
    import pickle

    return Validator(kind, on, pickle.loads(broken), penalty, says)


def stand_ins(missing: Iterable[str]) -> tuple[Validator, ...]:
    """For each missing rule that took the place of a built-in one, a rule that is never broken.

    The missing rule may have allowed what the built-in one forbids, so to fall back on that could fine the innocent.
    """
    return tuple(Validator(kind, _REPLACEABLE[kind], lambda *_: False) for kind in missing if kind in _REPLACEABLE)


def is_kind(name: object) -> TypeGuard[str]:
    """Whether it can name an offence. It must read back the same from a header and from a ruling."""
    return isinstance(name, str) and bool(_KIND.fullmatch(name)) and name == folded(name)


def rules_named(kinds: Sequence[str]) -> str:
    """`the table's own rule "early-knock"`."""
    return f"the table's own {'rule' if len(kinds) == 1 else 'rules'} {listed(map(quoted, kinds))}"


def checked_validators(given: Iterable[Validator] | None) -> tuple[Validator, ...]:
    """What a caller has passed as `validators=`."""
    if given is None:
        return ()
    if isinstance(given, Validator):
        return (given,)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValidatorError(
            f"validators= takes a list of Validator, and not {given!r}. For a file, use referee.validators.load."
        )
    validators = tuple(given)
    for validator in validators:
        if not isinstance(validator, Validator):
            raise ValidatorError(f"{validator!r} is no Validator. Make one with Validator(kind, on, broken).")
    for kind, times in Counter(validator.kind for validator in validators).items():
        if times > 1:
            raise ValidatorError(f"two validators are called {quoted(kind)}. Give each a kind of its own.")
    return validators
