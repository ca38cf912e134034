"""The forms of a person who is dealt cards. Only lawful moves are offered."""

from collections.abc import Iterator, Sequence

from referee.events import Ask, Claim
from referee.family.replay import Intent
from referee.live.dealt import DealtGame
from referee.live.pad.forms import Blank, Form, Tap, faces, form, named
from referee.model.cards import Deck

CALL_OUT = "call-out"
"""It stands where an entry names its event. It is none, since the referee answers it with a ruling."""


def seat_forms(dealt: DealtGame, player: str) -> Iterator[Form]:
    deck = dealt.table.log.game.deck
    if asks := dealt.asks_open(player):
        targets = list(dict.fromkeys(ask.target or "" for ask in asks))
        if len(targets) == 1:
            yield form(f"Ask {targets[0]}", Ask, _wanted(asks, deck), place="open", target=targets[0])
        else:
            yield form("Ask", Ask, named("Whom?", "target", targets), _wanted(asks, deck), place="open")
    if claims := dealt.claims_open(player):
        sets = [Tap(value=c.wanted, card=c.wanted, then=_holders(dealt, player, c.wanted)) for c in claims]
        must = player == dealt.turn and not asks
        yield form("Claim a set", Claim, Blank("Which set?", ("set",), sets), place="open" if must else "beside")
    if suspects := dealt.open_to_a_call():
        who = named("Who? If you are wrong, you pay.", "against", suspects)
        yield Form("Call out a cheat", {"event": CALL_OUT}, [who], "beside")


def _wanted(asks: Sequence[Intent], deck: Deck) -> Blank:
    by_rank: dict[str, list[str]] = {}
    for name in dict.fromkeys(ask.wanted for ask in asks):
        by_rank.setdefault(deck.rank_of(name), []).append(name)
    taps = [
        Tap(value=rank, card=rank, then=[] if names == [rank] else [Blank("Which one?", ("for",), faces(names))])
        for rank, names in by_rank.items()
    ]
    return Blank("For what?", ("for",), taps)


def _holders(dealt: DealtGame, player: str, rank: str) -> list[Blank]:
    game, hand = dealt.table.log.game, dealt.hand(player)
    team = [game.players[seat] for seat in game.rules.side_of(game.seats[player], len(game.players))]
    holders = game.players if game.asking_rules.challenge else team
    return [
        Blank(
            f"Who has {game.deck.show(card)}?",
            ("holders", card),
            [Tap(name, name, faint=name not in team or (name == player) != (card in hand)) for name in holders],
        )
        for card in game.deck.sets[rank]
    ]
