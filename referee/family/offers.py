"""A move on offer: what a player may choose, before anyone knows how it comes out."""

from referee import events
from referee.events import Cards, Event, name_of
from referee.formats.typed_writer import sentence
from referee.model.game import Game
from referee.model.match_rules import MatchRules
from referee.model.records import event_from, player_of
from referee.model.values import Record


class OpenMove(Record, frozen=True, repr_omit_defaults=True, rename={"wanted": "for"}):
    """A move that is open: the kind of `event`, and its sentence as far as that is known beforehand.

    `target` is the other player that it names, and `wanted` the card or rank asked for, or the call. A book or a claim
    has its `set`, and a claim may have its `holders`. The player parts with the cards in `give`, or shows them, and
    gets those in `take`. At a table, `?` stands for a card that is not known.
    """

    event: str
    player: str | None
    text: str
    target: str | None = None
    wanted: str | None = None
    set: str | None = None
    holders: dict[str, str] | None = None
    give: Cards = ()
    take: Cards = ()

    def __hash__(self) -> int:
        return hash(self.text)


def ask_move(player: str, target: str, wanted: str) -> OpenMove:
    return OpenMove("ask", player, f"{player} asks {target} for {wanted}", target, wanted)


def claim_move(player: str, name: str) -> OpenMove:
    """A claim that does not say yet who holds what."""
    return OpenMove("claim", player, f"{player} claims {name}", wanted=name, set=name)


def move_for(event: Event, game: Game) -> OpenMove:
    """The move that leads to an event. It leaves out the answer to an ask, and whether a claim was right."""
    kind, text = name_of(event), sentence(event, game)
    match event:
        case events.Swap(player, give, take) | events.Buy(player, give, take) | events.Barter(player, give, take):
            return OpenMove(kind, player, text, give=_as_cards(give), take=_as_cards(take))
        case events.Ask(player, target, wanted):
            return ask_move(player, target, wanted)
        case events.Claim(claimant, name, holders):
            text = sentence(events.Claim(claimant, name, holders, team=event.team), game)
            return OpenMove(kind, claimant, text, set=name, holders=holders)
        case events.Book(player, rank):
            return OpenMove(kind, player, text, set=rank)
        case events.PassTurn(player, to):
            return OpenMove(kind, player, text, target=to)
        case events.Take(player, card):
            return OpenMove(kind, player, text, take=(card,))
        case events.Discard(player, cards) | events.Reveal(player, cards):
            return OpenMove(kind, player, text, give=_as_cards(cards))
        case events.PassCards(passed) if len(passed) == 1:
            ((player, card),) = passed.items()
            return OpenMove(kind, player, f"{player} passes {card}", give=(card,))
        case events.Call(player, call, against):
            return OpenMove(kind, player, text, target=against, wanted=call)
        case events.Outcome((named,), None) | events.Outcome(None, (named,)):
            return OpenMove(kind, None, text, target=named)
    return OpenMove(kind, player_of(event), text)


def event_of(move: OpenMove, game: Game) -> Event:
    """The inverse of `move_for`. An ask comes out as a miss and a claim as right, until they are answered."""
    parts: dict[str, object] = {"player": move.player}
    match move.event:
        case "swap" | "buy" | "barter":
            parts |= {"give": move.give or None, "take": move.take or None}
        case "ask":
            parts |= {"target": move.target, "for": move.wanted, "got": 0}
        case "claim":
            parts |= {"set": move.set, "holders": move.holders}
        case "book":
            parts["rank"] = move.set
        case "pass-turn":
            parts["to"] = move.target
        case "take" | "discard":
            parts["card"] = " ".join(move.take + move.give)
        case "reveal":
            parts["cards"] = move.give
        case "pass-cards":
            parts = {"cards": {move.player: move.give[0]} if move.give else {}}
        case "call":
            parts |= {"call": move.wanted, "against": move.target}
        case "outcome":
            names_losers = isinstance(game.rules, MatchRules) and game.rules.needs_losers
            parts = {"losers" if names_losers else "winners": [move.target]}
        case "round":
            parts = {}
    return event_from({"event": move.event, **parts}, [])


def _as_cards(cards: str | Cards | None) -> Cards:
    return (cards,) if isinstance(cards, str) else cards or ()
