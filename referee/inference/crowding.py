"""Counting arguments: which cards would need more room than the hands have.

In the graph that joins each card to the hands that could have got it, a minimum cut is a set of cards
and a set of hands too small for them.
"""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games.asking.story import Story
from referee.inference.encoding import SolverHands
from referee.inference.worlds import Worlds
from referee.terms import Amount, total

STOCK = -1


class Crowd(NamedTuple):
    """These cards, or bare ranks, can only have come to these seats (or `STOCK`), with this much room."""

    cards: list[str]
    seats: list[int]
    room: int


def find_crowd(
    worlds: Worlds, story: Story, ranks: Sequence[SolverHands], assumptions: Sequence[str], last: int
) -> Crowd | None:
    """Look for cards that do not fit. The assumptions must leave out the hand sizes, and allow a world."""
    import networkx as nx

    room = {
        seat: sum(slot.size for slot in story.slots if slot.seat == seat and slot.at <= last) for seat in story.seats
    }
    room[STOCK] = len(story.deck.cards) - sum(room.values())
    needs = [need for hands in ranks for need in _needs(worlds, story, hands, assumptions)]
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


def _needs(worlds: Worlds, story: Story, hands: SolverHands, assumptions: Sequence[str]) -> list[tuple[str, list[int]]]:
    """Each card of one rank, with the seats that could have been dealt it or have drawn it."""

    def fewest(cards: Amount, start: int) -> int:
        return next(
            n for n in range(start, hands.size + 1) if worlds.allow([*assumptions, worlds.name(cards.at_most(n))])
        )

    needs = []
    for kind, size in hands.kinds.items():
        got = {seat: received[kind] for seat, received in enumerate(hands.received)}
        got[STOCK] = Amount.of(size).minus(total(got.values()))
        seats = [seat for seat in got if worlds.allow([*assumptions, worlds.name(got[seat].at_least(1))])]
        needs += [(hands.rank if kind is None else story.deck.sets[hands.rank][kind], seats)] * size
    settled = [(card, seats) for card, seats in needs if len(seats) == 1]
    loose = [(card, seats) for card, seats in needs if len(seats) > 1]
    # A seat may need one more card of the rank without the log saying which.
    anywhere = sorted({seat for _, seats in loose for seat in seats})
    unnamed = []
    for seat in set(anywhere) - {STOCK}:
        known = sum(seats == [seat] for _, seats in settled)
        unnamed += [(hands.rank, [seat])] * (fewest(total(hands.received[seat].values()), known) - known)
    return settled + (unnamed + [(hands.rank, anywhere)] * (len(loose) - len(unnamed)) if unnamed else loose)
