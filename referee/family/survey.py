"""What a family of games can tell the search for slips, far sooner than the solver could."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from referee.family.slips import Slip
from referee.model.log import Log


class Lead(NamedTuple):
    """A slip that is worth trying, and the `ranks` that it is about.

    `guess` is what the whole account of the log is expected to cost with it, the slip included. It cannot cost less
    than `bound`.
    """

    guess: float
    bound: float
    slip: Slip
    ranks: frozenset[str] = frozenset()


class Plan(NamedTuple):
    """Slips to make together, and what the whole account of the log is expected to cost with them."""

    guess: float
    slips: Sequence[Slip]


class Survey(ABC):
    """One version of a log, looked over. Costs are those of `referee.family.slips`."""

    least: float
    """What its offences cost at least, if it has no slip. That is infinite if it is plainly impossible."""
    in_the_open: float
    """The share of that which needs no hidden card."""
    is_exact: bool
    """Whether `least` is just what they cost, so that the solver need not be asked."""

    @property
    @abstractmethod
    def effort(self) -> int:
        """The work that it has taken so far, in about the solver's steps."""

    @abstractmethod
    def plan(self, promised: float) -> Plan | None:
        """The next slips to make, unless there is nothing to add to the plan that `promised` this cost."""

    @abstractmethod
    def leads(self, below: float, *, alone: bool, thorough: bool = False) -> Iterable[Lead]:
        """Single slips whose guess is `below` this cost: `alone`, or beside whichever others are needed.

        A `thorough` search gets every slip there is.
        """

    @abstractmethod
    def blurred(self, at: int) -> Slip:
        """The entry at this index was put in. This is the same slip, less any card that the log does not force."""


Surveyor = Callable[[Log], Survey]
"""Surveys the versions of one log, and shares work between them."""
