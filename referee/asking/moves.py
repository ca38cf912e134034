"""The asks that are open to a player."""

from collections.abc import Callable

from referee.asking.replay import AskingReplay


def targets(replay: AskingReplay, seat: int) -> list[int]:
    """Whom the seat may ask."""
    sizes = replay.turns.sizes
    return [other for other in replay.opponents_of(seat) if sizes[other] > 0 or not replay.rules.teams]


def askable(replay: AskingReplay, chance: Callable[[str], float]) -> list[str]:
    """The cards or ranks that a player could lawfully name, given the chance that the player holds each."""
    deck, rules = replay.deck, replay.rules
    ranks = [rank for rank in deck.ranks if chance(rank) > 0]
    if rules.bare_ranks:
        return ranks
    return [card for rank in ranks for card in deck.sets[rank] if rules.ask_held or chance(card) < 1]
