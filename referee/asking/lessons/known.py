"""A viewer's knowledge, in the forms that the coach needs."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from referee.asking.coach.coach import Coach, Known
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.odds.readings import Mixture
from referee.asking.position import Position
from referee.asking.steps import Handover, Scatter, Seen, Shed, Show, Step
from referee.engine.arrays import Floats
from referee.errors import ImpossibleLogError

Hands = dict[str, dict[str, float]]


def known_from(view: AskingKnowledge) -> Known:
    odds, seat = view.table, view.replay.sight.seat
    if seat is None:
        return Known(odds)
    if not view.replay.rules.bare_ranks:
        return Known(odds, seat, (odds[seat] == 1).sum(1))
    counted = np.array([_cards_held(script, seat) for script in view.replay.story.scripts])
    return Known(odds, seat, np.where(odds[seat, :, 0] > 0, counted.clip(1, view.game.deck.set_sizes), 0))


def _cards_held(script: Iterable[Step], seat: int) -> int:
    """How many of a rank the seat holds, if its own cards are recorded. What only may have happened is left out."""
    held, slots = 0, set()
    for step in script:
        match step:
            case Seen() if step.seat == seat and step.slot not in slots:
                held += step.lot.size
                slots.add(step.slot)
            case Handover():
                held += step.lot.size * ((step.taker == seat) - (step.seat == seat))
            case Show(whole=True) if step.seat == seat:
                held = step.lot.size
            case Shed() if step.seat == seat:
                held %= step.unit
            case Scatter():
                held = 0
    return held


def likely_hands(coach: Coach, public: Position, views: Sequence[AskingKnowledge]) -> list[Hands]:
    """Like each view's `odds`, but allowing for why people ask, if the coach was fitted for the game."""
    viewers, places = list(map(known_from, views)), public.deck.places
    cells = {name: (places[name][0], places[name][1] or 0) for name in views[0].keys}
    return [
        {
            player: {name: hand[rank][card] for name, (rank, card) in cells.items()}
            for player, hand in zip(
                public.players, _adding_up(coach.as_shown(likely, known.odds), known.odds, public).tolist(), strict=True
            )
        }
        for known, likely in zip(viewers, coach.likely_to_each(public, viewers), strict=True)
    ]


def _adding_up(read: Floats, odds: Floats, public: Position) -> Floats:
    """Chances are calibrated one at a time. Side by side, those of a card should add up as its odds do."""
    if public.rules.bare_ranks:  # Several players may hold a rank.
        return read
    scaled: Floats = read * odds.sum(0) / np.maximum(read.sum(0), 1e-12)
    return np.where((odds == 0) | (odds == 1), odds, scaled)


def chance_of_placing(view: AskingKnowledge, holders: Mapping[str, str], seed: int) -> float:
    """The chance, by the rules alone, that each of these cards is with the player named for it."""
    chances = sorted(view.chance_at(view.game.seats[holder], card) for card, holder in holders.items())
    if chances[0] == 0 or min(chances[1:], default=1) == 1:
        return chances[0]
    if (counted := view.chance_together(holders)) is not None:
        return counted
    replay = view.replay.copy()
    for card, holder in holders.items():
        replay.story.show(replay.at, replay.seats[holder], [card], whole=False)
    try:
        placed = Mixture(seed).odds(replay)
    except ImpossibleLogError:
        return 0.0
    return min(placed.worlds / view.worlds, chances[0]) if placed.offences == view.offences else 0.0
