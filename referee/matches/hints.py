"""What to do now in an exchange or passing game: what a bot would do. It looks no further than the next hand."""

from random import Random

from referee.english import listed
from referee.events import Cards, Knock
from referee.family.dealer import Tip, Turn
from referee.matches.bots import MatchBot, Matter, hand_after, partings
from referee.matches.rankings import RANKINGS
from referee.model.match_rules import MatchRules


def rule_of_thumb(turn: Turn) -> Tip:
    bot, deck, rules, hand = MatchBot(turn.game, Random(0)), turn.game.deck, turn.game.rules, turn.hand
    assert isinstance(rules, MatchRules)
    by_card = partings(turn)
    if turn.invited:
        return Tip(f"Make the call: a sign nearly always means {rules.goal.name}.", turn.invited)
    if turn.matter in (Matter.DISCARD, Matter.PARTING):
        card = bot.least_missed(hand, tuple(by_card))
        return Tip(f"Let {deck.show(card)} go: it does least for your hand.", by_card[card])
    if by_card:
        card = bot.best_to_barter(hand, deck.cards)
        return Tip(f"If you barter, give {deck.show(card)}: it is your easiest card to improve on.", by_card[card])
    if any(move.event == "draw" for move in turn.moves):
        top = deck.show_all(turn.spare)
        if take := bot.better_take(hand, turn.moves):
            return Tip(f"Take {top}: it makes your hand better.", take)
        return Tip(f"{top} would not make your hand better.{_otherwise(turn)}")
    if swap := bot.better_swap(hand, turn.moves):
        worth = worth_of(hand_after(swap, hand), rules)
        gain = f"gives you {worth}" if worth else f"brings you nearer to {rules.goal.name}"
        return Tip(f"Swap {deck.show_all(swap.give)} for {deck.show_all(swap.take)}: that {gain}.", swap)
    if not turn.spare:
        return Tip("No card is face up, so it is a gamble. Keep your hand if you like it.")
    return Tip(f"No swap makes your hand better.{_otherwise(turn)}")


def worth_of(hand: Cards, rules: MatchRules) -> str | None:
    """What the hand would be shown down as, in a game that has a showdown."""
    shown_down = rules.ranking and Knock in rules.events and len(hand) == rules.hand_size
    return RANKINGS[rules.ranking].worth(hand).name if shown_down else None


def _otherwise(turn: Turn) -> str:
    others = [move.event for move in turn.moves if move.event in ("draw", "pass", "knock")]
    return f" You could {listed(others, 'or')}." if others else ""
