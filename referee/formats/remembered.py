"""The sentences of records that people keep: gaps, counts, and how a claim or a deal came out."""

import re

from referee.english import from_words
from referee.errors import LogError
from referee.events import Outcome
from referee.model.game import Game
from referee.user_text import folded, quoted

COUNTS = r"counts? ?: ?(.*)"
CLAIMS = r"claim(?:s|ed)?"
VERDICT = r"([^:]+?)(?: ?[:,] ?| -+>? | )(right|correct|wrong|misplaced)(?:ly)?"
"""A set, and how its claim came out."""

_GAP = re.compile(r"[(\[]?(?:(?:\. ?){3,}|gap[.!]?)[)\]]?")
_WINS = r"(?P<winners>.+?) (?:wins?|won)(?: the (?:deal|hand|pool|pot))?"
_LOSES = r"(?P<losers>.+?) (?:loses?|lost|takes?(?= \w+ letter))(?: (?P<lives>\w+)(?: (?:life|lives|letters?))?)?"
_EACH, _AND = "(?: each)?", r"(?:[,;.] ?(?:and )?| and )"
_OUTCOMES = (_WINS + _AND + _LOSES + _EACH, _LOSES + _EACH + _AND + _WINS, _WINS, _LOSES + _EACH)
_LONGEST_OUTCOME = 2_000


def is_gap(text: str, game: Game) -> bool:
    """`...`, `…` or `gap`, unless that is a player's name."""
    return _GAP.fullmatch(folded(text)) is not None and not game.find_player(text)


def players_in(text: str, game: Game) -> tuple[str, ...]:
    """`Ann`, `Ann, Ben and Cat`, `Ann or Cat`, or `Ann's team`."""
    if player := game.find_player(text):
        return (player,)
    if team := re.fullmatch(r"(.+?)(?:'s?)? (?:team|side)", text, re.IGNORECASE):
        seat = game.seats[game.player(team[1])]
        return tuple(game.players[mate] for mate in game.rules.side_of(seat, len(game.players)))
    names = re.split(r",? (?:and|or|&) |, ?", text, flags=re.IGNORECASE)
    return tuple(game.find_player(name) or game.player(name.strip('":')) for name in names)


def outcome_in(text: str, game: Game) -> Outcome | None:
    """`Cat loses`, `Ben and Cat lose 2`, `Ann wins, and Cat loses`."""
    if len(text) > _LONGEST_OUTCOME or game.find_player(text):
        return None
    for pattern in _OUTCOMES:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            parts = match.groupdict()
            winners, losers = (parts.get(key) and players_in(parts[key], game) for key in ("winners", "losers"))
            return Outcome(winners or None, losers or None, _lives(parts.get("lives")))
    return None


def _lives(word: str | None) -> int | None:
    if word is None or folded(word) == "a":
        return None
    if (number := from_words(word)) is None:
        raise LogError(f'{quoted(word)} is no number of lives or letters. Write it like "Ann loses 2".')
    return number
