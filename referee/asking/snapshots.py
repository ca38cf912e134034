"""A position of an asking game, as one viewer knows it."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache, partial

from referee.asking.lessons.known import Hands
from referee.asking.lessons.teacher import AskingTeacher
from referee.asking.odds.knowledge import AskingKnowledge
from referee.asking.proofs.hindsight import Hindsight
from referee.asking.proofs.prover import QUICK
from referee.asking.replay import AskingReplay
from referee.asking.seen_cards import cards_seen
from referee.asking.steps import MOVING, Step
from referee.engine.amounts import Number
from referee.family.reasons import Argument
from referee.family.sight import PUBLIC
from referee.family.snapshot import ProvenHand, ReasonKey, Snapshot, Snapshots
from referee.model.log import Entry, Log

_LIKELY = 0.6


def _of_views(views: Sequence[AskingKnowledge], teacher: AskingTeacher) -> list[Snapshot]:
    """The teacher adds the likely cards."""
    public = next((view for view in views if view.replay.sight == PUBLIC), None)
    return [_snapshot(view, guesses, public) for view, guesses in zip(views, teacher.likely_hands(views), strict=True)]


def _snapshot(view: AskingKnowledge, guesses: Hands, public: AskingKnowledge | None) -> Snapshot:
    hands = [ProvenHand.of(_proven_cards(view, seat), size) for seat, size in enumerate(view.sizes)]
    reason_key = _reason_key(view.replay, view.replay.at, view.sizes, view.offences)
    likely = [_likeliest(view, seat, chances) for seat, chances in enumerate(guesses.values())]
    argument = partial(_shared_argument, view, public if public and public.offences == view.offences else view)
    return Snapshot(view.chance_at, argument, reason_key, hands, view.bits, view.error or None, likely)


def _shared_argument(view: AskingKnowledge, public: AskingKnowledge, seat: int, name: str, holds: bool) -> Argument:
    """Where the whole table is as sure, its reason serves a seat too, unless the seat need only look at its cards."""
    own = view.replay.sight.seat
    plain = own is None or own == seat or (not view.game.rules.bare_ranks and view.chance_at(own, name) == 1)
    prover = public if not plain and public.chance_at(seat, name) == holds else view
    return prover.argument(seat, name, holds, QUICK)


def _likeliest(view: AskingKnowledge, seat: int, chances: Mapping[str, float]) -> list[tuple[str, int]]:
    names = [name for name, chance in chances.items() if chance >= _LIKELY and view.chance_at(seat, name) < 1]
    names.sort(key=lambda name: -chances[name])
    return [(name, min(round(100 * chances[name]), 99)) for name in names[: view.sizes[seat]]]


def _with_hindsight(log: Log, entries: Sequence[Entry], seed: int) -> Callable[[int], Snapshot]:
    return partial(_looking_back, cache(lambda: Hindsight(log, entries)))


def _looking_back(whole: Callable[[], Hindsight], done: int) -> Snapshot:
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
    reason_key = _reason_key(hindsight.replay, now.at, now.sizes, 0)
    return Snapshot(partial(hindsight.holds, now), partial(hindsight.why, now), reason_key, hands)


def _reason_key(replay: AskingReplay, at: int, sizes: Sequence[Number | None], offences: int) -> ReasonKey:
    story = replay.story
    moves = [_last_move(script, at) for script in story.scripts]
    draws = [sum(slot.seat == seat and slot.at <= at for slot in story.slots) for seat in story.seats]

    def reason_key(seat: int, name: str, holds: bool) -> Hashable:
        return offences, moves[story.deck.places[name][0]], holds or (draws[seat], sizes[seat] == 0)

    return reason_key


def _last_move(script: Sequence[Step], at: int) -> int | None:
    return next((step.at for step in reversed(script) if step.at <= at and isinstance(step, MOVING)), None)


def _proven_cards(view: AskingKnowledge, seat: int) -> list[str]:
    """A bare rank stands for a card whose suit is not known."""
    deck, cards = view.game.deck, []
    for rank in (rank for rank in deck.ranks if view.chance_at(seat, rank) == 1):
        if view.game.rules.bare_ranks:
            cards += cards_seen(view.replay, seat, rank) or [rank]
        else:
            cards += [card for card in deck.sets[rank] if view.chance_at(seat, card) == 1] or [rank]
    return cards


SNAPSHOTS = Snapshots(_of_views, _with_hindsight)
