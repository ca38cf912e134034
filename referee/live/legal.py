"""A lawful move, as the table offers it."""

from referee.events import Event, name_of
from referee.family.replay import Intent
from referee.formats.typed_writer import sentence
from referee.model.game import Game
from referee.model.records import player_of
from referee.model.values import Record


class OpenMove(Record, frozen=True, rename={"wanted": "for"}):
    """A move that is open: the kind of event, and its sentence as far as that is known beforehand.

    An ask lacks its answer, and a claim its holders. `?` stands for a card that is not known.
    """

    event: str
    player: str | None
    text: str
    target: str | None = None
    wanted: str | None = None


def open_move(move: Event | Intent, game: Game) -> OpenMove:
    if not isinstance(move, Intent):
        return OpenMove(name_of(move), player_of(move), sentence(move, game))
    name, of_target = name_of(move.kind), f" {move.target} for" if move.target else ""
    return OpenMove(name, move.player, f"{move.player} {name}s{of_target} {move.wanted}", move.target, move.wanted)
