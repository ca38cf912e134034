"""What a family of games offers to the rest of the package."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any, NamedTuple, Protocol

from referee.english import counted, listed
from referee.events import Event
from referee.family.case import Case
from referee.family.knowledge import Watcher
from referee.family.lesson import Teacher
from referee.family.replay import Replay
from referee.family.sight import Sight
from referee.model.log import Log
from referee.model.offence_kinds import PROCEDURE
from referee.model.rules import Rules


class _MakeTeacher(Protocol):
    def __call__(self, log: Log, sight: Sight, seed: int, *, others: bool = False) -> Teacher:
        """From one seat, only that seat's moves are taught, unless `others`. From the public's, every move is, and no
        hand is looked at but a mover's, to judge the move. With hindsight, every hand is."""


class Family(NamedTuple):
    replay: Callable[[Log, Sight], Replay]
    """A replay that is ready for the log's first entry."""
    case: Callable[[Log, Sight], Case]
    """The whole log, ready for the judge."""
    watcher: Callable[[Log, Sight, int], Watcher]
    teacher: _MakeTeacher
    play: Callable[[Log, Random, float, int], list[Event]]
    """Deal the game of a log without events, and let bots play with this chance of cheating, for so many moves."""
    describe: Callable[[Any], list[str]]
    """The family's rules, a sentence or two to each item."""


def describe_penalties(rules: Rules, possible: Collection[str]) -> str:
    """The prices of those offences that are `possible` under the rules."""
    by_price: dict[int, list[str]] = {}
    for kind in filter(possible.__contains__, (*rules.kinds, *PROCEDURE)):
        by_price.setdefault(rules.price(kind), []).append(kind)
    costs = [f"{counted(price, 'chip')} for {listed(kinds, 'or')}" for price, kinds in by_price.items() if price]
    if not costs:
        return "Offences are reported, and cost no chips."
    return f"An offender pays each other player {'; '.join(costs)}."
