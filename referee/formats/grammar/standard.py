"""A shortcut for the bulk of a clean log: asks, draws and books, letter for letter as `typed_writer` writes them.

It reads nothing that the grammar would not read in the same way, and a test holds it to that.
"""

import re

from referee.events import Ask, Book, Cards, Draw, Event
from referee.model.game import Game

_ASK = re.compile(r"(?P<player>\w+) asks (?P<target>\w+) for (?P<wanted>[^:]+): (?P<answer>yes|no|go fish|[1-3])")
_DEED = re.compile(r"(?P<player>\w+) (?P<verb>books|draws)(?: (?P<name>[^:]+))?")


def standard_move(text: str, game: Game) -> Event | None:
    ask = _ASK.fullmatch(text)
    if ask:
        return _ask(*ask.groups(), game=game)
    deed = _DEED.fullmatch(text)
    if not deed or deed["player"] not in game.seats or Book not in game.rules.events:
        return None
    player, verb, name = deed.groups()
    if verb == "books":
        return Book(player, name) if name in game.deck.sets else None
    is_a_card = name in game.deck.places and (game.rules.bare_ranks or not game.deck.is_rank(name))
    return Draw(player, name) if name is None or is_a_card else None


def _ask(*words: str, game: Game) -> Ask | None:
    player, target, wanted, answer = words
    deck, by_rank = game.deck, game.rules.bare_ranks
    if player not in game.seats or target not in game.seats or game.rules.family != "asking":
        return None
    if wanted not in deck.places or deck.is_rank(wanted) != by_rank:
        return None
    got = standard_answer(answer, wanted, game)
    return None if got is None else Ask(player, target, wanted, got)


def standard_answer(answer: str, wanted: str, game: Game) -> Cards | int | None:
    by_rank = game.rules.bare_ranks
    if wanted not in game.deck.places:
        return None
    if answer in ("no", "go fish"):
        return 0 if by_rank else ()
    if answer == "yes" and not by_rank:
        return (wanted,)
    if answer in ("1", "2", "3") and by_rank and int(answer) <= len(game.deck.sets[wanted]):
        return int(answer)
    return None
