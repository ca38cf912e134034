"""What the judge needs from a family of games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.family.outcome import Offence
from referee.family.replay import Replay
from referee.family.sight import EVERYTHING, Sight
from referee.model.log import Log

if TYPE_CHECKING:
    from referee.asking.holdings import Validator
    from referee.engine.solver import Work
    from referee.engine.worlds import Worlds


class Proof(NamedTuple):
    """Why one of some offences is certain, or a log impossible. Events are indexes of `Log.entries`."""

    at: int
    """The first event at which it was so."""
    evidence: list[int]
    reasons: list[str]


class Case(ABC):
    """A replayed log, ready to be questioned."""

    replay: Replay

    @abstractmethod
    def known_offences(self) -> list[Offence] | None:
        """The hidden offences, if they can be had without the solver and are the same in every world."""

    @abstractmethod
    def encode(self, worlds: Worlds) -> None:
        """State the whole log."""

    @abstractmethod
    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        """Find and explain the evidence that, at this event, one of the offences is certain. With no
        offences, that the log is impossible."""

    @abstractmethod
    def accusation(self, offence: Offence) -> str:
        """What the offender did, as a sentence without its full stop."""

    def plainly_impossible(self) -> bool:
        """A quick test that may miss an impossible log, but never fails a possible one."""
        return False

    def line(self, at: int) -> int:
        return self.replay.entries[at].line

    def same_concealment(self, offence: Offence) -> object:
        """A key that is equal for offences which conceal the same card, and for no others."""
        return offence


def minimal_evidence(
    worlds: Worlds,
    assumptions: Sequence[str],
    offences: Sequence[Offence],
    at: int,
    among: Collection[int] | None = None,
) -> list[int] | None:
    """The events that leave no world without the offences when all others are covered, with none to spare.

    The offences' own events and the proving one are always kept. None if even all of `among` leave a world.
    """
    kept = {at, *(offence.at for offence in offences)}
    fixed = [*assumptions, *(worlds.innocence[offence] for offence in offences if offence in worlds.innocence)]
    fixed += [worlds.guards[time] for time in sorted(kept) if time in worlds.guards]
    optional = [time for time in worlds.guards if time not in kept and (among is None or time in among)]
    optional.sort(key=lambda time: (-min(abs(time - near) for near in kept), time))  # The farthest go first.
    times = {worlds.guards[time]: time for time in optional}
    needed = worlds.clash(fixed, list(times))
    return None if needed is None else sorted(kept | {times[guard] for guard in needed})


def open_case(log: Log, sight: Sight = EVERYTHING, validators: Iterable[Validator] = ()) -> Case:
    validators = tuple(validators)
    if log.game.rules.family == "asking":
        from referee.asking.proofs.case import AskingCase

        return AskingCase(log, sight, validators)
    if validators:
        raise ValueError(f"validators of your own are for asking games, not {log.game.name}")
    from referee.matches.case import HandCase

    return HandCase(log, sight)
