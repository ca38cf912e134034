"""The few words in which a player who is dealt cards gives a move: `swap 2d for js`, `take the spare`, `2d`."""

import re

from referee.english import listed
from referee.errors import LogError
from referee.events import Swap
from referee.family.dealer import Turn
from referee.family.offers import OpenMove, move_for
from referee.formats.sentences import Sentences
from referee.matches.bots import partings
from referee.user_text import folded

_WHOLE_SPARE = re.compile(r"take(?: the spare| the discard| it)?|swap all")
_PARTING = re.compile(r"^(?:pass|give|barter|put|discard) ")


def how_to_move(turn: Turn) -> str:
    examples: dict[str, str] = {}
    for move in turn.moves:
        entry = entry_for(move, turn)
        kind = entry.split()[0] if move.event == "swap" else move.wanted or move.event
        examples.setdefault(kind, f'"{entry}"')
    return f"Type a move like {listed(examples.values(), 'or')}." if examples else "No move is open to you now."


def entry_for(move: OpenMove, turn: Turn) -> str:
    entry = move.event
    if move.event == "swap":
        is_whole = len(move.give) == len(turn.hand)
        entry = "take the spare" if is_whole else f"swap {' '.join(move.give)} for {' '.join(move.take)}"
    elif move.wanted:
        entry = f"call {move.wanted.replace('-', ' ')}" + (f" against {move.target}" if move.target else "")
    elif move.give:
        entry = f"barter {move.give[0]}" if move.event == "barter" else move.give[0]
    return entry.lower()


def move_in(text: str, turn: Turn, reader: Sentences) -> OpenMove:
    game, by_card = turn.game, partings(turn)
    parted_with = _PARTING.sub("", folded(text))
    if by_card and (card := game.deck.names.find(parted_with)):
        check_held(card, turn)
        return by_card[card]
    if _WHOLE_SPARE.fullmatch(folded(text)):
        takes = (move for move in turn.moves if move.event == "take")
        return next(takes, move_for(Swap(turn.player, None), game))
    try:
        return move_for(reader.read(text, []), game)
    except LogError:
        if len(by_card) == len(turn.moves) > 0 and len(parted_with.split()) == 1:
            game.deck.names.lookup(parted_with)  # Only a card can be meant, and this says what is wrong with it.
        raise


def check_held(card: str, turn: Turn) -> None:
    """Raise `LogError` unless the player has the card to part with."""
    deck, by_card = turn.game.deck, partings(turn)
    if deck.is_rank(card):
        raise LogError(f"say which card, like {turn.hand[0].lower()}.")
    if card not in turn.hand:
        raise LogError(f"you do not hold {deck.show(card)}.")
    if by_card and card not in by_card:
        raise LogError(f"you have just taken {deck.show(card)}, so discard another.")
