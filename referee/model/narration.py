"""An event as a sentence for people to read: `Ann asks Ben for A♠, and gets it`."""

from collections.abc import Mapping
from typing import Any, assert_never

from msgspec.structs import asdict, replace

from referee import events
from referee.english import called, counted, does, listed, opening, subject, verb, whom, whose
from referee.events import Cards, Event
from referee.model.cards import Deck
from referee.model.vague import is_vague, rank_asked

UNSEEN: Cards = ("",)
"""Stands for the cards of a deal or a hand that the viewer did not see."""


def asked_for(wanted: str, deck: Deck) -> str:
    """`A♠`, `aces`, `some ace` or `something`."""
    if is_vague(wanted, deck):
        return f"some {deck.one(rank)}" if (rank := rank_asked(wanted, deck)) else "something"
    return deck.many(wanted) if deck.is_rank(wanted) else deck.show(wanted)


def tell(event: Event, deck: Deck, reader: str | None = None) -> str:
    """The event in the present tense, without a full stop. The player who is the `reader` is spoken to as "you".

    It tells every card that the event names, so give it the event as the viewer saw it: see `Replay.seen`.
    """
    return opening(_clause(event if reader is None else _addressed(event, reader), deck))


def _addressed(event: Event, reader: str) -> Event:
    """The event with each player of a move as the reader hears of them. It serves only to be told."""
    renamed: dict[str, Any] = {}
    for key, value in asdict(event).items():
        if key in ("player", "target", "to", "against", "dealer", "forfeit") and isinstance(value, str):
            renamed[key] = called(value, reader)
        elif key in ("holders", "actual") and value:
            renamed[key] = {card: called(holder, reader) for card, holder in value.items()}
        elif key == "cards" and isinstance(value, Mapping):
            renamed[key] = {called(player, reader): cards for player, cards in value.items()}
    return replace(event, **renamed)


def _clause(event: Event, deck: Deck) -> str:
    def named(cards: str | Cards | None, otherwise: str = "a card") -> str:
        if cards is None or cards == UNSEEN:
            return otherwise
        return deck.show_all([cards] if isinstance(cards, str) else cards)

    match event:
        case events.Ask(player):
            asks = f"{does(player, 'asks')} {whom(event.target)} for {asked_for(event.wanted, deck)}"
            if not event.got:
                return f"{asks}, and {verb(player, 'misses')}"
            if is_vague(event.wanted, deck):
                return f"{asks}, and {verb(player, 'gets')} {counted(len(event.handed), 'card')}"
            just_it = event.handed == (event.wanted,) and not deck.is_rank(event.wanted)
            return f"{asks}, and {verb(player, 'gets')} {'it' if just_it else named(event.handed)}"
        case events.Deal(player):
            return f"{does(player, 'is')} dealt {named(event.cards, 'a hand')}"
        case events.Hand(player) if event.cards == UNSEEN:
            return f"{whose(player)} hand is noted"
        case events.Hand(player):
            return f"{does(player, 'holds')} {named(event.cards)}"
        case events.Reveal(player):
            return f"{does(player, 'shows')} {named(event.cards)}{'' if event.partial else ', the whole hand'}"
        case events.Draw(player):
            shown = f" and {verb(player, 'shows')} it" if event.shown else ""
            return f"{does(player, 'draws')} {named(event.card)}{shown}"
        case events.Book(player):
            return f"{does(player, 'lays')} down a book of {named(event.cards, deck.many(event.rank))}"
        case events.Give(player):
            return f"{does(player, 'hands')} {named(event.cards)} to {whom(event.to)}, late"
        case events.Claim():
            return _claim(event, deck)
        case events.PassTurn(player):
            return f"{does(player, 'passes')} the turn to {whom(event.to)}"
        case events.Counts():
            return listed(f"{does(player, 'has')} {counted(cards, 'card')}" for player, cards in event.cards.items())
        case events.Gap():
            return "Some of the play is missing"
        case events.Outcome():
            lives = f" {event.lives}" if event.lives not in (None, 1) else ""
            won = [does(event.winners, "wins")] if event.winners else []
            return ", and ".join([*won, does(event.losers, "loses") + lives] if event.losers else won)
        case events.Skip(player):
            return f"{does(player, 'loses')} the turn"
        case events.End():
            return does(event.forfeit, "forfeits") if event.forfeit else "The game is stopped"
        case events.Result():
            return "The result is announced"
        case events.Ruling():
            return f"A ruling {event.decision}s {whose(event.player)} penalty for move {event.move} ({event.reason})"
        case events.Correct():
            to = "; ".join(tell(inner, deck) for inner in event.to)
            done = f"Move {event.move} is corrected to: {to}" if to else f"Move {event.move} is struck"
            return f"{done}; and move {event.strike} is struck" if event.strike else done
        case events.Confirm(move, player):
            what = "All that is in doubt" if move is None else f"What is in doubt at move {move}"
            return f"{what} is confirmed for {whom(player)}" if player else f"{what} is confirmed"
        case events.SettleUp(player):
            return f"{does(player, 'pays')} {whom(event.to)} {counted(event.chips, 'chip')}, to settle up"
        case events.Spare():
            return f"The spare is {named(event.cards)}"
        case events.Swap(player, give=None):
            return f"{does(player, 'takes')} the spare"
        case events.Swap(player):
            return f"{does(player, 'swaps')} {named(event.give)} for {named(event.take, 'the unseen spare')}"
        case events.Take(player):
            return f"{does(player, 'takes')} {named(event.card)} from the pile"
        case events.Discard(player):
            return f"{does(player, 'discards')} {named(event.card)}"
        case events.Pass(player):
            return does(player, "passes")
        case events.Knock(player):
            return does(player, "knocks")
        case events.Buy(player):
            puts = f"{verb(player, 'puts')} {named(event.give, 'one')} under the stock"
            return f"{does(player, 'buys')} {named(event.take)} and {puts}"
        case events.Barter(player):
            return f"{does(player, 'barters')} {named(event.give)} for {named(event.take, 'another')}"
        case events.PassCards():
            known = listed(f"{subject(player)} {deck.show(card)}" for player, card in event.cards.items())
            return f"Everyone passes a card ({known})" if known else "Everyone passes a card"
        case events.Call(player):
            against = f" against {whom(event.against)}" if event.against else ""
            return f'{does(player, "calls")} "{event.call.replace("-", " ")}"{against}'
        case events.Signal(player):
            return does(player, "signals")
        case events.Round():
            return f"{does(event.dealer, 'deals')} again" if event.dealer else "The cards are dealt again"
        case _:
            assert_never(event)


def _claim(claim: events.Claim, deck: Deck) -> str:
    claims = does(claim.player, "claims") if claim.player else f"{whose(claim.claimants[0])} team claims"
    if claim.outcome:
        verdicts = {"right": "rightly", "wrong": "wrongly", "misplaced": "with a card misplaced"}
        return f"{claims} {claim.set} {verdicts[claim.outcome]}"
    verdict = "rightly" if claim.true_holders == claim.holders else "wrongly"
    return f"{claims} {claim.set} {verdict}: {holders_named(claim.true_holders, deck)}"


def holders_named(holders: Mapping[str, str], deck: Deck) -> str:
    return "; ".join(
        f"{does(player, 'has')} {deck.show_all(card for card in holders if holders[card] == player)}"
        for player in dict.fromkeys(holders.values())
    )
