"""The walk through a game that sets each ask beside the choices that were like it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from referee.asking.known import Origins
from referee.asking.replay import AskingReplay
from referee.asking.screen.likeness import IN_STOCK, Holders, LikeCards, LikeRanks
from referee.asking.steps import Shed
from referee.engine.amounts import highest
from referee.events import Ask, Book, Claim, Draw, Event, Give, Reveal
from referee.model.narration import asked_for


class Trial(NamedTuple):
    """An ask among `alike` choices, of which the target `held` some. It is a `hit` even if the card was kept back.

    Where the log does not show where a card lay, it is taken to lie where it makes the ask least suspicious.
    """

    line: int
    seat: int
    target: int
    wanted: str
    """In words."""
    hit: bool
    held: int
    alike: int
    place: int
    """Of the asker's choice among the like ones, in the deck's order, from 0."""


def trials(replay: AskingReplay, origins: Origins, stop: int, *, wary: bool = False) -> list[Trial]:
    """One for each ask before the entry `stop` that had a like choice. `origins` must cover every draw until then."""
    deck, seats, story, found = replay.deck, replay.seats, replay.story, []
    unlocated = None if story.all_dealt else IN_STOCK
    holders: Holders = [[unlocated] * size for size in deck.set_sizes]
    likeness = LikeRanks(holders, wary=wary) if replay.rules.bare_ranks else LikeCards(holders)
    arrivals, sheds = defaultdict(list), defaultdict(list)
    for rank, slots in enumerate(origins):
        for index, slot in enumerate(slots):
            if slot is not None:
                arrivals[story.slots[slot].at].append((rank, index, story.slots[slot].seat))
    for at, rank in _sheds(replay):
        sheds[at].append(rank)
    for at, (event, _, line) in enumerate(replay.entries[:stop]):
        for rank, index, seat in arrivals.get(at - 1, ()):
            holders[rank][index] = seat
        if sheds:
            likeness.exposed.update(sheds[at - 1])
        if isinstance(event, Ask):
            (rank, card), seat, target = deck.places[event.wanted], seats[event.player], seats[event.target]
            if len(alike := likeness.choose(seat, rank, card)) > 1:
                chosen = rank if card is None else card
                hit = target in holders[rank] if card is None else holders[rank][card] == target
                held = hit + sum(likeness.may_hold(target, rank, other) for other in alike if other != chosen)
                wanted = asked_for(event.wanted, deck)
                found.append(Trial(line, seat, target, wanted, hit, held, len(alike), alike.index(chosen)))
        for name in _shown(event):
            likeness.exposed.add(deck.places[name][0])
    return found


def _shown(event: Event) -> tuple[str, ...]:
    """The cards and ranks that an event shows to the table, apart from what an ask names."""
    match event:
        case Ask():
            return () if not event.got or event.handed == (event.wanted,) else event.handed
        case Book():
            return (event.rank,)
        case Claim():
            return (event.set,)
        case Give() | Reveal():
            return event.cards
        case Draw(card=str(card), shown=True):
            return (card,)
    return ()


def _sheds(replay: AskingReplay) -> Iterator[tuple[int, int]]:
    """When, and of which rank, a book may have left a hand by itself."""
    for rank, script in enumerate(replay.story.scripts) if replay.story.has_holes else ():
        yield from ((step.at, rank) for step in script if isinstance(step, Shed) and highest(step.cards))
