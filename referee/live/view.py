"""What one seat of a dealt game has seen."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Any, Protocol, TypeVar

from referee.english import counted
from referee.errors import LogError
from referee.events import Event
from referee.families import family_of
from referee.family.dealer import Turn
from referee.family.knowledge import Knowledge
from referee.family.offers import OpenMove
from referee.family.sight import Sight
from referee.model.log import Log
from referee.shown import Shown


class _Follower(Protocol):
    def observe(self, event: Event) -> None: ...


F = TypeVar("F", bound=_Follower)


class Memory:
    """The events that one seat has `seen`, and whatever follows them: its log, its odds, a bot.

    Each of those is kept from one view to the next, and so takes in only the events that are new.
    """

    def __init__(self, empty: Log, seen: Sequence[Event]) -> None:
        self.empty, self.seen = empty, seen
        self._log = empty
        self._followers: dict[str, tuple[Any, int]] = {}

    def log(self, length: int) -> Log:
        """Of so many events."""
        self._log = self._log.extended(*self.seen[len(self._log.events) : length])
        return self._log.before(length + 1)

    def follower(self, name: str, make: Callable[[], F], length: int) -> F:
        """One that has taken in so many events. For an older view than the last, it has to start again."""
        follower: F | None
        follower, taken_in = self._followers.pop(name, (None, 0))
        if follower is None or taken_in > length:
            follower, taken_in = make(), 0
        for event in self.seen[taken_in:length]:
            follower.observe(event)
        self._followers[name] = follower, length
        return follower


class _Odds:
    def __init__(self, empty: Log, player: str) -> None:
        self.watcher = family_of(empty.game).watcher(empty, Sight(empty.game.seats[player]), 0)

    def observe(self, event: Event) -> None:
        self.watcher.apply(self.watcher.replay.next_entry(event))


class View(Shown):
    """A dealt game as one `player` has seen it. Later play does not change it.

    `turn` is whose move it is. Where the moves do not make plain what is to be decided, `cue` says it in a sentence.
    """

    def __init__(self, own: Turn, turn: str | None, memory: Memory, seed: str) -> None:
        self.player, self.turn, self.cue = own.player, turn, own.cue
        self._own, self._memory, self._length, self._seed = own, memory, len(memory.seen), seed

    @property
    def hand(self) -> tuple[str, ...]:
        """The player's cards, in the order of the deck."""
        return tuple(self._own.game.deck.in_order(self._own.hand))

    @cached_property
    def moves(self) -> list[OpenMove]:
        """The lawful moves, if the player may move now.

        Their order is drawn by lot, so a bot that takes the first of its best moves does not repeat itself for ever.
        """
        moves = list(self._own.moves)
        Random(f"order {self._seed}").shuffle(moves)
        return moves

    @cached_property
    def log(self) -> Log:
        """The game so far, without any card that the player has not seen."""
        return self._memory.log(self._length)

    @cached_property
    def knowledge(self) -> Knowledge:
        """The player's odds: what `referee.knowledge` gives for `log`, but kept up from move to move."""
        odds = self._memory.follower("odds", lambda: _Odds(self._memory.empty, self.player), self._length)
        return odds.watcher.view(self._length + 1)

    @cached_property
    def random(self) -> Random:
        """Random numbers that follow from the game's seed, so that a bot which uses them can be run again."""
        return Random(self._seed)

    def move_of_bot(self, level: str) -> OpenMove:
        """What a bot of this level would do in the player's place.

        :meta private:
        """
        if self.turn != self.player:
            why = f"the turn is with {self.turn}" if self.turn else "the game is over"
            raise LogError(f"a bot has no move for {self.player}, because {why}.")
        empty, random = self._memory.empty, Random(self._seed)
        make = family_of(empty.game).dealing().player
        bot = self._memory.follower(level, lambda: make(empty, self.player, level, random), self._length)
        bot.random = random
        return bot.choose(self._own)

    def card_rows(self) -> dict[str, str]:
        """The cards that the player has to go on, in rows, each with its label.

        :meta private:
        """
        empty = self._memory.empty
        return family_of(empty.game).dealing().tutor(empty, empty.game.seats[self.player]).cards(self._own)

    def __repr__(self) -> str:
        cards, moves = counted(len(self.hand), "card"), counted(len(self._own.moves), "move")
        return f"<View of {self.player}: {cards}; {moves} open>"
