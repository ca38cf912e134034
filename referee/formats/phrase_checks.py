"""Two mistakes in a phrase book that no single line shows, and that would have honest players fined."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.errors import LogError
from referee.events import Ask, Book, Event
from referee.formats.draft import Draft
from referee.user_text import quoted


class PrintedAsk(NamedTuple):
    line: int
    wanted: str
    """As it is printed."""


class PrintedDraw(NamedTuple):
    line: int
    player: str
    at: int
    """Its place among the events."""
    is_what_was_asked: bool


def check_asks_name_ranks(asks: Sequence[PrintedAsk], draft: Draft) -> None:
    """If a miss for 7♥ were read as a miss for sevens, whoever holds 7♣ would have kept it back.

    Some programs do print a card and mean its rank. That shows once a hit hands over several cards, or another one.
    """
    game, names = draft.game, draft.game.deck.names
    if not game.rules.bare_ranks or "ask" in game.header.rules:
        return
    cards = [names.find(ask.wanted) for ask in asks]
    if any(card not in game.deck.cards for card in cards):
        return
    answered = [event for event in draft.events if isinstance(event, Ask)]
    if any(ask.handed not in ((), (card,), (ask.wanted,)) for card, ask in zip(cards, answered, strict=True)):
        return
    plainly_cards = [ask for ask in asks if names.find_rank(ask.wanted) is None]  # `7s` may be a spade, or sevens.
    if plainly_cards:
        line, wanted = plainly_cards[0]
        cause = f"this asks for one card, {quoted(wanted)}, and in this game an ask names a rank."
        fix = 'Under [rules], set ask = "card"; or ask = "rank", if the suit means nothing.'
        draft.faults.add(LogError(f"{cause} {fix}"), line)


def check_draws_are_not_echoes(phrase: str, draws: Sequence[PrintedDraw], draft: Draft) -> None:
    """`No {rank}s. Go fish!` names what was asked for, and would be read as a lucky draw every time."""
    if not all(draw.is_what_was_asked for draw in draws):
        return
    if not any(_turn_passes(draft.events[draw.at + 1 :], draw.player) for draw in draws):
        return
    fix = "If its field is what was asked for, and not what was drawn, call that {for}."
    if len(draws) == 1:
        draft.note(f"this is read as a draw of just what was asked for, yet the turn passes. {fix}", draws[0].line)
    else:
        cause = f"every line like {quoted(phrase)} would be a draw of just what was asked for, yet the turn passes."
        draft.faults.add(LogError(f'{cause} {fix} If it is the draw, label the phrase "lucky".'), draws[0].line)


def _turn_passes(later: Sequence[Event], player: str) -> bool:
    following = next((event for event in later if isinstance(event, Ask | Book)), None)
    return isinstance(following, Ask) and following.player != player
