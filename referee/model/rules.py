"""What the rules of every game have in common."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

import msgspec

from referee.english import listed
from referee.errors import LogError
from referee.events import Chips, Event
from referee.model.cards import Deck
from referee.model.offence_kinds import PROCEDURE, OffenceKind
from referee.user_text import folded, hint, quoted


class Rules(msgspec.Struct, frozen=True, kw_only=True):
    """A game's rules as plain values. Each family of games adds its own."""

    summary: str
    """One line for a list of games."""
    usual_players: tuple[int, int]
    deck: str = "standard"
    penalty: Chips | dict[str, Chips] = 1
    stake_each: Chips = 0
    """What each player stakes on the whole game. Its winners share that."""

    family: ClassVar[Literal["asking", "exchange", "passing"]]
    kinds: ClassVar[tuple[OffenceKind, ...]]
    """The offences that cost `penalty`."""

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The fields that a header's `rules` may set."""
        raise NotImplementedError

    @property
    def events(self) -> Collection[type[Event]]:
        """The events that a log of this game may hold."""
        raise NotImplementedError

    @property
    def bare_ranks(self) -> bool:
        """Whether a rank may stand for a card of unknown suit."""
        return False

    @property
    def moves_chips(self) -> bool:
        """Whether honest play moves chips, apart from any `stake_each`."""
        return False

    @property
    def first_seat(self) -> int:
        """How many seats to the dealer's left the first player sits."""
        return 1

    @property
    def player_counts(self) -> range:
        """The usual numbers of players. Where they play in teams or as partners, only even numbers will do."""
        fewest, most = self.usual_players
        has_sides = len(self.side_of(0, most)) > 1
        return range(fewest, most + 1, 2 if has_sides else 1)

    def side_of(self, seat: int, players: int) -> list[int]:
        """The seats that win and lose with this one, itself included."""
        raise NotImplementedError

    def takes_turn(self, event: Event) -> str | None:
        """The player who takes a turn with this event, where the first to do so shows who dealt."""
        return None

    def hand_sizes(self, players: int, deck: Deck) -> list[int]:
        """How many cards each player is dealt, starting at the dealer's left."""
        raise NotImplementedError

    def check(self, chosen: Collection[str], deck: Deck, sizes: Collection[int]) -> None:
        """Refuse a table that makes no sense. `chosen` are the house rules that the header sets."""
        raise NotImplementedError

    def check_event(self, event: Event, deck: Deck, seats: Mapping[str, int]) -> None:
        """Refuse an event, in standard spelling, that makes no sense in this game whoever holds what."""
        raise NotImplementedError

    def choices(self, key: str) -> tuple[Any, ...]:
        """All the values that a house rule can have in this game, if they are few."""
        annotation = self._type_of(key)
        if annotation is bool:
            return True, False
        return get_args(annotation) if get_origin(annotation) is Literal else ()

    def variants(self) -> dict[str, tuple[Any, ...]]:
        """For each house rule that bears on what is lawful, the values that people commonly play."""
        return {key: self.choices(key) for key in self.house_rules}

    def rules_that_allow(self) -> dict[str, tuple[str, Any]]:
        """For each kind of hidden offence that some tables do not count as one, the house rule and its value."""
        return {}

    def _type_of(self, key: str) -> Any:
        return next(field.type for field in msgspec.structs.fields(self) if field.name == key)

    def price(self, kind: str) -> int:
        """The chips that one offence of this kind costs, to each other player."""
        if isinstance(self.penalty, dict):
            return self.penalty.get(kind, 0 if kind in PROCEDURE else 1)
        return 0 if kind in PROCEDURE else self.penalty

    def with_house_rules(self, chosen: Mapping[str, Any]) -> Self:
        """These rules with a header's `rules` laid over them."""
        if not chosen:
            return self
        return msgspec.structs.replace(self, **{key: self.value_for(key, chosen[key]) for key in chosen})

    def value_for(self, key: str, value: Any) -> Any:
        """Check one house rule, and give its value as the field holds it."""
        if key not in self.house_rules:
            raise LogError(f"this game has no house rule {quoted(key)}. {hint(key, self.house_rules)}")
        annotation = self._type_of(key)
        if get_origin(annotation) is Literal:
            annotation = Literal[self.choices(key)]
        if get_origin(annotation) is tuple and type(value) is int:
            value = [value]
        try:
            value = msgspec.convert(_hyphenated(value) if isinstance(value, str) else value, annotation)
        except msgspec.ValidationError:
            raise LogError(f"the rule {key} cannot be {quoted(value)}. It is {_in_words(annotation)}.") from None
        if key == "penalty" and isinstance(value, dict):
            kinds = (*self.kinds, *PROCEDURE)
            for kind in value:
                if kind not in kinds:
                    raise LogError(f"there is no offence called {quoted(kind)}. {hint(kind, kinds)}")
        return value


def _hyphenated(value: str) -> str:
    """`At once` and `at_once` are `at-once`."""
    return folded(value.replace("_", " ")).replace(" ", "-")


def check_named_once(players: Sequence[str]) -> None:
    for player in players:
        if players.count(player) > 1:
            raise LogError(f"{player} is named twice. Keep the right one.")


def _in_words(annotation: Any) -> str:
    """The values that a field's type allows, in words."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return listed(arguments, "or")
    if origin is dict:
        return "a number for each kind of offence"
    if origin is tuple:
        return "a list of whole numbers"
    if bounds := [meta for meta in arguments if isinstance(meta, msgspec.Meta)]:
        if arguments[0] is not int:
            return _in_words(arguments[0])
        return f"a whole number from {bounds[0].ge} to {bounds[0].le:,}"
    if arguments:
        return ", or ".join(_in_words(argument) for argument in arguments if argument is not type(None))
    return "true or false" if annotation is bool else "a whole number"


def as_typed(value: object) -> str:
    """A house rule's value as it is written in a typed header."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
