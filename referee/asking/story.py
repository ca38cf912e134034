"""What happened to the cards, told rank by rank.

Every hidden card comes out of a *slot*: one player's deal, or one draw. A world is a way to fill the
slots. What a world means for one rank depends on that rank's cards alone, so each rank gets its own
*script* of steps, and ranks meet only in the sizes of the slots. Inference reads nothing but this.
"""

import copy
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct

from referee.asking.steps import BOOKED, NOTHING, Arrive, Handover, Lot, Maybe, Pause, Scatter, Seen, Shed, Show, Step
from referee.engine.amounts import Amount, Number, highest
from referee.engine.conditions import Term
from referee.engine.unknowns import Question, Unknowns
from referee.model.cards import Deck


class Totals(Struct, frozen=True):
    """What the ranks' cards add up to at a draw. That follows from the slots' sizes, but not plainly in unary."""

    hand_before: Number
    stock_after: Number


class Slot(Struct, frozen=True, gc=False):
    at: int
    seat: int
    size: int
    unknown: Amount | None = None
    """How many cards it has, where the log leaves that open. Then `size` is the most."""
    totals: Totals | None = None

    @staticmethod
    def of(at: int, seat: int, cards: Number, totals: Totals | None = None) -> "Slot":
        return Slot(at, seat, highest(cards), cards if isinstance(cards, Amount) else None, totals)

    @property
    def cards(self) -> Number:
        return self.size if self.unknown is None else self.unknown


class Story:
    """The slots and scripts of one game. The first slots are the deals, in seat order.

    A book is due before anyone's ask, unless it is `due_on_own_turn`, as a whole set is.
    """

    def __init__(self, deck: Deck, hand_sizes: Iterable[int], unknowns: Unknowns, *, due_on_own_turn: bool) -> None:
        self.deck, self.unknowns, self._due_on_own_turn = deck, unknowns, due_on_own_turn
        self.slots = [Slot(-1, seat, size) for seat, size in enumerate(hand_sizes)]
        self.seats = tuple(range(len(self.slots)))
        self.all_dealt = not self.stock
        deals = [Arrive(-1, seat, seat) for seat in self.seats]
        self.scripts: list[list[Step]] = [list(deals) for _ in deck.ranks]
        self.has_holes = False
        """Whether a script has a step that leaves the play open, even if the sizes are all known."""
        self.within_rank: frozenset[Question] = frozenset()
        """The questions whose answers bear on one rank's script, and on the hands' sizes not at all."""
        self.shed: frozenset[Question] = frozenset()
        """Those whose answers follow from one rank's script, and bear on the sizes."""
        self._gained: dict[int, tuple[int, ...]] = dict.fromkeys(range(len(deck.ranks)), self.seats)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.slots, twin.scripts, twin._gained = list(self.slots), list(map(list, self.scripts)), dict(self._gained)
        twin.unknowns = self.unknowns.copy()
        return twin

    @property
    def stock(self) -> int:
        """The cards that are in no slot, if the slots' sizes are known."""
        return len(self.deck.cards) - sum(slot.size for slot in self.slots)

    @property
    def is_plain(self) -> bool:
        """Whether the log leaves nothing open but where the hidden cards lie."""
        return not (self.has_holes or self.unknowns.questions)

    def lots(self, cards: Iterable[str]) -> dict[int, Lot]:
        """Cards and bare ranks, sorted by rank."""
        lots: dict[int, Lot] = {}
        for card in cards:
            rank, index = self.deck.places[card]
            lot = lots.get(rank, NOTHING)
            lots[rank] = Lot(lot.named, lot.unnamed + 1) if index is None else Lot((*lot.named, index), lot.unnamed)
        return lots

    def draw(self, at: int, seat: int, cards: Number = 1, totals: Totals | None = None) -> int:
        """Add a slot, and return its number."""
        step = Arrive(at, seat, len(self.slots))
        self.slots.append(Slot.of(at, seat, cards, totals))
        for rank, script in enumerate(self.scripts):
            script.append(step)
            self.gain(rank, seat)
        return step.slot

    def key_of(self, slot: int) -> tuple[int, int]:
        """The slot's seat, and its number among that seat's. That is the same from every sight."""
        seat = self.slots[slot].seat
        return seat, sum(earlier.seat == seat for earlier in self.slots[:slot])

    def add(self, rank: int, options: Iterable[tuple[Term, tuple[Step, ...]]]) -> None:
        """Each series of steps happens if its condition holds."""
        possible = tuple(option for option in options if option[0] is not False)
        if possible and possible[0][0] is True:
            self.scripts[rank] += possible[0][1]
        elif possible:
            self.scripts[rank].append(Maybe(possible[0][1][0].at, possible))

    def scatter(self, at: int, sizes: Sequence[Number], lost: Sequence[Number], gone: Sequence[Lot | None]) -> None:
        """Deal afresh, into hands of these sizes. `lost` and `gone` are by rank."""
        self.has_holes = True
        arrivals = tuple(Arrive(at, seat, len(self.slots) + seat) for seat in self.seats)
        self.slots += [Slot.of(at, seat, size) for seat, size in enumerate(sizes)]
        for rank, script in enumerate(self.scripts):
            script.append(Scatter(at, lost[rank], gone[rank], arrivals))
        self._gained = dict.fromkeys(range(len(self.scripts)), self.seats)

    def shed_from(self, rank: int, step: Shed) -> None:
        self.has_holes = True
        self.scripts[rank].append(step)

    def see(self, at: int, slot: int, cards: Iterable[str]) -> None:
        lots, seat = self.lots(cards), self.slots[slot].seat
        for rank, script in enumerate(self.scripts):
            script.append(Seen(at, seat, slot, lots.get(rank, NOTHING)))

    def show(self, at: int, seat: int, cards: Iterable[str], *, whole: bool) -> None:
        lots = self.lots(cards)
        for rank in range(len(self.scripts)) if whole else lots:
            self.scripts[rank].append(Show(at, seat, lots.get(rank, NOTHING), whole))

    def move(self, at: int, seat: int, taker: int, rank: int, lot: Lot) -> None:
        self.scripts[rank].append(Handover(at, seat, taker, lot))
        # After a book, the cards left in that hand could be a second one.
        self.gain(rank, seat if taker == BOOKED else taker)

    def pause(self, at: int, asker: int) -> None:
        """Before an ask, the books that may be new are due."""
        gained, self._gained = self._gained, {}
        for rank, seats in gained.items():
            if not self._due_on_own_turn:
                self.scripts[rank].append(Pause(at, seats))
                continue
            if asker in seats:
                self.scripts[rank].append(Pause(at, (asker,)))
            if others := tuple(seat for seat in seats if seat != asker):
                self._gained[rank] = others

    def gain(self, rank: int, seat: int) -> None:
        """The seat may have a new book of the rank, which will be due at the next ask."""
        if rank not in self._gained:
            self._gained[rank] = (seat,)
        elif seat not in self._gained[rank]:
            self._gained[rank] += (seat,)
