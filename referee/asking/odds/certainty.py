"""What the solver settles for the odds: the fewest offences, and which sampled chances are certain."""

from collections.abc import Sequence

from referee.asking.encoding import worlds_of
from referee.asking.replay import AskingReplay
from referee.engine import search
from referee.engine.amounts import total
from referee.engine.arrays import Floats
from referee.engine.conditions import not_
from referee.family.certainty import unproven


def fewest_offences(replay: AskingReplay) -> int:
    """Raises `KnowledgeError` if there is no world at all."""
    return search.fewest_in_possible_log(worlds_of(replay)[0], replay.lines)


def keep_only_proofs(
    replay: AskingReplay, offences: int, possible: Sequence[Floats], chances: Sequence[Floats], margin: float
) -> None:
    """Move each sampled 0 or 1 that is not a proof inwards by `margin`.

    `chances[rank][place, card]` has the seats and then the stock, and the cards and then "any of the rank".
    `possible[rank]` has such a table for each share that is not ruled out. What those all agree on needs no solver.
    """
    stock, doubts = len(replay.players), list[tuple[int, int, int]]()
    for rank, (holding, chance) in enumerate(zip(possible, chances, strict=True)):
        doubtful = ((chance == 0) & holding.any(0)) | ((chance == 1) & (holding < 1).any(0))
        # Nobody is shown the chance of a single card in the stock, or anywhere if asks name a rank.
        doubtful[stock, :-1] = False
        if replay.rules.bare_ranks:
            doubtful[:, :-1] = False
        doubts += [(rank, int(place), int(card)) for place, card in zip(*doubtful.nonzero(), strict=True)]
    if not doubts:
        return
    worlds, encoding = worlds_of(replay)
    contraries = {}
    for rank, place, card in doubts:
        hands, holds = encoding.hands[rank], bool(chances[rank][place, card])
        if place == stock:
            some_left = total(hands.in_slot.values()).at_most(hands.size - 1)
            contrary = not_(some_left) if holds else some_left
        else:
            is_any_card = card == chances[rank].shape[1] - 1
            contrary = hands.contrary(place, None if is_any_card else card, holds=holds)
        contraries[worlds.name(contrary)] = rank, place, card
    for rank, place, card in unproven(worlds, offences, contraries):
        chances[rank][place, card] = abs(chances[rank][place, card] - margin)
