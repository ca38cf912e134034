"""A puzzle as a frozen value, and what a family supplies to make one."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, get_args

import msgspec

from referee.errors import RefereeError
from referee.events import Cards
from referee.family.lesson import Fact
from referee.family.reasons import Reason, Technique
from referee.formats.jsonl import dumps
from referee.model.cards import Deck
from referee.model.log import Log
from referee.model.rules import Rules
from referee.model.values import Record
from referee.shown import Shown

Kind = Literal["reveals", "holder", "book", "cheat"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LEVELS = {
    1: "what one ask says",
    2: "ruling out every other hand",
    3: "ruling out every other card",
    4: "a chain of clues, or a book that was not shown",
    5: "counting the cards in hands",
}
COUNTING = 5
_LEVEL_OF = {
    Technique.RECORD: 1,
    Technique.RULE: 1,
    Technique.TRACING: 1,
    Technique.OTHER_HANDS: 2,
    Technique.OTHER_CARDS: 3,
    Technique.UNSHOWN_BOOK: 4,
    Technique.CHAIN: 4,
}


def level_of(techniques: Iterable[Technique | None]) -> int:
    """The level of the hardest. Whatever takes in more than one rank is as hard as counting."""
    return max((_LEVEL_OF.get(technique, COUNTING) for technique in techniques if technique), default=1)


class PuzzleError(RefereeError, ValueError):
    """There are no such puzzles: say, of a level that a kind does not have."""


class Plan(Record, frozen=True):
    """A way to take a book or claim a set. `holders` has the player who holds each of its cards.

    Where asks name a rank, suits do not matter, and `holders` lists the players to ask.
    """

    rank: str
    holders: dict[str, str] | tuple[str, ...]


Choice = str | Fact | Plan | None
"""A player, a statement or a plan. None is "nobody can tell"."""


class ExampleDeal(Record, frozen=True):
    """A made-up deal that fits every move: the hands as `dealt`, and the `hands` now. Look at the `marked` cards."""

    caption: str
    dealt: dict[str, Cards]
    hands: dict[str, Cards]
    marked: Cards = ()


class Option(Record, frozen=True):
    """A choice as the solver reads it, and the `reply` to it.

    A wrong one has either the `steps` that contradict it, or one of the `deals` in which it is false.
    """

    label: str
    right: bool
    reply: str
    cards: Cards = ()
    steps: tuple[Reason, ...] = ()
    deals: tuple[ExampleDeal, ...] = ()


class ShownMove(Record, frozen=True):
    """One event of a puzzle, with the `cards` that it names. `sizes` and the viewer's `hand` are as it left them."""

    move: int
    line: int
    text: str
    player: str | None
    target: str | None
    cards: Cards
    hit: bool | None
    sizes: dict[str, int | None]
    hand: Cards


class Puzzle(Record, Shown, frozen=True, kw_only=True):
    """A position, a question about it, and the proof of the answer. The manual's page on puzzles explains each field.

    `log` has just what the `viewer` may see; with no viewer, what the whole table saw. `options` has the words for
    each of the `choices`, in the same order.
    """

    kind: Kind
    level: int
    game: str
    log: Log
    viewer: str | None
    question: str
    card: str | None
    choices: tuple[Choice, ...]
    answer: Choice
    steps: tuple[Reason, ...]
    hint: Reason
    options: tuple[Option, ...]
    deals: tuple[ExampleDeal, ...]
    setting: tuple[str, ...]
    now: tuple[str, ...]
    rules: tuple[str, ...]
    sets: tuple[str, ...]
    moves: tuple[ShownMove, ...]
    sizes: dict[str, int | None]
    stock: int | None
    hand: Cards
    origin: int | None = None

    @property
    def caption(self) -> str:
        """`level 2`, and for one from a log, where it arose."""
        return f"level {self.level}" + (f", from line {self.origin} of the log" if self.origin else "")

    def to_dict(self) -> dict[str, Any]:
        """The same as plain dictionaries and lists, ready for JSON. The log is JSON Lines."""
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self, enc_hook=dumps))
        return plain

    def __repr__(self) -> str:
        return f"<Puzzle of {self.game}, {self.kind} at level {self.level}: {self.question}>"


class PuzzleGame(NamedTuple):
    """The game from which puzzles are made: a preset under some `house_rules`, which gives the `rules` in force; its
    whole `deck`; and what the `solver` is called."""

    name: str
    house_rules: Mapping[str, Any]
    rules: Rules
    deck: Deck
    solver: str


class Puzzling(Protocol):
    def levels(self, rules: Any, deck: Deck) -> dict[Kind, tuple[int, ...]]:
        """The levels that each kind has, under the family's rules and with this deck."""

    def make(self, game: PuzzleGame, kind: Kind, level: int, random: Random) -> Puzzle | None:
        """None if a long search finds none, as with some unusual decks and house rules."""

    def shown_moves(self, log: Log, viewer: str | None) -> tuple[ShownMove, ...]:
        """The events of a log that has only what the viewer saw, as a puzzle shows them."""

    def from_log(
        self, log: Log, players: Collection[str], kind: Kind | None, level: int | None, random: Random
    ) -> Iterator[Puzzle]:
        """The puzzles in these players' own positions, in the order of the game."""
