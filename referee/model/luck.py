"""Lucky draws: of the very card that the player has just asked for."""

from collections.abc import Iterator, Sequence

from referee.events import Ask, Book, Counts, Draw, Event, Hand, Judgement
from referee.model.game import Game


def is_lucky(draw: Draw, ask: Ask, game: Game) -> bool:
    """Whether the draw, made next after the ask, is of a card that the rules would have its player show."""
    found = draw.card is not None and ask.wanted in (draw.card, game.deck.rank_of(draw.card))
    return found and not ask.got and ask.player == draw.player and game.asking_rules.lucky_draw != "none"


def draws_acted_on(events: Sequence[Event], game: Game) -> Iterator[int]:
    """The index of each lucky draw that is not written as shown, after which its player books it or asks again.

    Only a card that is shown lets a player go on, so whoever kept the log by hand saw no need to say so.
    """
    play = [(at, event) for at, event in enumerate(events) if not isinstance(event, Hand | Counts | Judgement)]
    for (_, ask), (at, draw), (_, following) in zip(play, play[1:], play[2:], strict=False):
        if not (isinstance(draw, Draw) and isinstance(ask, Ask) and isinstance(following, Ask | Book)):
            continue
        if draw.shown or not draw.card or following.player != draw.player or not is_lucky(draw, ask, game):
            continue
        if isinstance(following, Ask) or following.rank == game.deck.rank_of(draw.card):
            yield at
