"""The offences of the exchange and the passing games: the name, the condition and the wording of each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from referee.engine.conditions import Term, as_condition, as_term
from referee.english import counted, listed, subject
from referee.events import Discard, Event, Knock, Pass, Swap, Take
from referee.family.procedure import Breach
from referee.model.cards import Deck
from referee.model.offence_kinds import OffenceKind


class ShapeOffence(NamedTuple):
    """An offence that turns on whether a hand `has` some shape, and `had` it when it was last tested.

    The condition uses only `&`, `|` and `~`, so it serves for the solver's terms and for arrays of samples.
    """

    kind: OffenceKind
    condition: Callable[[Any, Any], Any]
    wording: str

    def committed(self, has: Term, had: Term) -> Term:
        return as_term(self.condition(as_condition(has), as_condition(had)))

    @property
    def needs_shape(self) -> bool:
        """Whether a hand without the shape is guilty."""
        return self.committed(False, False) is True


FALSE_CALL = ShapeOffence(OffenceKind.FALSE_CALL, lambda has, had: ~has, "{deed} without {shape}")
UNSHOWN_HAND = ShapeOffence(OffenceKind.UNSHOWN_HAND, lambda has, had: has & ~had, "held {shape} and had not shown it")


def illegal_exchange(move: Event, sizes: Sequence[int], *, may_pass: bool) -> Breach | None:
    match move:
        case Pass() if not may_pass:
            deed = "passed, which is allowed only after a knock"
        case Swap(give=tuple(give), take=tuple(take)) if len(take) != len(give):
            deed = f"gave {counted(len(give), 'card')} and took {len(take)}"
        case Swap(give=tuple(give)) if len(give) not in sizes:
            deed = f"swapped {counted(len(give), 'card')}, where the rules allow {listed(sizes, 'or')}"
        case _:
            return None
    return Breach(OffenceKind.ILLEGAL_EXCHANGE, f"{subject(move.player)} {deed}")


def thrown_back(discard: Discard, deck: Deck, *, taken: str | None) -> Breach | None:
    deed = f"{subject(discard.player)} discarded {deck.show(discard.card)} just after taking it from the pile"
    return Breach(OffenceKind.ILLEGAL_EXCHANGE, deed) if discard.card == taken else None


def dug_out(take: Take, deck: Deck, *, is_buried: bool) -> Breach | None:
    deed = f"{subject(take.player)} took {deck.show(take.card)} from under the top of the pile"
    return Breach(OffenceKind.ILLEGAL_EXCHANGE, deed) if is_buried else None


def early_knock(move: Event, *, on_offer: bool) -> Breach | None:
    if not (on_offer and isinstance(move, Knock)):
        return None
    deed = "knocked before the spare had been taken or turned up"
    return Breach(OffenceKind.OUT_OF_TURN, f"{subject(move.player)} {deed}")
