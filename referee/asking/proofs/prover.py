"""Finds the proofs of a verdict, and of a viewer's certainties.

Each is a proof by contradiction. Suppose that none of some offences happened, or that the certainty is false. Then find
a minimal unsatisfiable subset of the premises, and say why it is unsatisfiable in the plainest way that will do:

1. One line says otherwise (`one_line`).
2. The cards of one rank cannot lie so (`rank_solver`, or z3 where that does not apply).
3. Some places would need more cards than they have room for (`pigeonhole`).
4. z3 finds no deal.

A verdict's evidence must have no line to spare, so there z3 picks the lines before a count is looked for among them. A
certainty needs only a good proof, and there the count picks the lines, which is far quicker.

A minimal subset need not be the smallest, nor the first argument the shortest. So unless a proof is short already,
other subsets, other places and other arguments are tried too, a bounded number of each, and the shortest is kept.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from referee.asking.proofs import deals, pigeonhole
from referee.asking.proofs.certainty_words import CertaintyWords, Worded, steps_in
from referee.asking.proofs.citations import Citations
from referee.asking.proofs.deductions import ByCount, Deduction, OneLine, WithinRank, lines_of, other_conflicts
from referee.asking.proofs.one_line import later_sighting, settling_step
from referee.asking.proofs.premises import Certainty, Premises, ViewerPremises
from referee.asking.proofs.rank_solver import Premise, RankSolver, event_of
from referee.asking.proofs.verdict_words import VerdictWords
from referee.asking.steps import Seen
from referee.engine import search
from referee.engine.solver import OutOfWork, Work
from referee.engine.worlds import Offence, Worlds
from referee.family.case import Proof, farthest_first, minimal_evidence
from referee.family.reasons import MOST_STEPS, OUT_OF_WORK, Argument, Technique, own_hand
from referee.model.offence_kinds import OffenceKind

_NARROWINGS = 4
"""How often z3 tries to do without another line, in the proof of a certainty that takes in all the ranks."""
_OTHER_EVIDENCE = 6
"""How often a rank's solver is asked to do without some lines of a verdict's evidence, in search of fewer."""
_WORK_PER_STEP = 100
"""What the search for a deal takes from a verdict's allowance, for each step of a script."""
Chance = Callable[[int, str], float | None]
"""The chance that a seat holds a card, if it is known."""


# Verdicts


def certainties_within_ranks(premises: Premises) -> Iterator[tuple[Offence, ...]]:
    """Groups of offences of which every world has one, as far as each rank shows that alone and without z3."""
    for rank in premises.replay.deck.ranks:
        solver = _solver_for_evidence(premises, rank)
        if solver is None:
            continue
        left = [offence for offence in solver.offences if _is_judged_exactly(offence, solver)]
        while conflict := solver.minimal_conflict(left, given=solver.events):
            yield tuple(offence for offence in left if offence in conflict)
            left = [offence for offence in left if offence not in conflict]


def first_conflict_within_rank(premises: Premises, offences: Sequence[Offence]) -> int | None:
    """The first event at which their rank alone cannot do without the offences, if there is one."""
    ranks = {offence.rank for offence in offences}
    solver = _solver_for_evidence(premises, ranks.pop()) if len(ranks) == 1 else None
    if solver is None or not all(_is_judged_exactly(offence, solver) for offence in offences):
        return None
    # Later events are dropped in preference to earlier ones.
    needed = solver.minimal_conflict(sorted(solver.events, reverse=True), given=offences)
    return None if needed is None else max(lines_of([*needed, *offences]))


def some_deal_fits(premises: Premises, last: int, is_ruled_out: Callable[[Offence], bool], work: Work) -> bool:
    """Whether the ranks' solvers find a world as far as an event, without those offences. False if they cannot."""
    story = premises.replay.story
    if not deals.are_few(story):
        return False
    solvers = [solver for solver in map(premises.rank_solver, range(len(story.scripts))) if solver]
    if len(solvers) < len(story.scripts):
        return False
    work.spend(_WORK_PER_STEP * sum(map(len, story.scripts)))
    return deals.fill_the_hands(story, (solver.shares_of_deal(last, is_ruled_out) for solver in solvers))


def prove_offences(
    premises: Premises, citations: Citations, offences: Sequence[Offence], at: int, new_worlds: Callable[[], Worlds]
) -> Proof:
    """Why one of the offences is certain at the event `at`; with no offences, why the log is impossible there.

    `new_worlds` starts an empty formula in which lines can be covered.
    """
    story, words = premises.replay.story, VerdictWords(citations)

    def ranks_moved(events: Collection[int]) -> set[int]:
        return {rank for event in events for rank, step in citations.sightings(event) if type(step) is not Seen}

    own_ranks = {story.deck.places[offence.rank][0] for offence in offences if offence.rank}
    own_ranks = own_ranks or {rank for rank, _ in citations.sightings(at)}
    evidence = _evidence_within_rank(premises, offences, at)
    if evidence and ranks_moved(evidence) <= own_ranks:
        return Proof(at, evidence, words.without_count(offences, evidence))

    # Most other proofs stay within a few ranks too, and those alone make a far smaller formula.
    ranks: set[int] | None = own_ranks
    judged = None
    # Of the other ranks, a proof needs only the facts. But a user's own rule may look at any rank.
    if offences and story.is_plain and not premises.own:
        judged, ranks = own_ranks, own_ranks | ranks_moved([at, *(offence.at for offence in offences)])
    while True:
        formula = premises.formula_up_to(at, ranks, new_worlds(), judged)
        evidence = minimal_evidence(formula.worlds, formula.encoding.hand_sizes, offences, at, among=evidence)
        if ranks is None or (evidence and ranks_moved(evidence) <= ranks):
            break
        if evidence and story.is_plain:
            ranks = own_ranks | {rank for event in evidence for rank, _ in citations.sightings(event)}
        else:
            ranks = None
    assert evidence

    supposed = formula.assuming([*evidence, *offences])
    if not formula.worlds.allow(supposed):
        return Proof(at, evidence, words.without_count(offences, evidence))
    count = pigeonhole.count_by_solver(formula, supposed, story, evidence) if story.is_plain else None
    if count:
        return Proof(at, evidence, words.by_count(offences, evidence, count))
    return Proof(at, evidence, words.by_search(offences, evidence))


def _evidence_within_rank(premises: Premises, offences: Sequence[Offence], at: int) -> list[int] | None:
    """As `minimal_evidence`, without z3. None if one rank does not suffice."""
    ranks = {offence.rank for offence in offences}
    if len(ranks) != 1 or not all(map(_stands_alone, offences)):
        return None
    solver = _solver_for_evidence(premises, ranks.pop())
    if solver is None:
        return None
    kept = {at, *(offence.at for offence in offences)}
    optional = farthest_first((event for event in solver.events if event < at and event not in kept), kept)

    def without(lines: Collection[int]) -> list[Premise] | None:
        return solver.minimal_conflict([event for event in optional if event not in lines], given=[*kept, *offences])

    needed: Sequence[Premise] | None = without(())
    if needed is None:
        return None
    if len(needed) > 1:
        needed = min([needed, *other_conflicts(needed, without, _OTHER_EVIDENCE)], key=len)
    return sorted(kept | lines_of(needed))


def _solver_for_evidence(premises: Premises, rank: str | None) -> RankSolver | None:
    """With a stock, the sizes of the draws may make a line spare that the rank alone would need."""
    story = premises.replay.story
    return premises.rank_solver(story.deck.places[rank][0]) if rank and story.all_dealt else None


def _is_judged_exactly(offence: Offence, solver: RankSolver) -> bool:
    """With no line covered. A whole rank cannot be held before its last card is gained, so such a book is new."""
    return _stands_alone(offence) or solver.book_size == solver.size


def _stands_alone(offence: Offence) -> bool:
    """A rank's solver takes an unshown book for a new one, which is so only if the earlier pauses are fair too."""
    return offence.kind != OffenceKind.UNSHOWN_BOOK


# Certainties


class Effort(NamedTuple):
    """How far to look for a shorter proof than the first."""

    few_lines: int
    """No other premises are looked for within a rank, where the first are of no more lines than this."""
    other_conflicts: int
    """Otherwise, how often the rank's solver is asked to do without some lines."""
    other_counts: int
    """How many more places that overflow are compared with the first."""
    short: int
    """No other argument is tried in place of one with no more steps than this. A count is harder to follow."""


THOROUGH = Effort(few_lines=1, other_conflicts=24, other_counts=3, short=6)
"""For a proof that somebody has asked for."""
QUICK = Effort(few_lines=5, other_conflicts=2, other_counts=0, short=MOST_STEPS)
"""For a review, which has thousands ready. It looks further only where the first would be folded."""


class CertaintyProver:
    """Proves what one viewer is sure of. It keeps its proofs and bounds, since one position asks for hundreds."""

    def __init__(self, premises: ViewerPremises, effort: Effort) -> None:
        self._premises, self._replay, self._deck = premises, premises.replay, premises.replay.deck
        self._effort = effort
        self._proven: dict[tuple[int, str, bool, int], Worded] = {}

    def why(self, certainty: Certainty, chance: Chance) -> Argument:
        """`chance` gives the odds at the same moment, which tell whether someone else is known to hold the card."""
        if certainty.seat == self._replay.sight.seat:
            return own_hand(self._replay.players[certainty.seat])
        return self._proof(certainty, chance).argument()

    def _proof(self, certainty: Certainty, chance: Chance) -> Worded:
        key = certainty.seat, certainty.name, certainty.holds, certainty.now.at
        if key not in self._proven:
            try:
                self._proven[key] = self._prove(certainty, chance)
            except OutOfWork:
                self._proven[key] = Worded(OUT_OF_WORK.reasons, says_it=True)
        return self._proven[key]

    def _prove(self, certainty: Certainty, chance: Chance) -> Worded:
        seat, name, holds, now = certainty
        if line := self._by_one_line(certainty):
            return self._words.worded(certainty, line)
        if not holds and now.sizes[seat] == 0:
            return self._words.empty_hand(seat)
        if not holds and not self._deck.is_rank(name):
            for other in self._replay.story.seats:
                if chance(other, name) == 1:
                    return self._held_by_another(certainty, Certainty(other, name, True, now), chance)
        self._premises.renew_work()
        if shortest := self._shortest(self._plain_proofs(certainty)):
            return shortest
        count = self._by_count(certainty, self._places_by_solver(certainty))
        return self._words.worded(certainty, count) if count else self._by_search(certainty)

    def _held_by_another(self, lacks: Certainty, held: Certainty, chance: Chance) -> Worded:
        """It can take less to show that one seat lacks a card than to show who has it."""
        why_held = Worded([]) if held.seat == self._replay.sight.seat else self._proof(held, chance)
        through_holder = self._words.held_by_another(held, why_held)
        if through_holder.length <= self._effort.short or not self._bounds:
            return through_holder
        return self._shortest(chain([through_holder], self._plain_proofs(lacks))) or through_holder

    def _shortest(self, proofs: Iterable[Worded]) -> Worded | None:
        """The earlier of two that are as long. No more are asked for once one is short."""
        best = None
        for proof in proofs:
            if best is None or proof.length < best.length:
                best = proof
            if best.length <= self._effort.short:
                break
        return best

    def _plain_proofs(self, certainty: Certainty) -> Iterator[Worded]:
        """The easiest first. Each is looked for only when it is asked for."""
        if within_rank := self._by_one_rank(certainty):
            yield self._words.worded(certainty, within_rank)
        if count := self._by_count(certainty, self._likely_places(certainty)):
            yield self._words.worded(certainty, count)
        # Where one rank suffices, to rule out each hand apart says the same at greater length.
        if not within_rank and (others := self._each_other_hand(certainty)):
            yield self._words.by_elimination(certainty, others)

    def _by_one_line(self, certainty: Certainty) -> OneLine | None:
        step = settling_step(self._premises, certainty) or later_sighting(self._premises, certainty)
        return None if step is None else OneLine(step)

    def _by_one_rank(self, certainty: Certainty) -> WithinRank | None:
        premises, at = self._premises, certainty.now.at
        rank, card = self._deck.places[certainty.name]

        def deduced(needed: Sequence[Premise], offences: int | None = None) -> WithinRank:
            return WithinRank(needed, offences or 0, self._words.technique(certainty, needed))

        solver = premises.rank_solver(rank)
        if solver is None:
            formula = premises.formula(rank)
            optional = formula.assuming(premises.farthest_first(formula.premises, at))
            names = formula.worlds.clash([premises.contrary(formula, certainty)], optional)
            return None if names is None else deduced(formula.premises_among(names))
        contrary = [solver.contrary(certainty.seat, card, certainty.holds, at)]
        candidates = premises.farthest_first(solver.premises, at)
        offences: int | None = None

        def without(lines: Collection[int]) -> list[Premise] | None:
            left = [premise for premise in candidates if event_of(premise) not in lines]
            return solver.minimal_conflict(left, contrary, offences=offences)

        needed = without(())
        if needed is None and solver.suspects:
            offences = solver.fewest_offences + premises.spare_offences
            needed = without(())
        if needed is None:
            return None
        tries = self._effort.other_conflicts if len(lines_of(needed)) > self._effort.few_lines else 0
        others = other_conflicts(needed, without, tries)
        return min((deduced(some, offences) for some in (needed, *others)), key=_steps_within_rank)

    def _by_count(self, certainty: Certainty, candidates: Iterable[pigeonhole.Places]) -> ByCount | None:
        bounds, own_rank = self._bounds, self._deck.places[certainty.name][0]
        if bounds is None:
            return None
        contrary, used = bounds.suppose_contrary(certainty)
        counts = list(islice(bounds.counts(candidates, own_rank, contrary, used), 1 + self._effort.other_counts))
        if not counts:
            return None
        # A count's steps are about as many as its ranks and cards, which are known before its lines are.
        count = min(counts, key=lambda count: len(count.cards) + count.size)
        grounds: dict[int, list[Premise]] = {}
        for rank, cards in count.cards.items():
            if rank == own_rank:
                grounds[rank] = bounds.grounds_supposing(rank, count.places, len(cards), used, contrary)
            else:
                grounds[rank] = bounds.grounds(rank, count.places, len(cards))
        return ByCount(count, grounds, used)

    def _likely_places(self, certainty: Certainty) -> Iterator[pigeonhole.Places]:
        return pigeonhole.likely_places(self._replay.story, certainty, self._replay.at)

    def _places_by_solver(self, certainty: Certainty) -> Iterator[pigeonhole.Places]:
        story, last = self._replay.story, self._replay.at
        if story.all_dealt:  # Then every set of deals has been tried.
            return
        formula = self._premises.formula(None)
        supposed = [self._premises.contrary(formula, certainty), *formula.premises.values()]
        slots = [place for own in pigeonhole.slots_by_seat(story, last) for place in own]
        slots.sort(key=lambda place: (place.seat == certainty.seat, place.slot))  # The seat's own are kept longest.
        groups = [(place,) for place in (pigeonhole.stock_after(story, last), *slots)]
        if places := pigeonhole.places_by_solver(formula, supposed, groups):
            yield places

    def _each_other_hand(self, certainty: Certainty) -> dict[Certainty, Deduction] | None:
        """Each of the other hands is ruled out by a proof of its own."""
        story = self._replay.story
        if not certainty.holds or self._deck.is_rank(certainty.name) or not (story.all_dealt and story.is_plain):
            return None
        proofs: dict[Certainty, Deduction] = {}
        for other in story.seats:
            if other == certainty.seat:
                continue
            lacks = certainty._replace(seat=other, holds=False)
            proof = (
                self._by_one_line(lacks)
                or self._by_one_rank(lacks)
                or self._by_count(lacks, self._likely_places(lacks))
            )
            if not proof:
                return None
            proofs[lacks] = proof
        return proofs

    def _by_search(self, certainty: Certainty) -> Worded:
        premises = self._premises
        formula = premises.formula(None)
        few_offences = search.at_most(formula.worlds, premises.fewest) if premises.fewest else []
        lines = formula.assuming(premises.farthest_first(formula.premises, certainty.now.at))
        # What makes a longer story is dropped first: counting offences, counting cards, then distant lines.
        optional = [*few_offences, *formula.encoding.hand_sizes, *lines]
        needed = formula.worlds.clash([premises.contrary(formula, certainty)], optional, _NARROWINGS)
        if needed is None:
            assert not self._replay.story.is_plain, "the odds and the solver disagree"
            return self._words.since_last_gap()
        return self._words.by_search(
            certainty.now,
            formula.premises_among(needed),
            needs_sizes=formula.encoding.hand_sizes[0] in needed,
            needs_few_offences=any(name in needed for name in few_offences),
        )

    @cached_property
    def _words(self) -> CertaintyWords:
        return CertaintyWords(self._premises)

    @cached_property
    def _bounds(self) -> pigeonhole.RankBounds | None:
        solvers = [solver for solver in map(self._premises.rank_solver, range(len(self._deck.ranks))) if solver]
        return pigeonhole.RankBounds(self._premises, solvers) if len(solvers) == len(self._deck.ranks) else None


def _steps_within_rank(deduction: WithinRank) -> tuple[int, int]:
    """Its length; and to break a tie, how hard it is."""
    return len(lines_of(deduction.needed)) + steps_in(deduction.technique), list(Technique).index(deduction.technique)
