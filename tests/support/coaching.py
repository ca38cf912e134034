"""Positions for the coach to advise on, with the truth about them."""

import referee
from referee.events import Ask, Book, Claim, Deal, Draw


def before_asks(log, every, most=10):
    """The log cut off before some of its asks; the asker; and who then holds each card. It must name every card."""
    asks = [at for at, event in enumerate(log.events) if isinstance(event, Ask)]
    for at in asks[::every][:most]:
        earlier = log.events[:at]
        yield referee.Log(log.header, earlier), log.events[at].player, holders_after(earlier, log.game.deck)


def holders_after(events, deck):
    holders = {}
    for event in events:
        match event:
            case Deal(cards=cards) | Ask(got=cards):
                holders |= dict.fromkeys(cards, event.player)
            case Draw():
                holders[event.card] = event.player
            case Book():
                holders |= dict.fromkeys(event.cards or deck.sets[event.rank])
            case Claim():
                holders |= dict.fromkeys(deck.sets[event.set])
    return holders
