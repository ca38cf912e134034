"""What a seat was dealt and drew, as far as the whole log records or proves it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from referee.asking import known
from referee.asking.draws import Supplied
from referee.asking.encoding import worlds_of
from referee.asking.replay import AskingReplay
from referee.asking.steps import Seen
from referee.engine import search
from referee.engine.conditions import Condition, all_of, not_
from referee.engine.solver import OutOfWork


def own_cards(replay: AskingReplay, seat: int) -> Supplied:
    """The contents of this seat's slots, as far as a replay of the whole log records or proves them.

    It tries the cheapest source first: the record, then tracing each card back, then the solver.
    """
    story, deck = replay.story, replay.deck
    # From the first thing that the log leaves open, replays from other sights may have other slots.
    first_open = min((question.at for question in story.unknowns.questions), default=replay.at + 1)
    own = [number for number, slot in enumerate(story.slots) if slot.seat == seat and slot.at < max(first_open, 0)]
    found: dict[int, list[str]] = {}
    for rank, script in enumerate(story.scripts):
        lots = {step.slot: step.lot for step in script if type(step) is Seen and step.seat == seat}
        for slot, lot in lots.items():
            cards = [deck.card_at(rank, card) for card in lot.named] + [deck.ranks[rank]] * lot.unnamed
            found.setdefault(slot, []).extend(cards)
    origins, room = known.trace(story)
    for slot in own:
        if story.is_plain and slot not in found and not room[slot]:
            cards = [card for card, origin in zip(deck.cards, chain(*origins), strict=True) if origin == slot]
            found[slot] = list(map(deck.rank_of, cards)) if replay.rules.bare_ranks else cards
    if missing := [slot for slot in own if slot not in found]:
        with suppress(OutOfWork):
            found.update(_deduce(replay, missing))
    return {story.key_of(slot): tuple(found[slot]) for slot in own if slot in found}


def _deduce(replay: AskingReplay, slots: Sequence[int]) -> Iterator[tuple[int, list[str]]]:
    """Each of the slots that holds the same cards in every world.

    It finds one world, and then asks of each slot whether any world lacks a card that the first has there.
    """
    worlds, encoding = worlds_of(replay, name_all=not replay.rules.bare_ranks)
    cards: dict[int, dict[Condition, str]] = {slot: {} for slot in slots}
    for hands in encoding.hands.values():
        for slot in slots:
            for number, card in enumerate(replay.deck.sets[hands.rank]):
                if not replay.rules.bare_ranks:
                    cards[slot][worlds.name(hands.drew(slot, number))] = card
                elif (that_many := hands.in_slot[slot].at_least(number + 1)) is not False:
                    cards[slot][worlds.name(that_many)] = hands.rank
    if not worlds.allow(worlds.up_to()):
        return
    first = worlds.true_among(name for names in cards.values() for name in names)
    differs = {worlds.name(not_(all_of(name for name in cards[slot] if name in first))): slot for slot in slots}
    open_slots = {differs[name] for name in search.possible_among(worlds, worlds.up_to(), differs)}
    for slot in set(slots) - open_slots:
        yield slot, [card for name, card in cards[slot].items() if name in first]
