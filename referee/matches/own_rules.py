"""A user's validators in an exchange game. They judge only what the whole table saw, so no solver is needed."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.english import subject
from referee.events import Event
from referee.family.own_rules import consult, truth_of
from referee.family.procedure import Breach
from referee.model.judged_moves import Earlier, PublicMove
from referee.model.match_rules import MatchRules
from referee.model.validator import Validator
from referee.user_text import quoted


class Seating(NamedTuple):
    """What a validator for an exchange game gets in place of the hands. `players` are those who are in this deal."""

    game: str
    players: tuple[str, ...]
    dealer: str
    rules: MatchRules


class MovesSoFar(NamedTuple):
    """The moves of the deal in hand, by their entries. Unless it `is_whole`, those since the last that is missing."""

    moves: Mapping[int, PublicMove] = {}
    is_whole: bool = True

    def plus(self, at: int, move: PublicMove) -> "MovesSoFar":
        return self._replace(moves={**self.moves, at: move})

    def next_move(self, seen: Event, player: str, deal: int, round: int | None) -> PublicMove:
        earlier = Earlier(list(self.moves), self.moves.__getitem__, is_whole=self.is_whole)
        return PublicMove(seen, player, deal, round, earlier)


def breach_of(validator: Validator, seating: Seating, move: PublicMove, deed: str, where: str) -> Breach | None:
    """`deed` is what the player did, such as `knocked`, and `where` is for an error. Raises `NotRecorded`."""
    did = f"{subject(move.player)} {deed}"
    if not consult(validator, seating, move, truth_of, lambda: f"{where}, when {did}"):
        return None
    said = validator.accusation(player=move.player)
    return Breach(validator.kind, said or f"{did}, against the rule {quoted(validator.kind)}")
