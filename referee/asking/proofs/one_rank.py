"""Proofs that need only one rank's cards, found without the solver. Most are of this kind."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from referee.asking.holdings import RuleBook
from referee.asking.odds.layouts import layouts_of
from referee.asking.odds.trail import Trail
from referee.asking.position import Position
from referee.asking.proofs.crowding import STOCK, Need, with_unnamed
from referee.asking.steps import Arrive, Pause, Step, named_in
from referee.engine.worlds import Offence
from referee.family.case import farthest_first
from referee.model.offence_kinds import OffenceKind


class OneRankProofs:
    """It finds nothing in a log with holes. With a stock, where a rank cannot be taken apart from the others, it
    finds only `needs`."""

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
        story, given, last = self._position.story, {*evidence, *offences}, max(evidence)
        script = [step for step in story.scripts[story.deck.places[rank][0]] if step.at <= last]
        # What moves after the rank's last line of evidence says nothing of where the cards came from.
        cut = max((step.at for step in script if step.at in given and type(step) not in (Arrive, Pause)), default=-1)
        trail = self._trail(rank) or self._along(rank, [s for s in script if s.at <= cut or type(s) is Arrive])
        if not (trail and all(_stands_alone(offence) for offence in offences if offence.rank == rank)):
            return None
        named = named_in(script)
        slots: dict[int, list[int]] = {seat: [] for seat in story.seats}
        for number, slot in enumerate(story.slots):
            slots[slot.seat] += [number] * (slot.at <= last)

        @cache
        def counts(place: int, card: int | None) -> list[int]:
            """How many cards could have come to the place, or if one is named, whether that could."""
            marks = [trail.in_hands([None], last, card)] if place == STOCK else trail.in_slots(slots[place], card)
            return trail.counts(marks, given)

        if not counts(0, None):  # The solver's formula lets covered cards stray further.
            return None
        places, needs = [*story.seats, *[STOCK] * (not story.all_dealt)], list[Need]()
        for number, card in enumerate(story.deck.sets[rank]):
            name, like = (card, number) if number in named else (rank, min(set(range(trail.size)) - named))
            needs.append((name, [place for place in places if any(counts(place, like))]))
        return with_unnamed(needs, rank, lambda seat, number: min(counts(seat, None)) <= number)

    def _trail_of(self, rank: str | None) -> Trail | None:
        story = self._position.story
        return self._along(rank, story.scripts[story.deck.places[rank][0]]) if rank and story.all_dealt else None

    def _along(self, rank: str, script: Sequence[Step]) -> Trail | None:
        story, number = self._position.story, self._position.deck.places[rank][0]
        layouts = layouts_of(story.deck.set_sizes[number], len(story.seats), all_dealt=story.all_dealt)
        if not (layouts and story.is_plain):
            return None
        return Trail(layouts, story, number, script, self._position.rules, self._rule_book, ())


def _stands_alone(offence: Offence) -> bool:
    """A trail takes an unshown book for a new one, which is so only if the earlier pauses are assumed fair too."""
    return offence.kind != OffenceKind.UNSHOWN_BOOK
