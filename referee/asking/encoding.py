"""An asking game's story as a formula."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from referee.asking import implied
from referee.asking.holdings import RuleBook
from referee.asking.offences import HiddenOffence, in_force
from referee.asking.position import Position
from referee.asking.solver_holdings import SolverHoldings
from referee.asking.story import Story
from referee.asking.traced_cards import TracedCards, can_be_traced
from referee.engine import conditions as terms
from referee.engine.amounts import ZERO, same, total
from referee.engine.conditions import Condition
from referee.engine.solver import Work
from referee.engine.worlds import Worlds
from referee.model.asking_rules import AskingRules


class Encoding(NamedTuple):
    hands: dict[int, SolverHoldings]
    """By rank, as the cards lie at the end."""
    hand_sizes: list[Condition]
    """When covering, the assumption that ties the ranks together; otherwise they always are."""
    traced: TracedCards | None = None
    """The cards of the ranks that are only counted, and so are not in `hands`."""

    @property
    def groups(self) -> list[SolverHoldings | TracedCards]:
        """All the cards that are stated."""
        return [*self.hands.values(), *filter(None, [self.traced])]


def encode(
    worlds: Worlds,
    story: Story,
    rules: AskingRules,
    rule_book: RuleBook,
    *,
    last: int | None = None,
    ranks: Collection[int] | None = None,
    judged: Collection[int] | None = None,
    name_all: bool = False,
    holdings: Callable[..., SolverHoldings] | None = None,
) -> Encoding:
    """State the story up to the event `last`. Ranks left out of `ranks` only fill up the hands.

    With `judged`, the other ranks have their facts and no offences, which makes a far smaller formula. That is for
    covering, in a plain story that is possible.
    """
    deck = story.deck
    name_all = name_all or any(rule.names_cards for rules_of_step in rule_book.values() for rule in rules_of_step)
    story.unknowns.state(worlds, last)
    slots = [slot for slot in story.slots if last is None or slot.at <= last]
    hands, to_trace = {}, {}
    for rank in range(len(deck.ranks)) if ranks is None else sorted(ranks):
        script = [step for step in story.scripts[rank] if last is None or step.at <= last]
        if judged is not None and rank not in judged:
            script = [step for step in script if type(step) not in rule_book]
            if can_be_traced(script, deck.set_sizes[rank]):
                to_trace[rank] = script
                continue
        hands[rank] = (holdings or SolverHoldings)(worlds, story, rank, rules, script, name_all)
        hands[rank].follow(script, rule_book)
        hands[rank].conserve()
    encoding = Encoding(hands, [], TracedCards(worlds, story, to_trace, len(slots)) if to_trace else None)
    filled = [total(group.in_slot.get(number, ZERO) for group in encoding.groups) for number in range(len(slots))]
    implied.state_hands_at_draws(worlds, story, slots, hands.values())
    stock_adds_up = partial(implied.stock_adds_up, story, hands.values())
    if not worlds.covering:
        worlds.implied_by_prefix(stock_adds_up)
        for slot, cards in zip(slots, filled, strict=True):
            worlds.fact(slot.at, same(cards, slot.cards))
        return encoding
    others = len(deck.cards) - sum(group.size for group in encoding.groups)
    fits = [cards <= slot.cards for slot, cards in zip(slots, filled, strict=True)]
    if story.is_plain:
        fits.append(total(filled) + others >= min(sum(slot.size for slot in slots), len(deck.cards)))
    elif not others:
        fits += [cards >= slot.cards for slot, cards in zip(slots, filled, strict=True)]
    return encoding._replace(hand_sizes=[worlds.name(terms.all_of([*fits, stock_adds_up(slots[-1].at)]))])


def encode_position(worlds: Worlds, position: Position, rule_book: RuleBook, *, name_all: bool = False) -> Encoding:
    """State all that a replay has seen."""
    encoding = encode(worlds, position.story, position.rules, rule_book, name_all=name_all)
    if position.unknowns.are_unary:
        worlds.fact(position.at, implied.hands_add_up(position.turns.sizes, encoding.hands.values()))
    return encoding


def worlds_of(
    position: Position, *, name_all: bool = False, own: Sequence[HiddenOffence] = ()
) -> tuple[Worlds, Encoding]:
    """All that a replay has seen, ready for questions."""
    worlds, rule_book = Worlds(Work()), in_force(position.rules, own)
    encoding = encode_position(worlds, position, rule_book, name_all=name_all)
    if flaw := position.outcome.flaw:
        worlds.fact(flaw.at, False)
    return worlds, encoding
