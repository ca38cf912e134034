"""A lawful move, as the table offers it and as it is made."""

from referee.asking import known
from referee.asking.encoding import worlds_of
from referee.asking.offences import in_force
from referee.asking.replay import AskingReplay, Stage
from referee.engine import search
from referee.engine.conditions import not_
from referee.english import does
from referee.errors import LogError
from referee.events import Ask, Cards, Claim, Event, name_of
from referee.family.replay import Intent
from referee.family.sight import EVERYTHING
from referee.formats.typed_writer import sentence
from referee.model.game import Game
from referee.model.log import Log
from referee.model.narration import asked_for
from referee.model.records import player_of
from referee.model.values import Record


class OpenMove(Record, frozen=True, rename={"wanted": "for"}):
    """A move that is open: the kind of event, and its sentence as far as that is known beforehand.

    An ask lacks its answer, and a claim its holders. `?` stands for a card that is not known.
    """

    event: str
    player: str | None
    text: str
    target: str | None = None
    wanted: str | None = None


def open_move(move: Event | Intent, game: Game) -> OpenMove:
    if not isinstance(move, Intent):
        return OpenMove(name_of(move), player_of(move), sentence(move, game))
    name, of_target = name_of(move.kind), f" {move.target} for" if move.target else ""
    return OpenMove(name, move.player, f"{move.player} {name}s{of_target} {move.wanted}", move.target, move.wanted)


def made(move: OpenMove, log: Log) -> Event | str:
    """The event, or the sentence, for an open move that is made next. An ask gets its true answer."""
    if move.event == name_of(Claim):
        raise LogError(f'a claim needs its holders or its outcome. Record it like "{move.text}: right".')
    if not (move.player and move.target and move.wanted):
        return move.text
    ask = log.extended(Ask(move.player, move.target, move.wanted, 0)).events[-1]
    assert isinstance(ask, Ask)
    before = (
        AskingReplay(log, EVERYTHING).apply_all(log.entries).before_ask(log.game.seats[ask.player], Stage.BOOKS_DUE)
    )
    got = _held(before, log.game.seats[ask.target], ask.wanted) if ask.wanted in log.game.deck.places else None
    if got is None:
        holds = f"{does(ask.target, 'holds')} {asked_for(ask.wanted, log.game.deck)}"
        raise LogError(f'the log does not show whether {holds}. Record the answer too, as in "{move.text}: no".')
    if log.game.asking_rules.give == "one":
        got = got[:1]
    return Ask(ask.player, ask.target, ask.wanted, got if got and ask.wanted not in log.game.deck.sets else len(got))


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
