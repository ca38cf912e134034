"""The moves that are open, as far as what may be seen allows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from referee.asking import moves
from referee.asking.replay import AskingReplay
from referee.events import Ask, Barter, Buy, Call, Event, Knock, Pass, PassCards, Round, Signal, Swap, name_of
from referee.family.case import open_case
from referee.family.sight import Sight
from referee.formats.typed_writer import sentence
from referee.matches.exchange import ExchangeReplay
from referee.matches.passing import PassingReplay
from referee.matches.replay import MatchReplay
from referee.matches.scene import SPARE
from referee.model.log import Entry, Log
from referee.model.spelling import book_size
from referee.verdict.report import Record


class OpenMove(Record, frozen=True, rename={"wanted": "for"}):
    """A move that is open: the kind of event, and its sentence as far as that is known beforehand.

    An ask lacks its answer, and a claim its holders. `?` stands for a card that is not known.
    """

    event: str
    player: str | None
    text: str
    target: str | None = None
    wanted: str | None = None


def open_moves(log: Log, sight: Sight) -> list[OpenMove]:
    replay = open_case(log, sight).replay
    if isinstance(replay, AskingReplay):
        return [move for seat in replay.to_act() for move in _asking_moves(log, sight, seat)]
    assert isinstance(replay, MatchReplay)
    return [OpenMove(name_of(e), getattr(e, "player", None), sentence(e, log.game)) for e in _hand_moves(replay)]


def _asking_moves(log: Log, sight: Sight, seat: int) -> Iterator[OpenMove]:
    """What the seat could do once the draws that are due are made. Only what is surely unlawful is left out."""
    from referee.asking.odds.tracker import Tracker

    replay, player, deck = AskingReplay(log, sight), log.players[seat], log.game.deck
    replay.apply_all(log.entries)
    turns = replay.turns
    due = [*turns.debts, *(other for route in turns.routes() if route.seat == seat for other, _ in route.refills[:1])]
    if seat == turns.to_act()[0]:
        yield from (OpenMove("draw", log.players[other], f"{log.players[other]} draws") for other in dict.fromkeys(due))
    replay.begin_ask(Entry(Ask(player, player, deck.cards[0], 0), len(log.events) + 1, log.last_line + 1))
    chance = Tracker(replay).chance

    for rank, cards in deck.sets.items():
        if replay.rules.teams and cards[0] not in replay.out_of_play:
            yield OpenMove("claim", player, f"{player} claims {rank}", wanted=rank)
        elif not replay.rules.teams and _has_book(replay, chance, seat, rank):
            yield OpenMove("book", player, f"{player} books {rank}", wanted=rank)
    for wanted in moves.askable(replay, partial(chance, seat)):
        for target in (log.players[other] for other in moves.targets(replay, seat)):
            yield OpenMove("ask", player, f"{player} asks {target} for {wanted}", target, wanted)


def _has_book(replay: AskingReplay, chance: Callable[[int, str], float], seat: int, rank: str) -> bool:
    if not replay.rules.bare_ranks and sum(chance(seat, card) == 1 for card in replay.deck.sets[rank]) >= book_size(
        replay.game, rank
    ):
        return True
    elsewhere = [chance(place, rank) for place in range(len(replay.players) + 1) if place != seat]
    return chance(seat, rank) == 1 and not any(elsewhere)


def _hand_moves(replay: MatchReplay) -> Iterator[Event]:
    outcome, rules = replay.conclude(), replay.rules
    if not outcome.whole or (outcome.finished and (outcome.lost is not None or replay.stopped)):
        return
    if replay.ended_at is not None and (not replay.to_act() or replay.score()):
        yield Round()
    if rules.family == "passing" and len(replay.to_act()) == len(replay.in_play):
        yield PassCards()
    for seat in replay.to_act():
        player = replay.players[seat]
        if isinstance(replay, ExchangeReplay):
            yield from _exchanges(replay, seat)
        elif isinstance(replay, PassingReplay):
            could_have_it = replay.scene.has(replay.scene.hand(seat), replay.rules.goal) is not False
            if could_have_it or replay.signalled:
                yield Signal(player) if rules.word else Call(player, "my-ship-sails")


def _exchanges(replay: ExchangeReplay, seat: int) -> Iterator[Event]:
    player, rules = replay.players[seat], replay.rules
    offered = replay.face_down and rules.spare == "offered" and not replay.all_passed
    hand, spare = ([token.card or "?" for token in replay.scene.hand(place)] for place in (seat, SPARE))
    if rules.spare == "none":
        yield from (Buy(player), Barter(player))
    elif offered:
        yield Swap(player, tuple(hand))
    else:
        for size in rules.exchange:
            gives, takes = (dict.fromkeys(combinations(sorted(cards), size)) for cards in (hand, spare))
            yield from (Swap(player, give, take) for give in gives for take in takes)
    if rules.partners:
        yield Call(player, "kemps")
        rivals = [other for other in replay.opponents_of(seat) if other == replay.side_of(other)[0]]
        yield from (Call(player, "stop-kemps", replay.players[other] if len(rivals) > 1 else None) for other in rivals)
        return
    if offered or rules.may_pass or replay.last_turns is not None:
        yield Pass(player)
    if not offered and replay.last_turns is None:
        yield Knock(player)
