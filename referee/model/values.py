"""Values that cannot be changed: the base of what the API returns, and read-only JSON."""

from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from typing import Any, NoReturn, TypeVar

import msgspec

T = TypeVar("T")


class Record(msgspec.Struct, frozen=True):
    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries and lists, ready for JSON."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain


class Row(Record, frozen=True):
    """A record that can also be read as its `to_dict()`, which is how pandas makes a column of each field.

    Unlike other mappings it has no `len`. With one, numpy would take a list of moves for a table of their keys.
    """

    def __getitem__(self, key: str) -> Any:
        names = dict(zip(self.__struct_encode_fields__, self.__struct_fields__, strict=True))
        return msgspec.json.decode(msgspec.json.encode(getattr(self, names[key])))

    def __iter__(self) -> Iterator[str]:
        return iter(self.__struct_encode_fields__)

    def keys(self) -> KeysView[str]:
        return self.to_dict().keys()

    def values(self) -> ValuesView[Any]:
        return self.to_dict().values()

    def items(self) -> ItemsView[str, Any]:
        return self.to_dict().items()

    def get(self, key: str, default: Any = None) -> Any:
        return self.to_dict().get(key, default)


Mapping.register(Row)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("this is part of a log, and cannot be changed; change a copy, and build another log from it")


class _ReadOnlyDict(dict[str, Any]):
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _ReadOnlyList(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def read_only(value: T) -> T:
    """An equal value whose dictionaries and lists refuse to be changed. Copies of them are ordinary ones."""
    frozen: Any = value
    if isinstance(value, dict):
        frozen = _ReadOnlyDict({key: read_only(item) for key, item in value.items()})
    elif isinstance(value, list):
        frozen = _ReadOnlyList(map(read_only, value))
    elif isinstance(value, msgspec.Struct):
        frozen = type(value)(**{key: read_only(item) for key, item in msgspec.structs.asdict(value).items()})
    return frozen  # type: ignore[no-any-return]
