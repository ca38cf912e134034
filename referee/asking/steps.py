"""The steps of a rank's script.

Cards in a step are numbered within their rank. `at` is the index of the step's event in the log's entries.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from referee.engine.amounts import Number
from referee.engine.conditions import Term

BOOKED = -1
"""The taker of cards that leave play."""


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


Step = Arrive | Seen | Show | Handover | Asking | Answering | Pause | Drawing | Maybe | Shed | Scatter
MOVING = Handover, Maybe, Shed, Scatter
"""The steps that may take a card out of a hand."""


def steps_of_ask(at: int, seat: int, target: int, card: int | None, lot: Lot) -> tuple[Step, ...]:
    """An ask whose answer is this lot, of the rank asked for. Nobody answers himself."""
    steps: list[Step] = [Asking(at, seat, target, card)]
    if seat != target:
        steps.append(Answering(at, target, card, lot))
    if lot.size:
        steps.append(Handover(at, target, seat, lot))
    return tuple(steps)


def every_step(script: Iterable[Step]) -> Iterator[Step]:
    """The steps that happen in any reading."""
    for step in script:
        yield from (inner for _, steps in step.options for inner in steps) if isinstance(step, Maybe) else (step,)


def named_in(script: Iterable[Step]) -> set[int]:
    """The cards that some step names. The others of the rank are interchangeable."""
    named: set[int] = set()
    for step in every_step(script):
        if isinstance(step, Seen | Show | Handover):
            named.update(step.lot.named)
        elif isinstance(step, Asking) and step.card is not None:
            named.add(step.card)
    return named
