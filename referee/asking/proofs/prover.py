"""Finds the proofs of a verdict, and of a viewer's certainties.

Each is a proof by contradiction. Suppose that none of some offences happened, or that the certainty is false. Then find
a minimal unsatisfiable subset of the premises, and say why it is unsatisfiable in the plainest way that will do:

1. One line says otherwise (`one_line`).
2. The cards of one rank cannot lie so (`rank_solver`, or z3 where that does not apply).
3. Some places would need more cards than they have room for (`pigeonhole`).
4. z3 finds no deal.

A verdict's evidence must have no line to spare, so there z3 picks the lines before a count is looked for among them. A
certainty needs only a good proof, and there the count picks the lines, which is far quicker.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property

from referee.asking.proofs import pigeonhole
from referee.asking.proofs.citations import Citations
from referee.asking.proofs.one_line import settling_step
from referee.asking.proofs.premises import Certainty, Premises, ViewerPremises
from referee.asking.proofs.rank_solver import Premise, RankSolver
from referee.asking.proofs.words import CertaintyWords, VerdictWords
from referee.asking.steps import Seen
from referee.engine import search
from referee.engine.solver import OutOfWork
from referee.engine.worlds import Offence, Worlds
from referee.family.case import Proof, farthest_first, minimal_evidence
from referee.family.reasons import OUT_OF_WORK, Argument, Reason, own_hand
from referee.model.offence_kinds import OffenceKind

_NARROWINGS = 4
"""How often z3 tries to do without another line, in the proof of a certainty that takes in all the ranks."""
Chance = Callable[[int, str], float | None]
"""The chance that a seat holds a card, if it is known."""


# Verdicts


def offences_within_ranks(premises: Premises) -> Iterator[Offence]:
    """Offences that every world has, if there is any world, as far as each rank shows that alone and without z3."""
    for rank in premises.replay.deck.ranks:
        solver = _solver_for_evidence(premises, rank)
        if solver is None:
            continue
        # A whole rank cannot be held before its last card is gained, so such a book is always new.
        books_are_new = solver.book_size == solver.size
        left = [offence for offence in solver.offences if books_are_new or _stands_alone(offence)]
        while conflict := solver.minimal_conflict(left, given=solver.events):
            if len(conflict) == 1:
                yield next(offence for offence in left if offence in conflict)
            left = [offence for offence in left if offence not in conflict]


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
    while True:
        formula = premises.formula_up_to(at, ranks, new_worlds())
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
    count = pigeonhole.count_by_solver(formula, supposed, story, at) if story.is_plain else None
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
    needed = solver.minimal_conflict(optional, given=[*kept, *offences])
    if needed is None:
        return None
    return sorted(kept.union(event for event in optional if event in needed))


def _solver_for_evidence(premises: Premises, rank: str | None) -> RankSolver | None:
    """With a stock, the sizes of the draws may make a line spare that the rank alone would need."""
    story = premises.replay.story
    return premises.rank_solver(story.deck.places[rank][0]) if rank and story.all_dealt else None


def _stands_alone(offence: Offence) -> bool:
    """A rank's solver takes an unshown book for a new one, which is so only if the earlier pauses are fair too."""
    return offence.kind != OffenceKind.UNSHOWN_BOOK


# Certainties


class CertaintyProver:
    """Proves what one viewer is sure of. It keeps its proofs and bounds, since one position asks for hundreds."""

    def __init__(self, premises: ViewerPremises) -> None:
        self._premises, self._replay, self._deck = premises, premises.replay, premises.replay.deck
        self._words = CertaintyWords(premises)
        self._proven: dict[tuple[int, str, bool, int], Argument] = {}

    def why(self, certainty: Certainty, chance: Chance) -> Argument:
        """`chance` gives the odds at the same moment, which tell whether someone else is known to hold the card."""
        key = certainty.seat, certainty.name, certainty.holds, certainty.now.at
        if key not in self._proven:
            try:
                self._proven[key] = self._prove(certainty, chance)
            except OutOfWork:
                self._proven[key] = OUT_OF_WORK
        return self._proven[key]

    def _prove(self, certainty: Certainty, chance: Chance) -> Argument:
        seat, name, holds, now = certainty
        if seat == self._replay.sight.seat:
            return own_hand(self._replay.players[seat])
        if reasons := self._by_one_line(certainty):
            return Argument(reasons)
        if not holds and now.sizes[seat] == 0:
            return self._words.empty_hand(seat)
        if not holds and not self._deck.is_rank(name):
            for other in self._replay.story.seats:
                if chance(other, name) == 1:
                    held = Certainty(other, name, True, now)
                    return Argument(self._words.held_by_another(held, self.why(held, chance)))
        self._premises.renew_work()
        return Argument(
            self._by_one_rank(certainty)
            or self._by_count(certainty, self._likely_places)
            or self._by_elimination(certainty)
            or self._by_count(certainty, self._places_by_solver)
            or self._by_search(certainty)
        )

    def _by_one_line(self, certainty: Certainty) -> list[Reason] | None:
        step = settling_step(self._premises, certainty)
        return None if step is None else [self._words.one_line(step, certainty.name)]

    def _by_one_rank(self, certainty: Certainty) -> list[Reason] | None:
        premises, at = self._premises, certainty.now.at
        rank, card = self._deck.places[certainty.name]
        solver = premises.rank_solver(rank)
        if solver is None:
            formula = premises.formula(rank)
            optional = formula.assuming(premises.farthest_first(formula.premises, at))
            names = formula.worlds.clash([premises.contrary(formula, certainty)], optional)
            return None if names is None else self._words.within_rank(certainty, formula.premises_among(names), 0)
        contrary = [solver.contrary(certainty.seat, card, certainty.holds, at)]
        candidates = premises.farthest_first(solver.premises, at)
        needed, offences = solver.minimal_conflict(candidates, contrary), 0
        if needed is None and solver.suspects:
            offences = solver.fewest_offences + premises.spare_offences
            needed = solver.minimal_conflict(candidates, contrary, offences=offences)
        return None if needed is None else self._words.within_rank(certainty, needed, offences)

    def _by_count(
        self, certainty: Certainty, candidates: Callable[[Certainty], Iterator[pigeonhole.Places]]
    ) -> list[Reason] | None:
        bounds, own_rank = self._bounds, self._deck.places[certainty.name][0]
        if bounds is None:
            return None
        contrary, used = bounds.suppose_contrary(certainty)
        count = bounds.first_count(candidates(certainty), own_rank, contrary, used)
        if count is None:
            return None
        grounds: dict[int, list[Premise]] = {}
        for rank, cards in count.cards.items():
            if rank == own_rank:
                grounds[rank] = bounds.grounds_supposing(rank, count.places, len(cards), used, contrary)
            else:
                grounds[rank] = bounds.grounds(rank, count.places, len(cards))
        return self._words.by_count(certainty, count, grounds, used)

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

    def _by_elimination(self, certainty: Certainty) -> list[Reason] | None:
        """Each of the other hands is ruled out by a proof of its own."""
        story = self._replay.story
        if not certainty.holds or self._deck.is_rank(certainty.name) or not (story.all_dealt and story.is_plain):
            return None
        proofs = []
        for other in story.seats:
            if other == certainty.seat:
                continue
            lacks = certainty._replace(seat=other, holds=False)
            reasons = self._by_one_line(lacks) or self._by_one_rank(lacks) or self._by_count(lacks, self._likely_places)
            if not reasons:
                return None
            proofs.append((lacks, reasons))
        return self._words.by_elimination(certainty, proofs)

    def _by_search(self, certainty: Certainty) -> list[Reason]:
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
    def _bounds(self) -> pigeonhole.RankBounds | None:
        solvers = [solver for solver in map(self._premises.rank_solver, range(len(self._deck.ranks))) if solver]
        return pigeonhole.RankBounds(self._premises, solvers) if len(solvers) == len(self._deck.ranks) else None
