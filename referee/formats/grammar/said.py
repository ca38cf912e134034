"""What a line can say: moves, and who is speaking or is to move."""

from typing import NamedTuple

from referee.errors import LogError
from referee.events import Event


class WhoseTurn(NamedTuple):
    """`Ann's turn`. It is no move, but says who makes the next."""

    player: str


class Speaker(NamedTuple):
    """`Ann:`, before her words. It holds to the end of the line."""

    speaker: str


Said = Event | WhoseTurn | Speaker


class Reading(NamedTuple):
    """What a line says, and the notes on what was assumed. With a `doubt`, it says something that is not clear."""

    said: tuple[Said, ...] = ()
    assumed: tuple[str, ...] = ()
    short_names: tuple[tuple[str, str], ...] = ()
    """Each nickname or start of a name in it, with its player."""
    doubt: LogError | None = None
    askers_pronouns: frozenset[str] = frozenset()
    """Those of `he`, `she` and `they` that, after the last ask, can stand only for its asker."""
    asked_has_spoken: bool = False
    """Whether the last answer of the line came after a label such as `Ben:`, which may go on to cover more."""

    @property
    def events(self) -> list[Event]:
        return [item for item in self.said if not isinstance(item, (WhoseTurn, Speaker))]

    @property
    def meaning(self) -> tuple[object, ...]:
        """What two readings must share to be one. Who spoke is no part of it."""
        return self.doubt is None, *(item for item in self.said if not isinstance(item, Speaker))
