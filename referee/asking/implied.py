"""Implied constraints, which tie the ranks' cards to the sizes that the replay keeps.

Each follows from the rest of the formula, so it rules out no world. But in unary it follows only by a pigeonhole
argument over all the draws, which clause learning takes minutes to find. `ranks` are those that the formula states.
"""

from bisect import bisect_right
from collections.abc import Collection, Sequence

from referee.asking.solver_holdings import SolverHoldings
from referee.asking.story import Story
from referee.engine.amounts import Number, same
from referee.engine.conditions import Term, all_of, any_of, implies


def emptiness_agrees(story: Story, slot: int, ranks: Collection[SolverHoldings]) -> Term:
    """Just before a draw, the hand is empty if and only if it has no card of any rank."""
    totals = story.slots[slot].totals
    if not totals:
        return True
    has_cards = totals.hand_before > 0
    has_a_rank = any_of(cards.held_before[slot] for cards in ranks)
    could_have_another = len(ranks) < len(story.scripts)
    return all_of((implies(has_a_rank, has_cards), could_have_another or implies(has_cards, has_a_rank)))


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
