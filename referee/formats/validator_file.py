"""A Python file of validators. To load one is to run it, so no log and no request may ever name one."""

import os
import sys
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from referee.model.validator import Validator, ValidatorError, checked_validators
from referee.user_text import printable

_MODULE = "_referee_rules"


def load(path: str | os.PathLike[str]) -> tuple[Validator, ...]:
    """Run a Python file, as `--validators` does, and give its validators. Raises `ValidatorError` and `OSError`.

    They are those in its list `VALIDATORS`; or without one, every validator that it names at the top level, alone or
    in a list.

    >>> [rule.kind for rule in referee.validators.load("examples/house_rules.py")]
    ['pestering', 'lone-ace', 'early-knock']
    """
    name, source = os.fspath(path), Path(path).read_bytes()
    try:
        names = _run(source, name)
        validators = checked_validators(names["VALIDATORS"] if "VALIDATORS" in names else _all_among(names))
    except (Exception, SystemExit) as error:  # An exit code of its own would pass for a verdict.
        raise ValidatorError(printable(_told(error, name))) from error
    if not validators:
        raise ValidatorError(
            printable(f"{name} has no validator. Name one at the top level, as in RULE = Validator(kind, on, broken).")
        )
    return validators


def _run(source: bytes, name: str) -> dict[str, Any]:
    """The module is known only while it runs, which dataclasses need. Were it known afterwards, cloudpickle would
    send its functions by name, and a worker could not find them.
    """
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = name
    try:
        exec(compile(source, name, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[_MODULE]
    return vars(module)


def _all_among(names: dict[str, Any]) -> list[Validator]:
    found: list[Validator] = []
    for value in names.values():
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, Validator) and item not in found:
                found.append(item)
    return found


def _told(error: BaseException, name: str) -> str:
    """With the line of the file at which it went wrong."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == name]
    if isinstance(error, SyntaxError) and not lines:
        lines, cause = [error.lineno], f"this is not Python: {error.msg}."
    elif isinstance(error, ValidatorError):
        cause = str(error)
    else:
        cause = f"{type(error).__name__}: {error}"
    return f"{name}, line {lines[-1]}: {cause}" if any(lines) else f"{name}: {cause}"
