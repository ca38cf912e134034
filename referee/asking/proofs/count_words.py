"""The sentences of a counting argument, whatever it proves."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.asking.proofs.citations import Citations
from referee.asking.proofs.pigeonhole import Count, slots_by_seat
from referee.english import counted, listed, whose
from referee.family.reasons import Reason, Technique, inferred

_FEW_KINDS = 8
"""The gist of a count names its cards if they are of no more kinds than this."""


def _places(citations: Citations, count: Count) -> str:
    """`Ann's hand and the stock`. They may be hands, deals, draws and the stock."""
    names = []
    last = max(place.at for place in count.places)
    by_then = slots_by_seat(citations.story, last)
    for seat, player in enumerate(citations.players):
        slots = [place.slot for place in count.places if place.seat == seat]
        draws = [slot for slot in slots if slot is not None and slot != seat]
        parts = [name for name, slot in (("hand", None), ("deal", seat)) if slot in slots]
        if len(draws) > 2 and len(slots) == len(by_then[seat]):
            parts.append(f"draws up to {citations.name_of(last)}")
        elif draws:
            parts.append(f"{'draws' if len(draws) > 1 else 'draw'} {citations.when_drawn(draws)}")
        if parts:
            names.append(f"{whose(player)} {' and '.join(parts)}")
    if any(place.seat is None for place in count.places):
        of_hands = all(place.slot is None for place in count.places)
        names.append("the stock" if of_hands else "what is left of the stock")
    return listed(names)


def count_the_cards(citations: Citations, count: Count) -> str:
    return f"Count the cards in {_places(citations, count)}."


def no_room(citations: Citations, count: Count) -> str:
    """The end of a count's gist: `Ann's hand would need 5 cards, with room for only 4: three queens and two kings`."""
    cards = [card for some in count.cards.values() for card in some]
    least = f"{'at least ' if count.avoidable else ''}{counted(count.size - count.avoidable, 'card')}"
    text = f"{_places(citations, count)} would need {least}, with room for only {count.room}"
    if count.avoidable or len(set(cards)) > _FEW_KINDS:
        return text
    return f"{text}: {citations.deck.show_all(cards)}"


def they_include(citations: Citations, cards: Iterable[str], lead_in: str = "So those cards") -> Reason:
    return inferred(Technique.COUNT, f"{lead_in} include {citations.deck.show_all(cards)}.")


def too_many(count: Count, *, spare_offences: bool = False) -> Reason:
    cards = counted(count.size, "card")
    if spare_offences:
        cards += f", or at least {count.size - count.avoidable} with any further offence that the log forces"
    return inferred(Technique.COUNT, f"That makes {cards}, but there was room for only {count.room}.")


def named(name: str, reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons as one named step."""
    return [replace(reason, step=name) for reason in reasons]
