"""Made-up deals that fit a position. They show that something need not be so."""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from referee.asking.encoding import encode
from referee.asking.offences import in_force
from referee.asking.replay import AskingReplay
from referee.engine.conditions import Condition, Term, all_of, any_of, not_
from referee.engine.solver import Work
from referee.engine.worlds import Offence, Worlds
from referee.events import Cards
from referee.family.lesson import Fact
from referee.family.puzzle import ExampleDeal


class _WorldsWithGuilt(Worlds):
    """A verdict only ever assumes innocence. An example may have to show an offence."""

    def __init__(self) -> None:
        super().__init__(Work())
        self.guilt: dict[Offence, Term] = {}

    def blame(self, offence: Offence, condition: Term) -> None:
        super().blame(offence, condition)
        if condition is not False:
            self.guilt[offence] = any_of((condition, self.guilt.get(offence, False)))


class ExampleDeals:
    """Each is a model that z3 finds from what the replay saw, so it says nothing of the real deal."""

    def __init__(self, replay: AskingReplay) -> None:
        self._replay, self._deck = replay, replay.deck
        self.worlds = _WorldsWithGuilt()
        self._ranks = encode(self.worlds, replay.story, replay.rules, in_force(replay.rules), name_all=True).hands
        self._dealt: dict[tuple[str, str], Condition] = {}
        self._held: dict[tuple[str, str], Condition] = {}
        for (player, seat), card in product(replay.seats.items(), self._deck.cards):
            rank, number = self._deck.places[card]
            assert number is not None
            self._dealt[player, card] = self.worlds.name(self._ranks[rank].drew(seat, number))
            self._held[player, card] = self.worlds.name(self._ranks[rank].holds(seat, number))
        self._no_book_due = self.worlds.name(self._nobody_has_a_book())

    def _nobody_has_a_book(self) -> Term:
        """A book is due only at the next ask. But a solver would rightly expect to have seen it by now."""
        rules = self._replay.rules
        if rules.show_books != "at-once" or rules.teams:
            return True
        return all_of(not_(rank.has_book(seat)) for rank in self._ranks.values() for seat in self._replay.story.seats)

    def condition(self, fact: Fact) -> Term:
        rank, card = self._deck.places[fact.card or fact.rank or ""]
        hands, seat = self._ranks[rank], self._replay.seats[fact.player]
        held = hands.at_least(seat, 1) if card is None else hands.holds(seat, card)
        return held if fact.holds else not_(held)

    def innocence(self, players: Collection[str]) -> list[Condition]:
        """The assumptions that these players broke no rule."""
        names = self._replay.players
        return [innocent for offence, innocent in self.worlds.innocence.items() if names[offence.seat] in players]

    def find(
        self,
        caption: str,
        conditions: Iterable[Term] = (),
        *,
        marked: Iterable[str] = (),
        cheat: str | None = None,
        like: ExampleDeal | None = None,
    ) -> ExampleDeal | None:
        """A deal in which the conditions hold, and all but the `cheat` play fair. None if there is none.

        It is kept as `like` another as it can be, so that the difference stands out.
        """
        fair = self.innocence([player for player in self._replay.players if player != cheat])
        assumed = [*self.worlds.up_to(), *fair, *map(self.worlds.name, conditions)]
        if not self.worlds.allow([*assumed, self._no_book_due]):
            return None
        assumed.append(self._no_book_due)
        if like:
            self._prefer([self._held[player, card] for player, hand in like.hands.items() for card in hand], assumed)
        return ExampleDeal(caption, self._hands(self._dealt), self._hands(self._held), tuple(marked))

    def _prefer(self, wishes: Sequence[Condition], assumed: list[Condition]) -> None:
        """Grant as many wishes as a greedy search can, and leave the solver at such a model."""
        for wish in wishes:
            if self.worlds.allow([*assumed, wish]):
                assumed.append(wish)
        self.worlds.allow(assumed)

    def _hands(self, names: dict[tuple[str, str], Condition]) -> dict[str, Cards]:
        true = self.worlds.true_among(names.values())
        return {
            player: tuple(card for card in self._deck.cards if names[player, card] in true)
            for player in self._replay.players
        }
