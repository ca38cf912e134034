"""The ranks that a proof only counts, as one small flow problem in place of a formula for each.

The evidence for an offence assumes nothing of the other ranks but where their cards were seen. If every such line names
its cards, each card can be followed alone, and all that a line says of the deal is which slots the card came from:

    a shown draw, or a recorded deal        that slot
    its first handover, or a show before    one of that player's slots so far
    any later sighting                      one of anybody's slots so far, since a covered line may have moved it

Each of those `Origin`s lies within the next, so the narrowest that is assumed is the one that counts. The cards then
fit if they can be matched to slots. Origins are prefixes, of one seat's slots or of all, so by Hall's theorem it is
enough that each prefix has as many cards as need it.

The log must be possible, or else two sightings of one card could contradict each other, which this would not see.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from referee.asking.steps import Arrive, Handover, Seen, Show, Step
from referee.asking.story import Story
from referee.engine.amounts import ZERO, Amount, same, total
from referee.engine.worlds import Worlds


class Origin(NamedTuple):
    """The event `at` says that a card came from one of these `slots`, which are the first so many of the `pool`."""

    at: int
    pool: tuple[int, ...]
    slots: tuple[int, ...]


def can_be_traced(script: Iterable[Step], size: int) -> bool:
    """Whether each step of a plain script says just which cards it is about, and nothing of the others."""
    for step in script:
        if type(step) is Show and step.whole:
            return False
        is_whole_rank = type(step) is Handover and step.lot.size == size
        if isinstance(step, Seen | Show | Handover) and step.lot.unnamed and not is_whole_rank:
            return False
    return True


class TracedCards:
    """States the `scripts` of some ranks, with a guard for each line. `in_slot` counts all their cards together."""

    def __init__(self, worlds: Worlds, story: Story, scripts: Mapping[int, Sequence[Step]], slots: int) -> None:
        self._worlds, self._story = worlds, story
        self._all_slots = tuple(range(slots))
        self._slots_of = [tuple(n for n in self._all_slots if story.slots[n].seat == seat) for seat in story.seats]
        self.size = sum(story.deck.set_sizes[rank] for rank in scripts)
        self._origins = {rank: self._origins_in(script, story.deck.set_sizes[rank]) for rank, script in scripts.items()}
        self.in_slot = dict.fromkeys(self._all_slots, ZERO)
        for pool, needs in self._needs().items():
            self._supply(pool, needs)
        cards = total(self.in_slot.values())
        worlds.always(same(cards, self.size) if story.all_dealt else cards.at_most(self.size))

    def forced_into(self, slots: Collection[int], evidence: Collection[int]) -> dict[int, list[str]]:
        """By rank, the cards that the evidence traces to these slots."""
        forced: dict[int, list[str]] = defaultdict(list)
        for rank, cards in self._origins.items():
            for card, origins in enumerate(cards):
                if any(origin.at in evidence and set(origin.slots).issubset(slots) for origin in origins):
                    forced[rank].append(self._story.deck.card_at(rank, card))
        return forced

    def _origins_in(self, script: Sequence[Step], size: int) -> list[list[Origin]]:
        """For each card, the narrowest first."""
        origins: list[list[Origin]] = [[] for _ in range(size)]
        moved: set[int] = set()
        arrived = 0
        for step in script:
            if type(step) is Arrive:
                arrived += 1
            elif type(step) is Seen:
                for card in step.lot.named:
                    origins[card].insert(0, Origin(step.at, (step.slot,), (step.slot,)))
            elif type(step) is Show or type(step) is Handover:
                cards = range(size) if step.lot.unnamed else step.lot.named
                for card in cards:
                    if card in moved and self._story.all_dealt:
                        continue  # Every card came from some deal.
                    pool = self._all_slots if card in moved else self._slots_of[step.seat]
                    origins[card].append(Origin(step.at, pool, tuple(slot for slot in pool if slot < arrived)))
                if type(step) is Handover:
                    moved.update(cards)
        return origins

    def _needs(self) -> dict[tuple[int, ...], dict[int, Amount]]:
        """By pool, and by the length of a prefix: how many cards are drawn from there, and from no shorter one."""
        # Cards that no line places fill up the slots.
        needs: dict[tuple[int, ...], dict[int, Amount]] = defaultdict(dict, {self._all_slots: {}})
        for cards in self._origins.values():
            for origins in cards:
                placed = ZERO
                for at, pool, slots in origins:
                    chosen = self._worlds.unknown(1)
                    needs[pool][len(slots)] = needs[pool].get(len(slots), ZERO) + chosen
                    placed += chosen
                    self._worlds.fact(at, placed.at_least(1))
        return needs

    def _supply(self, pool: Sequence[int], needs: Mapping[int, Amount]) -> None:
        """Set cards aside in the pool's slots. What a prefix has beyond its needs is `spare` for the longer ones."""
        spare = ZERO
        for length, slot in enumerate(pool, 1):
            cards = self._worlds.unknown(self.size)
            self.in_slot[slot] += cards
            spare += cards
            if length in needs:
                left = self._worlds.unknown(self.size)
                self._worlds.always(spare.covers(needs[length] + left))
                spare = left
