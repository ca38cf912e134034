"""Counting arguments: which cards would need more room than the hands have.

In the graph that joins each card to the hands that could have got it, a minimum cut is a set of cards
and a set of hands too small for them.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from referee.asking.solver_holdings import CardKind, SolverHoldings
from referee.asking.story import Story
from referee.engine.amounts import Amount, total
from referee.engine.conditions import Condition
from referee.engine.search import possible_among
from referee.engine.worlds import Worlds

STOCK = -1
Need = tuple[str, list[int]]
"""A card or a bare rank, and the seats that it could have come to."""


class Crowd(NamedTuple):
    """These cards, or bare ranks, can only have come to these seats (or `STOCK`), with this much room."""

    cards: list[str]
    seats: list[int]
    room: int
    slots: Sequence[int] = ()
    """If given, the cards can only have come out of these among the seats' slots."""


def find_crowd(story: Story, needs: Sequence[Need], last: int) -> Crowd | None:
    """Look for cards that do not fit into the slots there are by the event `last`."""
    import networkx as nx

    room = {
        seat: sum(slot.size for slot in story.slots if slot.seat == seat and slot.at <= last) for seat in story.seats
    }
    room[STOCK] = len(story.deck.cards) - sum(room.values())
    graph: nx.DiGraph[object] = nx.DiGraph()
    graph.add_nodes_from(["deck", "table"])
    for number, (_, seats) in enumerate(needs):
        graph.add_edge("deck", ("card", number), capacity=1)
        graph.add_edges_from((("card", number), seat) for seat in seats)
    for seat, size in room.items():
        graph.add_edge(seat, "table", capacity=size)
    # Cutting the reversed graph leaves the smallest crowd on the deck's side.
    placed, (_, crowded) = nx.minimum_cut(graph.reverse(), "table", "deck")
    if placed == len(needs):
        return None
    seats = [seat for seat in room if seat in crowded]
    cards = [card for number, (card, _) in enumerate(needs) if ("card", number) in crowded]
    return Crowd(story.deck.in_order(cards), seats, sum(room[seat] for seat in seats))


def find_crowded_slots(
    worlds: Worlds, story: Story, ranks: Collection[SolverHoldings], assumptions: Sequence[Condition], last: int
) -> Crowd | None:
    """Look for cards that fit into the hands, but not into the deals and draws that came in time.

    The assumptions must leave out the hand sizes, and allow a world.
    """
    fits = {
        worlds.name(total(hands.in_slot[number] for hands in ranks).at_most(slot.size)): number
        for number, slot in enumerate(story.slots)
        if slot.at <= last
    }
    slots, cards = [fits[name] for name in worlds.clash(assumptions, list(fits)) or ()], []
    for hands in ranks if slots else ():
        there = total(hands.in_slot[number] for number in slots)
        too_few = (n for n in range(hands.size) if not worlds.allow([*assumptions, worlds.name(there.at_most(n))]))
        cards += [hands.rank for _ in too_few]
    seats, room = sorted({story.slots[n].seat for n in slots}), sum(story.slots[n].size for n in slots)
    return Crowd(cards, seats, room, slots) if len(cards) > room else None


def needs_of(worlds: Worlds, story: Story, hands: SolverHoldings, assumptions: Sequence[Condition]) -> list[Need]:
    """Each card of one rank, with the seats that could have been dealt it or have drawn it.

    The assumptions must leave out the hand sizes, and allow a world.
    """
    places: dict[Condition, tuple[CardKind, int]] = {}
    for kind, size in hands.kinds.items():
        got = {seat: received[kind] for seat, received in enumerate(hands.received)}
        got[STOCK] = Amount.of(size).minus(total(got.values()))
        places |= {worlds.name(cards.at_least(1)): (kind, seat) for seat, cards in got.items()}
    possible = {places[name] for name in possible_among(worlds, assumptions, places)}
    needs: list[Need] = []
    for kind, size in hands.kinds.items():
        seats = [seat for seat in (*story.seats, STOCK) if (kind, seat) in possible]
        needs += [(hands.rank if kind is None else story.deck.sets[hands.rank][kind], seats)] * size

    def could_do_with(seat: int, number: int) -> bool:
        return worlds.allow([*assumptions, worlds.name(total(hands.received[seat].values()).at_most(number))])

    return with_unnamed(needs, hands.rank, could_do_with)


def with_unnamed(needs: list[Need], rank: str, could_do_with: Callable[[int, int], bool]) -> list[Need]:
    """A seat may need more cards of the rank than are known to be its own, without the log saying which."""
    settled = [(card, seats) for card, seats in needs if len(seats) == 1]
    loose = len(needs) - len(settled)
    anywhere = sorted({seat for _, seats in needs if len(seats) > 1 for seat in seats})
    unnamed: list[Need] = []
    for seat in sorted(set(anywhere) - {STOCK}):
        number = sum(seats == [seat] for _, seats in settled)
        while number < len(needs) and not could_do_with(seat, number):
            unnamed.append((rank, [seat]))
            number += 1
    return settled + unnamed + [(rank, anywhere)] * (loose - len(unnamed)) if unnamed else needs
