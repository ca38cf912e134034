"""A game's place in an evening of games."""

import msgspec

from referee.events import Header


class Evening(msgspec.Struct, frozen=True):
    """Which `game` of the evening this is, and the chips `carried` to it. It is kept in the header's `meta`."""

    game: int = 1
    carried: dict[str, int] = {}

    @classmethod
    def of(cls, header: Header) -> "Evening":
        try:
            evening = msgspec.convert(header.meta["evening"], cls)
        except (KeyError, TypeError, msgspec.ValidationError):  # The header has none, or the user's own data.
            return cls()
        return evening if evening.carried.keys() == set(header.players) else cls(evening.game)
