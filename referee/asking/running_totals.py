"""Holdings for a rank whose pairs leave in silence, stated in the way that the solver finds easiest.

To take each pair out of a hand is to say "the count less twice some unknown is 0 or 1". The simplex makes that unknown
a half, and then has to branch. So here no card leaves the count. A seat has a running total of the cards that came to
it, less those it handed over, and a flag for each pair says whether the total has reached it. With a total of 3 and one
pair gone, the seat holds one card.
"""

from referee.asking.solver_holdings import SolverHoldings
from referee.asking.steps import Maybe, Scatter, Shed, Step, named_in
from referee.asking.story import Story
from referee.engine.conditions import Term, all_of, any_of, choice, implies, not_
from referee.engine.worlds import Worlds
from referee.model.asking_rules import AskingRules


def holdings_for(
    worlds: Worlds, story: Story, rank: int, rules: AskingRules, script: list[Step], name_all: bool
) -> SolverHoldings:
    """A total cannot tell cards apart, or follow them through a hole in the log."""
    size = story.deck.set_sizes[rank]
    is_plain = not (name_all or named_in(script) or any(isinstance(step, Maybe | Scatter) for step in script))
    holdings = RunningTotals if is_plain and rules.cards_in_book(size) < size else SolverHoldings
    return holdings(worlds, story, rank, rules, script, name_all)


class RunningTotals(SolverHoldings):
    def __init__(
        self, worlds: Worlds, story: Story, rank: int, rules: AskingRules, script: list[Step], name_all: bool
    ) -> None:
        super().__init__(worlds, story, rank, rules, script, name_all)
        self._totals = range(self.book_size, self.size + 1, self.book_size)
        """The total at which each book is made."""
        self._made: list[list[Term]] = [[False for _ in self._totals] for _ in story.seats]
        """For each seat and each of those books, whether it has left."""

    def at_least(self, seat: int, number: int) -> Term:
        total = self.count(seat)
        beyond_books = (
            implies(made, total.at_least(gone + number))
            for gone, made in zip(self._totals, self._made[seat], strict=True)
        )
        return all_of((total.at_least(number), *beyond_books))

    def _shed(self, step: Shed) -> None:
        self._at, total = step.at, self.count(step.seat)
        before, after = self._made[step.seat], [self._named(total.at_least(cards)) for cards in self._totals]
        self._made[step.seat] = after
        for more, cards in enumerate(self._totals):
            # So many leave now if some book was not made before, and the one so much further on is made now.
            leave = any_of(all_of((not_(was), now)) for was, now in zip(before, after[more:], strict=False))
            self._worlds.fact(step.at, choice(step.cards >= cards, leave, not_(leave)))

    def _named(self, condition: Term) -> Term:
        return condition if isinstance(condition, bool) else self._worlds.name(condition)
