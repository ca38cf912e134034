"""One position, as one viewer knows it, in the same shape for every family of games."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

from referee.asking.lessons.known import Hands
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.inquiry import MOVING
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.proofs.hindsight import Hindsight
from referee.asking.replay import AskingReplay
from referee.asking.steps import Arrive, Handover, Maybe, Pause, Scatter, Seen, Shed, Show, Step, every_step
from referee.engine.amounts import Number
from referee.errors import KnowledgeError
from referee.events import Ask
from referee.family.knowledge import Knowledge, Watcher
from referee.family.lesson import Teacher
from referee.family.reasons import Argument
from referee.family.sight import EVERYTHING, PUBLIC, Sight
from referee.matches.knowledge import MatchKnowledge
from referee.matches.scene import SPARE
from referee.model.log import Entry, Log
from referee.study.knowledge import watch

_LIKELY = 0.6
T = TypeVar("T")
Footing = Callable[[int, str, bool], Hashable]
"""For a seat, a card and whether it is held: a value that changes whenever an old reason may have become void."""


class ProvenHand(NamedTuple):
    """The cards that a seat is proven to hold, and how many more it has, if that is known."""

    cards: list[str]
    hidden: int | None

    @classmethod
    def of(cls, cards: list[str], size: Number | None) -> "ProvenHand":
        return cls(cards, max(size - len(cards), 0) if isinstance(size, int) else None)


class Still(NamedTuple):
    chance: Callable[[int, str], float | None]
    """None where there is neither a proof nor a chance."""
    argument: Callable[[int, str, bool], Argument]
    footing: Footing
    hands: list[ProvenHand]
    bits: float | None = None
    error: float | None = None
    likely: Sequence[list[tuple[str, int]]] = ()
    """For each seat, the cards that the coach expects it to hold besides, each with its percentage."""
    spare: ProvenHand | None = None


def stills_of(watchers: Mapping[Sight, Watcher], teacher: Teacher) -> dict[Sight, Still | KnowledgeError]:
    """What each sees now, or why it cannot. A teacher who has come just as far adds the likely cards."""
    views = {sight: _unless_unknown(partial(one.view, one.replay.line)) for sight, one in watchers.items()}
    asking = [view for view in views.values() if isinstance(view, AskingKnowledge)]
    public = next((view for view in asking if view.replay.sight == PUBLIC), None)
    guesses: dict[Knowledge, Hands] = {}
    if asking and isinstance(teacher, AskingTeacher):
        guesses = dict(zip(asking, teacher.likely_hands(asking), strict=True))
    return {
        sight: view if isinstance(view, KnowledgeError) else _still_of(view, guesses.get(view, {}), public)
        for sight, view in views.items()
    }


def _unless_unknown(work_out: Callable[[], T]) -> T | KnowledgeError:
    try:
        return work_out()
    except KnowledgeError as error:
        return error


def _still_of(view: Knowledge, guesses: Hands, public: AskingKnowledge | None = None) -> Still:
    seats, error = range(len(view.game.players)), view.error or None
    if isinstance(view, AskingKnowledge):
        hands = [ProvenHand.of(_proven_cards(view, seat), view.sizes[seat]) for seat in seats]
        footing = _asking_footing(view.replay, view.replay.at, view.sizes, view.offences)
        likely = [_likeliest(view, seat, chances) for seat, chances in enumerate(guesses.values())]
        argument = partial(_shared_argument, view, public if public and public.offences == view.offences else view)
        return Still(view.chance_at, argument, footing, hands, view.bits, error, likely)
    assert isinstance(view, MatchKnowledge)
    scene = view.replay.scene
    proven = ([card for card in view.keys if view.chance_at(seat, card) == 1] for seat in seats)
    hands = [ProvenHand.of(cards, len(scene.places.get(seat, ()))) for seat, cards in enumerate(proven)]
    spare = ProvenHand(list(scene.known(SPARE)), scene.unknown(SPARE)) if scene.places.get(SPARE) else None
    return Still(view.chance_at, view.argument, _match_footing(view), hands, view.bits, error, spare=spare)


def _shared_argument(view: AskingKnowledge, public: Knowledge, seat: int, name: str, holds: bool) -> Argument:
    """Where the whole table is as sure, its reason serves a seat too, unless the seat need only look at its cards."""
    own = view.replay.sight.seat
    plain = own is None or own == seat or (not view.game.rules.bare_ranks and view.chance_at(own, name) == 1)
    return (public if not plain and public.chance_at(seat, name) == holds else view).argument(seat, name, holds)


def _likeliest(view: AskingKnowledge, seat: int, chances: Mapping[str, float]) -> list[tuple[str, int]]:
    names = [name for name, chance in chances.items() if chance >= _LIKELY and view.chance_at(seat, name) < 1]
    names.sort(key=lambda name: -chances[name])
    return [(name, min(round(100 * chances[name]), 99)) for name in names[: view.sizes[seat]]]


def with_hindsight(log: Log, entries: Sequence[Entry], seed: int) -> Callable[[int], Still | KnowledgeError]:
    """Gives the still after so many of the entries, or why there is none. It must be asked in order."""
    if Ask in log.game.rules.events:
        whole = cache(lambda: Hindsight(log, entries))
        return lambda done: _unless_unknown(partial(_looking_back, whole, done))
    watcher = cache(lambda: watch(log, EVERYTHING, seed))

    def after(done: int) -> Still:
        for entry in entries[len(watcher().replay.entries) : done]:
            watcher().apply(entry)
        return _still_of(watcher().view(watcher().replay.line), {})

    return lambda done: _unless_unknown(partial(after, done))


def _looking_back(whole: Callable[[], Hindsight], done: int) -> Still:
    hindsight = whole()
    now, deck = hindsight.moments[done], hindsight.replay.deck

    def held(seat: int) -> Iterator[str]:
        for rank, cards in deck.sets.items():
            if hindsight.replay.rules.bare_ranks:
                named = cards_seen(hindsight.replay, seat, rank, now.at) if hindsight.holds(now, seat, rank) else []
            else:
                named = [card for card in cards if hindsight.holds(now, seat, card)]
            yield from named + [rank] * (hindsight.least(now, seat, rank) - len(named))

    hands = [ProvenHand.of(list(held(seat)), size) for seat, size in enumerate(now.sizes)]
    footing = _asking_footing(hindsight.replay, now.at, now.sizes, 0)
    return Still(partial(hindsight.holds, now), hindsight.reasoner(now).why, footing, hands)


def _asking_footing(replay: AskingReplay, at: int, sizes: Sequence[Number | None], offences: int) -> Footing:
    story = replay.story
    moves = [_last_move(script, at) for script in story.scripts]
    draws = [sum(slot.seat == seat and slot.at <= at for slot in story.slots) for seat in story.seats]

    def footing(seat: int, name: str, holds: bool) -> Hashable:
        return offences, moves[story.deck.places[name][0]], holds or (draws[seat], sizes[seat] == 0)

    return footing


def _last_move(script: Sequence[Step], at: int) -> int | None:
    return next((step.at for step in reversed(script) if step.at <= at and isinstance(step, MOVING)), None)


def _match_footing(view: MatchKnowledge) -> Footing:
    replay, scene = view.replay, view.replay.scene
    places = {card: place for place in scene.places for card in scene.known(place)}

    def footing(seat: int, name: str, holds: bool) -> Hashable:
        cards = replay.deck.sets.get(name, (name,))
        return len(replay.scenes), seat in replay.in_play, scene.places.get(seat), *map(places.get, cards)

    return footing


def _proven_cards(view: AskingKnowledge, seat: int) -> list[str]:
    """A bare rank stands for a card whose suit is not known."""
    deck, cards = view.game.deck, []
    for rank in (rank for rank in deck.ranks if view.chance_at(seat, rank) == 1):
        if view.game.rules.bare_ranks:
            cards += cards_seen(view.replay, seat, rank) or [rank]
        else:
            cards += [card for card in deck.sets[rank] if view.chance_at(seat, card) == 1] or [rank]
    return cards


def cards_seen(replay: AskingReplay, seat: int, rank: str, last: int | None = None) -> list[str]:
    """The cards of a rank that the replay has seen come into a hand, and not leave it by the event `last`."""
    named, count, slots = set[int](), 0, set[int]()
    for step in replay.story.scripts[replay.deck.places[rank][0]]:
        if last is not None and step.at > last:
            break
        match step:
            case Arrive() | Pause():  # Most steps are these.
                pass
            case Seen() if step.seat == seat and step.slot not in slots:
                named, count, slots = named.union(step.lot.named), count + step.lot.size, slots | {step.slot}
            case Handover() if step.taker == seat:
                named, count = named.union(step.lot.named), count + step.lot.size
            case Handover() if step.seat == seat:
                named = set() if step.lot.unnamed else named.difference(step.lot.named)
                count = max(count - step.lot.size, len(named))
            case Show() if step.seat == seat:
                named = (set() if step.whole else named).union(step.lot.named)
                count = max(0 if step.whole else count, step.lot.size, len(named))
            case Shed() if step.seat == seat and step.unit < len(replay.deck.sets[rank]):
                named, count = set(), count % step.unit
            case Maybe() if any(type(inner) is Handover for inner in every_step([step])):
                named, count = set(), 0
            case Scatter():
                named, count = set(), 0
    return [replay.deck.sets[rank][card] for card in sorted(named)] + [rank] * (count - len(named))
