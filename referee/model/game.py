"""A header, checked and worked out: who sits where, with which deck, under which rules."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from referee import limits
from referee.english import listed
from referee.errors import LogError
from referee.events import Ask, Book, Claim, End, Event, Header, Judgement, Outcome, Result, Round, name_of
from referee.how_to import HowTo
from referee.model.asking_rules import AskingRules
from referee.model.decks import check_name, deck_from
from referee.model.presets import PRESETS, preset_name
from referee.model.validator import ON_ASKS, Validator, rules_named, stand_ins
from referee.model.values import read_only
from referee.user_text import folded, hint, quoted, unaccented

FIRST_PERSON = ("i", "me", "myself")
"""What the keeper of a log may be called in it, given a nickname."""
Score = Book | Claim | Outcome | Round | End | Result | Judgement
"""The events that make up a score."""


class Game:
    """The fixed facts of one table. A *seat* is a player's index in `players`.

    `lines` says on which line of the file each header key or house rule stands, for errors.
    """

    validators: tuple[Validator, ...] = ()
    """The rules of a user's own that judge this game. A header has only their names; `under` supplies them."""
    _not_applied: tuple[Validator, ...] = ()

    def __init__(self, header: Header, lines: Mapping[str, int] | None = None) -> None:
        self._lines, self.header = lines or {}, header
        self.notes: list[str] = []
        with self._blaming("game"):
            self.name = preset_name(header.game)
        with self._blaming("players"):
            self.players = _checked_players(header.players)
        self.seats = {player: seat for seat, player in enumerate(self.players)}
        self.nicknames: dict[str, str] = {}
        self._by_key = {folded(player): player for player in self.players}
        with self._blaming("nicknames"):
            self._add_nicknames(header.nicknames or {})
        with self._blaming("dealer"):
            dealer = None if header.dealer is None else self.player(header.dealer)
        for key, value in header.rules.items():
            with self._blaming(key, "rules"):
                PRESETS[self.name].value_for(key, value)
        self.rules = PRESETS[self.name].with_house_rules(header.rules)
        with self._blaming("deck"):
            self.deck = deck_from(self.rules.deck if header.deck is None else header.deck)
        with self._blaming("hand_sizes"):
            self._irregular = self._sizes_by_seat(header.hand_sizes)
        with self._blaming("hand_sizes", *reversed(header.rules), "rules", "players"):
            self._check_table(header.rules)
        self.header = read_only(
            replace(header, game=self.name, players=self.players, dealer=dealer, nicknames=self.nicknames or None)
        )

    @property
    def asking_rules(self) -> AskingRules:
        """The rules, for reading or writing an ask. Raises `LogError` in a game that has none."""
        if not isinstance(self.rules, AskingRules):
            raise self.no_such_event(Ask)
        return self.rules

    def counts(self, kind: type[Event]) -> bool:
        """Whether the game has events of this kind, and they count. In a log that is `kept: score`, few do."""
        return kind in self.rules.events and (self.header.kept != "score" or issubclass(kind, Score))

    def under(self, validators: Sequence[Validator]) -> "Game":
        """The same table, judged by just these rules of a user's own, as far as they are on moves that it has.

        :meta private:
        """
        if not (validators or self.validators or self._not_applied):
            return self
        twin = copy.copy(self)
        twin.validators = tuple(filter(self._has_moves_for, validators))
        twin._not_applied = tuple(validator for validator in validators if validator not in twin.validators)
        return twin

    def _has_moves_for(self, validator: Validator) -> bool:
        if validator.on in ON_ASKS:
            return self.counts(Ask)
        return self.rules.family == "exchange" and self.counts(validator.on)

    @property
    def validators_in_force(self) -> tuple[Validator, ...]:
        """The `validators`, and what stands in for any that are missing.

        :meta private:
        """
        if not self.header.validators:
            return self.validators
        return (*self.validators, *stand_ins(self._missing_kinds()))

    def _missing_kinds(self) -> list[str]:
        given = {validator.kind for validator in (*self.validators, *self._not_applied)}
        return [kind for kind in self.header.validators or () if kind not in given]

    @property
    def missing_rules(self) -> list[str]:
        """A note, if the log was kept under rules of the table's own that nobody has supplied.

        :meta private:
        """
        missing = self._missing_kinds()
        if not missing:
            return []
        is_not_applied = f"{'is' if len(missing) == 1 else 'are'} not applied here"
        nor_built_in = " Nor is any built-in rule of the same name." if stand_ins(missing) else ""
        return [
            f"The log was kept under {rules_named(missing)}, which {is_not_applied}.{nor_built_in} {HowTo.SUPPLY_RULES}"
        ]

    @property
    def idle_rules(self) -> list[str]:
        """A note, if some of the rules that were supplied have nothing to judge in this game.

        :meta private:
        """
        if not self._not_applied:
            return []
        kinds = [validator.kind for validator in self._not_applied]
        log = "a log of the score" if self.header.kept == "score" else self.name
        return [f"There is no move in {log} for {rules_named(kinds)} to judge."]

    def price(self, kind: str) -> int:
        """The chips that one offence of this kind costs, to each other player."""
        for validator in self.validators:
            if validator.kind == kind and validator.penalty is not None:
                return validator.penalty
        return self.rules.price(kind)

    def imposed_price(self, kind: str) -> int:
        """The same, by a ruling. To impose a penalty for what is otherwise free is to ask for the ordinary one."""
        return self.price(kind) or self.price("") or 1

    def no_such_event(self, kind: type[Event]) -> LogError:
        names = listed(sorted(map(name_of, self.rules.events)))
        return LogError(f'{self.name} has no "{name_of(kind)}" event. Its events are {names}.')

    def player(self, name: str) -> str:
        """The player meant by a name or a nickname, in any case, and with or without its accents."""
        if found := self.find_player(name):
            return found
        raise LogError(f"there is no player called {quoted(name)}. {hint(name, self.players)}")

    def find_player(self, name: str) -> str | None:
        if name in self.seats:
            return name
        key = folded(name)
        if key in self._by_key:
            return self._by_key[key]
        found = {player for known, player in self._by_key.items() if unaccented(known) == unaccented(key)}
        return found.pop() if len(found) == 1 else None

    def is_nickname(self, name: str) -> bool:
        player = self.find_player(name)
        return player is not None and unaccented(folded(name)) != unaccented(folded(player))

    def side_of(self, player: str) -> tuple[str, ...]:
        """The players who win and lose with this one, who is among them."""
        return tuple(self.players[seat] for seat in self.rules.side_of(self.seats[player], len(self.players)))

    def _add_nicknames(self, nicknames: Mapping[str, str]) -> None:
        if len(nicknames) > limits.NICKNAMES:
            raise LogError(f"there are {len(nicknames)} nicknames, and the limit is {limits.NICKNAMES}.")
        for nickname, name in nicknames.items():
            check_name(nickname, "nickname")
            if self.find_player(nickname) and not self.find_player(name):
                raise LogError(f"the nickname comes first. Write {quoted(f'{name} = {nickname}')}.")
            player = self.player(name)
            other = self._by_key.setdefault(folded(nickname), player)
            if other != player:
                raise LogError(f"{quoted(nickname)} cannot be both {other} and {player}. Keep the right one.")
            self.nicknames[nickname.strip()] = player

    def hand_sizes(self, dealer: int) -> list[int]:
        """How many cards each seat is dealt."""
        if self._irregular:
            return list(self._irregular)
        count = len(self.players)
        sizes = self.rules.hand_sizes(count, self.deck)
        return [sizes[(seat - dealer - 1) % count] for seat in range(count)]

    def _sizes_by_seat(self, sizes: Mapping[str, int] | Sequence[int] | None) -> tuple[int, ...] | None:
        if sizes is None:
            return None
        if isinstance(sizes, Mapping):
            by_name = {self.player(name): size for name, size in sizes.items()}
            if len(by_name) == len(sizes) == len(self.players):
                return tuple(by_name[player] for player in self.players)
        elif len(sizes) == len(self.players):
            return tuple(sizes)
        raise LogError(f"hand_sizes needs one number for each of the {len(self.players)} players.")

    def _check_table(self, chosen: Mapping[str, Any]) -> None:
        sizes, cards = self.hand_sizes(0), len(self.deck.cards)
        if sum(sizes) > cards or not (self._irregular or all(sizes)):
            raise LogError(
                f"a deck of {cards} cards is too small for this deal to {len(sizes)} players. "
                "Deal fewer cards, or use a larger deck."
            )
        self.rules.check(chosen, self.deck, sizes)
        fewest, most = self.rules.usual_players
        if not fewest <= len(sizes) <= most:
            self.notes.append(f"{self.name} is usually played by {fewest} to {most}, not {len(sizes)}.")

    @contextmanager
    def _blaming(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except LogError as error:
            error.line = next((self._lines[key] for key in (*keys, "game") if key in self._lines), None)
            error.field = next((key for key in keys if getattr(self.header, key, None)), keys[-1])
            raise


def _checked_players(names: Sequence[str]) -> tuple[str, ...]:
    if len(names) < 2:
        raise LogError("a game needs at least two players. List their names, with commas between.")
    if len(names) > limits.PLAYERS:
        raise LogError(f"there are {len(names)} players, and the limit is {limits.PLAYERS}.")
    seen: dict[str, str] = {}
    for name in names:
        check_name(name, "player's name")
        if folded(name) in seen:
            raise LogError(
                f"two players have the same name, {quoted(seen[folded(name)])} and {quoted(name)}. "
                "Add an initial to one."
            )
        seen[folded(name)] = name
    return tuple(name.strip() for name in names)
