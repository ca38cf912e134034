"""Which rule forbids an ask, in words to the asker. `asks_open` decides that it is forbidden; this only says why."""

from collections import Counter
from collections.abc import Collection

from referee.asking.replay import AskingReplay
from referee.english import called, does
from referee.events import Ask
from referee.family.offers import OpenMove
from referee.family.own_rules import not_allowed


def rule_broken(replay: AskingReplay, ask: Ask | OpenMove, hand: Collection[str]) -> str:
    """A clause, for an ask that this hand does not allow. A bare rank in the hand is a card of unknown suit."""
    assert ask.player and ask.target and ask.wanted
    deck, rules, seat, target = replay.deck, replay.rules, replay.seats[ask.player], replay.seats[ask.target]
    name, held = called(ask.target, ask.player), Counter(map(deck.rank_of, hand))
    if target == seat:
        return "you must ask someone else, not yourself"
    if target in replay.side_of(seat):
        return f"you may only ask the other team, and {does(name, 'is')} a teammate"
    if target not in replay.targets(seat):
        return f"you may only ask a player who has cards, and {does(name, 'has')} none"
    if rules.must_claim and any(number >= replay.book_size(rank) for rank, number in held.items()):
        return "you hold a whole set, and must claim it before you ask"
    rank = deck.rank_of(ask.wanted)
    if not (held[rank] or rules.ask_without_rank):
        wanted = deck.many(rank) if ask.wanted == rank else deck.show(ask.wanted)
        return f"you need {deck.show(rank)} in your own hand to ask for {wanted}"
    if accusation := replay.own_rule_against(seat, hand)(ask.wanted, target):
        return not_allowed(accusation).removesuffix(".")
    return f"you may not ask for a card that you have, and {deck.show(ask.wanted)} is in your hand"
