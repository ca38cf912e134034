"""One rank's cards in all worlds, in some of which an entry is missing."""

from collections.abc import Iterator, Sequence
from typing import Any

from referee.asking.by_hand.entry import MissingEntry
from referee.asking.encoding import SolverHoldings
from referee.asking.holdings import RuleBook
from referee.asking.offences import in_force
from referee.asking.story import (
    BOOKED,
    Answering,
    Arrive,
    Asking,
    Handover,
    Lapse,
    Lot,
    Maybe,
    Pause,
    Scatter,
    Shed,
    Show,
    Step,
)
from referee.engine.amounts import Amount, either, same, total
from referee.engine.conditions import Term, all_of, any_of, implies, not_
from referee.engine.worlds import Offence


class ByHandHoldings(SolverHoldings):
    """Between two steps that concern a seat, it makes no difference to its hand where the entry is missing. So the
    lapses of such a stretch are put to the solver together, when the next step looks at that hand."""

    def __init__(self, missing: MissingEntry, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._missing, self._rule_book = missing, in_force(self.rules)
        self._is_mine = self._worlds.name(missing.rank[self._story.deck.places[self.rank][0]])
        self._lapses: list[list[Lapse]] = [[] for _ in self.held]
        self._out = [{kind: self._worlds.unknown(size) for kind, size in self.kinds.items()} for _ in self.held]
        """Per seat and kind, the cards that the entry takes from that hand."""
        self._moved = {
            kind: self._worlds.named(total(out[kind] for out in self._out).capped(size))
            for kind, size in self.kinds.items()
        }
        for out, cards in zip(self._out, missing.loses, strict=True):
            self._worlds.always(same(total(out.values()), either(self._is_mine, cards)))
        for card in () if self.rules.bare_ranks else range(self.size):
            self._worlds.always(
                implies(all_of((self._is_mine, missing.hits, missing.card[card])), self._moved[card] > 0)
            )

    def open_step(self, step: Maybe | Shed | Scatter | Lapse, rule_book: RuleBook) -> None:
        if isinstance(step, Lapse):
            for lapses in self._lapses:
                lapses.append(step)
        else:
            self._catch_up(*self._story.seats if not isinstance(step, Shed) else (step.seat,))
            super().open_step(step, rule_book)

    def holds(self, seat: int, card: int) -> Term:
        self._catch_up(seat)
        return super().holds(seat, card)

    def count(self, seat: int) -> Amount:
        self._catch_up(seat)
        return super().count(seat)

    def arrive(self, step: Arrive) -> None:
        self._catch_up(step.seat)
        super().arrive(step)

    def show(self, step: Show) -> None:
        self._catch_up(*self._story.seats if self._whole_kinds(step.lot) else (step.seat,))
        super().show(step)

    def move(self, step: Handover) -> None:
        self._catch_up(*self._story.seats if self._whole_kinds(step.lot) else {step.seat, step.taker} - {BOOKED})
        super().move(step)

    def conserve(self) -> None:
        self._catch_up(*self._story.seats)
        super().conserve()

    def _catch_up(self, *seats: int) -> None:
        for seat in seats:
            if lapses := self._lapses[seat]:
                self._lapses[seat] = []
                self._sort(seat)
                self._allow_for(seat, lapses)

    def _allow_for(self, seat: int, lapses: Sequence[Lapse]) -> None:
        missing, worlds, held, out = self._missing, self._worlds, self.held[seat], self._out[seat]
        here = worlds.name(all_of((self._is_mine, any_of(lapse.here for lapse in lapses))))
        may_ask = any(seat in lapse.askers for lapse in lapses)
        lawful = [*(held[kind] >= out[kind] for kind in held), *self._lawful(seat, may_ask)]
        worlds.always(implies(here, all_of(lawful)))
        takes = may_ask and all_of((here, missing.hits, missing.mover[seat]))
        for kind, size in self.kinds.items():
            given = either(here, out[kind]) if held[kind].high else 0
            held[kind] = worlds.named((held[kind] - given + either(takes, self._moved[kind])).capped(size))
        if self._rule_book[Pause]:
            self._judge_books(seat, here, lapses)

    def _lawful(self, seat: int, may_ask: bool) -> Iterator[Term]:
        """If the seat made the missing ask, or answered it, it broke no rule."""
        missing = self._missing
        for card in (None,) if self.rules.bare_ranks else range(self.size):
            asked = all_of((missing.asks, card is None or missing.card[card]))
            steps: list[tuple[Term, Step]] = [(may_ask and missing.mover[seat], Asking(-1, seat, seat, card))]
            for cards in range(missing.most_handed + 1):
                lot = Lot((), cards) if card is None else Lot((card,) * cards)
                steps.append(
                    (all_of((missing.target[seat], same(missing.loses[seat], cards))), Answering(-1, seat, card, lot))
                )
            for when, step in steps:
                broken = when is not False and any_of(rule.broken(self, step) for rule in self._rule_book[type(step)])
                yield not_(all_of((asked, when, broken)))

    def _judge_books(self, seat: int, here: Term, lapses: Sequence[Lapse]) -> None:
        """The entry may have ended the holding of a book, or begun one that is due at the next ask."""
        missing, has_book = self._missing, self.has_book(seat)
        own = all_of((self._is_mine, missing.mover[seat], not_(missing.misses)))
        if seat in self.overdue:
            booked = all_of((here, own, missing.leaves))
            self.overdue[seat] = self._worlds.name(all_of((self.overdue[seat], has_book, not_(booked))))
        due = [lapse for lapse in lapses if lapse.before_ask and (seat in lapse.askers or self.book_size < self.size)]
        if has_book is False or not due:
            return
        for rule in self._rule_book[Pause]:
            broken = self._worlds.name(all_of((own, rule.broken(self, Pause(-1, (seat,))))))
            for lapse in due:
                self._worlds.blame(Offence(lapse.at, seat, rule.kind, self.rank), all_of((lapse.here, broken)))
        begun = all_of((own, has_book, any_of(lapse.here for lapse in due)))
        self.overdue[seat] = self._worlds.name(any_of((begun, self.overdue.get(seat, False))))
