"""What a proof about a replay may assume, and the two solvers that find which of those premises it needs."""

import copy
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.encoding import Encoding, encode, worlds_of
from referee.asking.holdings import RuleBook
from referee.asking.offences import HiddenOffence, in_force
from referee.asking.proofs.layouts import layouts_of
from referee.asking.proofs.rank_solver import Premise, RankSolver, event_of
from referee.asking.replay import AskingReplay
from referee.asking.solver_holdings import SolverHoldings
from referee.asking.steps import MOVING, Arrive, Seen, Step
from referee.asking.story import Story
from referee.engine import search
from referee.engine.amounts import Number
from referee.engine.conditions import Condition
from referee.engine.solver import Work
from referee.engine.worlds import Offence, Worlds
from referee.events import Draw

_AFTER_THE_LOG = 10**9


class Moment(NamedTuple):
    """The position after the event `at`, with the sizes of the hands."""

    at: int
    line: int
    sizes: tuple[Number, ...]

    @classmethod
    def of(cls, replay: AskingReplay) -> "Moment":
        return cls(replay.at, replay.line, tuple(replay.turns.sizes))


class Certainty(NamedTuple):
    """What is to be proven: at some moment, the seat `holds` the card or some card of the rank, or does not."""

    seat: int
    name: str
    holds: bool
    now: Moment


class HoldingsHistory(SolverHoldings):
    """Keeps how the cards lay after each event, and not only at the end."""

    @cached_property
    def _history(self) -> list[tuple[int, SolverHoldings]]:
        return []

    def follow(self, script: Iterable[Step], rule_book: RuleBook) -> None:
        for step in script:
            super().follow([step], rule_book)
            if not isinstance(step, (Arrive, *MOVING)):
                continue
            if not self.rules.bare_ranks:  # A question about this moment may name a card that has been drawn.
                for seat in self._story.seats:
                    self._sort(seat)
            snapshot = copy.copy(self)
            snapshot.held, snapshot._unsorted = list(map(dict, self.held)), list(self._unsorted)
            self._history.append((step.at, snapshot))

    def after(self, at: int) -> SolverHoldings:
        return self._history[bisect_right(self._history, at, key=lambda entry: entry[0]) - 1][1]


class Formula(NamedTuple):
    """Some ranks of a story as z3 has them, with a Boolean for each premise. A line that is not assumed is covered."""

    worlds: Worlds
    encoding: Encoding
    premises: dict[Premise, Condition]

    def assuming(self, premises: Iterable[Premise]) -> list[Condition]:
        return [self.premises[premise] for premise in premises if premise in self.premises]

    def premises_among(self, assumptions: Collection[Condition]) -> list[Premise]:
        return [premise for premise, assumption in self.premises.items() if assumption in assumptions]


class Premises:
    """The premises of a verdict: each event of the log, and innocence of each offence, a user's `own` included."""

    def __init__(self, replay: AskingReplay, own: Sequence[HiddenOffence] = ()) -> None:
        self.replay, self.own = replay, own
        self.rule_book = in_force(replay.rules, own)
        self.rank_solver = cache(self._rank_solver)

    @cached_property
    def suspects(self) -> set[Offence]:
        """The offences whose lines cannot be taken as fair."""
        return set()

    def _rank_solver(self, rank: int) -> RankSolver | None:
        """None unless the log is plain, the rank is small enough, and the rules are all built in."""
        story = self.replay.story
        if self.own or not story.is_plain:
            return None
        layouts = layouts_of(story.deck.set_sizes[rank], len(story.seats), all_dealt=story.all_dealt)
        if layouts is None:
            return None
        script, suspects = self._script(rank), self._suspects_of(rank)
        return RankSolver(layouts, story, rank, script, self.replay.rules, self.rule_book, suspects)

    def formula_up_to(
        self, last: int, ranks: Collection[int] | None, worlds: Worlds, judged: Collection[int] | None = None
    ) -> Formula:
        """States these ranks, or all, as far as the event `last`. `judged` is as for `encode`."""
        story, rules = self.replay.story, self.replay.rules
        encoding = encode(worlds, story, rules, self.rule_book, last=last, ranks=ranks, judged=judged)
        return self._formula_of(worlds, encoding)

    def _formula_of(self, worlds: Worlds, encoding: Encoding) -> Formula:
        fair = [(offence, name) for offence, name in worlds.innocence.items() if offence not in self.suspects]
        return Formula(worlds, encoding, dict([*worlds.guards.items(), *fair]))

    def _script(self, rank: int) -> list[Step]:
        return self.replay.story.scripts[rank]

    def _suspects_of(self, rank: int) -> set[Offence]:
        return {offence for offence in self.suspects if offence.rank == self.replay.deck.ranks[rank]}


class ViewerPremises(Premises):
    """The premises of a viewer's certainties: at the end of a replay, or if it `looks_back`, at any moment of it.

    A viewer allows for only the `fewest` offences that the log forces. `known_suspects` gives those that they could be,
    or None if it takes z3 to find them. `solvers` has each rank's last solver from earlier positions, to use again.

    What one seat was dealt and drew of one rank counts as a single event, numbered after the log's own. So a proof
    shows whether it rests on those private cards.
    """

    def __init__(
        self,
        replay: AskingReplay,
        fewest: int,
        known_suspects: Callable[[], set[Offence] | None] = lambda: None,
        solvers: dict[int, RankSolver | None] | None = None,
        *,
        looks_back: bool = False,
    ) -> None:
        super().__init__(replay)
        self.fewest, self._known_suspects, self._looks_back = fewest, known_suspects, looks_back
        self._solvers = {} if solvers is None else solvers
        self.formula = cache(self._formula)

    @cached_property
    def suspects(self) -> set[Offence]:
        """The offences that some world with the fewest has."""
        if not self.fewest:
            return set()
        return self._known_suspects() or search.suspects(worlds_of(self.replay)[0], self.fewest)

    @cached_property
    def spare_offences(self) -> int:
        """How many offences a world has beyond those that the ranks force, each on its own."""
        ranks = {self.replay.deck.places[offence.rank][0] for offence in self.suspects if offence.rank}
        return self.fewest - sum(solver.fewest_offences for solver in map(self.rank_solver, ranks) if solver)

    def _rank_solver(self, rank: int) -> RankSolver | None:
        last = self._solvers.get(rank) if self.replay.story.is_plain else None
        if not (last and last.script == self._script(rank) and last.suspected == self._suspects_of(rank)):
            self._solvers[rank] = super()._rank_solver(rank)
        return self._solvers[rank]

    def _formula(self, rank: int | None) -> Formula:
        """Of one rank, or of all."""
        worlds, rules = Worlds(self._work, covering=True), self.replay.rules
        encoding = encode(
            worlds,
            self._story,
            rules,
            self.rule_book,
            ranks=None if rank is None else [rank],
            name_all=self._looks_back and not rules.bare_ranks,
            holdings=HoldingsHistory if self._looks_back else None,
        )
        return self._formula_of(worlds, encoding)

    def contrary(self, formula: Formula, certainty: Certainty) -> Condition:
        """The supposition that the certainty is false."""
        rank, card = self.replay.deck.places[certainty.name]
        hands = formula.encoding.hands[rank]
        if isinstance(hands, HoldingsHistory):
            hands = hands.after(certainty.now.at)
        return formula.worlds.name(hands.contrary(certainty.seat, card, holds=certainty.holds))

    def renew_work(self) -> None:
        """Give the next question a whole allowance of z3's steps."""
        self._work.left = Work().left

    def farthest_first(self, premises: Iterable[Premise], now: int) -> list[Premise]:
        """In the order in which a proof had best do without them. Private cards are nearest of all."""

        def distance(premise: Premise) -> int:
            at = event_of(premise)
            return -1 if at >= _AFTER_THE_LOG else abs(at - now)

        return sorted(premises, key=distance, reverse=True)

    def private_cards_of(self, premise: Premise) -> tuple[int, int] | None:
        """The seat and the rank, if the premise is about private cards."""
        if event_of(premise) < _AFTER_THE_LOG:
            return None
        return divmod(event_of(premise) - _AFTER_THE_LOG, len(self.replay.deck.ranks))

    def is_private(self, step: Seen) -> bool:
        if step.at < 0:
            return True
        event = self.replay.entries[step.at].event
        return not (isinstance(event, Draw) and event.shown)

    def _script(self, rank: int) -> list[Step]:
        """With the private cards at their own events."""
        first, scripts = _AFTER_THE_LOG + rank, self.replay.story.scripts
        return [
            replace(step, at=first + step.seat * len(scripts)) if type(step) is Seen and self.is_private(step) else step
            for step in scripts[rank]
        ]

    @cached_property
    def _story(self) -> Story:
        story = self.replay.story.copy()
        story.scripts = list(map(self._script, range(len(story.scripts))))
        return story

    @cached_property
    def _work(self) -> Work:
        return Work()
