"""A phrase of the grammar, and one match of it, from which its moves are built."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from referee.english import listed
from referee.errors import LogError
from referee.events import Cards, Event
from referee.formats.card_lists import cards_in
from referee.formats.grammar.guards import OBJECTIONS
from referee.formats.grammar.line import Line
from referee.formats.grammar.names import Named, Names
from referee.formats.grammar.patterns import Found
from referee.formats.grammar.remarks import FORMS_OF_ADDRESS
from referee.formats.grammar.said import Reading, Said, Speaker, WhoseTurn
from referee.formats.grammar.situation import Situation, UnnamedMover
from referee.formats.grammar.slots import FarFetched, Misfit
from referee.user_text import quoted

_PLURAL = re.compile(r"(?:10|[2-9])s")
_IMPLIED = "a move names no player, and is taken for that of the player who was last named."


class Phrasing(NamedTuple):
    """One way to say something, in the games that have the event `kind`.

    It may stand anywhere in a line, or only `last`, or only `alone`. An `example` is what errors suggest.
    """

    kind: type[Event]
    pattern: str
    build: Callable[[Clause], Said | list[Said]]
    place: Literal["anywhere", "last", "alone"] = "anywhere"
    example: str = ""


class Clause:
    """`so_far` is the reading of the line up to this clause. What is assumed in building it gathers in `assumed`."""

    def __init__(
        self,
        found: Found,
        line: Line,
        so_far: Reading,
        situation: Situation,
        names: Names,
        read: Callable[[str], Event],
    ) -> None:
        self.line, self.on_this_line, self.situation = line, so_far.said, situation
        self.follows_a_move = bool(so_far.events) or so_far.doubt is not None
        self.askers_pronouns, self.asked_has_spoken = so_far.askers_pronouns, so_far.asked_has_spoken
        self.game, self.deck = situation.game, situation.game.deck
        self.read = read
        """Reads a sentence that this one holds."""
        self.assumed: list[str] = []
        self.short_names: dict[str, str] = {}
        self._found, self._names = found, names

    def has(self, name: str) -> bool:
        """Whether the match has this tag or slot."""
        return any(key == name for key, _ in self._found)

    @property
    def objection(self) -> str | None:
        """Why the match does not stand, if a guard says so."""
        return next((OBJECTIONS[key] for key, value in self._found if key in OBJECTIONS and value), None)

    def has_in_order(self, first: str, second: str) -> bool:
        """Whether the match has both of these tags or slots, and has the first one first."""
        keys = [key for key, _ in self._found]
        return first in keys and second in keys and keys.index(first) < keys.index(second)

    def all(self, slot: str) -> list[Any]:
        """Each value of a slot, in order."""
        values = [value for key, value in self._found if key == slot]
        for value in values:
            if isinstance(value, LogError):
                raise value
        return [self._player(value) if isinstance(value, Named) else value for value in values]

    def get(self, slot: str) -> Any:
        """The value of a slot, or None. If both a question and its answer fill it, they must agree."""
        values = list(dict.fromkeys(self.all(slot)))
        if len(values) > 1:
            raise Misfit(f"this names {listed(values)} where one is meant. Keep the right one.")
        return values[0] if values else None

    def cards(self, slot: str = "cards") -> Cards | None:
        return cards_in(self.get(slot), self.deck) if self.has(slot) else None

    def check_no_plural(self, text: str) -> None:
        """Where asks are for ranks, the `7s` of a sentence in everyday words may be sevens."""
        words = [key for key in re.findall(r"\w+", text) if key not in ("the", "and")]
        if words and all(map(_PLURAL.fullmatch, words)) and self.game.rules.bare_ranks and self.deck.suited:
            card = words[0].upper()
            raise Misfit(f'{quoted(words[0])} could be several cards. Write each card, and "{card}" for the spade.')

    def mover(self, kind: type[Event]) -> str:
        """Who makes the move: the `{player}`, or whoever the situation implies."""
        player: str | None = self.get("player")
        if player is None:
            self._check_nobody_else_is_meant()
            player = self.situation.mover(kind, self.on_this_line)
            if not self.on_this_line or self.has("pronoun"):
                self.assumed.append(_IMPLIED)
        return player

    def _check_nobody_else_is_meant(self) -> None:
        """In `Bro asks Ben for it`, the first word is a nickname that the header does not have."""
        for word in self.line.words[: self.line.next_word(0)]:
            if word in FORMS_OF_ADDRESS:
                raise UnnamedMover(f"{quoted(word)} could be a player. Write the name, or add it to the nicknames.")

    def is_only_the_speaker(self) -> bool:
        """Whether the mover is taken to be whoever speaks, who may only be reporting another's move."""
        return not self.has("player") and any(isinstance(item, Speaker) for item in self.on_this_line[-1:])

    @property
    def said(self) -> list[Said]:
        """What came before, in this line and the last few."""
        return [*self.situation.recent, *self.on_this_line]

    @property
    def events(self) -> list[Event]:
        return [item for item in self.said if not isinstance(item, WhoseTurn | Speaker)]

    def _player(self, named: Named) -> str:
        if named.player is None:
            return self._first_person()
        if named.may_be_an_article and not self.situation.at_a_table:
            raise FarFetched(f'"a" could be {named.player}, or only the word. Write the name of each player.')
        if named.short:
            self.short_names[named.short] = named.player
        return named.player

    def _first_person(self) -> str:
        speakers = [item.speaker for item in self.on_this_line if isinstance(item, Speaker)]
        player = speakers[-1] if speakers else self._names.writer
        if player is None:
            example = self.game.players[0]
            raise Misfit(f'nothing says who "I" or "me" is. Add a header line such as "nicknames: me = {example}".')
        return player


def once_each(keys: Sequence[str], values: Sequence[Any]) -> dict[str, Any]:
    for key in keys:
        if keys.count(key) > 1:
            raise LogError(f"{key} is named twice. Keep the right one.")
    return dict(zip(keys, values, strict=True))
