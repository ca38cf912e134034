"""What a family of games offers to the rest of the package."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn, Protocol

from referee.english import counted, listed
from referee.errors import KnowledgeError
from referee.events import Event
from referee.family.case import Case
from referee.family.dealer import Dealing
from referee.family.forms import Form
from referee.family.knowledge import Watcher
from referee.family.lesson import Move, Teacher, WhatIf
from referee.family.offers import OpenMove
from referee.family.primer import Primer
from referee.family.puzzle import PuzzleError, Puzzling
from referee.family.replay import Replay
from referee.family.sight import Sight
from referee.family.snapshot import Snapshots
from referee.model.game import Game
from referee.model.log import Log
from referee.model.offence_kinds import PROCEDURE, offence_in_words
from referee.model.rules import Rules


class _MakeTeacher(Protocol):
    def __call__(self, log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
        """From one seat, only that seat's moves are taught, unless `others`. From the public's, every move is, and no
        hand is looked at but a mover's, to judge the move. With hindsight, every hand is."""


class Coaching(Protocol):
    """What a coach makes of a log after line `at`. By default that is the last, and the player is whose turn it is."""

    def coach(self, log: Log, at: int | None, player: str | None, *, seed: int) -> list[Move]:
        """The player's moves, best first."""

    def likely_hands(self, log: Log, at: int | None, viewer: str | None, *, seed: int) -> dict[str, dict[str, float]]:
        """The viewer's odds, allowing for why people play as they do."""

    def what_if(self, log: Log, target: str, wanted: str, at: int | None, player: str | None, *, seed: int) -> WhatIf:
        """The lesson of an ask, for each way in which it could be answered."""

    def what_if_claimed(
        self, log: Log, name: str, holders: Mapping[str, str] | None, at: int | None, player: str | None, *, seed: int
    ) -> tuple[Move, Move]:
        """A claim of this set, and the best move."""

    def losses(self, log: Log) -> dict[str, list[float]]:
        """What each move lost, for each player whose every move can be weighed. A missed chance counts once."""

    def is_fitted(self, game: Game) -> bool:
        """If not, a simple rule orders the moves, and none is graded."""


BookSpotter = Callable[[Any, int], list[tuple[int, str]]]
"""Follows one game. Given its replay and the fewest offences, it gives the seat and rank of each certain book."""


class Scorekeeping(NamedTuple):
    """How the moves of a game with real cards are entered, by tapping or by typing."""

    forms: Callable[[Any], Iterable[Form]]
    """Given the family's replay, the entries that may come next."""
    examples: Callable[[Game], Iterable[tuple[str, str]]]
    """Typed entries, each with what it means. The commonest comes first."""
    answered: Callable[[OpenMove, Log], Event]
    """The event for a move that is made next. Raises `LogError` if the log cannot tell how it comes out."""
    changes_to: Callable[[Event, Game], list[Form]] = lambda event, game: []
    """Forms that enter one part of an event anew."""
    book_spotter: Callable[[], BookSpotter] = lambda: lambda replay, offences: []


def _no_puzzles() -> NoReturn:
    raise PuzzleError("puzzles are for the asking games, such as authors, go-fish and literature.")


class Family(NamedTuple):
    """The last four are functions that import a part when it is first wanted, so that an audit waits for none."""

    replay: Callable[[Log, Sight], Replay]
    """A replay that is ready for the log's first entry."""
    case: Callable[[Log, Sight], Case]
    """The whole log, ready for the judge."""
    watcher: Callable[[Log, Sight, int], Watcher]
    teacher: _MakeTeacher
    describe: Callable[[Any], list[str]]
    """The family's rules, a sentence or two to each item."""
    primer: Callable[[Game, str | None], Primer]
    """How to play, for the player who is named or for anyone."""
    scorekeeping: Scorekeeping
    dealing: Callable[[], Dealing]
    snapshots: Callable[[], Snapshots]
    coaching: Callable[[Game], Coaching]
    """Raises `KnowledgeError` if the game has no coach."""
    puzzling: Callable[[], Puzzling] = _no_puzzles

    @property
    def has_play(self) -> bool:
        """Whether there are moves to give odds and lessons on."""
        return self.watcher is not _no_play

    def for_scores(
        self,
        replay: Callable[[Log, Sight], Replay],
        case: Callable[[Log, Sight], Case],
        scorekeeping: Scorekeeping,
    ) -> "Family":
        """The family for logs that are `kept: score`. It judges and enters them in its own way, and teaches nothing."""
        return self._replace(
            replay=replay, case=case, scorekeeping=scorekeeping, watcher=_no_play, teacher=_no_play, coaching=_no_play
        )


def _no_play(*_: object, **__: object) -> NoReturn:
    raise KnowledgeError('this log is "kept: score", so it has no play to give odds or lessons on. Audit it.')


def describe_stake(rules: Rules) -> list[str]:
    if not rules.stake_each:
        return []
    return [f"Each player stakes {counted(rules.stake_each, 'chip')} on the game, and its winners share them."]


def describe_penalties(rules: Rules, possible: Collection[str]) -> str:
    """The prices of those offences that are `possible` under the rules."""
    by_price: dict[int, list[str]] = {}
    for kind in filter(possible.__contains__, (*rules.kinds, *PROCEDURE)):
        by_price.setdefault(rules.price(kind), []).append(offence_in_words(kind))
    costs = [f"{counted(price, 'chip')} for {listed(kinds, 'or')}" for price, kinds in by_price.items() if price]
    if not costs:
        return "Offences are reported, and cost no chips."
    return f"An offender pays each other player {'; '.join(costs)}."
