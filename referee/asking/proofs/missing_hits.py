"""Quick guesses at the hit that an impossible log has lost. With a stock, the solver is slow to find it."""

from collections.abc import Iterator, Sequence

from referee.asking.overflow import overflowing, own_cards
from referee.asking.replay import AskingReplay
from referee.events import Ask, Book
from referee.model.log import Entry


def missing_hits(replay: AskingReplay, entries: Sequence[Entry]) -> Iterator[tuple[int, Ask]]:
    """Hits that would bring cards to a seat that parts with too many, each with the event that it would come before.

    That is the book that needed the cards, or else the seat's last ask before it needed them.
    """
    story, deck = replay.story, replay.deck
    if story.all_dealt or not (story.is_plain and replay.rules.bare_ranks and (overflow := overflowing(story))):
        return
    player = replay.players[overflow.seat]
    needs = [own for own in sorted(own_cards(story), reverse=True) if own.seat == overflow.seat and own <= overflow]
    asks = [at for at, (event, _, _) in enumerate(entries) if isinstance(event, Ask) and event.player == player]
    places = [(own.at, own) for own in needs if isinstance(entries[own.at].event, Book)]
    places += [(earlier[-1], own) for own in needs if (earlier := [at for at in asks if at < own.at])]
    for at, own in places:
        for target in replay.names(replay.opponents_of(own.seat)):
            yield from ((at, Ask(player, target, deck.ranks[own.rank], got)) for got in range(1, own.cards + 1))
