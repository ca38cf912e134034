"""A position as the solver of a puzzle sees it: what is certain there, and why."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import product, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.odds.readings import Mixture
from referee.asking.proofs.premises import Certainty, Moment, Premises, ViewerPremises
from referee.asking.proofs.prover import THOROUGH, CertaintyProver
from referee.asking.proofs.rank_solver import Premise, RankSolver, event_of
from referee.asking.puzzles.chains import Chain, Statement
from referee.asking.puzzles.example_deals import ExampleDeals
from referee.asking.replay import AskingReplay
from referee.asking.seen_cards import cards_seen
from referee.events import Ask, Deal, Draw, Hand
from referee.family.knowledge import holding
from referee.family.lesson import Fact
from referee.family.puzzle import COUNTING, level_of
from referee.family.reasons import Reason, Technique, inferred
from referee.family.sight import Sight
from referee.model.log import Log


class Solution(NamedTuple):
    """The steps of a proof, with its conclusion.

    It `is_plain` if a person can follow each step, and the level is the one that the answer really needs.
    """

    steps: list[Reason]
    level: int
    is_plain: bool

    @property
    def lines(self) -> set[int]:
        return {step.line for step in self.steps if step.line}


class Viewpoint:
    """The end of a `log` that has only what the `viewer` saw. With no viewer, it is an onlooker's.

    A puzzle is made from nothing else, so it cannot give a hidden card away.
    """

    def __init__(self, log: Log, viewer: str | None) -> None:
        self.log, self.viewer = log.cited_by_move(), viewer
        self.players, self.seats = log.players, log.game.seats
        self.deck, self.rules = log.game.deck, log.game.asking_rules
        self.sight = Sight(None if viewer is None else self.seats[viewer])
        self.others = [player for player in self.players if player != viewer]
        self.asks = {line: event for event, _, line in log.entries if isinstance(event, Ask)}
        """By line."""

    @property
    def last_ask(self) -> Ask:
        return self.asks[max(self.asks)]

    def before(self, line: int) -> Viewpoint:
        return Viewpoint(self.log.before(self.log.lines.index(line) + 1), self.viewer)

    @cached_property
    def replay(self) -> AskingReplay:
        return AskingReplay(self.log, self.sight).apply_all(self.log.entries)

    @cached_property
    def knowledge(self) -> AskingKnowledge:
        """It costs several times what one rank's solver does, so a search puts it off as long as it can."""
        return AskingKnowledge(self.replay, self.log.last_line, Mixture(0).odds(self.replay), {})

    @cached_property
    def examples(self) -> ExampleDeals:
        return ExampleDeals(self.replay)

    def own_cards(self, rank: str) -> list[str]:
        return [] if self.sight.seat is None else cards_seen(self.replay, self.sight.seat, rank)

    # Facts

    def fact(self, player: str, name: str, *, holds: bool) -> Fact:
        """That the player holds the card, or any card of the rank; or does not."""
        if self.deck.is_rank(name):
            return Fact(player=player, rank=name, holds=holds)
        return Fact(player=player, card=name, holds=holds)

    def chance(self, player: str, name: str) -> float:
        return self.knowledge.chance_at(self.seats[player], name)

    def is_certain(self, fact: Fact) -> bool:
        return self.chance(fact.player, name_in(fact)) == fact.holds

    def follows_without_counting(self, fact: Fact) -> bool | None:
        """Whether the moves of its own rank make it certain. None where only z3 could tell."""
        rank, card = self.deck.places[name_in(fact)]
        solver = self.solver_without_sizes(rank)
        if solver is None:
            return None
        return not solver.allows([solver.contrary(self.seats[fact.player], card, fact.holds, self.replay.at)], 0)

    def facts_about(self, rank: str) -> list[Fact]:
        """All that could be said of who holds the rank's cards. Where asks name a rank, suits do not matter."""
        names = [rank] if self.rules.bare_ranks else [rank, *self.deck.sets[rank]]
        return [
            self.fact(player, name, holds=holds) for player, name, holds in product(self.others, names, (True, False))
        ]

    def sure_holders(self, name: str) -> list[str]:
        """Those besides the viewer who must have the card, or a card of the rank."""
        return [player for player in self.others if self.chance(player, name) == 1]

    def stated(self, fact: Fact) -> str:
        return holding(fact.player, name_in(fact), self.deck, holds=fact.holds)

    # Proofs

    def solution(self, fact: Fact, known: Iterable[Fact] = ()) -> Solution:
        """The proof of a fact that is certain, where everyone may have played fair. It may build on `known` ones."""
        seat, name = self.seats[fact.player], name_in(fact)
        certainty = Certainty(seat, name, fact.holds, Moment.of(self.replay))
        reasons, says_it = self._prover.why(certainty, lambda seat, name: self.knowledge.chance_at(seat, name))
        conclusion = [] if says_it else [inferred(Technique.TRACING, f"So {self.stated(fact)}.")]
        steps = [*_moves_first(reasons), *conclusion]
        techniques = [step.technique for step in steps]
        level, solver = level_of(techniques), self.solver_without_sizes(self.deck.places[name][0])
        if level == COUNTING or solver is None:
            is_plain = Technique.SEARCH not in techniques and not self.follows_without_counting(fact)
            return Solution(steps, level, is_plain)
        goal = self._statement(fact)
        cited = self.premises_at(solver, {step.line for step in steps if step.line})
        if solver.minimal_conflict([], [solver.contrary(*goal, self.replay.at)], given=cited) is None:
            # It counts without saying so: a hand of three, say, cannot have been dealt four aces.
            return Solution(steps, COUNTING, is_plain=False)
        closing = reasons[-1].technique
        if closing is Technique.CHAIN or (fact.rank and closing in (Technique.OTHER_HANDS, Technique.OTHER_CARDS)):
            links = Chain(self.replay, solver, cited).steps_to(goal, closing, list(map(self._statement, known)))
            if links is None:
                return Solution(steps, level, is_plain=False)
            steps = [*_moves_first(reasons[:-1]), *links, *conclusion]
        return Solution(steps, level, is_plain=True)

    def solution_of_all(self, facts: Sequence[Fact]) -> Solution:
        """For facts about one rank. The easiest come first, and the others may build on them."""
        facts = sorted(facts, key=lambda fact: self.solution(fact).level)
        return joined([self.solution(fact, facts[:number]) for number, fact in enumerate(facts)])

    def _statement(self, fact: Fact) -> Statement:
        return Statement(self.seats[fact.player], self.deck.places[name_in(fact)][1], fact.holds)

    @cached_property
    def _prover(self) -> CertaintyProver:
        return CertaintyProver(ViewerPremises(self.replay, fewest=0), THOROUGH)

    def solver_without_sizes(self, rank: int) -> RankSolver | None:
        """It knows all that the log says of one rank, but not how many cards each player was dealt."""
        return self._premises_without_sizes.rank_solver(rank)

    @cached_property
    def _premises_without_sizes(self) -> Premises:
        replay = self.replay.copy()
        story, any_size = replay.story, len(self.deck.cards)
        story.slots = [replace(slot, size=any_size) if slot.at < 0 else slot for slot in story.slots]
        return Premises(replay)

    def premises_at(self, solver: RankSolver, lines: Collection[int]) -> list[Premise]:
        """What these lines say, and the viewer's own cards, which a proof names without a line."""
        entries = self.replay.entries

        def is_cited(premise: Premise) -> bool:
            event, _, line = entries[event_of(premise)]
            return line in lines or (isinstance(event, Deal | Draw | Hand) and event.player == self.viewer)

        return list(filter(is_cited, solver.premises))


def _moves_first(reasons: Sequence[Reason]) -> list[Reason]:
    """A proof opens with the viewer's own cards. Those go after its moves, since its first step is to be a hint."""
    own = list(takewhile(lambda step: step.technique is Technique.RECORD and step.line is None, reasons))
    moves = list(takewhile(lambda step: step.line, reasons[len(own) :]))
    return [*moves, *own, *reasons[len(own) + len(moves) :]]


def name_in(fact: Fact) -> str:
    """The card or the rank."""
    return fact.card or fact.rank or ""


def opposite(fact: Fact) -> Fact:
    return replace(fact, holds=not fact.holds)


def joined(solutions: Sequence[Solution]) -> Solution:
    """One after another. A step is not said twice, unless it is part of a count."""
    steps: list[Reason] = []
    for solution in solutions:
        steps += [step for step in solution.steps if step.step or step not in steps]
    return Solution(steps, max(one.level for one in solutions), all(one.is_plain for one in solutions))
