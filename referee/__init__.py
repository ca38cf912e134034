"""Referee card games from their logs, even when nobody recorded the hands."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from referee.errors import KnowledgeError, LogError, RefereeError, TableError

__version__ = "0.1.0"

__all__ = [
    "ClashError",
    "Header",
    "Knowledge",
    "KnowledgeError",
    "Lesson",
    "Log",
    "LogError",
    "RefereeError",
    "Report",
    "Table",
    "TableError",
    "VerdictError",
    "advice",
    "audit",
    "audit_many",
    "dumps",
    "events",
    "knowledge",
    "lessons",
    "parse",
    "read",
    "read_all",
    "showdown",
    "simulate",
    "timeline",
    "what_if",
    "write",
]

if TYPE_CHECKING:
    from referee import events
    from referee.adjudication.audit import audit
    from referee.adjudication.report import Report, VerdictError
    from referee.archive import audit_many
    from referee.events import Header
    from referee.formats import dumps, parse, read, read_all, write
    from referee.games.hands.showdown import showdown
    from referee.live.table import ClashError, Table
    from referee.log import Log
    from referee.simulation import simulate
    from referee.teaching.knowledge import knowledge, timeline
    from referee.teaching.lesson import Lesson
    from referee.teaching.lessons import advice, lessons, what_if
    from referee.teaching.view import Knowledge

# Each name is imported when first used, so that nobody waits for a library that they do not need.
_HOMES = {
    "adjudication.audit": ["audit"],
    "adjudication.report": ["Report", "VerdictError"],
    "archive": ["audit_many"],
    "events": ["Header"],
    "formats": ["dumps", "parse", "read", "read_all", "write"],
    "games.hands.showdown": ["showdown"],
    "live.table": ["ClashError", "Table"],
    "log": ["Log"],
    "simulation": ["simulate"],
    "teaching.knowledge": ["knowledge", "timeline"],
    "teaching.lesson": ["Lesson"],
    "teaching.lessons": ["advice", "lessons", "what_if"],
    "teaching.view": ["Knowledge"],
}


def __getattr__(name: str) -> Any:
    if name == "events":
        return import_module("referee.events")
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"referee.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'referee' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
