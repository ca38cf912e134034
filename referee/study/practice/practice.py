"""What practice is in any game. Its log is its only state, so to resume or to undo is to take a log up again."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import msgspec

from referee.errors import LogError
from referee.events import Event
from referee.family.knowledge import Knowledge
from referee.family.lesson import Lesson, Move
from referee.family.sight import Sight
from referee.formats.grammar.patterns import LineSearch
from referee.live.entries import Entries
from referee.model.game import Game
from referee.model.log import Log
from referee.study.knowledge import knowledge


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which player is the person, and how well the bots play. A saved game has it in its header's `meta`."""

    player: str
    level: str | None = None


class Turn(NamedTuple):
    """What the player has to go on: rows of cards, each with its label, and perhaps a word on what to decide."""

    cards: dict[str, str]
    cue: str = ""


class Weighed(NamedTuple):
    move: Move
    best: Move


class Practice(ABC):
    """Whatever it tells is told from the player's seat. If `coached`, moves come with their lessons."""

    def __init__(self, log: Log, setup: Setup, random: Random, *, coached: bool = True) -> None:
        self.game, self.player, self.level = log.game, log.game.player(setup.player), setup.level
        self._seat, self._random, self._coached = log.game.seats[self.player], random, coached
        self._sight, self._empty = Sight(self._seat), Log(log.header)
        self._take_up(log, told=self._last_move(log.events) or 0)

    @abstractmethod
    def _take_up(self, log: Log, told: int) -> None:
        """Go on from the end of this log, of whose events the player has been `told` so many."""

    @abstractmethod
    def _is_my_move(self, event: Event) -> bool:
        """Whether the player chose to make it."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def log(self) -> Log:
        """The game so far, with every hand."""

    @abstractmethod
    def until_my_turn(self) -> Iterator[str | Lesson]:
        """Let the bots play, and tell what happens."""

    @abstractmethod
    def turn(self) -> Turn: ...

    @abstractmethod
    def how_to_move(self) -> str:
        """A sentence with an example of each entry that `play` would now take."""

    @abstractmethod
    def play(self, entry: str) -> None:
        """Make the player's move. Raises `LogError` for one that cannot be read, or that the rules forbid."""

    @abstractmethod
    def hint(self) -> str | list[Move]:
        """What to do now: the coach's order of the moves, or in a game without a coach a rule of thumb."""

    def weighed(self, entry: str | None = None) -> Weighed | None:
        """The coach's view of a move that could be made now, or by default of the last one. None if it has none."""
        return None

    def proof(self, entry: str) -> list[str]:
        """For `ben as`, why it is certain that Ben has that card or has not; or else the chance."""
        entries = Entries(self.game)
        names = entries.deck.names
        who, _, card = entry.partition(" ")
        if not (player := entries.names.starting_with(who)) or not card:
            raise LogError(f'name a player and a card, like "why {self.game.players[-1]} {self.view().keys[0]}".')
        return self.view().why(player, (self.game.rules.bare_ranks and names.find_rank(card)) or names.lookup(card))

    def view(self) -> Knowledge:
        return knowledge(self.log(), viewer=self.player)

    def undo(self) -> None:
        """Go back to before the player's last move. Cards that were drawn since are shuffled back into the stock."""
        events = self.log().events
        if (last := self._last_move(events)) is None:
            raise LogError("you have not moved yet, so there is nothing to undo.")
        self._take_up(self._empty.extended(*events[:last]), told=last)

    def _last_move(self, events: Sequence[Event]) -> int | None:
        return max((at for at, event in enumerate(events) if self._is_my_move(event)), default=None)

    def _read(self, entry: str) -> Event:
        """The event of a terse entry, such as `swap 2d for js`."""
        return _Entries(self.game, self.how_to_move()).event(entry, self._empty, [self.player])

    def _shown(self, cards: Sequence[str]) -> str:
        deck = self.game.deck
        return ("  " if deck.suited else ", ").join(map(deck.show, deck.in_order(cards)))


class _Entries(Entries):
    """In its errors, it keeps to the moves that can be made now."""

    def __init__(self, game: Game, how_to_move: str) -> None:
        super().__init__(game)
        self._how_to_move = how_to_move

    def _why_not(self, search: LineSearch) -> str:
        return f"that is no move. {self._how_to_move}"
