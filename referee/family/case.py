"""What the judge needs from a family of games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from referee.engine.conditions import Condition
from referee.engine.solver import Tuning, Work
from referee.engine.worlds import Offence, Worlds
from referee.family.outcome import Scoresheet
from referee.family.reasons import Reason
from referee.family.replay import Replay
from referee.family.survey import Surveyor

IsJudged = Callable[[str, int, int], bool]
"""Given a rank, an event and a seat, whether an offence there would count."""


class Proof(NamedTuple):
    """Why one of some offences is certain, or a log impossible. Events are indexes of `Log.entries`."""

    at: int
    """The first event at which it was so."""
    evidence: list[int]
    reasons: list[Reason]


class Case(ABC):
    """A replayed log, ready to be questioned."""

    replay: Replay
    proof_limit: int | None = None
    """The asks within which an offence must be proven to be charged, if there is such a limit."""
    tuning = Tuning.USUAL
    """The solver's settings for its formulas."""
    is_dear = False
    """Whether even its smallest formula takes millions of steps, so that a search can afford only a few."""

    @abstractmethod
    def known_offences(self) -> list[Offence] | None:
        """The hidden offences, if they can be had without the solver and are the same in every world."""

    def fair_outcome(self, work: Work) -> Callable[[], Scoresheet] | None:
        """If a shortcut finds a world in which nobody broke a rule, what works out the outcome."""
        return None

    def plain_certainties(self) -> list[tuple[Offence, ...]]:
        """A quick search for groups of offences, of which every world has at least one. It may miss any of them.

        A group of one is proven. A larger one may have suspects to spare.
        """
        return []

    def plainly_certain_by(self, offences: Sequence[Offence]) -> int | None:
        """An event by which one of these offences is certain, if a quick search finds one. It is usually the first."""
        return None

    def plainly_allows(self, at: int, is_ruled_out: Callable[[Offence], bool], work: Work) -> bool:
        """A quick search for a world as far as this event, with none of some offences. It may miss one."""
        return False

    @abstractmethod
    def encode(self, worlds: Worlds) -> None:
        """State the whole log."""

    @abstractmethod
    def prove(self, offences: Sequence[Offence], at: int, work: Work) -> Proof:
        """Find and explain the evidence that, at this event, one of the offences is certain. With no
        offences, that the log is impossible."""

    @abstractmethod
    def accusation(self, offence: Offence) -> str:
        """What the offender did, as a clause."""

    def conclude(self, worlds: Callable[[], Worlds]) -> Scoresheet:
        """The outcome. Where the replay left it open, the case's own `worlds` may settle it."""
        return self.replay.conclude()

    def surveyor(self) -> Surveyor | None:
        """What guides the search for this log's slips, if the family has any such thing."""
        return None

    def plainly_impossible(self) -> bool:
        """A quick test that may miss an impossible log, but never fails a possible one."""
        return False

    def plainly_has_world(
        self, offences: int, earlier: Case, innocent_of: Collection[Offence] = (), is_judged: IsJudged | None = None
    ) -> bool:
        """A quick test for a world with just this many offences, and none of those. It may miss one, but never
        makes one up. `earlier` is the case of the start of the same log, whose work it may take over. With `is_judged`,
        the world may have any more offences where they are not judged.
        """
        return False

    def worlds(self, work: Work) -> Worlds:
        """The whole log, ready for questions."""
        worlds = Worlds(work, tuning=self.tuning)
        self.encode(worlds)
        if flaw := self.replay.outcome.flaw:
            worlds.fact(flaw.at, False)
        return worlds

    def line(self, at: int) -> int:
        return self.replay.entries[at].line

    def same_concealment(self, offence: Offence) -> object:
        """A key that is equal for offences which conceal the same card, and for no others."""
        return offence


def minimal_evidence(
    worlds: Worlds,
    assumptions: Sequence[Condition],
    offences: Sequence[Offence],
    at: int,
    among: Collection[int] | None = None,
) -> list[int] | None:
    """A minimal unsatisfiable subset of the events: with all others covered, they leave no world without the offences.

    The offences' own events and the proving one are always kept. None if even all of `among` leave a world.
    """
    kept = {at, *(offence.at for offence in offences)}
    fixed = [*assumptions, *(worlds.innocence[offence] for offence in offences if offence in worlds.innocence)]
    fixed += [worlds.guards[time] for time in sorted(kept) if time in worlds.guards]
    optional = [time for time in worlds.guards if time not in kept and (among is None or time in among)]
    times = {worlds.guards[time]: time for time in farthest_first(optional, kept)}
    needed = worlds.clash(fixed, list(times))
    return None if needed is None else sorted(kept | {times[guard] for guard in needed})


def farthest_first(events: Iterable[int], kept: Collection[int]) -> list[int]:
    """In the order in which evidence had best do without them."""
    return sorted(set(events), key=lambda time: (-min(abs(time - near) for near in kept), time))
