"""How an ask or a claim comes out at a table, where the log fixes who holds the cards."""

from msgspec.structs import replace

from referee.asking import known
from referee.asking.encoding import worlds_of
from referee.asking.offences import in_force
from referee.asking.replay import AskingReplay, Stage
from referee.engine import search
from referee.engine.conditions import not_
from referee.english import does
from referee.errors import LogError
from referee.events import Ask, Cards, Claim, Event
from referee.family.offers import OpenMove, event_of
from referee.family.sight import EVERYTHING
from referee.model.log import Log
from referee.model.narration import asked_for


def answered(move: OpenMove, log: Log) -> Event:
    """The event for a move that is made next. Raises `LogError` if the log does not show how it comes out."""
    if move.event == "claim" and not move.holders:
        raise LogError(f'a claim needs its holders or its outcome. Record it like "{move.text}: right".')
    event = log.extended(event_of(move, log.game)).events[-1]
    if not isinstance(event, Ask | Claim):
        return event
    replay = AskingReplay(log, EVERYTHING).apply_all(log.entries)
    return _answered_ask(event, move.text, replay) if isinstance(event, Ask) else _answered_claim(event, replay)


def _answered_ask(ask: Ask, text: str, replay: AskingReplay) -> Ask:
    before, deck = replay.before_ask(replay.seats[ask.player], Stage.BOOKS_DUE), replay.deck
    got = _held(before, replay.seats[ask.target], ask.wanted) if ask.wanted in deck.places else None
    if got is None:
        holds = f"{does(ask.target, 'holds')} {asked_for(ask.wanted, deck)}"
        raise LogError(f'the log does not show whether {holds}. Record the answer too, as in "{text}: no".')
    if replay.rules.give == "one":
        got = got[:1]
    return replace(ask, got=got if got and ask.wanted not in deck.sets else len(got))


def _answered_claim(claim: Claim, replay: AskingReplay) -> Claim:
    actual = {}
    for card, named in (claim.holders or {}).items():
        likeliest_first = dict.fromkeys((named, *replay.players))
        holder = next((player for player in likeliest_first if _held(replay, replay.seats[player], card)), None)
        if holder is None:
            raise LogError(
                f"the log does not show who holds {replay.deck.show(card)}. "
                f'Record how the claim came out, as in "{claim.player} claims {claim.set}: right".'
            )
        actual[card] = holder
    return replace(claim, actual=None if actual == claim.holders else actual)


def _held(replay: AskingReplay, seat: int, wanted: str) -> Cards | None:
    """The card, or the rank once for each card of it, if the seat holds just that in every world."""
    rank, card = replay.deck.places[wanted]
    numbers = range(1, replay.deck.set_sizes[rank] + 1)
    if world := known.only_world(replay.story, replay.rules, in_force(replay.rules)):
        sure = world.hands[rank]
        return (wanted,) * (sum(sure.at_least(seat, n) for n in numbers) if card is None else sure.holds(seat, card))
    worlds, encoding = worlds_of(replay, name_all=card is not None)
    hands = encoding.hands[rank]
    claims = [hands.at_least(seat, n) for n in numbers] if card is None else [hands.holds(seat, card)]
    both_ways = [(worlds.name(claim), worlds.name(not_(claim))) for claim in claims]
    possible = search.possible_among(worlds, worlds.up_to(), [way for ways in both_ways for way in ways])
    if any((yes in possible) == (no in possible) for yes, no in both_ways):
        return None
    return (wanted,) * sum(yes in possible for yes, _ in both_ways)
