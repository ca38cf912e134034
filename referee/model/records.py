"""Plain dictionaries to headers and events, and back, with errors that say what to mend."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeGuard, TypeVar, get_args, get_origin

import msgspec

from referee.english import listed
from referee.errors import LogError
from referee.events import EVENT_TYPES, FORMAT, Deal, Event, Hand, Header, Kept, PassCards, Reveal
from referee.model.validator import is_kind
from referee.user_text import folded, hint, nearest, quoted

T = TypeVar("T", bound=msgspec.Struct)

_TYPES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a fraction",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
# Keys that mean what a known key means, though spelt too differently to be caught as slips.
_SYNONYMS = {"asker": "player", "asked": "target", "wanted": "for", "answer": "got", "house_rules": "rules"}
_KEPT: dict[str, Kept] = {"complete": "complete", "byhand": "by-hand", "score": "score", "scoreonly": "score"}


def header_from(record: Mapping[str, Any], ignored: list[str]) -> Header:
    """The header that a record describes. Keys that it does not know are added to `ignored`."""
    version = record.get("format", FORMAT)
    if type(version) is int and not 1 <= version <= FORMAT:
        raise LogError(f"this log is in format {version}, and this release reads formats up to {FORMAT}.")
    fields = _known_keys(record, Header, "the header", ignored)
    if type(version) is int:
        fields["format"] = FORMAT
    if kept := kept_as(fields.get("kept")):
        fields["kept"] = kept
    if not are_kinds(fields.get("validators") or ()):  # Before it was a key of ours, it could be a user's own.
        del fields["validators"]
        ignored.append("validators")
    elif not fields.get("validators"):
        fields.pop("validators", None)
    return convert(fields, Header, "the header")


def are_kinds(value: object) -> bool:
    return isinstance(value, list | tuple) and all(map(is_kind, value))


def guarded(keys: Iterable[str]) -> list[str]:
    """The keys of which a near miss is an error. Stored logs may have their own "validation" or "validated"."""
    return [key for key in keys if key != "validators"]


def kept_as(value: object) -> Kept | None:
    """The value of `kept` that is meant: `By hand` is `by-hand`, and `score only` is `score`."""
    return _KEPT.get(re.sub(r"[\s\"'._-]", "", folded(value))) if isinstance(value, str) else None


def event_from(record: object, ignored: list[str]) -> Event:
    """The event that a record describes. Keys that it does not know are added to `ignored`."""
    if not isinstance(record, Mapping):
        raise LogError(f'an event is an object such as {{"event": "ask", ...}}, not {quoted(record)}.')
    if "event" not in record:
        keys = listed(map(quoted, list(record)[:6])) or "no keys"
        raise LogError(f'this record has no "event" key to say what happened; it has {keys}.')
    name = folded(str(record["event"]))
    if name not in EVENT_TYPES:
        raise LogError(f"there is no event called {quoted(record['event'])}. {hint(name, EVENT_TYPES)}")
    kind, what = EVENT_TYPES[name], f'this "{name}" event'
    fields = _known_keys({key: record[key] for key in record if key != "event"}, kind, what, ignored)
    if name == "correct" and isinstance(fields.get("to"), list | tuple):
        fields["to"] = [to_record(event_from(inner, ignored)) for inner in fields["to"]]
    if name == "claim" and fields.get("holders") is not None:
        own_data = ("outcome", "team") if fields.get("player") else ("outcome",)
        ignored += [key for key in own_data if fields.pop(key, None) is not None]
    return convert(fields, kind, what)


def refuse_unknown_keys(keys: Sequence[str]) -> None:
    """A file keeps an unknown key, and a note says so. Where only the event is kept, the key would be lost."""
    if keys:
        raise LogError(f'the key {quoted(keys[0])} is not known; your own data goes under "meta".')


def to_record(value: Header | Event) -> dict[str, Any]:
    """The dictionary that stands for a header or an event in JSON Lines."""
    try:
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(value))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise LogError(f"a log holds only what JSON can: {error}.") from None
    if isinstance(value, Header | PassCards):  # msgspec leaves out an empty default only if it is a plain dict.
        record = {key: item for key, item in record.items() if item != {} or key not in ("rules", "cards")}
    if isinstance(value, Header):  # What a reader assumes for these two depends on the form and the release.
        return {"format": FORMAT} | record | {"kept": value.kept}
    return record


def words_in(event: Event) -> list[str]:
    """Every name, card and other piece of text that an event holds, apart from its `meta`."""

    def strings(value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            value = [*value, *value.values()]
        if isinstance(value, list):
            yield from (text for item in value for text in strings(item))
        elif isinstance(value, str):
            yield value

    return list(dict.fromkeys(strings([v for key, v in to_record(event).items() if key not in ("event", "meta")])))


def _known_keys(record: Mapping[str, Any], kind: type[T], what: str, ignored: list[str]) -> dict[str, Any]:
    known = kind.__struct_encode_fields__
    for key in record:
        if key in known:
            continue
        meant = _SYNONYMS[key] if _SYNONYMS.get(key) in known else nearest(key, guarded(known), cutoff=0.76)
        if meant:
            raise LogError(
                f'{what} has the key {quoted(key)}. Did you mean "{meant}"? Your own data goes under "meta".'
            )
        ignored.append(key)
    return {key: value for key, value in record.items() if key in known}


def convert(fields: Mapping[str, Any], kind: type[T], what: str) -> T:
    """The fields as a struct, or else an error that says in plain words what is wrong with `what`."""
    try:
        return msgspec.convert(fields, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        message, _, path = str(error).partition(" - at `")
    if missing := re.fullmatch(r"Object missing required field `(.*)`", message):
        raise LogError(f'{what} needs the key "{missing[1]}". Add it.')
    key = match[1] if (match := re.search(r"\$\.(\w+)", path)) else ""
    types = [field.type for field in msgspec.structs.fields(kind) if field.encode_name == key]
    literals = [part for whole in types for part in (whole, *get_args(whole)) if get_origin(part) is Literal]
    if literals:
        message = f"choose from {listed(get_args(literals[0]), 'or')}"
    elif message.startswith("Expected"):
        message = re.sub(r"`(.*?)`", lambda names: _in_plain_words(names[1]), message).replace(", got", ", not")
    value = f" is {quoted(fields[key])}" if key in fields else " is wrong"
    raise LogError(f'in {what}, "{key}"{value}: {message[0].lower()}{message[1:]}.')


def _in_plain_words(types: str) -> str:
    names = types.split(" | ")
    return " or ".join(_TYPES.get(name, name) for name in names if name != "null" or len(names) == 1)


def player_of(event: Event) -> str | None:
    """Whose event it is, if it is one player's."""
    player: str | None = msgspec.structs.asdict(event).get("player")
    return player


def is_whole_hand(event: Event) -> TypeGuard[Deal | Hand | Reveal]:
    return isinstance(event, Deal | Hand) or (isinstance(event, Reveal) and not event.partial)
