"""What a beginner is told before the first move."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.english import called, listed, opening, subject, verb
from referee.model.game import Game


class Primer(NamedTuple):
    """`rules` are five short lines, and `seating` says who plays, and with whom."""

    rules: tuple[str, str, str, str, str]
    seating: str


def seating(game: Game, player: str | None) -> str:
    """To one player, or to nobody in particular."""

    def names(players: Iterable[str]) -> list[str]:
        return [subject(called(name, player)) for name in players]

    order = opening(f"{listed(names(game.players))} sit in this order.")
    sides = list(dict.fromkeys(map(game.side_of, game.players)))
    if len(sides) == len(game.players):
        return order
    if player is None:
        return f"{order} The teams are {'; '.join(listed(names(side)) for side in sides)}."
    own = game.side_of(player)
    partners = names(name for name in own if name != player)
    rivals = listed(name for name in names(game.players) if name not in names(own))
    role = "your partner" if len(partners) == 1 else "your partners"
    return (
        f"{order} {listed(partners)} {verb(partners, 'is') if len(partners) == 1 else 'are'} {role}, against {rivals}."
    )
