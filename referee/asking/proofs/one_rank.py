"""Proofs that need only one rank's cards, found without the solver. Most are of this kind."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from referee.asking.holdings import RuleBook
from referee.asking.odds.layouts import layouts_of
from referee.asking.odds.trail import Mark, Trail
from referee.asking.position import Position
from referee.asking.proofs.crowding import Need, with_unnamed
from referee.asking.steps import named_in
from referee.engine.worlds import Offence
from referee.family.case import farthest_first
from referee.model.offence_kinds import OffenceKind


class OneRankProofs:
    """It finds nothing with a stock, where a rank cannot be taken apart from the others, or in a log with holes."""

    def __init__(self, position: Position, rule_book: RuleBook) -> None:
        self._position, self._rule_book = position, rule_book
        self._trail = cache(self._trail_of)

    def proven(self) -> Iterator[Offence]:
        """Offences that every world has, if there is any world."""
        for trail in filter(None, map(self._trail, self._position.deck.ranks)):
            # A whole rank cannot be held before its last card is gained, so such a book is always new.
            suspects = [
                offence for offence in trail.fair.values() if _stands_alone(offence) or trail.book_size == trail.size
            ]
            while clash := trail.clash(suspects, given=trail.lines):
                if len(clash) == 1:
                    yield trail.fair[clash[0]]
                suspects = [offence for offence in suspects if offence not in clash]

    def evidence(self, offences: Sequence[Offence], at: int) -> list[int] | None:
        """As `minimal_evidence`, or None if one rank does not suffice."""
        ranks = {offence.rank for offence in offences}
        if len(ranks) != 1 or not all(map(_stands_alone, offences)) or not (trail := self._trail(ranks.pop())):
            return None
        kept = {at, *(offence.at for offence in offences)}
        given: list[Hashable] = [*kept, *offences]
        optional = farthest_first((line for line in trail.lines if line < at and line not in kept), kept)
        needed = trail.clash(optional, given=given)
        return None if needed is None else sorted(kept.union(line for line in optional if line in needed))

    def needs(self, rank: str, offences: Sequence[Offence], evidence: Sequence[int]) -> list[Need] | None:
        """As `needs_of`, if the evidence is true and none of the offences happened."""
        if not (all(map(_stands_alone, offences)) and (trail := self._trail(rank))):
            return None
        story, given = self._position.story, {*evidence, *offences}
        named = named_in(step for step in trail.script if step.at <= max(evidence))

        def fits(mark: Mark, most: int = 0) -> bool:
            return trail.clash([], [mark], most, given=given) is None

        needs = [
            (card if number in named else rank, [s for s in story.seats if fits(trail.contrary(s, number, False, -1))])
            for number, card in enumerate(story.deck.sets[rank])
        ]
        return with_unnamed(needs, rank, lambda seat, number: fits(trail.in_hands([seat], -1), number))

    def _trail_of(self, rank: str | None) -> Trail | None:
        story, rules = self._position.story, self._position.rules
        if rank is None or not (story.all_dealt and story.is_plain):
            return None
        number = story.deck.places[rank][0]
        layouts = layouts_of(story.deck.set_sizes[number], len(story.seats), all_dealt=True)
        return Trail(layouts, story, number, story.scripts[number], rules, self._rule_book, ()) if layouts else None


def _stands_alone(offence: Offence) -> bool:
    """A trail takes an unshown book for a new one, which is so only if the earlier pauses are assumed fair too."""
    return offence.kind != OffenceKind.UNSHOWN_BOOK
