"""An event as a sentence for people to read: `Ann asks Ben for A♠, and gets it`."""

from collections.abc import Mapping
from typing import assert_never

from referee import events
from referee.asking.claims import true_holders
from referee.english import listed
from referee.events import Event
from referee.model.cards import Deck
from referee.model.game import Game


def asked_for(wanted: str, deck: Deck) -> str:
    """`A♠`, or `aces`."""
    return deck.many(wanted) if deck.is_rank(wanted) else deck.show(wanted)


def tell(event: Event, game: Game, *, secrets: bool = True) -> str:
    """The event in the present tense, without a full stop. Without `secrets`, as the whole table saw it."""
    deck = game.deck

    def private(cards: str | tuple[str, ...] | None, otherwise: str = "a card") -> str:
        return deck.show_all([cards] if isinstance(cards, str) else cards) if cards and secrets else otherwise

    match event:
        case events.Ask():
            got = "it" if event.handed == (event.wanted,) and not deck.is_rank(event.wanted) else None
            answer = f"gets {got or deck.show_all(event.handed)}" if event.got else "misses"
            return f"{event.player} asks {event.target} for {asked_for(event.wanted, deck)}, and {answer}"
        case events.Deal():
            return f"{event.player} is dealt {private(event.cards, 'a hand')}"
        case events.Hand():
            return (
                f"{event.player} holds {deck.show_all(event.cards)}" if secrets else f"{event.player}'s hand is noted"
            )
        case events.Reveal():
            return f"{event.player} shows {deck.show_all(event.cards)}{'' if event.partial else ', the whole hand'}"
        case events.Draw(card=str(card), shown=True):
            return f"{event.player} draws {deck.show(card)} and shows it"
        case events.Draw():
            return f"{event.player} draws {private(event.card)}"
        case events.Book():
            cards = deck.show_all(event.cards) if event.cards else deck.many(event.rank)
            return f"{event.player} lays down a book of {cards}"
        case events.Give():
            return f"{event.player} hands {deck.show_all(event.cards)} to {event.to}, late"
        case events.Claim():
            truth = true_holders(event)
            verdict = "rightly" if truth == event.holders else "wrongly"
            return f"{event.player} claims {event.set} {verdict}: {_holders(truth, deck)}"
        case events.Skip():
            return f"{event.player} loses the turn"
        case events.End():
            return f"{event.forfeit} forfeits" if event.forfeit else "The game is stopped"
        case events.Result():
            return "The result is announced"
        case events.Ruling():
            return f"A ruling {event.decision}s {event.player}'s penalty for move {event.move} ({event.reason})"
        case events.Correct():
            to = "; ".join(tell(inner, game, secrets=secrets) for inner in event.to)
            return f"Move {event.move} is corrected to: {to}" if to else f"Move {event.move} is struck"
        case events.Spare():
            return f"The spare is {deck.show_all(event.cards)}"
        case events.Swap():
            if event.give is None:
                return f"{event.player} takes the spare"
            take = "the unseen spare" if event.take is None else deck.show_all(event.take)
            return f"{event.player} swaps {deck.show_all(event.give)} for {take}"
        case events.Pass():
            return f"{event.player} passes"
        case events.Knock():
            return f"{event.player} knocks"
        case events.Buy():
            return f"{event.player} buys {private(event.take)} and puts {private(event.give, 'one')} under the stock"
        case events.Barter():
            return f"{event.player} barters {private(event.give)} for {private(event.take, 'another')}"
        case events.PassCards():
            known = listed(f"{player} {deck.show(card)}" for player, card in event.cards.items()) if secrets else ""
            return f"Everyone passes a card{f' ({known})' if known else ''}"
        case events.Call():
            against = f" against {event.against}" if event.against else ""
            return f'{event.player} calls "{event.call.replace("-", " ")}"{against}'
        case events.Signal():
            return f"{event.player} signals"
        case events.Round():
            return f"{event.dealer} deals again" if event.dealer else "The cards are dealt again"
        case _:
            assert_never(event)


def _holders(holders: Mapping[str, str], deck: Deck) -> str:
    return "; ".join(
        f"{player} has {deck.show_all(card for card in holders if holders[card] == player)}"
        for player in dict.fromkeys(holders.values())
    )
