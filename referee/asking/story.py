"""What happened to the cards, told rank by rank.

Every hidden card comes out of a *slot*: one player's deal, or one draw. A world is a way to fill the
slots. What a world means for one rank depends on that rank's cards alone, so each rank gets its own
*script* of steps, and ranks meet only in the sizes of the slots. Inference reads nothing but this.

Cards in a step are numbered within their rank. `at` is the index of the step's event in the log's entries.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec import Struct

from referee.engine.amounts import Amount, Number, highest
from referee.engine.conditions import Term
from referee.engine.unknowns import Question, Reading, Unknowns
from referee.model.cards import Deck

BOOKED = -1
"""The taker of cards that leave play."""


class Slot(Struct, frozen=True, gc=False):
    at: int
    seat: int
    size: int
    unknown: Amount | None = None
    """How many cards it has, where the log leaves that open. Then `size` is the most."""

    @staticmethod
    def of(at: int, seat: int, cards: Number) -> "Slot":
        return Slot(at, seat, highest(cards), cards if isinstance(cards, Amount) else None)

    @property
    def cards(self) -> Number:
        return self.size if self.unknown is None else self.unknown


class Lot(Struct, frozen=True, gc=False):
    """Some cards of one rank: those that the log names, and how many more it does not."""

    named: tuple[int, ...] = ()
    unnamed: int = 0

    @property
    def size(self) -> int:
        return len(self.named) + self.unnamed


NOTHING = Lot()


class Arrive(Struct, frozen=True, gc=False):
    """The cards of a slot come into its owner's hand."""

    at: int
    seat: int
    slot: int


class Seen(Struct, frozen=True, gc=False):
    """The slot held just these cards of the rank, if it held any card at all."""

    at: int
    seat: int
    slot: int
    lot: Lot


class Show(Struct, frozen=True, gc=False):
    """The seat holds these cards; if `whole`, no others of the rank."""

    at: int
    seat: int
    lot: Lot
    whole: bool


class Handover(Struct, frozen=True, gc=False):
    """These cards go from the seat to `taker`."""

    at: int
    seat: int
    taker: int
    lot: Lot


class Asking(Struct, frozen=True, gc=False):
    """`seat` asks `target` for `card`, or for the rank if that is None."""

    at: int
    seat: int
    target: int
    card: int | None


class Answering(Struct, frozen=True, gc=False):
    """`seat` answers an ask for `card`, or for the rank, by handing over `lot`. It has not moved yet."""

    at: int
    seat: int
    card: int | None
    lot: Lot


class Pause(Struct, frozen=True, gc=False):
    """An ask is about to be made, and these seats have gained cards since the last: any book is due."""

    at: int
    seats: tuple[int, ...]


class Drawing(Struct, frozen=True, gc=False):
    """After a miss on `card`, or on the rank, `seat` has drawn `slot` and has not shown it."""

    at: int
    seat: int
    slot: int
    card: int | None


class Maybe(Struct, frozen=True, gc=False):
    """Each series of steps happens in the readings of the log in which its condition holds."""

    at: int
    options: tuple[tuple[Term, tuple["Step", ...]], ...]


class Shed(Struct, frozen=True, gc=False):
    """As many groups of `unit` cards as the seat holds leave play, unseen. They come to `cards`."""

    at: int
    seat: int
    unit: int
    cards: Number


class Scatter(Struct, frozen=True, gc=False):
    """In a gap, `lost` cards leave play, and the rest are dealt afresh. `gone` are all that have left, if known."""

    at: int
    lost: Number
    gone: Lot | None
    arrivals: tuple[Arrive, ...]


class Lapse(Struct, frozen=True, gc=False):
    """A log kept by hand may have lost its one entry here: it did if `here` holds, and here or earlier if `by_now`.

    The seats in `askers` could have made an ask, and if `before_ask` any book of theirs would be due at once.
    """

    at: int
    here: Term
    by_now: Term
    askers: tuple[int, ...]
    before_ask: bool


Step = Arrive | Seen | Show | Handover | Asking | Answering | Pause | Drawing | Maybe | Shed | Scatter | Lapse


class Story:
    """The slots and scripts of one game. The first slots are the deals, in seat order."""

    def __init__(self, deck: Deck, hand_sizes: Iterable[int], reading: Reading) -> None:
        self.deck, self.unknowns = deck, Unknowns(reading)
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

    def draw(self, at: int, seat: int, cards: Number = 1) -> int:
        """Add a slot, and return its number."""
        step = Arrive(at, seat, len(self.slots))
        self.slots.append(Slot.of(at, seat, cards))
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

    def pause(self, at: int) -> None:
        if self._gained:
            for rank, seats in self._gained.items():
                self.scripts[rank].append(Pause(at, seats))
            self._gained = {}

    def gain(self, rank: int, seat: int) -> None:
        """The seat may have a new book of the rank, which will be due at the next ask."""
        seats = self._gained.get(rank, ())
        if seat not in seats:
            self._gained[rank] = (*seats, seat)


def every_step(script: Iterable[Step]) -> Iterator[Step]:
    """The steps that happen in any reading."""
    for step in script:
        yield from (inner for _, steps in step.options for inner in steps) if isinstance(step, Maybe) else (step,)
