"""Referee card games from their logs, even when nobody recorded the hands."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from referee.errors import KnowledgeError, LogError, RefereeError

if TYPE_CHECKING:
    from referee import events
    from referee.adjudication.audit import audit
    from referee.adjudication.report import Report, VerdictError
    from referee.events import Header
    from referee.formats import dumps, parse, read, read_all, write
    from referee.log import Log

__version__ = "0.1.0"

# Each name is imported when first used, so that nobody waits for a solver that they do not need.
_HOMES = {
    "referee.adjudication.audit": ["audit"],
    "referee.adjudication.report": ["Report", "VerdictError"],
    "referee.events": ["Header"],
    "referee.formats": ["dumps", "parse", "read", "read_all", "write"],
    "referee.games.hands.showdown": ["showdown"],
    "referee.log": ["Log"],
    "referee.teaching.lessons": ["advice", "lessons", "what_if"],
    "referee.simulation": ["simulate"],
    "referee.teaching.knowledge": ["knowledge", "timeline"],
}

__all__ = [
    "Header",
    "KnowledgeError",
    "Log",
    "LogError",
    "RefereeError",
    "Report",
    "VerdictError",
    "audit",
    "dumps",
    "events",
    "parse",
    "read",
    "read_all",
    "write",
]


def __getattr__(name: str) -> Any:
    if name == "events":
        return import_module("referee.events")
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(module), name)
            return globals()[name]
    raise AttributeError(f"module 'referee' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
