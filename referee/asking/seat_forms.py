"""The forms of a person who is dealt cards. Only lawful moves are offered."""

from collections.abc import Iterator, Sequence

from referee.events import Ask, Claim, PassTurn
from referee.family.dealer import Turn
from referee.family.forms import Blank, Form, Tap, faces, form, named
from referee.family.offers import OpenMove
from referee.model.cards import Deck


def turn_forms(turn: Turn) -> Iterator[Form]:
    asks, claims, passes = ([m for m in turn.moves if m.event == kind] for kind in ("ask", "claim", "pass-turn"))
    targets = list(dict.fromkeys(move.target for move in turn.moves if move.target))
    if passes:
        yield form("You are out of cards", PassTurn, named("Who goes on?", "to", targets), place="open")
    elif len(targets) == 1:
        yield form(f"Ask {targets[0]}", Ask, _wanted(asks, turn.game.deck), place="open", target=targets[0])
    elif asks:
        yield form("Ask", Ask, named("Whom?", "target", targets), _wanted(asks, turn.game.deck), place="open")
    if claims:
        sets = [Tap(value=claim.set, card=claim.set, then=_holders(turn, claim.set)) for claim in claims if claim.set]
        must = turn.matter == "claim"
        yield form("Claim a set", Claim, Blank("Which set?", ("set",), sets), place="open" if must else "beside")


def _wanted(asks: Sequence[OpenMove], deck: Deck) -> Blank:
    by_rank: dict[str, list[str]] = {}
    for name in dict.fromkeys(ask.wanted for ask in asks if ask.wanted):
        by_rank.setdefault(deck.rank_of(name), []).append(name)
    taps = [
        Tap(value=rank, card=rank, then=[] if names == [rank] else [Blank("Which one?", ("for",), faces(names))])
        for rank, names in by_rank.items()
    ]
    return Blank("For what?", ("for",), taps)


def _holders(turn: Turn, rank: str) -> list[Blank]:
    game, player, hand, team = turn.game, turn.player, turn.hand, turn.game.side_of(turn.player)
    holders = game.players if game.asking_rules.challenge else team
    return [
        Blank(
            f"Who has {game.deck.show(card)}?",
            ("holders", card),
            [Tap(name, name, faint=name not in team or (name == player) != (card in hand)) for name in holders],
        )
        for card in game.deck.sets[rank]
    ]
