"""The entries of one game, by example: for `help`, and for an entry that cannot be read."""

from referee.families import family_of
from referee.model.game import Game
from referee.user_text import folded, nearest, quoted


def examples(game: Game) -> list[tuple[str, str]]:
    """Each entry with its meaning. The commonest comes first."""
    return list(family_of(game).scorekeeping.examples(game))


def vocabulary(game: Game) -> list[str]:
    """The verbs of this game's entries, and the names of its cards."""
    words = (word for entry, _ in examples(game) for word in entry.split()[:2])
    verbs = [word for word in words if word.isalpha() and not (game.find_player(word) or game.deck.names.find(word))]
    return [*dict.fromkeys(verbs), *game.deck.places]


def how_to_enter(text: str, game: Game) -> str:
    """The example that is nearest to an entry that cannot be read."""
    entries = [entry for entry, _ in examples(game)]
    by_verb = {word: entry for entry in reversed(entries) for word in entry.split()[:2] if len(word) > 2}
    for player in game.players:
        by_verb.pop(folded(player), None)
    meant = next(filter(None, (nearest(word, by_verb, cutoff=0.7) for word in text.split()[:2])), None)
    return f'Type it like {quoted(by_verb.get(meant or "", entries[0]))}, or type "help".'
