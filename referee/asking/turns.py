"""Whose turn it is, and who must draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from referee.engine.amounts import Number, either, highest, smaller
from referee.engine.conditions import Term, all_of, any_of, not_
from referee.engine.unknowns import Unknowns
from referee.model.asking_rules import AskingRules

K = TypeVar("K")


class Route(NamedTuple):
    """How the turn comes to a player who can ask, if `when` holds: by way of these seats, each of which refills."""

    seat: int
    refills: tuple[int, ...]
    when: Term


class Debt(NamedTuple):
    """Draws that the rules require, while the stock lasts, and the log has not shown yet."""

    cards: Number
    missed: Mapping[str, Term] = {}
    """After a miss: each card or rank that may have been asked for, with the condition that it was."""
    excused: Term = False
    """The miss has been put right, and that may have been before the draw was made."""
    may_go_on: bool = True
    """False once the turn has gone on, which shows that the draw was not lucky."""


class Turns:
    """The hand sizes, the stock and the turn. Each may hang on what the log leaves open.

    `open_to` has every seat that the turn may lie with, and the condition for that. Empty hands are dealt with only
    when someone acts, as a book may yet empty one.
    """

    def __init__(
        self, rules: AskingRules, sizes: Iterable[Number], stock: Number, first: int, unknowns: Unknowns
    ) -> None:
        self.rules, self._unknowns = rules, unknowns
        self.sizes = list(sizes)
        self.stock = stock
        self.open_to: Mapping[int, Term] = {first: True}
        self.debts: dict[int, Debt] = {}

    def copy(self, unknowns: Unknowns) -> Turns:
        twin = Turns(self.rules, self.sizes, self.stock, 0, unknowns)
        twin.open_to, twin.debts = self.open_to, dict(self.debts)
        return twin

    def lying_with(self, seats: Iterable[int]) -> Turns:
        """The same hands, if the turn lay with one of these seats and no draw could change that."""
        twin = self.copy(self._unknowns)
        twin.open_to = dict.fromkeys(seats, True)
        twin.debts = {seat: debt._replace(may_go_on=False) for seat, debt in self.debts.items()}
        return twin

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.sizes)

    def team_of(self, seat: int) -> list[int]:
        return list(range(seat % 2, len(self.sizes), 2))

    @property
    def _goes_to_teams(self) -> bool:
        return self.rules.after_miss == "team"

    def after_miss(self, asker: int, target: int) -> list[int]:
        """The seats of which any may go on."""
        if self._goes_to_teams:
            return self.team_of(asker + 1)
        return [target if self.rules.after_miss == "asked" else self.left_of(asker)]

    def after_hit(self, asker: int) -> int:
        return asker if self.rules.after_hit == "asker" else self.left_of(asker)

    def also_open_to(self, seat: int, when: Term = True) -> None:
        self._open_to([*self.open_to.items(), (seat, when)])

    def go_to(self, seats: Mapping[int, Term]) -> None:
        """The turn goes to each seat whose condition holds. If none does, it stays."""
        stays = not_(any_of(seats.values()))
        kept = [(seat, all_of((when, stays))) for seat, when in self._starts().items()]
        self._open_to([*kept, *seats.items()])
        self.debts = {seat: debt._replace(may_go_on=False) for seat, debt in self.debts.items()}

    def end_turn_of(self, seat: int, when: Term) -> None:
        """If this holds and the turn is the seat's, it goes to the left."""
        has_turn, others = self.open_to.get(seat, False), [item for item in self.open_to.items() if item[0] != seat]
        self._open_to([*others, (seat, all_of((has_turn, not_(when)))), (self.left_of(seat), all_of((has_turn, when)))])

    def _open_to(self, seats: Iterable[tuple[int, Term]]) -> None:
        self.open_to = {seat: self._unknowns.named_condition(when) for seat, when in gathered(seats).items()}

    def owe(self, seat: int, cards: Number, missed: Mapping[str, Term] = {}) -> None:
        if highest(self.stock) > 0 and highest(cards) > 0:
            debt = self.debts.get(seat, Debt(0))
            self.debts[seat] = debt._replace(
                cards=self._unknowns.named(debt.cards + cards), missed=gathered([*debt.missed.items(), *missed.items()])
            )

    def refill_after(self, spoken_for: Number) -> Number:
        """The cards of a refill that comes after so many other draws."""
        if not highest(spoken_for):
            return self.rules.refills
        return smaller(self.rules.refills, either(self.stock > spoken_for, self.stock - spoken_for))

    def owes(self, seat: int) -> Term:
        return seat in self.debts and all_of((self.debts[seat].cards > 0, self.stock > 0))

    def size_after_draws(self, seat: int) -> Number:
        """The size of the hand once the draws that it owes are made."""
        debt = self.debts.get(seat, Debt(0))
        return self.sizes[seat] + smaller(debt.cards, self.stock)

    def may_be_lucky(self, seat: int) -> Term:
        """The seat owes a draw that could earn it another turn."""
        debt = self.debts.get(seat, Debt(0))
        return self.rules.has_luck and debt.may_go_on and all_of((any_of(debt.missed.values()), self.owes(seat)))

    def routes(self) -> list[Route]:
        """Each way for play to go on, those with the fewest refills first."""
        routes = [route for seat, when in self._starts().items() for route in self._routes_from(seat, when)]
        return sorted((route for route in routes if route.when is not False), key=lambda route: len(route.refills))

    def routes_in_order(self) -> list[Route]:
        """The same for a dealer, who takes the first. A team puts forward whoever has most cards to ask with."""
        if self._goes_to_teams:
            return sorted(self.routes(), key=lambda route: -highest(self.sizes[route.seat]))
        return self.routes()

    def holder(self) -> int | None:
        """The seat with the first right to the turn, even if it has no cards. None while a whole team has it."""
        seat, *others = self.open_to
        return None if others and self._goes_to_teams else seat

    def to_act(self) -> dict[int, Term]:
        """The seats that may ask next, each with the condition for that."""
        return askers_on(self.routes())

    def to_claim(self) -> dict[int, Term]:
        """Whose turn it is to claim. Once a team has no cards, that is anyone of the other."""
        due, one_team_left = self.to_act(), any_of(map(self.is_out, (0, 1)))
        mates = [(mate, all_of((when, one_team_left))) for seat, when in due.items() for mate in self.team_of(seat)]
        return gathered([*due.items(), *mates])

    def _starts(self) -> dict[int, Term]:
        return gathered([*self.open_to.items(), *((seat, self.may_be_lucky(seat)) for seat in self.debts)])

    def _routes_from(self, seat: int, when: Term) -> Iterator[Route]:
        sizes, stock = list(self.sizes), self.stock
        for debtor, debt in self.debts.items():
            drawn = smaller(debt.cards, stock)
            sizes[debtor], stock = self._unknowns.named(sizes[debtor] + drawn), self._unknowns.named(stock - drawn)
        if self.rules.teams:
            yield from self._routes_in_teams(seat, when)
            return
        refills: tuple[int, ...] = ()
        refill = self.rules.refills if highest(stock) > 0 else 0
        passes = bool(refill) and self.rules.after_refill == "pass"
        for _ in range(len(sizes) + passes):
            yield Route(seat, refills, all_of((when, sizes[seat] > 0)))
            if (when := self._unknowns.named_condition(all_of((when, sizes[seat] <= 0)))) is False:
                return
            if passes:
                # Only the first of these can be reached again, and it has cards then unless the stock had none.
                refills, sizes[seat] = (*refills, seat), stock
            elif refill:
                yield Route(seat, (seat,), all_of((when, stock > 0)))
                # The turn gets past this seat only if the stock is empty, so nobody further on can refill.
                when, refill = all_of((when, stock <= 0)), 0
            seat = self.left_of(seat)

    def _routes_in_teams(self, seat: int, when: Term) -> Iterator[Route]:
        """An empty hand leaves the turn to any teammate with cards, and an empty team to the other."""
        for mate in self.team_of(seat):
            yield Route(mate, (), all_of((when, self.sizes[mate] > 0, mate == seat or self.sizes[seat] <= 0)))
        yield from (Route(other, (), all_of((when, self.is_out(seat)))) for other in self.team_of(seat + 1))

    def is_out(self, team: int) -> Term:
        return all_of(self.sizes[mate] <= 0 for mate in self.team_of(team))


def askers_on(routes: Iterable[Route]) -> dict[int, Term]:
    return gathered((route.seat, route.when) for route in routes)


def gathered(pairs: Iterable[tuple[K, Term]]) -> dict[K, Term]:
    """Each key with the condition that any of its own holds, less those for which plainly none does."""
    found: dict[K, Term] = {}
    for key, condition in pairs:
        if condition is not False:
            found[key] = any_of((found[key], condition)) if key in found else condition
    return found
