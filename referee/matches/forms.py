"""Keeping the score of an exchange or a passing game."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from referee import events
from referee.english import does, opening
from referee.events import Event
from referee.family.forms import Blank, Form, Place, Tap, form, named
from referee.family.outcome import Ending
from referee.matches.exchange import ExchangeReplay
from referee.matches.loss_forms import loss_forms
from referee.matches.replay import MatchReplay, Score
from referee.matches.scene import SPARE
from referee.model.match_rules import ExchangeRules
from referee.model.records import player_of
from referee.model.suits import SUITS

_DEEDS: dict[type[Event], tuple[str, str]] = {
    events.Swap: ("A swap", "swaps"),
    events.Buy: ("A buy", "buys"),
    events.Barter: ("A barter", "barters"),
    events.Draw: ("A draw", "draws"),
    events.Take: ("The discard is taken", "takes the discard"),
    events.Discard: ("A discard", "discards"),
    events.Pass: ("A pass", "passes"),
    events.Knock: ("A knock", "knocks"),
    events.Signal: ("A signal", "signals"),
}


def play_forms(replay: MatchReplay) -> Iterator[Form]:
    if replay.stopped or not replay.outcome.whole:
        return
    players, scored = replay.names(replay.in_play), isinstance(replay.score(), Score)
    moves = [move for move, _ in replay.open_moves()]
    yield from _next_deal(replay) if scored else ()
    yield from _moves(replay, moves) if moves else ()
    yield from () if scored else _outcomes(replay, players, "beside")
    shown = _cards("Which cards?", "cards", replay.scene.cards, *[replay.rules.hand_size] * 2)
    place: Place = "more" if scored else "beside"
    yield form("A hand is shown", events.Reveal, named("Whose?", "player", players), shown, place=place)


def score_forms(replay: MatchReplay) -> Iterable[Form]:
    """Where only the score is kept."""
    if replay.stopped or not replay.outcome.whole:
        return ()
    if isinstance(replay.score(), Score):
        return _next_deal(replay)
    return _outcomes(replay, replay.names(replay.in_play), "open")


def _next_deal(replay: MatchReplay) -> Iterator[Form]:
    if replay.standing().ending is not Ending.OTHERS_OUT:
        yield form("Next deal", events.Round, place="beside")


def _outcomes(replay: MatchReplay, players: Sequence[str], place: Place) -> Iterator[Form]:
    if replay.rules.needs_losers:
        yield from loss_forms(replay, place)
    else:
        yield form("The deal is won", events.Outcome, named("Who won?", "winners", players, len(players)), place=place)


def _moves(replay: MatchReplay, moves: Sequence[Event]) -> Iterator[Form]:
    """The moves that are open, and further off those that are not, since they may have been made all the same."""
    rules, players = replay.rules, replay.names(replay.in_play)
    if events.PassCards() in moves:
        yield form("Everyone passes a card", events.PassCards, place="beside")
    for kind, (label, deed) in _DEEDS.items():
        if kind not in rules.events:
            continue
        movers = list(dict.fromkeys(player_of(move) or "" for move in moves if type(move) is kind))
        blanks = _cards_for(kind, replay)
        if len(movers) == 1:
            does_it = " ".join([does(movers[0], deed.split()[0]), *deed.split()[1:]])
            yield form(opening(does_it), kind, *blanks, place="beside", player=movers[0])
        elif movers:
            yield form(label, kind, named("By whom?", "player", movers), *blanks, place="beside")
        if others := [player for player in players if player not in movers and kind is not events.Signal]:
            label += " by someone else" if movers else ", against the rules"
            yield form(label, kind, named("By whom?", "player", others), *blanks)
    for call in rules.calls:
        yield _call(call, [move for move in moves if isinstance(move, events.Call) and move.call == call])
    if events.Spare in rules.events:
        yield from _spare(replay)


def _cards_for(kind: type[Event], replay: MatchReplay) -> list[Blank]:
    if kind is events.Swap:
        return _swap(replay)
    if kind not in (events.Take, events.Discard):
        return []
    cards = (kind is events.Take and replay.scene.known(SPARE)) or replay.scene.cards
    return [replace(_cards("Which card?", "card", cards, 1, 1), most=None)]


def _swap(replay: MatchReplay) -> list[Blank]:
    deck, spare, size = replay.scene.cards, replay.scene.known(SPARE), replay.rules.hand_size
    assert isinstance(replay.rules, ExchangeRules)
    most = max(replay.rules.exchange)
    give = _cards("What is laid down?", "give", [card for card in deck if card not in spare], 1, most)
    return [give, _cards("What is taken?", "take", spare if len(spare) == size else deck, 1, most)]


def _spare(replay: MatchReplay) -> Iterator[Form]:
    assert isinstance(replay, ExchangeReplay)
    size = replay.rules.spare_size
    if (seat := replay.offered_to()) is not None:
        label = opening(f"{does(replay.players[seat], 'takes')} the spare unseen")
        yield form(label, events.Swap, place="beside", player=replay.players[seat], give=None)
    is_due = replay.sweep_due or replay.scene.unknown(SPARE) or not replay.rules.turns
    cards = _cards("Which cards?", "cards", replay.scene.cards, size, size)
    label = "The spare is turned up" if size > 1 else "The first card is turned up"
    yield form(label, events.Spare, cards, place="beside" if is_due else "more")


def _call(name: str, calls: Sequence[events.Call]) -> Form:
    def against(player: str) -> list[Blank]:
        rivals = [call.against for call in calls if call.player == player and call.against]
        return [named("Against whom?", "against", rivals)] if rivals else []

    who = named("By whom?", "player", dict.fromkeys(call.player for call in calls))
    who = replace(who, taps=[replace(tap, then=against(tap.value)) for tap in who.taps])
    return form(f'A call of "{name.replace("-", " ")}"', events.Call, who, place="beside", call=name)


def _cards(prompt: str, key: str, cards: Iterable[str], least: int, most: int) -> Blank:
    """Many cards stand suit by suit."""
    by_suit = sorted(cards, key=lambda card: SUITS.index(card[-1]))
    taps = [Tap(value=card, card=card, group=card[-1] if len(by_suit) > most + 6 else "") for card in by_suit]
    return Blank(prompt, (key,), taps, least, most)
