"""Implied constraints, which tie the ranks' cards to the sizes that the replay keeps.

Each follows from the rest of the formula, so it rules out no world. But in unary it follows only by a pigeonhole
argument over all the draws, which clause learning takes minutes to find. `ranks` are those that the formula states.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence

from referee.asking.solver_holdings import SolverHoldings
from referee.asking.story import Slot, Story
from referee.engine.amounts import Number, same
from referee.engine.conditions import Term, all_of, any_of, implies
from referee.engine.worlds import Worlds

_DRAWS_BETWEEN_SUMS = 6
"""A sum over the ranks is dear, and across a few draws the solver can follow a hand's size by itself."""


def state_hands_at_draws(
    worlds: Worlds, story: Story, slots: Sequence[Slot], ranks: Collection[SolverHoldings]
) -> None:
    """Before a draw, a hand is empty just when it has no card of any rank; and its size is the sum of what it has.

    A covered line may leave a card in any hand, so there the sum does not hold. But no line changes the rule that only
    an empty hand is refilled.
    """
    has_every_rank, draws = len(ranks) == len(story.scripts), Counter[int]()
    for number, slot in enumerate(slots):
        if not slot.totals:
            continue
        size, by_rank = slot.totals.hand_before, [cards.in_hand_before[number] for cards in ranks]
        has_a_rank = any_of(cards > 0 for cards in by_rank)
        worlds.given(slot.at, implies(has_a_rank, size > 0))
        if has_every_rank:
            worlds.given(slot.at, implies(size > 0, has_a_rank))
        draws[slot.seat] += 1
        if has_every_rank and not worlds.covering and draws[slot.seat] % _DRAWS_BETWEEN_SUMS == 0:
            worlds.fact(slot.at, same(sum(by_rank), size))


def stock_adds_up(story: Story, ranks: Collection[SolverHoldings], at: int) -> Term:
    """After the last draw up to this event, the stock is what is left of each rank."""
    slot = bisect_right(story.slots, at, key=lambda slot: slot.at) - 1
    totals = story.slots[slot].totals
    if not totals or len(ranks) < len(story.scripts):
        return True
    return same(sum(cards.in_stock_after[slot] for cards in ranks), totals.stock_after)


def hands_add_up(sizes: Sequence[Number], ranks: Collection[SolverHoldings]) -> Term:
    """At the end, each hand is what it has of each rank. These must be all the ranks."""
    return all_of(same(sum(cards.in_hand(seat) for cards in ranks), size) for seat, size in enumerate(sizes))
