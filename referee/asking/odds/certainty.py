"""What the solver settles for the odds: the fewest offences, which estimates are proofs, and who held what."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from referee.asking import known
from referee.asking.draws import Supplied
from referee.asking.encoding import worlds_of
from referee.asking.replay import AskingReplay
from referee.asking.solver_holdings import SolverHoldings
from referee.asking.steps import Seen
from referee.engine import search
from referee.engine.amounts import total
from referee.engine.arrays import Floats
from referee.engine.conditions import Condition, Term, all_of, not_
from referee.engine.solver import OutOfWork


def fewest_offences(replay: AskingReplay) -> int:
    """Raises `KnowledgeError` if there is no world at all."""
    return search.fewest_in_possible_log(worlds_of(replay)[0], replay.lines)


def held_by(hands: SolverHoldings, place: int, card: int, *, surely: bool) -> Term:
    """The condition that a seat, or after them the stock, holds a card of the rank (for -1, any).

    Cards that the log never names are interchangeable. For one of those, this is the condition that it
    could be there, or, if `surely`, that it must be.
    """
    if place == len(hands.held):
        return total(hands.in_slot.values()).at_most(hands.size - 1)
    return hands.at_least(place, 1) if card == -1 else hands.can_hold(place, card, surely=surely)


def keep_only_proofs(
    replay: AskingReplay, offences: int, possible: Sequence[Floats], chances: Sequence[Floats], margin: float
) -> None:
    """Move each sampled 0 or 1 that is not a proof inwards by `margin`.

    `possible` has each rank's `holding`, for the shares that are not ruled out. What they all agree on is proven.
    """
    doubts = []
    for rank, (holding, chance) in enumerate(zip(possible, chances, strict=True)):
        doubtful = ((chance == 0) & holding.any(0)) | ((chance == 1) & (holding < 1).any(0))
        doubtful[slice(None) if replay.rules.bare_ranks else slice(-1, None), :-1] = False  # Never shown.
        doubts += [
            (rank, place, card if card < chance.shape[1] - 1 else -1)
            for place, card in zip(*doubtful.nonzero(), strict=True)
        ]
    if not doubts:
        return
    worlds, encoding = worlds_of(replay)
    otherwise = {}
    for rank, place, card in doubts:
        sure = bool(chances[rank][place, card])
        held = held_by(encoding.hands[rank], int(place), int(card), surely=sure)
        otherwise[worlds.name(not_(held) if sure else held)] = rank, place, card
    for name in search.possible_among(worlds, [*worlds.up_to(), *search.at_most(worlds, offences)], otherwise):
        rank, place, card = otherwise[name]
        chances[rank][place, card] = abs(chances[rank][place, card] - margin)


def own_cards(replay: AskingReplay, seat: int) -> Supplied:
    """The contents of this seat's slots, as far as a replay of the whole log records or proves them."""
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
    for slot in own if story.is_plain else ():
        if slot not in found and not room[slot]:
            cards = [card for card, origin in zip(deck.cards, chain(*origins), strict=True) if origin == slot]
            found[slot] = list(map(deck.rank_of, cards)) if replay.rules.bare_ranks else cards
    if missing := [slot for slot in own if slot not in found]:
        with suppress(OutOfWork):
            found.update(_deduce(replay, missing))
    return {story.key_of(slot): tuple(found[slot]) for slot in own if slot in found}


def _deduce(replay: AskingReplay, slots: Sequence[int]) -> Iterator[tuple[int, list[str]]]:
    """Each of the slots that holds the same cards in every world."""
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
