"""A claim as it is typed before it is made: `claim low clubs: Cat 5C 6C 7C`. It may leave holders out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from referee.english import listed
from referee.errors import LogError
from referee.events import Claim
from referee.formats.sentences import Sentences
from referee.model.game import Game

_CLAIM = re.compile(r"(?:(.+?) )?claims? ([^:]+)(?::(.*))?", re.IGNORECASE)


class TypedClaim(NamedTuple):
    player: str | None
    set: str
    holders: dict[str, str]

    def in_full(self, player: str, otherwise: Mapping[str, str], game: Game) -> Claim:
        """The claim of this player, with the holders that were left out taken from `otherwise`."""
        named, cards = {**otherwise, **self.holders}, game.deck.sets[self.set]
        if missing := [card for card in cards if card not in named]:
            raise LogError(f"say who has {game.deck.show_all(missing)}.")
        return Claim(player, self.set, {card: named[card] for card in cards})


def claim_in(text: str, game: Game) -> TypedClaim | None:
    """None if the text is not meant for a claim. Raises `LogError` if it is, and cannot be read."""
    match = _CLAIM.fullmatch(" ".join(text.split()))
    if not match or (match[1] and not game.find_player(match[1])):
        return None
    if Claim not in game.rules.events:
        raise LogError(f"nobody claims sets in {game.name}.")
    sentences, deck = Sentences(game), game.deck
    name = sentences.spell.rank(match[2].strip())
    holders = sentences.holders(match[3] or "")
    if strays := [card for card in holders if card not in deck.sets[name]]:
        raise LogError(f"the claim of {name} names {listed(map(deck.show, strays))}, from another set.")
    return TypedClaim(match[1] and game.player(match[1]), name, holders)
