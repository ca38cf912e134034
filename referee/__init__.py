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
    from referee.events import Header
    from referee.family.knowledge import Knowledge
    from referee.family.lesson import Lesson
    from referee.formats.reading import parse, read, read_all
    from referee.formats.writing import dumps, write
    from referee.live.table import ClashError, Table
    from referee.matches.showdown import showdown
    from referee.model.log import Log
    from referee.study.knowledge import knowledge, timeline
    from referee.study.lessons import advice, lessons, what_if
    from referee.study.simulation import simulate
    from referee.verdict.archive import audit_many
    from referee.verdict.audit import audit
    from referee.verdict.report import Report, VerdictError

# Each name is imported when first used, so that nobody waits for a library that they do not need.
_HOMES = {
    "verdict.audit": ["audit"],
    "verdict.report": ["Report", "VerdictError"],
    "verdict.archive": ["audit_many"],
    "events": ["Header"],
    "formats.reading": ["parse", "read", "read_all"],
    "formats.writing": ["dumps", "write"],
    "matches.showdown": ["showdown"],
    "live.table": ["ClashError", "Table"],
    "model.log": ["Log"],
    "study.simulation": ["simulate"],
    "study.knowledge": ["knowledge", "timeline"],
    "family.lesson": ["Lesson"],
    "study.lessons": ["advice", "lessons", "what_if"],
    "family.knowledge": ["Knowledge"],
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
