"""Whose turn it is, and who must draw."""

from __future__ import annotations

from typing import NamedTuple

from referee.model.asking_rules import AskingRules


class Route(NamedTuple):
    """How the turn comes to a player who can ask: by way of these refills, as seats and numbers of cards."""

    seat: int
    refills: tuple[tuple[int, int], ...] = ()


class Debt(NamedTuple):
    """Draws that the rules require and the log has not shown yet. After a miss, `wanted` is what was missed."""

    cards: int
    wanted: str | None = None


class Turns:
    """The hand sizes, the stock and the turn.

    `open_to` lists every seat that the turn may lie with, since the log does not always say: after a draw
    that it leaves out, say. Empty hands are dealt with only when someone acts, as a book may yet empty one.
    """

    def __init__(self, rules: AskingRules, sizes: list[int], stock: int, first: int) -> None:
        self.rules = rules
        self.sizes = sizes
        self.stock = stock
        self.open_to: tuple[int, ...] = (first,)
        self.debts: dict[int, Debt] = {}

    def copy(self) -> Turns:
        twin = Turns(self.rules, list(self.sizes), self.stock, 0)
        twin.open_to, twin.debts = self.open_to, dict(self.debts)
        return twin

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.sizes)

    def team_of(self, seat: int) -> list[int]:
        return list(range(seat % 2, len(self.sizes), 2))

    def also_open_to(self, *seats: int) -> None:
        self.open_to = tuple(dict.fromkeys((*self.open_to, *seats)))

    def routes(self) -> list[Route]:
        """Each way for play to go on, those with the fewest refills first."""
        lucky = [seat for seat, debt in self.debts.items() if debt.wanted and self.rules.has_luck]
        routes = [route for seat in dict.fromkeys((*self.open_to, *lucky)) for route in self.routes_from(seat)]
        return sorted(routes, key=lambda route: len(route.refills))

    def to_act(self) -> list[int]:
        """The seats that may ask next."""
        return list(dict.fromkeys(route.seat for route in self.routes()))

    def routes_from(self, seat: int) -> list[Route]:
        sizes, stock = list(self.sizes), self.stock
        for debtor, debt in self.debts.items():
            drawn = min(debt.cards, max(stock, 0))
            sizes[debtor] += drawn
            stock -= drawn
        if self.rules.teams and sizes[seat] <= 0:
            mates = [mate for mate in self.team_of(seat) if sizes[mate] > 0]
            return [Route(other) for other in mates or self.team_of(seat + 1)]
        refills: list[tuple[int, int]] = []
        for _ in range(2 * len(sizes)):
            if sizes[seat] > 0:
                return [Route(seat, tuple(refills))]
            if (drawn := min(self.rules.refills, stock)) > 0:
                refills.append((seat, drawn))
                sizes[seat] += drawn
                stock -= drawn
                if self.rules.after_refill == "ask":
                    continue
            seat = self.left_of(seat)
        return []

    def start_refill(self, seat: int) -> bool:
        """If a refill is due to this seat, make it a debt, with those on the way to it."""
        for route in self.routes():
            refilled = [other for other, _ in route.refills]
            if seat in refilled:
                # Whoever still owes a draw for a miss has let the turn go, so that draw was not lucky.
                self.debts = {debtor: Debt(debt.cards) for debtor, debt in self.debts.items()}
                self.debts |= {other: Debt(cards) for other, cards in route.refills[: refilled.index(seat) + 1]}
                self.open_to = (seat if self.rules.after_refill == "ask" else self.left_of(seat),)
                return True
        return False
