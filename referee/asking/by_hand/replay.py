"""A replay that allows, before each entry, for the one that may be missing."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from referee.asking.by_hand.entry import MissingEntry
from referee.asking.replay import AskingReplay
from referee.asking.steps import Lapse
from referee.asking.story import Slot
from referee.asking.turns import gathered
from referee.engine.amounts import Amount, Number, either, highest, lowest, same
from referee.engine.conditions import Term, all_of, any_of, implies, not_
from referee.events import Ask, Book, Deal, Draw, Event, Gap, Result, Ruling
from referee.family.replay import is_unseen
from referee.family.sight import Sight
from referee.model.log import Entry, Log


class ByHandReplay(AskingReplay):
    """Until the missing entry, play is just as the log has it. So a plain replay runs alongside: it says who could
    have made that entry, and keeps the bounds on the hands' sizes narrow."""

    def __init__(self, log: Log, sight: Sight, last: int) -> None:
        super().__init__(log, sight)
        self.as_written = AskingReplay(log, sight)
        self.missing = MissingEntry(self, last + 1)
        self._wanted = {name: self.unknowns.named_condition(when) for name, when in self.missing.wanted().items()}
        self.places: list[Term] = []
        """For each place where the entry may be missing, the condition that it is."""
        self._shifts: dict[int, str] = {}
        """By seat, the term in the size of its hand for what the entry has brought or taken by now."""
        self._other_openers = self._allow_for_other_dealers(log)

    def pass_over(self, entry: Entry) -> Event:
        event = super().pass_over(entry)
        if self.at < highest(self.missing.place) and self._may_come_before(event):
            self._moment = "missing"
            self._allow_for_entry(same(self.missing.place, self.at + 1), before_ask=isinstance(event, Ask))
            self._moment = None
        if isinstance(event, Ask):
            self._lost_asker = {}
        self.as_written.apply(entry)
        return event

    def _may_come_before(self, event: Event) -> bool:
        """Not where it would make no difference, nor between a miss and its draw."""
        written = self.as_written
        if isinstance(event, Draw) and (debt := written.turns.debts.get(self.seats[event.player])) and debt.missed:
            return False
        return written.ended_at is None and not (isinstance(event, Deal | Ruling | Result | Gap) or is_unseen(event))

    def _allow_for_other_dealers(self, log: Log) -> range:
        """A log without a dealer takes one from its first ask, which may be the missing entry. Returns its places."""
        if log.header.dealer is not None:
            return range(0)
        turns, missing = self.turns, self.missing
        first = next((at for at, (event, _, _) in enumerate(log.entries) if self.rules.takes_turn(event)), 0)
        opens = [
            all_of((missing.place > 0, missing.place <= first + 1, missing.asks, mover)) for mover in missing.mover
        ]
        turns.go_to(dict(enumerate(opens)))
        for seat, slot in enumerate(self.story.slots):
            dealt: Number = slot.size
            for opener, when in enumerate(opens):
                dealt = either(when, self.game.hand_sizes((opener - self.rules.first_seat) % len(opens))[seat], dealt)
            self.story.slots[seat] = Slot.of(-1, seat, self.unknowns.named(dealt))
            if isinstance(dealt, Amount):
                turns.sizes[seat] = self.story.slots[seat].cards - (slot.size - turns.sizes[seat])
        return range(first + 1)

    def _allow_for_entry(self, here: Term, *, before_ask: bool) -> None:
        missing, here = self.missing, self.unknowns.named_condition(here)
        askers = self.story.seats if self.at in self._other_openers else tuple(self.as_written.to_act())
        asks = {
            seat: self.unknowns.named_condition(all_of((here, missing.asks, missing.mover[seat]))) for seat in askers
        }
        self.places.append(here)
        self._counted = {}
        by_now = self.unknowns.named_condition(all_of((missing.place > 0, missing.place <= self.at + 1)))
        for seat in list(self.turns.debts):
            self._pay(seat, len(self.deck.cards) if before_ask else either(here, len(self.deck.cards)))
        self.unknowns.require(-1, implies(here, self._is_lawful(asks)))
        self._refill_first(here, asks)
        for rank, script in enumerate(self.story.scripts):
            script.append(Lapse(self.at, here, by_now, askers, before_ask))
            for seat in () if before_ask and not self.rules.must_claim else self.story.seats:
                self.story.gain(rank, seat)
        self._move_the_turn(here, asks)
        self._resize(here, by_now, askers)
        if before_ask:
            self._draw_for_the_miss()
        self._lost_asker = gathered([*self._lost_asker.items(), *asks.items()])

    def _refill_first(self, here: Term, asks: Mapping[int, Term]) -> None:
        """Make the refills that would come before the entry."""
        turns, everything, owing = self.turns, len(self.deck.cards), set(self.turns.debts)
        if any(lowest(size) <= 0 for size in self.as_written.turns.sizes) or self._automatic:
            self._moment = "missing refill"
            books = all_of((here, self.missing.leaves, self.rules.refills > 1))
            stages = [(route.refills, all_of((route.when, asks.get(route.seat, False)))) for route in turns.routes()]
            for route in turns.routes():
                for made, seat in enumerate(route.refills, 1):
                    stages.append((route.refills[:made], all_of((route.when, books, self.missing.mover[seat]))))
            self._refill("ask", stages)
            for seat in list(turns.debts):
                self._pay(seat, either(here, everything) if seat in owing else everything)

    def _is_lawful(self, asks: Mapping[int, Term]) -> Term:
        """The entry is in turn, as far as that goes for its kind, and before the end."""
        missing, rules, due = self.missing, self.rules, self.turns.to_act()
        in_turn = [all_of((when, due.get(seat, False))) for seat, when in asks.items()]
        may_leave: Term = missing.leaves
        if rules.teams and rules.claim == "own-turn":
            claimants = [all_of((missing.mover[seat], when)) for seat, when in self.turns.to_claim().items()]
            may_leave = all_of((may_leave, any_of(claimants)))
        return any_of((may_leave, all_of((any_of(in_turn), not_(self.perhaps_over), self._may_be_asked()))))

    def _may_be_asked(self) -> Term:
        has_cards = (
            implies(asked, size > 0) for asked, size in zip(self.missing.target, self.turns.sizes, strict=True)
        )
        return not self.rules.teams or all_of(has_cards)

    def _move_the_turn(self, here: Term, asks: Mapping[int, Term]) -> None:
        missing, turns, leaves = self.missing, self.turns, all_of((here, self.missing.leaves))
        goes = [(seat, all_of((when, missing.hits))) for seat, when in asks.items()]
        misses = {seat: all_of((when, missing.misses)) for seat, when in asks.items()}
        for seat, when in misses.items():
            goes += [
                (turns.after_miss(seat, other), all_of((when, missing.target[other])))
                for other in self.opponents_of(seat)
            ]
        claims = [(seat, all_of((leaves, mover, self.rules.teams))) for seat, mover in enumerate(missing.mover)]
        if self._lucky_if_booked:
            seat, rank, lucky = self._lucky_if_booked
            goes.append((seat, all_of((leaves, lucky, missing.mover[seat], missing.rank[self.deck.places[rank][0]]))))
        turns.go_to(gathered([*goes, *(claims if self.rules.claim == "own-turn" else ())]))
        for claimant, when in claims:
            for seat in self.side_of(claimant) if self.rules.after_claim == "team" else (claimant,):
                turns.also_open_to(seat, when)
        for seat, when in misses.items():
            turns.owe(seat, either(when, 1), {name: all_of((when, is_it)) for name, is_it in self._wanted.items()})

    def _resize(self, here: Term, by_now: Term, askers: Collection[int]) -> None:
        missing, written, sizes = self.missing, self.as_written.turns, self.turns.sizes
        slack = int(self.at in self._other_openers)
        for seat, size in enumerate(sizes):
            size, old = Amount.of(size), self._shifts.get(seat, "0")
            self._shifts[seat] = f"(ite {by_now} (- {missing.gains[seat]} {missing.loses[seat]}) 0)"
            rest = [term for term in size.unknowns if term != old]
            terms = (*rest, self._shifts[seat], *([] if old in size.unknowns or old == "0" else [f"(- {old})"]))
            low = min(size.low, lowest(written.sizes[seat]) - missing.most_cards - slack)
            high = highest(written.size_after_draws(seat)) + self.rules.refills + missing.most_handed + slack
            sizes[seat] = Amount(size.fixed, terms, 0 if self._automatic else max(low, 0), max(size.high, high))
        self._moment = "missing books"
        for seat in self.story.seats:
            self._shed_books(seat, self.deck.ranks if seat in askers else (), missing.most_handed)
            books_out = all_of((here, missing.leaves, missing.mover[seat], sizes[seat] <= 0))
            self._booked_out = gathered(
                [*self._booked_out.items(), (seat, self.rules.ends == "first-out-by-book" and books_out)]
            )
        self._check_end()
        for seat in self.story.seats if self.rules.refills_at_once else ():
            self._refill_at_once(seat)

    def _draw_for_the_miss(self) -> None:
        """A recorded ask comes next, so a missing miss has lost its draw too. Only one such draw is ever made."""
        turns, written, before = self.turns, self.as_written.turns, lowest(self.turns.stock)
        self._pay_all("missing draw")
        if isinstance(turns.stock, Amount) and not self.rules.refills_at_once:
            left = lowest(written.stock) - sum(highest(debt.cards) for debt in written.debts.values())
            empty = sum(lowest(size) <= 0 or self._automatic for size in written.sizes)
            turns.stock = replace(
                turns.stock, low=max(min(before, left - 1 - empty * self.rules.refills), turns.stock.low)
            )

    def _on_book(self, book: Book) -> None:
        """The book of one who made the last ask belongs to the same moment, also if that ask is the missing entry."""
        over = self.perhaps_over
        if self.ended_at is None:
            self.perhaps_over = all_of((over, not_(self._lost_asker.get(self.seats[book.player], False))))
        super()._on_book(book)
        self.perhaps_over = any_of((over, self.perhaps_over))
