"""Keeping the score of an exchange or a passing game: its forms, and its typed entries by example."""

from collections.abc import Iterator

from referee import events
from referee.family.family import Scorekeeping
from referee.family.offers import OpenMove, event_of
from referee.matches import forms
from referee.model.game import Game
from referee.model.log import Log
from referee.model.match_rules import ExchangeRules, MatchRules


def _play_examples(game: Game) -> Iterator[tuple[str, str]]:
    rules = game.rules
    assert isinstance(rules, MatchRules)
    size, first = rules.hand_size, game.players[0].lower()
    cards = [card.lower() for card in game.deck.cards]
    spare = rules.spare_size if isinstance(rules, ExchangeRules) else 0
    takes_turns = isinstance(rules, ExchangeRules) and rules.turns
    who = "" if takes_turns else f"{first} "
    by_kind = {
        events.Swap: (f"{who}swap {cards[0]} for {cards[-1]}", "give the first, and take the second"),
        events.Draw: ("draw", "from the stock; it may be left out"),
        events.Take: (f"take {cards[-1]}", "the top of the discard pile"),
        events.Discard: (f"discard {cards[0]}", "ends the turn"),
        events.Spare: (f"spare {' '.join(cards[-spare:])}", "turned up, or replaced"),
        events.Buy: ("buy", "take a card from the stock"),
        events.Barter: ("barter", "trade a card with the player on the left"),
        events.PassCards: ("cards pass", "everyone passes a card"),
        events.Signal: (f"{first} signal", "in the order in which they signal"),
        events.Knock: ("knock", "stand on the hand"),
    }
    yield from (example for kind, example in by_kind.items() if kind in rules.events)
    if isinstance(rules, ExchangeRules) and rules.spare in ("offered", "dealer"):
        yield f"{first} takes the spare", "the whole of it, unseen"
    if isinstance(rules, ExchangeRules) and takes_turns and (rules.may_pass or rules.spare == "offered"):
        yield "pass", "do nothing, where that is allowed"
    for call in rules.calls:
        against = f" against {game.players[1].lower()}" * rules.must_name_opponent(call, len(game.players))
        yield f"{first} call {call.replace('-', ' ')}{against}", "a call"
    yield f"{first} reveal {' '.join(cards[:size])}", "a hand is shown"
    yield from _score_examples(game)


def _score_examples(game: Game) -> Iterator[tuple[str, str]]:
    first, second = (player.lower() for player in game.players[:2])
    if isinstance(game.rules, MatchRules) and game.rules.needs_losers:
        yield f"{second} loses", "ends the deal, with no hands written; or name several"
    else:
        yield f"{first} wins", "ends the deal, with no hands written; or name several"
    yield "next deal", "deal again"


def _event(move: OpenMove, log: Log) -> events.Event:
    """No move of a match waits for an answer."""
    return event_of(move, log.game)


OF_PLAY = Scorekeeping(forms.play_forms, _play_examples, _event)
OF_SCORES = Scorekeeping(forms.score_forms, _score_examples, _event)
