"""Faults in a header or an event that a program built. They are told in Python's terms, since there is no file."""

import reprlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, BaseEvent, Correct, Header
from referee.model.records import are_kinds

_NAMES: dict[type[inspect.Type], str] = {
    inspect.StrType: "str",
    inspect.BoolType: "bool",
    inspect.NoneType: "None",
    inspect.StructType: "Event",
    inspect.AnyType: "any JSON value",
}


def in_seat_order(players: Iterable[str]) -> tuple[str, ...]:
    """A set would seat them differently from one run to the next, and so put honest moves out of turn."""
    if isinstance(players, set | frozenset):
        cause = "a set has no order. Give the players as a list, in clockwise order."
        raise LogError(cause, field="players", place="Header, field 'players'")
    return tuple(players)


def check_header(header: Header) -> None:
    """Refuse what would otherwise be misread, or be ignored as a stored log's own key is."""
    if isinstance(header.players, Iterable):
        in_seat_order(header.players)
    if not are_kinds(header.validators or ()):
        raise LogError(
            'this takes only the kinds of the rules, like ["early-knock"]. Give the rules themselves to audit, as '
            "validators=.",
            field="validators",
            place="Header, field 'validators'",
        )


def in_header(error: LogError, header: Header) -> LogError:
    """The same fault, at `Header, field 'dealer'`."""
    return error if error.place else _placed(error, header, "Header")


def in_event(error: LogError, event: object, move: int) -> LogError:
    """The same fault, at `event 2 (Ask), field 'target'`."""
    if not isinstance(event, BaseEvent | dict):
        return LogError(f"{reprlib.repr(event)} is not an event. {_instead_of(event)}", place=f"event {move}")
    return _placed(error, event, f"event {move} ({type(event).__name__})")


def _instead_of(value: object) -> str:
    if isinstance(value, str):
        return "Read sentences with referee.parse."
    if isinstance(value, list | tuple) and all(isinstance(item, BaseEvent) for item in value):
        return "Give the events one by one, as in *events."
    return "Take one from referee.events."


def _placed(error: LogError, value: object, place: str) -> LogError:
    field, cause = _wrong_type(value) or (error.field, error.cause)
    return LogError(cause, field=field, place=f"{place}, field {field!r}" if field else place)


def _wrong_type(value: object) -> tuple[str, str] | None:
    """The first field that holds what its type does not allow, and the cause to give."""
    if not isinstance(value, msgspec.Struct):
        return None
    for field in msgspec.structs.fields(value):
        held = getattr(value, field.name)
        if isinstance(value, Ask) and field.name == "got" and isinstance(held, bool):
            continue
        if isinstance(value, Correct) and field.name == "to" and isinstance(held, list | tuple):
            for index, inner in enumerate(held):
                if found := _wrong_type(inner):
                    return f"to[{index}].{found[0]}", found[1]
            if all(isinstance(inner, BaseEvent) for inner in held):
                continue
        if not _fits(held, field.type):
            return field.name, f"expected {_described(inspect.type_info(field.type))}, not {reprlib.repr(held)}."
    return None


def _fits(value: object, annotation: Any) -> bool:
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=annotation)
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError):
        return False
    return True


def _described(kind: inspect.Type) -> str:
    """`list[str] or int from 0 to 120`."""
    match kind:
        case inspect.UnionType():
            return listed(dict.fromkeys(map(_described, kind.types)), "or")
        case inspect.LiteralType():
            return listed(map(repr, kind.values), "or")
        case inspect.CollectionType():
            return f"list[{_described(kind.item_type)}]"
        case inspect.DictType():
            return f"dict[str, {_described(kind.value_type)}]"
        case inspect.IntType():
            least = "" if kind.ge is None else f" from {kind.ge}"
            most = "" if kind.le is None else f" to {kind.le}"
            return f"int{least}{most}"
    return _NAMES[type(kind)]
